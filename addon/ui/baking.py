"""Bake to Timeline: a replay, or a bot's round, becomes a new scene in the open file."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import bpy
from bpy.props import FloatProperty, IntProperty, StringProperty
from bpy.types import Event, Menu, Operator

from ..play.bake.limits import FPS
from . import playing, task
from .build_operators import ARGUMENT
from .preferences import player_folder, slots_folder
from .session import session
from .task import Task, TaskOperator, Verdict
from .untyped import Context, blender

if TYPE_CHECKING:
    from concurrent.futures import Future

    from ..play.film.order import Order

_from_play: list[tuple["Order", "Future[bytes]"]] = []  # begun in a game, and waiting for their turn


class BakeTask(Task):
    title = "Baking"

    def __init__(self, order: "Order", begun: "Future[bytes] | None" = None) -> None:
        self._order, self._begun = order, begun

    def work(self) -> None:
        from concurrent.futures import wait

        while self._begun and not wait([self._begun], task.POLL_SECONDS).done:
            self._advance(self._order.progress)
        self._blend = self._begun.result() if self._begun else self._order.run(self._advance)

    def _advance(self, share: float) -> None:
        self.progress = share, "the round"

    def interrupt(self) -> None:
        self._order.cancel()

    def ready(self) -> bool:
        return task.can_add(self)

    def finish(self) -> Verdict:
        from tempfile import TemporaryDirectory

        libraries = set(bpy.data.libraries)
        with TemporaryDirectory(prefix="playset-") as folder:
            (file := Path(folder) / "baked.blend").write_bytes(self._blend)
            with blender.data.libraries.load(str(file)) as (held, wanted):
                wanted.scenes = held.scenes
        for library in set(bpy.data.libraries) - libraries:
            bpy.data.libraries.remove(library)
        scene: Any = wanted.scenes[0]
        if not bpy.app.background:
            window = blender.context.window
            window.scene = scene
            if views := [area for area in window.screen.areas if area.type == "VIEW_3D"]:
                largest = max(views, key=lambda area: area.width * area.height)
                largest.spaces.active.region_3d.view_perspective = "CAMERA"
            bpy.ops.ed.undo_push(message="Bake to Timeline")
        baked = f'Baked {scene.frame_end} frames into the new scene "{scene.name}".'
        return True, f"{baked} Rendered shading shows its colours and lights."


class PLAYSET_OT_bake(TaskOperator, Operator):
    """Turn a round into a new scene of ordinary keyframes, with its camera and lights"""

    bl_idname = "playset.bake"
    bl_label = "Bake to Timeline"

    filepath: StringProperty(subtype="FILE_PATH", options=ARGUMENT)
    directory: StringProperty(subtype="DIR_PATH", options=ARGUMENT)
    filter_glob: StringProperty(options=ARGUMENT)
    game: StringProperty(description="Its bot plays a round, in place of a replay", options=ARGUMENT)
    seed: IntProperty(name="Seed", description="Of the bot's round", default=1, options={"SKIP_SAVE"})
    start: FloatProperty(name="Start", description="In seconds", min=0, options={"SKIP_SAVE"})
    end: FloatProperty(
        name="End", description="In seconds. 0 is the round's end", min=0, options={"SKIP_SAVE"}
    )
    fps: IntProperty(name="Frame Rate", default=FPS, min=4, max=120)

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        layout.use_property_split = True
        for name in ("seed", "start", "end", "fps")[not self.game :]:
            layout.prop(self, name)
        layout.label(text="Times are in seconds. End 0 takes it all.")

    def invoke(self, context: Context, event: Event) -> set[Any]:
        from ..play.replay import SUFFIX

        if self.filepath or _from_play:
            return self.execute(context)
        if self.game:
            self.seed = session().seed
            return context.window_manager.invoke_props_dialog(self, confirm_text="Bake")
        self.filter_glob = f"*{SUFFIX}"
        if (folder := player_folder() / "replays").is_dir():
            self.directory = str(folder)
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def task(self, context: Context) -> Task:
        from ..play.film.order import Order
        from ..play.replay import read_replay
        from .play_operators import game_named

        if _from_play and not (self.game or self.filepath):
            return BakeTask(*_from_play.pop(0))
        replay = None if self.game else read_replay(Path(bpy.path.abspath(self.filepath)))
        module = game_named(replay.game if replay else self.game).module
        subject = {"replay": replay.to_bytes()} if replay else {"seed": self.seed}
        part = {"start": self.start, "end": self.end or None, "fps": self.fps}
        return BakeTask(Order("bake", game=module, slots=slots_folder(), settings={}, **subject, **part))


class PLAYSET_MT_bake(Menu):
    bl_label = "Bake to Timeline"

    def draw(self, context: Context) -> None:
        from ..games import GAMES

        self.layout.operator_context = "INVOKE_DEFAULT"
        self.layout.operator("playset.bake", text="Replay…", icon="FILE_MOVIE")
        self.layout.separator()
        for game in GAMES:
            self.layout.operator("playset.bake", text=f"Bot's {game.title}…").game = game.id


def take_over(bakes: list[tuple["Order", "Future[bytes]"]]) -> None:
    """What was begun in a game goes on after it."""
    _from_play.extend(bakes)
    if _from_play and not bpy.app.timers.is_registered(_next):
        bpy.app.timers.register(_next)


def _next() -> float | None:
    if _from_play and not (task.running() or playing.visit):
        windows = [w for w in blender.context.window_manager.windows if not w.screen.is_temporary]
        with blender.context.temp_override(window=windows[0]):
            blender.ops.playset.bake("INVOKE_DEFAULT")
    return task.POLL_SECONDS if _from_play else None


@bpy.app.handlers.persistent
def _drop(*_: object) -> None:
    while _from_play:
        _from_play.pop()[0].cancel()
    if bpy.app.timers.is_registered(_next):
        bpy.app.timers.unregister(_next)


def attach() -> None:
    bpy.app.handlers.load_pre.append(_drop)


def detach() -> None:
    bpy.app.handlers.load_pre.remove(_drop)
    _drop()


CLASSES = (PLAYSET_OT_bake, PLAYSET_MT_bake)
