"""Mends what exporters and importers break, so that the export is visible and valid."""

from fnmatch import fnmatchcase

import numpy as np

from ...core import transforms
from ...core.findings import Finding, Refusal, remedy
from ...core.measure import bounds, standing
from ...core.model import Material, Model, Node, Primitive
from ...core.pose import Surface
from ..tables import nearest
from .move import add_root
from .names import letters

PRUNED_SHAPES = "barrel", "cannon", "hull"  # these lose stray objects, unless the sidecar has a drop
_GUN_WORDS = {"gun", "barrel", "cannon"}
_TO_KEEP = "To keep it, set drop = [] in the slot's .toml."


def drop_objects(model: Model, names: tuple[str, ...]) -> list[Finding]:
    known = {node.name for node in model.nodes}
    dropped: dict[str, None] = {}
    for name in names:
        found = [name] if name in known else sorted(own for own in known if fnmatchcase(own, name))
        dropped |= dict.fromkeys(found)
        if not found:
            close = nearest(name, known)
            fix = f'Did you mean "{close}"?' if close else "Use an object's name."
            raise Refusal(f'drop names "{name}", which the model does not have.', fix, "toml.value")
    named = {node for node in model.nodes if any(above.name in dropped for above in node.lineage())}
    for node in named:
        node.mesh = node.skin = None
    model.remove(named - {above for bone in model.bones for above in bone.lineage()})
    if not model.triangle_count:
        raise Refusal("drop leaves no mesh.", "Drop fewer objects.", "file.no_mesh")
    return [Finding("note", "fit.dropped", f"Left out {', '.join(dropped)}, as asked.")] if names else []


def drop_loose_objects(model: Model) -> list[Finding]:
    """A shell lying before a gun would be taken for the end of its barrel."""
    surface = Surface(model)
    points, boxes = standing(surface), {}
    for piece in surface.pieces:
        boxes[piece.node] = np.array(bounds(np.vstack([points[piece.vertices], *boxes.get(piece.node, ())])))
    slack = 0.02 * np.ptp(points, axis=0).max()
    joined = [max(boxes, key=lambda node: np.linalg.norm(np.ptp(boxes[node], axis=0)))]
    for node in joined:
        low, high = boxes.pop(node)
        near = (
            other
            for other, box in boxes.items()
            if (box[0] < high + slack).all() and (box[1] > low - slack).all()
        )
        joined += [other for other in near if other not in joined]
    if not boxes:
        return []
    for node in boxes:
        node.mesh = node.skin = None
    message = f"Left out what lies apart from the model: {', '.join(node.name for node in boxes)}."
    return [
        Finding("warning", "fit.loose", message, fix=_TO_KEEP, remedy=remedy("Keep Them", "drop", {"": []}))
    ]


def drop_own_gun(model: Model) -> list[Finding]:
    """A hull gets its gun from another slot. One that it brings is known by its name and its long shape."""
    surface = Surface(model)
    points, guns = standing(surface), []
    for node in dict.fromkeys(piece.node for piece in surface.pieces):
        own = np.vstack([points[piece.vertices] for piece in surface.pieces if piece.node is node])
        _, middling, longest = np.sort(np.ptp(own, axis=0))
        if _GUN_WORDS.intersection(letters(node.name)) and longest > 2.5 * middling:
            guns.append(node)
    if not guns or all(piece.node in guns for piece in surface.pieces):
        return []
    for node in guns:
        node.mesh = node.skin = None
    message = f"Left out the hull's own gun, as the game mounts one: {', '.join(n.name for n in guns)}."
    return [Finding("warning", "fit.gun", message, fix=_TO_KEEP, remedy=remedy("Keep It", "drop", {"": []}))]


def mend(model: Model) -> list[Finding]:
    findings = _old_materials(model) + _invisible(model)
    for primitive in model.primitives:
        _normalize(primitive)
        _give_uvs(primitive)
    for node in model.nodes:
        node.rotation = _unit_or(node.rotation, (0, 0, 0, 1))
    for track in (track for clip in model.clips for track in clip.tracks):
        per_key = 3 if track.interpolation == "CUBICSPLINE" else 1
        rising = np.append(np.diff(track.times.astype(np.float32)) > 0, True)
        track.times, track.values = track.times[rising], track.values[np.repeat(rising, per_key)]
        if track.path == "rotation" and per_key == 1:
            track.values = _unit_or(track.values, (0, 0, 0, 1))
    if any(len({[*joint.lineage()][-1] for joint in skin.joints}) > 1 for skin in model.skins):
        add_root(model, "skeleton")  # glTF wants one root above a skin's bones
    for node in [node for node in model.nodes if node.skin]:
        _park_unweighted(model, node)
    return findings


def _park_unweighted(model: Model, node: Node) -> None:
    """glTF forbids vertices with no weight. Like Blender, hang them on a bone that the rig check knows."""
    assert node.skin and node.mesh
    for table in (primitive.attributes for primitive in node.mesh.primitives):
        count, skin = len(table["POSITION"]), node.skin
        table.setdefault("JOINTS_0", np.zeros((count, 4), np.uint16))
        table.setdefault("WEIGHTS_0", np.zeros((count, 4), np.float32))
        loose = ~np.any([table[name].any(axis=1) for name in table if name.startswith("WEIGHTS_")], axis=0)
        if not loose.any():
            continue
        if skin.joints[-1].name != "neutral_bone":
            bone = Node("neutral_bone", [*skin.joints[0].lineage()][-1])
            # At rest they then lie where the first bone would carry them.
            bind = np.linalg.pinv(bone.world_matrix()) @ skin.joints[0].world_matrix() @ skin.inverse_binds[0]
            skin.joints, skin.inverse_binds = (
                [*skin.joints, bone],
                np.concatenate([skin.inverse_binds, [bind]]),
            )
            model.nodes.append(bone)
        table["JOINTS_0"][loose, 0], table["WEIGHTS_0"][loose, 0] = len(skin.joints) - 1, 1


def _old_materials(model: Model) -> list[Finding]:
    """Current engines show specular-glossiness materials as plain white."""
    names = []
    for material in model.materials:
        if (
            old := material.json.get("extensions", {}).pop("KHR_materials_pbrSpecularGlossiness", None)
        ) is None:
            continue
        new = {"metallicFactor": 0.0, "roughnessFactor": 1 - 0.8 * old.get("glossinessFactor", 1)}
        kept = {
            f"baseColor{kind}": old[f"diffuse{kind}"]
            for kind in ("Factor", "Texture")
            if f"diffuse{kind}" in old
        }
        material.json["pbrMetallicRoughness"] = new | kept
        if not material.json["extensions"]:
            del material.json["extensions"]
        names.append(material.name)
    message = f"Turned specular-glossiness into metallic-roughness, keeping colour only: {', '.join(names)}."
    return [Finding("warning", "fit.material", message, fix="Export as metallic-roughness.")] if names else []


def _alpha(material: Material) -> float:
    return material.json.get("pbrMetallicRoughness", {}).get("baseColorFactor", (1, 1, 1, 1))[3]


def _invisible(model: Model) -> list[Finding]:
    """One unseen material may be a collider; a model that is wholly unseen is import damage."""
    if not all(primitive.material and _alpha(primitive.material) == 0 for primitive in model.primitives):
        return []
    for material in model.materials:
        material.json["pbrMetallicRoughness"]["baseColorFactor"][3] = 1.0
        material.json.pop("alphaMode", None)
        material.json.pop("alphaCutoff", None)
    return [
        Finding("note", "fit.alpha", "Every material had alpha 0, so the model was invisible; set it to 1.")
    ]


def _unit_or(vectors: np.ndarray, fallback: tuple[float, ...]) -> np.ndarray:
    length = np.linalg.norm(vectors, axis=-1, keepdims=True)
    if (np.abs(length - 1) < 1e-4).all():
        return vectors
    return np.where(length > 0, transforms.unit(vectors), fallback).astype(vectors.dtype)


def _normalize(primitive: Primitive) -> None:
    table = primitive.attributes
    if "NORMAL" in table:
        table["NORMAL"] = _unit_or(table["NORMAL"], (0, 1, 0))
    if "TANGENT" in table:
        sign = np.where(table["TANGENT"][:, 3:] < 0, -1, 1).astype(np.float32)
        table["TANGENT"] = np.hstack([_unit_or(table["TANGENT"][:, :3], (1, 0, 0)), sign])
    sets = [name for name in table if name.startswith("WEIGHTS_")]
    total = np.sum([table[name].sum(axis=1, keepdims=True) for name in sets], axis=0)
    for name in sets:
        table[name] = table[name] / np.where(total > 0, total, 1).astype(np.float32)


def _give_uvs(primitive: Primitive) -> None:
    """Blender shows a texture's first texel on a mesh with no UVs; glTF forbids leaving them out."""
    for table, key in primitive.material.texture_uses() if primitive.material else ():
        for number in range(min(table[key].get("texCoord", 0), 7) + 1):
            count = len(primitive.attributes["POSITION"])
            primitive.attributes.setdefault(f"TEXCOORD_{number}", np.zeros((count, 2), np.float32))
