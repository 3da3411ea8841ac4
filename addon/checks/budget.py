"""What a model costs to draw."""

import struct
from collections.abc import Iterable, Iterator

from ..core.findings import Finding
from ..core.model import Model
from ..slots.spec import Spec
from .wording import counted, listed

_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def image_size(data: bytes) -> tuple[int, int] | None:
    """Width and height from a PNG, JPEG or WebP header; None if there is no such header."""
    try:
        if data.startswith(b"\x89PNG\r\n\x1a\n"):
            return struct.unpack_from(">II", data, 16)
        if data.startswith(b"\xff\xd8"):
            at = 2
            while data[at] == 0xFF and data[at + 1] not in _JPEG_FRAMES:
                at += 1 if data[at + 1] == 0xFF else 2 + struct.unpack_from(">H", data, at + 2)[0]
            height, width = struct.unpack_from(">HH", data, at + 5)
            return (width, height) if data[at] == 0xFF else None
        if data[8:16] == b"WEBPVP8 ":
            width, height = struct.unpack_from("<HH", data, 26)
            return width & 0x3FFF, height & 0x3FFF
        if data[8:16] == b"WEBPVP8L":
            (bits,) = struct.unpack_from("<I", data, 21)
            return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
        if data[8:16] == b"WEBPVP8X":
            width, height = (struct.unpack_from("<I", data, at)[0] >> 8 for at in (23, 26))
            return width + 1, height + 1
    except (struct.error, IndexError):
        pass  # cut off
    return None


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
        if size is None or 0 in size:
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
