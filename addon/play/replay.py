"""A round on disk: gzipped JSON with its inputs, and with sampled states and events.

The inputs repeat the round under the same rules. The states and events show it under any.
"""

import gzip
import json
import pickle
import zlib
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from ..core.findings import Refusal
from .rules import Event, Inputs, Models, Setup, State

FORMAT = 1
SUFFIX = ".playset"
SAMPLES_A_SECOND = 20
MAX_BYTES = 64 * 2**20  # unpacked
_TABLES, _LOOSE_SAMPLES = ("inputs", "states", "events"), 8


@dataclass
class Replay:
    game: str
    rate: int
    setup: Setup
    steps: int = 0
    outcome: str | None = None
    summary: dict[str, Any] = field(default_factory=dict)
    # Each of these is a list of rows that start with a step's number.
    models: list[list[Any]] = field(default_factory=list)  # measurements, at the start and at each swap
    inputs: list[list[Any]] = field(default_factory=list)  # held, pressed, values: when they change
    states: list[list[Any]] = field(default_factory=list)  # the keys that changed; null for those gone
    events: list[list[Any]] = field(default_factory=list)  # kind, data
    # A playtest's finding, and the step at which watching starts, just before it.
    remark: str = ""
    opens_at: int = 0

    @property
    def seconds(self) -> float:
        return self.steps / self.rate

    def to_bytes(self) -> bytes:
        text = json.dumps({"playset_replay": FORMAT, **vars(self)}, separators=(",", ":"))
        return gzip.compress(text.encode(), 6, mtime=0)


class Recorder:
    """Packs its rows as it goes. Loose, an hour's would stall each garbage collection for many frames."""

    def __init__(self, game: str, rate: int, setup: Setup, models: Models, first: State) -> None:
        self._latest = Replay(game, rate, setup)
        self._packed: list[bytes] = []  # these never leave memory
        self._every = max(1, round(rate / SAMPLES_A_SECOND))
        self._inputs, self._state = Inputs(), {}
        self.swap(models)
        self.sample(first)

    def swap(self, models: Models) -> None:
        self._latest.models.append([self._latest.steps, dict(models)])

    def note(self, kind: str, data: dict[str, Any]) -> None:
        self._latest.events.append([self._latest.steps, kind, data])

    def step(self, inputs: Inputs, events: list[Event]) -> bool:
        """Whether a sample is due. One is taken at each event too, so that picture and sound agree."""
        replay = self._latest
        if inputs != self._inputs:
            self._inputs = inputs
            replay.inputs.append(
                [replay.steps, sorted(inputs.held), sorted(inputs.pressed), dict(inputs.values)]
            )
        replay.steps += 1
        replay.events += [[replay.steps, *event] for event in events]
        return bool(events) or replay.steps % self._every == 0

    def sample(self, state: State) -> None:
        last, self._state = self._state, state
        changes = {key: _rounded(value) for key, value in state.items() if last.get(key) != value}
        if len((latest := self._latest).states) == _LOOSE_SAMPLES:
            self._packed.append(zlib.compress(pickle.dumps([getattr(latest, name) for name in _TABLES]), 1))
            latest.inputs, latest.states, latest.events = [], [], []
        latest.states.append([latest.steps, changes | {key: None for key in last if key not in state}])

    def replay(self, now: State) -> Replay:
        """All that has happened so far."""
        if self._latest.states[-1][0] != self._latest.steps:
            self.sample(now)
        whole = replace(self._latest, models=[*self._latest.models], inputs=[], states=[], events=[])
        parts = [pickle.loads(zlib.decompress(part)) for part in self._packed]
        for part in (*parts, [getattr(self._latest, name) for name in _TABLES]):
            for name, rows in zip(_TABLES, part, strict=True):
                getattr(whole, name).extend(rows)
        return whole


def _rounded(value: Any) -> Any:
    if type(value) is tuple:
        return [_rounded(item) for item in value]
    return round(value, 4) if type(value) is float else value


def tupled(values: dict[str, Any]) -> dict[str, Any]:
    """JSON has only lists."""
    return {key: tuple(value) if isinstance(value, list) else value for key, value in values.items()}


def read_replay(path: Path) -> Replay:
    try:
        with gzip.open(path) as file:
            text = file.read(MAX_BYTES + 1)
        if len(text) > MAX_BYTES:
            raise Refusal(f"{path.name} unpacks to over {MAX_BYTES // 2**20} MB, which is the limit.")
        table = json.loads(text)
        if table.pop("playset_replay") > FORMAT:
            raise Refusal(f"{path.name} is from a newer Playset.", "Update Playset.")
        replay = Replay(**table)
        _check(replay)
    except FileNotFoundError:
        raise Refusal(f"There is no file {path}.") from None
    except (
        OSError,
        EOFError,
        zlib.error,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        RecursionError,
    ):
        raise Refusal(f"{path.name} is not a Playset replay, or is damaged.") from None
    return replay


def _check(replay: Replay) -> None:
    plain = asdict(Replay("", 0, {}, outcome=replay.outcome and ""))
    rows = {"models": [dict], "inputs": [list, list, dict], "states": [dict], "events": [str, dict]}
    if any(type(getattr(replay, key)) is not type(value) for key, value in plain.items()):
        raise TypeError
    for key, kinds in rows.items():
        table = getattr(replay, key)
        steps = [0, *(row[0] for row in table), replay.steps]
        if any([*map(type, row)] != [int, *kinds] for row in table) or steps != sorted(steps):
            raise ValueError
    if not 0 <= replay.opens_at <= replay.steps:
        raise ValueError
    if replay.rate < 1 or replay.states[0][0] != 0 or replay.models[0][0] != 0 or "seed" not in replay.setup:
        raise ValueError
