"""The illustrated guide to the pickups."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....play.hud.pen import BOLD, HEAVY
from ....play.hud.rect import FILL
from ....play.hud.widgets import dialog, dialog_head
from ..sim.numbers import DURATIONS, PICKUP_POINTS, PICKUP_SECONDS, PICKUPS
from .parts import picture

if TYPE_CHECKING:
    from ....play.session import Session

GUIDE = "guide"  # the dialog's name


def pickup_words(session: Session, kind: str) -> tuple[str, str]:
    """Its name, and what it does."""
    text = session.text
    return text(f"pickup.{kind}"), text(f"pickup.{kind}.about", seconds=round(DURATIONS.get(kind, 0)))


def guide_dialog(session: Session) -> None:
    hud, theme = session.hud, session.hud.theme
    roomy = hud.area.height >= 500 and hud.area.width >= 700
    with dialog(hud, 720, 500 if roomy else 380, 20 if roomy else 10) as inside:
        gap = 8 if roomy else 3
        head, about, *rows = inside.rows(34 if roomy else 28, 20 if roomy else 14, *[FILL] * 5, gap=gap)
        dialog_head(hud, head, hud.text("guide"))
        words = hud.text("guide.about", points=PICKUP_POINTS, seconds=round(PICKUP_SECONDS))
        hud.label(about, words, 14 if roomy else 12, theme.faint)
        cells = [cell for row in rows for cell in row.columns(FILL, FILL, gap=gap)]
        for kind, cell in zip(PICKUPS, cells, strict=True):
            side = min(cell.height, cell.width * 0.25)
            stand, words = cell.columns(side, FILL, 4, gap=gap)[:2]
            name, effect = words.place(words.width, 56 if roomy else 48).rows(22 if roomy else 16, FILL)
            hud.box(cell, theme.well)
            hud.box(stand.place(side, side).inset(4), theme.lit, 8)
            title, does = pickup_words(session, kind)
            hud.label(name, title, 16 if roomy else 13, theme.accent, HEAVY if roomy else BOLD)
            hud.label(effect, does, 13 if roomy else 11, lines=2)
            hud.image(stand.place(side, side).inset(3), picture(session, f"pickup-{kind}"))
        hud.main = "close"
