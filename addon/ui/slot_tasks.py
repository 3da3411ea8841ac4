"""The tasks that change a slot's files."""

import json
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import bpy

from ..core.findings import Refusal
from ..jobs.workers import Cancelled, Workers, blender_program
from ..slots import SUFFIXES
from ..slots.intake import check_size
from . import session
from .building import BuildTask
from .filling import Slot
from .preferences import slots_folder
from .shelves import open_shelf
from .task import Task, Verdict
from .untyped import Context


def _open_slot(game: str, name: str) -> Slot:
    open_file = Path(bpy.data.filepath) if bpy.data.filepath else None
    return Slot(name, partial(open_shelf, slots_folder(), game), open_file)


def _kept(paths: list[Path]) -> str:
    return f" Kept the earlier {', '.join(path.name for path in paths)}." if paths else ""


class FillTask(BuildTask):
    """Fills a slot, then checks it."""

    def __init__(self, game: str, seed: int, slot: str, keep_sidecar: bool) -> None:
        self.target, self.keep_sidecar = _open_slot(game, slot), keep_sidecar
        super().__init__(game, seed, slot)
        self.title, self.progress = "Filling", (0.0, slot)
        self.fills = game, slot

    def gather(self) -> tuple[list[Path], list[Path]]:
        """The new files, and their companions."""
        raise NotImplementedError

    def work(self) -> None:
        files, companions = self.gather()
        with self.target.scratch() as scratch:
            staged = self.target.stage(scratch, files, companions)
            if self.cancelled:
                raise Cancelled
            self.kept = self.target.replace(staged, self.keep_sidecar)
        self.title = "Checking"
        super().work()

    def finish(self) -> Verdict:
        ok, text = super().finish()
        return ok, f"Filled {self.slot}.{_kept(self.kept)} {text}"


class FileTask(FillTask):
    def __init__(self, game: str, seed: int, slot: str, keep_sidecar: bool, files: list[Path]) -> None:
        super().__init__(game, seed, slot, keep_sidecar)
        self.files, self.workers = files, Workers()

    def gather(self) -> tuple[list[Path], list[Path]]:
        kind = self.target.spec.kind
        with self.workers:
            for file in self.files:
                if not file.is_file():
                    raise Refusal(f"There is no file {file}.")
                if file.suffix.lower() not in SUFFIXES[kind]:
                    fix = f"Choose one of {', '.join(SUFFIXES[kind])}."
                    raise Refusal(f"{file.name} is no {kind} that Playset reads.", fix)
                check_size(file)
            if kind != "model":
                return self.files[:1], []
            # Reading a model also proves that it can be read, before it displaces anything.
            used = [path for file in self.files for path in self.workers.ask("companions", file=file)]
        return self.files, [Path(os.path.normpath(path)) for path in used]

    def interrupt(self) -> None:
        super().interrupt()
        self.workers.cancel()


class SelectionTask(FillTask):
    child: subprocess.Popen[str] | None = None

    def __init__(self, game: str, seed: int, slot: str, keep_sidecar: bool, context: Context) -> None:
        from .selection import write_selection

        super().__init__(game, seed, slot, keep_sidecar)
        if self.target.spec.kind != "model":
            raise Refusal(f"{slot} takes a file, not objects.")
        self.scratch = tempfile.TemporaryDirectory(prefix="playset-", ignore_cleanup_errors=True)
        self.order = write_selection(context, Path(self.scratch.name))
        found = blender_program()
        program = [found, "-b", "--factory-startup", "--python-exit-code", "1"] if found else [sys.executable]
        self.command = [*program, "-P", str(Path(__file__).with_name("extract.py"))]

    def gather(self) -> tuple[list[Path], list[Path]]:
        out = Path(self.scratch.name, "model.blend")
        with subprocess.Popen(
            self.command,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            env=os.environ | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), self.scratch.name),
            encoding="utf-8",
            errors="replace",
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ) as self.child:
            if self.cancelled:
                self.child.kill()
            _, printed = self.child.communicate(json.dumps(self.order | {"out": str(out)}))
        if not out.is_file():
            raise Refusal("The selection could not be copied: " + printed.strip().rpartition("\n")[2])
        return [out], []

    def work(self) -> None:
        with self.scratch:
            super().work()

    def interrupt(self) -> None:
        super().interrupt()
        if self.child:
            self.child.kill()


class ResetTask(Task):
    title = "Resetting"

    def __init__(self, game: str, seed: int, slot: str, keep_sidecar: bool) -> None:
        self.game, self.target, self.keep_sidecar = game, _open_slot(game, slot), keep_sidecar

    def work(self) -> None:
        self.kept = self.target.replace(None, self.keep_sidecar)

    def finish(self) -> Verdict:
        session.show(self.game, self.target.name)
        return True, f"Reset {self.target.name}.{_kept(self.kept)}"


class RestoreTask(BuildTask):
    def __init__(self, game: str, seed: int, slot: str, folder: str) -> None:
        self.target, self.folder = _open_slot(game, slot), folder
        super().__init__(game, seed, slot)

    def work(self) -> None:
        self.kept = self.target.restore(self.folder)
        super().work()

    def finish(self) -> Verdict:
        ok, text = super().finish()
        return ok, f"Restored {self.slot}.{_kept(self.kept)} {text}"
