"""The .blend that the menu appends and play links."""

import bpy
import numpy as np
import pytest
from playset.addon.core.glb import to_glb
from playset.addon.core.model import Clip, Node, Track
from playset.addon.play.film.exposure import expose
from playset.addon.slots.blender.library import write_blend
from support import models
from support.artist import blender_points, gap, points


def linked(model, folder):
    (folder / "a.glb").write_bytes(to_glb(model))
    write_blend(folder / "a.glb", folder / "a.blend", "hero")
    with bpy.data.libraries.load(str(folder / "a.blend"), link=True) as (held, wanted):
        assert held.collections == ["hero"] and not held.scenes
        assert len(held.meshes) == len(model.meshes)
        wanted.collections = ["hero"]
    bpy.context.scene.collection.children.link(wanted.collections[0])
    return wanted.collections[0]


@pytest.mark.parametrize("idle", [True, False])
def test_clips_are_actions_and_only_idle_plays(tmp_path, idle):
    model = models.biped()
    model.nodes.append(hat := Node("hat", mesh=models.crate().meshes[0]))
    fall = [
        Track(node, "translation", np.array([0, 1.367]), np.full((2, 3), 5.0))
        for node in (hat, model.nodes[0])
    ]
    model.clips = [Clip("fall", fall), *model.clips[not idle :]]
    linked(model, tmp_path)
    assert gap(blender_points(30), points(model, "idle" if idle else None, 0.5)) < 1e-3
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "a.blend"))
    assert not any("rest" in action.name for action in bpy.data.actions)
    for clip in model.clips:
        action = bpy.data.actions[clip.name]
        assert action.frame_range[1] == pytest.approx(clip.duration * 60, abs=1e-3) and action.use_fake_user


def test_meshes_stay_shared_and_textures_show_in_solid_mode(tmp_path):
    model = models.crate(paint=models.material((1, 0.5, 1, 1), np.full((4, 4, 3), (0, 255, 0))))
    model.nodes.append(Node("again", mesh=model.meshes[0]))
    first, second = linked(model, tmp_path).objects
    assert first.data == second.data
    paint = first.data.materials[0]
    assert paint.node_tree.nodes.active.image.packed_file
    assert paint.diffuse_color[:] == pytest.approx((0, 0.5, 0, 1), abs=0.01)


@pytest.mark.parametrize(("mode", "seen"), [("MASK", False), ("BLEND", False), ("OPAQUE", True)])
def test_cut_outs_are_cut_out_in_solid_mode(tmp_path, mode, seen):
    clear = models.material(pixels=np.full((4, 4, 4), (0, 99, 0, 0)), alphaMode=mode)
    (tmp_path / "a.glb").write_bytes(to_glb(models.crate((3, 3, 3), clear)))
    write_blend(tmp_path / "a.glb", tmp_path / "a.blend", "hero")
    bpy.ops.wm.read_factory_settings()
    scene = bpy.context.scene
    bpy.data.objects.remove(bpy.data.objects["Cube"])
    with bpy.data.libraries.load(str(tmp_path / "a.blend"), link=True) as (_, wanted):
        wanted.collections = ["hero"]
    scene.collection.children.link(wanted.collections[0])
    scene.render.engine, scene.render.film_transparent = "BLENDER_WORKBENCH", True
    scene.display.shading.color_type = "TEXTURE"
    assert expose(scene, 16, 16, tmp_path)[..., 3].any() == seen


@pytest.mark.parametrize(
    ("alphas", "factor", "json", "opacity"),
    [
        ([77] * 4, 1.0, {"alphaMode": "BLEND"}, 0.3),
        ([255] * 4, 0.4, {"alphaMode": "BLEND"}, 0.4),
        ([255] * 4, 1.0, {"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1.0}}}, 0.3),
        ([0, 0, 0, 0, 120, 255, 255], 1.0, {"alphaMode": "BLEND"}, 1.0),  # a leaf on a card
        ([200] * 4, 1.0, {"alphaMode": "MASK"}, 1.0),
        ([77] * 4, 1.0, {}, 1.0),
    ],
)
def test_textured_glass_is_see_through_in_solid_mode(tmp_path, alphas, factor, json, opacity):
    paint = models.material((1, 1, 1, factor), [[(200, 220, 255, alpha) for alpha in alphas]], **json)
    (thing,) = linked(models.crate(paint=paint), tmp_path).objects
    assert thing.active_material.diffuse_color[3] == pytest.approx(opacity, abs=0.01)
