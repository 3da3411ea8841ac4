"""Reads a stage pack: a JSON file, a text stage, or a folder of text stages. See docs/stage_packs.md."""

import itertools
import json
import re
from pathlib import Path
from typing import Any

from ....core.findings import Refusal
from ....play.rules import Setup
from . import field
from .blocks import BLOCKS, SHAPES, expand
from .field import BIOMES, KINDS, LETTERS, SIZE, WAVE, Plan, biome_of, tiles_under
from .waves import wave_for

VERSION = 1
MOST_BYTES = 4_000_000  # in a whole pack
MOST_STAGES = 1000
MOST_FILES = 5000  # in a folder, litter included
LONGEST_NAME = 40

_SYMBOLS = "#@~%-"  # the text format's, in the order of the letters
_AS_LETTERS = str.maketrans(_SYMBOLS + "bswti", "BSWTI" * 2)
# A line of tiles, but not a heading's underline.
_ROW = re.compile(rf"(?=.*\.)\s*[{re.escape(''.join(SHAPES) + _SYMBOLS + 'bswti')}]{{{BLOCKS},}}\s*$")
_STAGE_SUFFIX = re.compile(r"(\.(txt|stage|level|lvl|map|\d+))?", re.IGNORECASE)
_ABOUT = re.compile(r"[._~#]|readme|licen[cs]e|copying|credits|changelog|notes", re.IGNORECASE)
_PLACES = {
    field.EAGLE: "the eagle",
    **dict.fromkeys(field.PLAYERS, "a player's start"),
    **dict.fromkeys(field.GATES, "an enemy gate"),
}


def read_pack(path: Path) -> list[Plan]:
    """One stage at least. Raises Refusal, which names the file, the stage and the row."""
    try:
        if path.is_dir():
            return _folder(path)
        text = _text(path)
    except OSError as error:
        raise Refusal(f"{Path(error.filename or path).name} cannot be read: {error.strerror}.") from None
    if path.suffix.lower() == ".json" or re.match(r"\s*(\[\s*)?\{", text):
        return _json(path, text)
    return [_text_stage(path, text, 1)]


def pack_setups(path: Path) -> list[Setup]:
    """For each stage of a pack, the part of a round's setup that plays it."""
    plans = enumerate(read_pack(path), 1)
    return [{"campaign": "pack", "stage": number, "plan": plan.to_json()} for number, plan in plans]


# Files


def _text(path: Path) -> str:
    if path.exists() and not path.is_file():  # a pipe would never answer
        raise Refusal(f"{path.name} is not a file.")
    _check_size(path, path.stat().st_size)
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    if "\0" in text:
        raise Refusal(f"{path.name} is not UTF-8 text.", "If it is a stage, save it as UTF-8.")
    return text


def _check_size(path: Path, size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(f"{path.name} is larger than {MOST_BYTES // 10**6} MB, the most for a stage pack.")


def _check_count(path: Path, stages: int) -> None:
    if stages > MOST_STAGES:
        raise Refusal(f"{path.name} has {stages:,} stages, and a pack may have {MOST_STAGES:,}.")


def _folder(folder: Path) -> list[Plan]:
    entries = list(itertools.islice(folder.iterdir(), MOST_FILES + 1))
    if len(entries) > MOST_FILES:
        raise Refusal(f"{folder.name} holds more than {MOST_FILES:,} files.", "Give the stages a folder.")
    files = sorted(filter(_may_be_stage, entries), key=_natural)
    _check_size(folder, sum(path.stat().st_size for path in files))
    # A numbered file is meant as a stage however broken it is. Any other must have a row to count.
    texts = [(path, _text(path)) for path in files]
    stages = [
        (p, text) for p, text in texts if re.search(r"\d", p.name) or any(map(_ROW.match, _lines(text)))
    ]
    if not stages:
        raise Refusal(f"{folder.name} holds no text stages.", "For a JSON pack, choose the file itself.")
    _check_count(folder, len(stages))
    return [_text_stage(path, text, number) for number, (path, text) in enumerate(stages, 1)]


def _may_be_stage(path: Path) -> bool:
    litter = _ABOUT.match(path.name) or path.name.endswith(("~", "\r"))  # backups, and a Mac folder's icon
    return not litter and bool(_STAGE_SUFFIX.fullmatch(path.suffix)) and path.is_file()


def _natural(path: Path) -> tuple[list[Any], str]:
    """So that 2 comes before 10."""
    parts = re.split(r"(\d+)", _stem(path).casefold())
    return [int(part) if n % 2 else part for n, part in enumerate(parts)], path.name


def _stem(path: Path) -> str:
    return path.name if path.suffix[1:].isdigit() else path.stem


def _lines(text: str) -> list[str]:
    return [line for line in text.split("\n") if line.strip()]


def _text_stage(path: Path, text: str, number: int) -> Plan:
    rows = _rows(_lines(text), f"{path.name}, stage {number}")
    return Plan(_name(_stem(path)), rows, wave_for(number), biome_of(number))


def _json(path: Path, text: str) -> list[Plan]:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        where = f"{path.name}, line {error.lineno}, column {error.colno}"
        raise Refusal(f"{where}: this is not valid JSON ({error.msg}).") from None
    except (ValueError, RecursionError):  # a number thousands of digits long, or brackets as deep
        raise Refusal(f"{path.name} is not a stage pack.") from None
    pack = data if isinstance(data, dict) else {"stages": data}
    if pack.get("version", VERSION) not in (VERSION, str(VERSION)):
        raise Refusal(f'{path.name} has a "version" other than {VERSION}.', "It may need a newer Playset.")
    stages = pack.get("stages")
    if not isinstance(stages, list) or not stages:
        raise Refusal(f"{path.name} has no stages.", 'A pack is {"stages": [{"rows": [...]}, ...]}.')
    _check_count(path, len(stages))
    return [_json_stage(path, stage, number) for number, stage in enumerate(stages, 1)]


def _json_stage(path: Path, stage: Any, number: int) -> Plan:
    where = f"{path.name}, stage {number}"
    if not isinstance(stage, dict) or not isinstance(stage.get("rows"), list):
        raise Refusal(f'{where}: it has no list of "rows".')
    rows = _rows(stage["rows"], where)
    wave = wave_for(number) if stage.get("wave") is None else _wave(stage["wave"], where)
    biome = _choice(stage.get("biome") or biome_of(number), BIOMES, f"{where}: the biome")
    name = stage.get("name") or f"{path.stem[: LONGEST_NAME - 5]} {number}"
    return Plan(_name(str(name)), rows, wave, biome)


# One stage


def _name(words: str) -> str:
    return "".join(filter(str.isprintable, " ".join(words.split())))[:LONGEST_NAME]


def _rows(lines: list[Any], where: str) -> tuple[str, ...]:
    # Whichever size it is nearer to both ways, so that the complaint is about the row that is wrong.
    between = (BLOCKS + SIZE) / 2
    in_blocks = 0 < len(lines) < between and len(str(lines[0]).strip()) < between
    size, known = (BLOCKS, SHAPES) if in_blocks else (SIZE, LETTERS)
    rows = []
    for number, line in enumerate(lines[:size], 1):
        at = f"{where}, row {number}"
        if not isinstance(line, str):
            raise Refusal(f"{at}: a row is a string of {size} cells.")
        row = line.strip().translate(_AS_LETTERS)
        for column, cell in enumerate(row[:size], 1):
            if cell not in known:
                fix = f"Use {' '.join(known)} or {' '.join(_SYMBOLS)}"
                raise Refusal(f"{at}, column {column}: {cell!r} is not a tile.", fix)
        if len(row) != size:
            raise Refusal(f"{at}: it has {len(row)} cells, not {size}.")
        rows.append(row)
    if len(lines) != size:
        raise Refusal(f"{where}, row {len(rows) + 1}: the stage has {len(lines)} rows, not {size}.")
    tiles = expand(rows) if size == BLOCKS else tuple(rows)
    _check_places(tiles, where, SIZE // size)
    return tiles


def _check_places(rows: tuple[str, ...], where: str, scale: int) -> None:
    for point, place in _PLACES.items():
        for column, row in tiles_under(point):
            if rows[row][column] in (field.BRICK, field.STEEL, field.WATER):
                at = f"{where}, row {row // scale + 1}, column {column // scale + 1}"
                raise Refusal(f"{at}: this is the place of {place}.", "Keep walls and water off it.")


def _wave(wave: Any, where: str) -> tuple[str, ...]:
    """A list of kinds, or words such as "18 basic, 2 fast"."""
    entries = wave.split(",") if isinstance(wave, str) else wave
    if not isinstance(entries, list):
        raise Refusal(f'{where}: "wave" is a list of {WAVE} enemies.')
    runs = []
    for number, entry in enumerate(entries, 1):
        counted = re.fullmatch(r"(\d{1,3})\s+(\w+)", str(entry).strip())
        count, kind = (int(counted[1]), counted[2]) if counted else (1, entry)
        runs.append((count, _choice(kind, KINDS, f"{where}: entry {number} of the wave")))
    if (total := sum(count for count, _ in runs)) != WAVE:
        raise Refusal(f"{where}: its wave has {total} enemies, not {WAVE}.")
    return tuple(kind for count, kind in runs for _ in range(count))


def _choice(value: Any, choices: tuple[str, ...], what: str) -> str:
    word = str(value).strip().lower()
    if word not in choices:
        raise Refusal(f"{what} is {word[:LONGEST_NAME]!r}.", f"Use one of: {', '.join(choices)}.")
    return word
