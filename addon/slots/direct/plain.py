"""Which models can be made directly. What is odd or malformed is for the importer to judge."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ...core.images import image_size
from ...core.model import Model, Node, Primitive, Skin, Texture

Test = Callable[[Any], bool]

REPEAT = 10497
WRAPS = {REPEAT: "REPEAT", 33071: "EXTEND", 33648: "MIRROR"}
# Up to about these, making a model holds the window no longer than linking it would.
_LIGHT_TRIANGLES, _LIGHT_PIXELS, _LIGHT_PARTS = 10_000, 1024**2, 24


def is_plain(model: Model) -> bool:
    """Opaque materials with no extensions, no shape keys, and at most one ordinary rig."""
    return (
        all(map(_plain_primitive, model.primitives))
        and all(_is_material(material.json) for material in model.materials)
        and all(_is_name(part.name) for part in (*model.nodes, *model.meshes))
        and len(model.skins) <= 1
        and all(_plain_rig(model, skin) for skin in model.skins)
    )


def is_light(model: Model) -> bool:
    """Whether the window may make it by itself. A rig needs Edit mode, which only a worker may enter."""
    return (
        not (model.skins or model.clips)
        and model.triangle_count <= _LIGHT_TRIANGLES
        and len(model.nodes) + len(model.materials) <= _LIGHT_PARTS
        and is_plain(model)
        and sum(math.prod(image_size(image.data) or ()) for image in model.images) <= _LIGHT_PIXELS
    )


def _is_name(value: Any) -> bool:
    return isinstance(value, str) and value.isprintable()


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value < 1e6


def _numbers(count: int) -> Test:
    return lambda value: isinstance(value, list) and len(value) == count and all(map(_is_number, value))


def _table(**tests: Test) -> Test:
    """It may hold only those keys, and extras."""
    return lambda table: (
        isinstance(table, dict)
        and all(key == "extras" or (key in tests and tests[key](value)) for key, value in table.items())
    )


def _is_texture(value: Any) -> bool:
    if not (isinstance(value, Texture) and _is_name(value.image.name) and isinstance(value.sampler, dict)):
        return False
    return value.sampler.get("wrapS", REPEAT) == value.sampler.get("wrapT", REPEAT) in tuple(WRAPS)


def _is_use(use: Any) -> bool:
    return _table(index=_is_texture, texCoord=lambda n: n == 0, scale=_is_number)(use) and "index" in use


_is_material = _table(
    name=_is_name,
    doubleSided=lambda value: isinstance(value, bool),
    alphaMode=lambda mode: mode == "OPAQUE",
    emissiveFactor=_numbers(3),
    emissiveTexture=_is_use,
    normalTexture=_is_use,
    pbrMetallicRoughness=_table(
        baseColorFactor=_numbers(4),
        baseColorTexture=_is_use,
        metallicFactor=_is_number,
        roughnessFactor=_is_number,
        metallicRoughnessTexture=_is_use,
    ),
)


def _plain_primitive(primitive: Primitive) -> bool:
    colours = (array for name, array in primitive.attributes.items() if name.startswith("COLOR_"))
    return bool(primitive.material) and not primitive.targets and all(c.shape[1] in (3, 4) for c in colours)


def _plain_rig(model: Model, skin: Skin) -> bool:
    """Blender's bones rest with no scale, and one object cannot be both a mesh and something else."""
    holder, bones = armature(model, skin)
    turns = skin.inverse_binds[:, :3, :3] * bind_scale(skin)
    busy = {node.parent for node in model.nodes} | {t.node for clip in model.clips for t in clip.tracks}
    return (
        np.allclose(turns @ turns.transpose(0, 2, 1), np.eye(3), atol=1e-4)
        and bool((np.linalg.det(turns) > 0).all())
        and not any(node and node.mesh for node in (holder, *bones))
        and not any(node.skin for node in busy if node)
    )


def bind_scale(skin: Skin) -> float:
    """The length of the bones' unit, in the meshes' own."""
    return 1 / max(float(np.linalg.norm(skin.inverse_binds[0, :3, 0])), 1e-30)


def armature(model: Model, skin: Skin) -> tuple[Node | None, list[Node]]:
    """The nearest node above all the joints, and the bones: the joints, and all between them and it."""
    lines = [list(joint.lineage()) for joint in skin.joints]
    above = set.intersection(*(set(line[1:]) for line in lines))
    bones = set().union(*lines) - above
    return next((node for node in lines[0] if node in above), None), [n for n in model.nodes if n in bones]
