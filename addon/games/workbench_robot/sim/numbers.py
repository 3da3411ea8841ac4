"""The figures of the rule book. Metres, seconds and radians."""

RATE = 60
STEP = 1 / RATE
LONGEST = 180.0  # of a playtest: the game has no end

# The battery
CELLS = 5
IDLE_CELL = 75.0  # how long a cell lasts at rest
WORK_CELL = 22.0  # and at a job
LAST_CELL = 30.0  # whatever it does: enough to reach the pad, unless it is kept from it
SHOVE_COST = 0.1  # in cells
CHARGE_CELL = 1.4  # between one cell lighting and the next
GLOW_FADE = 0.35
LOW = 1  # cells at which it makes for the pad
TIRED = 2  # and at which it sits between actions

PRACTISED = 20  # jobs after which it gets no better

# Loose things
BOLTS = 6  # out of the jar at once
GRAVITY = 6.0  # less than the real one, or a drop this short is over before it is seen
BOUNCE = {"bolt": 0.35, "crate": 0.18, "ball": 0.55}
ROLL_FRICTION = 0.035
ROLL_DRAG = 0.42  # the share of its speed that the ball loses in a second
REBOUND = 0.6
SLIDE_SPEED = 0.45  # off whatever a thing cannot rest on
SIDE = -0.51  # a crate further left than this is put away, not placed

# The hand
HAND_SPEED = 2.0
HAND_STIFFNESS = 22.0
HAND_LIFT = 0.025
FASTEST_ROLL = 0.9
ROLLED = 0.05  # how far the ball must be moved to ask for a chase
ROBOT_LIFT = 0.05
ROBOT_SPEED = 1.1  # in the hand
PULL = 0.05  # a drag this long on the robot is a shove or a lift
SHOVE_SPEED = 0.3  # and sideways at this speed, a shove
RUB = 0.008  # the shortest stroke of a scratch
RUB_REACH = 0.12  # and the longest
RUB_LINGER = 0.7
PAD_CATCH = 0.14  # let go this near the pad's middle, it is set down on it

# The robot
PLAYER = (0.12, 0.245)  # where it brings the ball
NOTICE = 0.35  # the head follows a thing this long before the body does
ALONE = 6.0  # without the pointer moving, before it wanders off
BREATHER = 1.6  # how long it sits between actions when tired
PUSH = 0.11  # how far it pushes a crate
BESIDE = 0.1  # and how near to the pile, before it lifts it
PATIENCE = 80.0  # to work this long in peace and finish nothing is a fault
