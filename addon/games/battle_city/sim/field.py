"""The battlefield: its tiles, its fixed places, and the plan of one stage.

Tile (column, row) covers [column, column + 1] × [row, row + 1], and row 0 is the gates' side. A point is a
corner between four tiles, which is where a tank stands.
"""

from dataclasses import dataclass
from typing import Any

from ....play.rules import Setup

Point = tuple[int, int]  # x, z
Tile = tuple[int, int]  # column, row

SIZE = 26
EMPTY, BRICK, STEEL, WATER, TREES, ICE = LETTERS = tuple(".BSWTI")
BIOMES = ("grass", "snow", "industrial")
KINDS = ("basic", "fast", "power", "heavy")
WAVE = 20  # enemies in a stage
CLASSIC_STAGES = 35

EAGLE: Point = (13, 25)
PLAYERS: tuple[Point, ...] = ((9, 25), (17, 25))
GATES: tuple[Point, ...] = ((1, 1), (13, 1), (25, 1))


def tiles_under(point: Point) -> tuple[Tile, ...]:
    x, z = point
    return (x - 1, z - 1), (x, z - 1), (x - 1, z), (x, z)


EAGLE_TILES = tiles_under(EAGLE)  # empty in a plan, but no tank enters them
FORT = tuple((c, r) for r in range(23, 26) for c in range(11, 15) if (c, r) not in EAGLE_TILES)  # the U


@dataclass(frozen=True)
class Plan:
    name: str  # a text's key ("stage.…") for our own stages; a pack's own words otherwise
    rows: tuple[str, ...]  # SIZE strings of SIZE letters
    wave: tuple[str, ...]  # WAVE kinds, in the order that they arrive
    biome: str

    @property
    def tiles(self) -> str:
        """Tile (column, row) is letter row × SIZE + column."""
        return "".join(self.rows)

    def to_json(self) -> dict[str, Any]:
        return {"name": self.name, "rows": [*self.rows], "wave": [*self.wave], "biome": self.biome}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Plan":
        return cls(data["name"], tuple(data["rows"]), tuple(data["wave"]), data["biome"])


def biome_of(stage: int, first: str = BIOMES[0]) -> str:
    return BIOMES[(BIOMES.index(first) + stage - 1) % len(BIOMES)]


def plan_for(setup: Setup) -> Plan:
    """The stage that a round plays. A pack's stage travels in the setup, so a replay needs no pack."""
    from . import classic, endless  # they build on this module

    if setup.get("campaign") == "pack":
        return Plan.from_json(setup["plan"])
    stage = setup.get("stage", 1)
    if setup.get("campaign") == "classic":
        return classic.stages()[(stage - 1) % CLASSIC_STAGES]
    return endless.generate(setup["seed"], stage, biome_of(stage, setup.get("biome", BIOMES[0])))
