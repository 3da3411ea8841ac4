"""Every figure of the rule book. Lengths are in tiles of one metre, and times in seconds."""

from typing import NamedTuple

RATE = 120
STEP = 1 / RATE
LONGEST = 600.0  # a playtest's round must be over by then

# Directions: 0 is +Z, 1 is +X, 2 is -Z and 3 is -X.
SOUTH, EAST, NORTH, WEST = range(4)
AHEAD = ((0, 1), (1, 0), (0, -1), (-1, 0))

# The bits of a tank's flags
ARRIVING, SHIELDED, FROZEN, HIDDEN, CARRIER, MOVING, BOOSTED = (1 << bit for bit in range(7))

# Driving
HULL = 0.72  # half the width
SPEED = 4.2
BOOSTED_SPEED = 6.3
CORNER_HELP = 0.65  # a hull that catches a corner by no more than this is steered round it
ICE_GRIP = 11.0  # acceleration under power, in m/s²
ICE_DRAG = 6.0  # and deceleration without

# Players
LIVES = 3  # shared, and counting the tank in play
HEALTH, MOST_HEALTH = 1, 3
RETURN_SECONDS = 1.2
ARRIVAL_SHIELD = 3.0

# Guns
SHOT_RADIUS = 0.16
SHOT_SPEED, FAST_SHOT_SPEED = 13.0, 19.0
RELOAD, RAPID_RELOAD = 0.26, 0.13
TRIGGER_MEMORY = 0.15  # a press this long before the gun is ready still fires
MUZZLE = (0.0, 0.7, HULL)  # for a model with no socket
BLAST = 0.78  # half the width of wall that a shot takes: a little more than a hull
FAST_LEVEL, TWIN_LEVEL, STEEL_LEVEL = 1, 2, 3
RAPID_SHOTS = 4
PLAYERS, ENEMIES = 0, 1  # sides


class Kind(NamedTuple):
    points: int
    health: int
    speed: float
    shot_speed: float
    reload: float
    hunts: float  # the share of its errands that go after a player
    roams: float  # and that go nowhere in particular, early in a stage; the rest are for the base


# A basic tank wanders, a fast one darts about the flanks, a power one hunts, and a heavy makes for the base.
KINDS = {
    "basic": Kind(100, 1, speed=2.2, shot_speed=9.0, reload=1.9, hunts=0.2, roams=0.55),
    "fast": Kind(200, 1, speed=3.9, shot_speed=10.0, reload=2.0, hunts=0.15, roams=0.65),
    "power": Kind(300, 1, speed=2.5, shot_speed=15.0, reload=1.4, hunts=0.6, roams=0.3),
    "heavy": Kind(400, 4, speed=1.7, shot_speed=10.0, reload=1.7, hunts=0.1, roams=0.2),
}

# The wave. A pair is the figure on the first stage and on the hardest.
HARDEST_STAGE = 35
ARRIVAL_SECONDS = 1.0
FIRST_ARRIVAL = 1.5
ARRIVAL_GAP = (3.4, 2.1)
AT_ONCE = (4, 6)
AT_ONCE_FOR_A_FRIEND = 2
TRUCE = (32.0, 18.0)  # until then no enemy makes for the base or fires towards it
PATIENCE = (150.0, 100.0)  # after the truce, roaming dies away over this long
AIMING = (0.7, 0.42)  # from seeing a player to firing
RELOAD_SHARE = (1.0, 0.8)
ERRAND_SECONDS = (4.0, 8.0)  # shortest and longest
SIGHT = 11.0  # how far along a lane an enemy notices a player
SIEGE_RANGE = 6.0  # and from how near it shells the base
DIGGING = 3  # the extra steps that a route will take to avoid one through brick
CARRIERS = (2, 6, 10, 14, 17)  # places in the wave of those that leave a pickup

# Pickups
PICKUPS = ("star", "helmet", "clock", "shovel", "life", "grenade", "ammo", "repair", "magnet", "boost")
PICKUP_POINTS = 500
PICKUP_SECONDS = 25.0
PICKUP_REACH = HULL + 0.45
DURATIONS = {"helmet": 12.0, "clock": 9.0, "shovel": 16.0, "ammo": 14.0, "magnet": 20.0, "boost": 12.0}
PICKUP_STEPS = (4, 36)  # from where the players start, so that there is time to fetch it
REPAIR = 2
MAGNET_RANGE = 5.0
MAGNET_PULL = 9.0  # m/s


def on_stage(figures: tuple[float, float], stage: int) -> float:
    first, hardest = figures
    return first + (hardest - first) * min(1.0, (stage - 1) / (HARDEST_STAGE - 1))


def slot_of(kind: str) -> str:
    """The slot whose model a kind of tank has."""
    return {"player1": "player", "player2": "player", "heavy": "heavy"}.get(kind, "enemy")
