"""What is on screen during a round: the figures above, and the actions below."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from ....play.hud import pad
from ....play.hud.easing import clamp, ease_out
from ....play.hud.hud import Hud
from ....play.hud.pen import BOLD, DISPLAY, HEAVY, LEFT, MIDDLE, RIGHT, ROUND, Pen
from ....play.hud.rect import FILL, Rect
from ....play.hud.shapes import faded
from ....play.hud.widgets import button, chip, key_caps, key_names, legend
from ....play.rules import State
from ..sim.numbers import COMBO_SECONDS, ROUND_SECONDS, STOMP_COOLDOWN, TICKS
from .feedback import Feedback

if TYPE_CHECKING:
    from ....play.session import Session

MOVES = ("up", "left", "down", "right")
HINT_SECONDS = 7.0
REASON_SECONDS = 1.6


def playing(session: Session, state: State, beat: int | None, feedback: Feedback) -> None:
    hud = session.hud
    wide = hud.area.width >= 700
    room = hud.area.inset(18 if wide and hud.area.height >= 500 else 8)
    top = room.place(room.width, 60, down=0)
    feedback.draw(session, state)
    score = top.place(168 if wide else 156, 60, LEFT)
    _score(hud, score, state, feedback)
    _clock(hud, top.place(104 if wide else 88, 60), state["time"], feedback)
    count, corner = top.place(190 if wide else 172, 60, RIGHT).columns(FILL, 46, gap=8)
    _buildings(hud, count.moved(54, 0) if session.filming else count, state["health"])
    under = Rect(score.x, score.bottom + 8, 230, 26)
    if beat is not None:
        _goal(hud, under, state["score"], beat)
        under = under.moved(0, 34)
    _combo(hud, under._replace(width=156, height=56), state, feedback)
    if session.filming:
        return
    if button(hud, "pause", corner.place(46, 46), icon="pause", style="float"):
        session.pause()
    if session.player == "person":
        _actions(session, room, state, feedback)
    else:
        _badge(session, room.place(room.width, 34, down=1))


def _score(hud: Hud, rect: Rect, state: State, feedback: Feedback) -> None:
    hud.panel(rect)
    name, figure = rect.inset(14, 7).rows(14, FILL)
    hud.label(name, hud.text("score"), 12, hud.theme.faint, BOLD)
    hud.label(figure, f"{round(feedback.score):,}", 32, face=DISPLAY)


def _clock(hud: Hud, rect: Rect, left: float, feedback: Feedback) -> None:
    theme, late = hud.theme, left <= TICKS
    with hud.group(zoom=1 + 0.22 * feedback.pulse("tick"), about=rect.centre):
        hud.panel(rect, theme.warning if late else theme.ink)
        figure, bar = rect.inset(14, 8).rows(FILL, 5, gap=3)
        hud.label(figure, str(math.ceil(left)), 38, theme.paper, DISPLAY, MIDDLE)
        hud.bar(bar, round(left / ROUND_SECONDS, 2), theme.second, faded(theme.paper, 0.25))


def _buildings(hud: Hud, rect: Rect, health: tuple[int, ...]) -> None:
    """The count, beside a map of the block with a square for each building."""
    hud.panel(rect)
    words, plan = rect.inset(12, 7).columns(FILL, 32, gap=4)
    name, figure = words.rows(14, FILL)
    hud.label(name, hud.text("buildings"), 12, hud.theme.faint, BOLD)
    down = health.count(0)
    hud.label(figure, f"{down}/{len(health)}", 26, face=DISPLAY)
    hud.stamp(_tally, plan.place(32, 32), down, len(health))


def _tally(pen: Pen, rect: Rect, down: int, total: int) -> None:
    for n in range(total):
        cell = Rect(rect.x + n % 4 * 8.5, rect.bottom - 7 - n // 4 * 8.5, 7, 7)
        pen.box(cell, pen.theme.accent if n < down else faded(pen.theme.ink, 0.16), 2)


def _goal(hud: Hud, rect: Rect, score: int, beat: int) -> None:
    theme = hud.theme
    if score > beat:
        chip(hud, rect, "check", hud.text("beaten"), theme.second, theme.ink, LEFT)
    else:
        chip(hud, rect, "flag", hud.text("beat", score=f"{beat:,}"), theme.ink, theme.paper, LEFT)


def _combo(hud: Hud, rect: Rect, state: State, feedback: Feedback) -> None:
    theme, going = hud.theme, state["combo"] > 0
    disc = rect.place(56, 56, LEFT)
    if going:
        hud.stamp(
            _combo_tab, rect.place(rect.width, 32).moved(28, 0), hud.text("combo", count=state["combo"])
        )
    with hud.group(zoom=1 + 0.35 * feedback.pulse("demolish"), about=disc.centre):
        hud.panel(disc, theme.accent if going else theme.paper, ROUND, 3)
        if going:
            hud.ring(disc.centre, 23.5, round(state["combo_left"] / COMBO_SECONDS, 2), 4, theme.second)
        ink = theme.on_accent if going else theme.faint
        hud.label(disc.inset(8), f"×{state['multiplier']}", 24, ink, DISPLAY, MIDDLE)


def _combo_tab(pen: Pen, rect: Rect, text: str) -> None:
    tab = rect.place(pen.measure(text, 16, HEAVY) + 50, rect.height, LEFT)
    pen.panel(tab, pen.theme.second, ROUND, 2)
    pen.label(tab.inset(13, 0), text, 16, face=HEAVY, align=RIGHT)


def _actions(session: Session, room: Rect, state: State, feedback: Feedback) -> None:
    hud, theme, text = session.hud, session.hud.theme, session.text
    bindings, with_pad = session.controls.bindings, session.settings.pad
    side = 64 if room.height > 440 or with_pad else 54
    strip = room.place(3 * 84, side + 30, RIGHT, 1)
    holding, cooling = state["holding"] >= 0, state["stomp_left"]
    # Each action's name, icon, colour and whether it would work now.
    faces = {
        "grab": (
            "throw" if holding else "grab",
            "car",
            theme.second if holding else theme.ink,
            holding or state["near_car"] >= 0,
        ),
        "stomp": ("stomp", "stomp", theme.ink, cooling <= 0),
        "claw": ("claw", "claw", theme.accent, True),
    }
    for (action, (name, icon, fill, ready)), cell in zip(
        faces.items(), strip.columns(FILL, FILL, FILL), strict=True
    ):
        face = cell.place(side, side, down=0).moved(0, 8)
        hovered = pad.action(hud, action, face, latch=with_pad and action == "claw")
        ink = faded(theme.ink, 0.45) if not ready else theme.ink if fill == theme.second else theme.paper
        waiting = cooling if action == "stomp" else 0
        with hud.group(zoom=1 + 0.25 * feedback.pulse(f"{action}_ready"), about=face.centre):
            down, charge = session.controls.holds(action), 1 - waiting / STOMP_COOLDOWN
            pad.disc(
                hud, face, "" if waiting else icon, fill if ready else theme.well, ink, down, hovered, charge
            )
            if waiting:
                hud.label(face, str(math.ceil(waiting)), 24, face=DISPLAY, align=MIDDLE)
        hud.stamp(
            _name_plate, cell.place(cell.width - 4, 20, down=1), text(f"action.{name}"), action in hud.latched
        )
        hud.stamp(key_caps, Rect(face.x - 10, cell.y, side + 20, 20), key_names(hud, bindings, action), LEFT)
    if with_pad:
        pad.stick(hud, room.place(116, 116, LEFT, 1))
    line = Rect(room.x, strip.y - 38, room.width, 32)
    if feedback.since("refuse") < REASON_SECONDS:
        seconds = max(1, math.ceil(cooling))
        with hud.group(
            clamp((REASON_SECONDS - feedback.since("refuse")) / 0.3), (0, 6 * feedback.pulse("refuse"))
        ):
            chip(
                hud,
                line,
                "info",
                text(f"why.{feedback.why}", seconds=seconds),
                theme.ink,
                theme.paper,
                RIGHT,
                14,
            )
    elif (played := ROUND_SECONDS - state["time"]) < HINT_SECONDS:
        beside = room.width >= 1000
        with hud.group(min(ease_out(played / 0.3), clamp((HINT_SECONDS - played) / 0.5))):
            if with_pad:
                chip(hud, line, "info", text("hint.latch"), theme.ink, theme.paper, RIGHT, 14)
            else:
                hints = (
                    (key_names(hud, bindings, *MOVES), text("hint.move")),
                    (key_names(hud, bindings, "claw"), text("hint.claw")),
                )
                hud.stamp(legend, room.place(room.width - 520, 36, down=1) if beside else line, hints)


def _name_plate(pen: Pen, rect: Rect, name: str, latched: bool) -> None:
    plate = rect.place(pen.measure(name, 12, BOLD) + 16 + 20 * latched, rect.height)
    pen.box(plate, pen.theme.second if latched else pen.theme.paper, ROUND)
    pen.caption(plate.inset(4, 0), "lock" if latched else "", name, 12, pen.theme.ink)


def _badge(session: Session, rect: Rect) -> None:
    hud, watching = session.hud, session.player == "bot"
    chip(
        hud,
        rect,
        "eye" if watching else "film",
        hud.text("watching" if watching else "replay"),
        hud.theme.ink,
        hud.theme.paper,
        size=15,
    )
