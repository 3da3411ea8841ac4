"""Evaluates objects into plain meshes: modifiers applied, curves, text and instances made real."""

# Blender's stubs cannot tell one kind of node, socket or data from another by its `type`.
# pyright: reportAttributeAccessIssue=false, reportArgumentType=false

from dataclasses import dataclass, field

import bpy
import numpy as np
from bpy.types import Mesh, Object

from ...core.findings import Finding
from .arrays import corner_normals, positions
from .objects import extras, rig_of


@dataclass(eq=False)
class Shape:
    """A mesh of our own, free to change, and what a mesh alone does not say."""

    name: str
    mesh: Mesh
    world: np.ndarray  # of the first object that shows it
    groups: list[str] = field(default_factory=list)
    # By shape key: how far it moves each vertex, and each corner's normal.
    morphs: dict[str, tuple[np.ndarray, np.ndarray]] = field(default_factory=dict)
    extras: dict | None = None


@dataclass
class Instance:
    name: str
    holder: Object
    world: np.ndarray
    shape: Shape


def evaluate(shown: list[Object], findings: list[Finding]) -> tuple[dict[Object, Shape], list[Instance]]:
    for thing in shown:
        for modifier in thing.modifiers:
            skins = modifier.type == "ARMATURE" and thing.type == "MESH"
            modifier.show_viewport = modifier.show_render and not skins
        if thing.parent_type == "ARMATURE" and thing.type == "MESH" and (rig := rig_of(thing)):
            thing.parent_type = "OBJECT"
            skin = thing.modifiers.new("Armature", "ARMATURE")
            skin.object, skin.show_viewport = rig, False
        if _keys(thing):
            thing.show_only_shape_key, thing.active_shape_key_index = True, 0
    graph = bpy.context.evaluated_depsgraph_get()
    shapes: dict[Object, Shape] = {}
    shared: dict[object, Shape] = {}
    for thing in shown:
        # What is parented to an instancer of vertices or faces shows only as its instances.
        stamp = thing.parent and thing.parent.instance_type in ("VERTS", "FACES")
        if thing.type != "MESH" or stamp or (thing.is_instancer and not thing.show_instancer_for_render):
            continue
        key = thing if thing.modifiers else (thing.data, *(slot.material for slot in thing.material_slots))
        if key not in shared:
            shared[key] = shape = _shape(thing.data.name, thing.evaluated_get(graph))
            shape.groups, shape.extras = [group.name for group in thing.vertex_groups], extras(thing.data)
            _add_morphs(shape, thing, findings)
        shapes[thing] = shared[key]
    instances, holders = [], set(shown)
    for each in bpy.context.evaluated_depsgraph_get().object_instances:
        if each.is_instance and each.object.type == "MESH" and each.parent.original in holders:
            holder, key = each.parent.original, each.object.data.as_pointer()
            if key not in shared:
                shared[key] = _shape(each.object.name, each.object)
            world = np.array(each.matrix_world)
            if holder.type != "MESH" and holder not in shapes and np.allclose(world, holder.matrix_world):
                shapes[holder] = shared[key]  # a curve or text shows its surface as an instance
            else:
                instances.append(
                    Instance(f"{each.object.name}.{len(instances):03}", holder, world, shared[key])
                )
    return (
        {thing: shape for thing, shape in shapes.items() if len(shape.mesh.polygons)},
        [instance for instance in instances if len(instance.shape.mesh.polygons)],
    )


def _shape(name: str, evaluated: Object) -> Shape:
    mesh = bpy.data.meshes.new_from_object(evaluated)
    for i, slot in enumerate(evaluated.material_slots[: len(mesh.materials)]):
        mesh.materials[i] = slot.material.original if slot.material else None
    return Shape(name, mesh, np.array(evaluated.matrix_world))


def _keys(thing: Object) -> list[bpy.types.ShapeKey]:
    keys = thing.data.shape_keys if thing.type == "MESH" else None
    return list(keys.key_blocks) if keys and keys.use_relative else []


def _add_morphs(shape: Shape, thing: Object, findings: list[Finding]) -> None:
    """Each shape key goes through the modifiers on its own, which Blender's exporter cannot do."""
    keys, forms = _keys(thing), {}
    for index, key in enumerate(keys):
        thing.active_shape_key_index = index
        thing.update_tag(refresh={"DATA"})
        mesh = thing.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
        if (len(mesh.vertices), len(mesh.loops)) == (len(shape.mesh.vertices), len(shape.mesh.loops)):
            forms[key.name] = positions(mesh), corner_normals(mesh)
    for key in keys[1:]:
        if key.name not in forms or key.relative_key.name not in forms:
            message = (
                f'Shape key "{key.name}" of {thing.name} is left out: a modifier changes its vertex count.'
            )
            findings.append(Finding("warning", "file.shape_key", message, fix="Apply that modifier."))
        elif not key.mute:
            form, base = forms[key.name], forms[key.relative_key.name]
            shape.morphs[key.name] = form[0] - base[0], form[1] - base[1]
