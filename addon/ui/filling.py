"""Puts files into a slot and takes them out. Whatever was there is kept in a dot-folder."""

import os
import re
import shutil
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from ..core.findings import Refusal
from ..slots.find import Shelf, files_under, find_sources
from ..slots.sheet import slot_key

EARLIER = ".earlier"


@dataclass(frozen=True)
class Kept:
    """What one slot held at one time."""

    folder: Path
    paths: list[Path]
    label: str


def earlier(shelf: Shelf, name: str) -> list[Kept]:
    """Newest first."""
    found = []
    folders = [path for path in (shelf.folder / EARLIER).glob("*") if path.is_dir()]
    for folder in sorted(folders, key=lambda path: (path.name[:19], path.stat().st_mtime_ns), reverse=True):
        source = find_sources(shelf.sheet, folder).sources.get(name)
        if source and (
            paths := [p for p in (source.folder or [*source.files, None][0], source.sidecar_file) if p]
        ):
            size = sum(
                file.stat().st_size for file in (files_under(paths[0]) if source.folder else paths[:1])
            )
            amount = f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{size / 1e3:.0f} kB"
            when = folder.name[5:16].replace(".", ":")
            found.append(Kept(folder, paths, f"{when}  {paths[0].suffix[1:].upper() or 'Folder'}, {amount}"))
    return found


def new_name(shelf: Shelf, pattern: str, stem: str) -> str:
    """A free name under the glob, after the artist's own: "props/*" and "Old Oak" make props/Old Oak."""
    stem = re.sub(r'[<>:"|\\/*?\x00-\x1f]', "_", stem).strip("._~ ") or "model"
    folder, slash, last = pattern.replace("**/", "").rpartition("/")
    folder, taken = re.sub(r"\*+|\?", "1", folder) + slash, set(map(slot_key, shelf.specs))
    before, star, after = re.sub(r"\*+", "*", last).replace("?", "1").rpartition("*")
    before = before.replace("*", "")
    stem = stem.removeprefix(before).removesuffix(after)
    for n in range(1, len(taken) + 2):
        name = folder + before + (stem + f"_{n}" * (n > 1) if star else "") + after
        if slot_key(name) not in taken:
            return name
    raise Refusal(f'"{pattern}" has no free name.', "Save the file in the game's folder under one.")


def layout(files: list[Path], companions: list[Path]) -> dict[Path, Path]:
    """Where each file goes inside a slot's folder, so that the model still finds its companions."""
    home = files[0].parent
    outside = [path for path in companions if not path.is_relative_to(home)]
    # glTF files and linked libraries are found by their exact path, other textures by the end of theirs.
    exact = files[0].suffix.lower() in (".glb", ".gltf") or any(p.suffix.lower() == ".blend" for p in outside)
    if exact:
        outside = [path for path in outside if path.anchor == home.anchor]
        home = Path(os.path.commonpath([home, *outside]))
    places = {path: path.relative_to(home) for path in (*companions, *files) if path.is_relative_to(home)}
    for path in () if exact else outside:
        tails = [path.parts[-length:] for length in range(1, len(path.parts))]
        others = [other.parts for other in companions if other != path]
        unique = (tail for tail in tails if all(other[-len(tail) :] != tail for other in others))
        places[path] = Path(*next(unique, tails[-1]))
    for file in files:  # the finder passes over names that begin so
        places[file] = places[file].with_name(file.name.lstrip("._~"))
    return places


class Slot:
    """One slot's files. `look` lists the game's folder anew."""

    def __init__(self, name: str, look: Callable[[], Shelf], open_file: Path | None) -> None:
        shelf = look()
        if not (spec := shelf.specs.get(name) or shelf.sheet.globbed(name)):
            raise Refusal(f'There is no slot "{name}".', f"The slots are: {', '.join(shelf.specs)}.")
        self.name, self.spec, self.folder = name, spec, shelf.folder
        self._look, self._open_file = look, open_file

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A hidden folder on the slots' own disk, from which a file arrives whole or not at all."""
        folder = self.folder / f".incoming-{uuid.uuid4().hex}"
        folder.mkdir(parents=True)
        try:
            yield folder
        finally:
            shutil.rmtree(folder)

    def stage(self, scratch: Path, files: list[Path], companions: list[Path]) -> Path:
        """Copies a lone file as it is, and several into a folder."""
        if len(files) == 1 and not companions:
            return Path(shutil.copyfile(files[0], scratch / f"new{files[0].suffix.lower()}"))
        for path, place in layout(files, companions).items():
            (scratch / "new" / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, scratch / "new" / place)
        return scratch / "new"

    def replace(self, staged: Path | None, keep_sidecar: bool = False) -> list[Path]:
        """Puts `staged` in the slot, or empties it: all or nothing. Returns where the earlier files are."""
        arriving = {staged: self._place(staged)} if staged else {}
        sidecar = source.sidecar_file if (source := self._look().sources.get(self.name)) else None
        kept = self._exchange(self._occupants(staged, keep_sidecar), arriving)
        if kept and sidecar and keep_sidecar and sidecar.exists():  # restoring them brings their credits back
            shutil.copyfile(sidecar, kept[0].with_name(sidecar.name))
        return kept

    def restore(self, folder: str) -> list[Path]:
        """Earlier files change places with the present ones. With no `folder`, the newest do."""
        found = (kept for kept in earlier(self._look(), self.name) if folder in ("", kept.folder.name))
        if not (kept := next(found, None)):
            raise Refusal(f"{self.name} has no such earlier file.")
        arriving = {path: self.folder / path.relative_to(kept.folder) for path in kept.paths}
        taken = (place for place in arriving.values() if place.exists())
        return self._exchange(chain(self._occupants(None, keep_sidecar=False), taken), arriving)

    def _exchange(self, leaving: Iterator[Path], arriving: dict[Path, Path]) -> list[Path]:
        aside = self.folder / EARLIER / f"{time.strftime('%Y-%m-%d %H.%M.%S')} {uuid.uuid4().hex[:4]}"
        moved: dict[Path, Path] = {}
        try:
            for path in leaving:
                if self._open_file and self._open_file.resolve().is_relative_to(path.resolve()):
                    raise Refusal(f"The open file is {self.name}'s own.", "Save it to update the slot.")
                moved[path] = _move(path, aside / path.relative_to(self.folder))
            gone = list(moved.values())
            for path, place in arriving.items():
                moved[path] = _move(path, place)
        except (Refusal, OSError):
            for path, kept in reversed(moved.items()):
                kept.rename(path)
            raise
        return gone

    def _place(self, staged: Path) -> Path:
        return self.folder / (self.name + staged.suffix)

    def _occupants(self, staged: Path | None, keep_sidecar: bool) -> Iterator[Path]:
        """Each must be moved before the next is asked for: the finder names only one of two rivals."""
        source = self._look().sources.get(self.name)
        # A sidecar's credits and corrections are about the earlier file, if there was one.
        if source and source.sidecar_file and not keep_sidecar and (source.files or not staged):
            yield source.sidecar_file
        while source and source.files:
            yield source.folder or source.files[0]
            source = self._look().sources.get(self.name)
        if staged and self._place(staged).exists():  # a folder with no model in it
            yield self._place(staged)


def _move(path: Path, to: Path) -> Path:
    to.parent.mkdir(parents=True, exist_ok=True)
    return path.rename(to)
