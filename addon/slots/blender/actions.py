"""Works out which actions belong to which objects, whether or not they are assigned, and plays them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import bpy
import numpy as np
from bpy.types import Action, FCurve, Key, Object

from ...core import compat
from .arrays import read

Owner = Object | Key
NAMED_PART = re.compile(r'(?:pose\.bones|key_blocks)\["(?:[^"\\]|\\.)*"\]')
FBX_LAYER = re.compile(r"\|(Layer ?\d+|Base ?Layer|BaseAnimation)$")
UNPOSED = {"scale": (1, 1, 1), "rotation_quaternion": (1, 0, 0, 0), "rotation_axis_angle": (0, 0, 1, 0)}
LEAST_RATE = 24  # samples a second
MOST_SAMPLES = 20_000
JUMP = 0.01  # of a frame: how long a stepped key takes to change
CONSTANT = 0  # a keyframe's interpolation


@dataclass
class Binding:
    owner: Owner
    action: Action
    slot: Any  # None before Blender 4.4
    curves: list[FCurve]


@dataclass
class Performance:
    """The actions that make up one clip."""

    name: str
    bindings: list[Binding] = field(default_factory=list)

    def frames(self, fps: float) -> np.ndarray:
        """Every frame, every key between frames, and the moment before every stepped key."""
        ranges = np.array([binding.action.frame_range for binding in self.bindings], float)
        keys, jumps = [], [np.zeros(0)]
        for curve in (curve for binding in self.bindings for curve in binding.curves):
            points = read(curve.keyframe_points, "co", 2)
            stepped = read(curve.keyframe_points, "interpolation", 1, np.int32)[:-1] == CONSTANT
            keys.append(points[:, 0])
            if stepped.any():
                jumps.append(points[1:, 0][stepped & (np.diff(points[:, 1]) != 0)] - JUMP)
        keyed = np.concatenate(keys).astype(float)
        start, end = ranges[:, 0].min(), ranges[:, 1].max()
        if len(keyed) and not np.ptp(keyed) and not self.bindings[0].action.use_frame_range:
            end = start + 1  # a pose, held for one frame
        step = max(1 / np.ceil(LEAST_RATE / fps - 0.01), (end - start) / MOST_SAMPLES)
        inner = np.unique(np.round(np.concatenate([np.arange(start, end, step), keyed, *jumps]), 3))
        inner = inner[(inner > start + JUMP / 2) & (inner < end - JUMP / 2)]
        inner = inner[np.diff(inner, prepend=start) > JUMP / 2]
        return np.concatenate([[start], inner, [max(end, start + JUMP)]])


def _assigned(owner: Owner) -> Iterator[tuple[Action, Any]]:
    if data := owner.animation_data:
        for user in (data, *(strip for track in data.nla_tracks for strip in track.strips)):
            if user.action:
                yield user.action, getattr(user, "action_slot", None)


def _resolves(owner: Owner, path: str) -> bool:
    with suppress(ValueError):
        owner.path_resolve(path)
        return True
    return False


def _likeliest(action: Action, slot: Any, curves: list[FCurve], owners: list[Owner]) -> list[Owner]:
    """Who an action that nobody uses was made for: by its bones or shape keys, then by its name."""
    parts = {found[0] for curve in curves if (found := NAMED_PART.match(curve.data_path))}
    paths = parts or {curve.data_path for curve in curves}
    fits = {owner: sum(_resolves(owner, path) for path in paths) for owner in owners}
    best = max(fits.values(), default=0)
    able = [owner for owner in owners if fits[owner] == best and best * 2 >= len(paths)]
    label = slot.identifier[2:] if slot else None
    named = [o for o in able if o.name == label or re.match(rf"{re.escape(o.name)}(\||Action)", action.name)]
    if named or parts:
        return (named or [owner for owner in able if owner.animation_data] or able)[:1]
    # A bare transform fits any object. One named after an object that is gone is left behind.
    if re.search(r"Action(\.\d+)?$", action.name):
        return []
    solid = [o for o in able if isinstance(o, Object) and o.type not in ("CAMERA", "LIGHT")]
    able = [owner for owner in solid if owner.animation_data] or [o for o in solid if not o.parent]
    return [able[0]] if len(able) == 1 else []


def performances(things: list[Object], imported: bool) -> tuple[list[Performance], list[str]]:
    """Every clip that might move these objects, and the names of the actions that fit none of them."""
    keys = (getattr(thing.data, "shape_keys", None) for thing in things)
    owners: list[Owner] = [*things, *dict.fromkeys(key for key in keys if key)]
    users: dict[tuple[Action, Any], list[Owner]] = {}
    for owner in owners:
        for use in dict.fromkeys(_assigned(owner)):
            users.setdefault(use, []).append(owner)
    found: dict[str, Performance] = {}
    strays = []
    for action in bpy.data.actions:
        bindings = [
            Binding(owner, action, slot, curves)
            for slot, curves in compat.action_curves(action)
            if curves
            for owner in users.get((action, slot)) or _likeliest(action, slot, curves, owners)
        ]
        if not bindings:
            strays.append(action.name)
            continue
        # The FBX importer splits a take into one action for each object, named "object|take|layer".
        take = FBX_LAYER.sub("", action.name.removeprefix(f"{bindings[0].owner.name}|"))
        name = take if imported else action.name
        found.setdefault(name, Performance(name)).bindings += bindings
    return list(found.values()), strays


class Stage:
    """Plays one performance at a time, with all that other performances key put back to rest."""

    def __init__(self, everything: list[Performance]) -> None:
        self.owners = list(dict.fromkeys(b.owner for each in everything for b in each.bindings))
        self.rest: list[tuple[Any, str, Any]] = []
        keyed = {(b.owner, c.data_path) for each in everything for b in each.bindings for c in b.curves}
        for owner, path in keyed:
            if _resolves(owner, path):
                self._remember(owner, path)
        for owner in self.owners:
            data = owner.animation_data or owner.animation_data_create()
            data.use_tweak_mode = data.use_nla = False
            data.action_influence, data.action_blend_type = 1.0, "REPLACE"
        self.play(None)

    def _remember(self, owner: Owner, path: str) -> None:
        split = re.fullmatch(r'(.*?)\.?(\w+|\["[^"]*"\])', path)
        if not split:
            return
        holder, name = owner.path_resolve(split[1]) if split[1] else owner, split[2]
        value = owner.path_resolve(path)
        if isinstance(holder, bpy.types.PoseBone) and re.match("location|rotation_[qea]|scale", name):
            value = UNPOSED.get(name, (0, 0, 0))
        self.rest.append((holder, name, tuple(value) if hasattr(value, "__len__") else value))

    def play(self, performance: Performance | None) -> None:
        for owner in self.owners:
            owner.animation_data.action = None
        for holder, name, value in self.rest:
            if name.startswith("["):
                holder[name[2:-2]] = value
            else:
                with suppress(AttributeError, TypeError):  # a curve can name what Python may not set
                    setattr(holder, name, value)
        for binding in performance.bindings if performance else ():
            compat.assign_action(binding.owner, binding.action, binding.slot)
