"""The games that there are: the built-in ones, and users' own folders with a slots.toml."""

from collections.abc import Sequence
from pathlib import Path

from ..core.files import file_hash
from ..core.findings import Finding, Refusal
from ..slots.find import Shelf, entries, files_under, find_sources, is_model
from ..slots.intake import MAX_TOML_BYTES, check_size, folded
from ..slots.sheet import SHEET, Sheet, slot_key
from ..slots.tables import nearest
from .game import Game

_sheets: dict[tuple[Path, ...], tuple[list[str | None], Sheet]] = {}


def _sheet_in(folder: Path) -> Path | None:
    return next((path for path in entries(folder) if folded(path.name) == SHEET), None)


def _sheet(*paths: Path) -> Sheet:
    """Kept while its files say the same: every save during play looks at the slots again."""

    def contents() -> list[str | None]:
        for path in paths:
            check_size(path, MAX_TOML_BYTES)
        return [*map(file_hash, paths)]

    now, known = contents(), _sheets.get(paths)
    if known and known[0] == now:
        return known[1]
    sheet = Sheet(paths)
    if contents() == now:
        _sheets[paths] = now, sheet
    return sheet


def game_names(games: Sequence[Game], slots: Path) -> list[str]:
    built_in = {slot_key(game.id): game.id for game in games}
    own = [path.name for path in entries(slots) if slot_key(path.name) not in built_in and _sheet_in(path)]
    return [*built_in.values(), *own]


def open_game(games: Sequence[Game], slots: Path, name: str) -> Shelf:
    """Raises Refusal for a slots.toml that cannot be used."""
    game = next((game for game in games if game.id == name), None)
    folders = [path for path in entries(slots) if path.is_dir() and slot_key(path.name) == slot_key(name)]
    if len(folders) > 1:
        message = f"The folders {folders[0].name} and {folders[1].name} are both for {name}."
        raise Refusal(message, "Move their files into one.", "file.two_for_one")
    folder = folders[0] if folders else slots / name
    sheets = [path.resolve() for path in (game and game.sheet, _sheet_in(folder)) if path]
    try:
        sheet = _sheet(*dict.fromkeys(sheets))
    except Refusal as refusal:
        found = refusal.finding
        raise Refusal(f"{folder.name}/{found.message}", found.fix, found.check) from None
    shelf = find_sources(sheet, folder)
    if game:
        shelf.built_in = set((sheet if len(set(sheets)) == 1 else _sheet(game.sheet)).named)
    return shelf


def misplaced(games: Sequence[Game], slots: Path) -> list[tuple[Path, str | None, Finding]]:
    """Models that are in no game's folder, each with the game that it was probably meant for."""
    names = {slot_key(name): name for name in game_names(games, slots)}
    found = []
    for path in entries(slots):
        if slot_key(path.name) in names or not any(
            map(is_model, files_under(path) if path.is_dir() else [path])
        ):
            continue
        close = names.get(nearest(slot_key(path.name), names, 0.8) or "") if path.is_dir() else None
        if path.is_dir():
            message = f"The folder {path.name} holds models, but is no built-in game and has no {SHEET}."
            fix = f'Did you mean "{close}"?' if close else f"Add a {SHEET}, or start its name with _."
        else:
            message, fix = (
                f"{path.name} is in no game's folder.",
                f"Move it into one of: {', '.join(names.values())}.",
            )
        found.append((path, close, Refusal(message, fix, "file.no_such_game").finding))
    return found
