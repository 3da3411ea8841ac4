"""Gives a rigged model the built-in clips that it lacks, on its own bones.

The clip is written for a plain skeleton with the model's own measures. Each of the model's bones then
moves through the world as its twin does, so bone roll, scale and parentage make no difference.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise, permutations, product

import numpy as np

from ...core import transforms
from ...core.findings import Finding
from ...core.measure import standing_clip
from ...core.model import Clip, Model, Node, Track
from ...core.pose import Surface, sample, world_matrices
from ...modelling import biped
from ...modelling.rig import Motion, Skeleton
from ..spec import Spec
from .anatomy import ARM, LEG, Anatomy, find_anatomy

Move = Callable[[Skeleton, biped.Style], Motion]
_PACE = 1.8  # heights a second, running
_ARM_ROOM = 16.0  # degrees between a hanging arm's bones and the body
_STRIDE = 0.7  # leg lengths: the toys' longer one makes a human crouch
_HAND_ROOM = 0.45  # leg lengths between a hanging hand and the ground
_STILL = 1e-5
_QUARTER_TURNS = np.array(
    [
        turn
        for rows, signs in product(permutations(np.eye(3)), product((1, -1), repeat=3))
        if np.linalg.det(turn := np.array(rows) * signs) > 0
    ]
)


def _walk(skeleton: Skeleton, style: biped.Style) -> Motion:
    easy = replace(style, speed=style.speed / 4, cycle=1.0, lift=0.12, bounce=0.015, lean=3.0, twist=5.0)
    return biped.run(skeleton, replace(easy, arm_swing=18.0, elbow=20.0))


def _pounce(skeleton: Skeleton, _: biped.Style) -> Motion:
    """Rears on its hind legs, and comes down clawing and biting."""
    m = Motion(skeleton, "pounce", biped.SLASH_SECONDS, 50)

    def beats(wound: float, hit: float, through: float) -> np.ndarray:
        return m.keys(biped.SLASH_BEATS, (0, wound, hit, through, 0, 0))

    m.turn("spine", x=beats(-24, -18, -6), y=beats(-6, 4, 6))
    m.turn("head", x=beats(-10, 24, 28), z=beats(0, 10, -12))
    for side, reach in (("R", 1.0), ("L", 0.55)):
        m.turn(f"upper_arm.{side}", x=reach * beats(-85, -55, -25))
        m.turn(f"forearm.{side}", x=reach * beats(-35, 0, 0))
        m.turn(f"hand.{side}", x=beats(40, 25, 10))
    if "jaw" in skeleton:
        m.turn("jaw", x=beats(30, 35, 0))
    if "tail.1" in skeleton:
        m.turn("tail.1", x=beats(18, 28, 14))
    return m


ON_TWO_LEGS: dict[str, Move] = {
    "idle": biped.idle,
    "walk": _walk,
    "run": biped.run,
    "slash": biped.slash,
    "attack": biped.slash,
}
_ON_FOUR_LEGS: dict[str, Move] = {"slash": _pounce, "attack": _pounce}


def retarget(model: Model, spec: Spec) -> list[Finding]:
    """For a model that faces +Z, at any size and place."""
    missing = [name for name in spec.clips if not model.clip(name) and name.lower() in ON_TWO_LEGS]
    if not missing or not spec.stand_ins or not model.bones:
        return []
    surface, pose = Surface(model), _bind_pose(model)
    anatomy = find_anatomy(surface, world_matrices(model, pose)[0], surface.at(pose))
    if anatomy is None:
        return []
    # Starting from the artist's own stance, the new clips blend with theirs.
    puppet = _Puppet(surface, anatomy, standing_clip(model) or pose)
    moves = _ON_FOUR_LEGS if anatomy.on_all_fours else ON_TWO_LEGS
    made = {
        name: move(puppet.skeleton, puppet.style) for name in missing if (move := moves.get(name.lower()))
    }
    model.clips += [puppet.clip(name, motion) for name, motion in made.items()]
    what = "it stands on four legs, so it got a pounce" if anatomy.on_all_fours else "it got the built-in one"
    limbs = " and ".join(f'"{anatomy.bones[part].name}"' for part in ("upper_arm.R", "thigh.R"))
    return [
        Finding(
            "warning",
            "fit.retargeted",
            f'The file has no "{name}" clip; {what} on its own bones, with {limbs} as its right limbs.',
            fix=f'To use your own, add one, or set clips.{name} = "NAME" in the slot\'s .toml.',
        )
        for name in made
    ]


@contextmanager
def as_modelled(model: Model, spec: Spec) -> Iterator[None]:
    """Stands a rig that is yet to get its "idle" in its bind pose, so that its toes say where it faces."""
    clips = model.clips
    if model.skins and spec.stand_ins and "idle" in spec.clips and not standing_clip(model):
        model.clips = [*clips, replace(_bind_pose(model), name="idle")]
    yield
    model.clips = clips


def _bind_pose(model: Model) -> Clip:
    """The pose that the mesh was modelled in. A file's bones may be saved in any other, such as mid-jump."""
    rest = dict(zip(model.nodes, world_matrices(model)[0], strict=True))
    bound: dict[Node, np.ndarray] = {}
    for skin in model.skins:
        binds = dict(zip(skin.joints, np.linalg.pinv(skin.inverse_binds), strict=True))
        top = next(node for node in model.nodes if node in binds)
        # The mesh's own space differs from the world's by a scale and quarter turns; the rest is posing.
        carried = rest[top][:3, :3] @ np.linalg.pinv(binds[top][:3, :3])
        size = np.cbrt(np.linalg.det(carried))
        placing = np.eye(4)
        placing[:3, :3] = size * _QUARTER_TURNS[(_QUARTER_TURNS * carried * size).sum(axis=(1, 2)).argmax()]
        placing[:3, 3] = rest[top][:3, 3] - placing[:3, :3] @ binds[top][:3, 3]
        bound = {joint: placing @ bind for joint, bind in binds.items()} | bound
    tracks = _tracks(model, rest, {node: matrix[None] for node, matrix in bound.items()}, np.zeros(1))
    return Clip("bind", tracks)


def _tracks(
    model: Model, pose: dict[Node, np.ndarray], wanted: dict[Node, np.ndarray], times: np.ndarray
) -> list[Track]:
    """Keys that take some nodes through these world matrices, while the others ride along as in `pose`."""
    world: dict[Node | None, np.ndarray] = {None: np.eye(4)}
    tracks = []
    for node in model.nodes:
        above = world[node.parent]
        if node not in wanted:
            world[node] = above @ (np.linalg.pinv(pose[node.parent]) if node.parent else np.eye(4))
            world[node] = world[node] @ pose[node]
            continue
        world[node] = wanted[node]
        translation, rotation, scale = transforms.decompose(np.linalg.pinv(above) @ wanted[node])
        rotation[1:] *= np.cumprod(np.where((rotation[1:] * rotation[:-1]).sum(axis=1) < 0, -1, 1))[:, None]
        for path, values in (("translation", translation), ("rotation", rotation), ("scale", scale)):
            keys = slice(None) if np.ptp(values, axis=0).max() > _STILL * np.abs(values).max() else slice(1)
            tracks.append(Track(node, path, times[keys], values[keys]))
    return tracks


class _Puppet:
    """A model in its stance, tied to a plain skeleton whose soles are on Y = 0."""

    def __init__(self, surface: Surface, anatomy: Anatomy, stance: Clip) -> None:
        self.model, self.stance = surface.model, stance
        self.pose = dict(zip(self.model.nodes, world_matrices(self.model, stance)[0], strict=True))
        points = surface.at(stance)
        places = {part: transforms.apply(self.pose[bone], at) for part, (bone, at) in anatomy.places.items()}
        self.origin = np.array([places["hips"][0], points[:, 1].min(), places["hips"][2]])
        parents = _parents(anatomy)
        self.skeleton = Skeleton({part: (parents[part], places[part] - self.origin) for part in parents})
        self.parts = {bone: part for part, bone in anatomy.bones.items()}
        # What hangs from none of those bones, such as a Rigify shoulder, goes with the nearest.
        for owner in np.unique(surface.owners):
            node = self.model.nodes[owner]
            if not any(above in self.parts for above in node.lineage()):
                at = points[surface.owners == owner].mean(axis=0) if node.mesh else self.pose[node][:3, 3]
                self.parts[node] = _nearest(self.skeleton, at - self.origin)
        if anatomy.on_all_fours:  # its back rises from the hips
            self.skeleton.places["spine"] = self.skeleton["hips"]
        parts = np.array([self._part(node) or "" for node in self.model.nodes])[surface.owners]
        sole = points[parts == "foot.L", 2] - places["foot.L"][2]
        sole /= self.skeleton.length(*(f"{part}.L" for part in LEG))
        self.style = biped.Style(
            speed=_PACE * float(np.ptp(points[:, 1])),
            stride=_STRIDE,
            sole=(sole.min(initial=0), sole.max(initial=0)),
            hang=_hang(points[np.isin(parts, ("hips", "spine", "chest", "thigh.L"))], places),
        )
        as_it_is = standing_clip(self.model) or anatomy.on_all_fours
        self.elbows = 0.0 if as_it_is else self._elbow_bend(points, parts)
        if self.elbows:  # bent already, they would reach the face
            strike = tuple((a, b, c, elbow - self.elbows) for a, b, c, elbow in self.style.strike)
            self.style = replace(self.style, elbow=10.0, arm_swing=22.0, strike=strike)

    def _elbow_bend(self, points: np.ndarray, parts: np.ndarray) -> float:
        """The degrees that keep the hands of very long arms off the ground, once they are lowered."""
        bones = self.skeleton
        forearm = points[np.isin(parts, ("forearm.L", "hand.L"))] - self.origin - bones["forearm.L"]
        elbow = bones["upper_arm.L"][1] - bones.length("upper_arm.L", "forearm.L")
        room = elbow - _HAND_ROOM * bones.length("thigh.L", "shin.L", "foot.L")
        reach = np.linalg.norm(forearm, axis=1).max(initial=1e-9)
        return float(np.degrees(np.arccos(np.clip(room / reach, 0, 1))))

    def _part(self, node: Node) -> str | None:
        return next((self.parts[above] for above in node.lineage() if above in self.parts), None)

    def clip(self, name: str, motion: Motion) -> Clip:
        for side, _ in biped.SIDES:
            forearm = f"forearm.{side}"
            motion.hinge(forearm, np.cross(self.skeleton.offset(forearm), (0, 0, 1)), self.elbows)
        wanted = {}
        for node, part in self.parts.items():
            rotation, place = motion.world(part)
            joint = transforms.compose(-self.skeleton[part] - self.origin, (0, 0, 0, 1))
            wanted[node] = transforms.compose(place + self.origin, rotation) @ joint @ self.pose[node]
        tracks = _tracks(self.model, self.pose, wanted, motion.times)
        keyed = {(track.node, track.path) for track in tracks}
        start = np.zeros(1)
        held = (track for track in self.stance.tracks if (track.node, track.path) not in keyed)
        tracks += [Track(track.node, track.path, start, sample(track, start)) for track in held]
        extras = {} if motion.speed is None else {"speed": round(motion.speed, 4)}
        return Clip(name, [track for track in tracks if not _at_rest(track)], extras)


def _nearest(skeleton: Skeleton, point: np.ndarray) -> str:
    """By places along each bone that stop short of its end, which belongs to the next."""
    places = list(skeleton.places.items())
    for bone, parent in skeleton.parents.items():
        if parent and (parent not in ("hips", "chest") or bone in ("spine", "head")):
            places += [(parent, skeleton[bone] - back * skeleton.offset(bone)) for back in (0.25, 0.5, 0.75)]
    return min(places, key=lambda place: float(np.linalg.norm(place[1] - point)))[0]


def _hang(trunk: np.ndarray, places: dict[str, np.ndarray]) -> float:
    """The degrees that an arm must stand out by, to clear the belly and hips."""
    shoulder, arm = places["upper_arm.L"], np.linalg.norm(places["hand.L"] - places["upper_arm.L"])
    out, down = trunk[:, 0] - shoulder[0], shoulder[1] - trunk[:, 1]
    beside = (down > arm / 2) & (down < arm)
    needed = np.degrees(np.arctan2(out[beside], down[beside])).max(initial=0)
    return min(float(needed) + _ARM_ROOM, biped.Style.hang)


def _at_rest(track: Track) -> bool:
    if len(track.times) > 1 or track.path == "weights":
        return False
    rest = getattr(track.node, track.path)
    return bool(np.abs(track.values[0] - rest).max() <= _STILL * np.abs(rest).max())


def _parents(anatomy: Anatomy) -> dict[str, str | None]:
    tail = [part for part in anatomy.places if part.startswith("tail.")]
    chains = [["hips", "spine", "chest", "head", "jaw"], ["hips", *tail]]
    for side, _ in biped.SIDES:
        chains += [[top, *(f"{p}.{side}" for p in limb)] for top, limb in (("chest", ARM), ("hips", LEG))]
    links = {part: above for chain in chains for above, part in pairwise(chain)}
    return {"hips": None} | {part: above for part, above in links.items() if part in anatomy.places}
