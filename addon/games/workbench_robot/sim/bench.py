"""Every place on the bench, and each thing's nominal size. Metres; the top is y = 0 and a place is (x, z).

Every fixed prop stands on its place unturned. The rules measure the real models, so a size here is what a
builder aims for.
"""

LEFT, RIGHT = -0.6, 0.6
WALL, FRONT = -0.3, 0.3

LAMP = (-0.535, -0.235)
LAMP_RADIUS = 0.055  # of its base; all that overhangs the base must be higher than HEADROOM
HEADROOM = 0.3

PAD = (-0.28, -0.09)  # the middle of the disc, which is the model's origin
PAD_RADIUS = 0.125
PAD_HEIGHT = 0.006
COIL = (-0.385, -0.258)  # part of the pad's model; its cable keeps between it, the disc and the wall
COIL_RADIUS = 0.036
COIL_HEIGHT = 0.022

CLOTH = (-0.03, -0.272)  # lies along the wall
CLOTH_LENGTH = 0.2
CLOTH_RADIUS = 0.024

JAR = (0.25, -0.25)
JAR_RADIUS = 0.04
JAR_HEIGHT = 0.085
JAR_FILL = 0.05  # the top of the bolts that are part of its model

BOWL = (0.48, -0.2)
FIXED = {"lamp": LAMP, "pad": PAD, "cloth": CLOTH, "jar": JAR, "bowl": BOWL}  # by slot
BOWL_RADIUS = 0.065
BOWL_HEIGHT = 0.02
BOWL_FLOOR = 0.003  # inside, where it is flat out to BOWL_FLAT of the radius
BOWL_FLAT = 0.65

CRATES = ((-0.555, -0.03), (-0.548, 0.105), (-0.555, 0.24))
CRATE_YAWS = (0.08, -0.14, 0.05)
CRATE_SIZE = 0.055

BALL = (0.46, 0.17)
BALL_RADIUS = 0.025

BOLT_LENGTH = 0.034  # it lies on its side, along Z
BOLT_RADIUS = 0.007  # of its head

ROBOT = (0.02, 0.04)
ROBOT_YAW = 1.15
