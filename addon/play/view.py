"""What the host asks of a game's view. It reads states and events, and never touches a sim."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, Protocol

from .rules import Event, Inputs, Setup, State

if TYPE_CHECKING:
    import numpy as np

    from .assets import Asset
    from .film.card import Card
    from .hud.hud import Hud
    from .hud.theme import Theme
    from .session import Session
    from .sound.cues import Cue, Sound
    from .stage.stage import Stage
    from .store import Settings
    from .texts import Translator

# Makes one picture from a session with its models loaded, given a camera (width, height), a seed and a width.
Proof = Callable[["Session", Callable[[int, int], "np.ndarray"], int, int], "np.ndarray"]
Screen = Literal["loading", "title", "play", "pause", "result"]
Texts = Mapping[str, tuple[str, str, str, str]]  # key -> English, Chinese, Japanese, Korean


class Show(Protocol):
    """The game's objects, lights and camera on a stage."""

    def set_models(self, assets: Mapping[str, Asset]) -> None:
        """Comes before the first `begin`, and again at each swap, when the round must look as it did."""
        ...

    def begin(self, setup: Setup) -> None:
        """Lays out a round. The title screen shows one too, in its first state."""
        ...

    def update(self, state: State, events: list[Event], seconds: float, screen: Screen) -> None:
        """Once a frame. While paused, `seconds` is 0."""
        ...


class Director(Protocol):
    """The game's screens, and what the player's controls mean."""

    def first_setup(self) -> Setup: ...

    def inputs(self, actions: Inputs) -> Inputs:
        """One step's input for the sim, from the actions that are held and pressed."""
        ...

    def frame(self, hud: Hud, events: list[Event], seconds: float) -> None:
        """Lays out the current screen, and acts on its buttons."""
        ...


class Listener(Protocol):
    def __call__(self, state: State, events: list[Event], /) -> Iterable[Sound]:
        """What is heard in one frame of a round. It may remember earlier frames."""
        ...


@dataclass(frozen=True)
class View:
    """A game's `view.view` module has one, named VIEW."""

    show: Callable[[Stage, Settings], Show]
    director: Callable[[Session], Director]
    theme: Theme
    texts: Texts
    cues: Mapping[str, Cue] = field(default_factory=dict)  # none makes a silent game
    sounds: Callable[[Setup], Listener] = lambda setup: lambda state, events: ()  # a new one for each round
    # What a round will shout, with its sizes, so that the letters can be made behind the title screen.
    shouts: Callable[[Translator], Iterable[tuple[str, float]]] = lambda text: ()
    # Without menus a game starts at once and Esc leaves. It has no loading art, notice or replay either.
    menus: bool = True
    linger: float = 1.2  # seconds between a round's end and its result screen
    card: Callable[[Session, Card], None] | None = None  # lays out the score card of a finished round
    # The round for "Play with This", in a game where the player chooses among the slots' models.
    featuring: Callable[[Session, str], Setup] = lambda session, slot: session.director.first_setup()
    # Starts the replay of a shot, counted from 1, and gives its seconds. None until it has been played.
    open_shot: Callable[[Session, int], float | None] | None = None
    proofs: Mapping[str, Proof] = field(default_factory=dict)  # its `view` package names them in PROOFS
