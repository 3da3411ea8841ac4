"""Plays a round with no window, and writes it as a .blend that needs nothing else; and that as a GLB."""

import re
from collections.abc import Generator
from pathlib import Path
from typing import Any

import bpy

from ...core.findings import Refusal
from ..replay import Replay
from ..round import Round
from ..session import Session
from ..stage.blocks import PREFIX, TAG
from .limits import span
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
_KINDS = "objects", "collections", "meshes", "armatures", "materials", "images", "actions"
_blender: Any = bpy


def bake(
    session: Session,
    path: Path,
    fps: int,
    start: float,
    end: float | None,
    shot: int | None,
) -> Generator[float, None, Path]:
    """Of the session's replay, or of one shot in it."""
    title = session.game.title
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
    scene.camera.data.passepartout_alpha = 0.5
    scene.frame_start, scene.frame_end, scene.frame_current = 1, watcher.frame, 1
    scene.sync_mode, scene.eevee.taa_render_samples = "FRAME_DROP", 32
    scene["glTF2ExportSettings"] = GLTF  # which the exporter's dialog starts from
    _stand_alone(scene)
    scene.name = title
    _present(scene)
    bpy.ops.wm.save_as_mainfile(filepath=str(path), compress=True, copy=True)
    return path


def bots_round(session: Session, seed: int, seconds: float | None) -> Replay:
    """Played no further than is wanted."""
    rules = session.rules
    played = Round(session.game.id, rules, rules.setup(seed), session.assets.models, None)
    played.last_step = round(min(seconds + 1 if seconds else rules.longest, rules.longest) * rules.rate)
    while not played.over:
        played.advance(0.1)
    return played.replay()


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
    for block in _blender.data.user_map():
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
    for other in set(bpy.data.scenes) - needed:
        bpy.data.scenes.remove(other)
    bpy.data.batch_remove(
        [block for kind in _KINDS for block in getattr(bpy.data, kind) if block not in needed]
    )
    bpy.data.batch_remove(bpy.data.libraries[:])
    for block in sorted(needed, key=lambda block: block.name):
        if (
            not block.is_embedded_data
            and (name := re.sub(rf"^{PREFIX}|\.\d+$", "", block.name)) != block.name
        ):
            block.name = name


def _present(scene: Any) -> None:
    """So that it opens as a picture of the round: in its colours, through its camera, and with no bones."""
    layer = scene.view_layers[0]
    layer.update()
    parents = {thing.parent for thing in layer.objects}
    for thing in layer.objects:
        thing.select_set(False, view_layer=layer)
        # A holder would draw a dashed line to each thing that it holds.
        if thing.type == "ARMATURE" or (thing in parents and not (thing.data or thing.instance_collection)):
            thing.hide_set(
                True, view_layer=layer
            )  # the Outliner's eye, which leaves its children as they are
    for area in (area for screen in _blender.data.screens for area in screen.areas if area.type == "VIEW_3D"):
        view = area.spaces.active
        view.shading.color_type, view.region_3d.view_perspective = "TEXTURE", "CAMERA"


def export_glb(blend: Path, path: Path) -> Path:
    bpy.ops.wm.open_mainfile(filepath=str(blend), use_scripts=False)
    _blender.ops.export_scene.gltf(filepath=str(path), **GLTF)
    return path
