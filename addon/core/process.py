"""A long-lived child process that answers each line of JSON with one line of JSON."""

import contextlib
import json
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from typing import Any

# Blender prints lines of its own before a script can redirect them, so answers carry a mark.
ANSWER_MARK = "@playset "


class ProcessDied(Exception):
    """The child ended before it answered. The message is the last of what it printed."""


class LineProcess:
    def __init__(self, command: Sequence[str], env: Mapping[str, str] | None = None) -> None:
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (open for as long as the child lives)
        self._child = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=env,
            encoding="utf-8",
            errors="replace",
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def ask(self, request: dict[str, Any]) -> dict[str, Any]:
        """Blocks until the answer comes. For one thread at a time."""
        assert self._child.stdin and self._child.stdout
        with contextlib.suppress(OSError, ValueError):  # a dead child, or one stopped from another thread
            self._child.stdin.write(json.dumps(request) + "\n")
            self._child.stdin.flush()
            for line in self._child.stdout:
                if line.startswith(ANSWER_MARK):
                    return json.loads(line.removeprefix(ANSWER_MARK))
        status = self._child.wait()
        printed = ""
        if not self._log.closed:
            self._log.seek(0)
            printed = " ".join(self._log.read().decode(errors="replace").split())[-300:]
        raise ProcessDied(f"exit status {status}. {printed}".strip())

    def kill(self) -> None:
        """Safe from any thread; a waiting `ask` then raises ProcessDied."""
        self._child.kill()

    def close(self) -> None:
        # Children hold nothing worth a slow, orderly exit.
        self._child.kill()
        self._child.wait()
        for stream in (self._child.stdin, self._child.stdout, self._log):
            with contextlib.suppress(OSError):
                if stream:
                    stream.close()
