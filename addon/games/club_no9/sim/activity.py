"""What the club asks of anything that one can step up to. The bar games start from bar/station.py."""

import math
from typing import Any, NamedTuple, Protocol

from ....play.rules import Event, Inputs, State


class Stance(NamedTuple):
    x: float
    z: float
    yaw: float


class Activity(Protocol):
    @property
    def doing(self) -> str:
        """State's `doing`, while the player is here."""
        ...

    def distance(self, stance: Stance) -> float:
        """How far off a player is who could step up from there; infinite if they could not."""
        ...

    def enter(self) -> None: ...

    def step(self, inputs: Inputs | None) -> list[Event]:
        """Runs at every step, with None while the player is elsewhere. A `leave` event sends them off."""
        ...

    def leave(self) -> Stance:
        """Where the player then stands."""
        ...

    def state(self, here: bool) -> State:
        """Its keys of the State. Called at every frame."""
        ...

    def summary(self) -> dict[str, Any]: ...

    def problems(self) -> list[str]: ...


def clamped(value: float, least: float = -1.0, most: float = 1.0) -> float:
    return min(most, max(least, value))


def pair(inputs: Inputs, name: str) -> tuple[float, float] | None:
    value = inputs.values.get(name)
    return (float(value[0]), float(value[1])) if value and all(map(math.isfinite, value)) else None


def number(inputs: Inputs, name: str) -> float | None:
    value = inputs.values.get(name)
    return float(value) if value is not None and math.isfinite(value) else None


def unwrapped(angle: float, near: float) -> float:
    """The same direction, within half a turn of `near`: State's angles are blended, so must not jump."""
    return near + math.remainder(angle - near, math.tau) if abs(angle - near) > math.pi else angle
