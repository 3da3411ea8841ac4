"""What a shot may start from."""

from collections.abc import Iterable, Mapping
from math import hypot, isfinite

from .tables import Point, Table

SLACK = 1e-4  # m: balls that overlap by less, as rounded positions do, are touching
FASTEST = 50.0  # m/s, of a ball or its surface; the hardest breaks reach 15


class BadShot(ValueError):
    """A layout or a stroke that cannot be played."""


def numbers(what: str, given: Iterable[float], count: int) -> tuple[float, ...]:
    try:
        found = () if isinstance(given, str) else tuple(map(float, given))
    except (TypeError, ValueError):
        found = ()
    if len(found) != count or not all(map(isfinite, found)):
        raise BadShot(f"{what} must be {count} finite numbers, not {given!r}.")
    return found


def checked_stroke(table: Table, velocity: Iterable[float], spin: Iterable[float]) -> tuple[float, ...]:
    """vx, vy, wx, wy, wz as floats."""
    velocity, spin = numbers("The velocity", velocity, 2), numbers("The spin", spin, 3)
    if hypot(*velocity) > FASTEST:
        raise BadShot(f"The speed is {hypot(*velocity):g} m/s; the limit is {FASTEST:g}.")
    if hypot(*spin) * table.radius > FASTEST:
        raise BadShot(f"The spin is {hypot(*spin):g} rad/s; the limit is {FASTEST / table.radius:.0f}.")
    return velocity + spin


def checked_layout(table: Table, layout: Mapping[str, Iterable[float]], struck: str) -> dict[str, Point]:
    """The layout as floats, if every ball is on the cloth and clear of the others."""
    if struck not in layout:
        raise BadShot(f"The layout has no ball named {struck!r} to strike.")
    balls: dict[str, Point] = {}
    for name, given in layout.items():
        x, y = numbers(f"The position of {name!r}", given, 2)
        balls[name] = x, y
        if not table.holds((x, y), SLACK):
            raise BadShot(
                f"Ball {name!r} at ({x:g}, {y:g}) is in a cushion, in a pocket or off the {table.name} table."
                f" Positions are in metres from the centre: x within ±{table.width / 2 - table.radius:g},"
                f" y within ±{table.length / 2 - table.radius:g}."
            )
    reach = 2 * table.radius - SLACK
    across = sorted(zip(balls.values(), balls, strict=True))
    for index, ((x, y), name) in enumerate(across):
        for (other_x, other_y), other in across[index + 1 :]:
            if other_x - x >= reach:
                break
            if (apart := hypot(other_x - x, other_y - y)) < reach:
                depth = (2 * table.radius - apart) * 1000
                raise BadShot(f"Balls {name!r} and {other!r} overlap by {depth:.1f} mm.")
    return balls
