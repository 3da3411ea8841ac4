"""What shots, bursts and splashes throw up. Every size follows the blast's."""

import math
from collections.abc import Sequence

import numpy as np

from ....play.stage import trinkets
from ....play.stage.effects import Effects, Particles
from ....play.stage.flares import Flares, bloom
from ....play.stage.motion import arch, clamp
from ....play.stage.space import Point
from ....play.stage.stage import Stage
from ....play.store import Settings
from ..sim.island import Island
from . import forms, paints

GLOW = 0.3  # of a fireball in Rich, where a whole glow would leave its lumps unshaded and flat
USUAL = 7.0  # the radius of the blast for which counts and times are given


def spout(share: float) -> tuple[float, float, float]:
    wide = 0.45 + 0.9 * share
    return wide, arch(share**0.65), wide


def wave(share: float) -> tuple[float, float, float]:
    size = 1 - (1 - share) ** 3
    return size, 0.8 * size * clamp(3 * (1 - share)), size


class Blasts:
    def __init__(self, stage: Stage, settings: Settings) -> None:
        self.effects = Effects(stage, settings, 1.1, counts=(56, 56, 32, 48, 8))
        dome = trinkets.film(stage, "wave", trinkets.globe(24), paints.HOT, 0.08)
        self.cores = Flares(stage, "core", trinkets.fireball(stage, paints.HOT, paints.FLAME, GLOW), 5, bloom)
        self.flames = Flares(
            stage, "flame", trinkets.fireball(stage, paints.FLAME, paints.EMBER, GLOW), 10, bloom, 5
        )
        self.coals = Flares(
            stage, "coal", trinkets.fireball(stage, paints.EMBER, paints.COAL, GLOW), 6, bloom, 9
        )
        self.waves = Flares(stage, "wave", dome, 2, wave)
        self.spouts = Flares(stage, "splash", forms.crown(stage), 5, spout)
        self._all = self.effects, self.cores, self.flames, self.coals, self.waves, self.spouts
        self.wind: Sequence[float] = 0.0, 0.0
        self._count = 0

    def land_on(self, island: Island) -> None:
        """Fragments bounce on the ground as it is dug, and sink out of sight in the sea."""
        self.effects.chunks.ground = self.effects.flakes.ground = island.heights_at

    def clear(self) -> None:
        for each in self._all:
            each.clear()

    def update(self, seconds: float) -> None:
        if seconds:
            for each in self._all:
                each.update(seconds)

    def explosion(self, at: Point, radius: float, glow: str, scrap: Sequence[str]) -> None:
        """A flash and a shock ring, flames that roll upwards, sparks, fragments, dust and smoke."""
        x, y, z = at
        scale = math.sqrt(radius / USUAL)
        self.cores.add(
            (x, y + 0.2 * radius, z),
            radius * (0.5 if self.effects.calm else 0.85),
            0.36 * scale,
            self._turn(),
        )
        lobes = round(2.4 * scale)
        for n in range(lobes):
            yaw = self._turn()
            where = (
                x + 0.45 * radius * math.sin(yaw),
                y + 0.12 * radius * n / scale,
                z + 0.45 * radius * math.cos(yaw),
            )
            self.flames.add(where, 0.58 * radius, 0.62 * scale, yaw, 0.05 + 0.04 * n)
        self.coals.add((x, y + 0.45 * radius, z), 0.62 * radius, 0.75 * scale, self._turn(), 0.17 * scale)
        self.ring((x, y + 1.2, z), 2.1 * radius, glow)
        if radius > USUAL and not self.effects.calm:
            self.waves.add(at, 1.7 * radius, 0.4 * scale)
            self.ring((x, y + 0.45 * radius, z), 1.5 * radius, paints.HOT, 0.12)
        self.sparks((x, y + 1, z), round(9 * scale**2), 1.5 * scale**1.5)
        # Each a frame after the last, under cover of the flash, so that no frame has them all to start.
        self.fragments(at, round(12 * scale**2), scrap, scale, 0.02)
        self.dust(at, round(13 * scale), 1.2 * radius, wait=0.04)
        self.smoke((x, y + 0.3 * radius, z), round(6 * scale), 0.3 * radius, 0.38 * scale)

    def splash(self, at: Point, size: float) -> None:
        effects, at, scale = self.effects, (at[0], 0.0, at[2]), math.sqrt(size / USUAL)
        self.spouts.add(at, 2.3 * size, 1.15 * scale, self._turn())
        for n in range(2):
            effects.strokes.ring(
                (at[0], 0.3, at[2]), (2.2 - 0.7 * n) * size, 0.2 * size, 1.5, paints.FOAM, 0.3 * n
            )
        self.fragments(at, round(12 * scale), paints.SPRAY, 0.9 * scale)
        self.dust(at, 7, 0.7 * size, paints.SPRAY)

    def shot(self, muzzle: Point, way: Point) -> None:
        effects, ahead = self.effects, np.array(way)

        effects.burst(
            effects.puffs,
            muzzle,
            10,
            paints.GUN_SMOKE,
            size=0.75,
            life=1.0,
            speed=7,
            drift=13 * ahead,
            wait=0.06,
        )
        effects.burst(effects.stars, muzzle, 6, paints.SPARKS, size=0.4, life=0.4, speed=12, drift=35 * ahead)

    def ring(self, at: Point, radius: float, colour: str, wait: float = 0.0) -> None:
        self.effects.strokes.ring(at, radius, 0.16 * radius, 0.3 + 0.018 * radius, colour, wait)

    def sparks(self, at: Point, count: int, force: float, colours: Sequence[str] = paints.SPARKS) -> None:
        self._throw(self.effects.stars, at, count, colours, 0.55 * force**0.6, 0.8, 40 * force, 34 * force)

    def fragments(
        self, at: Point, count: int, colours: Sequence[str], force: float = 1.0, wait: float = 0.0
    ) -> None:
        self._throw(
            self.effects.chunks,
            at,
            count,
            colours,
            0.5 * force,
            1.7 * force**0.6,
            13 * force,
            22 * force**0.7,
            wait,
        )

    def dust(
        self, at: Point, count: int, radius: float, colours: Sequence[str] = paints.DUST, wait: float = 0.0
    ) -> None:
        effects, life = self.effects, 0.7 + 0.05 * radius
        effects.burst(
            effects.puffs,
            at,
            count,
            colours,
            size=0.42 * radius**0.65,
            life=life,
            speed=3 * radius,
            radius=0.6 * radius,
            wait=wait,
        )

    def smoke(
        self, at: Point, count: int, size: float, wait: float = 0.0, colours: Sequence[str] = paints.SMOKE
    ) -> None:
        """It climbs, and leans with the wind."""
        effects, drift = self.effects, (1.5 * self.wind[0], 9 + 7 * size, 1.5 * self.wind[1])
        effects.burst(
            effects.puffs,
            at,
            count,
            colours,
            size=size,
            life=2.2,
            speed=5 * size,
            drift=drift,
            height=size,
            wait=wait,
        )

    def confetti(self, at: Point) -> None:
        self._throw(self.effects.flakes, at, 24, (*paints.TANKS, paints.GOLD, paints.HOT), 0.32, 2.6, 15, 18)

    def _throw(
        self,
        pool: Particles,
        at: Point,
        count: int,
        colours: Sequence[str],
        size: float,
        life: float,
        out: float,
        up: float,
        wait: float = 0.0,
    ) -> None:
        self.effects.burst(
            pool, at, count, colours, size=size, life=life, speed=out, drift=(0, up, 0), wait=wait
        )

    def _turn(self) -> float:
        """A different angle each time, so that no two look alike."""
        self._count += 1
        return self._count * 2.4
