"""`playset check` of an artist's file beside Blender's import of it, each in a new process."""

import json
import os
import shutil
import statistics
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from playset.addon.core.glb import to_glb
from playset.addon.games import GAMES
from playset.addon.jobs.build import Build, Request
from playset.addon.slots.gltf import read_gltf

from .swap import GAME, boulder
from .table import Bench, Row, run, seconds

PLAYSET = [sys.executable, "-c", "from playset.pipeline.cli import main; raise SystemExit(main())"]
IMPORTERS = {
    ".glb": "import_scene.gltf",
    ".gltf": "import_scene.gltf",
    ".fbx": "import_scene.fbx",
    ".obj": "wm.obj_import",
    ".blend": "wm.open_mainfile",
}


def blender(file: Path, then: str = "pass") -> float:
    """It leaves at once, as a worker does, so Blender's slow exit is not timed."""
    load = f"bpy.ops.{IMPORTERS[file.suffix]}(filepath=sys.argv[1])"
    return seconds(
        lambda: run(sys.executable, "-c", f"import bpy, os, sys; {load}; {then}; os._exit(0)", file)
    )


def check(file: Path, slot: str, folder: Path) -> float:
    """Under a name never used before, so that the cache does not know it. Findings may fail it."""
    fresh = folder / os.urandom(8).hex()
    copy = shutil.copytree(file.parent, fresh) / file.name
    command = [*PLAYSET, "check", copy, "--slot", slot, "--slots", fresh, "--json"]
    for decoded in (cache := folder / "cache").rglob("pixels.npz"):  # known by content, under any name
        decoded.unlink()
    answers, env = [], os.environ | {"PLAYSET_CACHE": str(cache)}
    taken = seconds(lambda: answers.append(subprocess.run(command, capture_output=True, env=env).stdout))
    if "triangles" not in (row := json.loads(answers[0])["assets"][slot]):
        sys.exit(f"{file.name} was not checked: {row['findings']}")
    return taken


def rows(bench: Bench) -> Iterator[Row]:
    slot, prop = f"{GAME}/munch", f"{GAME}/city_decor"
    built_in = Build(Request(None, targets=(slot,)), GAMES).run()
    monster = read_gltf(built_in.entries[slot].runtime).model

    def saved(name: str, data: bytes) -> Path:
        (bench.folder / name).mkdir()
        (path := bench.folder / name / "model.glb").write_bytes(data)
        return path

    glb = saved("monster", to_glb(monster))
    fbx = saved("fbx", glb.read_bytes())
    blender(fbx, "bpy.ops.export_scene.fbx(filepath=sys.argv[1][:-3] + 'fbx', use_selection=True)")
    cases = {
        "a 2,000-triangle prop": (saved("prop", to_glb(boulder(32, 256, 1))), prop),
        "a rigged monster": (glb, slot),
        "that monster as FBX": (fbx.with_suffix(".fbx"), slot),
        "500,000 triangles and a 4K texture": (saved("large", to_glb(boulder(500, 4096, 1))), prop),
    }
    check(glb, slot, bench.folder)  # caches the other monsters, which it must not resemble
    for what, (file, target) in cases.items():
        times = [(blender(file), check(file, target, bench.folder)) for _ in range(bench.repeats)]
        theirs, ours = map(statistics.median, zip(*times, strict=True))
        yield Row(f"`check` of {what}", ours, "Blender's import of it", theirs, 3, 1.5, "at most")
