"""Run by a Blender without Playset: photographs frames of a baked .blend, and says what the file needs."""

import json
import sys

import bpy


def photograph(scene, path, size):
    """With Cycles, whose noise is the same for the same scene, unless it has several lamps to choose from."""
    render, cycles = scene.render, scene.cycles
    render.engine, cycles.samples, cycles.use_denoising, cycles.max_bounces = "CYCLES", 4, False, 1
    if sum(thing.type == "LIGHT" for thing in scene.objects) > 3:
        render.engine, scene.display.render_aa = "BLENDER_WORKBENCH", "FXAA"
    render.resolution_x, render.resolution_y, render.filepath = *size, str(path)
    bpy.ops.render.render(write_still=True, scene=scene.name)


def main(blend, folder, size, frames):
    bpy.ops.wm.open_mainfile(filepath=blend)
    scene = next(scene for scene in bpy.data.scenes if scene.camera)
    for frame in frames:
        scene.frame_set(frame)
        photograph(scene, f"{folder}/baked-{frame}.png", size)
    needs = [library.filepath for library in bpy.data.libraries]
    needs += [
        image.name
        for image in bpy.data.images
        if image.users and not image.packed_file and image.type == "IMAGE"
    ]
    needs += [block.name for block in bpy.data.user_map() if "playset_stage" in block]
    needs += [name for name in sys.modules if name.startswith("playset")]
    print("@", json.dumps({"needs": needs, "frames": scene.frame_end, "objects": len(scene.objects)}))


if __name__ == "__main__":
    main(*json.loads(sys.argv[-1]))
