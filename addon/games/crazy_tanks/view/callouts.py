"""What is said over the island: tank labels, damage numbers and banners."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ....play.hud.easing import clamp, overshoot
from ....play.hud.hud import Hud
from ....play.hud.moments import Moments, PopUp
from ....play.hud.pen import BOLD, MIDDLE, ROUND, Pen
from ....play.hud.rect import Rect
from ....play.hud.shapes import Colour, mixed
from ....play.hud.widgets import chip
from ....play.rules import Event, State
from ....play.stage.stage import Stage
from ....play.texts import Translator
from ..sim.numbers import ARMOUR, WEAR
from .panels import arrow, turn_words, wedge
from .theme import GOLD, HURT, MINT, TANK_COLOURS, TANK_NAMES, THEME

LABEL_HEIGHT = 7.5  # metres above a tank's tracks
BANNER_SIZE, BANNER_SECONDS = 34, 1.6
NUMBER_SIZE, NUMBER_SECONDS = 30, 1.7
_LABEL = 82, 24


def shouts(text: Translator) -> Iterator[tuple[str, float]]:
    yield "+−0123456789", NUMBER_SIZE
    yield text("turn.yours"), BANNER_SIZE
    for name in TANK_NAMES:
        for key in ("turn.of", "out.armour", "out.sea"):
            yield text(key, name=text(name)), BANNER_SIZE


class Callouts:
    """One for each round."""

    def __init__(self, stage: Stage, text: Translator, players: Sequence[str]) -> None:
        self._stage, self._text, self._players = stage, text, players
        self._moments = Moments()
        self._turn = 0
        self._banner: tuple[str, Colour] = "", GOLD
        self._hurt: dict[int, int] = {}  # what each tank has lost in blows that came close together

    def take(self, state: State, events: list[Event], seconds: float) -> None:
        text, moments = self._text, self._moments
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
                key = "out.sea" if data["cause"] == "water" else "out.armour"
                self._say(text(key, name=text(TANK_NAMES[data["tank"]])), HURT)
        if state["turn"] != self._turn and state["phase"] != "over":
            self._turn, active = state["turn"], state["active"]
            colour = mixed(TANK_COLOURS[active], THEME.lit, 0.55)
            self._say(turn_words(text, self._players, active), colour)

    def _say(self, words: str, colour: Colour) -> None:
        self._banner = words, colour
        self._moments.mark("banner")

    def draw(self, hud: Hud, state: State, field: Rect) -> None:
        """`field` is the room between the panels."""
        moments, room, taken = self._moments, field.inset(_LABEL[0] / 2 + 6, _LABEL[1] / 2 + 8), []
        for n in range(len(self._players)):
            x, y, z, *_, armour, alive, _ = state[f"tank.{n}"]
            if not (spot := self._stage.project((x, y + LABEL_HEIGHT, z))):
                continue
            x, y = hud.from_pixels(spot)
            at = round(min(max(x, room.x), room.right)), round(min(max(y - 18, room.y), room.bottom))
            in_sight = field.inset(0, -30).holds((x, y))
            if alive and (in_sight or state["phase"] == "aim"):
                for other in taken:
                    if abs(at[0] - other[0]) < _LABEL[0] and abs(at[1] - other[1]) < _LABEL[1] + 2:
                        at = at[0], other[1] + (_LABEL[1] + 2) * (1 if other[1] < field.centre[1] else -1)
                taken.append(at)
                self._label(hud, at, n, armour, None if in_sight else (x - at[0], y - at[1]))
            if (age := moments.since(f"hurt.{n}")) < NUMBER_SECONDS:
                above = at[1] - 32 - 10 * age * (not hud.steady)
                where = at[0], above if at[1] - 50 > field.y else at[1] + 36
                alpha, zoom = clamp((NUMBER_SECONDS - age) / 0.25), 0.5 + 0.5 * overshoot(age / 0.22)
                hud.shout(where, f"−{self._hurt[n]}", NUMBER_SIZE, HURT, alpha, zoom)
        if state["worn"] and state["phase"] == "aim":
            strip, words = field.inset(6).place(field.width, 24, down=1), self._text("worn", armour=WEAR)
            hud.stamp(chip, strip, "warning", words, THEME.warning, THEME.lit, MIDDLE, 12)
        moments.draw_pop_ups(hud, self._stage.project, field.y + 20)
        if (age := moments.since("banner")) < BANNER_SECONDS:
            words, colour = self._banner
            alpha, zoom = clamp((BANNER_SECONDS - age) / 0.3), 0.6 + 0.4 * overshoot(age / 0.3)
            hud.shout((field.centre[0], field.y + 34), words, BANNER_SIZE, colour, alpha, zoom)

    def _label(
        self, hud: Hud, at: tuple[int, int], n: int, armour: int, way: tuple[float, float] | None
    ) -> None:
        """A tank that is off the picture has its label at the edge, with an arrow towards it."""
        rect, colour = Rect.around(at, *_LABEL), TANK_COLOURS[n]
        hud.stamp(_label, rect, self._text(TANK_NAMES[n]), armour, colour, way is None)
        if way:
            length = abs(complex(*way)) or 1
            arrow(hud, (rect.x + 12, at[1]), (way[0] / length, way[1] / length), 6, colour)


def _label(pen: Pen, rect: Rect, name: str, armour: int, colour: Colour, in_sight: bool) -> None:
    theme, (x, y) = pen.theme, rect.centre
    pen.box(rect, theme.paper, ROUND)
    if in_sight:
        wedge(pen, (x - 4, rect.bottom), (x + 4, rect.bottom), (x, rect.bottom + 4), theme.paper)
        pen.box(Rect.around((rect.x + 12, y), 10, 10), colour, ROUND)
    pen.label(Rect(rect.x + 20, rect.y + 3, rect.width - 26, 12), name, 11, theme.ink, BOLD, MIDDLE)
    pen.bar(Rect(rect.x + 23, rect.bottom - 7, rect.width - 33, 4), armour / ARMOUR, colour)
