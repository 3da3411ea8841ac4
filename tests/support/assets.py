"""Makes a model into what play links."""

from playset.addon.core.glb import to_glb
from playset.addon.play.assets import Asset
from playset.addon.slots.blender.library import write_blend


def asset_of(model, folder, name="figure"):
    (glb := folder / f"{name}.glb").write_bytes(to_glb(model))
    write_blend(glb, blend := folder / f"{name}.blend", name)
    measures = {
        "clips": {clip.name: clip.duration for clip in model.clips},
        "bounds": {"min": [-1, 0, -1], "max": [1, 2, 1]},
    }
    return Asset(name, glb, blend, None, {}, measures)
