"""Club No.9: pool and snooker in first person, in a bar that one walks through."""

from ...jobs.game import Game

GAME = Game(
    "club_no9",
    "Club No.9",
    __name__,
    world_slots=(
        "room",
        "pool-table",
        "snooker-table",
        "cue",
        "dartboard",
        "dart",
        "dart-cabinet",
        "dice-cup",
        "die",
        "revolver",
        "whisky-bottle",
        "whisky-glass",
    ),
    measured=("room",),
    actions={
        "forward": ("W",),
        "left": ("A",),
        "back_up": ("S",),
        "right": ("D",),
        "use": ("E",),
        "shoot": ("SPACE",),
        "charge": ("LEFTMOUSE",),
        "back": ("Q", "RIGHTMOUSE"),
        "reset": ("R",),
        "hand": ("F",),
        "rerack": ("T",),
        "mode": ("G",),
        "guide": ("H",),
        "replay": ("V",),
        "pause": ("P",),
    },
)
