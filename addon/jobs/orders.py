"""Turns a slot into an order for a worker, with the key under which its result is cached."""

import json
from dataclasses import dataclass, is_dataclass, replace
from pathlib import Path
from typing import Any

from ..core.files import ROOT, file_hash
from ..core.findings import Finding, Refusal
from ..slots.find import SUFFIXES, Shelf, Source
from ..slots.intake import check_size
from ..slots.spec import Sidecar, Spec
from ..slots.tables import nearest, plain_keys
from .cache import Entry, code_digest, digest
from .game import Game

_SHARED_CODE = tuple(
    ROOT / "addon" / name for name in ("core", "modelling", "slots", "checks", "export", "jobs")
)


@dataclass(frozen=True)
class Order:
    task: str
    arguments: dict[str, Any]
    files: dict[Path, str | None]  # with their hashes when the order was made
    code: str

    def key(self, blender: str) -> str:
        return digest(self.task, self.arguments, list(self.files.values()), self.code, blender)

    def still_holds(self) -> bool:
        return all(file_hash(path) == content for path, content in self.files.items())


def _code(game: Game | None) -> str:
    own = code_digest(game.code_folder / "models") if game else ""
    return code_digest(*_SHARED_CODE) + own


def _table(value: Spec | Sidecar) -> dict[str, Any]:
    """As TOML would have given it."""
    table = json.loads(json.dumps(value, default=_plain))
    return {key: item for key, item in table.items() if key not in ("name", "variant_of")}


def _plain(value: object) -> dict[str, Any] | str:
    if not is_dataclass(value):
        return str(value)
    return {key: item for key, item in vars(value).items() if item is not None}


def _usable(source: Source) -> Source:
    if found := source.refusal:
        raise Refusal(found.message, found.fix, found.check)
    for path in source.files:
        check_size(path)
    return source


def slot_order(shelf: Shelf, name: str, game: Game | None) -> Order:
    spec, source = shelf.specs[name], _usable(shelf.source_for(name))
    sidecar, inputs = source.sidecar(), {}
    if source is not shelf.sources[name]:
        sidecar = replace(sidecar, height=None)  # each variant keeps a size of its own
    if not source.files:
        if game is None or name not in shelf.built_in:
            fix = f"Save it as {shelf.folder.name}/{name} with one of {', '.join(SUFFIXES['model'])}."
            raise Refusal(f'There is no file for the slot "{name}".', fix, "file.missing")
        # The other keys are about an artist's file, and must not bend or re-credit the built-in model.
        spec, sidecar = replace(spec, data=_data(shelf, spec)), Sidecar()
        inputs = {slot: files[0] for slot in spec.uses if (files := _usable(shelf.sources[slot]).files)}
    arguments = {
        "name": name,
        "variant_of": spec.variant_of,
        "spec": _table(spec),
        "sidecar": _table(sidecar),
        "files": [str(path) for path in source.files],
        "folder": str(source.folder) if source.folder else None,
        "game": None if source.files or game is None else game.module,
        "inputs": {slot: str(path) for slot, path in inputs.items()},
    }
    files = {path: file_hash(path) for path in (*source.files, *inputs.values())}
    if source.files and game and name in game.measured:
        arguments["measurer"] = game.module
        return Order("prepare_slot", arguments, files, _code(game) + code_digest(game.code_folder / "sim"))
    return Order("prepare_slot", arguments, files, _code(None if source.files else game))


def _data(shelf: Shelf, spec: Spec) -> dict[str, Any]:
    data = dict(spec.data)
    for source in (shelf.sources[spec.family], shelf.sources[spec.name]):
        where = source.sidecar_file.name if source.sidecar_file else ""
        for key, value in plain_keys(source.sidecar().data, where).items():
            if key not in data:
                close = nearest(key, data)
                fix = f'Did you mean "{close}"?' if close else f"It takes: {', '.join(data) or 'none'}."
                raise Refusal(f'{where} has an unknown data key "{key}".', fix, "toml.key")
            data[key] = value
    return data


def world_order(game: Game, seed: int, parts: dict[str, Entry]) -> Order:
    # Entries are named after their content, so their paths stand for it.
    arguments = {"game": game.module, "seed": seed, "parts": {n: str(e.runtime) for n, e in parts.items()}}
    return Order("prepare_world", arguments, {}, _code(game))


def as_finding(error: Refusal | OSError) -> Finding:
    return error.finding if isinstance(error, Refusal) else Finding("error", "file.system", f"{error}.")
