"""Monster Block: 45 seconds to flatten a toy city."""

from ...jobs.game import Game

GAME = Game(
    "monster_block",
    "Monster Block",
    __name__,
    world_slots=("city_building", "city_car", "city_decor", "tripo_scenery"),
    actions={
        "up": ("W", "UP_ARROW"),
        "left": ("A", "LEFT_ARROW"),
        "down": ("S", "DOWN_ARROW"),
        "right": ("D", "RIGHT_ARROW"),
        "claw": ("SPACE",),
        "grab": ("E",),
        "stomp": ("R",),
    },
)
