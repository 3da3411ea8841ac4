"""Makes Blender's meshes from a model's primitives, with haze that shows in both looks.

Workbench has no fog, so for Fast the haze is painted into a copy of each texture, and normals lean upwards
until a thing is lit as the ground is. In Rich the same share of the surface glows in the haze's colour.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...core import compat, measure, texels
from ...core.model import Material, Model, Primitive
from ...core.pose import Surface
from ...core.transforms import unit
from ...modelling.pictures import encoded, over, surface
from .colours import linear
from .lighting import before_neutral
from .space import TO_BLENDER, fill_mesh
from .stage import Stage

# Layers of this make soft shade on the ground. Rich has shadows of its own, so it takes less.
SHADE = Material({"name": "shade"})
_SHADE_COLOUR, _SHADE_IN_FAST, _SHADE_IN_RICH = "#161c2a", 0.14, 0.05
_HAZY_PIXELS = 256  # along a distant model's texture
_CLAMP, _UNMIPPED = 33071, 9729

Haze = float | np.ndarray  # one share, or one for each pixel of the texture


def shade(outlines: np.ndarray) -> Primitive:
    """Convex (layer, corner, 2) outlines on the ground, each a little above the last."""
    layers, corners, _ = outlines.shape
    points = np.insert(outlines, 1, 0.014 + 0.003 * np.arange(layers)[:, None], axis=2)
    fan = np.array([(0, n, n + 1) for n in range(1, corners - 1)])
    return surface(points, [fan + corners * n for n in range(layers)], 0 * outlines, SHADE)


def standing_parts(model: Model) -> list[Primitive]:
    """Its surface as it stands, whatever its hierarchy."""
    whole = Surface(model)
    points, parts = measure.standing(whole), []
    for piece in whole.pieces:
        node, primitive = piece.node, piece.primitive
        own, triangles = points[piece.vertices], whole.triangles[piece.triangles] - piece.vertices.start
        if "NORMAL" in primitive.attributes and not node.skin:
            normals = unit(primitive.attributes["NORMAL"] @ np.linalg.pinv(node.world_matrix()[:3, :3]))
        else:
            normals = np.zeros(own.shape)
            a, b, c = own[triangles.T]
            np.add.at(normals, triangles, np.cross(b - a, c - a)[:, None])
        pbr = primitive.material.json.get("pbrMetallicRoughness", {}) if primitive.material else {}
        uv = texels.coordinates(primitive, pbr.get("baseColorTexture", {})).T
        parts.append(surface(own, triangles, uv, primitive.material, unit(normals)))
    return parts


class Workshop:
    """All that it has made goes at `clear`."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._made: list[Any] = []
        self._materials: dict[tuple[Material | None, float], Any] = {}
        self._images: dict[bytes, Any] = {}
        self._haze = "#ffffff"

    def clear(self, haze: str) -> None:
        self._stage.discard(self._made)
        self._made, self._materials, self._images, self._haze = [], {}, {}, haze

    def keep(self, block: Any) -> Any:
        self._made.append(block)
        return block

    def add(self, name: str, mesh: Any, changing: bool = False) -> Any:
        return self.keep(self._stage.add(name, mesh, changing=changing))

    def mesh(self, name: str, primitives: Sequence[Primitive], haze: Haze = 0.0, normals: bool = True) -> Any:
        """Without `normals` Blender works them out, which suits a mesh whose points move."""
        mesh = self.keep(self._stage.blocks.new("meshes", name))
        starts = np.cumsum([0, *(len(p.attributes["POSITION"]) for p in primitives)])
        corners = np.concatenate([p.triangles.ravel() + n for p, n in zip(primitives, starts, strict=False)])
        fill_mesh(mesh, _joined(primitives, "POSITION"), corners.reshape(-1, 3))
        materials = list(dict.fromkeys(p.material for p in primitives))
        slots = np.repeat(
            [materials.index(p.material) for p in primitives], [len(p.triangles) for p in primitives]
        )
        mesh.attributes.new("material_index", "INT", "FACE").data.foreach_set("value", slots.astype(np.int32))
        for material in materials:
            mesh.materials.append(self._material(material, haze))
        uv = np.vstack([p.attributes["TEXCOORD_0"] for p in primitives]) * (1, -1) + (0, 1)
        mesh.uv_layers.new().uv.foreach_set("vector", uv.astype(np.float32).take(corners, 0).ravel())
        if normals:
            lean = haze if isinstance(haze, float) else 0.0
            ways = _joined(primitives, "NORMAL") * (1 - lean) + (0, 0, lean + 1e-3)
            mesh.normals_split_custom_set_from_vertices(unit(ways).tolist())
        return mesh

    def _material(self, source: Material | None, haze: Haze) -> Any:
        key = source, haze if isinstance(haze, float) else -1.0
        if key not in self._materials:
            material = self.keep(self._stage.blocks.new("materials", source.name if source else "plain"))
            tree = compat.node_tree(material)
            shader = next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED")
            if source is SHADE:
                material.diffuse_color = (*linear(_SHADE_COLOUR), _SHADE_IN_FAST * (1 - key[1]))
                shader.inputs["Base Color"].default_value = (*linear(_SHADE_COLOUR), 1)
                shader.inputs["Alpha"].default_value = _SHADE_IN_RICH * (1 - key[1])
                shader.inputs["Specular IOR Level"].default_value = 0
                material.surface_render_method = "BLENDED"
            else:
                self._paint(material, shader, source or Material({}), haze)
            self._materials[key] = material
        return self._materials[key]

    def _paint(self, material: Any, shader: Any, source: Material, haze: Haze) -> None:
        tree, pbr = material.node_tree, source.json.get("pbrMetallicRoughness", {})
        *tint, alpha = pbr.get("baseColorFactor", (1, 1, 1, 1))
        use = pbr.get("baseColorTexture")
        sampler, data = (use["index"].sampler, use["index"].image.data) if use else ({}, b"")
        if source.json.get("alphaMode") == "BLEND" and alpha < 1:
            material.diffuse_color, material.surface_render_method = (1, 1, 1, alpha), "BLENDED"
            shader.inputs["Alpha"].default_value = alpha
        roughness = 0.85 if "metallicRoughnessTexture" in pbr else pbr.get("roughnessFactor", 1.0)
        shader.inputs["Roughness"].default_value = roughness
        shader.inputs["Specular IOR Level"].default_value = 0.5 if roughness < 0.6 else 0.1
        shader.inputs["Metallic"].default_value = pbr.get("metallicFactor", 0.0) * (roughness < 0.6)

        def texture(data: bytes) -> Any:
            node = tree.nodes.active = tree.nodes.new("ShaderNodeTexImage")  # Fast shows the active one
            node.image = self.image(data)
            node.extension = "EXTEND" if sampler.get("wrapS") == _CLAMP else "REPEAT"
            node.interpolation = "Closest" if sampler.get("minFilter") == _UNMIPPED else "Linear"
            return node.outputs[0]

        if not np.any(haze):
            tree.links.new(texture(data), shader.inputs["Base Color"])
            if glow := source.json.get("emissiveTexture"):
                shown = tree.nodes.active
                tree.links.new(texture(glow["index"].image.data), shader.inputs["Emission Color"])
                shader.inputs["Emission Strength"].default_value, tree.nodes.active = 2.0, shown
            return
        mix, glow = tree.nodes.new("ShaderNodeMixShader"), tree.nodes.new("ShaderNodeEmission")
        glow.inputs[0].default_value = (*before_neutral(linear(self._haze)), 1)
        tree.links.new(shader.outputs[0], mix.inputs[1])
        tree.links.new(glow.outputs[0], mix.inputs[2])
        tree.links.new(mix.outputs[0], next(n for n in tree.nodes if n.type == "OUTPUT_MATERIAL").inputs[0])
        _light_nothing(material)
        pixels = texels.decode(data)
        picture = (
            np.ones((1, 1, 4), np.float32) if pixels is None else pixels.transpose(1, 2, 0) / np.float32(255)
        )
        # Light mixes in linear shares, where a little haze shows far more than it does in sRGB.
        if isinstance(haze, float):
            step = -(-max(picture.shape) // _HAZY_PIXELS)
            picture, mix.inputs[0].default_value = picture[::step, ::step], haze**1.6
        else:
            tree.links.new(texture(encoded(haze ** (1.6 / 2.2))), mix.inputs[0])
        colours = picture[..., :3] * np.array(tint, np.float32) ** (1 / 2.2)
        cut = picture[..., 3:] if source.json.get("alphaMode", "OPAQUE") != "OPAQUE" else picture[..., :0]
        clear = texture(encoded(np.dstack([colours, cut])))
        tree.links.new(clear, shader.inputs["Base Color"])
        if cut.size:  # leaves on cards
            either, gap = tree.nodes.new("ShaderNodeMixShader"), tree.nodes.new("ShaderNodeBsdfTransparent")
            tree.links.new(either.outputs[0], mix.outputs[0].links[0].to_socket)
            for n, socket in enumerate((clear.node.outputs[1], gap.outputs[0], mix.outputs[0])):
                tree.links.new(socket, either.inputs[n])
        texture(encoded(np.dstack([over(colours, self._haze, haze), cut])))

    def image(self, data: bytes) -> Any:
        if data not in self._images:
            image = self._images[data] = self.keep(self._stage.blocks.new("images", "picture", 1, 1))
            image.pack(data=data, data_len=len(data))
            image.source = "FILE"
        return self._images[data]


def unlit(material: Any) -> None:
    """In Rich it shows its picture as it is, whatever the light."""
    tree = material.node_tree
    glow, lift = tree.nodes.new("ShaderNodeEmission"), tree.nodes.new("ShaderNodeVectorMath")
    picture = next(node for node in tree.nodes if node.type == "TEX_IMAGE")
    lift.inputs[1].default_value = (0.04, 0.04, 0.04)  # which the view transform takes off again
    tree.links.new(picture.outputs[0], lift.inputs[0])
    tree.links.new(lift.outputs[0], glow.inputs[0])
    tree.links.new(glow.outputs[0], next(n for n in tree.nodes if n.type == "OUTPUT_MATERIAL").inputs[0])
    _light_nothing(material)


def _joined(primitives: Sequence[Primitive], attribute: str) -> np.ndarray:
    return np.vstack([p.attributes[attribute] for p in primitives]).astype(np.float32) @ TO_BLENDER


def _light_nothing(material: Any) -> None:
    """Cycles would otherwise treat each glowing triangle as a lamp."""
    if hasattr(material, "cycles"):
        material.cycles.emission_sampling = "NONE"
