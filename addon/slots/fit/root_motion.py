"""Takes travel out of a clip, so that the game can move the model."""

import numpy as np

from ...core.measure import bounds, extent, standing
from ...core.model import Clip, Node
from ...core.pose import Surface, frames, sample, world_matrices

# Less travel than this share of the model's size is sway, not root motion.
_SWAY = 0.03
_LEVEL = np.array([1.0, 0.0, 1.0])


def travel(surface: Surface, clip: Clip) -> np.ndarray:
    """How far over the ground the whole model is from its start when the clip ends."""
    start, end = surface.through(clip, [0.0, clip.duration], surface.thinned())
    moved = np.median(np.ascontiguousarray((end - start).T), axis=1) * _LEVEL
    return moved if np.linalg.norm(moved) > _SWAY * extent(start).max() else np.zeros(3)


def hold_in_place(surface: Surface, clip: Clip) -> float:
    """Returns the distance that was taken out."""
    moved = travel(surface, clip)
    distance = float(np.linalg.norm(moved))
    if not distance:
        return 0.0
    model = surface.model
    # A travelling take often starts a few steps back.
    away = (np.mean(bounds(surface.at(clip)), axis=0) - np.mean(bounds(standing(surface)), axis=0)) * _LEVEL
    away = away if np.linalg.norm(away) > 0.25 * extent(standing(surface)).max() else np.zeros(3)
    index = {node: i for i, node in enumerate(model.nodes)}
    ends = world_matrices(model, clip, [0.0, clip.duration])[..., :3, 3]
    along = (ends[1] - ends[0]) @ moved / distance**2
    # Hips and IK feet may each travel on their own: mend the topmost of each chain.
    tracks = [t for t in clip.tracks if t.path == "translation" and along[index[t.node]] > 0.5]
    travelling: set[Node] = {track.node for track in tracks}
    held = False
    for track in tracks:
        parent = track.node.parent
        if parent and travelling.intersection(parent.lineage()):
            continue
        times = np.union1d(track.times, [0.0, clip.duration])
        if track.interpolation == "CUBICSPLINE":
            times = frames(clip, 60.0, most=100_000)
        back = away + times[:, None] / clip.duration * moved
        if parent:
            above = world_matrices(model, clip, times)[:, index[parent], :3, :3]
            back = (np.linalg.pinv(above) @ back[..., None])[..., 0]
        track.times, track.values, held = times, sample(track, times) - back, True
        track.interpolation = "STEP" if track.interpolation == "STEP" else "LINEAR"
    return distance if held else 0.0
