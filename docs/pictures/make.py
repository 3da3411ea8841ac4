"""Renders the README's picture from exports or, with --guide, takes the guide's in a real Blender.

uv run playset build monster_block --seed 177
uv run docs/pictures/make.py [--guide]
"""

import argparse
import math
from pathlib import Path
from typing import Any

import bpy
from mathutils import Vector

Point = tuple[float, float, float]  # +Y up, as in the exports

CREAM = (0.96, 0.88, 0.72, 1.0)
EYE, TARGET, FIELD_OF_VIEW = (20.5, 13.0, 47.5), (0.4, 3.3, 14.0), 24.0
# Where each monster stands, and the way it faces in degrees.
CAST = {
    "bongo": ((-5.6, 0.0, 21.4), 38),
    "munch": ((2.4, 0.0, 21.2), -2),
    "bolt": ((10.4, 0.0, 20.2), 4),
}


def blender_space(point: Point) -> Vector:
    return Vector((point[0], -point[2], point[1]))


def load(path: Path, position: Point = (0, 0, 0), degrees: float = 0) -> list[Any]:
    before = set(bpy.data.objects)
    bpy.ops.import_scene.gltf(filepath=str(path), disable_bone_shape=True)
    objects = [thing for thing in bpy.data.objects if thing not in before]
    holder = add(path.stem, None, position)
    holder.rotation_euler.z = math.radians(degrees)
    for thing in objects:
        thing.parent = thing.parent or holder
    return objects


def add(name: str, data: Any, position: Point, towards: Point | None = None) -> Any:
    thing = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(thing)
    thing.location = blender_space(position)
    if towards:
        thing.rotation_euler = (blender_space(towards) - thing.location).to_track_quat("-Z", "Y").to_euler()
    return thing


def light() -> None:
    """A warm sun and a cool fill. The camera alone sees the cream background."""
    scene = bpy.context.scene
    sun = bpy.data.lights.new("Sun", "SUN")
    sun.energy, sun.color, sun.angle = 2.7, (1.0, 0.91, 0.78), math.radians(9)
    add("Sun", sun, (-14, 30, 24), (0, 0, 0))
    scene.world = bpy.data.worlds.new("Sky")
    scene.world.use_nodes = True
    tree = scene.world.node_tree
    mix, path = tree.nodes.new("ShaderNodeMixRGB"), tree.nodes.new("ShaderNodeLightPath")
    mix.inputs[1].default_value, mix.inputs[2].default_value = (0.56, 0.6, 0.67, 1.0), CREAM
    tree.links.new(path.outputs["Is Camera Ray"], mix.inputs[0])
    tree.links.new(mix.outputs[0], tree.nodes["Background"].inputs["Color"])
    scene.view_settings.view_transform = "Khronos PBR Neutral"


def shoot(out: Path, eye: Point, target: Point, degrees: float, size: tuple[int, int], samples: int) -> None:
    scene = bpy.context.scene
    lens = bpy.data.cameras.new("Camera")
    lens.sensor_fit = "VERTICAL"
    lens.lens = lens.sensor_height / 2 / math.tan(math.radians(degrees) / 2)
    scene.camera = add("Camera", lens, eye, target)
    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.max_bounces, scene.cycles.filter_width = samples, 3, 1.2
    scene.render.resolution_x, scene.render.resolution_y = size
    scene.render.image_settings.file_format, scene.render.image_settings.quality = "JPEG", 87
    scene.render.filepath = str(out.resolve())
    bpy.ops.render.render(write_still=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--exports", type=Path, default=Path("exports"))
    parser.add_argument("--out", type=Path, default=Path(__file__).with_name("monster_block.jpg"))
    parser.add_argument("--samples", type=int, default=8)
    parser.add_argument("--width", type=int, default=1280)
    parser.add_argument("--guide", action="store_true", help="needs Xvfb and ImageMagick")
    arguments = parser.parse_args()
    if arguments.guide:
        from guide import take_pictures

        return take_pictures(arguments.out.parent)
    folder = arguments.exports / "monster_block"
    bpy.ops.wm.read_factory_settings(use_empty=True)
    for thing in load(folder / "world.glb"):
        # Nothing stands between the camera and the cast.
        if (
            thing.get("kind") in ("tree", "prop", "car")
            and thing.location.y < -19
            and -9 < thing.location.x < 17
        ):
            for part in thing.children_recursive:
                part.hide_render = True
    for name, (position, degrees) in CAST.items():
        load(folder / f"{name}.glb", position, degrees)
    light()
    shoot(
        arguments.out, EYE, TARGET, FIELD_OF_VIEW, (arguments.width, arguments.width // 2), arguments.samples
    )


if __name__ == "__main__":
    main()
