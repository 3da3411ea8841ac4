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
        mine = np.array([node.world_matrix() for node in pairs])
        self.theirs = theirs = np.array([other.world_matrix() for other in pairs.values()])
        # Each bone's place from its parent. The top ones, and hips on a root, say little about the build.
        limbs = np.flatnonzero(self.above >= 0)
        inner = limbs[self.above[self.above[limbs]] >= 0]
        limbs = inner if len(inner) > 3 else limbs
        own, other = (rest[limbs, :3, 3] - rest[self.above[limbs], :3, 3] for rest in (mine, theirs))
        lengths, other_lengths = np.linalg.norm(own, axis=1), np.linalg.norm(other, axis=1)
        self.scale = lengths.sum() / other_lengths.sum() if other_lengths.sum() > 0 else 1.0
        other = other * self.scale
        slack = CLOSE * (lengths.mean() if len(limbs) else 1.0)

        def agree(a: np.ndarray, b: np.ndarray) -> bool:
            return bool(np.all(np.abs(a - b) <= slack))

        # A quarter or half turn between the files counts only if it explains most of their difference.
        yaws = transforms.rotation_matrix(transforms.turn((0, 1, 0), np.arange(4) * np.pi / 2))
        misfits = np.array([np.square(other @ yaw.T - own).sum() for yaw in yaws])
        self.yaw = yaws[misfits.argmin()] if misfits.min() < 0.6 * misfits[0] else np.eye(3)
        other = other @ self.yaw.T
        my_turns, their_turns = _turns(mine), self.yaw @ _turns(theirs)
        lined_up = np.tile(np.eye(3), (len(pairs), 1, 1))
        for i, parent in enumerate(above):
            start = lined_up[parent] if parent >= 0 else np.eye(3)
            children = (self.above[limbs] == i) & (lengths > slack)
            lined_up[i] = _best_turn(other[children] @ start.T, own[children]) @ start
        self.offsets = (lined_up @ their_turns).transpose(0, 2, 1) @ my_turns
        # Where both files keep the same bone axes, rotations carry over as they are, from any rest pose.
        in_parent = (
            np.einsum("nji,nj->ni", turns[self.above[limbs]], places)
            for turns, places in ((my_turns, own), (their_turns, other))
        )
        same_pose = agree(own, other)
        same_rolls = np.median(np.abs(self.offsets - np.eye(3)).max(axis=(1, 2))) < CLOSE
        if len(limbs) and agree(*in_parent) and (same_rolls or not same_pose):
            self.offsets[:] = np.eye(3)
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
        if self.hips_as_given and (parent < 0 or self.above[parent] < 0):
            place = np.column_stack([now[:, :3] @ self.yaw.T * self.scale, np.ones(len(now))])
            return np.einsum("tij,tj->ti", into_parent, place)[:, :3]
        return node.translation + np.einsum("tij,tj->ti", into_parent[:, :3, :3], stray)
