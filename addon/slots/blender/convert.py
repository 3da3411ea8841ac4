"""Reads an FBX, OBJ or .blend into a Model."""

# Blender's stubs cannot tell one kind of node, socket or data from another by its `type`.
# pyright: reportAttributeAccessIssue=false, reportArgumentType=false

import tempfile
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Object

from ...core import transforms
from ...core.findings import Finding, Refusal
from ...core.model import Clip, Mesh, Model, Node, Track, distinct
from ..reading import Reading
from .actions import Performance, Stage, performances
from .hierarchy import Y_UP, Hierarchy, changing, go_to, object_matrix
from .materials import read_looks
from .meshes import to_mesh
from .objects import choose_objects, choose_scene, extras, rig_of
from .opening import empty_file, open_source
from .shapes import Shape, evaluate


def read_with_blender(path: Path, scene: str | None = None) -> Reading:
    """Replaces whatever file this process has open. Raises Refusal for a file that cannot be used."""
    path = path.absolute()
    reading = Reading(Model([]))
    with tempfile.TemporaryDirectory(prefix="playset-", ignore_cleanup_errors=True) as scratch:
        try:
            open_source(path, Path(scratch), reading)
            _read_scene(path, choose_scene(path, scene, reading), Path(scratch), reading)
        except Refusal:
            raise
        except Exception as error:  # a .blend can hold anything; the other slots must still build
            cause = str(error).strip().rpartition("\n")[2] or type(error).__name__
            fix = "Export it from Blender as a GLB."
            raise Refusal(
                f"{path.name} holds something that Playset cannot convert: {cause}.", fix
            ) from error
        finally:
            empty_file()
    reading.findings = distinct(reading.findings)
    reading.companions = distinct(reading.companions)
    reading.missing_textures = distinct(reading.missing_textures)
    return reading


def _read_scene(path: Path, scene: bpy.types.Scene, scratch: Path, reading: Reading) -> None:
    model = reading.model
    things, shown = choose_objects(scene, reading)
    # Objects that are left out may still move the model, as a hidden control rig does.
    everything = distinct([*things, *sorted(scene.objects, key=lambda thing: thing.name)])
    acts, strays = performances(everything, imported=path.suffix.lower() == ".fbx")
    if strays:
        message = f"Actions that move nothing in the model are left out: {', '.join(strays)}."
        fix = "To keep one, push it onto an NLA track of its object."
        reading.findings.append(Finding("note", "file.actions", message, fix=fix))
    stage = Stage(acts)
    # A rig with no clip keeps the pose that the artist gave it.
    for rig in (owner for owner in stage.owners if isinstance(owner, Object) and owner.pose):
        rig.data.pose_position = "REST"
    shapes, instances = evaluate([thing for thing in things if thing in shown], reading.findings)
    rigs = {thing: rig for thing in shapes if (rig := rig_of(thing))}
    tree = Hierarchy(things, rigs)
    tree.settle()
    model.nodes, model.extras = list(tree.nodes), extras(scene) or {}

    placed = [(tree.of[t], shape, np.array(t.matrix_world), rigs.get(t)) for t, shape in shapes.items()]
    for instance in instances:
        holder = tree.of[instance.holder]
        local = np.linalg.pinv(holder.world_matrix()) @ object_matrix(instance.world)
        model.nodes.append(Node(instance.name, holder, *transforms.decompose(local)))
        placed.append((model.nodes[-1], instance.shape, instance.world, None))
    weights = {thing: _morph_weights(thing, shape) for thing, shape in shapes.items() if shape.morphs}
    model.clips = _clips(acts, stage, tree, shapes, weights, scene.render.fps / scene.render.fps_base)

    looks = read_looks(distinct(shape for _, shape, _, _ in placed), path, scratch, reading)
    skins = {rig: tree.skin(rig) for rig in rigs.values()}
    meshes: dict[object, Mesh] = {}
    for node, shape, world, rig in placed:
        # What a node cannot hold goes into the vertices: shear, or a skinned mesh's place in its rig.
        own = node.world_matrix()
        matrix = np.linalg.inv(own) @ Y_UP @ world if np.linalg.det(own) else Y_UP
        matrix = Y_UP if not rig and np.allclose(matrix[:3, :3], Y_UP[:3, :3], atol=1e-4) else matrix
        key = shape, rig, matrix.tobytes()
        if key not in meshes:
            bones = [bone.name if bone.bone.use_deform else "" for bone in rig.pose.bones] if rig else []
            meshes[key] = to_mesh(shape, matrix, bones, looks)
        node.mesh, node.skin = meshes[key], skins.get(rig)
    for thing, values in weights.items():
        if mesh := tree.of[thing].mesh:
            mesh.weights = values


def _morph_weights(thing: Object, shape: Shape) -> list[float]:
    return [thing.data.shape_keys.key_blocks[name].value for name in shape.morphs]


def _clips(
    acts: list[Performance],
    stage: Stage,
    tree: Hierarchy,
    shapes: dict[Object, Shape],
    weights: dict[Object, list[float]],
    fps: float,
) -> list[Clip]:
    for armature in bpy.data.armatures if acts else ():
        armature.pose_position = "POSE"
    for thing in shapes if acts else ():
        thing.modifiers.clear()  # the meshes are taken; evaluating them on every frame would only cost time
    takes, morphs = [], []
    for act in acts:
        stage.play(act)
        frames, snapshots = act.frames(fps), []
        values: dict[Object, list[list[float]]] = {thing: [] for thing in weights}
        for frame in frames:
            go_to(frame)
            snapshots.append(tree.snapshot())
            for thing, rows in values.items():
                rows.append(_morph_weights(thing, shapes[thing]))
        takes.append((act.name, (frames - frames[0]) / fps, np.array(snapshots)))
        morphs.append(values)
    stage.play(None)
    clips = tree.clips(takes) if tree.nodes else []
    for clip, act, (_, times, _), values in zip(clips, acts, takes, morphs, strict=False):
        for thing, rows in values.items():
            clip.tracks += changing(tree.of[thing], "weights", times, np.array(rows), weights[thing])
        own = next((tree.of[b.owner] for b in act.bindings if b.owner in tree.of), None)
        if own and not clip.tracks:  # holding the rest pose is a clip too
            clip.tracks.append(Track(own, "translation", times[[0, -1]], np.tile(own.translation, (2, 1))))
        clip.extras = extras(act.bindings[0].action) or {}
    return [clip for clip in clips if clip.tracks]
