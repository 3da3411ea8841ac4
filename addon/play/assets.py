"""A game's models for play, made by workers while the window goes on drawing."""

import threading
import time
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..core.findings import Refusal
from ..jobs.build import Build, Outcome, Request
from ..jobs.catalog import open_game
from ..jobs.game import Game
from ..slots.find import Shelf, entries
from .live import Live, Update
from .rules import Models

# Long enough for cached slot models, so that the built-in ones do not flash up before them.
_WAIT_FOR_SLOTS = 1.5


@dataclass(frozen=True)
class Asset:
    name: str
    glb: Path
    blend: Path | None  # holds one collection, named as the slot; a light draft has none
    picture: Path | None  # the preview, or else the thumbnail
    origin: dict[str, Any]
    measures: dict[str, Any]


@dataclass
class _Load:
    """One build on a thread of its own."""

    build: Build
    outcome: Outcome | None = None
    error: BaseException | None = None
    progress: float = 0.0
    thread: threading.Thread = field(init=False)

    def __post_init__(self) -> None:
        self.thread = threading.Thread(target=self._run, daemon=True)
        self.thread.start()

    def _run(self) -> None:
        try:
            self.outcome = self.build.run(self._progress)
        except BaseException as error:  # raised again on the main thread
            self.error = error

    def _progress(self, done: int, total: int, _: str) -> None:
        self.progress = done / max(total, 1)


class Assets:
    """Built-in models come first and slot models follow. Use it from the main thread."""

    def __init__(self, game: Game, slots: Path, blends: bool = True, live: bool = False) -> None:
        """With `live`, a slot's model follows its files as they are saved."""
        self.game, self.slots, self._blends = game, slots, blends
        self.built_in: dict[str, Asset] = {}
        self.own: dict[str, Asset] = {}  # the slots that an artist's file or data has changed
        self.use_slots = True
        self.failures: list[tuple[str, str]] = []  # a slot that shows its built-in model instead, and why
        self.files: dict[str, Path] = {}  # of the filled image and sound slots
        self.credits: dict[str, dict[str, Any]] = {}  # of the same, as a model's `origin` has them
        self.news: list[tuple[str, dict[str, str]]] = []  # what came of each save: a text's key and values
        self.ready = False
        self._live = Live(game, slots, blends) if live else None
        self._since = 0.0
        self._shelf: Shelf | None = None
        self._plain = Outcome()  # of the built-in models
        self._to_follow: tuple[Shelf | None, Outcome] | None = None
        self._loads: dict[str, _Load] = {"built_in": self._load(None)}
        self._slots_wanted = True

    def _load(self, slots: Path | None, targets: tuple[str, ...] = ()) -> _Load:
        request = Request(slots, targets=targets or (self.game.id,), blend=self._blends, worlds=False)
        return _Load(Build(request, [self.game]))

    @property
    def current(self) -> dict[str, Asset]:
        return self.built_in | self.own if self.use_slots else self.built_in

    @property
    def models(self) -> Models:
        return {name: asset.measures for name, asset in self.current.items()}

    @property
    def loading(self) -> bool:
        return bool(self._loads) or self._slots_wanted

    @property
    def progress(self) -> float:
        return self._loads["built_in"].progress if "built_in" in self._loads else 1.0

    @property
    def pending(self) -> bool:
        """Whether `poll` has anything to do."""
        return self.loading or bool(self._live and (self._to_follow or self._live.pending))

    def reload(self) -> None:
        """Looks at the slots again. The last call wins."""
        self._slots_wanted = True

    def poll(self) -> bool:
        """Whether `current` changed. Raises Refusal if the built-in models cannot be made."""
        before = self.current if self.ready else None
        if self._live and self._to_follow:  # a poll later, so that its worker does not slow the first frame
            self._live.begin(*self._to_follow, self.built_in)
            self._to_follow = None
        for kind, load in list(self._loads.items()):
            if load.thread.is_alive():
                continue
            del self._loads[kind]
            if load.error or not load.outcome:
                raise load.error or RuntimeError("the build ended without an outcome")
            if kind == "built_in":
                self._take_built_in(load.outcome)
            elif not self._slots_wanted:
                self._take_own(load.outcome)
        if self._slots_wanted and not self._loads:
            self._load_slots()
        if self._live and not self.loading:
            while update := self._live.take():
                self._take_update(update)
        if self.built_in and not self.ready:
            self.ready = not self.loading or time.monotonic() - self._since > _WAIT_FOR_SLOTS
        return self.ready and self.current != before

    def wait(self) -> "Assets":
        while self.loading:
            for load in self._loads.values():
                load.thread.join()
            self.poll()
        return self

    def _load_slots(self) -> None:
        self._slots_wanted = False
        try:
            shelf = open_game([self.game], self.slots, self.game.id)
            unfilled = not entries(shelf.folder)
        except (Refusal, OSError) as error:
            self.failures.append((self.game.title, str(error)))
            self._to_follow = None, Outcome()
            return
        self._shelf = shelf
        self.failures += self._take_shelf(shelf)
        if unfilled:
            self._take_own(self._plain)
        else:
            self._loads["own"] = self._load(self.slots)

    def _take_shelf(self, shelf: Shelf) -> list[tuple[str, str]]:
        failed = []
        self.files = {
            n: s.files[0] for n, s in shelf.sources.items() if s.files and shelf.specs[n].kind != "model"
        }
        self.credits = {name: {"file": path.name} for name, path in self.files.items()}
        for name, credit in self.credits.items():
            try:
                sidecar = shelf.sources[name].sidecar()
                credit.update(author=sidecar.author, licence=sidecar.licence, source=sidecar.source)
            except Refusal as refusal:
                failed.append((name, refusal.finding.message))
        return failed + [(self.game.title, problem.message) for problem in shelf.problems]

    def _found(self, outcome: Outcome) -> tuple[dict[str, Asset], list[tuple[str, str]]]:
        assets, failed = {}, [(self.game.title, p.message) for p in outcome.problems if not outcome.assets]
        for key, row in outcome.assets.items():
            entry, pictures = outcome.entries.get(key), row["pictures"]
            if (
                entry
                and entry.result["measures"]
                and (key in outcome.blends or entry.light or not self._blends)
            ):
                picture = pictures.get("preview") or pictures.get("thumbnail")
                blend, measures = outcome.blends.get(key), entry.result["measures"]
                assets[row["slot"]] = Asset(
                    row["slot"], entry.runtime, blend, picture and Path(picture), row["origin"], measures
                )
            elif all(row["findings"][0]["message"] != message for _, message in failed):
                failed.append((row["slot"], row["findings"][0]["message"]))
        return assets, failed

    def _take_built_in(self, outcome: Outcome) -> None:
        assets, failed = self._found(outcome)
        if failed or not assets:
            raise Refusal(f"{self.game.title}'s models could not be made. {failed[0][1] if failed else ''}")
        self.built_in, self._plain, self._since = assets, outcome, time.monotonic()

    def _take_own(self, outcome: Outcome) -> None:
        assets, failed = self._found(outcome)
        self.own = {n: a for n, a in assets.items() if n in self.built_in and a.glb != self.built_in[n].glb}
        self.failures += failed
        self._to_follow = self._shelf, outcome

    def _take_update(self, update: Update) -> None:
        """A slot that failed keeps the model that it had."""
        failed = list(update.failures)
        if update.shelf:
            told = self._take_shelf(self._shelf) if self._shelf else []
            failed += [failure for failure in self._take_shelf(update.shelf) if failure not in told]
            self._shelf = update.shelf
        assets, refused = self._found(update.outcome) if update.outcome else ({}, [])
        for name, asset in assets.items():
            if not (built_in := self.built_in.get(name)) or asset.glb == self.own.get(name, built_in).glb:
                continue
            if asset.glb == built_in.glb:
                del self.own[name]
            else:
                self.own[name] = replace(asset, picture=asset.picture or self.own.get(name, built_in).picture)
            key = "models.saved" if self.use_slots else "models.hidden"
            self.news.append((key if name in self.own else "models.emptied", {"slot": name}))
        for name, own in self.own.items():
            if picture := update.pictures.get(own.glb):
                self.own[name] = replace(own, picture=picture)
        self.news += [("problem.kept", {"slot": slot, "reason": reason}) for slot, reason in failed + refused]

    def close(self) -> None:
        if self._live:
            self._live.close()
        for load in self._loads.values():
            load.build.cancel()
        for load in self._loads.values():
            load.thread.join()
        self._loads, self._slots_wanted = {}, False
