"""Puts fitted models into an exports folder: optimized, read back, and listed in the manifest.

New files wait beside their places until the build ends, so one that is cancelled or dies changes nothing.
"""

import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..core.files import sweep, write_atomic
from ..core.findings import Finding, Refusal
from ..export import manifest
from ..export.optimizer import Optimizer
from ..export.report_files import FOLDER, ReportFiles
from ..export.tools import optimizer_missing, optimizer_version
from ..slots.intake import folded
from .cache import SOURCE, Entry, digest
from .fitting import Fitted
from .hashes import Hashes, Pending, pending
from .orders import as_finding
from .plan import GamePlan, Plan
from .workers import Workers

Row = dict[str, Any]
_UNFINISHED = Finding(
    "error", "export.unfinished", "A build stopped while it replaced these files.", fix="Build again."
)


def describe(game: GamePlan, name: str, fitted: Fitted) -> Row:
    """A slot's row, as far as it is known without an export."""
    row: Row = {"game": game.name, "slot": name, "status": "ok" if fitted.passed else "failed"}
    if fitted.entry:
        row |= fitted.entry.result["facts"] | {"origin": fitted.origin}
    if game.is_world(name):
        row["seed"] = game.seed
    return row | {"findings": [asdict(finding) for finding in fitted.findings]}


def _picture_kinds(entry: Entry) -> list[str]:
    return [file.removesuffix(".png") for file in entry.result["files"] if file.endswith(".png")]


def pictures_of(entry: Entry) -> dict[str, Path]:
    return {kind: entry.folder / f"{kind}.png" for kind in _picture_kinds(entry)}


class Publishing:
    def __init__(
        self, out: Path, workers: Workers, hashes: Hashes, compress: str | None, force: bool
    ) -> None:
        self.out, self.workers, self.compress, self.force = out, workers, compress, force
        self.earlier = manifest.read_assets(out)
        self.unoptimized = optimizer_missing()  # the reason, if exports cannot be optimized
        self.written: set[str] = set()
        self._tool = None if self.unoptimized else optimizer_version()
        self._optimizer: Optimizer | None = None
        self._hashes = hashes
        self._lock = threading.Lock()
        self._pending: dict[str, list[Pending]] = {}  # by asset, the export itself first
        self._swept: set[str] = set()

    def optimizer(self) -> Optimizer:
        with self._lock:
            self._optimizer = self._optimizer or Optimizer()
            return self._optimizer

    def publish(self, game: GamePlan, name: str, fitted: Fitted) -> Row:
        asset, row = f"{game.name}/{name}", describe(game, name, fitted)
        try:
            if fitted.entry and fitted.passed:
                row |= self._export(game, name, fitted.entry)
            elif stale := self.stale(asset, fitted.findings):
                return stale
            if fitted.entry:
                row["pictures"] = self._pictures(game, name, fitted.entry)
        except (Refusal, OSError) as error:
            return self._give_up(asset, row, error)
        return row

    def _give_up(self, asset: str, row: Row, error: Refusal | OSError) -> Row:
        self._drop(asset)
        findings = {"findings": [asdict(as_finding(error)), *row["findings"]]}
        failed = {key: row[key] for key in ("game", "slot", "seed") if key in row} | {"status": "failed"}
        return (self.stale(asset, []) or failed) | findings

    def _write(self, asset: str, place: str, data: bytes) -> str:
        self._sweep((self.out / place).parent)
        file = pending(self.out, place, data)
        self._pending.setdefault(asset, []).append(file)
        return file.content

    def _sweep(self, folder: Path) -> None:
        with self._lock:
            if (name := folded(str(folder))) not in self._swept:
                self._swept.add(name)
                sweep(folder)

    def _drop(self, asset: str) -> None:
        for file in self._pending.pop(asset, ()):
            with suppress(OSError):
                file.partial.unlink()

    def stale(self, asset: str, findings: list[Finding]) -> Row | None:
        """The earlier export's row with new findings, if that file is still there."""
        row = self.earlier.get(asset, {})
        if row.get("sha256") and self._hashes.of(self.out, f"{asset}.glb") == row["sha256"]:
            return row | {"status": "stale", "findings": [asdict(finding) for finding in findings]}
        return None

    def _export(self, game: GamePlan, name: str, entry: Entry) -> Row:
        asset, specs = f"{game.name}/{name}", game.shelf.specs
        parts = [specs[part] for part in (game.world_parts if game.is_world(name) else [name])]
        textures = [spec.texture for spec in parts if spec.texture]
        texture = max(textures) if len(textures) == len(parts) else None
        compress = self.compress or parts[0].compress
        recipe = digest(entry.result["files"][entry.runtime.name], compress, texture, self._tool)
        file, source = f"{asset}.glb", f"{game.name}/source/{name}.glb"
        earlier, content = self.earlier.get(asset, {}), self._hashes.of(self.out, file)
        if self.force or not content or (earlier.get("recipe"), earlier.get("sha256")) != (recipe, content):
            made = entry.runtime if self.unoptimized else self._optimized(entry.runtime, compress, texture)
            content = self._write(asset, file, made.read_bytes())
        else:
            made = self.out / file
        self._copy(asset, entry, SOURCE, source)
        return {
            "file": file,
            "sha256": content,
            "bytes": made.stat().st_size,
            "source_file": source,
            "source_bytes": (entry.folder / SOURCE).stat().st_size,
            "optimized": not self.unoptimized,
            "compress": "none" if self.unoptimized else compress,
            "recipe": recipe,
        } | ({"unoptimized_because": self.unoptimized} if self.unoptimized else {})

    def _optimized(self, plain: Path, compress: Any, texture: int | None) -> Path:
        made = self.workers.scratch / f"{uuid.uuid4().hex}.glb"
        with ThreadPoolExecutor(1) as meanwhile:
            if not self._pending:
                meanwhile.submit(self.workers.ask, "expect_compare")
            self.optimizer().optimize(plain, made, compress, texture)
        if differences := self.workers.ask("compare", source=plain, exported=made):
            first = Finding(**differences[0])
            raise Refusal(" ".join(row["message"] for row in differences), first.fix, first.check)
        return made

    def _pictures(self, game: GamePlan, name: str, entry: Entry) -> dict[str, str]:
        places = {kind: f"{game.name}/pictures/{name}/{kind}.png" for kind in _picture_kinds(entry)}
        if "preview" in places:
            places["preview"] = f"{game.name}/{name}.png"
        for kind, place in places.items():
            self._copy(f"{game.name}/{name}", entry, f"{kind}.png", place)
        return places

    def _copy(self, asset: str, entry: Entry, name: str, place: str) -> None:
        if self._hashes.of(self.out, place) != entry.result["files"][name]:
            self._write(asset, place, (entry.folder / name).read_bytes())

    def finish(self, plan: Plan, rows: manifest.Assets) -> None:
        """Puts the files in place, and writes the manifest and report. Other slots' rows stay."""
        self._place_all(rows)
        assets = dict(rows)
        for asset, row in self.earlier.items():
            if row["game"] in plan.blocked:
                assets[asset] = self.stale(asset, [plan.blocked[row["game"]]]) or row
            elif asset not in rows and not ((game := plan.games.get(row["game"])) and game.whole):
                assets[asset] = row
        content = manifest.make_manifest(assets, [asdict(problem) for problem in plan.problems])
        path, report = self.out / manifest.MANIFEST, self.out / manifest.REPORT
        listed, reported = manifest.holds(path, content), False
        try:
            self._report(content, report, listed)
            reported = True
        except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
            if not self.earlier:
                raise
            raise Refusal(f"{path} is damaged: {error!r}.", "Delete it, and build again.") from None
        finally:
            # The manifest goes last: if the build dies between the two, the next one writes both.
            if not listed:
                write_atomic(path, manifest.to_json(content))
                if not reported:
                    report.unlink(missing_ok=True)  # or the next build would take it for right

    def _report(self, content: dict[str, Any], report: Path, listed: bool) -> None:
        files = ReportFiles(self.out, content["assets"], self.force)
        if files.changed or not (listed and report.is_file()):
            from ..export.report import report_html

            write_atomic(report, report_html(content, self.out, files).encode(errors="replace"))
            files.prune()

    def _place_all(self, rows: manifest.Assets) -> None:
        """Many files cannot be replaced at once, so the manifest first stops vouching for them."""
        for folder in (self.out, self.out / FOLDER):
            self._sweep(folder)
        unsure = {
            asset: {key: row[key] for key in ("game", "slot", "file", "source_file", "seed") if key in row}
            | {"status": "stale", "findings": [asdict(_UNFINISHED)]}
            for asset, row in self.earlier.items()
            if asset in self._pending
        }
        try:
            if unsure:
                meanwhile = manifest.make_manifest(self.earlier | unsure, [])
                write_atomic(self.out / manifest.MANIFEST, manifest.to_json(meanwhile))
        except OSError as error:
            rows |= {asset: self._give_up(asset, rows[asset], error) for asset in [*self._pending]}
        for asset, files in [*self._pending.items()]:
            try:
                for file in files:
                    self._hashes.place(file)
            except OSError as error:
                rows[asset] = self._give_up(asset, rows[asset], error)
            else:
                if self._pending.pop(asset)[0].name == f"{asset}.glb":
                    self.written.add(asset)

    def cancel(self) -> None:
        if self._optimizer:
            self._optimizer.kill()

    def close(self) -> None:
        for asset in [*self._pending]:
            self._drop(asset)
        if self._optimizer:
            self._optimizer.__exit__(None, None, None)
