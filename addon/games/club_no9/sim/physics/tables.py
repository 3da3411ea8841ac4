"""The two tables as the balls meet them. The models are drawn from the same figures."""

from dataclasses import dataclass, field
from math import dist, sqrt
from typing import NamedTuple

Point = tuple[float, float]
Vector = tuple[float, float, float]

NOSE = 0.635  # the height of a cushion's nose, in ball diameters
HOLE = 0.048  # a pocket's radius
CORNER_JAW = 0.055  # the radius on which a cushion curves into a corner pocket
MIDDLE_JAW = 0.03
CORNER_SHELF = 0.008  # cloth between a corner's narrowest point and the fall
MIDDLE_FALL = 0.015  # from the line of the noses to a middle pocket's fall


class Cushion(NamedTuple):
    """A straight length of nose. `normal` points at the cloth, which is on the left from start to end."""

    start: Point
    end: Point
    normal: Point


class Jaw(NamedTuple):
    """A cushion's rounded end: a circle that leaves the nose at `start` and is narrowest at `end`."""

    centre: Point
    radius: float
    start: Point
    end: Point


class Pocket(NamedTuple):
    """A ball drops when its centre enters this circle. `mouth` is midway between the jaws."""

    centre: Point
    radius: float
    mouth: Point


@dataclass(frozen=True, eq=False)
class Table:
    """Anticlockwise from (+x, -y): cushion i runs from pocket i to the next, between jaws 2i and 2i + 1."""

    name: str
    width: float  # between the noses
    length: float
    radius: float  # a ball's
    cushions: tuple[Cushion, ...] = field(repr=False)
    jaws: tuple[Jaw, ...] = field(repr=False)
    pockets: tuple[Pocket, ...] = field(repr=False)
    spots: dict[str, Point] = field(repr=False)
    baulk: float  # the y of the baulk line, or of the head string
    d_radius: float
    rolling: float  # the cloth's rolling resistance, as a share of a ball's weight
    sliding: float = 0.2  # the cloth's friction

    @property
    def nose_height(self) -> float:
        return NOSE * 2 * self.radius

    def holds(self, point: Point, slack: float = 0.0) -> bool:
        """Whether a ball can rest here: on the cloth, and no more than `slack` into a cushion or jaw."""
        x, y = point
        reach = self.radius - slack
        if abs(x) <= self.width / 2 - reach and abs(y) <= self.length / 2 - reach:
            return True
        if any(dist(point, jaw.centre) < jaw.radius + reach for jaw in self.jaws):
            return False
        for index, pocket in enumerate(self.pockets):
            (cx, cy), (mx, my) = pocket.centre, pocket.mouth
            between_jaws = dist(point, pocket.mouth) <= dist(self.jaws[2 * index].start, pocket.mouth) + reach
            before_hole = (x - cx) * (mx - cx) + (y - cy) * (my - cy) > 0
            if between_jaws and before_hole and dist(point, pocket.centre) >= pocket.radius - slack:
                return self._clear_of_cushions(x, y, reach)
        return False

    def _clear_of_cushions(self, x: float, y: float, reach: float) -> bool:
        return not any(
            (x - ax) * (x - bx) * abs(ny) + (y - ay) * (y - by) * abs(nx) <= 0
            and (x - ax) * nx + (y - ay) * ny < reach
            for (ax, ay), (bx, by), (nx, ny) in self.cushions
        )


def _rails(
    width: float, length: float, corner_gap: float, middle_gap: float
) -> tuple[tuple[Cushion, ...], tuple[Jaw, ...], tuple[Pocket, ...]]:
    """Cushions, jaws and pockets, from the gaps between the jaws at their narrowest."""
    x, y = width / 2, length / 2
    corner_cut = (corner_gap + 2 * CORNER_JAW) / sqrt(2) - CORNER_JAW
    corner, middle = (corner_cut, CORNER_JAW), (middle_gap / 2 + MIDDLE_JAW, MIDDLE_JAW)
    places = [(x, -y), (x, 0.0), (x, y), (-x, y), (-x, 0.0), (-x, -y)]
    cushions: list[Cushion] = []
    circles: list[tuple[Point, float, Point]] = []
    for a, b in zip(places, places[1:] + places[:1], strict=True):
        dx, dy = (b[0] - a[0]) / dist(a, b), (b[1] - a[1]) / dist(a, b)
        for (px, py), way in ((a, 1), (b, -1)):
            cut, radius = corner if py else middle
            px, py = px + way * cut * dx, py + way * cut * dy
            circles.append(((px + dy * radius, py - dx * radius), radius, (px, py)))
        cushions.append(Cushion(circles[-2][2], circles[-1][2], (0.0 - dy, dx)))

    pockets: list[Pocket] = []
    for index, (px, py) in enumerate(places):
        (ax, ay), (bx, by) = circles[2 * index - 1][0], circles[2 * index][0]
        mx, my = (ax + bx) / 2, (ay + by) / 2
        depth = (CORNER_SHELF + HOLE) / sqrt(2) if py else MIDDLE_FALL + HOLE - MIDDLE_JAW
        pockets.append(Pocket((mx + depth * px / x, my + depth * py / y), HOLE, (mx, my)))

    jaws: list[Jaw] = []
    for index, (centre, radius, start) in enumerate(circles):
        mouth = pockets[(index + 1) // 2 % len(pockets)].mouth
        share = radius / dist(centre, mouth)
        end = (centre[0] + (mouth[0] - centre[0]) * share, centre[1] + (mouth[1] - centre[1]) * share)
        jaws.append(Jaw(centre, radius, start, end))
    return tuple(cushions), tuple(jaws), tuple(pockets)


def _pool() -> Table:
    width, length = 1.26, 2.54
    rails = _rails(width, length, corner_gap=0.085, middle_gap=0.088)
    spots = {"head": (0.0, -length / 4), "foot": (0.0, length / 4)}
    return Table("pool", width, length, 0.0286, *rails, spots, baulk=-length / 4, d_radius=0.0, rolling=0.012)


def _snooker() -> Table:
    width, length, d_radius = 1.778, 3.569, 0.292
    baulk = 0.737 - length / 2
    spots = {
        "yellow": (d_radius, baulk),
        "green": (-d_radius, baulk),
        "brown": (0.0, baulk),
        "blue": (0.0, 0.0),
        "pink": (0.0, length / 4),
        "black": (0.0, length / 2 - 0.324),
    }
    rails = _rails(width, length, corner_gap=0.086, middle_gap=0.092)
    return Table("snooker", width, length, 0.02625, *rails, spots, baulk, d_radius, rolling=0.011)


POOL = _pool()
SNOOKER = _snooker()
