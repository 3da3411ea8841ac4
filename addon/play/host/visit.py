"""A session in a window, from Play until the file is as it was."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import bpy
import gpu

from ...jobs.game import Game
from ..desk import Desk
from ..hud.painter import Painter
from ..replay import Replay
from ..session import Session
from ..store import Store
from ..texts import language_of
from . import recovery
from .events import Events
from .looks import SETTLING_FRAMES, Chooser
from .viewport import Viewport

_blender: Any = bpy
IDLE_SECONDS = 0.1  # between frames of a menu while another program has the focus
LONGEST_WAIT = 60.0  # for shaders, before a round goes on without them


class Visit:
    def __init__(
        self,
        window: Any,
        game: Game,
        slots: Path,
        store: Store,
        replay: Replay | None,
        watch: bool,
        picked: Path | None = None,
    ) -> None:
        self.window, self._store = window, store
        self.closed = False
        # What the player left for: ("fill", slot), ("replay", "") or ("pick", label).
        self.next: tuple[str, str] | None = None
        self.frames = 0
        self._shapes: list[Any] = []
        self._drawn = True
        self._failure: Exception | None = None
        self._look: tuple[str, bool] | None = None
        self.warming, self._warm_until, self._look_since = False, 0, 0.0
        unkept = self._keep_work()
        with ExitStack() as stack:
            self.viewport = Viewport(window)
            stack.callback(self.viewport.settle)
            self.session = Session(game, slots, store, self._desk(picked), replay, watch, live=True)
            stack.callback(self.session.close)
            stack.callback(self.viewport.give_back)
            self.viewport.take(self.session.stage.scene)
            self.events = Events(self.session, window)
            stack.callback(self.events.close)
            self.painter = Painter()
            stack.callback(self.painter.close)
            views = _blender.types.SpaceView3D
            handler = views.draw_handler_add(self._draw, (), "WINDOW", "POST_PIXEL")
            stack.callback(views.draw_handler_remove, handler, "WINDOW")
            self._chooser = Chooser(self.session.settings, _gpu_name())
            self._follow_look()
            if unkept:
                self.session.tell(unkept[0], reason=unkept[1])
            self._cleanup = stack.pop_all()
        self._last = time.perf_counter()

    def close(self) -> None:
        """Safe to call twice. Every part is closed even if one fails."""
        self.closed = True
        self._cleanup.close()

    def take(self, event: Any) -> None:
        """One of the window's events. Raises whatever the game does, in a frame or while drawn."""
        if self._failure:
            raise self._failure
        if event.type == "TIMER":
            self._tick()
            return
        self.events.take(event, self.viewport.region)
        if event.type == "WINDOW_DEACTIVATE":
            self._drawn = True  # a minimised window is never drawn, and its sound must still pause

    def _tick(self) -> None:
        """Blender handles its input, then its timers, then draws: a frame made here is the freshest."""
        session, now = self.session, time.perf_counter()
        resting = not self.events.focused and session.screen != "play"
        if not self._drawn or session.leaving or (resting and now - self._last < IDLE_SECONDS):
            return
        seconds, self._last = now - self._last, now
        # Until its shaders are ready EEVEE draws little or nothing, and does that very fast.
        compiling = self._look == ("rich", True) and bpy.app.is_job_running("SHADER_COMPILATION")
        if session.round:
            self._judge(seconds, fair=not (resting or compiling or session.assets.loading))
        waited = now - self._look_since
        blind = compiling and self.frames < self._warm_until and waited < LONGEST_WAIT
        session.blind_for = waited if blind else 0.0
        if blind:
            self._warm_until = self.frames + SETTLING_FRAMES
            seconds = 0.0 if session.screen == "play" else seconds  # nobody can play blind
        region = self.viewport.region
        scale = _blender.context.preferences.system.ui_scale
        self._shapes = session.frame(seconds, region.width, region.height, scale)
        self._follow_look()
        self.viewport.follow_camera()
        self.events.follow_grab(region)
        self.frames += 1
        self._drawn = False
        region.tag_redraw()

    def _draw(self) -> None:
        if _blender.context.window != self.window or self._failure:
            return
        self._drawn = True
        try:
            region = _blender.context.region
            self.painter.draw(self._shapes, region.width, region.height)
        except Exception as error:  # play cannot be left while Blender draws; the next event raises it
            self._failure = error

    def _judge(self, seconds: float, fair: bool) -> None:
        session = self.session
        before, playing = dict(session.settings.memory), session.screen == "play"
        if self._chooser.measure(seconds, fair, playing) and playing:
            session.tell("look.fast")
        if session.settings.memory != before:
            session.attempt(lambda: self._store.save_settings(session.settings))

    def _follow_look(self) -> None:
        stage, begun = self.session.stage, bool(self._look and self._look[1] and self.session.round)
        look = self._chooser.look if self.session.round else "fast"
        if (look, bool(self.session.round)) != self._look:
            self._look = look, bool(self.session.round)
            stage.set_look(look)
            self.viewport.set({f"shading.{k}": v for k, v in stage.viewport_shading().items()})
            self._warm_until, self._look_since = self.frames + SETTLING_FRAMES, time.perf_counter()
        # Before a round too: a game may have no title screen.
        # But after its first picture, which need not wait for that.
        warm = begun and (self.session.screen == "title" or self.frames < self._warm_until)
        if warm != self.warming:
            self.warming = warm
            stage.warm_up(warm)

    def _keep_work(self) -> tuple[str, str] | None:
        """What to tell the player, if anything. A full disk does not forbid play."""
        try:
            if recovery.unsaved() and (left_out := recovery.write(self._store.folder / "recovery")):
                return "problem.tiled", ", ".join(left_out)
        except OSError as error:
            return "problem.recovery", error.strerror or str(error)
        return None

    def _desk(self, picked: Path | None) -> Desk:
        manager, operators = _blender.context.window_manager, _blender.ops.wm
        return Desk(
            language=language_of(bpy.app.translations.locale),
            copy=lambda text: setattr(manager, "clipboard", text),
            paste=lambda: manager.clipboard,
            open_url=lambda url: self._try(lambda: operators.url_open(url=url)),
            open_folder=lambda folder: self._try(lambda: operators.path_open(filepath=str(folder))),
            fill_slot=lambda slot: self._leave_for("fill", slot),
            open_replay=lambda: self._leave_for("replay", ""),
            pick_file=lambda label: self._leave_for("pick", label),
            picked=picked,
        )

    def _try(self, open_it: Callable[[], object]) -> None:
        try:
            open_it()
        except RuntimeError as error:  # such as a desktop with no browser
            self.session.tell("problem.other", reason=str(error).strip().splitlines()[-1])

    def _leave_for(self, what: str, detail: str) -> None:
        self.next = what, detail
        self.session.leave()


def _gpu_name() -> str:
    platform = gpu.platform
    return f"{platform.renderer_get()}, {platform.version_get()}, Blender {bpy.app.version_string}"
