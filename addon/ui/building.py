"""The tasks behind Check, Export, Build World and Install Optimizer."""

from pathlib import Path
from typing import Any

import bpy

from ..core.findings import Refusal
from ..export.tools import install_optimizer
from ..games import GAMES
from ..jobs.build import Build, Request
from ..jobs.publishing import pictures_of
from . import session
from .preferences import preferences, slots_folder
from .shelves import open_shelf, stamps
from .task import Task, Verdict, can_add
from .untyped import blender


class BuildTask(Task):
    """Checks a game or one of its slots; with `out`, exports it too."""

    def __init__(
        self, game: str, seed: int, slot: str = "", out: Path | None = None, blend: bool = False
    ) -> None:
        self.title = "Exporting" if out else "Checking"
        self.game, self.seed, self.slot, self.slots = game, seed, slot, slots_folder()
        compress = preferences().compress
        request = Request(
            slots=self.slots,
            out=out,
            targets=(f"{game}/{slot}" if slot else game,),
            seed=seed,
            compress=None if compress == "slot" else compress,
            blend=blend,
        )
        self.build = Build(request, GAMES)

    def work(self) -> None:
        # Stamped first, so that a file saved during the build counts as not checked.
        self.shelf = open_shelf(self.slots, self.game)
        self.stamps = stamps(self.shelf)
        self.outcome = self.build.run(self._advance)

    def _advance(self, done: int, total: int, label: str) -> None:
        self.progress = done / max(total, 1), label.removeprefix(f"{self.game}/")

    def interrupt(self) -> None:
        self.build.cancel()

    def finish(self) -> Verdict:
        failed = []
        for name, stamp in self.stamps.items():
            if entry := self.outcome.assets.get(f"{self.game}/{name}"):
                made = self.outcome.entries.get(f"{self.game}/{name}")
                pictures = {kind: str(path) for kind, path in pictures_of(made).items()} if made else {}
                session.remember(self.shelf, name, stamp, entry | {"pictures": pictures})  # not the exports'
                failed += [name] if entry["status"] != "ok" else []
        session.show(self.game, next(iter(failed), self.slot))
        return self.outcome.ok, self.outcome.summary + self._first_error()

    def _first_error(self) -> str:
        found = (f for entry in self.outcome.assets.values() for f in entry["findings"])
        messages = [problem.message for problem in self.outcome.problems]
        messages += [finding["message"] for finding in found if finding["level"] == "error"]
        return f" {messages[0]}" if messages else ""


class WorldTask(BuildTask):
    """Adds a game's world to the scene, as a new collection and one undo step."""

    def __init__(self, game: str, seed: int) -> None:
        titles = {known.id: known.title for known in GAMES if known.world_slots}
        if game not in titles:
            raise Refusal(f'"{game}" has no world to build.', f"Choose one of: {', '.join(titles)}.")
        super().__init__(game, seed, "world", blend=True)
        self.title, self.name = "Building", f"{titles[game]} {seed}"

    def ready(self) -> bool:
        return can_add(self)

    def finish(self) -> Verdict:
        verdict = super().finish()
        file = self.outcome.blends.get(f"{self.game}/world")
        if not file:
            return verdict
        libraries = set(bpy.data.libraries)
        with blender.data.libraries.load(str(file)) as (_, wanted):
            wanted.collections = ["world"]
        collection: Any = wanted.collections[0]
        collection.name = self.name
        blender.context.scene.collection.children.link(collection)
        for layer in blender.context.scene.view_layers:  # they arrive selected
            layer.update()
            for thing in collection.all_objects:
                thing.select_set(False, view_layer=layer)
        for library in set(bpy.data.libraries) - libraries:
            bpy.data.libraries.remove(library)
        if not bpy.app.background:
            bpy.ops.ed.undo_push(message="Build World")
        built = f'Built "{collection.name}": {len(collection.all_objects)} objects.'
        return (True, built) if verdict[0] else (False, f"{built} {verdict[1]}")


class InstallTask(Task):
    title = "Installing"
    progress = 0.0, "the optimizer"

    def work(self) -> None:
        install_optimizer(print)

    def finish(self) -> Verdict:
        session.forget("file.undecodable")
        return True, "The optimizer is installed."
