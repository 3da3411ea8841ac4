"""A plain material as the nodes that Blender's importer would give it."""

from collections.abc import Callable
from typing import Any

import bpy

from ...core import compat, texels
from ...core.model import Image, Json, Material
from ..blender.solid_mode import show_in_solid_mode
from .plain import REPEAT, WRAPS

Keep = Callable[[Any], Any]  # is told of each new data-block, and gives it back

_NEAREST = (9728, 9984, 9986)


class Materials:
    def __init__(self, keep: Keep) -> None:
        self._keep = keep
        self._made: dict[tuple[Material, bool], Any] = {}
        self._images: dict[Image, Any] = {}

    def get(self, material: Material, vertex_colours: bool) -> Any:
        if (material, vertex_colours) not in self._made:
            made = self._keep(bpy.data.materials.new(material.name or "Material"))
            made.use_backface_culling = not material.json.get("doubleSided")
            shader = next(n for n in compat.node_tree(made).nodes if n.type == "BSDF_PRINCIPLED")
            self._wire(shader.inputs, material.json, vertex_colours)
            self._made[material, vertex_colours] = made
        return self._made[material, vertex_colours]

    def finish(self) -> None:
        """Last, as a later material may turn a picture into data."""
        for material in self._made.values():
            show_in_solid_mode(material)

    def _wire(self, inputs: Any, json: Json, vertex_colours: bool) -> None:
        pbr, glow = json.get("pbrMetallicRoughness", {}), list(json.get("emissiveFactor", (0, 0, 0)))
        grey = len(set(glow)) == 1
        inputs["Emission Strength"].default_value = glow[0] if grey else 1
        self._colour(inputs["Emission Color"], [1, 1, 1] if grey else glow, json.get("emissiveTexture"))
        paint = list(pbr.get("baseColorFactor", (1, 1, 1))[:3])
        self._colour(inputs["Base Color"], paint, pbr.get("baseColorTexture"), vertex_colours)
        self._finish(inputs, pbr)
        if use := json.get("normalTexture"):
            bumps = _feed(inputs["Normal"], "NormalMap", uv_map="UVMap")
            bumps.inputs["Strength"].default_value = use.get("scale", 1)
            self._texture(bumps.inputs["Color"], use, is_data=True)

    def _colour(self, socket: Any, factor: list[float], use: Json | None, vertices: bool = False) -> None:
        if not (use or vertices):
            socket.default_value = (*factor, 1)
            return
        if factor != [1, 1, 1]:
            socket, constant = _product(socket)
            constant.default_value = (*factor, 1)
        socket, painted = _product(socket) if use and vertices else (socket, socket)
        if vertices:
            _feed(painted, "VertexColor")
        if use:
            self._texture(socket, use)

    def _finish(self, inputs: Any, pbr: Json) -> None:
        use, tree = pbr.get("metallicRoughnessTexture"), inputs[0].id_data
        channels: Any = use and tree.nodes.new("ShaderNodeSeparateColor")
        for name, channel in (("Metallic", "Blue"), ("Roughness", "Green")):
            socket, factor = inputs[name], pbr.get(f"{name.lower()}Factor", 1)
            if not use:
                socket.default_value = factor
                continue
            if factor != 1:
                socket, constant = _feed(socket, "Math", operation="MULTIPLY").inputs[:2]
                constant.default_value = factor
            tree.links.new(channels.outputs[channel], socket)
        if use:
            self._texture(channels.inputs[0], use, is_data=True)

    def _texture(self, socket: Any, use: Json, is_data: bool = False) -> None:
        image, sampler = self._image(use["index"].image), use["index"].sampler
        if is_data:
            image.colorspace_settings.is_data = True
        filters = [sampler[key] for key in ("minFilter", "magFilter") if key in sampler]
        sharp = filters and all(each in _NEAREST for each in filters)
        wrap = WRAPS[sampler.get("wrapS", REPEAT)]
        _feed(socket, "TexImage", image=image, extension=wrap, interpolation="Closest" if sharp else "Linear")

    def _image(self, image: Image) -> Any:
        if image not in self._images:
            self._images[image] = self._keep(texels.packed(image.name or "Image", image.data))
        return self._images[image]


def _feed(socket: Any, kind: str, **settings: Any) -> Any:
    """A new node whose result goes into that socket."""
    node = socket.id_data.nodes.new(f"ShaderNode{kind}")
    for name, value in settings.items():
        setattr(node, name, value)
    socket.id_data.links.new(next(output for output in node.outputs if output.enabled), socket)
    return node


def _product(socket: Any) -> list[Any]:
    """The two colours whose product goes into that socket."""
    inputs = _feed(socket, "Mix", data_type="RGBA", blend_type="MULTIPLY").inputs
    inputs[0].default_value = 1
    return inputs[6:8]
