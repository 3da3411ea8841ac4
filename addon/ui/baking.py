"""Bake to Timeline: a replay, or a bot's round, becomes a new scene in the open file."""

from concurrent.futures import Future, wait
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import bpy

from ..play.film.order import Order
from ..play.replay import read_replay
from . import playing, pointing, task, until_reload
from .play_operators import game_named
from .preferences import slots_folder
from .task import Task, Verdict
from .untyped import blender

from_play: list[tuple[Order, Future[bytes]]] = []  # begun in a game, and waiting for their turn


class BakeTask(Task):
    title = "Baking"

    def __init__(self, order: Order, begun: Future[bytes] | None = None) -> None:
        self._order, self._begun = order, begun

    def work(self) -> None:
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
        libraries = set(bpy.data.libraries)
        with TemporaryDirectory(prefix="playset-", ignore_cleanup_errors=True) as folder:
            (file := Path(folder) / "baked.blend").write_bytes(self._blend)
            with blender.data.libraries.load(str(file)) as (held, wanted):
                wanted.scenes = held.scenes
        for library in set(bpy.data.libraries) - libraries:
            bpy.data.libraries.remove(library)
        scene: Any = wanted.scenes[0]
        if not bpy.app.background:
            blender.context.window.scene = scene
            if area := pointing.main_viewport():
                area.spaces.active.region_3d.view_perspective = "CAMERA"
                pointing.show_colours(area.spaces.active)
            bpy.ops.ed.undo_push(message="Bake to Timeline")
        baked = f'Baked {scene.frame_end} frames into the new scene "{scene.name}".'
        if fallbacks := self._order.fallbacks:
            return False, " ".join(
                [baked, *(f"{slot} is the built-in one: {why}" for slot, why in fallbacks)]
            )
        return True, f"{baked} Rendered shading shows its lights."


def bake_task(game: str, file: str, seed: int, start: float, end: float | None, fps: int) -> BakeTask:
    """Of the game's bot, of a replay file, or with neither of what was begun in play."""
    if from_play and not (game or file):
        return BakeTask(*from_play.pop(0))
    replay = None if game else read_replay(Path(bpy.path.abspath(file)))
    module = game_named(replay.game if replay else game).module
    subject = {"replay": replay.to_bytes()} if replay else {"seed": seed}
    part = {"start": start, "end": end, "fps": fps}
    return BakeTask(Order("bake", game=module, slots=slots_folder(), settings={}, **subject, **part))


def take_over(bakes: list[tuple[Order, Future[bytes]]]) -> None:
    """What was begun in a game goes on after it."""
    from_play.extend(bakes)
    if from_play and not bpy.app.timers.is_registered(_next):
        bpy.app.timers.register(_next)
        until_reload(_drop)


def _next() -> float | None:
    if from_play and not (task.running() or playing.visit):
        windows = [w for w in blender.context.window_manager.windows if not w.screen.is_temporary]
        with blender.context.temp_override(window=windows[0]):
            blender.ops.playset.bake("INVOKE_DEFAULT")
    return task.POLL_SECONDS if from_play else None


def _drop() -> None:
    while from_play:
        from_play.pop()[0].cancel()
    if bpy.app.timers.is_registered(_next):
        bpy.app.timers.unregister(_next)
