"""Small drawings that several screens share."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from ....play.hud.pen import Pen
from ....play.hud.rect import Rect
from ....play.hud.widgets import key_names
from .theme import RIM

if TYPE_CHECKING:
    from ....play.session import Session

WAYS = ("up", "left", "down", "right")
Keys = tuple[tuple[tuple[str, ...], str], ...]  # key caps, and what they do


def plate(pen: Pen, rect: Rect, radius: float = 12, lift: float = 3) -> None:
    """A panel with a hairline, which parts it from dark ground."""
    pen.panel(rect, radius=radius, lift=lift)
    pen.box(rect, RIM, radius, 1)


def picture(session: Session, slot: str) -> Path | None:
    asset = session.assets.current.get(slot)
    return asset.picture if asset else None


def driving_keys(session: Session, player: int, players: int) -> Keys:
    hud, bindings = session.hud, session.controls.bindings
    move = hud.text("action.move") if players == 1 else hud.text("player.moves", player=player)
    return (
        (key_names(hud, bindings, *(f"{way}.{player}" for way in WAYS)), move),
        (key_names(hud, bindings, f"fire.{player}"), hud.text("action.fire")),
    )


def other_keys(session: Session) -> Keys:
    hud, bindings = session.hud, session.controls.bindings
    return (
        (key_names(hud, bindings, "camera"), hud.text("action.camera")),
        (key_names(hud, bindings, "pause"), hud.text("pause")),
        ((hud.text("key.drag"),), hud.text("action.orbit")),
        ((hud.text("key.wheel"),), hud.text("action.zoom")),
    )


def key_lines(session: Session, players: int) -> list[Keys]:
    """The controls at a glance, with a line for each player and the least needed at its end."""
    if players == 1:
        return [driving_keys(session, 1, 1) + other_keys(session)]
    others = other_keys(session)
    return [driving_keys(session, 1, 2) + others[:2], driving_keys(session, 2, 2) + others[2:]]
