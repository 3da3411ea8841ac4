"""The scripts beside report.html: its viewer, and each GLB wrapped as one.

A page opened from disk may load scripts, but no other file. Each is named after its content, so that a
build writes only those that are new.
"""

import base64
import hashlib
import os
import re
from pathlib import Path
from typing import Any

from ..core.files import write_atomic
from ..core.findings import Refusal
from .manifest import Assets
from .tools import viewer_script

FOLDER = "report_files"
LARGEST = 100_000_000  # bytes of GLB: a browser holds several copies of it while loading
_OURS = re.compile(r"(viewer|model)-[0-9a-f]+\.js")
_BEFORE, _AFTER = b'document.currentScript.glb="', b'";\n'


class ReportFiles:
    """Making one writes what the folder lacks. Scripts are named as the page sees them."""

    def __init__(self, out: Path, assets: Assets, force: bool = False) -> None:
        self.viewer: str | None = None
        self.models: dict[str, str] = {}
        self.problem: str | None = None  # why there is no viewer
        self.changed = force  # whether the page must be written again
        self._out, self._force = out, force
        ours = (path for path in (out / FOLDER).glob("*.js") if _OURS.fullmatch(path.name))
        self._sizes = {f"{FOLDER}/{path.name}": path.stat().st_size for path in ours}
        if shown := {key: row for key, row in assets.items() if 0 < row.get("bytes", 0) <= LARGEST}:
            self._fill(shown)
        self._unused = self._sizes.keys() - {self.viewer, *self.models.values()}
        self.changed |= bool(self._unused)

    def prune(self) -> None:
        """Call it once the new page is written: the old one uses these."""
        for name in self._unused:
            (self._out / name).unlink(missing_ok=True)

    def _fill(self, assets: Assets) -> None:
        try:
            source = viewer_script()
        except (Refusal, OSError) as error:
            self.problem = str(error)
            return
        self.viewer = f"{FOLDER}/{source.name}"
        if self._lacks(self.viewer, source.stat().st_size):
            self._write(self.viewer, source.read_bytes())
        self.models = {key: name for key, row in assets.items() if (name := self._wrap(row))}

    def _wrap(self, row: dict[str, Any]) -> str | None:
        name = f"{FOLDER}/model-{str(row.get('sha256'))[:16]}.js"
        if self._lacks(name, len(_BEFORE + _AFTER) + (row["bytes"] + 2) // 3 * 4):
            path = exported(self._out, row.get("file"))
            data = path.read_bytes() if path else b""
            if hashlib.sha256(data).hexdigest() != row.get("sha256"):
                return None  # not part of this build, and moved or edited since its own
            self._write(name, _BEFORE + base64.b64encode(data) + _AFTER)
        return name

    def _lacks(self, name: str, size: int) -> bool:
        return self._force or self._sizes.get(name) != size

    def _write(self, name: str, data: bytes) -> None:
        write_atomic(self._out / name, data)
        self._sizes[name], self.changed = len(data), True


def exported(out: Path, name: str | None) -> Path | None:
    """The report gets passed around, so it must never take in a file from outside the export folder."""
    path = os.path.realpath(os.path.join(out, name or ""))
    # Where `out` is written as it really is, as mostly, it need not be looked up for every picture.
    inside = path.startswith(os.path.join(out, "")) or Path(path).is_relative_to(out.resolve())
    return Path(path) if inside and os.path.isfile(path) else None
