"""The built-in games. Each is a folder here and a line in this list."""

from . import monster_block, workbench_robot

GAMES = (monster_block.GAME, workbench_robot.GAME)
