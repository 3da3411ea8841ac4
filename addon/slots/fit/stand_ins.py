"""Simple clips for a model that lacks them: the whole body moves, like a toy in a child's hand."""

import numpy as np

from ...core import transforms
from ...core.findings import Finding
from ...core.measure import standing, standing_clip
from ...core.model import Clip, Model, Node, Track
from ...core.pose import Surface, sample
from ..spec import Spec
from .move import add_root
from .retarget import ON_TWO_LEGS

_KEYS = 25


def add_stand_ins(model: Model, spec: Spec) -> list[Finding]:
    missing = [name for name in spec.clips if not model.clip(name)]
    if not missing or not spec.stand_ins:
        return []
    surface = Surface(model)
    points = standing(surface)[surface.thinned()]
    pose = standing_clip(model)
    held = [(t.node, t.path, sample(t, np.zeros(1))) for t in pose.tracks] if pose else []
    root = add_root(model, "stand_in")
    for name in missing:
        tracks = _motion(root, name.lower(), name in spec.looping_clips, points)
        tracks += [Track(node, path, np.zeros(1), values) for node, path, values in held]
        model.clips.append(Clip(name, tracks, {"stand_in": True}))
    why = ": the built-in one needs an upright rig with two arms and two legs" if model.bones else ""
    return [
        Finding(
            "warning",
            "fit.stand_in",
            f'The file has no "{name}" clip, so it got a simple stand-in'
            + (f"{why}." if name.lower() in ON_TWO_LEGS else "."),
            fix=f'Add one, or choose one with clips.{name} = "NAME" in the slot\'s .toml.',
        )
        for name in missing
    ]


def _motion(root: Node, name: str, loops: bool, points: np.ndarray) -> list[Track]:
    share = np.linspace(0, 1, _KEYS)
    wave, still = np.sin(2 * np.pi * share), np.zeros(_KEYS)
    height = float(np.ptp(points[:, 1]))
    if name in ("walk", "run"):  # a waddle
        seconds, squash, hop = 0.5 if name == "run" else 0.9, 0.04 * np.abs(wave), 0.04 * np.abs(wave)
        rotation = transforms.euler(still, 0.10 * wave, 0.07 * wave)
    elif loops:  # breathing
        seconds, squash, hop, rotation = 2.0, 0.015 * wave, still, transforms.euler(still)
    else:  # wind up, swing, recover
        swing = np.interp(share, (0, 0.12, 0.3, 0.5, 1), (0, -0.5, 1, 0.8, 0))
        seconds, squash, hop, rotation = (
            0.42,
            -0.05 * swing,
            still,
            transforms.euler(0.12 * swing, 0.3 * swing),
        )
    scale = np.column_stack([1 - squash / 2, 1 + squash, 1 - squash / 2])
    # Whatever the lean, the lowest point stays on the ground.
    lowest = (transforms.compose((0, 0, 0), rotation, scale)[:, 1, :3] @ points.T).min(axis=1)
    translation = np.column_stack([still, points[:, 1].min() - lowest + hop * height, still])
    paths = {"translation": translation, "rotation": rotation, "scale": scale}
    return [Track(root, path, share * seconds, values) for path, values in paths.items()]
