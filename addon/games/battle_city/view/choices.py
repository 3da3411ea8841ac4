"""What the title screen chooses, remembered from one visit to the next."""

import random
from pathlib import Path
from typing import Any

from ....play.rules import Setup
from ....play.store import Memory
from ..sim.field import BIOMES, CLASSIC_STAGES, Plan
from ..sim.numbers import LIVES
from ..sim.packs import read_pack

CAMPAIGNS = ("endless", "classic", "pack")
SEEDS = range(1, 100_000)  # short enough to tell a friend


class Choices:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self.pack: tuple[Plan, ...] = ()
        self.players: int = memory.recall("players", 1, (1, 2))
        self.campaign: str = memory.recall("campaign", CAMPAIGNS[0], CAMPAIGNS)
        self.biome: str = memory.recall("biome", BIOMES[0], BIOMES)
        self.seed: int = memory.recall("seed", random.choice(SEEDS), SEEDS)
        self.set(seed=self.seed)  # as one that the player rolled, it is there next time
        self.classic_stage: int = memory.recall("classic_stage", 1, range(1, CLASSIC_STAGES + 1))
        self.pack_stage: int = memory.recall("pack_stage", 1, SEEDS)
        self.pack_file = memory.recall("pack_file", "")

    def set(self, **choices: Any) -> None:
        for name, value in choices.items():
            setattr(self, name, value)
        self._memory.keep(choices)

    def roll(self) -> None:
        self.set(seed=(self.seed + random.randrange(len(SEEDS) - 1)) % len(SEEDS) + 1)  # never the same

    def open_pack(self, path: Path) -> None:
        """Raises Refusal, and then keeps the pack that it had."""
        self.pack = tuple(read_pack(path))
        if str(path) != self.pack_file:
            self.set(pack_file=str(path), pack_stage=1)

    @property
    def count(self) -> int:
        """How many stages there are to choose from."""
        return {"classic": CLASSIC_STAGES, "pack": len(self.pack)}.get(self.campaign, 1)

    @property
    def stage(self) -> int:
        wanted = {"classic": self.classic_stage, "pack": self.pack_stage}.get(self.campaign, 1)
        return wanted if wanted <= self.count else 1

    def set_stage(self, stage: int) -> None:
        """Past either end it comes round to the other."""
        self.set(**{f"{self.campaign}_stage": (stage - 1) % self.count + 1})

    def setup(self, stage: int | None = None) -> Setup:
        """Until a pack is open, an endless map stands in for it."""
        stage, campaign = stage or self.stage, self.campaign if self.count else CAMPAIGNS[0]
        setup = {"seed": self.seed, "campaign": campaign, "stage": stage, "biome": self.biome}
        if campaign == "pack":
            setup["plan"] = self.pack[stage - 1].to_json()
        return afresh(setup | {"players": self.players})


def afresh(setup: Setup) -> Setup:
    """The same stage, with nothing carried from earlier ones."""
    return setup | {"score": 0, "lives": LIVES, "stars": [0] * setup.get("players", 1)}
