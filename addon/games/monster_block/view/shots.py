"""Where the camera stands on each screen."""

import math

from ....play.stage.camera import Shot
from ....play.stage.motion import mix, smooth
from ....play.stage.space import Point

EYE, TARGET = (35.0, 37.0, 41.0), (0.0, 0.4, 0.0)
YAW = math.atan2(EYE[0], EYE[2])
PORTRAIT_YAW = 0.45
WIDE, NARROW = 1.3, 0.85  # widths over heights
_SEEN = 22.0, 21.0  # metres across and up the picture that play shows at least
_LEAD = 0.55  # seconds of the monster's way that the camera looks ahead
_INWARD = 0.82  # it keeps a little towards the middle of the city


def field_of_view(aspect: float) -> float:
    return 38.0 if aspect >= WIDE else 44.0 if aspect >= NARROW else 51.0


def _distance(across: float, up: float, aspect: float) -> float:
    return max(up, across / aspect) / 2 / math.tan(math.radians(field_of_view(aspect)) / 2)


def overview(aspect: float) -> Shot:
    return Shot.between(EYE, TARGET, field_of_view(aspect))


def follow(monster: Point, velocity: tuple[float, float], aspect: float, seconds: float) -> Shot:
    """That long into a round, which opens on the whole city."""
    whole, share = overview(aspect), smooth((seconds - 0.35) / 1.1)
    x, z = (_INWARD * at + _LEAD * speed for at, speed in zip(monster[::2], velocity, strict=True))
    close = whole._replace(x=x, y=2.4, z=z, distance=_distance(*_SEEN, aspect))
    return Shot(*(mix(a, b, share) for a, b in zip(whole, close, strict=True)))


def portrait(at: Point, height: float, aspect: float, seconds: float, result: bool) -> Shot:
    """Beside the HUD's panel on a wide view, and between its upper and lower parts on a narrow one."""
    wide, size = aspect >= 1, mix(height, 5.6, 0.5) * (1.35 if result else 1)
    distance = (
        _distance(2.5 * size, 1.75 * size, aspect) if wide else _distance(1.35 * size, 2.55 * size, aspect)
    )
    yaw = PORTRAIT_YAW + 0.05 * math.sin(0.35 * seconds)
    where = (0.19, 0.07) if wide else (0.0, 0.0)
    return Shot(
        at[0], 0.5 * height, at[2], yaw, 0.42 if result else 0.25, distance, field_of_view(aspect), *where
    )
