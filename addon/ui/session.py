"""What the user has chosen and what Playset has found. Blender saves none of it, and undo skips it."""

import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import bpy
from bpy.app.handlers import persistent
from bpy.props import CollectionProperty, EnumProperty, IntProperty, PointerProperty
from bpy.types import PropertyGroup

from ..core.findings import Finding, Refusal
from .preferences import slots_folder
from .untyped import blender

if TYPE_CHECKING:
    from ..slots.find import Shelf

FRESH_SECONDS = 1.0  # a panel is drawn far more often than its folder changes
KINDS = (("model", "Models", ""), ("image", "Images", ""), ("sound", "Sounds", ""))
Stamp = tuple[object, ...]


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


@dataclass
class Listing:
    games: dict[str, str] = field(default_factory=dict)  # name -> title
    game: str = ""
    has_world: bool = False
    rows: dict[str, Row] = field(default_factory=dict)
    problems: list[Finding] = field(default_factory=list)
    globs: dict[str, str] = field(default_factory=dict)  # pattern -> the kind of file that it takes
    shelf: "Shelf | None" = field(default=None, compare=False)
    earlier: dict[str, list[tuple[str, str]]] = field(default_factory=dict, compare=False)


_game = ""
_checked: dict[tuple[Path, str], tuple[Stamp, dict[str, Any]]] = {}
_listed: tuple[float, Listing] | None = None
_enum_items: list[tuple[str, str, str]] = []  # Blender keeps pointers into these strings


def session() -> Any:
    return blender.context.window_manager.playset


def listing() -> Listing:
    global _listed
    if not _listed or time.monotonic() > _listed[0]:
        _listed = time.monotonic() + FRESH_SECONDS, _list()
    return _listed[1]


def refresh() -> None:
    global _listed
    _listed = None


def active_slot() -> str:
    names = list(listing().rows)
    return names[min(session().slot_index, len(names) - 1)] if names else ""


def earlier_files(slot: str) -> list[tuple[str, str]]:
    """Newest first, each folder that keeps files of this slot, with a label."""
    from .filling import earlier

    found = listing()
    if found.shelf and slot not in found.earlier:
        found.earlier[slot] = [(kept.folder.name, kept.label) for kept in earlier(found.shelf, slot)]
    return found.earlier.get(slot, [])


def show(game: str, slot: str | None = None) -> None:
    """Turns the sidebar to a game, and to one of its slots."""
    global _game
    if game != _game:
        session().slot_index = 0
    _game = game
    refresh()
    if slot in listing().rows:
        session().slot_index = list(listing().rows).index(slot)


def open_shelf(slots: Path, game: str) -> "Shelf":
    from ..games import GAMES
    from ..jobs.catalog import game_names, open_game

    if game not in (names := game_names(GAMES, slots)):
        raise Refusal(f'There is no game "{game}".', f"The games are: {', '.join(names)}.")
    return open_game(GAMES, slots, game)


def stamps(shelf: "Shelf") -> dict[str, Stamp]:
    """For each slot, something that changes when its rules or its files do."""
    from ..slots.find import files_under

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


def remember(shelf: "Shelf", name: str, stamp: Stamp, entry: dict[str, Any]) -> None:
    _checked[shelf.folder, name] = stamp, entry


def _list() -> Listing:
    from ..games import GAMES
    from ..jobs.catalog import game_names

    built_in = {game.id: game for game in GAMES}
    found = Listing({name: game.title for name, game in built_in.items()})
    found.game = _game if _game in found.games else GAMES[0].id
    try:
        slots = slots_folder()
        found.games = {name: found.games.get(name, name) for name in game_names(GAMES, slots)}
        found.game = _game if _game in found.games else found.game
        found.has_world = found.game in built_in and bool(built_in[found.game].world_slots)
        shelf = open_shelf(slots, found.game)
        found.shelf, found.problems, found.globs = shelf, shelf.problems, shelf.sheet.globs
        found.rows = {n: _row(shelf, n, stamp) for n, stamp in stamps(shelf).items()}
    except Refusal as refusal:
        found.problems = [refusal.finding]
    except OSError as error:
        found.problems = [Refusal(str(error)).finding]
    return found


def _row(shelf: "Shelf", name: str, stamp: Stamp) -> Row:
    spec, own, source = shelf.specs[name], shelf.sources[name], shelf.source_for(name)
    checked, entry = _checked.get((shelf.folder, name), (None, {}))
    entry = entry if checked == stamp else {}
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
    return Row(
        spec.about, spec.kind, label, filled, described, state, findings, entry, bool(source.files), pictures
    )


def _games(self: object, context: object) -> list[tuple[str, str, str]]:
    items = [(name, title, "") for name, title in listing().games.items()]
    if items != _enum_items:
        _enum_items[:] = items
    return _enum_items


def _kind(_: object) -> int:
    row = listing().rows.get(active_slot())
    return [kind for kind, _, _ in KINDS].index(row.kind) if row else 0


def _turn_to_kind(_: object, index: int) -> None:
    slots = (name for name, row in listing().rows.items() if row.kind == KINDS[index][0])
    show(listing().game, next(slots, None))


class SlotItem(PropertyGroup):
    """Only a name: a list widget needs a collection."""


class Session(PropertyGroup):
    # Kept by name, since a game's place in the list changes as folders come and go.
    game: EnumProperty(
        name="Game",
        description="A game that comes with Playset, or a folder of yours that holds a slots.toml",
        items=_games,
        get=lambda _: list(listing().games).index(listing().game),
        set=lambda _, index: show(list(listing().games)[index]),
    )
    seed: IntProperty(name="Seed", description="The same seed gives the same world", default=1, min=0)
    kind: EnumProperty(
        name="Kind", description="The slots to list", items=KINDS, get=_kind, set=_turn_to_kind
    )
    slots: CollectionProperty(type=SlotItem)
    slot_index: IntProperty(name="Slot", min=0)


@persistent
def _file_changed(*_: object) -> None:
    refresh()  # the default folders follow the file


def attach() -> None:
    blender.types.WindowManager.playset = PointerProperty(type=Session)
    bpy.app.handlers.load_post.append(_file_changed)
    bpy.app.handlers.save_post.append(_file_changed)


def detach() -> None:
    bpy.app.handlers.load_post.remove(_file_changed)
    bpy.app.handlers.save_post.remove(_file_changed)
    del blender.types.WindowManager.playset
    _checked.clear()
    refresh()


CLASSES = (SlotItem, Session)
