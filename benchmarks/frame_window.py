"""The half of frame.py that runs inside Blender's window."""

import runpy
import statistics
import time
from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any

import bpy

SIZE, RATE, SEED = (1920, 1080), 60, 1
LONGEST_SECONDS = 120
AFTER_BREAK = 20  # seconds, in which the computer plans its reply
PARTS = ("sim", "view", "sound", "HUD layout", "HUD drawing", "depsgraph")


def plain_objects() -> Callable[[], float]:
    """Puts 1,000 objects in the window's own scene. What it returns moves them, and gives the seconds."""
    mesh, layer = bpy.data.meshes["Cube"], bpy.context.view_layer
    things = [bpy.data.objects.new("plain", mesh) for _ in range(1000)]
    for thing in things:
        bpy.context.scene.collection.objects.link(thing)
    layer.update()

    def move() -> float:
        started = time.perf_counter()
        for index, thing in enumerate(things):
            thing.location = index, started, 0
        layer.update()
        return time.perf_counter() - started

    return move


def load_cataclysm(match: Any) -> None:
    """Crazy Tanks' bots save their largest shell, so in the second round it is loaded for them."""
    tank = match.tanks[match.active]
    if match.round == 2 and match.phase == "ready" and tank.ammo["cataclysm"]:
        tank.kind = "cataclysm"


def bot_round(visit: Any, move: Callable[[], float], speed: float) -> list[list[float]]:
    """Seconds by frame and part, and last those of the plain objects in the same second of the round.

    The HUD is laid out at SIZE, and drawn into too few pixels to count.
    """
    import gpu

    session, spent = visit.session, dict.fromkeys(PARTS, 0.0)

    def timed(part: str, work: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any, **options: Any) -> Any:
            started = time.perf_counter()
            result = work(*arguments, **options)
            spent[part] += time.perf_counter() - started
            return result

        return call

    session.assets.wait()
    layer, target = visit.window.view_layer, gpu.types.GPUOffScreen(4, 4)
    with target.bind():
        visit.painter.draw(session.frame(1 / RATE, *SIZE), *SIZE)
    if session.view.menus:  # a player comes to a round from its title screen
        session.home(session.rules.setup(SEED))
    for _ in range(2 * RATE):
        shapes = session.frame(1 / RATE, *SIZE)
        layer.update()
        with target.bind():
            visit.painter.draw(shapes, *SIZE)
    club = session.game.id == "club_no9"
    session.start(session.rules.setup(SEED) | ({"tour": True} if club else {}), "bot")
    session.speed, left = speed, session.rules.longest if club else LONGEST_SECONDS
    if session.game.id == "crazy_tanks":
        session.round.after_step = lambda: load_cataclysm(session.round.sim)
    session.stage.warm_up(False)
    layer.update()
    session.round.advance = timed("sim", session.round.advance)
    session.show.update = timed("view", session.show.update)
    session.mixer.play, session.mixer.update = (
        timed("sound", f) for f in (session.mixer.play, session.mixer.update)
    )
    frame, draw = timed("HUD layout", session.frame), timed("HUD drawing", visit.painter.draw)
    update, frames = timed("depsgraph", layer.update), []
    while not session.round.over and (left := left - speed / RATE) > 0:
        if club and session.show.replay.shots:
            left = min(left, AFTER_BREAK)
        if len(frames) % RATE == 0:  # a shared machine's speed drifts, so both sides are timed throughout
            plain = statistics.median(move() for _ in range(5))
        shapes = frame(1 / RATE, *SIZE)
        update()
        with target.bind():
            draw(shapes, *SIZE)
            gpu.state.active_framebuffer_get().read_color(0, 0, 1, 1, 4, 0, "UBYTE")  # waits, untimed
        spent["HUD layout"] -= spent["sim"] + spent["view"] + spent["sound"]  # all the rest of a frame
        frames.append([*spent.values(), plain])
        spent.update(dict.fromkeys(PARTS, 0.0))
    target.free()
    if session.game.id == "crazy_tanks" and all(tank.ammo["cataclysm"] for tank in session.round.sim.tanks):
        raise RuntimeError("No Cataclysm was fired in the timed round.")
    if club and not any(take.opening for take in session.show.replay.shots):
        raise RuntimeError("No break was played in the timed round.")
    return frames


def measure(job: dict[str, Any]) -> Generator[None, None, dict[str, Any]]:
    from playset.addon.ui import playing

    rounds = []
    with bpy.context.temp_override(window=bpy.context.window_manager.windows[0]):
        move = plain_objects()
        for _ in range(job["repeats"]):
            bpy.ops.playset.play(game=job["game"], watch=True)
            rounds.append(bot_round(playing.visit, move, job["speed"]))
            playing.leave()
    yield
    return {"blender": bpy.app.version_string, "parts": PARTS, "rounds": rounds}


if __name__ == "__main__":
    runpy.run_path(str(Path(__file__).with_name("inside.py")))["drive"](measure)
