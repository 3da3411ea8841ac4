"""Rewires any material as one Principled BSDF, the only shader that glTF can describe."""

# Blender's stubs cannot tell one kind of node, socket or data from another by its `type`.
# pyright: reportAttributeAccessIssue=false, reportArgumentType=false, reportReturnType=false
# pyright: reportOptionalIterable=false

from typing import Any

import numpy as np
from bpy.types import Material, Node, NodeSocket, NodeTree

from ...core import compat

Colour = tuple[float, float, float, float]
Value = NodeSocket | Colour | None  # a number is a grey; None is "this shader has no say"
Channels = dict[str, Value]


def grey(value: float) -> Colour:
    return (value, value, value, 1.0)


BLACK, WHITE = grey(0.0), grey(1.0)
PLAIN: Channels = {
    "Base Color": None,
    "Metallic": BLACK,
    "Roughness": None,
    "Alpha": WHITE,
    "Emission Color": BLACK,
    "Normal": None,
}
METALS = {"BSDF_GLOSSY", "BSDF_ANISOTROPIC", "BSDF_METALLIC"}
GLASS = {"BSDF_GLASS", "BSDF_REFRACTION"}
GLASS_ALPHA = 0.3
# What these give depends on where the camera is, which a texture cannot hold: (node, its usual value).
VIEW_DEPENDENT = {"FRESNEL": 0.05, "LAYER_WEIGHT": 0.2, "LIGHT_PATH": 0.0}


def source(socket: NodeSocket) -> NodeSocket | None:
    """The output that feeds an input, past reroutes and muted nodes."""
    link = next((link for link in socket.links if not link.is_muted and link.is_valid), None)
    if link is None:
        return None
    node = link.from_node
    if node.type == "REROUTE":
        return source(node.inputs[0])
    if node.mute:
        through = [inner for inner in node.internal_links if inner.to_socket == link.from_socket]
        return source(through[0].from_socket) if through else None
    return link.from_socket


def upstream(socket: NodeSocket) -> list[Node]:
    """Every node that an input depends on, those inside groups too."""
    found: dict[Node, None] = {}
    waiting = [socket]
    while waiting:
        if (output := source(waiting.pop())) and output.node not in found:
            found[output.node] = None
            waiting += [inner for inner in output.node.inputs if inner.is_linked and inner.enabled]
            if end := _group_output(output.node):
                waiting += end.inputs
    return list(found)


def surface(material: Material) -> NodeSocket | None:
    tree = material.node_tree
    outputs = [tree.get_output_node(engine) for engine in ("CYCLES", "EEVEE")] if tree else []
    ends = [output.inputs["Surface"] for output in outputs if output]
    # Where each engine has its own, a Principled BSDF needs no guessing.
    return min(ends, key=lambda end: not _is_principled(source(end)), default=None)


def _is_principled(shader: NodeSocket | None) -> bool:
    return bool(shader and shader.node.type == "BSDF_PRINCIPLED")


def feed(socket: NodeSocket, value: Value) -> None:
    tree = socket.id_data
    for link in socket.links:
        tree.links.remove(link)
    if isinstance(value, NodeSocket):
        tree.links.new(value, socket)
    elif value is not None and socket.type in ("RGBA", "VALUE"):
        socket.default_value = value if socket.type == "RGBA" else float(np.mean(value[:3]))


def value_of(socket: NodeSocket) -> Value:
    output = source(socket)
    if output and output.node.type not in ("RGB", "VALUE", *VIEW_DEPENDENT):
        return output
    if output and output.node.type in VIEW_DEPENDENT:
        return WHITE if output.name == "Is Camera Ray" else grey(VIEW_DEPENDENT[output.node.type])
    plain: Any = (output or socket).default_value
    return grey(plain) if isinstance(plain, int | float) else (*plain[:3], 1.0)


def as_principled(material: Material) -> tuple[Node, bool]:
    """The Principled BSDF that now feeds the output, and whether other shaders had to be translated."""
    in_use = compat.uses_nodes(material)
    end = surface(material) if in_use else None
    shader = source(end) if end else None
    if not in_use:
        material.use_nodes = True
    tree = material.node_tree
    for node in [node for node in tree.nodes if node.type == "OUTPUT_MATERIAL"]:
        tree.nodes.remove(node)
    end = tree.nodes.new("ShaderNodeOutputMaterial").inputs["Surface"]
    if shader and _is_principled(shader):
        feed(end, shader)
        return shader.node, False
    channels = _channels(shader, tree) if shader else {}
    principled = tree.nodes.new("ShaderNodeBsdfPrincipled")
    feed(end, principled.outputs[0])
    viewport = {
        "Base Color": (*material.diffuse_color[:3], 1.0),
        "Metallic": grey(material.metallic),
        "Roughness": grey(material.roughness),
        "Emission Color": BLACK,
    }
    for name, value in (viewport | {k: v for k, v in channels.items() if v is not None}).items():
        feed(principled.inputs[name], value)
    principled.inputs["Emission Strength"].default_value = 1.0
    return principled, bool(shader)


def _group_output(node: Node) -> Node | None:
    inside = node.node_tree.nodes if node.type == "GROUP" and node.node_tree else ()
    return next((n for n in inside if n.type == "GROUP_OUTPUT" and n.is_active_output), None)


def _mix(tree: NodeTree, share: Value, a: Value, b: Value, how: str = "MIX") -> Value:
    if a is None or b is None or (a == b and how == "MIX"):
        return b if a is None else a
    if how == "MIX" and share in (BLACK, WHITE):
        return a if share == BLACK else b
    if how == "MIX" and (a, b) == (BLACK, WHITE):
        return share
    if (neutral := {"MULTIPLY": WHITE, "ADD": BLACK}.get(how)) in (a, b):
        return b if a == neutral else a
    if isinstance(share, tuple) and isinstance(a, tuple) and isinstance(b, tuple):
        x, y = np.array(a[:3]), np.array(b[:3])
        red, green, blue = {"MIX": x + (y - x) * share[0], "MULTIPLY": x * y, "ADD": x + y}[how].tolist()
        return (red, green, blue, 1.0)
    node = tree.nodes.new("ShaderNodeMix")
    node.data_type, node.blend_type = "RGBA", how
    for socket, value in zip([s for s in node.inputs if s.enabled], (share, a, b), strict=True):
        feed(socket, value)
    return next(socket for socket in node.outputs if socket.enabled)


def _channels(shader: NodeSocket | None, tree: NodeTree) -> Channels:
    if shader is None:
        return dict.fromkeys(PLAIN)
    node, kind = shader.node, shader.node.type

    def given(*names: str) -> Value:
        return next((value_of(node.inputs[name]) for name in names if name in node.inputs), None)

    if shader.type != "SHADER":  # a colour wired straight to the output shows unlit
        toon = next((n for s in node.inputs for n in upstream(s) if n.type == "SHADERTORGB"), None)
        if toon and toon.id_data == tree:
            return _channels(source(toon.inputs[0]), tree)
        return PLAIN | {"Base Color": shader, "Roughness": WHITE}
    if kind in ("MIX_SHADER", "ADD_SHADER"):
        return _blend(node, tree)
    if kind == "GROUP":
        return _through_group(shader)
    if kind in ("BSDF_TRANSPARENT", "HOLDOUT"):
        return dict.fromkeys(PLAIN) | {"Alpha": BLACK}
    if kind in ("EMISSION", "BACKGROUND"):
        glow = _mix(tree, WHITE, given("Color"), given("Strength"), "MULTIPLY")
        return PLAIN | {"Base Color": given("Color"), "Emission Color": glow}
    normal = source(node.inputs["Normal"]) if "Normal" in node.inputs else None
    channels = PLAIN | {"Base Color": given("Base Color", "Color"), "Normal": normal}
    if kind == "BSDF_PRINCIPLED":
        strength = given("Emission Strength")
        glow = (
            BLACK if strength == BLACK else _mix(tree, WHITE, given("Emission Color"), strength, "MULTIPLY")
        )
        own = {name: given(name) for name in ("Metallic", "Roughness", "Alpha")}
        return channels | own | {"Emission Color": glow}
    if kind in METALS:
        return channels | {"Metallic": WHITE, "Roughness": given("Roughness")}
    if kind in GLASS:
        return channels | {"Alpha": grey(GLASS_ALPHA), "Roughness": given("Roughness")}
    return channels | {"Roughness": grey(0.9)}


def _blend(node: Node, tree: NodeTree) -> Channels:
    shaders = [source(socket) for socket in node.inputs if socket.type == "SHADER"]
    a, b = (_channels(shader, tree) for shader in shaders)
    kinds = [shader.node.type if shader else "" for shader in shaders]
    if "BSDF_DIFFUSE" in kinds and METALS.intersection(kinds):
        # Diffuse under Glossy is how a shiny paint was made before there was a Principled BSDF.
        paint, gloss = (a, b) if kinds[0] == "BSDF_DIFFUSE" else (b, a)
        return paint | {"Roughness": gloss["Roughness"]}
    if node.type == "ADD_SHADER":
        main = b if kinds[0] in ("EMISSION", "") else a
        return main | {"Emission Color": _mix(tree, WHITE, a["Emission Color"], b["Emission Color"], "ADD")}
    share = value_of(node.inputs[0])
    mixed = {name: _mix(tree, share, a[name], b[name]) for name in PLAIN if name != "Normal"}
    return mixed | {"Normal": a["Normal"] or b["Normal"]}


def _through_group(shader: NodeSocket) -> Channels:
    """Translates inside a copy of the group, and brings each channel out through a new output."""
    group, index = shader.node, list(shader.node.outputs).index(shader)
    if not _group_output(group):
        return dict.fromkeys(PLAIN)
    group.node_tree = inside = group.node_tree.copy()
    end = _group_output(group)
    assert end
    channels = _channels(source(end.inputs[index]), inside)
    for name, value in channels.items():
        if isinstance(value, NodeSocket) and value.node.type == "GROUP_INPUT":
            outer = group.inputs[list(value.node.outputs).index(value)]
            channels[name] = source(outer) if name == "Normal" else value_of(outer)
        elif isinstance(value, NodeSocket):
            kind = "NodeSocketVector" if name == "Normal" else "NodeSocketColor"
            label = f"playset {len(group.outputs)}"
            inside.interface.new_socket(label, in_out="OUTPUT", socket_type=kind)
            inside.links.new(value, end.inputs[label])
            channels[name] = group.outputs[label]
    return channels
