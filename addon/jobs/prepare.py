"""In a worker: read or model, fit, check and picture one slot, and leave the files in a folder."""

import copy
import functools
import importlib
import sys
import tempfile
from dataclasses import asdict, replace
from pathlib import Path
from types import ModuleType

import numpy as np

from ..checks.run import run_checks, run_vital_checks, silhouette_hex, silhouette_kept, silhouette_png
from ..core import texels
from ..core.files import ROOT
from ..core.findings import Finding, Refusal
from ..core.glb import to_glb
from ..core.measure import bounds, footprint, standing, standing_clip
from ..core.model import Json, Model
from ..core.png import to_png
from ..core.pose import Surface, world_matrices
from ..export.optimizer import Optimizer
from ..export.thumbnail import thumbnail
from ..export.tools import optimizer_missing
from ..slots.direct.plain import is_light
from ..slots.fit.run import Fit
from ..slots.gltf import read_gltf
from ..slots.read import read_slot
from ..slots.reading import Reading
from ..slots.spec import Sidecar, Spec
from ..slots.tables import typed
from .cache import REDUCED, SOURCE

_THUMBNAIL = 192
_BUILT_IN = {"author": "Playset", "licence": "CC0-1.0"}
# Keeping less of the silhouette than this, a reduced model is visibly another.
_KEPT_ENOUGH = 0.95


def decode(glb: bytes) -> bytes:
    if reason := optimizer_missing():
        raise Refusal(reason, "Install the optimizer, or export the file without compression.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, Optimizer() as optimizer:
        packed, plain = Path(folder, "packed.glb"), Path(folder, "plain.glb")
        packed.write_bytes(glb)
        optimizer.decode(packed, plain)
        return plain.read_bytes()


def _models_of(game: str) -> ModuleType:
    return importlib.import_module(f"...{game}.models", __package__)


def _game_code(game: str) -> list[str]:
    """The game's modules that its builders loaded, such as the level's layout. The cache watches them."""
    package = _models_of(game).__name__.removesuffix("models")
    modules = (module for name, module in sorted(sys.modules.items()) if name.startswith(package))
    return [
        Path(module.__file__).resolve().relative_to(ROOT).as_posix() for module in modules if module.__file__
    ]


def prepare_slot(
    into: str,
    name: str,
    variant_of: str | None,
    spec: Json,
    sidecar: Json,
    files: list[str],
    folder: str | None,
    game: str | None,
    inputs: dict[str, str],
    draft: bool = False,
    measurer: str | None = None,
) -> Json:
    """With no `files`, the model is the built-in one of the module `game`. A `draft` is only for play.

    `measurer` is the module of a game that has measures of its own to take.
    """
    wanted, told = typed(Spec, spec, name, name=name, variant_of=variant_of), typed(Sidecar, sidecar, name)
    main = None
    if files:
        main, reading = read_slot(
            [Path(f) for f in files], Path(folder) if folder else None, told.scene, decode
        )
    else:
        assert game
        built = _models_of(game).build(wanted, {slot: Path(path) for slot, path in inputs.items()})
        reading = Reading(copy.deepcopy(built))  # builders may share parts, and fitting changes them
        reading.model.credits |= _BUILT_IN
    try:
        fit = Fit(reading.model, wanted, told).run()
    except Refusal as refusal:
        found = refusal.finding
        raise Refusal(f"{main.name if main else name}: {found.message}", found.fix, found.check) from None
    findings = reading.findings + fit.findings if files else [f for f in fit.findings if f.level != "note"]
    model, outline, written = fit.model, fit.outline, {SOURCE: to_glb(fit.model)}
    reduce = wanted.reduce if told.reduce is None else told.reduce
    if reduce and wanted.triangles and model.triangle_count > wanted.triangles:
        model, report = _reduced(model, wanted.triangles)
        written[REDUCED], outline = to_glb(model), None
        findings.append(report)
    checked = (run_vital_checks if draft else run_checks)(model, fit.spec, reading.missing_textures)
    written |= {f"{view}.png": silhouette_png(mask) for view, mask in checked.silhouettes.items()}
    made = _finish(Path(into), model, wanted, written, draft, outline)
    if measurer and made["measures"]:
        made["measures"] |= _models_of(measurer).measure(model)
    return made | {
        "findings": [asdict(finding) for finding in findings + checked.findings],
        "silhouettes": {view: silhouette_hex(mask) for view, mask in checked.silhouettes.items()},
        "main": str(main) if main else None,
        "companions": _game_code(game) if game else [str(path) for path in dict.fromkeys(reading.companions)],
        "complete": not reading.missing_textures,
        "draft": draft,
        "light": draft and is_light(model) and all(texels.opens(image.data) for image in model.images),
    }


def picture(glb: str, target: str, size: int) -> None:
    """What a draft left out."""
    Path(target).write_bytes(to_png(thumbnail(read_gltf(Path(glb)).model, size or _THUMBNAIL)))


def _reduced(model: Model, budget: int) -> tuple[Model, Finding]:
    from ..slots.blender.reduce import reduced

    light = reduced(model, budget)
    kept = silhouette_kept(model, light)
    message = (
        f"Reduced from {model.triangle_count:,} to {light.triangle_count:,} triangles, "
        f"keeping {kept:.1%} of the silhouette. The file in source/ is whole."
    )
    finding = Finding("note", "budget.reduced", message, round(kept, 3), _KEPT_ENOUGH)
    if kept < _KEPT_ENOUGH:
        finding = replace(finding, level="warning", fix="Raise the budget, or simplify it by hand.")
    return light, finding


def prepare_world(into: str, game: str, seed: int, parts: dict[str, str]) -> Json:
    asset = functools.cache(lambda name: read_gltf(Path(parts[name])).model)
    model = _models_of(game).world(seed, asset)
    model.credits |= _BUILT_IN
    others = {name: asset(name).credits for name in parts if asset(name).credits != _BUILT_IN}
    if others:  # artists' models are in it, so it is not ours alone
        model.credits, model.asset_extras = {}, {"credits": others}
    return _finish(Path(into), model, Spec("world"), {SOURCE: to_glb(model)}) | {
        "companions": _game_code(game)
    }


def _finish(
    into: Path,
    model: Model,
    spec: Spec,
    written: dict[str, bytes],
    draft: bool = False,
    outline: np.ndarray | None = None,
) -> Json:
    surface, measures = Surface(model), None
    points = standing(surface)
    facts: Json = {"triangles": model.triangle_count}
    if np.isfinite(points).all():
        low, high = bounds(points)
        places = dict(zip(model.nodes, world_matrices(model, standing_clip(model))[0, :, :3, 3], strict=True))
        facts |= {
            "bounds": {"min": _rounded(low), "max": _rounded(high)},
            "clips": {clip.name: round(clip.duration, 4) for clip in model.clips},
            "sockets": {name: _rounded(places[node]) for name in spec.sockets if (node := model.node(name))},
        }
        # Only what must pass a lane is steered by its footprint.
        if outline is None:
            outline = footprint(surface, spec.clips) if spec.lane or not draft else np.zeros((0, 2))
        measures = facts | {
            "footprint": [_rounded(corner) for corner in outline],
            "speeds": {clip.name: clip.extras["speed"] for clip in model.clips if "speed" in clip.extras},
            "bones": {
                name: _rounded(node.world_matrix()[:3, 3])
                for name in spec.bones
                if (node := model.node(name))
            },
        }
        if not np.isfinite(outline).all():  # a clip holds a NaN, and nothing can be steered by that
            measures = None
        sizes = {"thumbnail.png": _THUMBNAIL, "preview.png": spec.preview}
        written |= {
            name: to_png(thumbnail(model, size)) for name, size in sizes.items() if size and not draft
        }
    into.mkdir(parents=True, exist_ok=True)
    for name, data in written.items():
        (into / name).write_bytes(data)
    credits = model.credits
    return {
        "facts": facts,
        "measures": measures,  # all that a game knows of the model
        "credits": credits,
        "findings": [],
        "silhouettes": {},
        "companions": [],
        "complete": True,
    }


def _rounded(point: np.ndarray) -> list[float]:
    return [round(float(value), 4) + 0.0 for value in point]
