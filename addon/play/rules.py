"""What the host asks of a game's simulation. A sim is plain Python: no Blender, no clock, no files."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol

# All that a view needs to draw one moment, so that a replay plays without the rules. Values are floats,
# ints, strings, booleans or flat tuples of those. Between two steps the floats are blended and the rest
# are not, so an angle must not wrap, and a thing that jumps must change key or a non-float beside it.
State = dict[str, Any]
Setup = dict[str, Any]  # the choices that a round starts from, as JSON; "seed" is always one
# Each slot's measurements: "bounds", "clips", "speeds", "sockets", "footprint" and "bones", as JSON.
Models = Mapping[str, dict[str, Any]]


class Event(NamedTuple):
    kind: str
    data: dict[str, Any]  # JSON


@dataclass(frozen=True)
class Inputs:
    """One step's input, whether from a person, a bot or a replay."""

    held: frozenset[str] = frozenset()
    pressed: frozenset[str] = frozenset()  # went down since the last step; also in `held` for this step
    values: Mapping[str, Any] = field(default_factory=dict)  # sticks, rays, sliders: as State's values


_CORE = 0.6  # the share of a hull's box, from its middle outwards, that is solid
Trouble = Literal["stuck", "unreachable", "penetrating", "muzzle", "other"]


class Problem(str):
    """A referee's sentence that also knows its kind, and the slot to look at. A plain one is "other"."""

    kind: Trouble
    slot: str | None

    def __new__(cls, message: str, kind: Trouble = "other", slot: str | None = None) -> "Problem":
        problem = super().__new__(cls, message)
        problem.kind, problem.slot = kind, slot
        return problem


def buried(point: Sequence[float], low: Sequence[float], high: Sequence[float]) -> bool:
    """Whether a point is so deep in a hull's box that it is inside any model of that size."""
    return all(abs(2 * at - a - b) < (b - a) * _CORE for at, a, b in zip(point, low, high, strict=True))


class Sim(Protocol):
    @property
    def outcome(self) -> str | None:
        """None until the round is over."""
        ...

    def step(self, inputs: Inputs) -> list[Event]: ...

    def swap(self, models: Models) -> None:
        """Takes new measurements mid-round, and moves what no longer fits to the nearest free pose."""
        ...

    def state(self) -> State: ...

    def summary(self) -> dict[str, Any]:
        """The round's result as JSON; "score" if the game has one."""
        ...

    def problems(self) -> list[str]:
        """What is wrong right now that only play shows, such as a model inside a wall. For playtests."""
        ...


@dataclass(frozen=True)
class Rules:
    """A game's `sim` package has one, named RULES."""

    rate: int  # steps a second
    start: Callable[[Setup, Models], Sim]
    bot: Callable[[Any, int], Callable[[], Inputs]]  # from a sim and a seed, a source of inputs
    setup: Callable[[int], Setup]  # a round for a seed alone, as playtests and Watch play it
    longest: float  # seconds after which a playtest's round is over, with or without an outcome
    endless: bool = False  # whether reaching that is expected
    # Reads a user's own stages: for each, what to lay over `setup` to play it. Raises Refusal.
    stages: Callable[[Path], list[Setup]] | None = None


def blend(before: State, after: State, share: float) -> State:
    def between(a: Any, b: Any) -> Any:
        if type(a) is float and type(b) is float:
            return a + (b - a) * share
        if type(a) is tuple and type(b) is tuple and len(a) == len(b):
            if any(x != y for x, y in zip(a, b, strict=True) if type(y) is not float):
                return b
            return tuple(between(x, y) for x, y in zip(a, b, strict=True))
        return b

    return {key: b if (a := before.get(key, b)) == b else between(a, b) for key, b in after.items()}
