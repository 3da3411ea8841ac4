"""Monster Block's figures, each named once. Seconds, metres and radians."""

RATE = 100  # steps a second, so that every time below is a whole number of steps
MONSTERS = ("munch", "bongo", "bolt")

ROUND_SECONDS = 45.0
TICKS = 5  # the last seconds are counted aloud
BONUS_A_SECOND = 100  # for each second left, or part of one, when the last building falls

EXTRA_HEALTH = 1  # on top of a building's floors
HIT_POINTS = 20
DEMOLITION_POINTS = 180
POINTS_A_METRE = 50
COMBO_SECONDS = 3.5
DEMOLITIONS_A_MULTIPLIER = 2
MAX_MULTIPLIER = 5
# The least score for "title.0" to "title.5": the bots of bot.SKILLS earn 1 to 5, from new to perfect.
TITLE_SCORES = (0, 3_000, 7_500, 15_000, 25_000, 38_000)

SPEED = 7.0
ACCELERATION = 70.0
TURN_SPEED = 14.0
BUFFER_SECONDS = 0.25  # a press this long before its action is ready still counts

CLAW_DAMAGE = 1
CLAW_INTERVAL = 0.42
CLAW_CONTACT = 0.1  # from the start of a swing to its damage
CLAW_REACH = 0.9  # beyond the footprint's front, in any direction
LEAST_CLAW_RANGE = 3.2  # from the pivot: even a slim monster reaches both sides of an avenue
CLAW_ARC = 1.75  # to each side of where the player points

STOMP_DAMAGE = 3
STOMP_COOLDOWN = 7.0
STOMP_LEAP = 0.2
STOMP_RADIUS = 4.4  # to a building's wall: all four from near the middle of a crossing

GRAB_REACH = 1.2  # from the footprint's circle to a car's middle
LEAST_GRAB_RANGE = 4.0
LIFT_SECONDS = 0.22
CAR_DAMAGE = 4
CAR_POINTS = 75
CAR_RADIUS = 2.4
THROW_RANGE = 11.0
THROW_CONE = 0.6  # a building this far to either side draws the throw
THROW_SPEED = 22.0
THROW_ARC = 3.5  # metres of rise for each second of flight
SHORTEST_THROW = 0.25


def steps(seconds: float) -> int:
    return round(seconds * RATE)
