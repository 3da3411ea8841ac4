"""The controls of a shot's replay."""

from __future__ import annotations

from collections.abc import Set
from typing import TYPE_CHECKING

from .....play.hud import results
from .....play.hud.pen import BOLD, MIDDLE, RIGHT
from .....play.hud.rect import FILL, Rect
from .....play.hud.widgets import button, chip, choice, slider
from ..sounds import Sounds
from ..theme import NEON
from .activity import MARGIN
from .drawings import Hint, disc, plate

if TYPE_CHECKING:
    from ..director import Director

SPEEDS = 0.1, 0.25, 0.5, 1.0
HEIGHT = 92
_STEP = 0.01  # seconds, of a drag or an arrow
_DEEPER = 0.25  # a sound's pitch follows the speed to this power: slow motion is deep, but no rumble


class Timeline:
    def __init__(self, director: Director) -> None:
        self._director, self._sounds = director, Sounds({})

    @property
    def is_open(self) -> bool:
        return self._director.show.replay.is_open

    def open(self, index: int = -1) -> None:
        replay = self._director.show.replay
        if replay.shots:
            replay.open(index)
        else:
            self._director.session.tell("replay.none")

    def open_shot(self, number: int) -> float | None:
        """Its seconds, or None if it has not been played yet."""
        replay = self._director.show.replay
        if len(replay.shots) < number:
            return None
        self.open(number - 1)
        self._director.session.held = True
        return replay.duration

    def close(self) -> None:
        self._director.show.replay.close()

    def sound(self) -> None:
        """Once a frame, while it is open."""
        replay = self._director.show.replay
        for sound in self._sounds({}, replay.passed):
            self._director.session.mixer.play(sound._replace(pitch=sound.pitch * replay.speed**_DEEPER))

    def hints(self) -> tuple[Hint, ...]:
        keys, text = self._director.keys, self._director.session.text
        return (
            (keys("replay"), text("replay.close")),
            (keys("shoot"), text("replay.toggle")),
            (keys("left", "right"), text("replay.other")),
            (keys("forward", "back_up"), text("replay.speed")),
        )

    def draw(self, room: Rect, tapped: Set[str]) -> None:
        hud, replay = self._director.session.hud, self._director.show.replay
        index, count = replay.index or 0, len(replay.shots)
        words = hud.text("replay.shot", number=index + 1, count=count)
        hud.stamp(chip, room.place(room.width, 30, down=0), "film", words, NEON, hud.theme.on_accent)
        panel = room.place(min(680, hud.area.width - 2 * MARGIN), HEIGHT, down=1)
        hud.stamp(plate, panel)
        line, row = panel.inset(12, 9).rows(FILL, 34, gap=6)
        track, figure = line.columns(FILL, 92)
        time = slider(hud, "timeline", track, replay.time, 0, max(replay.duration, _STEP), _STEP)
        for mark in replay.marks:  # where a ball drops
            x = track.x + 10 + (track.width - 20) * mark / replay.duration
            disc(hud, (x, track.y + 2), 6, NEON)
        if "timeline" in hud.busy():
            replay.time, replay.playing = time, False
        hud.label(figure, f"{replay.time:.1f} / {replay.duration:.1f} s", 13, face=BOLD, align=RIGHT)

        earlier, toggle, later, between, close = row.columns(36, 52, 36, FILL, 36, gap=6)
        session, bake = self._director.session, Rect(panel.right - 212, panel.y - 52, 212, 46)
        hud.stamp(plate, bake)
        bake = bake.inset(6)
        results.making_row(session, bake, 6, ("share.bake", "cube", lambda: session.sharing.bake(index + 1)))
        icon = "pause" if replay.playing else "play"
        if button(hud, "replay.toggle", toggle, icon=icon, style="main") or "shoot" in tapped:
            if not replay.playing and replay.time >= replay.duration - _STEP:
                replay.time = 0.0
            replay.playing = not replay.playing
        names = {f"{speed:g}": f"{speed:g}×" for speed in SPEEDS}
        at = min(range(len(SPEEDS)), key=lambda n: abs(SPEEDS[n] - replay.speed))
        if picked := choice(
            hud, "speed", between.place(min(240, between.width), 34, MIDDLE), names, f"{SPEEDS[at]:g}"
        ):
            replay.speed = float(picked)
        elif change := ("forward" in tapped) - ("back_up" in tapped):
            replay.speed = SPEEDS[min(max(at + change, 0), len(SPEEDS) - 1)]
        for name, cell, other in (("left", earlier, index - 1), ("right", later, index + 1)):
            there = 0 <= other < count
            if (button(hud, f"replay.{name}", cell, icon=name, enabled=there) or name in tapped) and there:
                self.open(other)
        if button(hud, "replay.close", close, icon="close") or "back" in tapped:
            self.close()
