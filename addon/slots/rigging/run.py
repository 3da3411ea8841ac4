"""Rigs a fitted model that has neither bones nor clips."""

from dataclasses import replace

import numpy as np

from ...core import transforms
from ...core.findings import Finding, remedy
from ...core.model import Mesh, Model, Node, Primitive
from ...core.pose import Surface
from ...modelling import biped
from ...modelling.rig import Motion, Skeleton, animated
from ..spec import Spec
from .anatomy import Anatomy, NotABiped
from .skin import skin
from .volume import Volume

_MOVES = {"idle": biped.idle, "run": biped.run, "slash": biped.slash}
_STYLED_HEIGHT = 5.0  # metres: the size of creature that a Style's speed is meant for
_LONGEST_STRIDE = 0.27  # of the height: long legs would have to crouch for more
_WAG = 0.2  # the slope by which a tail swings down
_MOST_LIFT = 45.0
_SHORT_ARM = 0.2  # of the height, from shoulder to wrist: it cannot come over the head


def add_rig(model: Model, spec: Spec) -> list[Finding]:
    """A model that is not a biped is left as it is, with a finding that says why."""
    surface = Surface(model)
    points = surface.at().astype(float)
    try:
        size = np.ptp(points, axis=0)
        if size[1] <= size.max() / 5:
            raise NotABiped("it is too low and wide to be standing")
        anatomy = Anatomy(Volume(points, surface.triangles))
        weights = skin(anatomy, points, surface.triangles)
    except NotABiped as why:
        fix = f"{why.fix} Or rig it yourself." if why.fix else "To move its limbs, rig it yourself."
        return [Finding("warning", "fit.not_riggable", f"It cannot be rigged as a biped: {why}.", fix=fix)]
    skeleton = Skeleton(
        {name: (bone.parent, anatomy.volume.to_metres(bone.place)) for name, bone in anatomy.bones.items()}
    )
    owners = np.array(list(anatomy.bones))[weights["JOINTS_0"][:, 0]]
    style = _style(skeleton, points, owners)
    names = [name for name in spec.clips if name.lower() in _MOVES] or list(_MOVES)
    motions = [_MOVES[name.lower()](skeleton, style) for name in names]
    tail = np.isin(owners, [bone for bone in anatomy.bones if bone.startswith("tail.")])
    for motion in motions if tail.any() else ():
        _lift_tail(motion, points[tail], points[:, 1].min())
    armature, model.clips = animated("rig", skeleton, motions)
    for clip, name in zip(model.clips, names, strict=True):
        clip.name = name

    shown: dict[Node, Node] = {}
    for piece in surface.pieces:
        node = piece.node
        assert node.mesh
        if node not in shown:
            name = node.name + ".mesh" * (node.name in skeleton)
            mesh = Mesh(node.mesh.name, [], node.mesh.weights, node.mesh.extras)
            shown[node] = Node(name, mesh=mesh, skin=armature, extras=node.extras)
        primitive = _in_world(piece.primitive, node.world_matrix())
        primitive.attributes |= {name: values[piece.vertices] for name, values in weights.items()}
        if mesh := shown[node].mesh:
            mesh.primitives.append(primitive)
    markers = [node for node in model.nodes if not node.mesh and _is_marker(node, spec)]
    model.nodes = [*armature.joints, *shown.values(), *(_hung(node, armature.joints) for node in markers)]
    message = (
        f"It had no rig, so it got a skeleton of {len(armature.joints)} bones"
        f"{', with a tail,' * ('tail.1' in skeleton)} and the built-in {', '.join(names)}."
    )
    fix = "To leave it unrigged, set auto_rig = false in the slot's .toml."
    return [
        Finding(
            "note",
            "fit.rigged",
            message,
            fix=fix,
            remedy=remedy("Rig", "auto_rig", {"Leave unrigged": False}),
        )
    ]


def _style(skeleton: Skeleton, points: np.ndarray, owners: np.ndarray) -> biped.Style:
    height, leg = float(np.ptp(points[:, 1])), skeleton.length("thigh.L", "shin.L", "foot.L")
    foot = points[owners == "foot.L", 2] - skeleton["foot.L"][2]
    style = biped.Style(
        speed=round(biped.Style.speed * height / _STYLED_HEIGHT, 3),
        stride=min(biped.Style.stride, _LONGEST_STRIDE * height / leg),
        sole=(foot.min(initial=0) / leg, foot.max(initial=0) / leg),
    )
    if skeleton.length("upper_arm.R", "forearm.R", "hand.R") < _SHORT_ARM * height:
        return replace(style, strike=biped.SIDEARM, elbow=15)
    return style


def _lift_tail(motion: Motion, tail: np.ndarray, ground: float) -> None:
    """A low tail is carried higher, by as much as the hips' dip and its own wag would bury it."""
    behind = np.maximum(motion.skeleton["tail.1"][2] - tail[:, 2], 1e-6)
    dip = motion.skeleton["hips"][1] - motion.world("hips")[1][:, 1].min()
    slope = ((ground + dip - tail[:, 1]) / behind).max() + _WAG
    motion.turn("tail.1", x=np.clip(np.degrees(np.arctan(slope)), 0, _MOST_LIFT))


def _in_world(primitive: Primitive, matrix: np.ndarray) -> Primitive:
    """A copy with its node's transform in the vertices, as a skinned mesh's node has no say."""
    linear = matrix[:3, :3]
    mirrored = np.linalg.det(linear) < 0
    maps = {"POSITION": linear.T, "TANGENT": linear.T, "NORMAL": np.linalg.pinv(linear)}
    attributes, *targets = tables = [dict(table) for table in (primitive.attributes, *primitive.targets)]
    for name in maps.keys() & attributes.keys():
        length = np.linalg.norm(attributes[name][:, :3] @ maps[name], axis=1, keepdims=True)
        for table in (table for table in tables if name in table):
            table[name] = table[name].copy()
            table[name][:, :3] = (
                table[name][:, :3] @ maps[name] / (1 if name == "POSITION" else length.clip(1e-30))
            )
    attributes["POSITION"] += matrix[:3, 3].astype(np.float32)
    if mirrored and "TANGENT" in attributes:
        attributes["TANGENT"][:, 3] *= -1
    triangles = primitive.triangles[:, :: -1 if mirrored else 1].copy()
    return replace(primitive, attributes=attributes, targets=targets, triangles=triangles)


def _is_marker(node: Node, spec: Spec) -> bool:
    """Other empties only held the meshes, or are what is left of a lost rig."""
    return bool(spec.sockets or node.extras or "socket" in node.name.lower())


def _hung(marker: Node, bones: list[Node]) -> Node:
    """On the nearest bone, where it was."""
    place, rotation, scale = transforms.decompose(marker.world_matrix())
    offsets = {bone: place - bone.world_matrix()[:3, 3] for bone in bones}
    bone = min(bones, key=lambda bone: float(np.linalg.norm(offsets[bone])))
    return Node(marker.name, bone, offsets[bone], rotation, scale, extras=marker.extras)
