"""The tasks behind Edit, Save to Slot and the buttons under a finding."""

import tempfile
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ..core.files import file_hash, write_atomic
from ..core.findings import Refusal
from ..jobs.cache import SOURCE, digest
from ..jobs.workers import Cancelled, Workers
from ..slots.find import Shelf, Source
from ..slots.fit.mend import PRUNED_SHAPES
from ..slots.tables import plain_keys
from . import copies, pointing, toml_text
from .building import BuildTask
from .copies import Copy
from .guides import add_guides
from .preferences import slots_folder
from .selection import write_selection
from .shelves import open_shelf
from .slot_tasks import FillTask
from .task import Verdict
from .untyped import Context, blender

# Keys of <slot>.toml whose work is in the fitted model, and must not be done to it again.
APPLIED = ("up", "clips", "sockets", "joint", "scene")
FAR = 1.0  # a place this many times the model's size outside it was not meant


def _shelf(game: str, slot: str) -> Shelf:
    shelf = open_shelf(slots_folder(), game)
    if slot not in shelf.specs or shelf.specs[slot].kind != "model":
        raise Refusal(f'{game} has no slot "{slot}" for a model.')
    return shelf


def _text(source: Source) -> str:
    """Of the sidecar, with its own line ends. Refuses one that cannot be read."""
    source.sidecar()
    return source.sidecar_file.read_bytes().decode() if source.sidecar_file else ""


def _files(source: Source) -> str:
    return digest([file_hash(path) for path in source.files])


def _version(source: Source) -> str:
    """Changes with the slot's model, but not as its sockets move or it is reduced."""
    told = source.sidecar()
    return digest(_files(source), told.forward, told.up, told.height, told.clips, told.drop, told.scene)


def current_copy(game: str, slot: str) -> Copy | None:
    """One that was made from what the slot holds now."""
    version = _version(_shelf(game, slot).source_for(slot))
    return next((copy for copy in copies.copies_of(game, slot) if copy.record["version"] == version), None)


def push_undo(message: str) -> None:
    if not bpy.app.background:
        bpy.ops.ed.undo_push(message=message)


class EditTask(BuildTask):
    """Adds a slot's fitted model to the scene, as a new collection and one undo step."""

    def __init__(self, game: str, seed: int, slot: str, where: dict[str, Any] | None = None) -> None:
        shelf = _shelf(game, slot)
        super().__init__(game, seed, slot)
        self.spec, self.source, self.where = shelf.specs[slot], shelf.source_for(slot), where
        self.title, self.fps, self.workers = "Opening", pointing.frame_rate(), Workers()
        self.scratch = tempfile.TemporaryDirectory(prefix="playset-", ignore_cleanup_errors=True)
        self.file, self.record = Path(self.scratch.name, "model.blend"), {}

    def work(self) -> None:
        source = self.source
        origin = {"files": _files(source), "version": _version(source), "sidecar": _text(source)}
        super().work()
        entry = self.outcome.entries.get(f"{self.game}/{self.slot}")
        with self.workers:
            if entry and (bounds := entry.result["facts"].get("bounds")):
                glb, jointed = entry.folder / SOURCE, self.spec.pivot == "joint"
                kept = self.workers.ask(
                    "ui.round_trip:lend", glb=glb, target=self.file, fps=self.fps, jointed=jointed
                )
                if not source.files:  # the artist's work must not go out under Playset's name and licence
                    kept["credits"] = {"source": f"Based on Playset's {self.slot} (CC0-1.0)"}
                self.record = kept | origin | {"bounds": bounds}

    def interrupt(self) -> None:
        super().interrupt()
        self.workers.cancel()

    def ready(self) -> bool:
        window = blender.context.window  # a drag's undo step would swallow the new objects
        return not any("UNDO" in operator.bl_options for operator in window.modal_operators)

    def finish(self) -> Verdict:
        _, text = super().finish()
        with self.scratch:
            if not self.record:
                return False, f"There is no model to edit. {text}"
            if blender.context.mode != "OBJECT":
                pointing.to_object_mode()
                push_undo("Object Mode")
            copy = copies.append(self.file, self.game, self.slot, self.record)
        try:
            self._set_out(copy)
            if self.where:
                return True, pointing.show(copy, self.where)
            return True, f'Editing "{copy.collection.name}". Save to Slot puts it back.'
        finally:
            push_undo(f"Edit {self.slot}")

    def _set_out(self, copy: Copy) -> None:
        things, bounds, layer = copy.objects, self.record["bounds"], blender.context.view_layer
        cage = add_guides(copy.collection, self.spec, bounds)
        size = max(np.subtract(bounds["max"], bounds["min"]))
        blender.context.scene.collection.children.link(copy.collection)
        for thing in things:
            thing.parent = thing.parent or cage
            if thing.pose:
                thing.show_in_front, thing.data.display_type = True, "STICK"
        layer.update()
        for empty in (thing for thing in things if thing.type == "EMPTY"):
            empty.empty_display_size = 0.03 * size / max(*empty.matrix_world.to_scale(), 1e-6)
        for name in (*self.spec.sockets, *["joint"] * (self.spec.pivot == "joint")):
            if (socket := copy.named(name)) and socket.type == "EMPTY":
                socket.empty_display_type, socket.show_name, socket.show_in_front = "SPHERE", True, True
        # What the artist adds next belongs to the model.
        layer.active_layer_collection = layer.layer_collection.children[copy.collection.name]
        meshes = [thing for thing in things if thing.type == "MESH"]
        pointing.select_only([max(meshes, key=lambda thing: len(thing.data.vertices))])
        pointing.look_at(list(copy.collection.all_objects))


class SaveTask(FillTask):
    """Makes a GLB of an edited copy, and fills the slot with it."""

    def __init__(self, game: str, seed: int, slot: str, context: Context) -> None:
        self.shelf = _shelf(game, slot)
        found = copies.copies_of(game, slot)
        if not found:
            raise Refusal(f"{slot} is not in this scene.", "Press Edit first.")
        super().__init__(game, seed, slot, False)
        copy, self.title, self.workers = found[0], "Saving", Workers()
        self.record, self.name = copy.record, copy.collection.name
        if self.record["format"] > copies.FORMAT:
            raise Refusal(f'"{self.name}" was brought in by a later Playset.', "Update Playset.")
        self.cage = copy.cage.name if copy.cage else ""
        self.scratch = tempfile.TemporaryDirectory(prefix="playset-", ignore_cleanup_errors=True)
        things = {*copy.objects, copy.cage} - {None}  # the cage goes along to say where the origin is
        self.order = write_selection(context, Path(self.scratch.name), things)
        self.order |= {
            "fps": (pointing.frame_rate(), 1.0),
            "out": str(Path(self.scratch.name, "model.blend")),
        }
        # An unused action may fit this rig and yet be another model's.
        used = {strip.action.name for _, _, strip in copy.strips()}
        used |= {d.action.name for t in copy.objects if (d := t.animation_data) and d.action}
        others = {*self.record["other_actions"], *copies.lent_actions()} - {*self.record["names"]["actions"]}
        self.order["actions"] = [name for name in self.order["actions"] if name in used or name not in others]

    def gather(self) -> tuple[list[Path], list[Path]]:
        glb = Path(self.scratch.name, "model.glb")
        with self.workers:
            self.taken = self.workers.ask(
                "ui.round_trip:take_back", order=self.order, record=self.record, cage=self.cage, target=glb
            )
        return [glb], []

    def work(self) -> None:
        with self.scratch, self.target.scratch() as incoming:
            text, sidecar = self._sidecar(), self.shelf.sources[self.slot]
            staged = self.target.stage(incoming, *self.gather())
            if self.cancelled:
                raise Cancelled
            self.kept = self.target.replace(staged)
        stayed = sidecar.sidecar_file if sidecar.sidecar_file and sidecar.sidecar_file.exists() else None
        if text:
            write_atomic(stayed or self.shelf.folder / f"{self.slot}.toml", text.encode())
        saved = open_shelf(self.slots, self.game).sources[self.slot]
        self.origin = {"files": _files(saved), "version": _version(saved), "sidecar": text}
        self.title = "Checking"
        BuildTask.work(self)

    def _sidecar(self) -> str:
        source, spec = self.shelf.source_for(self.slot), self.shelf.specs[self.slot]
        # If the slot has been filled since, its credits are another model's.
        text = _text(source) if _files(source) == self.record["files"] else self.record["sidecar"]
        changes: dict[str, Any] = dict.fromkeys(APPLIED)
        changes["forward"] = None if spec.forward == "keep" else spec.forward  # the way of the arrow
        if spec.shape in PRUNED_SHAPES or "drop" in plain_keys(toml_text.parsed(text), ""):
            changes["drop"] = []  # all that the artist has left in the collection is meant
        if source is not self.shelf.sources[self.slot]:
            changes["height"] = None  # a variant has a size of its own
        return toml_text.changed(text, changes)

    def interrupt(self) -> None:
        super().interrupt()
        self.workers.cancel()

    def finish(self) -> Verdict:
        ok, text = super().finish()
        for copy in copies.copies_of(self.game, self.slot):
            if copy.collection.name == self.name:
                copy.note(**self.origin, bounds=self.taken["bounds"])
        return ok, " ".join([text, *self.taken["warnings"]])


class FixTask(BuildTask):
    """Writes a key of the slot's sidecar, then checks again."""

    def __init__(self, game: str, seed: int, slot: str, key: str, value: Any) -> None:
        shelf = _shelf(game, slot)
        super().__init__(game, seed, slot)
        self.source, self.changes = shelf.source_for(slot), {key: value}
        if not self.source.files:
            raise Refusal(f"{slot} has no file to correct.", "Press Edit, change it and save it to the slot.")
        owner = slot if self.source is shelf.sources[slot] else shelf.specs[slot].family
        self.file = self.source.sidecar_file or shelf.folder / f"{owner}.toml"

    def work(self) -> None:
        write_atomic(self.file.resolve(), toml_text.changed(_text(self.source), self.changes).encode())
        super().work()

    def finish(self) -> Verdict:
        ok, text = super().finish()
        return ok, f"Set {next(iter(self.changes))} in {self.file.name}. {text}"


class PlaceTask(FixTask):
    """Moves a socket or a gun's joint to where the artist points on the copy in the scene."""

    def __init__(self, game: str, seed: int, slot: str, key: str, to: str) -> None:
        super().__init__(game, seed, slot, key, None)
        copy = current_copy(game, slot)
        if not copy:
            raise Refusal("The slot's present model is not in this scene.", "Press Edit, then point at it.")
        self.before = BuildTask(game, seed, slot)
        self.key, self.point = key, pointing.pointed_at(to)
        low, high = _corners(copy.record["bounds"])
        place, reach = pointing.in_model(copy, self.point), FAR * (high - low).max()
        if (place < low - reach).any() or (place > high + reach).any():
            hint = "Shift and a right click put it on the model." if to == "cursor" else "Select part of it."
            raise Refusal(f'The {to} is far from "{copy.collection.name}".', hint)
        # As shares of the bounds, since the copy's origin is no longer the export's once the joint has moved.
        self.shares = (place - low) / np.maximum(high - low, 1e-9)

    def work(self) -> None:
        low, high = _corners(self._bounds())
        place = low + (high - low) * self.shares
        self.changes = {self.key: _rounded(self.shares if self.key == "joint" else place)}
        for name, socket in self.source.sidecar().sockets.items() if self.key == "joint" else ():
            if isinstance(socket, tuple):  # measured from the joint, and meant to stay where it is
                self.changes[f"sockets.{name}"] = _rounded(socket - place)
        super().work()

    def interrupt(self) -> None:
        super().interrupt()
        self.before.interrupt()

    def _bounds(self) -> dict[str, list[float]]:
        row = self.before.build.run().assets.get(f"{self.game}/{self.slot}", {})
        if "bounds" not in row:
            raise Refusal(f"{self.slot} cannot be fitted.", "Press Check to see why.")
        return row["bounds"]

    def finish(self) -> Verdict:
        if copy := current_copy(self.game, self.slot):  # so that it shows the change, and saves it
            pointing.move_marker(copy, self.key.removeprefix("sockets."), self.point)
            if blender.context.mode == "OBJECT":
                push_undo(f"Move {self.key}")
        return super().finish()


def _corners(bounds: dict[str, list[float]]) -> tuple[np.ndarray, np.ndarray]:
    return np.array(bounds["min"]), np.array(bounds["max"])


def _rounded(point: np.ndarray) -> list[float]:
    return [round(float(value), 4) + 0.0 for value in point]
