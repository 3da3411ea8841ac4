"""The built-in games. Each is a folder here and a line in this list."""

from . import battle_city, club_no9, crazy_tanks, monster_block, workbench_robot

GAMES = (monster_block.GAME, workbench_robot.GAME, battle_city.GAME, crazy_tanks.GAME, club_no9.GAME)
