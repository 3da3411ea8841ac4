"""Turns an evaluated Blender mesh into glTF primitives."""

# Blender's stubs cannot tell one kind of node, socket or data from another by its `type`.
# pyright: reportAttributeAccessIssue=false

import bpy
import numpy as np

from ...core import transforms
from ...core.model import Mesh, Primitive
from .arrays import alike, corner_normals, positions, read
from .materials import Look
from .shapes import Shape


def to_mesh(
    shape: Shape, matrix: np.ndarray, bones: list[str], looks: dict[bpy.types.Material | None, Look]
) -> Mesh:
    """`matrix` takes the mesh into its node's space. With `bones`, vertex groups become influences."""
    mesh = shape.mesh
    linear = matrix[:3, :3]
    for_normals = np.linalg.pinv(linear)
    corners = read(mesh.loop_triangles, "loops", 3, np.int32)[:, :: -1 if np.linalg.det(linear) < 0 else 1]
    vertex_of = read(mesh.loops, "vertex_index", 1, np.int32)
    slots = list(mesh.materials) or [None]
    used = list(dict.fromkeys(slots))
    slot_of = np.clip(read(mesh.polygons, "material_index", 1, np.int32), 0, len(slots) - 1)
    faces = read(mesh.loop_triangle_polygons, "value", 1, np.int32)
    material_of = np.array([used.index(slot) for slot in slots])[slot_of[faces]]
    own_normals = corner_normals(mesh)
    normals = transforms.unit(own_normals @ for_normals)
    normals[~normals.any(axis=1)] = (0, 1, 0)
    per_vertex = {"POSITION": transforms.apply(matrix, positions(mesh)).astype(np.float32)}
    per_vertex |= _influences(shape, bones) if bones else {}
    primitives = []
    for index, material in enumerate(used):
        own = corners[material_of == index].ravel()
        if not len(own):
            continue
        look = looks[material]
        per_corner = _layers(mesh, look, vertex_of)
        rounded = np.round(normals[own], 4)
        first, group = alike(vertex_of[own], rounded, *(layer[own] for layer in per_corner.values()))
        kept = own[first]
        attributes = {name: values[vertex_of[kept]] for name, values in per_vertex.items()}
        attributes |= {name: values[kept].astype(np.float32) for name, values in per_corner.items()}
        attributes["NORMAL"] = normals[kept].astype(np.float32)
        targets = []
        for moves, turns in shape.morphs.values():
            turned = transforms.unit((own_normals[kept] + turns[kept]) @ for_normals) - normals[kept]
            moved = moves[vertex_of[kept]] @ linear.T
            targets.append({"POSITION": moved.astype(np.float32), "NORMAL": turned.astype(np.float32)})
        primitives.append(
            Primitive(attributes, group.reshape(-1, 3).astype(np.uint32), look.material, targets)
        )
    names = {"targetNames": list(shape.morphs)} if shape.morphs else {}
    return Mesh(shape.name, primitives, extras=(shape.extras or {}) | names or None)


def _layers(mesh: bpy.types.Mesh, look: Look, vertex_of: np.ndarray) -> dict[str, np.ndarray]:
    """UV maps, those that the material reads first, and vertex colours."""
    maps = mesh.uv_layers
    default = next((layer for layer in maps if layer.active_render), None)
    chosen = [maps.get(name, default) for name in look.uv_maps]
    chosen += [layer for layer in maps if layer not in chosen and not layer.name.startswith("playset_")]
    layers = {}
    for i, layer in enumerate(chosen):
        uv = read(layer.uv, "vector", 2) if layer else np.zeros((len(vertex_of), 2), np.float32)
        layers[f"TEXCOORD_{i}"] = uv * (1, -1) + (0, 1)
    painted = mesh.color_attributes
    if len(painted):
        layer = painted.get(look.colours or "") or painted[max(painted.render_color_index, 0)]
        colours = np.clip(read(layer.data, "color", 4), 0, 1)
        colours = colours[vertex_of] if layer.domain == "POINT" else colours
        # COLOR_0 tints a material, so colours that it does not show go under a name of their own.
        if look.colours is not None:
            layers["COLOR_0"] = colours
        elif np.ptp(colours, axis=0).any():
            layers["_COLOR"] = colours
    return layers


def _influences(shape: Shape, bones: list[str]) -> dict[str, np.ndarray]:
    """All of them, strongest first. A vertex that no bone moves has weights of 0."""
    joint_of = {i: bones.index(name) for i, name in enumerate(shape.groups) if name and name in bones}
    rows = [
        (i, joint_of[entry.group], entry.weight)
        for i, vertex in enumerate(shape.mesh.vertices)
        for entry in vertex.groups
        if entry.group in joint_of
    ]
    table = np.array(rows, float).reshape(-1, 3)
    table = table[table[:, 2] > 0]
    table = table[np.lexsort((-table[:, 2], table[:, 0]))]
    vertices = table[:, 0].astype(int)
    ranks = np.arange(len(table)) - np.searchsorted(vertices, vertices)
    sets = int(ranks.max(initial=0)) // 4 + 1
    joints = np.zeros((len(shape.mesh.vertices), sets * 4), np.uint16)
    weights = np.zeros(joints.shape, np.float32)
    joints[vertices, ranks] = table[:, 1]
    weights[vertices, ranks] = table[:, 2] / np.bincount(vertices, table[:, 2])[vertices]
    both = (("JOINTS", joints), ("WEIGHTS", weights))
    return {f"{name}_{n}": array[:, n * 4 : n * 4 + 4] for n in range(sets) for name, array in both}
