"""Makes small files the way an artist would, in this process's Blender."""

import bpy
import numpy as np
from playset.addon.core.pose import Surface
from playset.addon.slots.blender.convert import read_with_blender


def add(name, data=None, parent=None, **settings):
    thing = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(thing)
    thing.parent = parent
    for key, value in settings.items():
        setattr(thing, key, value)
    return thing


def cube(name="cube", material=None, uvs=True, **settings):
    bpy.ops.mesh.primitive_cube_add(calc_uvs=uvs)
    thing = bpy.context.object
    thing.name = thing.data.name = name
    for key, value in settings.items():
        setattr(thing, key, value)
    if material:
        thing.data.materials.append(material)
    return thing


def material(name="paint"):
    """A new material, its tree and its Principled BSDF."""
    made = bpy.data.materials.new(name)
    if bpy.app.version < (5, 0):
        made.use_nodes = True
    return made, made.node_tree, made.node_tree.nodes["Principled BSDF"]


def rig(bones, name="rig", **settings):
    """From {name: (parent, head, tail)}."""
    thing = add(name, bpy.data.armatures.new(name), **settings)
    bpy.context.view_layer.objects.active = thing
    bpy.ops.object.mode_set(mode="EDIT")
    for bone_name, (parent, head, tail) in bones.items():
        bone = thing.data.edit_bones.new(bone_name)
        bone.head, bone.tail, bone.parent = head, tail, thing.data.edit_bones.get(parent or "")
    bpy.ops.object.mode_set(mode="OBJECT")
    return thing


def skin(armature, size=0.1):
    """A mesh with one triangle at the tail of each bone, moved by that bone alone."""
    bones = armature.data.bones
    points = [np.array(bone.tail_local) + step for bone in bones for step in np.eye(3) * size]
    mesh = bpy.data.meshes.new("body")
    mesh.from_pydata(points, [], np.arange(len(points)).reshape(-1, 3).tolist())
    body = add("body", mesh, armature)
    for i, bone in enumerate(bones):
        body.vertex_groups.new(name=bone.name).add([3 * i, 3 * i + 1, 3 * i + 2], 1.0, "REPLACE")
    body.modifiers.new("skin", "ARMATURE").object = armature
    return body


def act(owner, name, keys, assigned=False):
    """An action from {(holder, property): {frame: value}}."""
    for (holder, path), values in keys.items():
        for frame, value in values.items():
            setattr(holder, path, value)
            holder.keyframe_insert(path, frame=frame)
    action = owner.animation_data.action
    action.name, action.use_fake_user = name, True
    if not assigned:
        owner.animation_data.action = None
    return action


def saved(folder, name="model.blend"):
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / name), copy=True, relative_remap=False)
    return folder / name


def trip(folder):
    return read_with_blender(saved(folder))


def blender_points(frame=None):
    """Where Blender itself has every vertex of every mesh object, +Y up."""
    if frame is not None:
        bpy.context.scene.frame_set(int(frame), subframe=frame % 1)
    graph = bpy.context.evaluated_depsgraph_get()
    shown = (each for each in graph.object_instances if each.object.type == "MESH")
    points = [each.matrix_world @ v.co for each in shown for v in each.object.data.vertices]
    return np.array(points)[:, [0, 2, 1]] * (1, 1, -1)


def gap(a, b):
    """The furthest that a point of either cloud is from the other cloud."""
    a, b = np.unique(a, axis=0), np.unique(b, axis=0)
    squares = np.sum(a**2, axis=1)[:, None] + np.sum(b.astype(float) ** 2, axis=1) - 2 * a @ b.T
    return max(squares.min(axis=0).max(), squares.min(axis=1).max(), 0) ** 0.5


def points(model, clip=None, time=0.0):
    return Surface(model).at(clip and model.clip(clip), time).astype(float)


def checks(reading):
    return [finding.check for finding in reading.findings]
