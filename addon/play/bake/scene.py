"""Plays a round with no window, and writes it as a .blend that needs nothing else; and that as a GLB."""

import re
from collections.abc import Generator
from pathlib import Path
from typing import Any

import bpy

from ...core.findings import Refusal
from ..playtest import play_round
from ..session import Session
from ..stage.blocks import PREFIX, TAG
from .limits import BOT_SECONDS, span
from .watcher import Watcher

SIZE = 1920, 1080
# One clip, straight from the keys. Sampling, which is the default, plays the scene once for each object.
GLTF = {
    "export_animation_mode": "ACTIVE_ACTIONS",
    "export_force_sampling": False,
    "export_morph_normal": False,
    "use_active_scene": True,
    "export_cameras": True,
    "export_lights": True,
}
_WATCHING = 0.75  # of the progress
_SEEKING_RATE = 15  # frames a second, on the way to a shot
_blender: Any = bpy


def bake(
    session: Session,
    path: Path,
    fps: int,
    start: float,
    end: float | None,
    seed: int | None,
    shot: int | None,
) -> Generator[float, None, Path]:
    """Of the session's replay, or of the bot's round with that seed, or of one shot in either."""
    title, rules = session.game.title, session.rules
    if seed is not None:
        session.watch(play_round(session.game.id, rules, seed, session.assets.models)[0].replay())
        end = end or (start + BOT_SECONDS if rules.endless and shot is None else None)
    assert session.round
    length = session.round.replay().seconds + session.view.linger * session.view.menus
    if shot is not None:
        length, title = (yield from seek(session, shot)), f"{title} shot {shot}"
    frames, watcher = span(length, start, end, fps), Watcher(session.stage)
    for frame in range(frames.stop):
        session.frame(1 / fps if frame else 0.0, *SIZE)
        if frame in frames:
            watcher.see()
        if frame % 10 == 0:
            yield _WATCHING * frame / frames.stop

    scene = session.stage.scene
    staged, lights = list(scene.collection.children), list(scene.collection.objects)
    for n, share in enumerate(watcher.build(scene.collection)):
        if n % 20 == 0:
            yield _WATCHING + (0.98 - _WATCHING) * share
    for collection in staged:
        scene.collection.children.unlink(collection)
    for thing in lights:
        scene.collection.objects.unlink(thing)
    scene.camera, scene.render.fps = watcher.camera, fps
    scene.frame_start, scene.frame_end, scene.frame_current = 1, watcher.frame, 1
    scene.sync_mode, scene.eevee.taa_render_samples = "FRAME_DROP", 32
    scene["glTF2ExportSettings"] = GLTF  # which the exporter's dialog starts from
    _stand_alone(scene)
    scene.name = title
    bpy.data.libraries.write(str(path), {scene}, compress=True)
    return path


def seek(session: Session, shot: int) -> Generator[float, None, float]:
    played = session.round
    if not (played and (open_shot := session.view.open_shot)):
        raise Refusal(f"{session.game.title} has no shots to bake.")
    while (length := open_shot(session, shot)) is None:
        if played.over:
            raise Refusal(f"This round has no shot {shot}.")
        for _ in range(_SEEKING_RATE // 3):
            session.frame(1 / _SEEKING_RATE, *SIZE)
        yield 0.0
    return length


def _stand_alone(scene: Any) -> None:
    """Leaves it no library, no file outside, and no mark by which a stage would clear it away."""
    for block in bpy.data.user_map():
        if getattr(block, "animation_data", None) and block.animation_data.nla_tracks:
            block.animation_data_clear()  # a model's own clips, which the timeline would set going
    _blender.ops.object.make_local(type="ALL")
    for image in bpy.data.images:
        if image.is_dirty:
            image.pack()
    uses: dict[Any, list[Any]] = {}
    for block, users in bpy.data.user_map().items():
        for user in users:
            uses.setdefault(user, []).append(block)
    needed, waiting = {scene}, [scene]
    while waiting:
        found = set(uses.get(waiting.pop(), ())) - needed
        needed |= found
        waiting += found
    for block in needed:
        block.pop(TAG, None)
        block.use_fake_user = False
    # Out of the way first, so that the scene's own get the plain names.
    for n, thing in enumerate([thing for thing in bpy.data.objects if thing not in needed]):
        thing.name = f"~{n}"
    for block in sorted(needed, key=lambda block: block.name):
        if block.name.startswith(PREFIX):
            block.name = re.sub(r"\.\d+$", "", block.name.removeprefix(PREFIX))


def export_glb(blend: Path, path: Path) -> Path:
    with _blender.data.libraries.load(str(blend)) as (held, wanted):
        wanted.scenes = held.scenes
    (scene,) = wanted.scenes
    _blender.context.window.scene = scene
    _blender.ops.export_scene.gltf(filepath=str(path), **GLTF)
    return path
