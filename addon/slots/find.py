"""Finds the files that fill a game's slots, and names the ones that fill none."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ..core.findings import Finding, Refusal
from . import SUFFIXES
from .intake import folded
from .sheet import SHEET, Sheet, slot_key
from .spec import Sidecar, Spec
from .tables import nearest, read_toml, typed

# Meant to fill a slot when named after one, but not readable.
_FOREIGN = (
    *(".stl", ".ply", ".dae", ".3ds", ".max", ".ma", ".mb", ".c4d", ".abc", ".vox", ".vrm", ".ztl"),
    *(".usd", ".usda", ".usdc", ".usdz", ".zip", ".7z", ".rar", ""),
)


@dataclass
class Source:
    """What fills one slot. With no files and no refusal, the slot is empty."""

    files: list[Path] = field(default_factory=list)  # several only in a slot's folder: a model and its takes
    folder: Path | None = None  # the slot's own folder, if it has one
    sidecar_file: Path | None = None
    refusal: Finding | None = None

    def sidecar(self) -> Sidecar:
        path = self.sidecar_file
        return typed(Sidecar, read_toml(path), path.name) if path else Sidecar()


@dataclass
class Shelf:
    """A game's slots, and what its folder holds for them."""

    sheet: Sheet
    folder: Path
    specs: dict[str, Spec]
    sources: dict[str, Source]
    problems: list[Finding] = field(default_factory=list)
    built_in: set[str] = field(default_factory=set)  # the slots that have a model even when empty

    def source_for(self, name: str) -> Source:
        """A variant with no file of its own may take its slot's."""
        own, spec = self.sources[name], self.specs[name]
        family = self.sources[spec.family]
        inherits = spec.fills_variants and not (own.files or own.refusal)
        return family if inherits and (family.files or family.refusal) else own


def entries(folder: Path) -> list[Path]:
    """A folder's content without litter. A leading . or _ puts a file or folder aside."""
    found = (
        sorted(folder.iterdir(), key=lambda path: (folded(path.name), path.name)) if folder.is_dir() else []
    )
    return [
        path for path in found if not path.name.startswith((".", "_", "~")) and not path.name.endswith("~")
    ]


def files_under(folder: Path) -> Iterator[Path]:
    for path in entries(folder):
        if not path.is_dir():
            yield path
        elif not _loops(path):
            yield from files_under(path)


def _loops(folder: Path) -> bool:
    return folder.is_symlink() and any(p.resolve().is_relative_to(folder.resolve()) for p in folder.parents)


def is_model(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES["model"]


def find_sources(sheet: Sheet, folder: Path) -> Shelf:
    search = _Search(sheet, folder)
    search.look_in(folder)
    search.settle_strays()
    return search.shelf


class _Search:
    def __init__(self, sheet: Sheet, folder: Path) -> None:
        self.sheet = sheet
        self.shelf = Shelf(sheet, folder, dict(sheet.named), {name: Source() for name in sheet.named})
        self.names = {slot_key(name): name for name in sheet.named}
        self.strays: list[tuple[str, Path]] = []

    def label(self, path: Path) -> str:
        return path.relative_to(self.shelf.folder).as_posix()

    def slot(self, name: str, suffixes: set[str]) -> Source | None:
        """The source of the slot with this name, if it takes one of these kinds of file."""
        known = self.names.get(slot_key(name))
        spec = self.shelf.specs[known] if known else self.sheet.globbed(name)
        if spec is None or not suffixes.intersection(SUFFIXES[spec.kind]):
            return None
        self.names[slot_key(name)], self.shelf.specs[spec.name] = spec.name, spec
        return self.shelf.sources.setdefault(spec.name, Source())

    def look_in(self, folder: Path) -> None:
        for path in entries(folder):
            name = self.label(path)
            if not path.is_dir():
                name = name.removesuffix(path.suffix)
                if source := self.slot(name, {path.suffix.lower()}):
                    self.fill(source, [path], None)
                elif folded(self.label(path)) != SHEET:
                    self.strays.append((name, path))
            elif _loops(path):
                continue
            elif self.sheet.holds_slots(name) and slot_key(name) not in self.names:
                self.look_in(path)
            else:
                self.look_in_slot(name, path)

    def look_in_slot(self, name: str, folder: Path) -> None:
        files = list(files_under(folder))
        source = self.slot(name, {path.suffix.lower() for path in files})
        if source is None:
            if any(map(is_model, files)) or (files and slot_key(name) in self.names):
                self.strays.append((name, folder))
            return
        suffixes = SUFFIXES[self.shelf.specs[self.names[slot_key(name)]].kind]
        self.fill(source, [path for path in files if path.suffix.lower() in suffixes], folder)
        for path in files:
            if path.suffix.lower() == ".toml" and slot_key(path.stem) == slot_key(folder.name):
                self.strays.append((name, path))

    def fill(self, source: Source, files: list[Path], folder: Path | None) -> None:
        if source.files:
            source.refusal = self.clash(source.folder or source.files[0], folder or files[0])
        else:
            source.files, source.folder = files, folder

    def clash(self, one: Path, other: Path) -> Finding:
        message = f"{self.label(one)} and {self.label(other)} are both for one slot."
        return Refusal(message, "Remove one, or start its name with _.", "file.two_for_one").finding

    def settle_strays(self) -> None:
        for name, path in self.strays:
            suffix, known = path.suffix.lower(), self.names.get(slot_key(name))
            if known and suffix == ".toml":
                source = self.shelf.sources[known]
                source.refusal = (
                    self.clash(source.sidecar_file, path) if source.sidecar_file else source.refusal
                )
                source.sidecar_file = path
            elif known:
                self.unreadable(known, path)
            elif slot_key(name).removesuffix(".toml") in self.names and suffix == ".txt":
                self.misnamed(name.removesuffix(Path(name).suffix), path, ".toml")  # Notepad's doing
            else:
                self.misnamed(name, path, suffix)

    def unreadable(self, slot: str, path: Path) -> None:
        source, kind = self.shelf.sources[slot], self.shelf.specs[slot].kind
        meant = path.is_dir() or kind != "model" or path.suffix.lower() in _FOREIGN
        if meant and not source.files:
            message = f"{self.label(path)} {'holds' if path.is_dir() else 'is'} no {kind} that Playset reads."
            fix = f"Save it as one of {', '.join(SUFFIXES[kind])}."
            source.refusal = Refusal(message, fix, "file.wrong_kind").finding

    def misnamed(self, name: str, path: Path, suffix: str) -> None:
        surely_meant = path.is_dir() or is_model(path) or suffix == ".toml"
        # Any image may be a model's texture, so it must be very like an image slot's name to count.
        candidates = [
            key
            for key, slot in self.names.items()
            if surely_meant or suffix in SUFFIXES[self.shelf.specs[slot].kind]
        ]
        close = nearest(slot_key(name), candidates, 0.6 if surely_meant else 0.85)
        slot = self.names[close] if close else None
        source = self.shelf.sources[slot] if slot else None
        taken = source and (source.sidecar_file if suffix == ".toml" else source.files)
        if not surely_meant and (not source or taken):
            return
        rename = (
            f'Did you mean "{slot}{"/" if path.is_dir() else suffix}"? Rename it'
            if slot
            else "Name it after one"
        )
        fix = f"{rename}, or start its name with _ to put it aside."
        finding = Refusal(f"{self.label(path)} is for no slot.", fix, "file.no_such_slot").finding
        if source and not taken and not source.refusal:
            source.refusal = finding  # what was meant for this slot must not be passed over silently
        else:
            self.shelf.problems.append(finding)
