"""Finds the textures and MTL files that a model names, wherever they have moved to beside it."""

import os
from pathlib import Path, PurePosixPath

from ...core.findings import Finding
from ..intake import folded
from ..reading import Reading

USUAL_FOLDERS = ("", "textures", "texture", "tex", "images", "maps", "materials")


def _any_case(folder: Path, parts: tuple[str, ...]) -> Path | None:
    for part in filter(None, parts):
        if not os.path.exists(folder / part):
            names = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
            part = next((name for name in names if folded(name) == folded(part)), part)
        folder = folder / part
    return folder if os.path.isfile(folder) else None


def find(named: str, folder: Path, source: Path, reading: Reading) -> Path | None:
    """`named` is as the file has it, relative to `folder`. Every place tried becomes a companion."""
    written = PurePosixPath(named.replace("\\", "/"))
    # Two leading slashes name another computer, which is not to be contacted.
    stated = folder / (written.name if str(written).startswith("//") else written)
    tries = [written.parts[start:] for start in range(len(written.parts)) if start or not written.root]
    tries += [(usual, written.name) for usual in (*USUAL_FOLDERS, f"{source.stem}.fbm")]
    tries += [("..", "textures", written.name)]  # downloads often hold source/ beside textures/
    places = (_any_case(base, parts) for base in (folder, source.parent) for parts in tries)
    found = stated if os.path.isfile(stated) else next(filter(None, places), None)
    if found is None:
        usual = [source.parent / name / written.name for name in ("", "textures", f"{source.stem}.fbm")]
        reading.companions += [Path(os.path.normpath(place)) for place in (stated, *usual)]
        return None
    found = Path(os.path.normpath(found))
    reading.companions.append(found)
    if str(found).casefold() != os.path.normpath(stated).casefold():
        here = Path(os.path.relpath(found, source.parent)).as_posix()
        reading.findings.append(Finding("note", "file.moved", f"{named} is not there; used {here}."))
    return found
