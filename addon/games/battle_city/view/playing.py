"""What is on screen during a round: figures and effects at the left, and the radar at the right."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ....play.hud import pad, screens
from ....play.hud.easing import clamp, ease_out, overshoot
from ....play.hud.hud import Hud
from ....play.hud.pen import BOLD, DISPLAY, HEAVY, LEFT, MIDDLE, RIGHT, ROUND, Pen
from ....play.hud.rect import FILL, Rect
from ....play.hud.shapes import Colour, faded
from ....play.hud.widgets import button, chip, legend
from ....play.rules import State
from ....play.texts import Translator
from ..sim.field import WAVE
from ..sim.numbers import DURATIONS, MOST_HEALTH, STEEL_LEVEL
from .feedback import POP_UP, Feedback
from .guide import pickup_words
from .parts import key_lines, picture, plate
from .radar import radar
from .theme import ARMOUR, ENEMY, PLAYER_COLOURS

if TYPE_CHECKING:
    from ....play.session import Session
    from .director import Director

HINT_SECONDS, BANNER_SECONDS, TOAST_SECONDS = 7.0, 2.2, 2.4
RUNNING_OUT = 3.0  # an effect's last seconds
BANNER, SMALL_BANNER = 56, 34
PLAYER_ROW, LIVES_WIDTH, PAD = 24, 50, 116
TIMERS_A_ROW = 4


class Places(NamedTuple):
    room: Rect
    status: Rect
    players: tuple[Rect, ...]
    switch: Rect
    warning: Rect
    buttons: tuple[Rect, ...]
    wave: Rect  # the panel that holds the radar
    radar: Rect
    foot: Rect  # along the bottom, clear of the pad


@lru_cache(maxsize=4)
def _places(area: Rect, players: int, with_pad: bool, filming: bool) -> Places:
    roomy = area.width >= 820 and area.height >= 500
    room = area.inset(16 if roomy else 8)
    status = room.place(196 if roomy else 152, (78 if roomy else 66) + PLAYER_ROW * players, LEFT, 0)
    rows = status.inset(12, 5).rows(FILL, *[PLAYER_ROW] * players)[1:]
    switch = room.place(340 if area.width >= 700 else 148, 44 if roomy else 40, down=0).moved(
        0, 8 * roomy + 2
    )
    side = 162 if roomy else 110
    corner = room.place(side + 12, 38 if roomy else 34, RIGHT, 0)
    wave = Rect(corner.x, room.y if filming else corner.bottom + 6, corner.width, side * 1.2 + 40)
    warning = Rect.around((area.centre[0], switch.bottom + 22), 300 if area.width >= 700 else 156, 26)
    foot = room.inset(PAD + 6 if with_pad else 0, 0).rows(FILL, 32)[1]
    buttons = corner.columns(FILL, FILL, gap=6)
    return Places(
        room, status, rows, switch, warning, buttons, wave, Rect(wave.x + 6, wave.y + 26, side, side), foot
    )


def shouts(text: Translator) -> Iterator[tuple[str, float]]:
    """The large words of a round, so that they are lettered before it begins."""
    yield "+10", POP_UP
    yield from ((text(f"outcome.{name}").upper(), BANNER) for name in ("cleared", "eagle", "lives"))


def playing(director: Director, state: State) -> None:
    session, feedback, setup = director.session, director.feedback, director.setup
    hud, text, players = session.hud, session.text, setup.get("players", 1)
    with_pad = session.settings.pad and session.player == "person"
    places = _places(hud.area, players, with_pad, session.filming)
    name, number = director.name_of(director.plan), text("stage", number=setup["stage"])
    tanks = {tank[0]: tank for key, tank in state.items() if key.startswith("tank.")}
    director.pins.draw(hud, session.stage, state, tanks)
    feedback.draw_pop_ups(hud, session.stage.project)
    hud.stamp(_status, places.status, name, state["lives"], players)
    figure = places.status.inset(12, 5).rows(20, FILL, PLAYER_ROW * players)[1].columns(FILL, LIVES_WIDTH)[0]
    hud.label(figure, f"{round(feedback.score):,}", round(figure.height * 0.72), face=DISPLAY)
    for player, row in enumerate(places.players, 1):
        tank = tanks.get(f"player{player}")
        hud.stamp(_player, row, text("player", player=player), player, *(tank[4:6] if tank else (0, 0)))
    hud.stamp(_wave, places.wave, places.radar, number, state["left"], state["waiting"])
    blink = hud.steady or feedback.now % 0.6 < 0.3
    radar(hud, places.radar, state, director.camera.yaw, blink, feedback.threatened)
    if feedback.threatened:
        hud.box(places.wave, ENEMY, 12, 2 if blink else 1)
        hud.stamp(chip, places.warning, "warning", text("threat"), hud.theme.warning, hud.theme.on_accent)
    _banner(hud, feedback, number, name)
    foot = places.foot
    if not session.filming:
        foot = _controls(director, places, with_pad)
        director.switch.draw(places.switch, places.switch.height + (20 if places.switch.height > 40 else 6))
    _timers(session, places.status, state, players)
    _toast(session, foot, feedback)


def _status(pen: Pen, rect: Rect, name: str, lives: int, players: int) -> None:
    theme = pen.theme
    plate(pen, rect)
    head, figures, below = rect.inset(12, 5).rows(20, FILL, PLAYER_ROW * players)
    pen.label(head, name, 13, theme.accent, BOLD)
    colour = theme.ink if lives > 1 else theme.warning
    pen.caption(figures.columns(FILL, LIVES_WIDTH)[1], "tank", str(lives), 17, colour, HEAVY, RIGHT)
    pen.box(below._replace(height=1), theme.well, 0)


def _player(pen: Pen, rect: Rect, name: str, player: int, health: int, level: int) -> None:
    """Armour and stars. All is dim while the player has no tank."""
    off = faded(pen.theme.ink, 0.17)
    tag, armour, stars = rect.moved(0, 1).columns(FILL, 48, 48, gap=4)
    pen.label(tag, name, 13, PLAYER_COLOURS[player] if health else pen.theme.faint, HEAVY)
    for n, cell in enumerate(armour.columns(*[FILL] * MOST_HEALTH)):
        pen.icon("shield", cell.centre, 17, ARMOUR if n < health else pen.theme.well)
    for n, cell in enumerate(stars.columns(*[FILL] * STEEL_LEVEL)):
        if n < level:
            pen.icon("star", cell.centre, 17, pen.theme.accent)
        else:
            pen.box(cell.place(6, 6), off, ROUND)


def _wave(pen: Pen, rect: Rect, radar: Rect, stage: str, left: int, waiting: int) -> None:
    """An icon for each enemy that is left: red on the field, and pale if still to come."""
    theme = pen.theme
    plate(pen, rect)
    words, count = Rect(radar.x + 3, rect.y + 4, radar.width - 6, 20).columns(FILL, 26)
    pen.label(words, stage, 12, theme.faint, BOLD)
    pen.label(count, str(left), 16, theme.ink, HEAVY, RIGHT)
    step = radar.width / (WAVE // 2)
    for n in range(WAVE):
        row, column = divmod(n, WAVE // 2)
        centre = radar.x + (column + 0.5) * step, radar.bottom + 5 + (row + 0.5) * step
        if n < left:
            pen.icon("tank", centre, step * 0.8, ENEMY if n >= waiting else theme.faint)
        else:
            pen.box(Rect.around(centre, 4, 4), theme.well, ROUND)


def _banner(hud: Hud, feedback: Feedback, number: str, name: str) -> None:
    x, y, theme = hud.area.centre[0], max(hud.area.height * 0.3, 150), hud.theme
    size = BANNER if hud.area.width >= 700 else SMALL_BANNER
    if outcome := feedback.outcome:
        colour = theme.accent if outcome == "cleared" else theme.warning
        zoom = 0.4 + 0.6 * overshoot(feedback.since("end") / 0.3)
        hud.shout(
            (x, y + 70 * (size < BANNER)), hud.text(f"outcome.{outcome}").upper(), size, colour, 1.0, zoom
        )
    elif feedback.now < BANNER_SECONDS:
        alpha = min(ease_out(feedback.now / 0.25), clamp((BANNER_SECONDS - feedback.now) / 0.3))
        hud.shout((x, y), number.upper(), size, theme.accent, alpha)
        with hud.group(alpha):
            line = Rect.around((x, y + size * 0.5 + 22), 420 if size == BANNER else 220, 28)
            hud.stamp(chip, line, "", name, theme.paper, theme.ink, MIDDLE, 15)


def _controls(director: Director, places: Places, with_pad: bool) -> Rect:
    """The buttons, the pad and the first hints. Returns the lowest line that they leave free."""
    session, foot, now = director.session, places.foot, director.feedback.now
    hud, theme, (camera, pause) = session.hud, session.hud.theme, places.buttons
    if button(hud, "camera", camera, icon="camera", style="float"):
        director.camera.toggle()
    if button(hud, "pause", pause, icon="pause", style="float"):
        session.pause()
    if session.player != "person":
        screens.watching_badge(session, foot)
        return foot.moved(0, -38)
    if with_pad:
        pad.stick(hud, places.room.place(PAD, PAD, LEFT, 1))
        face, tag = places.room.place(PAD - 16, PAD - 6, RIGHT, 1).rows(FILL, 20, gap=4)
        face = face.place(face.height, face.height)
        hovered = pad.action(hud, "fire.1", face, latch=True)
        hud.stamp(pad.disc, face, "target", theme.accent, theme.on_accent, "fire.1" in hud.held, hovered)
        hud.stamp(pad.name_plate, tag, hud.text("action.fire"), "fire.1" in hud.latched)
    # Whoever has cleared a stage or found a pickup knows the keys.
    if now >= HINT_SECONDS or director.setup.get("score") or director.feedback.pickup:
        return foot
    lines = [] if with_pad else key_lines(session, director.setup.get("players", 1))
    with hud.group(min(ease_out(now / 0.3), clamp((HINT_SECONDS - now) / 0.3))):
        for line in reversed(lines):
            hud.stamp(legend, foot, line)
            foot = foot.moved(0, -38)
        words = hud.text("hint.latch" if with_pad else "hint.goal")
        hud.stamp(chip, foot.inset(0, 2), "" if with_pad else "flag", words, theme.accent, theme.on_accent)
    return foot.moved(0, -38)


def _timers(session: Session, status: Rect, state: State, players: int) -> None:
    """A dial for each effect, under the figures, since the base lies at the foot of the picture."""
    timers = [(*key.split(".")[1:], left) for key, left in state.items() if key.startswith("timer.")]
    hud, step, pictures = session.hud, (status.width + 2) / TIMERS_A_ROW, []
    side = step - 2
    for n, (name, *owner, left) in enumerate(timers):
        row, column = divmod(n, TIMERS_A_ROW)
        dial = Rect(status.x + column * step, status.bottom + 6 + row * (side + 16), side, side)
        centre = dial.centre
        colour = PLAYER_COLOURS[int(owner[0])] if owner else ARMOUR if players > 1 else hud.theme.accent
        hud.stamp(_dial, dial, math.ceil(left), hud.theme.warning if left < RUNNING_OUT else hud.theme.ink)
        hud.ring(centre, side / 2 - 2.5, round(left / DURATIONS[name], 2), 3, colour)
        pictures.append((dial.inset(side * 0.11), picture(session, f"pickup-{name}")))
    for rect, path in pictures:  # together, since each picture breaks the painter's batch
        hud.image(rect, path)


def _dial(pen: Pen, rect: Rect, seconds: int, colour: Colour) -> None:
    tag = Rect.around((rect.centre[0], rect.bottom + 4), 24, 18)
    pen.panel(rect, radius=ROUND, lift=2)
    pen.box(tag, pen.theme.paper, 7)
    pen.box(rect.inset(5), pen.theme.lit, ROUND)
    pen.label(tag.moved(0, 2), str(seconds), 12, colour, BOLD, MIDDLE)


def _toast(session: Session, line: Rect, feedback: Feedback) -> None:
    if (age := feedback.since("collect")) >= TOAST_SECONDS:
        return
    hud, (name, about) = session.hud, pickup_words(session, feedback.pickup)
    width = max(hud.measure(name, 15, HEAVY), hud.measure(about, 12)) + 72
    card = Rect.around(
        (line.centre[0], line.bottom - 28), min(width, line.width), 56 if width > line.width else 50
    )
    shown = ease_out(age / 0.2)
    with hud.group(min(shown, clamp((TOAST_SECONDS - age) / 0.3)), (0, 10 * (1 - shown))):
        hud.stamp(_toast_card, card, name, about)
        hud.image(
            Rect.around((card.x + 28, card.centre[1]), 44, 44), picture(session, f"pickup-{feedback.pickup}")
        )


def _toast_card(pen: Pen, rect: Rect, name: str, about: str) -> None:
    plate(pen, rect)
    pen.box(Rect.around((rect.x + 28, rect.centre[1]), 42, 42), pen.theme.lit, 9)
    above, below = rect.inset(0, 5).columns(58, FILL, 10)[1].rows(20, FILL)
    pen.label(above, name, 15, pen.theme.accent, HEAVY)
    pen.label(below, about, 12, lines=2 if rect.height > 50 else 1)
