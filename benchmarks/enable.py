"""Enabling the installed add-on, beside enabling Blender's glTF add-on."""

import os
import shutil
import statistics
from collections.abc import Iterator

from playset.addon.core.files import ROOT
from playset.pipeline.launching import blender_environment, find_blender

from .table import Bench, Row, run

PLAYSET, GLTF = "bl_ext.user_default.playset", "io_scene_gltf2"
LAUNCHES = 3  # to each repeat, since one enabling takes only milliseconds
WITHOUT_GLTF = f"import bpy; bpy.ops.preferences.addon_disable(module='{GLTF}'); bpy.ops.wm.save_userpref()"
# It loads nothing beforehand, so each add-on pays for all that it imports.
ENABLE = """
import bpy, importlib, sys, time
assert "{0}" not in sys.modules
bpy.context.preferences.addons.new().module = "{0}"
started = time.perf_counter()
importlib.import_module("{0}").register()
print("milliseconds:", (time.perf_counter() - started) * 1000)
"""


def rows(bench: Bench) -> Iterator[Row]:
    installed = bench.folder / "extensions/user_default/playset"
    shutil.copytree(ROOT / "addon", installed / "addon", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "__init__.py", installed)
    blender = find_blender(os.environ.get("PLAYSET_BLENDER")), "-b", "--python-exit-code", "1"
    env = blender_environment() | {"BLENDER_USER_RESOURCES": str(bench.folder)}
    env["PYTHONPYCACHEPREFIX"] = str(bench.folder / "bytecode")  # Blender's own folder may be read-only
    env.pop("PYTHONDONTWRITEBYTECODE", None)

    def enable(module: str) -> float:
        said = run(*blender, "--python-use-system-env", "--python-expr", ENABLE.format(module), env=env)
        return float(said.partition("milliseconds:")[2].split()[0])

    run(*blender, "--python-expr", WITHOUT_GLTF, env=env)
    _compiling, *pairs = ((enable(PLAYSET), enable(GLTF)) for _ in range(1 + LAUNCHES * bench.repeats))
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    yield Row(
        "Enabling the add-on", ours, "Enabling Blender's glTF add-on", theirs, 2, 1, "at most", "{:.1f} ms"
    )
