"""The build beside the stock route, and its bytes beside gltfpack's."""

import json
import os
import shutil
import statistics
import sys
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from playset.addon.core.glb import to_glb
from playset.addon.core.model import Model
from playset.addon.export.optimizer import Optimizer
from playset.addon.export.readback import read_back
from playset.addon.export.tools import OPTIMIZER, NodeTool, find_node
from playset.addon.slots.gltf import read_gltf

from .table import Bench, Row, run, say, seconds

HERE = Path(__file__).parent
GLTFPACK = NodeTool("gltfpack", "gltfpack", HERE / "node")
STOCK_TEXTURE = 2048  # what `gltf-transform optimize` limits textures to
QUICK_REPEATS = 5  # at least, for a time so short that one hiccup would double it
CHANGED_SLOTS = {"one slot": "monster_block/munch", "one slot of a world": "monster_block/city_car"}


class Project:
    """Slots, exports and a cache of the benchmark's own, so that a cold build is cold."""

    def __init__(self, bench: Bench) -> None:
        self.slots, self.out, self.cache = (bench.folder / name for name in ("slots", "out", "cache"))
        if bench.slots:
            shutil.copytree(bench.slots, self.slots)
        self.slots.mkdir(exist_ok=True)
        self._tool = shutil.copytree(OPTIMIZER.folder(), self.cache / OPTIMIZER.folder().name)

    def build(self, *options: str) -> float:
        program = [sys.executable, "-c", "from playset.pipeline.cli import main; raise SystemExit(main())"]
        command = [*program, "build", "--slots", self.slots, "--out", self.out, *options]
        return seconds(lambda: run(*command, env=os.environ | {"PLAYSET_CACHE": str(self.cache)}))

    def cold_build(self) -> float:
        for folder in {self.out, *self.cache.iterdir()} - {self._tool}:
            shutil.rmtree(folder, ignore_errors=True)
        return self.build()

    def build_after_saving(self, asset: str, model: Model) -> float:
        model.extras["saved"] = uuid.uuid4().hex
        path = self.slots / f"{asset}.glb"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(to_glb(model))
        return self.build()

    def files(self, key: str) -> dict[str, Path]:
        assets = json.loads((self.out / "manifest.json").read_bytes())["assets"]
        return {name: self.out / row[key] for name, row in assets.items()}


def stock_optimize(sources: list[Path], folder: Path) -> float:
    cli = [find_node().program, OPTIMIZER.folder() / "node_modules/@gltf-transform/cli/bin/cli.js"]
    return seconds(lambda: [run(*cli, "optimize", source, folder / "stock.glb") for source in sources])


def stock_export(sources: list[Path], folder: Path) -> float:
    run(sys.executable, HERE / "blender_export.py", folder, *sources)
    return float((folder / "seconds").read_text())


def our_export(models: list[Model], folder: Path) -> None:
    plain, made = folder / "plain.glb", folder / "made.glb"
    with Optimizer() as optimizer:
        for model in models:
            plain.write_bytes(to_glb(model))
            optimizer.optimize(plain, made, "quantize", STOCK_TEXTURE)
            if differences := read_back(plain, made):
                sys.exit(str(differences[0]))


def gltfpack_bytes(source: Path, folder: Path) -> int:
    cli = [find_node().program, GLTFPACK.folder() / "node_modules/gltfpack/cli.js"]
    packed = folder / f"{uuid.uuid4().hex}.glb"
    run(*cli, "-cc", "-kn", "-i", source, "-o", packed)
    return packed.stat().st_size


def rebuilds(project: Project, cold: float, repeats: int) -> Iterator[Row]:
    """Straight after the cold build, before the machine's speed can drift."""
    unchanged = statistics.median(project.build() for _ in range(max(repeats, QUICK_REPEATS)))
    yield Row("`build`, nothing changed", unchanged, "The cold build", cold, 50, 100)
    for what, asset in CHANGED_SLOTS.items():
        # An artist's file that is there already would clash with the one that this saves.
        if not list(project.slots.glob(f"{asset}*")):
            model = read_gltf(project.files("source_file")[asset]).model
            times = [project.build_after_saving(asset, model) for _ in range(repeats)]
            (project.slots / f"{asset}.glb").unlink()
            yield Row(f"`build`, {what} changed", statistics.median(times), "The cold build", cold, 8, 15)


def rows(bench: Bench) -> Iterator[Row]:
    OPTIMIZER.install(say)
    GLTFPACK.install(say)
    project, folder = Project(bench), bench.folder
    cold = bench.median(project.cold_build)
    yield from rebuilds(project, cold, bench.repeats)

    project.build("--compress", "meshopt")
    sources = list(project.files("source_file").values())
    loop = bench.median(lambda: stock_optimize(sources, folder))
    yield Row(f"Cold `build`, {len(sources)} files", cold, "`gltf-transform optimize` on each", loop, 1, 2)

    models = [read_gltf(path).model for path in sources]
    ours = bench.median(lambda: seconds(lambda: our_export(models, folder)))
    stock = bench.median(lambda: stock_export(sources, folder)) + loop
    yield Row("Export and optimize", ours, "Blender's exporter, then that loop", stock, 5, 10)

    size = sum(path.stat().st_size for path in project.files("file").values())
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        packed = sum(pool.map(lambda source: gltfpack_bytes(source, folder), sources))
    yield Row(
        "Bytes with `--compress meshopt`", size, "`gltfpack -cc -kn`", packed, 1, 0.8, "at most", "{:,}"
    )
