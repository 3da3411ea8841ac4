"""Runs the command line as a user does."""

import json
import subprocess
import sys

from playset.addon.core.glb import to_glb


def playset(*arguments, **options):
    command = [sys.executable, "-c", "import sys; from playset.pipeline.cli import main; sys.exit(main())"]
    done = subprocess.run([*command, *map(str, arguments)], capture_output=True, encoding="utf-8", **options)
    assert "Traceback" not in done.stdout + done.stderr
    return done


def playset_json(*arguments, **options):
    done = playset(*arguments, "--json", **options)
    result = json.loads(done.stdout)
    assert done.returncode == (0 if result.get("ok", not result["problems"]) else 1)
    return result


def save(path, content):
    """Writes text, bytes or a Model."""
    path.parent.mkdir(parents=True, exist_ok=True)
    content = content.encode() if isinstance(content, str) else content
    path.write_bytes(content if isinstance(content, bytes) else to_glb(content))
    return path


def checks(row, *levels):
    return [f["check"] for f in row["findings"] if f["level"] in (levels or ("error", "warning"))]
