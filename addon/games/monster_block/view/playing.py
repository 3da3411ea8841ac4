"""What is on screen during a round: the figures above, and the actions below."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ....play.hud import pad, screens
from ....play.hud.easing import clamp, ease_out
from ....play.hud.hud import Hud
from ....play.hud.pen import BOLD, DISPLAY, HEAVY, LEFT, MIDDLE, RIGHT, ROUND, Pen
from ....play.hud.rect import FILL, Rect
from ....play.hud.shapes import faded, mixed
from ....play.hud.widgets import button, chip, key_caps, key_names, legend
from ....play.rules import State
from ..sim.numbers import COMBO_SECONDS, ROUND_SECONDS, STOMP_COOLDOWN, TICKS
from .feedback import Feedback

if TYPE_CHECKING:
    from ....play.session import Session

MOVES = ("up", "left", "down", "right")
HINT_SECONDS = 7.0
REASON_SECONDS = 1.6


class Places(NamedTuple):
    room: Rect
    score: Rect
    clock: Rect
    buildings: Rect
    pause: Rect
    actions: tuple[tuple[Rect, Rect, Rect], ...]  # each one's face, key and name
    advice: Rect


@lru_cache(maxsize=4)
def _places(area: Rect, with_pad: bool) -> Places:
    wide = area.width >= 700
    room = area.inset(18 if wide and area.height >= 500 else 8)
    top = room.place(room.width, 60, down=0)
    buildings, corner = top.place(190 if wide else 172, 60, RIGHT).columns(FILL, 46, gap=8)
    side = 64 if room.height > 440 or with_pad else 54
    strip, actions = room.place(3 * 84, side + 30, RIGHT, 1), []
    for cell in strip.columns(FILL, FILL, FILL):
        face = cell.place(side, side, down=0).moved(0, 8)
        actions.append((face, Rect(face.x - 10, cell.y, side + 20, 20), cell.place(80, 20, down=1)))
    score, clock = top.place(168 if wide else 156, 60, LEFT), top.place(104 if wide else 88, 60)
    advice = Rect(room.x, strip.y - 38, room.width, 32)
    return Places(room, score, clock, buildings, corner.place(46, 46), tuple(actions), advice)


def playing(session: Session, state: State, beat: int | None, feedback: Feedback) -> None:
    hud, text = session.hud, session.text
    places, left, health = _places(hud.area, session.settings.pad), state["time"], state["health"]
    feedback.draw(session, state)
    hud.stamp(_score, places.score, text("score"), round(feedback.score))
    with hud.group(zoom=1 + 0.22 * feedback.pulse("tick"), about=places.clock.centre):
        hud.stamp(_clock, places.clock, math.ceil(left))
    count = places.buildings.moved(54, 0) if session.filming else places.buildings
    hud.stamp(_buildings, count, text("buildings"), health.count(0), len(health))
    under = Rect(places.score.x, places.score.bottom + 8, 230, 26)
    if beat is not None:
        _goal(hud, under, state["score"], beat)
        under = under.moved(0, 34)
    _combo(hud, Rect(under.x, under.y, 156, 56), state, feedback)
    if session.filming:
        return
    if button(hud, "pause", places.pause, icon="pause", style="float"):
        session.pause()
    if session.player == "person":
        _actions(session, places, state, feedback)
        _advice(session, places, state, feedback)
    else:
        screens.watching_badge(session, places.room.place(places.room.width, 34, down=1))


def _score(pen: Pen, rect: Rect, title: str, score: int) -> None:
    pen.panel(rect)
    name, figure = rect.inset(14, 7).rows(14, FILL)
    pen.label(name, title, 12, pen.theme.faint, BOLD)
    pen.label(figure, f"{score:,}", 32, face=DISPLAY)


def _clock(pen: Pen, rect: Rect, seconds: int) -> None:
    theme = pen.theme
    pen.panel(rect, theme.warning if seconds <= TICKS else theme.ink)
    figure, bar = rect.inset(14, 8).rows(FILL, 5, gap=3)
    pen.label(figure, str(seconds), 38, theme.paper, DISPLAY, MIDDLE)
    pen.bar(bar, seconds / ROUND_SECONDS, theme.second, faded(theme.paper, 0.25))


def _buildings(pen: Pen, rect: Rect, title: str, down: int, total: int) -> None:
    """The count, beside a tally with a square for each building."""
    pen.panel(rect)
    words, tally = rect.inset(12, 7).columns(FILL, 32, gap=4)
    name, figure = words.rows(14, FILL)
    pen.label(name, title, 12, pen.theme.faint, BOLD)
    pen.label(figure, f"{down}/{total}", 26, face=DISPLAY)
    for n in range(total):
        cell = Rect(tally.x + n % 4 * 8, tally.centre[1] + 9 - n // 4 * 8, 7, 7)
        pen.box(cell, pen.theme.accent if n < down else faded(pen.theme.ink, 0.16), 2)


def _goal(hud: Hud, rect: Rect, score: int, beat: int) -> None:
    theme = hud.theme
    if score > beat:
        hud.stamp(chip, rect, "check", hud.text("beaten"), theme.second, theme.ink, LEFT)
    else:
        hud.stamp(chip, rect, "flag", hud.text("beat", score=f"{beat:,}"), theme.ink, theme.paper, LEFT)


def _combo(hud: Hud, rect: Rect, state: State, feedback: Feedback) -> None:
    going, disc = state["combo"] > 0, rect.place(56, 56, LEFT)
    if going:
        hud.stamp(
            _combo_tab, rect.place(rect.width, 32).moved(28, 0), hud.text("combo", count=state["combo"])
        )
    with hud.group(zoom=1 + 0.35 * feedback.pulse("demolish"), about=disc.centre):
        hud.stamp(_multiplier, disc, state["multiplier"], going)
        hud.ring(disc.centre, 23.5, round(state["combo_left"] / COMBO_SECONDS, 2), 4, hud.theme.second)


def _multiplier(pen: Pen, rect: Rect, multiplier: int, going: bool) -> None:
    theme = pen.theme
    pen.panel(rect, theme.accent if going else theme.paper, ROUND, 3)
    pen.label(rect.inset(8), f"×{multiplier}", 24, theme.on_accent if going else theme.faint, DISPLAY, MIDDLE)


def _combo_tab(pen: Pen, rect: Rect, text: str) -> None:
    tab = rect.place(pen.measure(text, 16, HEAVY) + 50, rect.height, LEFT)
    pen.panel(tab, pen.theme.second, ROUND, 2)
    pen.label(tab.inset(13, 0), text, 16, face=HEAVY, align=RIGHT)


def _actions(session: Session, places: Places, state: State, feedback: Feedback) -> None:
    hud, theme, with_pad = session.hud, session.hud.theme, session.settings.pad
    cooling = state["stomp_left"]
    ready, idle = (theme.ink, theme.paper), (theme.well, mixed(theme.well, theme.ink, 0.45))
    # Each action's name, icon and colours.
    looks = {
        "grab": ("grab", "car", ready if state["near_car"] >= 0 else idle),
        "stomp": ("stomp", "", idle) if cooling > 0 else ("stomp", "stomp", ready),
        "claw": ("claw", "claw", (theme.accent, theme.paper)),
    }
    if state["holding"] >= 0:
        looks["grab"] = "throw", "car", (theme.second, theme.ink)
    for (action, (name, icon, colours)), (face, key, plate) in zip(
        looks.items(), places.actions, strict=True
    ):
        hovered = pad.action(hud, action, face, latch=with_pad and action == "claw")
        with hud.group(zoom=1 + 0.25 * feedback.pulse(f"{action}_ready"), about=face.centre):
            hud.stamp(pad.disc, face, icon, *colours, session.controls.holds(action), hovered)
        if not icon:
            hud.ring(face.centre, face.width / 2 - 6, round(1 - cooling / STOMP_COOLDOWN, 2), 4, theme.accent)
            hud.label(face, str(math.ceil(cooling)), 24, face=DISPLAY, align=MIDDLE)
        hud.stamp(pad.name_plate, plate, hud.text(f"action.{name}"), action in hud.latched)
        hud.stamp(key_caps, key, key_names(hud, session.controls.bindings, action), LEFT)
    if with_pad:
        pad.stick(hud, places.room.place(116, 116, LEFT, 1))


def _advice(session: Session, places: Places, state: State, feedback: Feedback) -> None:
    """Why an action did nothing, or else how to begin."""
    hud, text, bindings = session.hud, session.text, session.controls.bindings
    style = hud.theme.ink, hud.theme.paper, RIGHT, 14
    if (age := feedback.since("refuse")) < REASON_SECONDS:
        reason = text(f"why.{feedback.why}", seconds=max(1, math.ceil(state["stomp_left"])))
        with hud.group(clamp((REASON_SECONDS - age) / 0.3), (0, 6 * feedback.pulse("refuse"))):
            hud.stamp(chip, places.advice, "info", reason, *style)
    elif (played := ROUND_SECONDS - state["time"]) < HINT_SECONDS:
        with hud.group(min(ease_out(played / 0.3), clamp((HINT_SECONDS - played) / 0.3))):
            if session.settings.pad:
                hud.stamp(chip, places.advice, "info", text("hint.latch"), *style)
                return
            move, claw = key_names(hud, bindings, *MOVES), key_names(hud, bindings, "claw")
            room = places.room
            beside = room.place(min(room.width - 260, 740), 36, MIDDLE if room.width >= 1260 else LEFT, 1)
            line = beside if room.width >= 700 else places.advice  # the buttons, or above them
            hud.stamp(legend, line, ((move, text("hint.move")), (claw, text("hint.claw"))))
