"""The club's figures, in metres, seconds and radians. The tables' own are in physics."""

RATE = 60
DT = 1 / RATE
LONGEST = 3600.0  # a playtest's frame

# Walking
BODY = 0.24  # radius
WALK_SPEED = 2.2
WALK_GRIP = 12.0  # how quickly the pace answers, per second
STRIDE = 0.8
MOST_PITCH = 1.4
FIRST_PITCH = -0.15
REACH = 1.3  # from a table's rails, within which one can step up
STAND_OFF = 0.6  # from them, on stepping back

# The cue
SOFTEST, HARDEST = 0.2, 9.0  # the speeds that `strike` is given at power 0 and 1
POWER_CURVE = 2.0  # most of the dial is for gentle strokes
FIRST_POWER = 0.4  # where the gauge stands as a turn starts
BREAK_POWER = {"pool": 0.9, "snooker": 0.55}
CHARGE_RATE = 0.55  # power a second
SPIN_RATE = 1.4  # of the usable offset, a second
ADDRESS, BACKSWING, FOLLOW_THROUGH = 0.02, 0.26, 0.12  # the tip's distances from the ball
SWING_TIME, FOLLOW_TIME = 0.1, 0.12
SETTLE_TIME = 0.35  # between the last ball stopping and the verdict
ASK_TIME = 5.0  # a question lapses after this

# The computer's stroke, as it is shown
PLACE_TIME, LINE_UP_TIME, DRAW_TIME = 0.7, 0.9, 0.7

# Racks and spots
RACK_GAP = 0.00001  # the most that a ball lies off its place: a loose rack hardly spreads
CLEARANCE = 0.0005  # left round a ball that is put on the table

# 8-ball
BREAK_CUSHIONS = 4  # balls that a break must drive to a cushion, if it pots none

# Snooker
LEAST_PENALTY = 4
BREAK_BADGES = {"fifty": 50, "century": 100, "maximum": 147}

# Badges
STREAK = 5  # scoring strokes in a row
LONG_POT = 0.6  # of the table's length, from the cue ball by way of the object ball to the pocket

# Lessons
READING_TIME = 2.0  # before a demonstration starts
RESULT_TIME = 1.6  # for which an exercise's last position stays


def stroke_speed(power: float) -> float:
    return SOFTEST + (HARDEST - SOFTEST) * power**POWER_CURVE


def power_for(speed: float) -> float:
    return min(1.0, max(0.0, (speed - SOFTEST) / (HARDEST - SOFTEST))) ** (1 / POWER_CURVE)
