"""In a worker: a fitted model as a .blend to edit, and the edited objects as a GLB again."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ..core import compat, transforms
from ..core.findings import Refusal
from ..core.glb import to_glb
from ..core.measure import bounds, standing
from ..core.model import Clip, Json, Model, Node, Track
from ..core.pose import Surface
from ..slots.blender.convert import read_with_blender
from ..slots.blender.library import write_model
from ..slots.fit.sockets import mark_joint
from ..slots.gltf import read_gltf
from .extract import extract


def lend(glb: str, target: str, fps: int, jointed: bool) -> Json:
    """Returns what Blender's objects cannot hold."""
    model = read_gltf(Path(glb)).model
    # Stand-ins are no part of the artist's model, and the next fit makes them again.
    model.clips = [clip for clip in model.clips if not clip.extras.get("stand_in")]
    if root := model.node("stand_in"):
        _dissolve(model, root)
    for skin in (skin for skin in model.skins if model.node(skin.name)):
        skin.name += " rig"  # or a new armature would take that object's name
    _key_everything(model)
    for track in (track for clip in model.clips for track in clip.tracks if track.times[0] > 0):
        _hold_from_start(track)
    if jointed:
        mark_joint(model)
    others = {key: value for key, value in model.asset_extras.items() if key not in model.credits}
    kept = {"credits": model.credits, "extras": model.extras, "asset_extras": others}
    kept["clips"] = {clip.name: clip.extras for clip in model.clips}
    write_model(model, Path(target), "model", fps, weld=True)
    return kept


def take_back(order: Json, record: Json, cage: str, target: str) -> Json:
    """Returns the reader's warnings, and the model's bounds in its cage."""
    extract(order)
    _put_at_rest(record["rest"])
    bpy.ops.wm.save_mainfile()
    reading = read_with_blender(Path(order["out"]))
    model, names = reading.model, record["names"]
    if reading.missing_textures:
        missing = ", ".join(reading.missing_textures)
        raise Refusal(f"Nothing was saved, as textures are missing: {missing}.", "Find or remove them.")
    if not model.triangle_count:
        raise Refusal("Nothing was saved, as no mesh of the model shows in renders.")
    bones = set(model.bones)
    if frame := next((node for node in model.nodes if node.name == cage and node not in bones), None):
        _stand_on(model, frame)
    _rename((node for node in model.nodes if node not in bones), names["objects"])
    _rename(model.meshes, names["meshes"] | names["objects"])
    _rename(model.skins, names["objects"])
    _rename(model.images, names["images"])
    for material in model.materials:
        material.json["name"] = names["materials"].get(material.name, material.name)
    model.clips = _whole_clips(model.clips, names["actions"])
    model.credits, model.extras, model.asset_extras = (
        record[key] for key in ("credits", "extras", "asset_extras")
    )
    Path(target).write_bytes(to_glb(model))
    low, high = bounds(standing(Surface(model)))
    warnings = [finding.message for finding in reading.findings if finding.level != "note"]
    return {"warnings": warnings, "bounds": {"min": low.tolist(), "max": high.tolist()}}


def _key_everything(model: Model) -> None:
    """In Blender, what an action leaves unkeyed stays as the one before had it."""
    moved = {(track.node, track.path): None for clip in model.clips for track in clip.tracks}
    for clip in model.clips:
        own = {(track.node, track.path) for track in clip.tracks}
        clip.tracks += [
            Track(node, path, np.zeros(1), np.array([getattr(node, path)]))
            for node, path in moved
            if path != "weights" and (node, path) not in own
        ]


def _hold_from_start(track: Track) -> None:
    """A glTF clip begins at 0 and an action at its first key, which would shorten it."""
    first = track.values[:1]
    if track.interpolation == "CUBICSPLINE":
        first, track.values = track.values[:3] * [[0], [1], [0]], track.values.copy()
        track.values[0] = 0
    track.times, track.values = np.append(0, track.times), np.vstack([first, track.values])


def _put_at_rest(rest: dict[str, Json]) -> None:
    """An animated object is wherever the current frame has it, which would be taken for its rest."""
    for thing in bpy.data.objects:
        data = thing.animation_data
        if data and data.action and thing.name in rest:
            keyed = {curve.data_path for _, curves in compat.action_curves(data.action) for curve in curves}
            data.use_tweak_mode = False
            # An action that is on no track would be lost to its object.
            strip = data.nla_tracks.new().strips.new(data.action.name, 0, data.action)
            if slot := getattr(data, "action_slot", None):
                strip.action_slot = slot  # pyright: ignore[reportAttributeAccessIssue]
            data.action, data.use_nla = None, False
            for path in keyed & rest[thing.name].keys():
                setattr(thing, path, rest[thing.name][path])


def _dissolve(model: Model, holder: Node) -> None:
    for node in model.nodes:
        if node.parent is holder:
            node.parent = holder.parent
    model.remove({holder})


def _stand_on(model: Model, cage: Node) -> None:
    """Makes the cage's place the origin, also for what the artist added without a parent."""
    loose = [node for node in model.roots if node is not cage]
    if loose and not np.allclose(cage.world_matrix(), np.eye(4)):
        holder = Node("added", None, *transforms.decompose(np.linalg.pinv(cage.world_matrix())))
        model.nodes.insert(0, holder)
        for node in loose:
            node.parent = holder
    _dissolve(model, cage)


def _rename(things: Iterable[Any], names: dict[str, str]) -> None:
    for thing in things:
        thing.name = names.get(thing.name, thing.name)


def _whole_clips(clips: list[Clip], names: dict[str, str]) -> list[Clip]:
    """Before Blender 4.4 a clip is one action for each object that it moves."""
    whole: dict[str, Clip] = {}
    # An action that the artist has named as a clip takes the place of the one that came with the model.
    own = {clip.name for clip in clips} - names.keys()
    for clip in clips:
        name = names.get(clip.name, clip.name)
        name = f"{name}.old" if clip.name in names and name in own else name
        joined = whole.setdefault(name, Clip(name, [], clip.extras))
        joined.tracks = list({(t.node, t.path): t for t in joined.tracks + clip.tracks}.values())
    return list(whole.values())
