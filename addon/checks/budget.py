"""What a model costs to draw."""

from collections.abc import Iterable, Iterator

from ..core.findings import Finding, remedy
from ..core.images import image_size, is_cut_off
from ..core.model import Model
from ..slots.spec import Spec
from .wording import counted, listed


def check_counts(model: Model, spec: Spec) -> Iterator[Finding]:
    triangles, materials = model.triangle_count, len(model.materials)
    if spec.triangles and triangles > spec.triangles:
        decimate = "." if spec.reduce else ", or set reduce = true in the slot's .toml."
        yield Finding(
            "error",
            "budget.triangles",
            f"The model has {triangles:,} triangles; the budget is {spec.triangles:,}.",
            triangles,
            spec.triangles,
            f"Remove {counted(triangles - spec.triangles, 'triangle')}{decimate}",
            remedy("Reduce to Budget", "reduce", {"": True}),
        )
    if spec.materials and materials > spec.materials:
        yield Finding(
            "error",
            "budget.materials",
            f"The model has {materials} materials; the budget is {spec.materials}.",
            materials,
            spec.materials,
            f"Merge some of {listed(m.name for m in model.materials)}, with a palette or an atlas texture.",
        )


def check_textures(model: Model, spec: Spec, missing: Iterable[str]) -> Iterator[Finding]:
    for image in model.images:
        size = image_size(image.data)
        if size is None or 0 in size or is_cut_off(image.data):
            yield Finding(
                "error",
                "texture.unreadable",
                f'The texture "{image.name}" is not a whole PNG, JPEG or WebP picture.',
                image.name,
                "PNG, JPEG or WebP",
                "Save the picture again as a PNG, and export the model with it.",
            )
        elif spec.texture and max(size) > spec.texture:
            yield Finding(
                "note",
                "budget.texture",
                f'The texture "{image.name}" is {size[0]}×{size[1]}; '
                f"the optimizer scales it down to the slot's {spec.texture}.",
                max(size),
                spec.texture,
                f"None needed. To choose what detail stays, resize it to {spec.texture} yourself.",
            )
    if missing := list(dict.fromkeys(missing)):
        yield Finding(
            "error",
            "texture.missing",
            f"{counted(len(missing), 'texture is', 'textures are')} missing: {listed(missing)}.",
            len(missing),
            0,
            "Put the model and its textures in a folder named after the slot, or pack them into the file.",
        )
