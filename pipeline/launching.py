"""`playset play`: opens a real Blender straight into a game, with factory settings that are never saved."""

import argparse
import importlib.util
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from ..addon.core.findings import Refusal
from ..addon.export.tools import ensure_pygltflib
from ..addon.games import GAMES
from ..addon.jobs.plan import WrongCall
from ..addon.play.replay import read_replay

OLDEST = (4, 2)
_ENTRY = Path(__file__).with_name("play_entry.py")
_FIX = "Install it from blender.org, or name it with --blender or PLAYSET_BLENDER."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """All but --slots, which the commands share."""
    parser.add_argument("game", nargs="?", metavar="GAME")
    parser.add_argument("--replay", type=Path, metavar="FILE", help="show a replay, such as a playtest's")
    parser.add_argument("--blender", metavar="PATH", help="default: PLAYSET_BLENDER, or the one installed")
    parser.add_argument("--watch", action="store_true", help="let the game's bot play")


def play(arguments: argparse.Namespace) -> int:
    names = [game.id for game in GAMES]
    replay = arguments.replay and arguments.replay.expanduser().absolute()
    game = read_replay(replay).game if replay else arguments.game
    if game not in names:
        problem = f'There is no game "{game}" to play.' if game else "Name a game, or give --replay."
        raise WrongCall(problem, f"The games are: {', '.join(names)}.")
    if arguments.game not in (None, game):
        raise WrongCall(f"{replay.name} is a replay of {game}.", "Leave out the game's name.")
    program = find_blender(arguments.blender or os.environ.get("PLAYSET_BLENDER"))
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        raise Refusal("There is no display to play on.", "`playset playtest` and `playset render` need none.")
    job = job_for(game, arguments.slots or Path("asset_slots"), arguments.watch)
    job["replay"] = str(replay or "")
    command = [program, "--factory-startup", "--python-exit-code", "1", "-P", _ENTRY, "--", json.dumps(job)]
    return 1 if subprocess.run(command, env=blender_environment()).returncode else 0


def job_for(game: str, slots: Path, watch: bool) -> dict[str, object]:
    """What play_entry.py is told."""
    found = importlib.util.find_spec("pygltflib")
    libraries = Path(found.origin).parents[1] if found and found.origin else ensure_pygltflib(print)
    return {"game": game, "watch": watch, "slots": str(slots.absolute()), "libraries": str(libraries)}


def find_blender(named: str | None) -> str:
    """The one that is named, or else the first that is new enough."""
    if named:
        path = Path(named).expanduser()
        within = (path / inner for inner in ("Contents/MacOS/Blender", "blender"))
        candidates = [str(place) for place in (path, *within)]
    else:
        candidates = ["blender", *map(str, _usual_places())]
    refused = []
    for program in filter(None, map(shutil.which, candidates)):
        version = _version(program)
        if version and version >= OLDEST:
            return program
        refused.append(
            f"{program} is Blender {version[0]}.{version[1]}." if version else f"{program} did not run."
        )
    found = " ".join(refused) or (f"There is no program {named}." if named else "None was found.")
    raise Refusal(f"Playing needs Blender {OLDEST[0]}.{OLDEST[1]} or newer. {found}", _FIX)


def _usual_places() -> Iterator[Path]:
    home = Path.home()
    if sys.platform == "win32":
        folders = [Path(os.environ[n]) for n in ("PROGRAMFILES", "PROGRAMFILES(X86)") if n in os.environ]
        patterns = ["Blender Foundation/Blender*/blender.exe", "Steam/steamapps/common/Blender/blender.exe"]
    elif sys.platform == "darwin":
        steam = home / "Library/Application Support/Steam/steamapps/common/Blender"
        folders = [Path("/Applications"), home / "Applications", steam]
        patterns = ["Blender*.app/Contents/MacOS/Blender"]
    else:
        flatpaks = [Path("/var/lib/flatpak/exports/bin"), home / ".local/share/flatpak/exports/bin"]
        folders = [Path("/snap/bin"), Path("/opt"), home, home / ".steam/steam/steamapps/common", *flatpaks]
        patterns = ["blender", "[Bb]lender*/blender", "org.blender.Blender"]
    for folder in folders:
        for pattern in patterns:
            yield from sorted(folder.glob(pattern), reverse=True)


def _version(program: str) -> tuple[int, int] | None:
    try:
        done = subprocess.run(
            [program, "--version"], capture_output=True, timeout=60, env=blender_environment()
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    found = re.search(rb"^Blender (\d+)\.(\d+)", done.stdout, re.MULTILINE)
    return (int(found[1]), int(found[2])) if found else None


def blender_environment() -> dict[str, str]:
    """A Linux distribution's Blender takes the first Python on PATH for its own."""
    own = Path(sys.executable).parent if sys.prefix != sys.base_prefix else None
    folders = [folder for folder in os.get_exec_path() if Path(folder) != own]
    return os.environ | {"PATH": os.pathsep.join(folders)}
