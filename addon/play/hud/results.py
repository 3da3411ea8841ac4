"""The quiet buttons under a round's result: keep it, show it, or go home."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from .pen import BOLD
from .rect import FILL, Rect
from .widgets import button

if TYPE_CHECKING:
    from ..session import Session

Entry = tuple[str, str, Callable[[], object]]  # a text's key, which names the button too, an icon and a deed


def button_row(session: Session, row: Rect, gap: float, *entries: Entry) -> None:
    for cell, (key, icon, act) in zip(row.columns(*[FILL] * len(entries), gap=gap), entries, strict=True):
        if button(session.hud, key, cell, session.text(key), icon if cell.width > 145 else "", size=13):
            act()


def pictures_row(session: Session, row: Rect, gap: float) -> None:
    """The film, the baked scene, and the score card of a game that has one."""
    sharing = session.sharing
    card: list[Entry] = [("share.card", "picture", sharing.card)] if session.view.card else []
    making_row(
        session, row, gap, *card, ("share.film", "film", sharing.film), ("share.bake", "cube", sharing.bake)
    )


def making_row(session: Session, row: Rect, gap: float, *entries: Entry) -> None:
    """Buttons that start a worker; or how far the making has got."""
    hud, sharing = session.hud, session.sharing
    if (progress := sharing.progress) is None:
        button_row(session, row, gap, *entries)
        return
    work, stop = row.columns(FILL, 92, gap=gap)
    words, bar = work.place(work.width - 4, 26).rows(FILL, 6)
    hud.label(words, hud.text("share.working", percent=round(progress * 100)), 13, face=BOLD)
    hud.bar(bar, progress, hud.theme.accent)
    button_row(session, stop, gap, ("cancel", "", sharing.cancel))


def replays_row(session: Session, row: Rect, gap: float) -> None:
    def watch_again() -> None:
        if played := session.round:
            session.watch(played.replay())

    button_row(
        session, row, gap, ("replay.watch", "play", watch_again), ("replay.save", "save", session.save_replay)
    )


def home_row(session: Session, row: Rect, gap: float, go_home: Callable[[], object]) -> None:
    """With the way to the file that was saved last."""
    entries: list[Entry] = [("home", "home", go_home)]
    if saved := session.sharing.last:
        entries.append(("share.folder", "folder", lambda: session.desk.open_folder(saved.parent)))
    button_row(session, row, gap, *entries)
