"""What an Order asks of its worker. Work goes step by step, so that it reports, and ends with its parent."""

import base64
import importlib
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from ...core.png import to_png
from ...jobs.game import Game
from .. import BAKE_FPS
from ..bake import scene
from ..bake.limits import BOT_SECONDS
from ..replay import Replay, read_replay
from ..store import Settings
from . import exposure, shoot
from .sheet import model_sheet

Steps = Generator[float, None, np.ndarray | Path]  # yields its progress; returns a picture or a file

_begun: list[Iterator[float | str]] = []
_shoots: list[shoot.Shoot] = []


def try_graphics(scratch: str) -> bool:
    return exposure.try_graphics(Path(scratch))


def begin(kind: str, scratch: str, **arguments: Any) -> None:
    def work() -> Iterator[float | str]:
        folder = Path(scratch)
        kinds = {"sheet": sheet, "still": still, "proof": proof, "card": card, "film": film}
        kinds |= {"bake": bake, "glb": glb}
        made = yield from kinds[kind](folder, **arguments)
        if isinstance(made, np.ndarray):
            (folder / "picture.png").write_bytes(to_png(made))
        yield made.name if isinstance(made, Path) else "picture.png"

    _begun[:], _shoots[:] = [work()], []


def proceed() -> float | str:
    """The share that is done, or at last the name of the file in the scratch folder."""
    return next(_begun[0])


def fallbacks() -> list[tuple[str, str]]:
    return [fallback for on_set in _shoots for fallback in on_set.fallbacks]


def sheet(
    scratch: Path, title: str, glb: str, blend: str, silhouettes: list[str], width: int = 1600
) -> Steps:
    return model_sheet(title, Path(glb), Path(blend), silhouettes, width, scratch)


def still(scratch: Path, game: str, seed: int, size: tuple[int, int] = (1920, 1080), **choices: Any) -> Steps:
    with _shoot(scratch, game, None, **choices) as on_set:
        return (yield from on_set.still(seed, *size))


def proof(
    scratch: Path, game: str, name: str, seed: int, size: tuple[int, int] = (1920, 1080), **choices: Any
) -> Steps:
    with _shoot(scratch, game, None, **choices) as on_set:
        return (yield from on_set.proof(name, seed, size[0]))


def card(scratch: Path, game: str, replay: str, **choices: Any) -> Steps:
    with _shoot(scratch, game, _replay(scratch, replay), **choices) as on_set:
        return (yield from on_set.card())


def film(
    scratch: Path,
    game: str,
    replay: str,
    size: tuple[int, int] = (1280, 720),
    fps: int = 30,
    start: float = 0.0,
    end: float | None = None,
    **choices: Any,
) -> Steps:
    with _shoot(scratch, game, _replay(scratch, replay), **choices) as on_set:
        return (yield from on_set.film(*size, fps, start, end))


def bake(
    scratch: Path,
    game: str,
    settings: dict[str, Any],
    replay: str | None = None,
    seed: int | None = None,
    shot: int | None = None,
    fps: int = BAKE_FPS,
    start: float = 0.0,
    end: float | None = None,
    **choices: Any,
) -> Steps:
    played, lit = _replay(scratch, replay) if replay else None, settings | {"look": "rich"}
    if seed is not None:  # in a session of its own, or the title screen's camera and cast would open the bake
        with _shoot(scratch, game, None, settings=lit, graphics=True, **choices) as rehearsal:
            session = rehearsal.session
            session.assets.wait()
            end = end or (start + BOT_SECONDS if session.rules.endless else None)
            played = scene.bots_round(session, seed, None if shot else end)
    with _shoot(scratch, game, played, settings=lit, graphics=True, **choices) as on_set:
        on_set.load(*scene.SIZE)
        return (yield from scene.bake(on_set.session, scratch / "baked.blend", fps, start, end, shot))


def glb(scratch: Path, blend: str) -> Steps:
    yield 0.0
    return scene.export_glb(Path(blend), scratch / "baked.glb")


def _replay(scratch: Path, encoded: str) -> Replay:
    (path := scratch / "round").write_bytes(base64.b64decode(encoded))
    return read_replay(path)


def _shoot(
    scratch: Path,
    module: str,
    replay: Replay | None,
    slots: str,
    settings: dict[str, Any],
    graphics: bool,
    use_slots: bool = True,
    played: dict[str, dict[str, Any]] | None = None,
) -> shoot.Shoot:
    game: Game = importlib.import_module(f"{__name__.rpartition('.addon.')[0]}.{module}").GAME
    on_set = shoot.Shoot(
        game, Path(slots), use_slots, Settings(**settings), replay, graphics, scratch, played
    )
    _shoots.append(on_set)
    return on_set
