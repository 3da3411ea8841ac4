"""Where the eyes are at a table. Angles are the table's own, and poses the world's."""

import math
from itertools import product

from ..sim import layout
from .camera import NARROWEST, STEEPEST, Pose
from .takes import TABLES, Spot

BEHIND, ABOVE, AIM_DEGREES = 0.92, 0.34, 35.0  # the white
WHITE_BELOW = math.radians(5.0)  # the middle of the picture, so that far balls are under no scoreboard
STANDING, STANDING_BACK = 0.98, 0.5  # above the cloth, and behind the rail
NARROWEST_DEGREES = 44.0
OVERHEAD, UNDER_THE_LAMPS = 2.45, 0.25  # above the cloth; and below their rims, from where all is drawn
MARGIN = 1.55  # how much taller than the table the picture is, for the panels above and below


def behind_cue(table: str, white: Spot, angle: float, raised: float) -> Pose:
    """The head lifts with the cue."""
    rise = min(max(math.atan2(ABOVE, BEHIND), raised + 0.2), 1.0)
    back, height = (math.hypot(ABOVE, BEHIND) * share for share in (math.cos(rise), math.sin(rise)))
    x, y = white[0] - back * math.sin(angle), white[1] - back * math.cos(angle)
    eye = layout.TABLES[table].world(x, y, height + TABLES[table].radius)
    return Pose(*eye, math.pi - angle, WHITE_BELOW - rise, AIM_DEGREES)


def at_shoulder(table: str, white: Spot, angle: float) -> Pose:
    """Beside someone else's cue, with the white and what lies beyond it in view."""
    site, sin, cos = layout.TABLES[table], math.sin(angle), math.cos(angle)
    eye = site.world(white[0] - 1.25 * sin, white[1] - 1.25 * cos, 0.68)
    return Pose.looking(eye, site.world(white[0] + 0.3 * sin, white[1] + 0.3 * cos), 42.0)


def standing(table: str, angle: float) -> Pose:
    """Upright at the rail, looking that way across the whole table."""
    site, sin, cos = layout.TABLES[table], math.sin(angle), math.cos(angle)
    (across, along), sides = site.half, (abs(sin), abs(cos))
    deep, wide = across * sides[0] + along * sides[1], across * sides[1] + along * sides[0]
    back = deep + STANDING_BACK + 0.3 * wide * sides[0] ** 2
    near, far = math.atan2(STANDING, back - deep + 0.1), math.atan2(STANDING, back + deep)
    pitch = -(0.42 * near + 0.58 * far)
    spread = math.tan(max(0.7 * (near - far), math.radians(NARROWEST_DEGREES / 2)))
    for x, y in product((-across, across), (-along, along)):
        depth = (x * sin + y * cos + back) * math.cos(pitch) - STANDING * math.sin(pitch)
        spread = max(spread, abs(x * cos - y * sin) / depth / NARROWEST)
    degrees = 2 * math.degrees(math.atan(spread))
    return Pose(*site.world(-back * sin, -back * cos, STANDING), math.pi - angle, pitch, degrees)


def overhead(table: str) -> Pose:
    """Through the lamps, with baulk on the left."""
    site = layout.TABLES[table]
    degrees = 2 * math.degrees(math.atan(site.half[0] * MARGIN / OVERHEAD))
    near = site.bed + OVERHEAD - layout.SHADE_HEIGHT + UNDER_THE_LAMPS
    return Pose(*site.world(-0.06 * site.half[0], 0, OVERHEAD), -math.pi / 2, -STEEPEST, degrees, near)


def at_pocket(table: str, pocket: Spot, angle: float) -> Pose:
    """Low over the cloth, following a ball that comes at that angle."""
    site, turned = layout.TABLES[table], angle + 0.3 * math.copysign(1, math.sin(math.atan2(*pocket) - angle))
    sin, cos = math.sin(turned), math.cos(turned)
    eye = site.world(pocket[0] - 0.72 * sin, pocket[1] - 0.72 * cos, 0.27)
    return Pose.looking(eye, site.world(pocket[0] - 0.12 * sin, pocket[1] - 0.12 * cos, 0.02), 34.0)
