"""Pictures on disk as icons."""

from pathlib import Path
from typing import Any

from bpy.utils import previews

from . import until_reload

SMALL = 1_000_000  # bytes of a picture that can be read while a panel is drawn

_loaded: Any = None


def icon(path: str | Path | None) -> int:
    """0, which draws nothing, if there is no such file."""
    global _loaded
    try:
        state = Path(path).stat() if path else None
    except OSError:
        return 0
    if not state:
        return 0
    key = f"{path} {state.st_mtime_ns}"
    if _loaded is None:
        _loaded = previews.new()
        until_reload(_free)
    if key not in _loaded:
        preview = _loaded.load(key, str(path), "IMAGE")
        # Asking its size reads it at once. Blender's background reader leaves some blank for good.
        if state.st_size < SMALL:
            _ = preview.icon_size[:], preview.image_size[:]
    return _loaded[key].icon_id


def _free() -> None:
    global _loaded
    previews.remove(_loaded)
    _loaded = None
