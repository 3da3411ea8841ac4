"""Copies of unsaved work, written before play because Blender does not autosave during it.

Each is a folder with the .blend, the painted images that a .blend leaves out, and `about.json`.
"""

import itertools
import json
import shutil
import time
import uuid
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy

from ...core.files import move_over
from ...core.findings import Refusal

_blender: Any = bpy
FORMAT = 1
KEPT = 5
_BLEND, _ABOUT = "work.blend", "about.json"
_PROCESS = uuid.uuid4().hex[:8]
_ABANDONED_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Copy:
    folder: Path
    original: str  # the file's path, or empty if it had never been saved
    written: float
    opening: str  # names one opening of one file
    images: list[dict[str, Any]]

    @property
    def title(self) -> str:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(self.written))
        return f"{Path(self.original).name or 'Untitled'}, {when}"


def painted_images() -> list[Any]:
    return [image for image in bpy.data.images if image.is_dirty and image.type in ("IMAGE", "UV_TEST")]


def unsaved() -> bool:
    return bpy.data.is_dirty or bool(painted_images())


def copies(home: Path) -> list[Copy]:
    """Newest first."""
    found = []
    for path in home.glob(f"[!.]*/{_ABOUT}"):
        try:
            about = json.loads(path.read_bytes())
            if about.pop("format") <= FORMAT:
                found.append(Copy(path.parent, **about | {"written": float(about["written"])}))
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            continue  # left where it is: its .blend may still open
    return sorted(found, key=lambda copy: -copy.written)


def write(home: Path) -> list[str]:
    """Returns the images whose paint it had to leave out. Raises OSError.

    A copy replaces only the earlier one of the same opening, or else the oldest.
    """
    # Only a first tile's pixels can be read, and saving a copy of the others changes the image.
    tiled = [image for image in painted_images() if len(image.tiles) > 1]
    plain = [image for image in painted_images() if image not in tiled]
    opening = f"{_PROCESS}-{min(scene.session_uid for scene in bpy.data.scenes)}"
    name = f"{time.strftime('%Y%m%d-%H%M%S')}-{uuid.uuid4().hex[:4]}"
    partial = home / f".{name}.part"  # as deep as the final folder, so relative paths hold after the move
    partial.mkdir(parents=True)
    try:
        images = [_write_paint(image, partial, f"paint-{n}") for n, image in enumerate(plain)]
        _blender.ops.wm.save_as_mainfile(
            filepath=str(partial / _BLEND), copy=True, relative_remap=True, compress=False
        )
        about = {"original": bpy.data.filepath, "written": time.time(), "opening": opening, "images": images}
        (partial / _ABOUT).write_text(json.dumps(about | {"format": FORMAT}), encoding="utf-8")
        move_over(partial, home / name)
    except RuntimeError as error:  # how an operator fails
        raise OSError(str(error).strip()) from None
    finally:
        shutil.rmtree(partial, ignore_errors=True)
    others = [copy for copy in copies(home) if copy.folder.name != name]
    kept = [copy for copy in others if copy.opening != opening][: KEPT - 1]
    abandoned = [p for p in home.glob(".*.part") if time.time() - p.stat().st_mtime > _ABANDONED_SECONDS]
    for folder in (*(copy.folder for copy in others if copy not in kept), *abandoned):
        shutil.rmtree(folder, ignore_errors=True)
    return [image.name for image in tiled]


def destination(copy: Copy, elsewhere: Path) -> Path:
    """A new file beside the original, where relative paths and the slots folder mean what they did."""
    original = Path(copy.original or "untitled.blend")
    folder = original.parent if copy.original and original.parent.is_dir() else elsewhere
    names = (f"{original.stem}-recovered{f'-{n}' * (n > 1)}.blend" for n in itertools.count(1))
    return next(folder / name for name in names if not (folder / name).exists())


def reopen(copy: Copy, path: Path) -> None:
    """Replaces the open file, and saves the copy as `path`. Its paint is unsaved, as it was."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _blender.ops.wm.open_mainfile(filepath=str(copy.folder / _BLEND))
        try:
            _blender.ops.wm.save_as_mainfile(filepath=str(path), relative_remap=True)
        finally:
            for row in copy.images:
                _read_paint(row, copy.folder)
    except (RuntimeError, OSError, ValueError) as error:
        fix = f"Its files are in {copy.folder}."
        raise Refusal(f"{copy.title} could not be recovered in full: {str(error).strip()}", fix) from None


def _write_paint(image: Any, folder: Path, stem: str) -> dict[str, Any]:
    """Image.save would mark the paint as saved, and Blender would then let it be lost without asking."""
    import numpy as np

    row = {"name": image.name, "library": image.library and image.library.name, "float": image.is_float}
    pixels = np.empty((image.size[1], image.size[0], image.channels), np.float32)
    image.pixels.foreach_get(pixels.ravel())
    if not image.is_float:
        pixels = np.rint(np.multiply(pixels, 255, out=pixels), out=pixels).astype(np.uint8)
    np.save(folder / f"{stem}.npy", pixels)
    return row | {"file": f"{stem}.npy"}


def _read_paint(row: dict[str, Any], folder: Path) -> None:
    import numpy as np

    same = (
        i for i in bpy.data.images if (i.name, i.library and i.library.name) == (row["name"], row["library"])
    )
    image: Any = next(same, None)
    pixels = np.load(folder / row["file"])
    height, width, _ = pixels.shape
    # A .blend leaves out an image that nothing uses.
    image = image or bpy.data.images.new(row["name"], width, height, alpha=True, float_buffer=row["float"])
    if not image.size[0]:  # its file is gone
        image.source, image.use_generated_float = "GENERATED", row["float"]
    if tuple(image.size) != (width, height):
        image.scale(width, height)
    image.pixels.foreach_set((pixels if row["float"] else pixels / np.float32(255)).ravel())
    image.update()
