"""The cream panel along the top: each tank's armour, whose turn it is, the wind and the model switch."""

from __future__ import annotations

import math
from bisect import bisect
from typing import TYPE_CHECKING

from ....play.hud import screens
from ....play.hud.pen import BOLD, HEAVY, LEFT, MIDDLE, RIGHT, ROUND, Pen
from ....play.hud.rect import FILL, Rect
from ....play.hud.shapes import faded, mixed
from ....play.hud.widgets import button, chip
from ....play.rules import State
from ..sim.numbers import ARMOUR, WIND
from .guide import HELP, WIND_CARD
from .panels import arrow, role, turn_words
from .theme import TANK_COLOURS, TANK_NAMES, TEAL

if TYPE_CHECKING:
    from .director import Director

WIND_GRADES = 2.0, 4.5, 7.0  # m/s
ONE_ROW_FROM = 1000


class Status:
    def __init__(self, director: Director) -> None:
        self._director, self._session, self._hud = director, director.session, director.session.hud

    def draw(self, state: State) -> float:
        """Returns how far down it reaches."""
        director, session, hud = self._director, self._session, self._hud
        players, active, wide = director.players, state["active"], hud.area.width >= ONE_ROW_FROM
        strip = hud.area.inset(12 if wide else 6)
        bar = strip.place(strip.width, 36 if wide else 28, down=0)
        panel = strip.place(len(players) * 128 + 156, 58 if wide else 46, down=0).moved(0, 0 if wide else 33)
        turn = f"{hud.text('turn', number=state['turn'])} · {turn_words(hud.text, players, active)}"
        if session.player != "person" and not session.filming:
            turn = hud.text("watching" if session.player == "bot" else "replay")
        pill = Rect(panel.x, panel.bottom - 5, panel.width, 24) if wide else bar.columns(200, FILL, 102)[1]
        if not session.filming:
            director.parts.draw(self._buttons, bar, session.assets.use_slots, session.settings.muted)
        *cards, wind = panel.inset(5).columns(*[FILL] * len(players), min(146, panel.width * 0.27), gap=2)
        hud.stamp(_plate, panel, wind.x - 1)
        for n, card in enumerate(cards):
            armour, alive = state[f"tank.{n}"][7:9]
            shown = round(hud.ease(f"armour.{n}", armour * bool(alive), 7))
            who = role(hud.text, players, n) if alive else hud.text("who.out")
            hud.stamp(_tank, card, n, hud.text(TANK_NAMES[n]), who, shown, bool(alive), n == active)
        hud.stamp(chip, pill.place(pill.width, 24), "", turn, TANK_COLOURS[active], hud.theme.lit, MIDDLE, 12)
        self._wind(wind, state["wind"])
        return max(panel.bottom, pill.bottom)

    def _buttons(self, bar: Rect, slots: bool, muted: bool) -> None:
        session, hud, side = self._session, self._hud, bar.height
        switch = bar.place(224 if side > 30 else 198, side, LEFT).inset(0, -1 if side <= 30 else 0)
        hud.panel(switch, radius=switch.height * 0.32, lift=2)
        screens.model_switch(session, switch, 13 if side > 30 else 11)
        sound, guide, pause = bar.place(3 * side + 12, side, RIGHT).columns(FILL, FILL, FILL, gap=6)
        if button(hud, "mute", sound, icon="muted" if muted else "sound", style="float"):
            session.settings.muted = not muted
        if button(hud, "help", guide, icon="help", style="float"):
            self._director.explain(HELP)
        if button(hud, "pause", pause, icon="pause", style="float"):
            session.pause()

    def _wind(self, rect: Rect, wind: tuple[float, float]) -> None:
        """The arrow is as the screen has it: up is away from the camera."""
        hud, (x, z), speed = self._hud, self._director.right, math.hypot(*wind)
        touch = hud.touch("wind", rect)
        degrees = round(math.degrees(math.atan2(wind[0] * x + wind[1] * z, wind[0] * z - wind[1] * x)))
        dial = rect.moved(4, 0).place(rect.height, rect.height, LEFT)
        grade = hud.text(f"wind.{bisect(WIND_GRADES, speed)}")
        hud.stamp(_wind_card, rect, dial, round(speed, 1), grade, touch.hovered)
        if speed:
            hud.stamp(_needle, dial, degrees)
        if touch.clicked:
            self._director.explain(WIND_CARD)


def _plate(pen: Pen, rect: Rect, divide: float) -> None:
    pen.panel(rect, radius=ROUND, lift=3)
    pen.box(rect, pen.theme.lit, ROUND, 1.5)
    pen.box(Rect(divide, rect.y + 12, 1, rect.height - 24), pen.theme.well, 0)


def _tank(pen: Pen, rect: Rect, index: int, name: str, who: str, armour: int, alive: bool, up: bool) -> None:
    theme = pen.theme
    colour = TANK_COLOURS[index] if alive else mixed(theme.faint, theme.paper, 0.4)
    dial, words = rect.columns(rect.height, FILL, 4, gap=3)[:2]
    if up and alive:
        pen.box(rect, faded(colour, 0.17), ROUND)
    rim = 4.5 if rect.height > 40 else 3.0
    pen.box(dial.inset(rim - 2.5), theme.lit, ROUND)
    pen.box(dial.inset(rim - 2.5), theme.well, ROUND, rim)
    pen.ring(dial.centre, dial.width / 2 + 2.5 - 1.5 * rim, armour / ARMOUR, rim, colour)
    if alive:
        ink = theme.warning if armour <= ARMOUR / 4 else theme.ink
        pen.label(dial.inset(5), str(armour), 15 if rect.height > 40 else 12, ink, HEAVY, MIDDLE)
    else:
        pen.icon("close", dial.centre, 18, colour)
    first, second = words.place(words.width, 32).rows(18, FILL)
    pen.label(first, name, 15 if rect.height > 40 else 13, mixed(colour, theme.ink, 0.3), HEAVY)
    pen.label(second, who, 11, theme.faint)


def _wind_card(pen: Pen, rect: Rect, dial: Rect, speed: float, grade: str, hovered: bool) -> None:
    theme = pen.theme
    if hovered:
        pen.box(rect.moved(2, 0).inset(2, 0), faded(TEAL, 0.12), ROUND)
    pen.box(dial.inset(2), theme.ink, ROUND)
    pen.ring(dial.centre, dial.width / 2 - 4.5, speed / WIND[1], 2, theme.second)
    words = Rect(dial.right + 3, rect.y, rect.right - dial.right - 7, rect.height)
    first, second = words.place(words.width, 32).rows(18, FILL)
    pen.label(first, f"{speed:.1f} m/s", 16 if rect.height > 40 else 13, face=HEAVY)
    pen.label(second, grade, 11, theme.faint, BOLD)
    if (at := pen.measure(grade, 11, BOLD) + 9) + 8 < second.width:
        pen.icon("info", (second.x + at, second.centre[1]), 12, theme.faint)


def _needle(pen: Pen, dial: Rect, degrees: int) -> None:
    angle = math.radians(degrees)
    arrow(pen, dial.centre, (math.sin(angle), -math.cos(angle)), dial.width * 0.26, pen.theme.lit)
