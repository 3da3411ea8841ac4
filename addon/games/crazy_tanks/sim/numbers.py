"""Every figure in the rule book, in metres, seconds and radians."""

import math
from typing import NamedTuple

RATE = 120
STEP = 1 / RATE
GRAVITY = 9.81
LONGEST = 3600.0  # of a playtest's match

# Turns
NAMES = ("jade", "ember", "bolt")
READY_SECONDS = 0.8  # from the release until the shell leaves
SETTLE_SECONDS = 1.6  # from the last burst until the turn can end
WEAR_ROUND, WEAR = 13, 15  # from this round on, barrels are worn out and each shot costs its tank armour

# Aiming
ELEVATION = (math.radians(10), math.radians(80))
AZIMUTH_RATE, ELEVATION_RATE = math.radians(40), math.radians(24)
FACING_RATE = math.radians(220)  # when turning to a picked opponent
FIRST_ELEVATION, FIRST_POWER = math.radians(45), 50.0
FULL_POWER = 100.0
CHARGE_RATE = 18.0
GOLD_BAND = 3.0  # only ever drawn
SPEED = (12.0, 55.0)  # at no power and at full power

# Wind
WIND = (1.0, 9.0)
WIND_CHANGE = 1.5  # at least, from one turn to the next
WIND_PUSH = 0.15  # a shell's acceleration for each m/s of wind

# Tanks
ARMOUR = 100
MOVE = 18.0  # each turn, measured along the ground
DRIVE_SPEED = 7.0
STEER_RATE = math.radians(170)
REVERSE_BEYOND = math.radians(115)  # a tank backs towards what is further behind it than this
GRIP = 0.85  # the steepest slope that tracks hold on, as rise over run
SILT_GRIP = 3.0  # the same under the sea, so that a slide down a flooded crater ends near the waterline
TREAD, BELLY = 0.1, 0.6  # how far a bump may press into the tracks, and rise between them
WADE = 1.5  # the deepest water that a tank drives into of its own will
SAFE_LANDING, LANDING_DAMAGE = 11.0, 1.5  # for each m/s above the safe speed
CRATE_ARMOUR = 20

# Fire
FIRE_RADIUS, FIRE_DAMAGE, FIRE_ACTIONS = 12.0, 8, 6


class Weapon(NamedTuple):
    stock: int  # for each tank; -1 is unlimited
    damage: int  # on a direct hit, fading to nothing at `reach` from the hull
    reach: float
    radius: float  # of the crater, at most
    depth: float
    push: float  # the speed given to a tank by a direct hit


WEAPONS = {
    "he": Weapon(-1, 36, 14.0, 7.0, 3.5, 7.0),
    "cluster": Weapon(2, 22, 10.0, 5.0, 2.2, 4.0),  # if it strikes before it has split
    "seismic": Weapon(2, 24, 18.0, 14.0, 13.0, 5.0),
    "bouncer": Weapon(2, 46, 15.0, 8.0, 4.0, 9.0),
    "cataclysm": Weapon(1, 55, 28.0, 23.0, 22.0, 3.0),  # a harder push would throw tanks clear of it
    "incendiary": Weapon(2, 26, 12.0, 4.0, 1.0, 2.0),
    "part": Weapon(0, 15, 9.5, 4.5, 1.8, 2.5),
}
KINDS = tuple(kind for kind, weapon in WEAPONS.items() if weapon.stock)
PARTS, PART_SPREAD = 5, 3.2  # one part flies on; the others leave it at this speed
SPLIT_SINK = 6.0  # a cluster splits once it falls this fast
BOUNCES = 2
BOUNCE_LIFT, BOUNCE_ROLL = 0.36, 0.42  # the shares of its speed kept off and along the surface
SEA_MUFFLE = 0.5  # the share of damage and push left to a burst on water
THROW_LIFT = 0.7  # how fast a blast lifts a tank, as a share of its push


class Skill(NamedTuple):
    """How the computer misses. Its doubt is the size of its next miss in metres, at a usual range."""

    first_doubt: float
    least_doubt: float
    learning: float  # each shot leaves this share of the doubt
    wind_sense: tuple[float, float]  # the share of the wind that it allows for: the mean, and how that varies
    thumb: float  # points of power by which it lets go early or late
    careless: float  # how much wider it misses when far ahead, and narrower when far behind
    spares: bool = True  # whether it leaves alone a person whom the other computer is shelling


SKILLS = {
    "easy": Skill(34.0, 11.0, 0.72, (0.7, 0.3), 1.6, 0.8),
    "normal": Skill(26.0, 6.0, 0.58, (0.9, 0.2), 0.8, 0.6),
    "hard": Skill(10.0, 2.0, 0.45, (0.98, 0.05), 0.3, 0.1, spares=False),
}
USUAL_SKILL = "normal"

# Score
SCORE_DAMAGE, SCORE_WIN, SCORE_ARMOUR = 10, 1000, 10

# Props
GIRTH = {"palm": 0.5, "cactus": 0.7, "crate": 1.7}  # a radius at scale 1; a rock's comes from its model
SHATTER = 0.6  # the share of a crater's radius within which rocks and crates are destroyed
UPROOT = 0.5  # the ground that a plant can lose from under it
