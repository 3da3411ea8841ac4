"""Gets each slot's fitted and checked model, from the cache or from a worker."""

import time
import uuid
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..checks.likeness import check_likeness
from ..core.files import ROOT, file_hash, move_over, write_atomic
from ..core.findings import Finding, Refusal
from .cache import Cache, Entry, code_digest, digest
from .hashes import Hashes
from .orders import Order, as_finding, slot_order, world_order
from .plan import GamePlan
from .workers import Workers, blender_identity

_LEVELS = ("error", "warning", "note")
_WRITERS = tuple(ROOT / "addon" / "slots" / name for name in ("blender", "direct"))


@dataclass(frozen=True)
class Fitted:
    """With an entry it can be played; with no error it can also be exported."""

    entry: Entry | None
    findings: list[Finding]
    origin: dict[str, Any] = field(default_factory=dict)

    @property
    def passed(self) -> bool:
        return not any(finding.level == "error" for finding in self.findings)


class Fitting:
    """`start` everything from one thread, then ask for `result`s from any."""

    def __init__(self, workers: Workers, hashes: Hashes, jobs: int, force: bool, draft: bool = False) -> None:
        self.workers, self.force, self.draft, self.cache = workers, force, draft, Cache(hashes)
        self._blender = blender_identity()
        self._pool = ThreadPoolExecutor(jobs)
        self._started: dict[tuple[str, str], Future[Fitted]] = {}

    def start(self, game: GamePlan, name: str) -> None:
        if game.is_world(name):
            # The pool takes work in order, so a world never holds a thread that its parts wait for.
            for part in game.world_parts:
                self._submit(game, part)
        self._submit(game, name)
        for sibling in self._siblings(game, name):
            self._submit(game, sibling)

    def _submit(self, game: GamePlan, name: str) -> None:
        if (game.name, name) not in self._started:
            self._started[game.name, name] = self._pool.submit(self._fit, game, name)

    def _siblings(self, game: GamePlan, name: str) -> list[str]:
        unlike = () if self.draft or game.is_world(name) else game.shelf.specs[name].silhouette.unlike
        return [other for other in unlike if other != name and other in game.shelf.specs]

    def result(self, game: GamePlan, name: str) -> Fitted:
        fitted = self._started[game.name, name].result()
        findings = fitted.findings
        if fitted.entry and not self.draft and not game.is_world(name):
            spec = game.shelf.specs[name]
            others = {n: self._started[game.name, n].result().entry for n in self._siblings(game, name)}
            shapes = {n: entry.result["silhouettes"] for n, entry in others.items() if entry}
            findings = findings + check_likeness(spec, fitted.entry.result["silhouettes"], shapes)
            if spec.strict:
                findings = [replace(f, level="error") if f.level == "warning" else f for f in findings]
        return replace(fitted, findings=sorted(findings, key=lambda finding: _LEVELS.index(finding.level)))

    def _fit(self, game: GamePlan, name: str) -> Fitted:
        try:
            return self._fit_world(game) if game.is_world(name) else self._fit_slot(game, name)
        except (Refusal, OSError) as error:
            finding, files = (
                as_finding(error),
                [] if game.is_world(name) else game.shelf.source_for(name).files,
            )
            if files and finding.check in ("internal", "file.crashed"):
                finding = replace(finding, message=f"{files[0].name}: {finding.message}")
            return Fitted(None, [finding])

    def _fit_slot(self, game: GamePlan, name: str) -> Fitted:
        order = slot_order(game.shelf, name, game.built_in)
        entry = self._made(order)

        def described(path: Path) -> dict[str, Any]:
            slots = game.shelf.folder.parent
            shown = path.relative_to(slots).as_posix() if path.is_relative_to(slots) else path.name
            return {"kind": "file", "file": shown, "sha256": order.files[path]}

        main = entry.result["main"]
        origin = (described(Path(main)) if main else {"kind": "built-in"}) | entry.result["credits"]
        if parts := {slot: described(Path(path)) for slot, path in order.arguments["inputs"].items()}:
            origin = {"kind": "mixed", "parts": parts}
        return Fitted(entry, [Finding(**row) for row in entry.result["findings"]], origin)

    def _fit_world(self, game: GamePlan) -> Fitted:
        assert game.built_in
        parts = {name: self._started[game.name, name].result() for name in game.world_parts}
        failed = ", ".join(
            dict.fromkeys(game.shelf.specs[n].family for n, p in parts.items() if not p.passed)
        )
        message = f"The world is made with {failed}, which failed."
        findings = [Finding("error", "world.part", message, fix="Mend that first.")] if failed else []
        entries = {name: part.entry for name, part in parts.items() if part.entry}
        if len(entries) < len(parts):
            return Fitted(None, findings)
        entry = self._made(world_order(game.built_in, game.seed, entries))
        others = {name: part.origin for name, part in parts.items() if part.origin["kind"] != "built-in"}
        origin = (
            {"kind": "mixed", "parts": others} if others else {"kind": "built-in"} | entry.result["credits"]
        )
        return Fitted(entry, findings, origin)

    def _made(self, order: Order) -> Entry:
        key = order.key(self._blender)
        if not self.force and (entry := self.cache.find(key)):
            return entry
        if self.draft and "draft" not in order.arguments:
            return self._made(replace(order, arguments=order.arguments | {"draft": True}))
        into, started = self.workers.scratch / uuid.uuid4().hex, time.time()
        result = self.workers.ask(order.task, into=into, **order.arguments)
        # A missing texture may turn up under any name, so that result is not remembered.
        return self.cache.add(
            key if result["complete"] and order.still_holds() else None, into, result, started
        )

    def blend(self, entry: Entry, name: str) -> Path:
        """The entry's model as a .blend that holds one collection, named as the slot."""
        writer = code_digest(*_WRITERS)  # an entry outlives a release
        path = entry.folder / f"{digest(name, self._blender, writer)}.blend"
        seal = path.with_suffix(".sha256")
        if self.force or not seal.is_file() or seal.read_bytes() != str(file_hash(path)).encode():
            made = entry.folder / f".{uuid.uuid4().hex}.part"  # beside its place, so it is never copied
            draft = entry.result.get("draft", False)
            self.workers.ask("blend", glb=entry.runtime, target=made, name=name, draft=draft)
            move_over(made, path)
            write_atomic(seal, str(file_hash(path)).encode())
        return path

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
        if not self.draft:  # someone is waiting to see it
            self.cache.prune()
