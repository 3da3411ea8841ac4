"""The half of fps.py that runs inside Blender's window. The game's own operator and timer make each frame."""

import runpy
import time
from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any

import bpy
import numpy as np

SEED, LEAD_SECONDS = 1, 20
TURNS = {"fast": (5, 3), "rich": (3, 1)}  # for each repeat: how many, and the timed frames on each side
SWAY = 0.004  # of the camera's distance, in each frame


def in_view(visit: Any) -> dict[str, int]:
    """One pass over what the camera's frustum holds. Blender draws the copies of a mesh together."""
    visit.window.view_layer.update()  # or it may still hold what was shown only to compile its shaders
    stage, graph = visit.session.stage, visit.window.view_layer.depsgraph
    lens = stage.camera.calc_matrix_camera(graph, x=stage.width, y=stage.height)
    to_clip = np.array(lens @ stage.camera.matrix_world.inverted())
    meshes: dict[int, tuple[int, int]] = {}
    triangles = objects = 0
    for instance in graph.object_instances:
        thing = instance.object
        if thing.type != "MESH" or not instance.show_self:
            continue
        corners = np.c_[np.array(thing.bound_box), np.ones(8)] @ (to_clip @ np.array(instance.matrix_world)).T
        place, reach = corners[:, :3], corners[:, 3:]
        if (place > reach).all(axis=0).any() or (place < -reach).all(axis=0).any():
            continue
        if (key := (mesh := thing.data).as_pointer()) not in meshes:
            meshes[key] = len(mesh.loops) - 2 * len(mesh.polygons), max(len(mesh.materials), 1)
        triangles, objects = triangles + meshes[key][0], objects + 1
    return {"triangles": triangles, "objects": objects, "draw calls": sum(n for _, n in meshes.values())}


class Taker:
    """Stands in for a session's `frame`, and plays, or sways the camera over a still scene with no HUD."""

    def __init__(self, session: Any) -> None:
        self._stage, self._play = session.stage, session.frame
        self.plan: list[bool] = []  # whether each of the next frames is played
        self.lengths: list[tuple[float, float]] = []  # of those shown: by the clock, and in processor time
        self._planned, self._since = False, 0.0

    def __call__(self, seconds: float, *size: float) -> list[Any]:
        if self._planned:
            self.lengths.append((seconds, time.process_time() - self._since))
        self._planned, self._since = bool(self.plan), time.process_time()
        if not self.plan or self.plan.pop(0):
            return self._play(seconds, *size)
        eye, target, degrees = self._stage.viewpoint
        step = np.array(self._stage.axes[0]) * SWAY * np.linalg.norm(np.subtract(eye, target))
        self._stage.point_camera((eye + step).tolist(), target, degrees)
        return []


def until(visit: Any, condition: Callable[[], object]) -> Generator[None, None, None]:
    while not condition():
        if visit.closed:
            raise RuntimeError("The game stopped.")
        yield


def in_look(visit: Any, look: str, repeats: int) -> Generator[None, None, dict[str, Any]]:
    from playset.addon.play.clock import LONGEST_FRAME

    session, (turns, frames) = visit.session, TURNS[look]
    session.settings.look = look
    session.start(session.rules.setup(SEED), "bot")
    for _ in range(round(LEAD_SECONDS / LONGEST_FRAME)):
        session.frame(LONGEST_FRAME, session.stage.width, session.stage.height)
    first = visit.frames
    yield from until(visit, lambda: visit.frames >= first + 2 and not visit.warming)
    view = in_view(visit)
    taker = session.frame = Taker(session)
    # The first frame on each side is not timed: it may still pay for the other's.
    taker.plan = ([True] * (frames + 1) + [False] * (frames + 1)) * turns * repeats
    count = len(taker.plan)
    yield from until(visit, lambda: len(taker.lengths) == count)
    del session.frame
    if session.screen != "play" or session.stage.look != look:
        raise RuntimeError(f"The timed frames were not all of play in {look}.")
    lengths = np.reshape(taker.lengths, (-1, 2, frames + 1, 2))[:, :, 1:].mean(axis=2)
    return {"view": view, "pairs": (1 / lengths[..., 0]).tolist(), "work": lengths[..., 1].mean(0).tolist()}


def measure(job: dict[str, Any]) -> Generator[None, None, dict[str, Any]]:
    from playset.addon.ui import playing

    measured: dict[str, dict[str, Any]] = {game: {} for game in job["games"]}
    for game, looks in measured.items():
        with bpy.context.temp_override(window=bpy.context.window_manager.windows[0]):
            bpy.ops.playset.play(game=game, watch=True)
        visit = playing.visit
        visit.session.assets.wait()
        yield from until(visit, lambda visit=visit: visit.session.round)
        for look in job["looks"]:
            looks[look] = yield from in_look(visit, look, job["repeats"])
        playing.leave()
        yield
    return measured


if __name__ == "__main__":
    runpy.run_path(str(Path(__file__).with_name("inside.py")))["drive"](measure)
