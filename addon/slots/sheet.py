"""A game's slots.toml: its tables, globs and variants, as a Spec for each slot."""

import fnmatch
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..core.findings import Refusal
from .intake import folded
from .spec import Spec
from .tables import plain_keys, read_toml, typed

SHEET = "slots.toml"
Table = dict[str, Any]
_SIZES = ("height", "width", "length")


def slot_key(name: str) -> str:
    """A slot's name as it is compared: "City Car" and "city-car" are both city_car."""
    parts = folded(name).replace("\\", "/").split("/")
    return "/".join(re.sub(r"[\s_-]+", "_", part.strip()) for part in parts)


def _merged(under: Table, over: Table) -> Table:
    if any(size in over for size in _SIZES):  # a new size replaces the inherited one
        under = {key: value for key, value in under.items() if key not in _SIZES}
    return under | {
        key: under[key] | value if isinstance(value, dict) and isinstance(under.get(key), dict) else value
        for key, value in over.items()
    }


def _matches(pattern: Sequence[str], parts: Sequence[str]) -> bool:
    if not pattern or not parts:
        return not pattern and not parts
    if pattern[0] == "**":
        return _matches(pattern[1:], parts) or _matches(pattern, parts[1:]) or len(pattern) == 1
    return fnmatch.fnmatchcase(parts[0], pattern[0]) and _matches(pattern[1:], parts[1:])


class Sheet:
    """Later files lay their keys over earlier ones, so a user's copy of a game's sheet may be partial."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self._tables: dict[str, tuple[str, Table]] = {}
        for path in paths:
            seen = set()
            for name, table in read_toml(path).items():
                name, key = name.strip().replace("\\", "/"), slot_key(name)
                _check_table(name, table, key in seen)
                seen.add(key)
                known, under = self._tables.get(key, (name, {}))
                self._tables[key] = known, _merged(under, plain_keys(table, f"{SHEET} [{name}]"))
        self._globs = [key for key in self._tables if re.search(r"[*?]", key)]
        self.named: dict[str, Spec] = {}
        for key, (name, table) in self._tables.items():
            if key in self._globs:
                _spec(name, table)  # a typo counts even while no file matches
            else:
                self.named |= _with_variants(name, _merged(self._from_globs(key) or {}, table))
        self._check_references()

    def _from_globs(self, key: str) -> Table | None:
        table = None
        for glob in self._globs:
            if _matches(glob.replace("[", "[[]").split("/"), key.split("/")):
                table = _merged(table or {}, self._tables[glob][1])
        return table

    @property
    def globs(self) -> dict[str, str]:
        """Each glob as it is written, with the kind of file that it takes."""
        return {
            self._tables[key][0]: (self._from_globs(key) or {}).get("kind", "model") for key in self._globs
        }

    def globbed(self, name: str) -> Spec | None:
        """The slot that a file with this name makes, if a glob covers it."""
        table = self._from_globs(slot_key(name))
        return None if table is None else _spec(name, table)

    def holds_slots(self, folder: str) -> bool:
        """Whether a folder groups slots ("props" for "props/*"), rather than being one."""
        parts = slot_key(folder).split("/")
        patterns = (key.split("/") for key in self._tables)
        return any(
            _matches(pattern, [*parts, "_"])
            if "**" in pattern
            else len(pattern) > len(parts) and _matches(pattern[: len(parts)], parts)
            for pattern in patterns
        )

    def _check_references(self) -> None:
        for spec in self.named.values():
            for name in (*spec.silhouette.unlike, *spec.uses):
                if name not in self.named and not self.globbed(name):
                    fix = f"The slots are: {', '.join(self.named)}."
                    raise Refusal(
                        f'{SHEET} [{spec.name}] names "{name}", which is no slot.', fix, "toml.value"
                    )


def _check_table(name: str, table: Any, repeated: bool) -> None:
    if not isinstance(table, dict):
        fix = 'Put it under a slot, such as [hero], or under ["**"] for every slot.'
        raise Refusal(f'{SHEET} has "{name}" outside any slot.', fix, "toml.key")
    if repeated:
        raise Refusal(f"{SHEET} has [{name}] twice.", "Join the two tables.", "toml.key")
    _check_name(name)


def _check_name(name: str) -> None:
    parts = name.split("/")
    # Names become paths in the exports, beside Playset's own source/ and pictures/.
    unsafe = re.search(r'[<>:"|\\\x00-\x1f]', name) or any(not part or part.startswith(".") for part in parts)
    if (
        unsafe
        or slot_key(name) == "slots"
        or (len(parts) > 1 and slot_key(parts[0]) in ("source", "pictures"))
    ):
        raise Refusal(f'{SHEET} cannot have a slot named "{name}".', "Rename it.", "toml.key")


def _spec(name: str, table: Table, variant_of: str | None = None) -> Spec:
    where = f"{SHEET} [{name}]"
    spec = typed(Spec, table, where, name=name, variant_of=variant_of)
    for key in ("loops", "in_place", "grounded"):
        for clip in getattr(spec, key) or ():
            if clip not in spec.clips:
                raise Refusal(
                    f'{where} has "{clip}" in {key} but not in clips.', "Add it there.", "toml.value"
                )
    return spec


def _with_variants(name: str, table: Table) -> dict[str, Spec]:
    table = dict(table)
    variants = table.pop("variants", {})
    if not isinstance(variants, dict) or not all(isinstance(inner, dict) for inner in variants.values()):
        fix = f"Give each a table: [{name}.variants.NAME]."
        raise Refusal(f"{SHEET} [{name}] has variants = {variants!r}.", fix, "toml.value")
    specs = {name: _spec(name, table)}
    for variant, inner in variants.items():
        full = f"{name}.{variant}"
        _check_name(full)
        specs[full] = _spec(full, _merged(table, plain_keys(inner, f"{SHEET} [{full}]")), name)
    return specs
