"""Battle City 3D: hold the eagle against wave after wave of tanks, alone or with a friend."""

from ...jobs.game import Game

GAME = Game(
    "battle_city",
    "Battle City 3D",
    __name__,
    world_slots=("eagle", "environment-building", "environment-tree", "environment-bush"),
    actions={
        "up.1": ("W",),
        "left.1": ("A",),
        "down.1": ("S",),
        "right.1": ("D",),
        "fire.1": ("SPACE", "J"),
        "up.2": ("UP_ARROW",),
        "left.2": ("LEFT_ARROW",),
        "down.2": ("DOWN_ARROW",),
        "right.2": ("RIGHT_ARROW",),
        "fire.2": ("RET", "NUMPAD_0"),
        "pause": ("P",),
        "camera": ("C",),
    },
)
