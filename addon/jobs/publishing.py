"""Puts fitted models into an exports folder: optimized, read back, and listed in the manifest."""

import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..core.files import write_atomic
from ..core.findings import Finding, Refusal
from ..export import manifest
from ..export.optimizer import Optimizer
from ..export.report_files import ReportFiles
from ..export.tools import optimizer_missing, optimizer_version
from .cache import SOURCE, Entry, digest
from .fitting import Fitted
from .hashes import Hashes
from .orders import as_finding
from .plan import GamePlan, Plan
from .workers import Workers

Row = dict[str, Any]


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
            findings = [as_finding(error), *fitted.findings]
            return self.stale(asset, findings) or describe(game, name, Fitted(None, findings))
        return row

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
            content = self._hashes.write(self.out, file, made.read_bytes())
            self.written.add(asset)
        self._copy(entry, SOURCE, source)
        return {
            "file": file,
            "sha256": content,
            "bytes": (self.out / file).stat().st_size,
            "source_file": source,
            "source_bytes": (entry.folder / SOURCE).stat().st_size,
            "optimized": not self.unoptimized,
            "compress": "none" if self.unoptimized else compress,
            "recipe": recipe,
        } | ({"unoptimized_because": self.unoptimized} if self.unoptimized else {})

    def _optimized(self, plain: Path, compress: Any, texture: int | None) -> Path:
        made = self.workers.scratch / f"{uuid.uuid4().hex}.glb"
        with ThreadPoolExecutor(1) as meanwhile:
            if not self.written:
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
            self._copy(entry, f"{kind}.png", place)
        return places

    def _copy(self, entry: Entry, name: str, place: str) -> None:
        if self._hashes.of(self.out, place) != entry.result["files"][name]:
            self._hashes.write(self.out, place, (entry.folder / name).read_bytes())

    def finish(self, plan: Plan, rows: manifest.Assets) -> None:
        """Writes the manifest and report. Rows of slots outside this build stay as they were."""
        assets = dict(rows)
        for asset, row in self.earlier.items():
            if row["game"] in plan.blocked:
                assets[asset] = self.stale(asset, [plan.blocked[row["game"]]]) or row
            elif asset not in rows and not ((game := plan.games.get(row["game"])) and game.whole):
                assets[asset] = row
        content = manifest.make_manifest(assets, [asdict(problem) for problem in plan.problems])
        path = self.out / manifest.MANIFEST
        report, files = self.out / manifest.REPORT, ReportFiles(self.out, assets, self.force)
        if files.changed or not (report.is_file() and manifest.holds(path, content)):
            from ..export.report import report_html

            # The manifest goes last: if the build dies between the two, the next one writes both.
            write_atomic(report, report_html(content, self.out, files).encode(errors="replace"))
            files.prune()
            write_atomic(path, manifest.to_json(content))

    def cancel(self) -> None:
        if self._optimizer:
            self._optimizer.kill()

    def close(self) -> None:
        if self._optimizer:
            self._optimizer.__exit__(None, None, None)
