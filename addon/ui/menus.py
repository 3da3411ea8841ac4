"""What the Playset menu, its submenus and a dropped file's menu hold."""

from pathlib import Path
from typing import Any

from ..core.refusal import Refusal
from ..export.tools import optimizer_missing
from ..games import GAMES
from ..slots import SUFFIXES
from . import widgets
from .play_operators import recovery_copies
from .session import active_slot, listing, session
from .untyped import Context, blender

COLUMN = 14  # slots in each column of a dropped file's menu


def main(layout: Any) -> None:
    found = listing()
    layout.operator_context = "INVOKE_DEFAULT"
    layout.menu("PLAYSET_MT_play", icon="PLAY")
    layout.menu("PLAYSET_MT_watch", icon="HIDE_OFF")
    layout.operator("playset.open_replay", text="Open Replay…", icon="FILE_MOVIE")
    layout.menu("PLAYSET_MT_bake", icon="KEYINGSET")
    layout.separator()
    layout.prop_menu_enum(session(), "game", text=f"Game: {found.games[found.game]}")
    if found.has_world:
        layout.prop(session(), "seed")
        layout.operator("playset.build_world", icon="WORLD")
    layout.separator()
    layout.menu("PLAYSET_MT_fill_from_file", icon="FILEBROWSER")
    layout.menu("PLAYSET_MT_fill_from_selection", icon="RESTRICT_SELECT_OFF")
    layout.operator("playset.show_sidebar", icon="MENU_PANEL")
    layout.separator()
    layout.operator("playset.check", icon="CHECKMARK")
    layout.operator("playset.export", icon="EXPORT")
    layout.operator("playset.open_report", icon="URL")
    layout.separator()
    folder = layout.operator("playset.open_folder", text="Replays and Records", icon="FILE_FOLDER")
    folder.folder = "player"
    layout.menu("PLAYSET_MT_recover", icon="RECOVER_LAST")
    if optimizer_missing():
        layout.operator("playset.install_optimizer", icon="IMPORT")


def play(layout: Any, watch: bool = False) -> None:
    for game in GAMES:
        button = layout.operator("playset.play", text=game.title, translate=False)
        button.game, button.watch = game.id, watch


def bake(layout: Any) -> None:
    layout.operator_context = "INVOKE_DEFAULT"
    layout.operator("playset.bake", text="Replay…", icon="FILE_MOVIE")
    layout.separator()
    for game in GAMES:
        layout.operator("playset.bake", text=f"Bot's {game.title}…").game = game.id


def recover(layout: Any) -> None:
    layout.operator_context = "INVOKE_DEFAULT"
    copies = recovery_copies()
    for copy in copies:
        layout.operator("playset.recover", text=copy.title, translate=False).copy = copy.folder.name
    if not copies:
        layout.label(text="Unsaved work is copied here before each game")


def fill(layout: Any, operator: str, kinds: tuple[str, ...] = tuple(SUFFIXES)) -> None:
    layout.operator_context = "INVOKE_DEFAULT"
    found, columns = listing(), layout.row()
    for kind in kinds:
        slots = widgets.slots_for(found, kind)
        column = columns.column() if slots else columns
        for name, icon in slots.items():
            column.operator(operator, text=name, translate=False, **icon).slot = name


def offer_slots(folder: Path, names: list[str]) -> None:
    """For files dropped on the viewport."""
    found, first = listing(), folder / names[0]
    kind = next(kind for kind, suffixes in SUFFIXES.items() if first.suffix.lower() in suffixes)
    names = [name for name in names if Path(name).suffix.lower() in SUFFIXES[kind]]
    if not (slots := widgets.slots_for(found, kind)):
        raise Refusal(f"{found.games[found.game]} has no {kind} slot.")

    def draw(menu: Any, _: Context) -> None:
        menu.layout.operator_context = "INVOKE_DEFAULT"
        columns, column = menu.layout.row(), menu.layout
        for n, slot in enumerate(sorted(slots, key=lambda name: name != active_slot())):
            column = column if n % COLUMN else columns.column()
            button = column.operator("playset.fill_from_file", text=slot, translate=False, **slots[slot])
            button.game, button.slot, button.filepath = found.game, slot, str(first)
            for name in names:
                button.files.add().name = name

    blender.context.window_manager.popup_menu(draw, title=f"{first.name} in {found.games[found.game]}")
