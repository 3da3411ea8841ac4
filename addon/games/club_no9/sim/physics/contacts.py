"""When a ball on a parabola next meets a line or a circle."""

from functools import cache
from math import hypot, inf, sqrt

from .layouts import SLACK
from .motion import Leg, span
from .tables import Cushion, Jaw, Pocket, Table

TOUCH = 1e-10  # m: a smaller gap is contact
CLOSING = 1e-8  # m/s: a slower approach is rounding error

Edge = Cushion | Jaw | Pocket


def closes(gap: float, v: float, h: float) -> float:
    """When gap + v t + h t² next falls through zero, or infinity."""
    square = v * v - 4 * h * gap
    if square < 0:
        return inf
    if v < 0:
        return 2 * gap / (sqrt(square) - v) if gap >= 0 else inf
    return (v + sqrt(square)) / (-2 * h) if h < 0 else inf


def meets(
    x: float, y: float, vx: float, vy: float, hx: float, hy: float, reach: float, limit: float
) -> float:
    """When a point on a parabola first comes within `reach` of the origin, or infinity if not by `limit`.

    That is a quartic's first root. The circle lies wholly behind its tangent facing the point, so it is safe
    to advance to that line, which takes only a quadratic. Most pairs are ruled out by the first one; for
    the rest this converges as Newton's method does, and it cannot step over a graze.
    """
    t = 0.0
    while True:
        apart = hypot(x, y)
        gap, v = apart - reach, (x * vx + y * vy) / apart
        if gap < 2 * TOUCH:
            if v < -CLOSING:
                return t
            gap = TOUCH
        step = closes(gap, v, (x * hx + y * hy) / apart)
        t += step
        if t >= limit:
            return inf
        dx, dy = hx * step, hy * step
        x += (vx + dx) * step
        y += (vy + dy) * step
        vx += 2 * dx
        vy += 2 * dy


class Rails:
    """A table's edges, as limits on a ball's centre."""

    def __init__(self, table: Table) -> None:
        self.x, self.y = table.width / 2 - table.radius, table.length / 2 - table.radius
        self.sides: dict[tuple[float, float], list[tuple[float, float, Cushion]]] = {}
        for cushion in table.cushions:
            along = 1 if cushion.normal[0] else 0
            low, high = sorted((cushion.start[along], cushion.end[along]))
            self.sides.setdefault(cushion.normal, []).append((low, high, cushion))
        self.circles: list[tuple[float, float, float, Edge]] = [
            *((*jaw.centre, jaw.radius + table.radius, jaw) for jaw in table.jaws),
            *((*pocket.centre, pocket.radius, pocket) for pocket in table.pockets),
        ]

    def first(self, leg: Leg) -> tuple[float, Edge | None, float, float, float, float]:
        """How long a moving leg runs, the edge that cuts it short if any, and the box that it stays in."""
        start, x, y, vx, vy, hx, hy, _, _, _, _, _, end = leg
        limit = end - start
        left, right = span(x, vx, hx, limit)
        bottom, top = span(y, vy, hy, limit)
        crossed = []
        if right > self.x:
            crossed.append(((-1, 0), self.x - x, -vx, -hx, y, vy, hy))
        if left < -self.x:
            crossed.append(((1, 0), self.x + x, vx, hx, y, vy, hy))
        if top > self.y:
            crossed.append(((0, -1), self.y - y, -vy, -hy, x, vx, hx))
        if bottom < -self.y:
            crossed.append(((0, 1), self.y + y, vy, hy, x, vx, hx))
        if not crossed:
            return limit, None, left, right, bottom, top

        edge, in_mouth = None, False
        for normal, gap, v, h, along, along_v, along_h in crossed:
            in_mouth = in_mouth or gap < TOUCH
            # On the line, or a hair over it and not about to get clear, is touching.
            if -SLACK <= gap < TOUCH and not (v > CLOSING and v * v > 4 * h * gap):
                gap = 0.0 if v < -CLOSING else TOUCH
            t = closes(gap, v, h)
            if t < limit:
                along += (along_v + along_h * t) * t
                for low, high, cushion in self.sides[normal]:
                    if low <= along <= high:
                        limit, edge = t, cushion
                        break
                else:
                    in_mouth = True
        if edge:
            left, right = span(x, vx, hx, limit)
            bottom, top = span(y, vy, hy, limit)
        if in_mouth:
            for cx, cy, reach, circle in self.circles:
                if left - reach < cx < right + reach and bottom - reach < cy < top + reach:
                    t = meets(x - cx, y - cy, vx, vy, hx, hy, reach, limit)
                    if t < limit:
                        limit, edge = t, circle
        return limit, edge, left, right, bottom, top


rails_of = cache(Rails)
