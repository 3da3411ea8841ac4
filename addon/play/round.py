"""A round in motion: live from a sim, or played back from a replay. A view cannot tell which."""

import hashlib
import json
from collections.abc import Callable
from typing import Any

from .clock import Clock
from .replay import Recorder, Replay, tupled
from .rules import Event, Inputs, Models, Rules, Setup, State, blend


class Round:
    def __init__(
        self,
        game: str,
        rules: Rules,
        setup: Setup,
        models: Models,
        source: Callable[[], Inputs] | None,
        recorded: bool = True,
    ) -> None:
        """With no source of inputs, the game's bot plays. A round that is not `recorded` never grows."""
        self.setup, self.sim = setup, rules.start(setup, models)
        self._source = source or rules.bot(self.sim, setup["seed"])
        self._clock, self._recorded, self.steps = Clock(rules.rate), recorded, 0
        self.state = self._before = self._after = self.sim.state()
        self._recorder = Recorder(game, rules.rate, setup, models, self.state)
        self.after_step: Callable[[], object] | None = None
        self.last_step: int | None = None  # stop here even without an outcome

    @property
    def outcome(self) -> str | None:
        return self.sim.outcome

    @property
    def summary(self) -> dict[str, Any]:
        return self.sim.summary()

    @property
    def over(self) -> bool:
        return self.sim.outcome is not None or self.steps == self.last_step

    def advance(self, seconds: float, speed: float = 1.0) -> list[Event]:
        """Runs the steps that are due, and leaves `state` between the last two."""
        happened: list[Event] = []
        for left in reversed(range(self._clock.advance(seconds, speed))):
            if self.over:
                break
            inputs = self._source()
            events = self.sim.step(inputs)
            happened += events
            self.steps += 1
            sample = self._recorded and (self._recorder.step(inputs, events) or self.over)
            if sample or left < 2 or self.over:
                self._before, self._after = self._after, self.sim.state()
            if sample:
                self._recorder.sample(self._after)
            if self.after_step:
                self.after_step()
        self.state = self._after if self.over else blend(self._before, self._after, self._clock.share)
        return happened

    def swap(self, models: Models) -> None:
        if not self.over:
            self.sim.swap(models)
            if self._recorded:
                self._recorder.swap(models)
            self.state = self._before = self._after = self.sim.state()

    def note(self, kind: str, **data: Any) -> None:
        """Keeps something that the player did outside the sim, such as pausing, in the replay."""
        if self._recorded:
            self._recorder.note(f"player.{kind}", data)

    def replay(self) -> Replay:
        replay = self._recorder.replay(self.sim.state())
        replay.outcome, replay.summary = self.outcome, self.summary
        return replay

    def state_hash(self) -> str:
        return hashlib.sha256(json.dumps(self.sim.state(), sort_keys=True).encode()).hexdigest()[:16]


def rerun(replay: Replay, rules: Rules) -> Round:
    """Feeds a replay's inputs to today's rules, to the end."""
    changes = {
        step: Inputs(frozenset(h), frozenset(p), tupled(values)) for step, h, p, values in replay.inputs
    }
    swaps = [row for row in replay.models[1:]]
    inputs = Inputs()
    played = Round(replay.game, rules, replay.setup, replay.models[0][1], lambda: inputs)
    played.last_step = replay.steps
    while not played.over:
        while swaps and swaps[0][0] == played.steps:
            played.swap(swaps.pop(0)[1])
        inputs = changes.get(played.steps, inputs)
        played.advance(1 / rules.rate)
    return played


class Playback:
    def __init__(self, replay: Replay) -> None:
        self.setup, self.summary, self._replay = replay.setup, replay.summary, replay
        self._clock = Clock(replay.rate)
        self.steps = self._sample = self._event = 0
        self.state = self._before = self._changed({}, 0)
        self._after = self._changed(self._before, 1)

    def _changed(self, state: State, sample: int) -> State:
        changes = tupled(self._replay.states[min(sample, len(self._replay.states) - 1)][1])
        return {key: value for key, value in (state | changes).items() if value is not None}

    @property
    def over(self) -> bool:
        return self.steps >= self._replay.steps

    @property
    def outcome(self) -> str | None:
        return self._replay.outcome if self.over else None

    def advance(self, seconds: float, speed: float = 1.0) -> list[Event]:
        return self.skip_to(self.steps + self._clock.advance(seconds, speed))

    def skip_to(self, step: int) -> list[Event]:
        """Forwards only. Returns what happened on the way."""
        samples, events = self._replay.states, self._replay.events
        self.steps = min(step, self._replay.steps)
        while self._sample + 1 < len(samples) and samples[self._sample + 1][0] <= self.steps:
            self._sample += 1
            self._before, self._after = self._after, self._changed(self._after, self._sample + 1)
        start, end = samples[self._sample][0], samples[min(self._sample + 1, len(samples) - 1)][0]
        # Blended from the far end, so that what cannot blend changes when it did, and not a sample early.
        left = (end - self.steps - self._clock.share) / (end - start) if end > start else 1.0
        self.state = blend(self._after, self._before, left)
        first = self._event
        while self._event < len(events) and events[self._event][0] <= self.steps:
            self._event += 1
        return [
            Event(kind, data)
            for _, kind, data in events[first : self._event]
            if not kind.startswith("player.")
        ]

    def swap(self, models: Models) -> None:
        """What happened does not depend on the models that show it."""

    def note(self, kind: str, **data: Any) -> None:
        """A replay stays as it was recorded."""

    def replay(self) -> Replay:
        return self._replay
