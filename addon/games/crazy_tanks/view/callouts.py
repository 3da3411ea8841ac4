"""What is said over the island: tank labels, damage numbers and banners."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from ....play.hud.easing import clamp, overshoot
from ....play.hud.hud import Hud
from ....play.hud.moments import Moments, PopUp
from ....play.hud.pen import BOLD, HEAVY, MIDDLE, ROUND, Pen
from ....play.hud.rect import FILL, Rect
from ....play.hud.shapes import Colour, Point
from ....play.hud.widgets import chip
from ....play.rules import Event, State
from ....play.stage.stage import Stage
from ....play.texts import Translator
from ..sim.numbers import ARMOUR, WEAR
from .panels import arrow, turn_words, wedge
from .theme import HURT, MINT, TANK_COLOURS, TANK_NAMES, THEME

LIFT, DROP = 8.0, 3.2  # metres from a tank's tracks to a label above it, and to one under it
BANNER_SECONDS = 1.6
NUMBER_SIZE, NUMBER_SECONDS = 30, 1.7
_LABEL = 82, 24


def shouts(text: Translator) -> Iterator[tuple[str, float]]:
    yield "+−0123456789", NUMBER_SIZE


class Callouts:
    """One for each round."""

    def __init__(self, stage: Stage, text: Translator, players: Sequence[str]) -> None:
        self._stage, self._text, self._players = stage, text, players
        self._moments = Moments()
        self._turn = 0
        self._banner = "turn", 0  # what it says, and of which tank
        self._hurt: dict[int, int] = {}  # what each tank has lost in blows that came close together

    def take(self, state: State, events: list[Event], seconds: float) -> None:
        moments = self._moments
        moments.advance(seconds, 0)
        for kind, data in events:
            if kind == "damage" and data["cause"] != "water":
                tank = data["tank"]
                before = self._hurt.get(tank, 0) * (moments.since(f"hurt.{tank}") < NUMBER_SECONDS)
                self._hurt[tank] = before + data["amount"]
                moments.mark(f"hurt.{tank}")
            elif kind == "collect":
                moments.pop(PopUp(f"+{data['amount']}", data["point"], NUMBER_SIZE, MINT, NUMBER_SECONDS, 50))
            elif kind == "out":
                self._say("out.sea" if data["cause"] == "water" else "out.armour", data["tank"])
        # A tank's loss is not cut short by the next turn's banner.
        loss = self._banner[0] != "turn" and moments.since("banner") < BANNER_SECONDS
        if state["turn"] != self._turn and state["phase"] == "aim" and not loss:
            self._turn = state["turn"]
            self._say("turn", state["active"])

    def _say(self, key: str, tank: int) -> None:
        self._banner = key, tank
        self._moments.mark("banner")

    def draw(self, hud: Hud, state: State, field: Rect) -> None:
        """`field` is the room between the panels."""
        moments, room, taken = self._moments, field.inset(_LABEL[0] / 2 + 6, _LABEL[1] / 2 + 8), []
        up, banner = self._stage.axes[1], self._banner_place(hud, field)
        covers = [*hud.toasts, banner] if banner else hud.toasts
        for n in range(len(self._players)):
            x, y, z, *_, armour, alive, _ = state[f"tank.{n}"]
            # The gunner's label hangs under the tank, clear of the cannon and the arc.
            under = n == state["active"] and state["phase"] in ("aim", "charge", "ready", "flight")
            point = (x - up[0] * DROP, y - up[1] * DROP, z - up[2] * DROP) if under else (x, y + LIFT, z)
            spot, middle = self._stage.project(point), self._stage.project((x, y + 2, z))
            if not (spot and middle):
                continue
            x, y = hud.from_pixels(spot)
            wanted = y + (14 if under else -18)
            at = round(min(max(x, room.x), room.right)), round(min(max(wanted, room.y), room.bottom))
            x, y = hud.from_pixels(middle)
            in_sight = field.holds((x, y))
            if alive and (in_sight or state["phase"] == "aim"):
                for other in taken:
                    if abs(at[0] - other[0]) < _LABEL[0] and abs(at[1] - other[1]) < _LABEL[1] + 2:
                        at = at[0], other[1] + (_LABEL[1] + 2) * (1 if other[1] < field.centre[1] else -1)
                if covers:
                    others = [Rect.around(other, _LABEL[0] - 6, _LABEL[1] - 6) for other in taken]
                    at = _aside(at, [*covers, *others], room.inset(-1))
                taken.append(at)
                rect, colour, tail = (
                    Rect.around(at, *_LABEL),
                    TANK_COLOURS[n],
                    in_sight * (-1 if y < at[1] else 1),
                )
                hud.stamp(_label, rect, self._text(TANK_NAMES[n]), armour, colour, tail)
                if not in_sight:  # the label waits at the edge, with an arrow towards its tank
                    way = complex(x - at[0], y - at[1])
                    arrow(hud, (rect.x + 12, at[1]), (way.real / abs(way), way.imag / abs(way)), 6, colour)
            if (age := moments.since(f"hurt.{n}")) < NUMBER_SECONDS:
                above = at[1] - 32 - 10 * age * (not hud.steady)
                where = at[0], above if at[1] - 50 > field.y else at[1] + 36
                if covers:
                    where = _aside((where[0], round(where[1])), covers, field)
                alpha, zoom = clamp((NUMBER_SECONDS - age) / 0.25), 0.5 + 0.5 * overshoot(age / 0.22)
                hud.shout(where, f"−{self._hurt[n]}", NUMBER_SIZE, HURT, alpha, zoom)
        if state["worn"] and state["phase"] == "aim":
            strip, words = field.inset(6).place(field.width, 24, down=1), self._text("worn", armour=WEAR)
            hud.stamp(chip, strip, "warning", words, THEME.warning, THEME.lit, MIDDLE, 12)
        moments.draw_pop_ups(hud, self._stage.project, field.y + 20)
        if banner:
            (key, tank), age = self._banner, moments.since("banner")
            colour, shown = TANK_COLOURS[tank] if key == "turn" else THEME.ink, overshoot(age / 0.35)
            with hud.group(min(age / 0.1, (BANNER_SECONDS - age) / 0.25), (-70 * (1 - shown), 0)):
                hud.stamp(_banner, banner, self._banner_words(), tank, colour)

    def _banner_words(self) -> str:
        (key, tank), text = self._banner, self._text
        return (
            turn_words(text, self._players, tank) if key == "turn" else text(key, name=text(TANK_NAMES[tank]))
        )

    def _banner_place(self, hud: Hud, field: Rect) -> Rect | None:
        """Under any notices."""
        if self._moments.since("banner") >= BANNER_SECONDS:
            return None
        top = max([field.y + 12, *(toast.bottom + 6 for toast in hud.toasts)])
        return Rect.around((field.centre[0], top + 24), hud.measure(self._banner_words(), 24, HEAVY) + 80, 48)


def _aside(at: Point, covers: Sequence[Rect], room: Rect) -> Point:
    """The nearest place for a label's middle, beside or below whatever would cover it."""
    zones = [cover.inset(-_LABEL[0] / 2 - 3, -_LABEL[1] / 2 - 3) for cover in covers]
    x, y = at
    places = [at]
    for zone in zones:
        places += (zone.x - 1, y), (zone.right + 1, y), (x, zone.bottom + 1)
    free = [place for place in places if room.holds(place) and not any(zone.holds(place) for zone in zones)]
    x, y = min(free, key=lambda place: math.dist(place, at), default=at)
    return round(x), round(y)


def _banner(pen: Pen, rect: Rect, words: str, tank: int, colour: Colour) -> None:
    pen.panel(rect, colour, ROUND)
    pen.box(rect, THEME.lit, ROUND, 2.5)
    mark, rest, _ = rect.columns(48, FILL, 14)
    pen.box(mark.inset(6), THEME.lit, ROUND)
    pen.icon("tank", mark.centre, 25, TANK_COLOURS[tank])
    pen.label(rest, words, 24, THEME.lit, HEAVY, MIDDLE)


def _label(pen: Pen, rect: Rect, name: str, armour: int, colour: Colour, tail: int) -> None:
    """Its tail points down at 1 and up at -1."""
    theme, (x, y) = pen.theme, rect.centre
    pen.box(rect, theme.paper, ROUND)
    if tail:
        edge = y + tail * rect.height / 2
        wedge(pen, (x - 4, edge), (x + 4, edge), (x, edge + 4 * tail), theme.paper)
        pen.box(Rect.around((rect.x + 12, y), 10, 10), colour, ROUND)
    pen.label(Rect(rect.x + 20, rect.y + 3, rect.width - 26, 12), name, 11, theme.ink, BOLD, MIDDLE)
    pen.bar(Rect(rect.x + 23, rect.bottom - 7, rect.width - 33, 4), armour / ARMOUR, colour)
