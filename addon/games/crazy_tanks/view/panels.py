"""What the screens share: who is who, and a few small drawings."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ....play.hud.hud import Hud
from ....play.hud.pen import ROUND, Pen
from ....play.hud.rect import Rect
from ....play.hud.shapes import Colour, Point, Triangle
from ....play.hud.theme import Theme
from ....play.texts import Translator
from .theme import TANK_NAMES, THEME


def role(text: Translator, players: Sequence[str], index: int) -> str:
    if players[index] == "ai":
        return text("who.ai")
    return text("who.you") if players.count("person") == 1 else text("who.person", number=index + 1)


def turn_words(text: Translator, players: Sequence[str], index: int) -> str:
    alone = players[index] == "person" and players.count("person") == 1
    return text("turn.yours") if alone else text("turn.of", name=text(TANK_NAMES[index]))


def badge(pen: Pen, centre: Point, side: float, colour: Colour) -> None:
    """A tank on a disc of its colour."""
    pen.box(Rect.around(centre, side, side), colour, ROUND)
    pen.icon("tank", (centre[0], centre[1] - side * 0.03), side * 0.64, THEME.lit)


def wedge(pen: Pen, a: Point, b: Point, c: Point, colour: Colour) -> None:
    scale = pen.scale
    first, second, third = ((x * scale, y * scale) for x, y in (a, b, c))
    pen.shapes.append(Triangle(first, second, third, colour, scale))


def arrow(pen: Pen, centre: Point, way: Point, reach: float, colour: Colour) -> None:
    """`way` is a unit vector, and the arrow runs `reach` each side of its centre."""

    def at(along: float, aside: float = 0.0) -> Point:
        x, y = way
        return centre[0] + (x * along - y * aside) * reach, centre[1] + (y * along + x * aside) * reach

    pen.line(at(-0.9), at(0.3), reach * 0.3, colour)
    wedge(pen, at(1), at(0.15, 0.5), at(0.15, -0.5), colour)


@contextmanager
def themed(hud: Hud, theme: Theme) -> Iterator[None]:
    before, hud.theme = hud.theme, theme
    try:
        yield
    finally:
        hud.theme = before
