"""Effects that are whole objects, which cost less to move than a mesh does to rewrite."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .motion import clamp
from .space import Point
from .stage import Stage


def pooled(stage: Stage, name: str, mesh: Any, count: int = 1, shadow: bool = False) -> list[Any]:
    things = [stage.add(name, mesh) for _ in range(count)]
    for thing in things:
        thing.visible_shadow = shadow
        stage.hide(thing)
    return things


@dataclass(slots=True)
class _Flare:
    at: Point
    yaw: float
    size: float
    life: float
    age: float
    shown: tuple[float, float, float] = (0.0, 0.0, 0.0)


Curve = Callable[[float], tuple[float, float, float]]  # the size along each axis, by the share of a life


def bloom(share: float) -> tuple[float, float, float]:
    size = (1 - (1 - clamp(share / 0.3)) ** 3) * (1 - clamp((share - 0.3) / 0.7) ** 2)
    return size, size, size


def stain(share: float) -> tuple[float, float, float]:
    size = clamp(share / 0.015) * clamp((1 - share) / 0.1)
    return size, 1.0, size


def imprint(share: float) -> tuple[float, float, float]:
    return 1.0, 1.0, clamp((1 - share) / 0.08)


class Flares:
    """Copies of one mesh, each of which swells and goes by a curve. The oldest makes way."""

    def __init__(
        self, stage: Stage, name: str, mesh: Any, count: int, curve: Curve, rise: float = 0.0
    ) -> None:
        self._stage, self._curve, self._rise = stage, curve, rise
        self.things = pooled(stage, name, mesh, count)
        self._live: dict[int, _Flare] = {}
        self._next = 0

    def add(self, at: Point, size: float, life: float, yaw: float = 0.0, wait: float = 0.0) -> None:
        self._next = (self._next + 1) % len(self.things)
        self._stage.hide(self.things[self._next])
        self._live[self._next] = _Flare(at, yaw, size, life, -wait)

    def clear(self) -> None:
        """Lets all of them go quickly."""
        for flare in self._live.values():
            share = max(flare.age / flare.life, 0.9)
            flare.life = min(flare.life, 2.0)
            flare.age = share * flare.life

    def update(self, seconds: float) -> None:
        for n, flare in list(self._live.items()):
            flare.age += seconds
            if flare.age >= flare.life:
                self._stage.hide(self.things[n])
                del self._live[n]
            elif flare.age > 0 and (shape := self._curve(flare.age / flare.life)) != flare.shown:
                flare.shown, (x, y, z) = shape, flare.at
                size = [flare.size * part for part in shape]
                self._stage.place(self.things[n], (x, y + self._rise * flare.age, z), flare.yaw, size)
