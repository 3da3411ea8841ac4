"""A build from start to end. The menu, the command line and play all come through here."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from ..core.files import cache_folder, locked
from ..core.findings import Finding, Refusal
from ..export.manifest import Assets
from ..slots.intake import folded
from .cache import Entry, digest
from .fitting import Fitted, Fitting
from .game import WORLD, Game
from .hashes import Hashes
from .orders import as_finding
from .plan import GamePlan, Plan, Request, WrongCall, make_plan
from .publishing import Publishing, Row, describe, pictures_of
from .workers import Cancelled, Workers

__all__ = ["Build", "Outcome", "Request", "WrongCall"]

Progress = Callable[[int, int, str], None]  # how many are done, of how many, and the latest


@dataclass
class Outcome:
    assets: Assets = field(default_factory=dict)  # "game/slot" -> its row, as in the manifest
    problems: list[Finding] = field(default_factory=list)  # about no one slot
    entries: dict[str, Entry] = field(default_factory=dict)
    blends: dict[str, Path] = field(default_factory=dict)
    written: set[str] | None = None  # None when nothing was to be exported
    unoptimized: str | None = None
    cancelled: bool = False
    seconds: float = 0.0

    @property
    def ok(self) -> bool:
        passed = all(row["status"] == "ok" for row in self.assets.values())
        return passed and not self.problems and not self.cancelled

    @property
    def companions(self) -> dict[str, set[Path]]:
        """The textures and other files that each artist's model uses."""
        read = {asset: entry.result for asset, entry in self.entries.items() if entry.result.get("main")}
        return {asset: set(map(Path, result["companions"])) for asset, result in read.items()}

    @property
    def summary(self) -> str:
        if self.cancelled:
            return "Cancelled."
        rows = self.assets.values()
        passed, written = sum(row["status"] == "ok" for row in rows), len(self.written or ())
        warnings = Counter(finding["level"] for row in rows for finding in row["findings"])["warning"]
        counts = (
            {"passed": passed}
            if self.written is None
            else {"exported": written, "up to date": passed - written}
        )
        counts |= {"failed": len(rows) - passed, "warning" + "s" * (warnings != 1): warnings}
        counts["problem" + "s" * (len(self.problems) != 1)] = len(self.problems)
        text = (
            ", ".join(f"{count} {what}" for what, count in counts.items() if count > 0) or "Nothing to build"
        )
        unoptimized = f" Exports are valid but not optimized: {self.unoptimized}" if self.unoptimized else ""
        return f"{text} ({self.seconds:.1f} s).{unoptimized}"


class Build:
    """Make it on the main thread. `run` touches no Blender data, so it may have a thread of its own."""

    def __init__(self, request: Request, games: Sequence[Game], workers: Workers | None = None) -> None:
        """`workers` are borrowed, and stay warm for the next build unless this one is cancelled."""
        self.request, self.games, self._borrowed = request, games, bool(workers)
        self._jobs = request.workers
        self._workers = workers or Workers(self._jobs)
        self._hashes = Hashes()
        self._fitting = Fitting(self._workers, self._hashes, self._jobs, request.force, request.draft)
        self._publishing: Publishing | None = None
        self._outcome = Outcome()

    def cancel(self) -> None:
        self._outcome.cancelled = True
        self._workers.cancel()
        if self._publishing:
            self._publishing.cancel()

    def run(self, progress: Progress = lambda done, total, latest: None, plan: Plan | None = None) -> Outcome:
        """Raises only WrongCall. Whatever else goes wrong is in the outcome.

        A caller that has just looked at the slots may give the `plan`, in place of the request's targets.
        """
        started, outcome = time.perf_counter(), self._outcome
        try:
            with ExitStack() as stack:
                if not self._borrowed:
                    stack.callback(self._workers.close)
                stack.callback(self._fitting.close)
                plan = plan or make_plan(self.request, self.games)
                outcome.problems += plan.problems
                if self.request.out:
                    self._begin_exports(stack, plan, self.request.out.absolute())
                self._run_all(plan, progress)
                if self._publishing and not outcome.cancelled:
                    self._publishing.finish(plan, outcome.assets)
        except Cancelled:
            outcome.cancelled = True
        except WrongCall:
            raise
        except (Refusal, OSError) as error:
            outcome.problems.append(as_finding(error))
        outcome.seconds = time.perf_counter() - started
        return outcome

    def _begin_exports(self, stack: ExitStack, plan: Plan, out: Path) -> None:
        out.mkdir(parents=True, exist_ok=True)
        name = digest(folded(str(out.resolve())))  # on a Mac, Exports and exports are one folder
        stack.enter_context(locked(cache_folder() / "locks" / name))
        hashes = cache_folder() / "index" / name  # pruned with the rest of the index
        if not self.request.force:
            self._hashes.load(hashes)
        stack.callback(self._hashes.save, hashes)
        publishing = self._publishing = Publishing(
            out, self._workers, self._hashes, self.request.compress, self.request.force
        )
        stack.callback(publishing.close)
        self._outcome.written, self._outcome.unoptimized = publishing.written, publishing.unoptimized
        if not publishing.unoptimized:
            self._workers.on_start = publishing.optimizer  # Node loads while the first model is made
        for game in plan.games.values():
            world = publishing.earlier.get(f"{game.name}/{WORLD}")
            if world and WORLD not in game.names and game.names.keys() & game.world_parts:
                game.names[WORLD] = None  # or it would show the old part
                if self.request.seed is None:
                    game.seed = world.get("seed", game.seed)

    def _run_all(self, plan: Plan, progress: Progress) -> None:
        slots = [(game, name) for game in plan.games.values() for name in game.names]
        # Worlds wait for their parts, so they start first and the other slots fill the time.
        parts = {(game.name, part) for game in plan.games.values() for part in game.world_parts}
        slots.sort(key=lambda slot: ((slot[0].name, slot[1]) not in parts, not slot[0].is_world(slot[1])))
        # Before them go artists' files, which are the likeliest to have changed.
        theirs = [(g, name) for g, name in slots if not g.is_world(name) and g.shelf.source_for(name).files]
        for game, name in theirs + slots:
            self._fitting.start(game, name)
        progress(0, len(slots), "")
        with ThreadPoolExecutor(self._jobs + 1) as pool:
            waiting = {pool.submit(self._run_one, game, name): f"{game.name}/{name}" for game, name in slots}
            try:
                for done, future in enumerate(as_completed(waiting), 1):
                    future.result()
                    progress(done, len(slots), waiting[future])
            except BaseException:
                self.cancel()
                raise
        rows = {asset: future.result() for future, asset in waiting.items()}
        order = (f"{game.name}/{name}" for game in plan.games.values() for name in game.names)
        self._outcome.assets = {asset: rows[asset] for asset in order}

    def _run_one(self, game: GamePlan, name: str) -> Row:
        asset, fitted = f"{game.name}/{name}", self._fitting.result(game, name)
        if self._outcome.cancelled:
            raise Cancelled
        if entry := fitted.entry:
            self._outcome.entries[asset] = entry
            try:
                if self.request.blend and not entry.light:
                    self._outcome.blends[asset] = self._fitting.blend(entry, name)
            except (Refusal, OSError) as error:
                fitted = Fitted(entry, [as_finding(error), *fitted.findings], fitted.origin)
        if self._publishing:
            return self._publishing.publish(game, name, fitted)
        pictures = {kind: str(path) for kind, path in pictures_of(entry).items()} if entry else {}
        return describe(game, name, fitted) | {"pictures": pictures}
