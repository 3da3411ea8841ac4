"""What hits, explosions and driving throw up and leave behind."""

import math
from collections.abc import Sequence

from ....play.stage import trinkets
from ....play.stage.effects import Effects
from ....play.stage.flares import Flares, bloom, imprint, stain
from ....play.stage.space import Point
from ....play.stage.stage import Stage
from ....play.store import Settings
from ..sim.numbers import AHEAD
from . import forms, paints

SCALE = 0.6  # of these toys beside the city that the shared effects were made for
PRINT_LENGTH, PRINT_SECONDS = 0.8, 1.6


class Blasts:
    def __init__(self, stage: Stage, settings: Settings) -> None:
        self.effects = Effects(stage, settings, SCALE, counts=(48, 24, 24, 48, 4))
        self.dust_colours = paints.DUST["grass"]
        soot = trinkets.film(stage, "scorch", trinkets.blot(ragged=0.35), paints.SOOT, 0.24)
        treads = trinkets.film(stage, "treads", forms.treads(PRINT_LENGTH), paints.SOOT, 0.2)
        self.cores = Flares(stage, "core", trinkets.fireball(stage, paints.FLAME, paints.HOT), 8, bloom)
        self.flames = Flares(
            stage, "flame", trinkets.fireball(stage, paints.FLAME, paints.EMBER), 12, bloom, 1.8
        )
        self.scorches = Flares(stage, "scorch", soot, 8, stain)
        self.prints = Flares(stage, "treads", treads, 26, imprint)
        self._flares = self.cores, self.flames, self.scorches, self.prints
        self._count = 0

    def clear(self) -> None:
        for each in (self.effects, *self._flares):
            each.clear()

    def update(self, seconds: float) -> None:
        if seconds:
            for each in (self.effects, *self._flares):
                each.update(seconds)

    def _turn(self) -> float:
        """A different angle each time, so that no two look alike."""
        self._count += 1
        return self._count * 2.4

    def pop(self, at: Point, size: float = 0.36) -> None:
        self.cores.add(at, size * (0.6 if self.effects.calm else 1), 0.16, self._turn())

    def sparks(
        self, at: Point, count: int, colours: Sequence[str] = paints.SPARKS, direction: int = -1
    ) -> None:
        effects, drift = self.effects, _back(direction, 4, 3.5)
        effects.burst(effects.stars, at, count, colours, size=0.2, life=0.38, speed=6.5, drift=drift)

    def debris(
        self, at: Point, count: int, colours: Sequence[str], direction: int = -1, force: float = 1
    ) -> None:
        effects, drift = self.effects, _back(direction, 1.8, 4.6 * force)
        effects.burst(
            effects.chunks,
            at,
            count,
            colours,
            size=0.11,
            life=1.2,
            speed=2.4 * force,
            drift=drift,
            radius=0.3,
        )

    def puff(self, at: Point, count: int, colours: Sequence[str], size: float, radius: float = 0.0) -> None:
        effects = self.effects
        effects.burst(effects.puffs, at, count, colours, size=size, life=0.5, speed=2.2, radius=radius)

    def ripple(self, at: Point, radius: float, colour: str) -> None:
        self.effects.strokes.ring((at[0], 0.08, at[2]), radius, 0.3, 0.42, colour)

    def smoke(self, at: Point, count: int, size: float, wait: float = 0.0) -> None:
        effects = self.effects
        effects.burst(
            effects.puffs,
            at,
            count,
            paints.SMOKE,
            size=size,
            life=1.2,
            speed=1.5,
            drift=(0, 4.5, 0),
            wait=wait,
        )

    def explosion(self, at: Point, colours: Sequence[str], size: float = 1.0) -> None:
        """A flash, then flames that climb, scrap, smoke, and a scorch that stays a while."""
        x, _, z = at
        self.pop((x, 0.6, z), 1.15 * size)
        self.flames.add((x, 0.5, z), 1.05 * size, 0.5, self._turn(), 0.04)
        aside = self._turn()
        where = x + 0.55 * size * math.sin(aside), 0.9, z + 0.55 * size * math.cos(aside)
        self.flames.add(where, 0.62 * size, 0.45, aside, 0.13)
        self.debris((x, 0.6, z), 10, colours, force=1.6)
        self.smoke((x, 0.8, z), 4, 0.48 * size, 0.22)
        self.scorches.add((x, 0.022, z), 1.3 * size, 9.0, self._turn())

    def track(self, x: float, z: float, direction: int, dusty: bool) -> None:
        self.prints.add((x, 0.016, z), 1.0, PRINT_SECONDS, direction * math.pi / 2)
        if dusty and not self.effects.calm:
            ahead_x, ahead_z = AHEAD[direction]
            self.puff((x - 0.5 * ahead_x, 0.1, z - 0.5 * ahead_z), 2, self.dust_colours, 0.15, 0.35)

    def confetti(self, at: Point) -> None:
        effects, colours = self.effects, list(paints.PICKUPS.values())
        effects.burst(
            effects.flakes, at, 24, colours, size=0.09, life=2.2, speed=4, drift=(0, 7, 0), radius=0.4
        )


def _back(direction: int, speed: float, up: float) -> Point:
    """Up, and back along a shot's way if there was one."""
    x, z = AHEAD[direction] if direction >= 0 else (0, 0)
    return -speed * x, up, -speed * z
