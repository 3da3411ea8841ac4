"""A copy of a model with fewer triangles. The whole model shares one budget, spent where it shows."""

import copy
from dataclasses import dataclass, replace

import numpy as np

from ...core import transforms
from ...core.model import Mesh, Model, Node, Primitive
from ...core.pose import influences
from .arrays import alike
from .collapse import Soup, collapse, face_normals

FLAT = 1e-4  # how far the normals of one flat face may differ
TRAITS = 4  # numbers that stand for a vertex's weights, and as many for its morph offsets
SMEAR = 0.3  # how much a change of bone or colour along an edge counts, against a change of shape
OF_VERTEX = ("POSITION", "JOINTS_", "WEIGHTS_")  # the same on both sides of a seam


@dataclass
class _Part:
    """One primitive, and where it lies in the whole model's arrays."""

    mesh: Mesh
    primitive: Primitive
    first_row: int
    first_face: int
    flat: np.ndarray  # by triangle


def reduced(model: Model, triangles: int) -> Model:
    """At or under `triangles` as drawn. Materials and arrays that do not change are shared with `model`."""
    shared = [*model.materials, *(a for p in model.primitives for a in _arrays(p))]
    result = copy.deepcopy(model, {id(thing): thing for thing in shared})
    if result.triangle_count <= triangles:
        return result
    soup, parts, row_of_wedge, row_of_vertex = _soup(result)
    collapse(soup, max(triangles, 0))
    firsts = np.array([part.first_row for part in parts])
    originals = [part.primitive for part in parts]
    for mesh in result.meshes:
        mesh.primitives = []
    for part in parts:
        own = (soup.faces >= part.first_face) & (soup.faces < part.first_face + len(part.flat))
        if own.any():
            wedges, flat = soup.wedges[own].ravel(), part.flat[soup.faces[own] - part.first_face]
            rows, homes = row_of_wedge[wedges] - part.first_row, row_of_vertex[soup.vertex_of[wedges]]
            part.mesh.primitives.append(_rebuilt(part.primitive, rows, homes, flat, originals, firsts))
    for node in result.nodes:
        if node.mesh and not node.mesh.primitives:
            node.mesh = node.skin = None
    for clip in result.clips:
        clip.tracks = [track for track in clip.tracks if track.path != "weights" or track.node.mesh]
    return result


def _arrays(primitive: Primitive) -> list[np.ndarray]:
    return [
        primitive.triangles,
        *(a for table in (primitive.attributes, *primitive.targets) for a in table.values()),
    ]


def _placing(node: Node) -> np.ndarray:
    return (
        node.skin.joints[0].world_matrix() @ node.skin.inverse_binds[0] if node.skin else node.world_matrix()
    )


def _traits(primitive: Primitive, span: float) -> np.ndarray:
    """Weights and morph offsets, each projected onto a few fixed random directions."""
    traits = np.zeros((len(primitive.attributes["POSITION"]), TRAITS), np.float32)
    random = np.random.default_rng(0)
    if "JOINTS_0" in primitive.attributes:
        joints, weights = influences(primitive)
        ways = transforms.unit(random.normal(size=(int(joints.max()) + 1, TRAITS)))
        traits += np.einsum("vk,vkn->vn", weights, ways[joints])
    for i, target in enumerate(primitive.targets):
        if "POSITION" in target:
            traits += target["POSITION"] @ np.random.default_rng(i + 1).normal(size=(3, TRAITS)) * 5 / span
    return traits


def _fans(wedges: np.ndarray) -> np.ndarray:
    """Tells apart the sides of a seam where their UVs happen to meet, by the corner that ends each fan."""
    corners = np.arange(len(wedges))
    following = np.roll(corners.reshape(-1, 3), -1, axis=1).ravel()
    edges, twins = wedges * len(wedges) + wedges[following], wedges[following] * len(wedges) + wedges
    order = np.argsort(edges, kind="stable")
    twin = order[np.minimum(np.searchsorted(edges[order], twins), len(order) - 1)]
    last = edges[twin] != twins
    onward = np.where(last, corners, following[twin])
    for _ in range(6):  # each step doubles the stride
        onward = onward[onward]
    return np.where(last[onward], onward + 1, 0)


def _soup(model: Model) -> tuple[Soup, list[_Part], np.ndarray, np.ndarray]:
    """Welds what the file keeps split. Also gives a row of the primitives for each wedge and each vertex."""
    users: dict[Mesh, list[Node]] = {}
    for node in model.nodes:
        if node.mesh:
            users.setdefault(node.mesh, []).append(node)
    parts, rows, faces, wedge_count = [], 0, 0, 0
    points, traits, colours, mesh_of, wedges, row_of_wedge = [], [], [], [], [], []
    for index, (mesh, nodes) in enumerate(users.items()):
        placing = _placing(nodes[0])
        spans = (np.ptp(np.nan_to_num(p.attributes["POSITION"]), axis=0).max() for p in mesh.primitives)
        span = max(spans, default=1.0) or 1.0
        for primitive in mesh.primitives:
            attributes, corners = primitive.attributes, primitive.triangles.astype(np.int64)
            own = np.nan_to_num(attributes["POSITION"].astype(float), posinf=0, neginf=0)
            own = np.round(own / span, 6) * span
            normals = attributes.get("NORMAL", np.zeros_like(own))[corners]
            flat = np.abs(normals - normals[:, :1]).max(axis=(1, 2), initial=0) < FLAT
            flat &= 2 * flat.sum() > len(flat)  # a few on a smooth mesh are chance
            # Flat faces get new normals afterwards, so theirs divide nothing.
            normals = np.round(np.where(flat[:, None, None], 0, normals), 2).reshape(-1, 3)
            traits.append(_traits(primitive, span))
            layers = [np.round(a, 5) for name, a in attributes.items() if name.startswith(("TEXC", "COLOR"))]
            kinds = alike(own, np.round(traits[-1], 3), *layers)[1]
            group = alike(kinds[corners.ravel()], normals)[1]
            first, group = alike(group, _fans(group))
            wedges.append(group.reshape(-1, 3) + wedge_count)
            row_of_wedge.append(corners.ravel()[first] + rows)
            points.append(transforms.apply(placing, own))
            colours.append(attributes.get("COLOR_0", np.zeros_like(own))[:, :3])
            mesh_of.append(np.full(len(own), index))
            parts.append(_Part(mesh, primitive, rows, faces, flat))
            rows, faces, wedge_count = rows + len(own), faces + len(corners), wedge_count + len(first)
    point, trait, colour, owner, wedge_rows = map(
        np.concatenate, (points, traits, colours, mesh_of, row_of_wedge)
    )
    first, vertex = alike(owner, point, np.round(trait, 3))
    point = point[first] - point.mean(axis=0)
    trait = np.hstack([trait, colour])[first]
    soup = Soup(
        point / (np.abs(point).max() or 1.0),
        (SMEAR * trait[:, np.ptp(trait, axis=0) > 0]).astype(np.float32),
        owner[first],
        np.array([len(nodes) for nodes in users.values()]),
        vertex[wedge_rows],
        np.concatenate(wedges),
        np.arange(faces),
    )
    return soup, parts, wedge_rows, first


def _rebuilt(
    old: Primitive,
    rows: np.ndarray,
    homes: np.ndarray,
    flat: np.ndarray,
    originals: list[Primitive],
    firsts: np.ndarray,
) -> Primitive:
    """A corner takes its look from `rows` of `old`, and its place from `homes`, the whole model's rows."""
    tables = [
        {name: array[rows] for name, array in table.items()} for table in (old.attributes, *old.targets)
    ]
    sources = np.searchsorted(firsts, homes, side="right") - 1
    for index in np.unique(sources):
        other, own = originals[index], sources == index
        for table, theirs in zip(tables, (other.attributes, *other.targets), strict=False):
            for name in table.keys() & theirs.keys():
                if name.startswith(OF_VERTEX):
                    table[name][own] = theirs[name][homes[own] - firsts[index]]
    attributes = tables[0]
    if "NORMAL" in attributes:
        corners = np.arange(len(rows)).reshape(-1, 3)
        normals = transforms.unit(face_normals(attributes["POSITION"], corners))
        redo = flat & normals.any(axis=1)
        attributes["NORMAL"][redo.repeat(3)] = normals[redo].repeat(3, axis=0)
        if "TANGENT" in attributes:
            normal, tangent = attributes["NORMAL"], attributes["TANGENT"][:, :3]
            upright = transforms.unit(tangent - normal * np.sum(normal * tangent, axis=1, keepdims=True))
            tangent[upright.any(axis=1)] = upright[upright.any(axis=1)]
    first, group = alike(rows, homes, np.round(attributes.get("NORMAL", rows), 4))
    attributes, *targets = ({name: array[first] for name, array in table.items()} for table in tables)
    return replace(
        old, attributes=attributes, triangles=group.reshape(-1, 3).astype(np.uint32), targets=targets
    )
