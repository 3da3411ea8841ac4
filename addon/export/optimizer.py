"""Runs glTF Transform on a batch of files, in one Node process. The work is in the `node` folder."""

import threading
import uuid
from pathlib import Path
from typing import Any, Literal, Self

from ..core.files import move_over
from ..core.findings import Refusal
from ..core.process import LineProcess, ProcessDied
from .tools import OPTIMIZER

Compress = Literal["quantize", "meshopt", "none"]


class Optimizer:
    """Node starts at once and loads while the caller does other work. Threads may share one."""

    def __init__(self) -> None:
        self._command = OPTIMIZER.command()
        self._process = LineProcess(self._command)
        self._turn = threading.Lock()
        self._stopped = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def optimize(self, source: Path, target: Path, compress: Compress, texture: int | None) -> None:
        """From a plain GLB. No image comes out wider or taller than `texture`."""
        self._ask("optimize", source, target, "export.optimize", compress=compress, texture=texture)

    def decode(self, source: Path, target: Path) -> None:
        """From a self-contained Draco or meshopt GLB to one that needs no decoder."""
        self._ask("decode", source, target, "file.refused")

    def kill(self) -> None:
        """Safe from any thread. Calls that are waiting, and later ones, raise Refusal."""
        self._stopped = True
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with self._turn:
            self._process.close()

    def _ask(self, task: str, source: Path, target: Path, check: str, **options: Any) -> None:
        partial = target.absolute().with_name(f".{uuid.uuid4().hex}.part")
        request = {"task": task, "source": str(source.absolute()), "target": str(partial), **options}
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            if error := self._error_of(request):
                raise Refusal(f"Could not {task} {source.name}: {error.rstrip('.')}.", check=check)
            move_over(partial, target)
        finally:
            partial.unlink(missing_ok=True)

    def _error_of(self, request: dict[str, Any]) -> str | None:
        with self._turn:
            try:
                if not self._stopped:
                    return self._process.ask(request).get("error")
            except ProcessDied as death:
                if not self._stopped:
                    # One file that brings Node down must not fail the rest of the batch.
                    self._process.close()
                    self._process = LineProcess(self._command)
                    return f"Node.js ended with {death}"
            return "the optimizer was stopped"
