"""What play needs of the computer around it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Desk:
    """The defaults do nothing, as when a replay is filmed with no window."""

    language: str = "en"  # Blender's, as one of store.LANGUAGES
    copy: Callable[[str], None] = lambda text: None
    paste: Callable[[], str] = lambda: ""
    open_url: Callable[[str], None] = lambda url: None
    open_folder: Callable[[Path], None] = lambda folder: None
    # Each of these leaves play and opens a file browser.
    fill_slot: Callable[[str], None] = lambda slot: None
    open_replay: Callable[[], None] = lambda: None
    pick_file: Callable[[str], None] = lambda label: None  # what to choose, shown in the browser
    picked: Path | None = None  # the file or folder chosen there, in the session that follows
