"""Chooses the Rich or the Fast look from how long frames take. Plain logic: it touches no Blender."""

import statistics
from collections import deque

from ..store import Settings

SOFTWARE = ("llvmpipe", "softpipe", "lavapipe", "swiftshader", "software", "basic render", "gdi generic")
SETTLING_FRAMES = 5  # after Rich begins; these compile shaders
FREEZE_SECONDS = 2.0
TRIAL_SECONDS, TRIAL_RATE = 1.0, 40  # frames a second that Rich must reach to be chosen
WATCH_SECONDS, WATCH_RATE = 3.0, 24  # and to be kept
FEWEST_FRAMES = 3  # so that one hitch is no verdict


def forget(settings: Settings) -> None:
    for key in [key for key in settings.memory if key.startswith("look.")]:
        del settings.memory[key]


class Chooser:
    def __init__(self, settings: Settings, gpu: str) -> None:
        """`gpu` names the card, its driver and Blender's version: a verdict holds for these alone."""
        self._settings, self._key = settings, f"look.{gpu}"
        self._software = any(name in gpu.lower() for name in SOFTWARE)
        self._wanted = settings.look
        self._frames: deque[float] = deque()
        self._settling = SETTLING_FRAMES
        self._on_trial = False

    @property
    def look(self) -> str:
        if self._settings.look != "auto":
            return self._settings.look
        if self._on_trial:
            return "rich"
        return "fast" if self._software or self._settings.memory.get(self._key) != "rich" else "rich"

    def measure(self, seconds: float, fair: bool = True, playing: bool = False) -> bool:
        """Takes the time of the frame just shown, and says whether Rich has just been given up.

        A frame is not `fair` if something else held it up, such as models being made.
        """
        memory = self._settings.memory
        if self._settings.look != self._wanted:  # choosing Auto anew measures anew
            self._wanted, self._on_trial, self._settling = self._settings.look, False, SETTLING_FRAMES
            self._frames.clear()
            forget(self._settings)
        if self._wanted != "auto" or self._software:
            return False
        if memory.get(self._key) not in ("rich", "fast"):
            # Until Rich has passed, so that a trial that hangs or crashes is not tried again.
            memory[self._key], self._on_trial = "fast", True
            return False
        if self.look == "fast":
            return False
        if self._settling:
            self._settling -= 1
            # A first freeze fills the driver's shader cache. A second means that there is none.
            return seconds > FREEZE_SECONDS and not self._on_trial and self._decide("fast")
        if not fair or not (self._on_trial or playing):
            self._frames.clear()
            return False
        span, rate = (TRIAL_SECONDS, TRIAL_RATE) if self._on_trial else (WATCH_SECONDS, WATCH_RATE)
        self._frames.append(seconds)
        if sum(self._frames) < span or len(self._frames) < FEWEST_FRAMES:
            return False
        return self._decide("rich" if statistics.median(self._frames) <= 1 / rate else "fast")

    def _decide(self, verdict: str) -> bool:
        self._settings.memory[self._key], self._on_trial = verdict, False
        self._frames.clear()
        return verdict == "fast"
