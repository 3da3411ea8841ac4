"""What a level cue gives the cue ball."""

from math import atan2, cos, hypot, sin, sqrt

from .tables import Point, Table, Vector

MISCUE = 0.5  # the furthest from the centre that the tip grips, in ball radii
END_MASS = 30.0  # the ball's mass over that of the end of the shaft


def squirt(side: float) -> float:
    """What side adds to the aim angle: right side (positive) pushes the ball to the left (negative)."""
    offset = MISCUE * side
    depth = 1 - offset * offset
    return -atan2(2.5 * offset * sqrt(depth), 1 + END_MASS + 2.5 * depth)


def strike(
    table: Table, angle: float, speed: float, side: float = 0.0, top: float = 0.0
) -> tuple[Point, Vector]:
    """The velocity and spin of a ball sent off at `speed` by a cue aimed along (sin angle, cos angle).

    `side` (to the right) and `top` run from -1 to 1; together they are kept inside the miscue circle.
    A `top` of 0.8 rolls the ball from the start.
    """
    excess = max(1.0, hypot(side, top))
    side, top = side / excess, top / excess
    heading = angle + squirt(side)
    dx, dy = sin(heading), cos(heading)
    rate = 2.5 * MISCUE * speed / table.radius
    return (speed * dx, speed * dy), (-rate * top * dy, rate * top * dx, rate * side)
