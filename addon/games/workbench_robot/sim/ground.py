"""Where a foot may be put down, and how high the ground is there."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from .intent import Disc
from .motion import clamp


@dataclass
class Ground:
    bounds: Sequence[float]  # low x, low z, high x, high z
    obstacles: Sequence[Disc]
    platforms: Sequence[Disc]

    def height(self, x: float, z: float) -> float:
        top = 0.0
        for disc in self.platforms:
            if disc.height > top and math.hypot(x - disc.x, z - disc.z) < disc.radius:
                top = disc.height
        return top

    def inside(self, x: float, z: float, wide: float, deep: float) -> tuple[float, float]:
        """The nearest place that is this far within the bounds."""
        low_x, low_z, high_x, high_z = self.bounds
        return clamp(x, low_x + wide, high_x - wide), clamp(z, low_z + deep, high_z - deep)

    def foothold(self, x: float, z: float, radius: float) -> tuple[float, float]:
        """The nearest place for a foot: on a platform or off it, but not on its rim."""
        for disc in self.platforms:
            apart = math.hypot(x - disc.x, z - disc.z)
            if disc.radius - radius / 2 < apart < disc.radius + radius:
                x, z = _at(disc, x, z, disc.radius + (radius if apart > disc.radius else -radius / 2))
        for disc in self.obstacles:
            if math.hypot(x - disc.x, z - disc.z) < disc.radius + radius:
                x, z = _at(disc, x, z, disc.radius + radius)
        return self.inside(x, z, radius, radius)

    def glance_off(self, x: float, z: float, radius: float, vx: float, vz: float) -> tuple[float, float]:
        """A disc's velocity, less what would carry it into an obstacle."""
        for disc in self.obstacles:
            dx, dz = x - disc.x, z - disc.z
            apart, closing = dx * dx + dz * dz, dx * vx + dz * vz
            if closing < 0 < apart < (disc.radius + radius) ** 2:
                vx, vz = vx - dx * closing / apart, vz - dz * closing / apart
        return vx, vz


def _at(disc: Disc, x: float, z: float, distance: float) -> tuple[float, float]:
    angle = math.atan2(x - disc.x, z - disc.z)
    return disc.x + distance * math.sin(angle), disc.z + distance * math.cos(angle)
