"""Draws in layout units, which are pixels at a UI scale of 1, and collects the shapes in real pixels."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from .icons import icon_shapes
from .lettering import CAP_HEIGHT, HAIR_SPACE, LEADING, fit, width_of
from .rect import Rect
from .shapes import Arc, Box, Colour, Image, Line, Point, Shape, Text, Triangle, faded
from .theme import Theme

LEFT, MIDDLE, RIGHT = 0.0, 0.5, 1.0
ROUND = 1e4  # as a radius: a pill or a disc
SMALLEST_TEXT = 11
SHOUT_WIDTH = 440  # fits the narrowest screen


class Face(NamedTuple):
    bold: float  # of the size
    squeeze: float
    spaced: bool = False  # or letters this bold would touch; for one line only


PLAIN, BOLD, HEAVY, DISPLAY = Face(0.0, 1.0), Face(0.04, 1.0), Face(0.052, 1.0), Face(0.115, 0.74, True)


class Pen:
    def __init__(self, theme: Theme, scale: float = 1.0) -> None:
        self.theme, self.scale = theme, scale
        self.shapes: list[Shape] = []
        self.cut: list[str] = []  # the texts that did not fit, even at their smallest
        self.steady = False  # nothing slides or changes size

    def box(self, rect: Rect, colour: Colour, radius: float | None = None, stroke: float = 0.0) -> None:
        self.shapes.append(
            _box(rect, self.theme.radius if radius is None else radius, colour, stroke, self.scale)
        )

    def glow(self, rect: Rect, colour: Colour, radius: float, soft: float) -> None:
        self.shapes.append(_box(rect, radius, colour, 0.0, self.scale, soft))

    def panel(
        self, rect: Rect, colour: Colour | None = None, radius: float | None = None, lift: float = 4
    ) -> None:
        """A box that floats `lift` above the game."""
        radius = self.theme.radius * 1.4 if radius is None else radius
        self.glow(rect.moved(0, lift), self.theme.shadow, radius, lift * 2.5)
        self.box(rect, colour or self.theme.paper, radius)

    def bar(self, rect: Rect, share: float, colour: Colour, track: Colour | None = None) -> None:
        self.box(rect, track or self.theme.well, ROUND)
        if share > 0:
            self.box(rect.place(max(rect.height, rect.width * share), rect.height, LEFT), colour, ROUND)

    def line(self, start: Point, end: Point, stroke: float, colour: Colour) -> None:
        self.shapes.append(Line(self._pixels(start), self._pixels(end), stroke * self.scale, colour))

    def ring(self, centre: Point, radius: float, share: float, stroke: float, colour: Colour) -> None:
        """Clockwise from the top."""
        if share > 0:
            scale = self.scale
            self.shapes.append(
                Arc(self._pixels(centre), radius * scale, 0.0, min(share, 1.0), stroke * scale, colour)
            )

    def icon(self, name: str, centre: Point, size: float, colour: Colour | None = None) -> None:
        self.shapes += icon_shapes(name, self._pixels(centre), size * self.scale, colour or self.theme.ink)

    def image(self, rect: Rect, path: Path | None, alpha: float = 1.0) -> None:
        if path:
            x, y, width, height = (number * self.scale for number in rect)
            self.shapes.append(Image(x, y, width, height, str(path), alpha))

    def label(
        self,
        rect: Rect,
        text: str,
        size: float = 14,
        colour: Colour | None = None,
        face: Face = PLAIN,
        align: float = LEFT,
        lines: int = 1,
    ) -> None:
        """Centred in the box's height. It wraps, then shrinks, and is only then cut short."""
        shapes, whole = _label(
            rect, text, size, colour or self.theme.ink, face, align, lines, None, self.scale
        )
        self.shapes += shapes
        if not whole:
            self.cut.append(text)

    def measure(self, text: str, size: float = 14, face: Face = PLAIN) -> float:
        """The width of a box that holds the text on one line."""
        pixels = round(size * self.scale)
        text, bold, squeeze = _set_in(face, text)
        return ((width_of(text, pixels) + bold * pixels) * squeeze + 1) / self.scale

    def caption(
        self,
        rect: Rect,
        icon: str,
        text: str,
        size: float,
        colour: Colour,
        face: Face = BOLD,
        align: float = MIDDLE,
    ) -> None:
        """An icon and a text, side by side. Either may be empty."""
        side = size * 1.25 if text else min(rect.height * 0.56, size * 1.6)
        lead = side + size * 0.42 * bool(text) if icon else 0.0
        both = rect.place(lead + (self.measure(text, size, face) if text else 0.0), rect.height, align)
        if icon:
            self.icon(icon, (both.x + side / 2, both.y + both.height / 2), side, colour)
        if text:
            self.label(
                Rect(both.x + lead, both.y, both.width - lead, both.height), text, size, colour, face, align
            )

    def shout(
        self, centre: Point, text: str, size: float, colour: Colour, alpha: float = 1.0, zoom: float = 1.0
    ) -> None:
        """Outlined words that read over any picture, such as a score pop-up."""
        box = Rect.around((0, 0), SHOUT_WIDTH, size)
        rim = min(self.theme.ink, self.theme.paper, key=sum)  # the darker
        shapes = _label(box, text, size, colour, DISPLAY, MIDDLE, 1, rim, self.scale)[0]
        x, y = self._pixels(centre)
        zoom = 1.0 if self.steady else zoom
        # The rim lies under the letters, and would muddy them if it faded no faster.
        self.shapes += [_changed(s, alpha if s is shapes[-1] else alpha**4, zoom, x, y) for s in shapes]

    def rehearsal(self, shouts: Iterable[tuple[str, float]]) -> list[Shape]:
        """Each text and size, unseen, at rest and in motion. A painter's first use of a letter is slow."""
        first = len(self.shapes)
        for text, size in shouts:
            for zoom in (0.45, 0.71, 1.0, 1.07):
                self.shout((0, 0), text, size, self.theme.ink, 0.0, zoom)
        unseen, self.shapes = self.shapes[first:], self.shapes[:first]
        return unseen

    def stamp(self, draw: Callable[..., None], *values: Hashable) -> None:
        """As `draw(pen, *values)`, but remembered: for a drawing that depends on nothing else."""
        shapes, cut = _stamp(self.theme, self.scale, draw, values)
        self.shapes += shapes
        self.cut += cut

    @contextmanager
    def group(
        self, alpha: float = 1.0, shift: Point = (0, 0), zoom: float = 1.0, about: Point = (0, 0)
    ) -> Iterator[None]:
        """Fades, slides and scales what is drawn inside it. With reduced motion it only fades."""
        first = len(self.shapes)
        yield
        if self.steady:
            shift, zoom = (0, 0), 1.0
        if alpha <= 0:
            del self.shapes[first:]
        elif alpha < 1 or zoom != 1 or any(shift):
            x, y = self._pixels((shift[0] + about[0] * (1 - zoom), shift[1] + about[1] * (1 - zoom)))
            self.shapes[first:] = [
                _changed(shape, min(alpha, 1.0), zoom, x, y) for shape in self.shapes[first:]
            ]

    def _pixels(self, point: Point) -> Point:
        return point[0] * self.scale, point[1] * self.scale


@lru_cache(maxsize=128)
def _stamp(
    theme: Theme, scale: float, draw: Callable[..., None], values: tuple[Hashable, ...]
) -> tuple[list[Shape], list[str]]:
    pen = Pen(theme, scale)
    draw(pen, *values)
    return pen.shapes, pen.cut


@lru_cache(maxsize=1024)
def _box(rect: Rect, radius: float, colour: Colour, stroke: float, scale: float, soft: float = 0.0) -> Box:
    # On whole pixels, so that straight edges are crisp.
    x, y, width, height = (round(number * scale) for number in rect)
    return Box(
        x, y, width, height, min(radius * scale, width / 2, height / 2), colour, stroke * scale, soft * scale
    )


@lru_cache(maxsize=1024)
def _set_in(face: Face, text: str) -> tuple[str, float, float]:
    """Dense characters would clog under the weight that suits Latin ones, and are never condensed."""
    if max(text, default="") >= "\u2e80":
        return text, face.bold * 0.55, 1.0
    return HAIR_SPACE.join(text) if face.spaced else text, face.bold, face.squeeze


@lru_cache(maxsize=1024)
def _label(
    rect: Rect,
    text: str,
    size: float,
    colour: Colour,
    face: Face,
    align: float,
    most: int,
    halo: Colour | None,
    scale: float,
) -> tuple[tuple[Text, ...], bool]:
    x, y, width, height = (number * scale for number in rect)
    text, bold, squeeze = _set_in(face, text)
    wanted = round(size * scale)
    least = min(wanted, round(max(SMALLEST_TEXT, size * 0.55) * scale))
    lines, pixels, whole = fit(text, wanted, least, width / squeeze - bold * wanted, most)
    bold *= pixels
    y += (height + CAP_HEIGHT * pixels + bold / 2 - (len(lines) - 1) * LEADING * pixels) / 2
    shapes: list[Text] = []
    for n, line in enumerate(lines):
        left = round(x + (width - (width_of(line, pixels) + bold) * squeeze) * align)
        base = round(y + n * LEADING * pixels)
        if halo:
            rim = pixels * 0.09
            shapes.append(
                Text(left - rim * squeeze, base + rim * 1.2, line, pixels, halo, bold + 2 * rim, squeeze)
            )
            shapes.append(shapes[-1]._replace(y=base - rim * 0.1))
        shapes.append(Text(left, base, line, pixels, colour, bold, squeeze))
    return tuple(shapes), whole


def _changed(shape: Shape, alpha: float, zoom: float, across: float, down: float) -> Shape:
    def at(x: float, y: float) -> Point:
        return x * zoom + across, y * zoom + down

    if isinstance(shape, Image):
        return Image(
            *at(shape.x, shape.y), shape.width * zoom, shape.height * zoom, shape.path, shape.alpha * alpha
        )
    colour = faded(shape.colour, alpha)
    if isinstance(shape, Text):
        return Text(
            *at(shape.x, shape.y), shape.text, shape.size * zoom, colour, shape.bold * zoom, shape.squeeze
        )
    if isinstance(shape, Box):
        x, y, width, height, radius, _, stroke, soft = shape
        return Box(*at(x, y), width * zoom, height * zoom, radius * zoom, colour, stroke * zoom, soft * zoom)
    if isinstance(shape, Line):
        return Line(at(*shape.start), at(*shape.end), shape.stroke * zoom, colour)
    if isinstance(shape, Arc):
        return Arc(
            at(*shape.centre), shape.radius * zoom, shape.start, shape.sweep, shape.stroke * zoom, colour
        )
    return Triangle(at(*shape.a), at(*shape.b), at(*shape.c), colour, shape.grow * zoom)
