"""From a slot's file being whole to its model being in a running round, beside Blender's import of it."""

import contextlib
import os
import statistics
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from playset.addon.core.glb import to_glb
from playset.addon.core.model import Image, Material, Mesh, Model, Node, Primitive, Texture
from playset.addon.core.png import to_png
from playset.addon.games import GAMES

from .table import Bench, Row

GAME, FRAME = "monster_block", 1 / 60


def boulder(rings: int, texture: int, seed: int) -> Model:
    """A lumpy, textured ball of 2 × rings² triangles. No two seeds share a cache entry."""
    random = np.random.default_rng(seed)
    u, v = (grid.ravel() for grid in np.meshgrid(*[np.linspace(0, 1, rings + 1)] * 2))
    round_, down = 2 * np.pi * u, np.pi * (0.01 + 0.98 * v)
    out = np.column_stack([np.sin(down) * np.sin(round_), np.cos(down), np.sin(down) * np.cos(round_)])
    first = np.flatnonzero((u < 1) & (v < 1))[:, None]
    faces = np.vstack([first + np.array([0, rings + 2, 1]), first + np.array([0, rings + 1, rings + 2])])
    arrays = {
        "POSITION": out * random.uniform(1, 1.01, (len(u), 1)),
        "NORMAL": out,
        "TEXCOORD_0": np.c_[u, v],
    }
    pixels = random.integers(0, 256, (texture // 8, texture // 8, 3), np.uint8).repeat(8, 0).repeat(8, 1)
    paint = {"baseColorTexture": {"index": Texture(Image("stone", to_png(pixels)))}}
    primitive = Primitive(
        {name: array.astype(np.float32) for name, array in arrays.items()},
        faces.astype(np.uint32),
        Material({"name": "stone", "pbrMetallicRoughness": paint}),
    )
    return Model([Node("boulder", mesh=Mesh("boulder", [primitive]))])


def bare_import(path: Path) -> float:
    import bpy

    before = set(bpy.data.objects)
    started = time.perf_counter()
    with contextlib.redirect_stdout(sys.stderr):  # its log would land in the table
        bpy.ops.import_scene.gltf(filepath=str(path))
    taken = time.perf_counter() - started
    bpy.data.batch_remove([*set(bpy.data.objects) - before])
    return taken


def swap(session: Any, slot: str, whole: Path) -> float:
    before = session.assets.current[slot].glb
    started = time.perf_counter()
    whole.replace(session.slots / GAME / f"{slot}{whole.suffix}")
    while session.assets.current[slot].glb == before:
        time.sleep(FRAME - (time.perf_counter() - started) % FRAME)  # as the window's timer ticks
        session.frame(0.0, 960, 540)
        if time.perf_counter() - started > 300:
            raise SystemExit(f"{slot} was never swapped: {session.notices}")
    return time.perf_counter() - started


def rows(bench: Bench) -> Iterator[Row]:
    from playset.addon.play.session import Session
    from playset.addon.slots.gltf import read_gltf

    os.environ.setdefault("PLAYSET_CACHE", str(bench.folder / "cache"))
    (bench.folder / "slots" / GAME).mkdir(parents=True)
    session = Session(
        next(game for game in GAMES if game.id == GAME), bench.folder / "slots", watch=True, live=True
    )

    def monster(seed: int) -> Model:
        model = read_gltf(session.assets.built_in["munch"].glb).model
        model.nodes[0].extras = {"saved": seed}
        return model

    cases = {
        "a 2,000-triangle prop": ("city_decor", lambda seed: boulder(32, 256, seed)),
        "a rigged monster": ("munch", monster),
        "500,000 triangles and a 4K texture": ("city_decor", lambda seed: boulder(500, 4096, seed)),
    }
    try:
        session.assets.wait()
        session.frame(0.0, 960, 540)
        for what, (slot, make) in cases.items():
            times = []
            for _ in range(bench.repeats + 1):  # the first also loads the importer
                (whole := bench.folder / "whole.glb").write_bytes(to_glb(make(time.time_ns())))
                picture = session.assets.current[slot].picture
                times.append((bare_import(whole), swap(session, slot, whole)))
                while session.assets.current[slot].picture == picture:  # the worker is still busy
                    time.sleep(FRAME)
                    session.assets.poll()
            theirs, ours = (statistics.median(column) for column in zip(*times[1:], strict=True))
            yield Row(f"Live swap of {what}", ours, "Blender's import of it", theirs, 2, 1.5, "at most")
    finally:
        session.close()
