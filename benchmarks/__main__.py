"""python -m benchmarks [NAME]...: measures, and prints the table of docs/performance.md."""

import argparse
import importlib
import os
import pkgutil
import platform
import tempfile
from importlib.metadata import version
from pathlib import Path

from playset.addon.export.tools import find_node
from playset.addon.games import GAMES

from .table import HEADER, Bench


def main() -> None:
    names = [found.name for found in pkgutil.iter_modules([str(Path(__file__).parent)])]
    modules = {name: importlib.import_module(f".{name}", __package__) for name in names if name != "__main__"}
    known = {name: module.rows for name, module in modules.items() if hasattr(module, "rows")}
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(known)} (default: all)")
    parser.add_argument("--repeats", type=int, default=3, help="each time is the median of so many")
    parser.add_argument("--slots", type=Path, help="artists' files to build (default: built-in models only)")
    parser.add_argument("--game", choices=[game.id for game in GAMES], help="time only this game's frame")
    arguments = parser.parse_args()
    if set(arguments.names) - set(known) or arguments.repeats < 1:
        parser.error(f"choose from {', '.join(known)}, with at least one repeat")

    node = ".".join(map(str, find_node().version))
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}; Python {platform.python_version()}, bpy {version('bpy')}, Node {node}.\n\n{HEADER}")
    for name in arguments.names or known:
        with tempfile.TemporaryDirectory() as folder:
            for row in known[name](Bench(Path(folder), arguments.repeats, arguments.slots, arguments.game)):
                print(row, flush=True)


main()
