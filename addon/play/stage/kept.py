"""Keeps the shapes and pictures that a view makes for itself, so that the next visit starts sooner."""

import contextlib
import hashlib
import inspect
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import numpy as np

from ...core.files import ROOT, cache_folder, write_atomic
from ...jobs.cache import code_digest, digest

T = TypeVar("T")
_SEAL = 32  # bytes


def kept(make: Callable[..., T], *arguments: object) -> T:
    """What `make` returns, which must follow from the `repr` of its arguments and from code alone.

    That code is Playset's core, its modelling kit, and the game whose module holds `make`.
    """
    folders = Path(inspect.getfile(inspect.unwrap(make))).parents
    game = next(folder for folder in folders if folder.parent.name == "games")
    code = code_digest(ROOT / "addon" / "core", ROOT / "addon" / "modelling", game)
    key = digest(code, make.__module__, make.__name__, repr(arguments), sys.version, np.__version__)
    # Sixteen files to a function, so that endless stages do not fill the disk.
    path = cache_folder() / "views" / f"{game.name}-{make.__name__}-{key[0]}"
    with contextlib.suppress(OSError):
        stored = path.read_bytes()
        if stored[:_SEAL] == _seal(key, data := stored[_SEAL:]):
            return pickle.loads(data)
    data = pickle.dumps(made := make(*arguments))
    with contextlib.suppress(OSError):  # it only saves time
        write_atomic(path, _seal(key, data) + data)
    return made


def _seal(key: str, data: bytes) -> bytes:
    return hashlib.sha256(key.encode() + data).digest()
