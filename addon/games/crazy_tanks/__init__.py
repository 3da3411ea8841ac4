"""Crazy Tanks: turn-based artillery on an island that every shell reshapes."""

from ...jobs.game import Game

GAME = Game(
    "crazy_tanks",
    "Crazy Tanks",
    __name__,
    world_slots=("rock", "palm", "cactus", "islet", "crate"),
    actions={
        "forward": ("W",),
        "left": ("A",),
        "back": ("S",),
        "right": ("D",),
        "aim.left": ("LEFT_ARROW",),
        "aim.right": ("RIGHT_ARROW",),
        "aim.up": ("UP_ARROW",),
        "aim.down": ("DOWN_ARROW",),
        "power.down": ("Q",),
        "power.up": ("E",),
        "fire": ("SPACE",),
        "shell.next": ("R",),
        "target": ("T",),
        "camera": ("C",),
        "skip": ("F",),
        "help": ("H",),
        "pause": ("P",),
    },
)
