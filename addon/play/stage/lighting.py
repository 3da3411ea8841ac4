"""The two looks: Rich is EEVEE with a sun or a lamp and a sky, and Fast is Workbench, lifted and warmed."""

import math
from typing import Any

import numpy as np

from ...core import compat
from .blocks import Blocks
from .colours import linear
from .space import Point, to_blender

SUN = (-14.0, 30.0, 24.0)  # the way to it
_SUN_COLOUR, _SUN_STRENGTH, _SUN_WIDTH = (1.0, 0.91, 0.77), 3.1, math.radians(7)
_SKY = (0.6, 0.63, 0.7)
_LAMP_CONE, _LAMP_SHADOW_GRAIN = math.radians(88), 0.001
_FAST_GAIN = np.array([1.5, 1.43, 1.3])
_FAST_SHADING = {
    "light": "STUDIO",
    "studio_light": "paint.sl",
    "color_type": "TEXTURE",
    "use_world_space_lighting": False,
    "show_specular_highlight": False,
    "show_shadows": False,
    "show_cavity": False,
    "show_object_outline": False,
    "show_backface_culling": False,
    "show_xray": False,
    "use_dof": False,
}
# Only a rendered viewport takes the scene's own shading and colour management, in either engine.
VIEWPORT = {
    "type": "RENDERED",
    "use_scene_lights_render": True,
    "use_scene_world_render": True,
    "use_compositor": "DISABLED",
}


class Lighting:
    def __init__(self, blocks: Blocks, scene: Any) -> None:
        self._scene = scene
        light = blocks.new("lights", "sun", "SUN")
        light.color, light.energy, light.angle = _SUN_COLOUR, _SUN_STRENGTH, _SUN_WIDTH
        self.sun = blocks.new("objects", "sun", light)
        self.sun.rotation_euler = to_blender(SUN).to_track_quat("Z", "Y").to_euler()
        scene.collection.objects.link(self.sun)

        # The camera sees the background, and everything else is lit by the sky.
        scene.world = blocks.new("worlds", "sky")
        scene.world.sun_threshold = 0  # or EEVEE adds a sun for the sky, and draws its shadows, however dark
        tree = compat.node_tree(scene.world)
        either, path = tree.nodes.new("ShaderNodeMixRGB"), tree.nodes.new("ShaderNodeLightPath")
        either.inputs[1].default_value = (*_SKY, 1)
        self._background = either.inputs[2]
        tree.links.new(path.outputs["Is Camera Ray"], either.inputs[0])
        tree.links.new(either.outputs[0], next(n for n in tree.nodes if n.type == "BACKGROUND").inputs[0])

        scene.render.dither_intensity = 0.0
        scene.eevee.taa_samples = scene.eevee.taa_render_samples = 8
        scene.eevee.use_shadows, scene.eevee.use_raytracing = True, False
        scene.eevee.shadow_ray_count = 2
        scene.display.render_aa = "5"
        for name, value in _FAST_SHADING.items():
            setattr(scene.display.shading, name, value)

    def use_lamp(self, colour: str, below: str, above: str) -> None:
        """Indoors: the sun becomes a lamp with a wide cone, and the sky what the room throws back of it."""
        self.sun.data.type = "SPOT"
        light = self.sun.data  # only now is it a spot light to Python
        light.color, light.spot_size, light.spot_blend = linear(colour), _LAMP_CONE, 1.0
        light.shadow_maximum_resolution = _LAMP_SHADOW_GRAIN
        self._scene.eevee.shadow_ray_count = 4  # so wide a blur is grainy with fewer
        tree = self._scene.world.node_tree
        way, parts = tree.nodes.new("ShaderNodeTexCoord"), tree.nodes.new("ShaderNodeSeparateXYZ")
        height, room = tree.nodes.new("ShaderNodeMapRange"), tree.nodes.new("ShaderNodeMixRGB")
        height.inputs["From Min"].default_value = -1.0
        room.inputs[1].default_value, room.inputs[2].default_value = (*linear(below), 1), (*linear(above), 1)
        tree.links.new(way.outputs["Generated"], parts.inputs[0])
        tree.links.new(parts.outputs["Z"], height.inputs[0])
        tree.links.new(height.outputs[0], room.inputs[0])
        tree.links.new(room.outputs[0], self._background.node.inputs[1])

    def use_panorama(self, image: Any, strength: float) -> None:
        """In place of the sky: it lights Rich and shows in reflections, but is not the background."""
        tree, sky = self._scene.world.node_tree, self._background.node.inputs[1]
        if not sky.is_linked:
            picture, gain = tree.nodes.new("ShaderNodeTexEnvironment"), tree.nodes.new("ShaderNodeVectorMath")
            gain.operation = "SCALE"
            tree.links.new(picture.outputs[0], gain.inputs[0])
            tree.links.new(gain.outputs[0], sky)
        gain = sky.links[0].from_node
        gain.inputs[0].links[0].from_node.image, gain.inputs["Scale"].default_value = image, strength

    def aim_lamp(self, bulb: Point, target: Point, strength: float, radius: float) -> None:
        """`strength` is that of a sun as bright at the target. A larger radius softens the shadows."""
        back = to_blender(bulb) - to_blender(target)
        self.sun.location, self.sun.rotation_euler = to_blender(bulb), back.to_track_quat("Z", "Y").to_euler()
        self.sun.data.energy = strength * 4 * math.pi * back.length_squared
        self.sun.data.shadow_soft_size = radius

    def set_daylight(self, way: Point, sun: Point, strength: float, sky: Point) -> None:
        """Another weather for Rich. `way` leads to the sun, and both colours are linear."""
        self.sun.rotation_euler = to_blender(way).to_track_quat("Z", "Y").to_euler()
        self.sun.data.color, self.sun.data.energy = sun, strength
        self._background.node.inputs[1].default_value = (*sky, 1)

    def set_background(self, colour: str) -> None:
        self._background.default_value = (*before_neutral(linear(colour)), 1)
        self._scene.world.color = linear(colour) / _FAST_GAIN

    def set_look(self, look: str) -> None:
        rich, view = look == "rich", self._scene.view_settings
        self._scene.render.engine = compat.EEVEE if rich else "BLENDER_WORKBENCH"
        view.view_transform = "Khronos PBR Neutral" if rich else "Standard"
        view.use_curve_mapping = not rich
        if not rich:
            view.curve_mapping.white_level = 1 / _FAST_GAIN
            view.curve_mapping.update()


def before_neutral(shown: np.ndarray) -> np.ndarray:
    """The light that Khronos PBR Neutral shows as this colour."""
    knee, shoulder, paling = 0.76, 0.24, 0.15
    top = min(float(shown.max()), 0.99)
    if top > knee:
        peak = shoulder**2 / (1 - top) - shoulder + knee
        paled = 1 - 1 / (paling * (peak - top) + 1)
        shown = np.maximum(shown - paled * top, 0) / (1 - paled) * peak / top
    least = float(shown.min())
    return shown + (0.04 if least >= 0.04 else math.sqrt(least / 6.25) - least)
