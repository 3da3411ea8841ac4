"""Makes a slot's model again when its files are saved during play, off the main thread, on a warm worker."""

import contextlib
import queue
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.findings import Refusal
from ..jobs.build import Build, Outcome, Request
from ..jobs.catalog import open_game
from ..jobs.game import Game
from ..jobs.plan import GamePlan, Plan
from ..jobs.watching import Watcher
from ..jobs.workers import Cancelled, Workers
from ..slots.find import Shelf, Source
from ..slots.sheet import slot_key
from ..slots.spec import Spec

if TYPE_CHECKING:
    from .assets import Asset

_BROKEN_TEXTURE = ("texture.missing", "texture.unreadable")
_PICTURE_AFTER = 0.15  # seconds, in which the window has the processor to take the model in


@dataclass
class Update:
    shelf: Shelf | None = None
    outcome: Outcome | None = None  # of the slots that changed
    pictures: dict[Path, Path] = field(default_factory=dict)  # by model; they follow it, as play can wait
    failures: list[tuple[str, str]] = field(default_factory=list)


class Live:
    """Make it on the main thread, before the slots are first read, so that no save is missed."""

    def __init__(self, game: Game, slots: Path, blends: bool) -> None:
        self._game, self._slots, self._blends = game, slots, blends
        self._workers = Workers()
        self._saves: queue.SimpleQueue[set[Path] | None] = queue.SimpleQueue()
        self._updates: queue.SimpleQueue[Update] = queue.SimpleQueue()
        self._shelf: Shelf | None = None
        self._companions: dict[str, set[Path]] = {}
        self._wanting: set[str] = set()  # slots that a file of any name may mend
        self._whole: set[str] = set()  # slots that show an artist's model with all its textures
        self._unpictured: dict[str, tuple[Path, int]] = {}
        self._thread: threading.Thread | None = None
        self._watcher = Watcher(slots, lambda top: slot_key(top.name) == slot_key(game.id), self._saves.put)

    def begin(self, shelf: Shelf | None, outcome: Outcome, built_in: Mapping[str, "Asset"]) -> None:
        """From what the first reading of the slots came to."""
        if not self._thread:
            self._shelf = shelf
            self._remember(outcome)
            sample = min((asset.measures["triangles"], asset.glb) for asset in built_in.values())[1]
            self._thread = threading.Thread(
                target=self._run, args=(sample,), name="playset-live", daemon=True
            )
            self._thread.start()

    @property
    def pending(self) -> bool:
        return not self._updates.empty()

    def take(self) -> Update | None:
        return self._updates.get() if self.pending else None

    def close(self) -> None:
        self._watcher.close()
        self._saves.put(None)
        self._workers.cancel()
        if self._thread:
            self._thread.join()
        self._workers.close()

    def _run(self, sample: Path) -> None:
        with contextlib.suppress(Cancelled):
            if self._slots.is_dir():
                with contextlib.suppress(Refusal, OSError):  # the first save will say what is wrong
                    self._workers.ask("blend", glb=sample, target=self._workers.scratch / "warm", name="warm")
            while (paths := self._next_save()) is not None:
                while not self._saves.empty():
                    if (more := self._saves.get()) is None:
                        return
                    paths |= more
                try:
                    self._updates.put(self._make(paths))
                except (Refusal, OSError) as error:
                    self._updates.put(Update(failures=[(self._game.title, str(error))]))

    def _next_save(self) -> set[Path] | None:
        with contextlib.suppress(queue.Empty):
            return self._saves.get(timeout=_PICTURE_AFTER)
        self._picture()
        return self._saves.get()

    def _make(self, paths: set[Path]) -> Update:
        game, shelf = self._game, open_game([self._game], self._slots.absolute(), self._game.id)
        names = self._touched(shelf, paths)
        self._shelf = shelf
        if not names:
            return Update(shelf)
        request = Request(self._slots, jobs=1, blend=self._blends, draft=True)
        plan = Plan({game.id: GamePlan(game.id, game, shelf, dict.fromkeys(names))})
        outcome = Build(request, [game], self._workers).run(plan=plan)
        self._remember(outcome)
        for key, entry in list(outcome.entries.items()):
            row = outcome.assets[key]
            broken = [finding for finding in row["findings"] if finding["check"] in _BROKEN_TEXTURE]
            if broken and row["slot"] in self._whole:  # half saved: the last whole model is the better one
                row["findings"] = broken
                del outcome.entries[key]
            elif not row["pictures"]:
                self._unpictured[row["slot"]] = entry.runtime, shelf.specs[row["slot"]].preview or 0
        return Update(shelf, outcome)

    def _touched(self, shelf: Shelf, paths: set[Path]) -> list[str]:
        names, claimed = [], set[Path]()
        for name, spec in shelf.specs.items():
            if spec.kind != "model" or name not in shelf.built_in:
                continue
            recipe = _recipe(shelf, name)
            files = {file for source in recipe[1] for file in (*source.files, source.sidecar_file)}
            claimed |= (mine := paths & (files | self._companions.get(name, set())))
            if (
                mine
                or not self._shelf
                or name not in self._shelf.specs
                or recipe != _recipe(self._shelf, name)
            ):
                names.append(name)
        return list(dict.fromkeys([*names, *(self._wanting & shelf.specs.keys() if paths - claimed else ())]))

    def _remember(self, outcome: Outcome) -> None:
        companions = outcome.companions
        for key, row in outcome.assets.items():
            name, entry = row["slot"], outcome.entries.get(key)
            if entry and not any(finding["check"] in _BROKEN_TEXTURE for finding in row["findings"]):
                self._wanting.discard(name)
                self._companions[name] = set()
                (self._whole.add if key in companions else self._whole.discard)(name)
            else:
                self._wanting.add(name)
            self._companions.setdefault(name, set()).update(companions.get(key, ()))
            self._watcher.follow(self._companions[name])

    def _picture(self) -> None:
        """Gives way to a save."""
        pictures = {}
        while self._unpictured and self._saves.empty():
            glb, size = self._unpictured.popitem()[1]
            target = self._workers.scratch / f"{glb.parent.name}-{size}.png"
            with contextlib.suppress(Refusal, OSError):  # the earlier picture stays
                self._workers.ask("picture", glb=glb, target=target, size=size)
                pictures[glb] = target
        if pictures:
            self._updates.put(Update(pictures=pictures))


def _recipe(shelf: Shelf, name: str) -> tuple[Spec, list[Source]]:
    """All that a slot's model is made from."""
    spec = shelf.specs[name]
    sources = [shelf.source_for(name), *(shelf.sources[slot] for slot in (name, *spec.uses))]
    return spec, [*sources, Source(sidecar_file=shelf.sources[spec.family].sidecar_file)]
