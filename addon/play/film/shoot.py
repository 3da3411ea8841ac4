"""A session with no window, played through in order to take its pictures."""

import math
import time
from bisect import bisect
from collections.abc import Generator
from pathlib import Path
from typing import Any

import numpy as np

from ...core.findings import Refusal
from ...jobs.game import Game
from ..assets import Asset
from ..hud.canvas import paint
from ..hud.hud import ROOMY
from ..playtest import play_round
from ..replay import Replay
from ..session import Session
from ..sound.cues import Sound
from ..sound.track import soundtrack, write_wav
from ..store import Settings
from .card import Card
from .exposure import expose, use_cycles
from .video import Video

RESULT_SECONDS = 3.0  # that a film stays on the result screen
LONGEST = 3600  # seconds into a replay that a film may reach
ENCODING = 0.06  # of a film's progress
SKIPPING_RATE = 30  # frames a second, through what is not filmed
LIVELY_SPAN, LIVELY_DELAY = 0.6, 0.2  # a still is taken this long after the busiest span of this length
EARLY = 0.1, 0.45  # and in this part of the round, while most of the level is still there


class Shoot:
    def __init__(
        self,
        game: Game,
        slots: Path,
        use_slots: bool,
        settings: Settings,
        replay: Replay | None,
        graphics: bool,
        scratch: Path,
        played: dict[str, dict[str, Any]] | None = None,
    ) -> None:
        """Without `graphics`, Cycles takes the pictures.

        `played` is the artist's models as a game showed them, whatever has become of the slots' files since.
        """
        self._graphics, self._scratch, self._played = graphics, scratch, played
        self.fallbacks: list[tuple[str, str]] = []  # a slot that shows its built-in model instead, and why
        session = self.session = Session(game, slots, replay=replay, settings=settings)
        session.filming, session.assets.use_slots = True, use_slots
        session.stage.set_look(settings.look if graphics else "rich")
        if not graphics:
            use_cycles(session.stage.scene)

    def __enter__(self) -> "Shoot":
        return self

    def __exit__(self, *_: object) -> None:
        # Blender 5.3 can crash if what a renderer still holds is removed.
        self.session.stage.scene.render.use_persistent_data = False
        self.session.close()

    def still(self, seed: int, width: int, height: int) -> Generator[float, None, np.ndarray]:
        session = self.session
        self.load(width, height)
        replay = play_round(session.game.id, session.rules, seed, session.assets.models)[0].replay()
        session.watch(replay)
        yield 0.2
        self._skip(liveliest(replay), width, height)
        return self._photograph(width, height)

    def proof(self, name: str, seed: int, width: int) -> Generator[float, None, np.ndarray]:
        self.load(*ROOMY)
        yield 0.2
        return self.session.view.proofs[name](self.session, self._photograph, seed, width)

    def card(self) -> Generator[float, None, np.ndarray]:
        session = self.session
        assert session.view.card
        self.load(*ROOMY)
        yield 0.2
        self._skip(self._length(), *ROOMY)
        yield 0.4
        session.view.card(session, card := Card(session.view.theme, self._photograph))
        return card.picture()

    def film(
        self, width: int, height: int, fps: int, start: float, end: float | None
    ) -> Generator[float, None, Path]:
        if not self._graphics:  # Cycles would take hours
            raise Refusal(
                "Blender found no graphics driver that works without a window.",
                "On Linux, install EGL and Mesa (libegl1 and libgl1-mesa-dri).",
            )
        session, video = self.session, Video(self._scratch, width, height, fps)
        self.load(width, height)
        session.stage.scene.display.render_aa = "FXAA"  # one pass, which in motion looks as good as five
        first = round(start * fps)
        last = max(first + 1, round(min(self._length(), end or math.inf) * fps))
        if last > LONGEST * fps:
            raise Refusal(f"A film reaches at most {LONGEST // 60} minutes into its replay.")
        heard: list[tuple[float, Sound]] = []
        session.mixer.play = lambda sound: heard.append((frame / fps, sound))
        for frame in range(last):
            session.notices.clear()  # they are for the player, not for whoever watches
            shapes = session.frame(1 / fps if frame else 0.0, width, height, min(height / ROOMY[1], 1.0))
            if frame >= first:
                video.add(paint(expose(session.stage.scene, width, height, self._scratch), shapes))
                yield (1 - ENCODING) * (frame + 1 - first) / (last - first)
        track = soundtrack(session.view.cues, heard, last / fps, session.assets.files)
        write_wav(sound_file := self._scratch / "sound.wav", track[len(track) * first // last :])
        video.write(path := self._scratch / "film.mp4", sound_file)
        return path

    def _length(self) -> float:
        view, played = self.session.view, self.session.round
        assert played
        return played.replay().seconds + (view.linger + RESULT_SECONDS) * view.menus

    def load(self, width: int, height: int) -> None:
        if not self.session.round:
            self._choose_models()
        while self.session.assets.loading or not self.session.round:
            self.session.frame(0.0, width, height)
            time.sleep(0.01)

    def _choose_models(self) -> None:
        assets = self.session.assets.wait()
        if self._played is not None:
            fresh, assets.own = assets.own, {}
            for name, fields in self._played.items():
                if asset := _revived(fields, fresh.get(name) or assets.built_in[name]) or fresh.get(name):
                    assets.own[name] = asset
        missed = assets.built_in.keys() - assets.own.keys()
        if not assets.own:  # a fault in slots.toml goes by the game's title
            missed.add(assets.game.title)
        self.fallbacks = [failure for failure in assets.failures if assets.use_slots and failure[0] in missed]

    def _skip(self, seconds: float, width: int, height: int) -> None:
        for _ in range(round(seconds * SKIPPING_RATE)):
            self.session.frame(1 / SKIPPING_RATE, width, height)

    def _photograph(self, width: int, height: int) -> np.ndarray:
        scene = self.session.stage.scene
        scene.eevee.taa_render_samples, scene.display.render_aa = 16, "8"  # one picture can afford more
        self.session.stage.resize(width, height)
        return expose(scene, width, height, self._scratch)


def _revived(fields: dict[str, Any], other: Asset) -> Asset | None:
    """None if the cache has lost it. A picture made during play goes with the game; `other` lends one."""
    glb, blend, picture = (fields[key] and Path(fields[key]) for key in ("glb", "blend", "picture"))
    if not glb.is_file() or (blend and not blend.is_file()):
        return None
    picture = picture if picture and picture.is_file() else other.picture
    return Asset(**fields | {"glb": glb, "blend": blend, "picture": picture})


def liveliest(replay: Replay) -> float:
    """In seconds."""
    times = [row[0] / replay.rate for row in replay.events]
    earliest, latest = (share * replay.seconds for share in EARLY)
    moments = [moment for moment in times if earliest <= moment <= latest] or [latest]
    busiest = max(moments, key=lambda moment: bisect(times, moment) - bisect(times, moment - LIVELY_SPAN))
    return busiest + LIVELY_DELAY
