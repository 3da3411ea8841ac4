"""Binds the clips of an animation-only file to a model, by bone name.

The two skeletons may differ in unit, facing, bone axes and rest pose, so motion is carried over in world
space: each bone of the model turns as its namesake does, after their rest poses have been lined up.
"""

import re

import numpy as np

from ..core import transforms
from ..core.findings import Finding, Refusal
from ..core.model import Clip, Model, Node, Track, distinct
from ..core.pose import world_matrices

LEAST_SHARE = 0.5  # of the take's moving bones that the model must have
WARN_SHARE = 0.9
RATE = 30.0  # samples a second, between sparse keys
CLOSE = 0.02  # of a bone's length
SQUARE = 0.25  # radians, about: how near to a quarter turn counts as one
STILL = 1e-5
FIX = "Export the animation from the same rig as the model."


def add_take(model: Model, take: Model, name: str) -> list[Finding]:
    """One clip is called `name`; several keep their own names. A clip of the same name is replaced."""
    # Mixamo puts an empty "Take 001" beside the real one.
    clips = [clip for clip in take.clips if _moving(clip)] or take.clips
    if not clips:
        raise Refusal(f'"{name}" holds no animation.', "Export it with its animation.", "take.empty")
    pairs = _pairs(model, take)
    moving = distinct(node for clip in clips for node in _moving(clip))
    # What moves above the skeleton, such as the armature object, arrives through the bones below it.
    above = {ancestor for node in pairs.values() for ancestor in node.lineage()}
    lost = [node.name for node in moving if node not in above]
    share = 1 - len(lost) / max(len(moving), 1)
    counted = f'The model has {len(moving) - len(lost)} of the {len(moving)} bones that "{name}" moves'
    counted += f"; it lacks {', '.join(lost[:4])}{' and more' if len(lost) > 4 else ''}." if lost else "."
    if not pairs or share < LEAST_SHARE:
        raise Refusal(counted if lost else f'"{name}" shares no bone with the model.', FIX, "take.bones")
    findings = []
    if share < WARN_SHARE:
        findings.append(Finding("warning", "take.bones", counted, round(share, 2), WARN_SHARE, FIX))
    binding = _Binding(model, take, pairs)
    for clip in clips:
        called = name if len(clips) == 1 else clip.name
        replaced = ", in place of the one it had" if model.clip(called) else ""
        message = f'Clip "{called}" comes from the file "{name}", on {len(pairs)} bones{replaced}.'
        findings.append(Finding("note", "take.added", message))
        model.clips = [*(old for old in model.clips if old.name != called), binding.carry(clip, called)]
    return findings


def _moving(clip: Clip) -> list[Node]:
    tracks = (track for track in clip.tracks if track.path != "weights")
    return distinct(track.node for track in tracks if np.ptp(track.values, axis=0).max() > STILL)


def _key(name: str) -> str:
    """Without namespace, case or punctuation. three.js drops the colon from "mixamorig1:Hips"."""
    return re.sub(r"^mixamorig\d*|[\W_]", "", re.split("[:|]", name)[-1].casefold())


def _pairs(model: Model, take: Model) -> dict[Node, Node]:
    """Each of the model's bones, parents first, with its namesake. Without bones, objects stand in."""
    theirs = [*take.nodes, *take.bones]  # a bone wins over an object of its name
    exact, loose = {node.name: node for node in theirs}, {_key(node.name): node for node in theirs}
    found = {n: exact.get(n.name) or loose.get(_key(n.name)) for n in model.bones or model.nodes if n.name}
    return {node: other for node, other in found.items() if other}


def _turns(matrices: np.ndarray) -> np.ndarray:
    return transforms.rotation_matrix(transforms.decompose(matrices)[1])


def _best_turn(start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """The rotation that takes some vectors nearest to others, and the smallest one if they lie in a line."""
    spread = end.T @ start
    left, sizes, right = np.linalg.svd(spread)
    if sizes[1] > 0.01 * sizes[0]:
        return left @ np.diag([1, 1, np.linalg.det(left @ right)]) @ right
    if sizes[0] < 1e-12:
        return np.eye(3)
    half = np.append(np.cross(right[0], left[:, 0]), 1 + right[0] @ left[:, 0])
    return transforms.rotation_matrix(transforms.unit(half if half[3] > 1e-9 else np.append(right[1], 0)))


class _Binding:
    def __init__(self, model: Model, take: Model, pairs: dict[Node, Node]) -> None:
        self.model, self.take = model, take
        self.row = {node: i for i, node in enumerate(pairs)}
        self.columns = [take.nodes.index(other) for other in pairs.values()]
        above = [next((self.row[n] for n in list(node.lineage())[1:] if n in pairs), -1) for node in pairs]
        self.above = np.array(above)
        self.mine = mine = np.array([node.world_matrix() for node in pairs])
        self.theirs = theirs = np.array([other.world_matrix() for other in pairs.values()])
        # A root on the ground says nothing of the build: hips and IK targets roam from it.
        heights = mine[:, 1, 3] - mine[:, 1, 3].min()
        roots = (self.above < 0) & (heights <= 0.1 * heights.max())
        self.roams = (self.above < 0) | roots[self.above]
        self.limbs = np.flatnonzero(~self.roams if not self.roams.all() else self.above >= 0)
        self.scale, self.yaw, self.hips_as_given = 1.0, np.eye(3), False
        self.offsets = _turns(theirs).transpose(0, 2, 1) @ _turns(mine)
        self._compare_rests()

    def _compare_rests(self) -> None:
        """Finds the scale and turn between the files, and from each namesake's axes to its bone's."""
        parents = self.above[self.limbs]
        own, other = (rest[self.limbs, :3, 3] - rest[parents, :3, 3] for rest in (self.mine, self.theirs))
        lengths, other_lengths = np.linalg.norm(own, axis=1), np.linalg.norm(other, axis=1)
        if not (lengths.any() and other_lengths.any()):
            return
        self.scale = float(lengths.sum() / other_lengths.sum())
        other, slack = other * self.scale, CLOSE * lengths.mean()

        def agree(a: np.ndarray, b: np.ndarray) -> bool:
            return bool(np.all(np.abs(a - b) <= slack))

        # The files face different ways if their hips, the first bone to branch, are quarter turns apart.
        hips = parents == next((i for i in parents if np.sum(parents == i) > 1), -1)
        apart = _best_turn(other[hips], own[hips])
        yaws = transforms.rotation_matrix(transforms.turn((0, 1, 0), np.arange(4) * np.pi / 2))
        self.yaw = next((yaw for yaw in yaws if np.abs(yaw - apart).max() < SQUARE), np.eye(3))
        other = other @ self.yaw.T
        my_turns, their_turns = _turns(self.mine), self.yaw @ _turns(self.theirs)
        lined_up = np.tile(np.eye(3), (len(self.above), 1, 1))
        for i, parent in enumerate(self.above):
            start = lined_up[parent] if parent >= 0 else np.eye(3)
            children = (parents == i) & (lengths > slack)
            lined_up[i] = _best_turn(other[children] @ start.T, own[children]) @ start
        self.offsets = (lined_up @ their_turns).transpose(0, 2, 1) @ my_turns
        # Joints cannot show a twist, or a turned head. But where the files differ only in their convention
        # for bone axes, one turn serves every bone, from any rest pose.
        here = np.einsum("nji,nj->ni", my_turns[parents], own)
        there = np.einsum("nji,nj->ni", their_turns[parents], other)
        convention, same_pose = _best_turn(here, there), agree(own, other)
        same_rolls = np.median(np.abs(self.offsets - convention).max(axis=(1, 2))) < CLOSE
        if agree(here @ convention.T, there) and (same_rolls or not same_pose):
            self.offsets[:] = convention
        # The same skeleton resting in another pose, such as a crouch: its hips are taken where they are.
        self.hips_as_given = not same_pose and agree(lengths, other_lengths * self.scale)

    def carry(self, clip: Clip, name: str) -> Clip:
        keys = np.unique(np.concatenate([track.times for track in clip.tracks]).astype(np.float32))
        even = np.arange(keys[0], keys[-1], 1 / RATE)
        sparse = len(keys) > 1 and np.diff(keys).max() > 1.5 / RATE
        times = np.unique(np.concatenate([keys, even.astype(np.float32)])) if sparse else keys
        times = times[np.diff(times, append=np.inf) > 1e-4]
        theirs = world_matrices(self.take, clip, times)[:, self.columns]
        turns = self.yaw @ _turns(theirs) @ self.offsets
        worlds: dict[Node | None, np.ndarray] = {None: np.tile(np.eye(4), (len(times), 1, 1))}
        tracks = []
        for node in self.model.nodes:
            above = worlds[node.parent]
            local = {path: getattr(node, path) for path in ("translation", "rotation", "scale")}
            if (i := self.row.get(node)) is not None:
                rotation = transforms.quaternion(_turns(above).transpose(0, 2, 1) @ turns[:, i])
                steps = np.sum(rotation * np.vstack([node.rotation, rotation[:-1]]), axis=1)
                local["rotation"] = rotation * np.cumprod(np.where(steps < 0, -1, 1))[:, None]
                local["translation"] = self._places(node, theirs, above)
                local["scale"] = node.scale * self._growth(i, theirs)
                for path, values in local.items():
                    rest = getattr(node, path)
                    if np.abs(values - rest).max() > 10 * STILL * max(np.abs(rest).max(), 0.01):
                        tracks.append(Track(node, path, times - times[0], values.astype(np.float32)))
            worlds[node] = above @ transforms.compose(**local)
        if not tracks:  # it holds the rest pose, and still has a length
            top = next(iter(self.row))
            tracks.append(Track(top, "rotation", times - times[0], np.tile(top.rotation, (len(times), 1))))
        return Clip(name, tracks, dict(clip.extras))

    def _growth(self, i: int, theirs: np.ndarray) -> np.ndarray:
        """A bone's own scale against its rest, along the model's axes."""
        parent = self.above[i]
        now, rest = (
            np.linalg.pinv(world[..., parent, :, :]) @ world[..., i, :, :]
            if parent >= 0
            else world[..., i, :, :]
            for world in (theirs, self.theirs)
        )
        sizes = np.linalg.norm(now[:, :3, :3], axis=1) / np.maximum(
            np.linalg.norm(rest[:3, :3], axis=0), 1e-9
        )
        return sizes @ self.offsets[i] ** 2

    def _places(self, node: Node, theirs: np.ndarray, above: np.ndarray) -> np.ndarray:
        """A bone's translations: its own rest, plus how far its namesake strays from its rest, to scale."""
        i = self.row[node]
        parent = self.above[i]
        into_parent = np.linalg.pinv(above)
        now = theirs[:, i, :, 3]
        if parent >= 0:
            rest = theirs[:, parent] @ (np.linalg.pinv(self.theirs[parent]) @ self.theirs[i, :, 3])
        else:
            rest = self.theirs[i, :, 3]
        stray = (now - rest)[:, :3] @ self.yaw.T * self.scale
        if self.hips_as_given and self.roams[i]:
            place = np.column_stack([now[:, :3] @ self.yaw.T * self.scale, np.ones(len(now))])
            return np.einsum("tij,tj->ti", into_parent, place)[:, :3]
        return node.translation + np.einsum("tij,tj->ti", into_parent[:, :3, :3], stray)
