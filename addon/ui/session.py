"""What the user has chosen and what Playset has found. Blender saves none of it, and undo skips it."""

import time
from typing import TYPE_CHECKING, Any

import bpy
from bpy.app.handlers import persistent
from bpy.props import CollectionProperty, EnumProperty, IntProperty, PointerProperty
from bpy.types import PropertyGroup

from .untyped import blender

if TYPE_CHECKING:
    from ..slots.find import Shelf
    from .shelves import Checked, Listing, Stamp

FRESH_SECONDS = 1.0  # a panel is drawn far more often than its folder changes
KINDS = (("model", "Models", ""), ("image", "Images", ""), ("sound", "Sounds", ""))


_game = ""
_checked: "Checked" = {}
_listed: "tuple[float, Listing] | None" = None
_enum_items: list[tuple[str, str, str]] = []  # Blender keeps pointers into these strings


def session() -> Any:
    return blender.context.window_manager.playset


def listing() -> "Listing":
    global _listed
    if not _listed or time.monotonic() > _listed[0]:
        from .shelves import look

        _listed = time.monotonic() + FRESH_SECONDS, look(_game, _checked)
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


def remember(shelf: "Shelf", name: str, stamp: "Stamp", entry: dict[str, Any]) -> None:
    _checked[shelf.folder, name] = stamp, entry


def forget(check: str) -> None:
    """Slots with such a finding are checked again, though their files are the same."""
    for key, (_, entry) in _checked.items():
        if any(finding["check"] == check for finding in entry.get("findings", ())):
            _checked[key] = (), entry
    refresh()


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
