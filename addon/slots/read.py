"""Reads what fills a slot, in any format, with its animation-only files."""

import os
from pathlib import Path

from ..core.findings import Finding, Refusal
from ..core.images import check_pixels
from .gltf import read_gltf
from .gltf_arrays import too_many_triangles
from .gltf_file import Decoder
from .intake import MAX_TRIANGLES, check_size
from .reading import Reading
from .sheet import slot_key
from .takes import add_take

_NAMELESS_TAKES = ("mixamo.com", "take 001", "unreal take")


def read_file(path: Path, scene: str | None = None, decode: Decoder | None = None) -> Reading:
    check_size(path)
    if path.suffix.lower() in (".glb", ".gltf"):
        reading = read_gltf(path, scene, decode)
    else:
        from .blender.convert import read_with_blender  # loads Blender, which glTF does without

        reading = read_with_blender(path, scene)
    for image in reading.model.images:
        check_pixels(image.data, f'The texture "{image.name}" of {path.name}')
    if reading.model.triangle_count > MAX_TRIANGLES:
        raise too_many_triangles(path.name, reading.model.triangle_count)
    return reading


def read_slot(
    files: list[Path], folder: Path | None, scene: str | None = None, decode: Decoder | None = None
) -> tuple[Path, Reading]:
    """The model's own file, and the model with the other files' clips."""
    readings = {path: read_file(path, scene if len(files) == 1 else None, decode) for path in files}
    libraries = {path.resolve() for reading in readings.values() for path in reading.companions}
    readings = {path: r for path, r in readings.items() if path.resolve() not in libraries} or readings
    main = _main_file(readings, folder)
    reading = readings.pop(main)
    if scene and len(files) > 1:
        reading = read_file(main, scene, decode)
    if folder:
        for clip in reading.model.clips:
            if any(name in clip.name.lower() for name in _NAMELESS_TAKES):
                clip.name = main.stem
    for path, take in readings.items():
        try:
            reading.findings += add_take(reading.model, take.model, path.stem)
        except Refusal as refusal:
            found = refusal.finding
            raise Refusal(f"{path.name}: {found.message}", found.fix, found.check) from None
        reading.companions += take.companions
    reading.findings += _outside(main, folder or main.parent, reading.companions)
    return main, reading


def _main_file(readings: dict[Path, Reading], folder: Path | None) -> Path:
    solid = [path for path, reading in readings.items() if reading.model.triangle_count]
    if not solid:
        names = ", ".join(path.name for path in readings)
        raise Refusal(f"There is no mesh in {names}.", "Export the model with its meshes.", "file.no_mesh")
    slot = slot_key(folder.name) if folder else None
    main = min(solid, key=lambda path: (slot_key(path.stem) != slot, len(readings[path].model.clips)))
    for path, reading in readings.items():
        # Mixamo can also give each take with the character's skin, which is then the same mesh again.
        is_take = reading.model.clips and reading.model.triangle_count in (
            0,
            readings[main].model.triangle_count,
        )
        if path != main and not is_take:
            raise Refusal(
                f"{main.name} and {path.name} are both for one slot, and {path.name} is not just animation.",
                "Remove one, or start its name with _.",
                "file.two_for_one",
            )
    return main


def _outside(main: Path, home: Path, companions: list[Path]) -> list[Finding]:
    used = dict.fromkeys(path.resolve() for path in companions if path.is_file())
    return [
        Finding(
            "warning",
            "file.outside_folder",
            f"{main.name} uses {_shown(path, home.resolve())}, which is outside its own folder.",
            fix="Move it beside the model, so that the slot builds on any machine.",
        )
        for path in used
        if not path.is_relative_to(home.resolve())
    ]


def _shown(path: Path, home: Path) -> str:
    return Path(os.path.relpath(path, home) if path.anchor == home.anchor else path).as_posix()
