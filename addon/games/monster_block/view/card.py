"""The score card: the monster in front of what it left of the city, over the round's figures."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ....play.hud.pen import BOLD, DISPLAY, LEFT, MIDDLE, RIGHT, ROUND, Face
from ....play.hud.rect import FILL, Rect
from ....play.hud.shapes import faded
from ....play.rules import Setup, State
from ....play.stage.camera import Rig, Shot
from ....play.stage.motion import mix
from ..sim import city
from ..sim.challenge import to_code
from . import paints
from .show import Show

if TYPE_CHECKING:
    from ....play.film.card import Card
    from ....play.session import Session

MARGIN = 60
PHOTO_HEIGHT = 850
_FRAME = 1 / 30
_FIGURE = Face(0.065, 0.84)  # at this size the display face would close an 8


def score_card(session: Session, card: Card) -> None:
    played = session.round
    assert played and isinstance(session.show, Show)
    photo, below = card.area.rows(PHOTO_HEIGHT, FILL)
    _pose(session, session.show, played.state, photo)
    card.photograph(photo)
    _name(session, card, played.setup)
    card.box(below, card.theme.ink, 0)
    _title(session, card, played.summary, below.y)
    figures, challenge = below.inset(MARGIN, 52).moved(0, 8).rows(FILL, 112, gap=18)
    _figures(session, card, figures, played.summary, len(played.state["health"]))
    _challenge(session, card, challenge, played.setup, played.summary.get("score", 0))


def _pose(session: Session, show: Show, state: State, photo: Rect) -> None:
    """As on the home screen, where nothing stands between the monster and the camera."""
    session.stage.resize(round(photo.width), round(photo.height))
    # A car that the round's end caught in the air comes down.
    cars = {key: car for key, car in state.items() if key.startswith("car.") and car[0] != "parked"}
    state = state | {
        key: ("wrecked", x, city.GROUND, z, yaw, 1.0) for key, (_, x, _, z, yaw, _) in cars.items()
    }
    for _ in range(90):
        show.update(state, [], _FRAME, "title")
    (x, _, z), effects, size = city.HOME, show.effects, mix(show.monster.body.height, 5.6, 0.4)
    if state["down"] and not session.settings.reduced_motion:
        up = (0, 15, 0)
        effects.burst(
            effects.flakes, (x, 3, z - 3), 70, paints.CONFETTI, size=0.2, life=3, speed=16, drift=up, radius=3
        )
    for frame in range(20):
        show.monster.stand(x, z, 0.12, _FRAME, frame * _FRAME / 4 if state["down"] else -1)
        effects.update(_FRAME)
    shot = Shot(x, size / 2, z, yaw=0.3, pitch=0.3, distance=2.4 * size, degrees=42, right=0.14, down=0.13)
    Rig(session.stage, session.settings).update(shot, 0)


def _name(session: Session, card: Card, setup: Setup) -> None:
    """On panels, since a tower may stand behind them."""
    text, theme, size = session.text, card.theme, 62
    words = text("name.first"), text("name.second")
    widths = [card.measure(word, size, DISPLAY) for word in words]
    row = Rect(MARGIN, 48, card.area.width - 2 * MARGIN, 96)
    card.panel(plate := row.place(sum(widths) + 72, row.height, LEFT), radius=26, lift=6)
    cells = plate.inset(30, 0).columns(*widths, gap=12)
    for cell, word, colour in zip(cells, words, (theme.ink, theme.accent), strict=True):
        card.label(cell, word, size, colour, DISPLAY)
    block = f"{text('block')} {setup['seed']}"
    width = min(card.measure(block, 28, BOLD) + 100, row.width - plate.width - 20)
    card.panel(tag := row.place(width, 64, RIGHT), radius=32, lift=6)
    card.caption(tag.inset(22, 0), "building", block, 28, theme.ink)


def _title(session: Session, card: Card, summary: dict[str, Any], y: float) -> None:
    text = session.text
    title = text(summary["title"] if summary.get("title") in text else "title.0")
    badge = Rect(MARGIN, y - 48, card.measure(title, 48, BOLD) + 160, 96)
    card.panel(badge, card.theme.second, 48, 6)
    card.caption(badge, "star", title, 48, card.theme.ink, BOLD)


def _figures(session: Session, card: Card, rect: Rect, summary: dict[str, Any], buildings: int) -> None:
    text, theme = session.text, card.theme
    quiet = faded(theme.paper, 0.72)
    score, others = rect.columns(FILL, 290, gap=40)
    name, figure = score.inset(0, 10).rows(40, 176)
    card.label(name, text("score").upper(), 28, quiet, BOLD)
    card.label(figure, f"{summary.get('score', 0):,}", 192, theme.paper, _FIGURE)
    rows = (
        ("building", "result.down", f"{summary.get('down', 0)}/{buildings}"),
        ("burst", "result.best_combo", f"{summary.get('best_combo', 0)}"),
    )
    for row, (icon, key, value) in zip(others.inset(0, 10).rows(FILL, FILL, gap=16), rows, strict=True):
        disc, words = row.columns(80, FILL, gap=20)
        card.box(disc.place(80, 80), faded(theme.paper, 0.1), ROUND)
        card.icon(icon, disc.centre, 46, theme.second)
        above, below = words.place(words.width, 100).rows(FILL, 32)
        card.label(above, value, 64, theme.paper, DISPLAY)
        card.label(below, text(key), 26, quiet)


def _challenge(session: Session, card: Card, rect: Rect, setup: Setup, score: int) -> None:
    card.box(rect, card.theme.accent, 28)
    dare, code = rect.inset(16).columns(FILL, 590, gap=16)
    card.label(dare.inset(8, 0), session.text("card.dare"), 36, card.theme.on_accent, BOLD, MIDDLE)
    card.box(code, card.theme.paper, 16)
    card.label(code.inset(20, 0), to_code(setup["seed"], score), 36, card.theme.ink, BOLD, MIDDLE)
