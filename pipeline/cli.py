"""The `playset` command. Exit status: 0 done, 1 a check failed or a file was refused, 2 a wrong call."""

import argparse
import importlib
import sys
from collections.abc import Sequence
from pathlib import Path

from ..addon.core.findings import Refusal
from ..addon.export.manifest import version
from ..addon.jobs.plan import WrongCall
from . import building


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _folder(text: str) -> Path:
    if not (path := Path(text).expanduser()).is_dir():
        raise argparse.ArgumentTypeError(f"there is no folder {text}")
    return path


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _package(arguments: argparse.Namespace) -> int:
    from .package import package

    print(package(arguments.out))
    return 0


def _playtest(arguments: argparse.Namespace) -> int:
    from .playtesting import playtest

    return playtest(arguments)


def _parser(words: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="playset", description="Fit, check, play and export game models.")
    parser.add_argument("--version", action="version", version=f"Playset {version()}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    slots = argparse.ArgumentParser(add_help=False)
    slots.add_argument(
        "--slots", type=_folder, metavar="DIR", help="the folder of games' slots (default: ./asset_slots)"
    )
    as_json = argparse.ArgumentParser(add_help=False)
    as_json.add_argument("--json", action="store_true", help="print JSON and nothing else")

    def add_from(module: str, command: str, about: str) -> None:
        """Its module loads only if it is named, so that a build does not wait for play's code."""
        own = commands.add_parser(command, parents=[slots], help=about)
        if command in words:
            loaded = importlib.import_module(f".{module}", __package__)
            loaded.add_arguments(own)
            own.set_defaults(run=getattr(loaded, command))

    build = commands.add_parser("build", parents=[slots, as_json], help="fit, check and export slots")
    build.add_argument("targets", nargs="*", metavar="GAME[/SLOT]", help="default: every game")
    build.add_argument("--out", type=_path, default=Path("exports"), metavar="DIR", help="default: ./exports")
    build.add_argument("--seed", type=int, metavar="N", help="of each world (default: 1)")
    build.add_argument("--compress", choices=("quantize", "meshopt", "none"), help="default: quantize")
    build.add_argument("--jobs", type=_count, metavar="N", help="worker processes (default: one a core)")
    build.add_argument("--force", action="store_true", help="make everything again")
    build.add_argument("--watch", action="store_true", help="build again whenever a slot's file is saved")
    build.set_defaults(run=building.build)

    check = commands.add_parser("check", parents=[slots, as_json], help="try a file in a slot")
    check.add_argument("file", type=_path, metavar="FILE", help="a model, or a folder that holds one")
    check.add_argument("--slot", required=True, metavar="GAME/SLOT")
    check.set_defaults(run=building.check)

    add_from("launching", "play", "open Blender straight into a game")

    playtest = commands.add_parser("playtest", parents=[slots, as_json], help="have a game's bot play it")
    playtest.add_argument("game", metavar="GAME")
    playtest.add_argument("--seed", type=int, default=1, metavar="N", help="of the first round (default: 1)")
    playtest.add_argument("--rounds", type=_count, metavar="N", help="default: 3, or one for each stage")
    playtest.add_argument(
        "--stages", type=_path, metavar="PATH", help="a stage pack to play: a file or folder"
    )
    playtest.add_argument("--fps", type=_count, default=60, metavar="N", help="frames fed to the clock")
    playtest.add_argument(
        "--out",
        type=_path,
        default=Path("playtests"),
        metavar="DIR",
        help="for replays (default: ./playtests)",
    )
    playtest.set_defaults(run=_playtest)

    add_from("rendering", "render", "make a picture or a film")
    add_from("baking", "bake", "turn a round into a scene of keyframes")

    package = commands.add_parser("package", help="write the Blender extension's zip")
    package.add_argument("--out", type=_path, default=Path("dist"), metavar="DIR", help="default: ./dist")
    package.set_defaults(run=_package)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        # Artists' names may be in any script, whatever the terminal can show.
        getattr(stream, "reconfigure", lambda errors: None)(errors="backslashreplace")
    words = sys.argv[1:] if argv is None else argv
    arguments = _parser(words).parse_args(words)
    try:
        return arguments.run(arguments)
    except (Refusal, OSError) as error:
        print(f"playset: {building.printable(str(error))}", file=sys.stderr)
        return 2 if isinstance(error, WrongCall) else 1
    except KeyboardInterrupt:
        return 130
