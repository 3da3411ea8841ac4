"""A script: exports each FILE into FOLDER with Blender's exporter, and leaves the seconds it took there."""

import sys
import time
from pathlib import Path


def main(folder: str, *sources: str) -> None:
    import bpy

    times = []
    for i, source in enumerate([sources[0], *sources]):  # the first export also loads the exporter
        bpy.ops.wm.read_factory_settings(use_empty=True)
        bpy.ops.import_scene.gltf(filepath=source)
        started = time.perf_counter()
        bpy.ops.export_scene.gltf(filepath=str(Path(folder, f"{max(i, 1)}.glb")))
        times.append(time.perf_counter() - started)
    Path(folder, "seconds").write_text(str(sum(times[1:])))


if __name__ == "__main__":
    main(*sys.argv[1:])
