"""Imports run one way, sims need no Blender, and only the games know the games."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# Lowest first. A layer imports itself and those before it.
LAYERS = ("core", "modelling", "slots", "checks", "export", "jobs", "play", "games", "ui", "pipeline")
GAMES = ("monster_block", "battle_city", "crazy_tanks", "workbench_robot", "club_no9")
GAME_NAME = re.compile("|".join(game.replace("_", "[ _.-]*").replace("9", r"\W*9") for game in GAMES), re.I)
BLENDER = {"bpy", "bpy_extras", "bmesh", "mathutils", "gpu", "gpu_extras", "blf", "aud", "addon_utils"}


def read_sources():
    """Module name, as a tuple that ends in "__init__" for a package -> its text."""
    paths = [path for top in ("addon", "pipeline") for path in (ROOT / top).rglob("*.py")]
    return {
        path.relative_to(ROOT).with_suffix("").parts: path.read_text(encoding="utf-8")
        for path in paths
        if "node_modules" not in path.parts
    }


def imports(module, text):
    """What a module imports anywhere in it: Playset's own as tuples, others' by their top name."""
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]
        elif isinstance(node, ast.ImportFrom):
            base = module[: -node.level] + tuple(node.module.split(".") if node.module else ())
            yield from ((*base, alias.name) for alias in node.names)


def rank(module):
    """Unknown folders fail here, so that a new layer gets its place in LAYERS."""
    if module in (("addon", "__init__"),):
        return -1
    return LAYERS.index(module[1] if module[0] == "addon" else module[0])


def game_of(module):
    return module[2] if module[:2] == ("addon", "games") and len(module) > 3 else None


def faults(sources):
    imported = {module: set(imports(module, text)) for module, text in sources.items()}

    def reaches_blender(module, seen):
        seen.add(module)
        own = [target for target in imported[module] if isinstance(target, tuple)]
        # Importing a.b.c runs a/__init__, a/b/__init__ and a/b/c.
        runs = {(*t[:n], *end) for t in own for n in range(1, len(t) + 1) for end in ((), ("__init__",))}
        following = (runs & imported.keys()) - {("addon", "games", "__init__")}
        following = {m for m in following if m[-1] != "__init__" or "sim" in m}
        return imported[module] & BLENDER or any(reaches_blender(m, seen) for m in following if m not in seen)

    for module, targets in imported.items():
        name = "/".join(module)
        if "playset" in targets and module != ("pipeline", "build"):
            yield f"{name} imports Playset by its absolute name"
        for target in (target for target in targets if isinstance(target, tuple)):
            if rank(target) > rank(module):
                yield f"{name} imports upwards: {'.'.join(target)}"
            elif game_of(module) and target[1] == "games" and target[2] in set(GAMES) - {game_of(module)}:
                yield f"{name} imports another game: {'.'.join(target)}"
        if game_of(module) and module[3] == "sim" and reaches_blender(module, set()):
            yield f"{name} needs Blender"
        if rank(module) < LAYERS.index("games") and (found := GAME_NAME.search(sources[module])):
            yield f"{name} names a game: {found[0]}"


def test_the_source_keeps_to_its_layers():
    sources = read_sources()
    assert ("addon", "core", "model") in sources
    assert list(faults(sources)) == []


@pytest.mark.parametrize(
    ("files", "fault"),
    [
        ({"addon/slots/a": "def f():\n from ..checks import rig"}, "imports upwards"),
        ({"addon/jobs/a": "from .. import games"}, "imports upwards"),
        ({"addon/ui/a": "from ...pipeline.cli import main"}, "imports upwards"),
        ({"addon/core/a": "import playset.addon"}, "absolute name"),
        ({"addon/games/club_no9/a": "from ..battle_city.sim import rules"}, "another game"),
        ({"addon/games/club_no9/sim/a": "from mathutils import Vector"}, "needs Blender"),
        (
            {"addon/games/club_no9/sim/a": "from ....core.b import c", "addon/core/b": "import bpy.types"},
            "needs Blender",
        ),
        ({"addon/play/a": "# as in Club No. 9"}, "names a game"),
        ({"addon/export/a": "GAME = 'monster_block'"}, "names a game"),
    ],
)
def test_each_rule_can_be_broken(files, fault):
    (found,) = faults({tuple(name.split("/")): text for name, text in files.items()})
    assert fault in found


def test_importing_the_packages_loads_nothing_heavy():
    packages = [".".join(("playset", *module[:-1])) for module in read_sources() if module[-1] == "__init__"]
    source = f"import sys, {', '.join(packages)}; print(sorted({{'numpy', 'bpy'}} & sys.modules.keys()))"
    assert subprocess.check_output([sys.executable, "-c", source], text=True).strip() == "[]"


def test_enabling_the_add_on_loads_only_its_menus():
    source = "import os, sys, bpy; known = set(sys.modules); import playset; playset.register(); "
    source += "print('new:', *set(sys.modules) - known, flush=True); playset.unregister(); "
    source += "os._exit(0)"  # the 4.2 wheel crashes as it exits if any property has had a getter
    said = subprocess.check_output([sys.executable, "-c", source], text=True)
    loaded = set(said.partition("new:")[2].split())
    assert "playset.addon.ui.menu" in loaded
    assert not loaded & {"numpy", "json", "tomllib", "hashlib", "concurrent", "playset.addon.slots.spec"}
    assert not loaded & {"playset.addon.games", "playset.addon.core.findings", "playset.addon.ui.shelves"}
    assert not loaded & {"playset.addon.ui.widgets", "playset.addon.ui.baking"}
