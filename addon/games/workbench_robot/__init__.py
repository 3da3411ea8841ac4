"""Workbench Robot: a small four-legged machine that lives on a bench and pays attention to you."""

from ...jobs.game import Game

GAME = Game(
    "workbench_robot",
    "Workbench Robot",
    __name__,
    world_slots=("bench", "pad", "jar", "bolt", "cloth", "crate", "lamp", "ball", "bowl"),
    actions={"grab": ("LEFTMOUSE",)},
)
