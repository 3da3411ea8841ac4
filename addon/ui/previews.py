"""Pictures on disk as icons."""

from pathlib import Path
from typing import Any

from bpy.utils import previews

from . import until_reload

_loaded: Any = None


def icon(path: str | Path | None) -> int:
    """0, which draws nothing, if there is no such file. Blender reads it in the background."""
    global _loaded
    try:
        key = f"{path} {Path(path).stat().st_mtime_ns}" if path else ""
    except OSError:
        return 0
    if not key:
        return 0
    if _loaded is None:
        _loaded = previews.new()
        until_reload(_free)
    if key not in _loaded:
        _loaded.load(key, str(path), "IMAGE")
    return _loaded[key].icon_id


def _free() -> None:
    global _loaded
    previews.remove(_loaded)
    _loaded = None
