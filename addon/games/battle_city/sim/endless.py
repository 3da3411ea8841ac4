"""The endless campaign's maps."""

import random

from .field import BRICK, EMPTY, FORT, KINDS, SIZE, STEEL, WAVE, Plan


def generate(seed: int, stage: int, biome: str) -> Plan:
    rng = random.Random(f"{seed}/{stage}")
    grid = [[EMPTY] * SIZE for _ in range(SIZE)]
    for top in range(2, 20, 4):
        for left in range(2, 24, 4):
            letter = rng.choice("BBBBSWTI")
            for row in grid[top : top + 2]:
                row[left : left + 2] = letter * 2
    grid[10][12:14] = STEEL * 2
    for column, row in FORT:
        grid[row][column] = BRICK
    return Plan("stage.endless", tuple(map("".join, grid)), tuple(rng.choices(KINDS, k=WAVE)), biome)
