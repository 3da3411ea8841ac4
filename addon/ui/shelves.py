"""A game's slots as the menu and the sidebar list them. Loaded when they are first shown."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..core.findings import Finding, Refusal
from ..games import GAMES
from ..jobs.catalog import game_names, open_game
from ..slots.find import Shelf, files_under
from .preferences import slots_folder

Stamp = tuple[object, ...]
Checked = dict[tuple[Path, str], tuple[Stamp, dict[str, Any]]]  # by a game's folder and a slot


@dataclass
class Row:
    """One slot, as the sidebar shows it."""

    about: str
    kind: str
    source: str
    filled: bool  # by files of its own
    described: bool  # by a sidecar that is about those files
    state: str  # "empty", "unchecked", "ok", "warning" or "error"
    findings: list[Finding]
    entry: dict[str, Any]  # from the last check, if that still holds
    has_file: bool  # its own, or its family's
    pictures: dict[str, str]  # the paths of its thumbnail and silhouettes
    before: "Row | None" = None  # as it was last checked, while a new check is awaited


@dataclass
class Listing:
    games: dict[str, str] = field(default_factory=dict)  # name -> title
    game: str = ""
    built_in: bool = False
    has_world: bool = False
    rows: dict[str, Row] = field(default_factory=dict)
    problems: list[Finding] = field(default_factory=list)
    globs: dict[str, str] = field(default_factory=dict)  # pattern -> the kind of file that it takes
    shelf: Shelf | None = field(default=None, compare=False)
    earlier: dict[str, list[tuple[str, str]]] = field(default_factory=dict, compare=False)


def open_shelf(slots: Path, game: str) -> Shelf:
    if game not in (names := game_names(GAMES, slots)):
        raise Refusal(f'There is no game "{game}".', f"The games are: {', '.join(names)}.")
    return open_game(GAMES, slots, game)


def stamps(shelf: Shelf) -> dict[str, Stamp]:
    """For each slot, something that changes when its rules or its files do."""

    def stamp(name: str) -> Stamp:
        source = shelf.source_for(name)
        paths = [*(files_under(source.folder) if source.folder else source.files), source.sidecar_file]
        paths += [
            path
            for used in shelf.specs[name].uses
            if used in shelf.sources
            for path in shelf.sources[used].files
        ]
        paths += [shelf.sources[shelf.specs[name].family].sidecar_file]
        states = ((path, path.stat()) for path in paths if path and path.exists())
        return shelf.specs[name], *((path, state.st_mtime_ns, state.st_size) for path, state in states)

    return {name: stamp(name) for name in shelf.specs}


def look(game: str, checked: Checked) -> Listing:
    """At this game, or at the first if it has gone."""
    built_in = {each.id: each for each in GAMES}
    found = Listing({name: each.title for name, each in built_in.items()})
    found.game = game if game in found.games else GAMES[0].id
    try:
        slots = slots_folder()
        found.games = {name: found.games.get(name, name) for name in game_names(GAMES, slots)}
        found.game = game if game in found.games else found.game
        found.has_world = found.game in built_in and bool(built_in[found.game].world_slots)
        shelf = open_shelf(slots, found.game)
        found.shelf, found.problems, found.globs = shelf, shelf.problems, shelf.sheet.globs
        found.rows = {n: _row(shelf, n, stamp, checked) for n, stamp in stamps(shelf).items()}
    except Refusal as refusal:
        found.problems = [refusal.finding]
    except OSError as error:
        found.problems = [Refusal(str(error)).finding]
    found.built_in = found.game in built_in
    return found


def _row(shelf: Shelf, name: str, stamp: Stamp, checked: Checked) -> Row:
    then, entry = checked.get((shelf.folder, name), (None, {}))
    row = _described(shelf, name, entry if then == stamp else {})
    if entry and row.state == "unchecked" and row.kind == "model":
        row.before = _described(shelf, name, entry)
    return row


def _described(shelf: Shelf, name: str, entry: dict[str, Any]) -> Row:
    spec, own, source = shelf.specs[name], shelf.sources[name], shelf.source_for(name)
    findings = [source.refusal] if source.refusal else [Finding(**f) for f in entry.get("findings", ())]
    findings.sort(key=lambda finding: ("error", "warning", "note").index(finding.level))
    worst = findings[0].level if findings else "note"
    state = worst if worst != "note" else "ok" if entry else "unchecked"
    if source.files:
        label = f"{source.folder.name}/" if source.folder else source.files[0].name
    else:
        label = "Built-in" if name in shelf.built_in else "Empty"
        state = "empty" if label == "Empty" and state == "unchecked" else state
    pictures = {"thumbnail": str(source.files[0])} if spec.kind == "image" and source.files else {}
    pictures |= entry.get("pictures", {})
    filled, described = bool(own.files or own.sidecar_file), bool(own.files and own.sidecar_file)
    # A game's words are about its own model, though they may also say what any other must be like.
    replaced = spec.about and spec.kind == "model" and source.files and name in shelf.built_in
    about = f"In place of: {spec.about}" if replaced else spec.about
    return Row(
        about, spec.kind, label, filled, described, state, findings, entry, bool(source.files), pictures
    )
