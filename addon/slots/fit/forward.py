"""Works out which way a model faces: from the names of its parts, its travel, or its shape."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...core import transforms
from ...core.measure import bounds, extent, standing, standing_clip
from ...core.model import Clip
from ...core.pose import Surface, frames, world_matrices
from .names import letters
from .root_motion import travel

# glTF's axes, with the name that an artist sees in Blender.
AXES = {"+Z": (0, 0, 1), "+X": (1, 0, 0), "-Z": (0, 0, -1), "-X": (-1, 0, 0)}
BLENDER_NAMES = {"+Z": "-Y", "-Z": "+Y"}
_LEVEL = np.array([1.0, 0.0, 1.0])
_SIDE_NAMES = 1.0  # how far those can be trusted
_DENT = 0.03  # of a gun's length: a hollow any deeper is a bore
_SIDES = {"l": 1, "left": 1, "r": -1, "right": -1}
# What lies ahead of what, and how far that can be trusted.
_AHEAD_OF = (
    ({"front", "fore", "headlight", "headlights"}, {"back", "rear", "hind"}, 3, "front and back parts"),
    ({"head"}, {"tail"}, 3, "head and tail"),
    ({"toe", "toes", "ball"}, {"foot", "ankle"}, 2, "toes"),
    ({"muzzle", "barrel", "gun"}, {"turret", "body", "hull"}, 3, "gun"),
    ({"muzzle"}, {"joint", "pivot", "breech"}, 3, "muzzle"),
)


@dataclass(frozen=True)
class Facing:
    axis: str
    reason: str
    sure: bool = True


def gltf_axis(name: str) -> str:
    return next((axis for axis, blender in BLENDER_NAMES.items() if blender == name), name)


def axis_label(axis: str) -> str:
    return f"{BLENDER_NAMES[axis]} in Blender ({axis} in glTF)" if axis in BLENDER_NAMES else axis


def point_label(point: np.ndarray) -> str:
    """Of a place or a move in glTF's axes."""
    x, y, z = point.round(4)
    blender, gltf = (", ".join(f"{value + 0.0:.3g}" for value in each) for each in ((x, -z, y), (x, y, z)))
    return f"[{blender}] in Blender ([{gltf}] in glTF)"


def _nearest_axis(direction: np.ndarray) -> str:
    return max(AXES, key=lambda axis: float(np.dot(AXES[axis], direction)))


def guess_forward(surface: Surface, shape: str) -> Facing | None:
    """None when nothing says: the model is then taken to face as glTF intends."""
    votes: dict[str, list[tuple[float, str]]] = {}
    for direction, weight, reason in _clues(surface, shape):
        votes.setdefault(_nearest_axis(direction), []).append((weight, reason))
    totals = {axis: sum(weight for weight, _ in cast) for axis, cast in votes.items()}
    best = max(totals, key=lambda axis: (totals[axis], axis == "+Z"), default="+Z")
    if totals.get(best, 0) <= _SIDE_NAMES:
        # Some artists name the sides as they see them on screen, so those alone settle only the axis.
        shaped = _by_shape(surface, shape)
        if not votes or (shaped and best != "+Z" and shaped.axis[1] == best[1]):
            return shaped
        if best == "-Z":
            return Facing("+Z", "glTF's convention, though its left and right names say otherwise", False)
    reasons = ", ".join(reason for _, reason in votes[best])
    return Facing(best, f"its {reasons}", totals[best] > sum(totals.values()) * 0.55)


def _by_shape(surface: Surface, shape: str) -> Facing | None:
    if shape == "cannon":
        return _cannon(surface)
    guess = {"creature": _creature, "vehicle": _vehicle, "barrel": _barrel, "hull": _hull}.get(shape)
    return guess(skin_points(surface)) if guess else None


def _clues(surface: Surface, shape: str) -> Iterator[tuple[np.ndarray, float, str]]:
    model = surface.model
    if shape in ("any", "flat") and not model.skins:
        return  # a cupboard's "door_left" is the viewer's left, and its maker placed it on purpose
    points = standing(surface)
    size = float(extent(points).max())
    places = world_matrices(model, standing_clip(model))[0, :, :3, 3]
    bones = set(model.bones)
    for i, node in enumerate(model.nodes):
        if node.mesh and node not in bones and len(own := points[surface.owners == i]):
            places[i] = own.mean(axis=0)
    parts = [(letters(node.name), place * _LEVEL) for node, place in zip(model.nodes, places, strict=True)]

    for ahead, behind, weight, reason in _AHEAD_OF:
        ends = [[place for name, place in parts if side.intersection(name)] for side in (ahead, behind)]
        if (
            all(ends)
            and np.linalg.norm(gap := np.mean(ends[0], axis=0) - np.mean(ends[1], axis=0)) > 0.02 * size
        ):
            yield gap, weight, reason
    sides = [
        [place for name, place in parts if {_SIDES.get(w) for w in name} - {None} == {s}] for s in (1, -1)
    ]
    if (
        all(sides)
        and np.linalg.norm(left := np.mean(sides[0], axis=0) - np.mean(sides[1], axis=0)) > 0.02 * size
    ):
        yield np.cross(left, (0, 1, 0)), _SIDE_NAMES, "left and right parts"
    if clip := model.clip("run") or model.clip("walk"):
        if (moved := travel(surface, clip)).any():
            yield moved, 3, "travel"
        elif (stride := _stride(surface, clip)).any():
            yield stride, 2, "stride"


def _stride(surface: Surface, clip: Clip) -> np.ndarray:
    """Feet swing forward while they are high, and push back while they are low."""
    path = surface.through(clip, frames(clip, most=25), surface.thinned())
    heights = path[..., 1].mean(axis=0)
    feet = path[:, heights <= heights.min() + 0.1 * np.ptp(heights)]
    lift, step = (feet[1:, :, 1] + feet[:-1, :, 1]) / 2, np.diff(feet, axis=0) * _LEVEL
    lift -= lift.mean(axis=0)
    agreement = np.einsum("tv,tvd->d", lift, step) / max(np.linalg.norm(lift) * np.linalg.norm(step), 1e-12)
    return agreement * (np.linalg.norm(agreement) > 0.25)


def skin_points(surface: Surface, count: int = 4000) -> np.ndarray:
    """Points spread evenly over the standing model, so that fine detail counts no more than a flat side."""
    corners = standing(surface)[surface.triangles].astype(float)
    areas = np.linalg.norm(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), axis=1)
    steps = np.arange(count) + 0.5
    chosen = np.minimum(np.searchsorted(np.cumsum(areas), steps / count * areas.sum()), len(areas) - 1)
    a, b = np.sqrt(steps * 0.7548777 % 1), steps * 0.5698403 % 1
    return np.einsum("kn,nkd->nd", np.array([1 - a, a * (1 - b), a * b]), corners[chosen])


def _lopsidedness(points: np.ndarray, axis: int) -> float:
    """0 for a shape that mirrors itself along this axis."""
    low, span = points.min(axis=0), np.maximum(np.ptp(points, axis=0), 1e-9)
    cells = np.histogramdd((points - low) / span, bins=7, range=[(0, 1)] * 3)[0]
    return float(np.abs(cells - np.flip(cells, axis)).sum() / (2 * len(points)))


def _along(axis: int, sign: float) -> str:
    return _nearest_axis(np.eye(3)[axis] * (sign or 1))


def _creature(points: np.ndarray) -> Facing | None:
    size = np.ptp(points, axis=0)
    across_x, across_z = _lopsidedness(points, 0), _lopsidedness(points, 2)
    axis = 0 if across_x > 1.5 * across_z + 0.03 else 2  # a creature mirrors left to right
    rise, along = (points[:, 1] - points[:, 1].min()) / max(size[1], 1e-9), points[:, axis]
    if size[axis] > 0.75 * size[1]:  # long: the head end stands higher than the tail end
        aside = np.abs(points[:, 2 - axis] - np.median(points[:, 2 - axis]))
        rise, along = (values[aside <= np.median(aside)] for values in (rise, along))  # not its wings
        first, last = np.quantile(along, (0.15, 0.85))
        lead, reason = rise[along >= last].mean() - rise[along <= first].mean(), "its higher end"
    else:
        feet = rise < 0.03
        low, high = bounds(points[feet])
        over_feet = ((points >= low) & (points <= high))[:, [0, 2]].all(axis=1)  # not low-hanging hands
        shins = along[over_feet & (rise > 0.1) & (rise < 0.2)]
        overhang = (high[axis] - shins.max()) - (shins.min() - low[axis]) if len(shins) else 0.0
        lead = 3 * overhang / size[1]
        reason = "its toes"
    if abs(lead) > 0.06:
        return Facing(_along(axis, lead), reason, sure=_along(axis, lead) == "+Z")
    return Facing("+X", "its symmetry", sure=False) if axis == 0 else None


def _vehicle(points: np.ndarray) -> Facing | None:
    size = np.ptp(points, axis=0)
    return Facing("+X", "its length", sure=False) if size[0] > 1.15 * size[2] else None


def _barrel(points: np.ndarray) -> Facing:
    """A barrel is what sticks out furthest from the bulk of the upper half."""
    upper = points[points[:, 1] >= np.median(points[:, 1])]
    reach = {axis: float(((upper - upper.mean(axis=0)) @ way).max()) for axis, way in AXES.items()}
    best, second = sorted(reach, key=lambda axis: -reach[axis])[:2]
    return Facing(best, "its barrel", sure=reach[best] > 1.1 * reach[second])


def _hull(points: np.ndarray) -> Facing | None:
    """By its gun if it has one: a thin end, above the tracks."""
    gun = _barrel(points)
    way = np.array(AXES[gun.axis])
    along, across = points @ way, points @ np.cross(way, (0, 1, 0))
    end = along >= along.max() - 0.08 * np.ptp(along)
    high = points[end, 1].min() > np.median(points[:, 1])
    return gun if high and np.ptp(across[end]) < 0.2 * np.ptp(across) else _vehicle(points)


def _cannon(surface: Surface) -> Facing:
    """A gun by itself: a knob on its breech may stick out further than its mouth."""
    points = standing(surface)
    size = np.ptp(points, axis=0)
    axis = 0 if size[0] > size[2] else 2
    ahead = np.eye(3)[axis]
    bore = bore_depth(surface, ahead) - bore_depth(surface, -ahead)
    if abs(bore) > _DENT * size[axis]:
        return Facing(_along(axis, bore), "its bore")
    # Most of the metal lies towards the breech.
    lead = float(np.mean(bounds(points), axis=0)[axis] - skin_points(surface)[:, axis].mean())
    return Facing(_along(axis, lead), "its thinner end", sure=abs(lead) > 0.05 * size[axis])


def _rim(points: np.ndarray, way: np.ndarray) -> np.ndarray:
    along = points @ way
    return points[along >= along.max() - 0.02 * np.ptp(along)]


def end_of(points: np.ndarray, way: np.ndarray) -> np.ndarray:
    """The middle of the rim that lies furthest that way."""
    middle = np.mean(bounds(_rim(points, way)), axis=0)
    return middle + way * ((points @ way).max() - middle @ way)


def bore_depth(surface: Surface, way: np.ndarray) -> float:
    """How far a rod goes into the middle of that end. 0 for a dent, an open end or a mere edge."""
    points = standing(surface)
    corners = (points - end_of(points, way))[surface.triangles]
    # Seen along the rod, each corner's weight is the area that the other two make with it.
    weights = np.cross(corners[:, [1, 2, 0]], corners[:, [2, 0, 1]]) @ way
    weights = weights[facing := np.abs(weights.sum(axis=1)) > 1e-12 * np.ptp(points) ** 2]
    weights /= weights.sum(axis=1, keepdims=True)
    depths = -(weights * (corners[facing] @ way)).sum(axis=1)[(weights > -1e-6).all(axis=1)]
    depth = float(depths.min(initial=np.inf))
    spreads = np.linalg.eigvalsh(np.cov(_rim(points, way).T, bias=True))
    return depth if spreads[1] > 0.2 * spreads[2] and _DENT < depth / np.ptp(points @ way) < 0.9 else 0.0


def turns_from(faces: str) -> dict[str, str]:
    """The `forward` that turns a model further each way, when it has been taken to face `faces`."""
    order, quarters = list(AXES), {"Left": 1, "Round": 2, "Right": 3}
    axes = {way: order[(order.index(faces) - count) % 4] for way, count in quarters.items()}
    return {way: BLENDER_NAMES.get(axis, axis) for way, axis in axes.items()}


def turn_between(faces: str, should_face: str) -> np.ndarray:
    order = list(AXES)
    return transforms.turn((0, 1, 0), (order.index(should_face) - order.index(faces)) % 4 * np.pi / 2)
