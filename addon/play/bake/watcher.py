"""Notes, frame by frame, all that a game does to its stage; then makes new objects that do the same."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import bpy
import numpy as np

from ..stage.stage import Stage
from .keys import REST, SIZE, TURN, Log, Track, key, key_pose, key_shapes, read, shown, switched
from .meshes import Changing
from .swarms import Copies, Pieces

_POSE = ("location", 3), ("rotation_quaternion", 4), ("scale", 3)
_SETTINGS = {
    "CAMERA": ("lens", "clip_start", "clip_end", "shift_x", "shift_y"),
    "LIGHT": ("energy", "color", "shadow_soft_size"),
}


@dataclass
class _Look:
    """One mesh or model that an object has shown."""

    copy: Any
    changes: list[tuple[int, bool]] = field(default_factory=list)


@dataclass
class _Actor:
    """One of the stage's objects, which may be gone by the end."""

    number: int
    name: str
    parent: int | None
    seat: tuple[str, str, Any]  # how it hangs from that: the kind, the bone and the inverse matrix
    rigs: list[int | None]  # of its modifiers
    looks: dict[tuple[int | None, int | None], _Look] = field(default_factory=dict)
    look: _Look | None = None
    bones: Log = field(default_factory=lambda: Log(len(REST)))
    shapes: Log | None = None


def _uid(block: Any) -> Any:
    return block.session_uid if block else None


def _poses(items: Any) -> np.ndarray:
    return np.hstack([read(items, name, width) for name, width in _POSE])


class Watcher:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.frame = 0  # the last one seen; the first is 1
        self._actors: dict[int, _Actor] = {}
        self._present: set[int] = set()
        self._poses, self._colours = Log(len(REST)), Log(4)
        self._kept: dict[int, Any] = {}  # copies of the stage's own meshes, which a game may discard
        self._meshes: dict[int, Changing | Copies | Pieces] = {}
        self._settings: dict[tuple[Any, str], Log] = {}

    def see(self) -> None:
        frame = self.frame = self.frame + 1
        objects = self._stage.scene.objects
        poses, colours = _poses(objects), read(objects, "color", 4)
        numbers, rows, meshes, present = [], [], {}, set()
        for row, thing in enumerate(objects):
            if thing.hide_render and not thing.children:
                continue
            actor = self._actors.get(uid := thing.session_uid) or self._meet(thing)
            data, kind = thing.data, thing.type
            self._dress(actor, thing, (mesh := _uid(data), _uid(thing.instance_collection)))
            present.add(uid)
            numbers.append(actor.number)
            rows.append(row)
            if thing.rotation_mode != "QUATERNION":
                poses[row, TURN] = thing.matrix_basis.to_quaternion()
            if mesh in self._meshes:
                meshes[mesh] = data
            elif kind == "ARMATURE":
                actor.bones.see(frame, np.arange(len(thing.pose.bones)), _poses(thing.pose.bones))
            elif kind == "MESH" and data.shape_keys:
                values = read(data.shape_keys.key_blocks, "value", 1)[1:].T
                actor.shapes = actor.shapes or Log(values.size)
                actor.shapes.see(frame, np.zeros(1, int), values)
            for name in _SETTINGS.get(kind, ()):
                value = np.array(getattr(data, name), ndmin=1)[None]
                self._settings.setdefault((data, name), Log(value.size)).see(frame, np.zeros(1, int), value)
        for uid in self._present - present:
            self._undress(self._actors[uid])
        self._present = present
        self._poses.see(frame, np.array(numbers), poses[rows])
        self._colours.see(frame, np.array(numbers), colours[rows])
        for uid, mesh in meshes.items():
            self._meshes[uid].see(frame, mesh)

    def _meet(self, thing: Any) -> _Actor:
        rigs = [_uid(getattr(modifier, "object", None)) for modifier in thing.modifiers]
        seat = thing.parent_type, thing.parent_bone, thing.matrix_parent_inverse.copy()
        actor = _Actor(len(self._actors), thing.name, _uid(thing.parent), seat, rigs)
        self._actors[thing.session_uid] = actor
        return actor

    def _dress(self, actor: _Actor, thing: Any, worn: tuple[int | None, int | None]) -> None:
        if worn not in actor.looks:
            copy = thing.copy()
            copy.parent = None  # or the game would find it among its own object's children
            if thing.type == "MESH" and not (thing.data.library or thing.data.shape_keys):
                copy.data = self._keep(thing)
            actor.looks[worn] = _Look(copy)
        if (look := actor.looks[worn]) is not actor.look:
            self._undress(actor)
            actor.look = look
            look.changes.append((self.frame, True))

    def _undress(self, actor: _Actor) -> None:
        if actor.look:
            actor.look.changes.append((self.frame, False))
        actor.look = None

    def _keep(self, thing: Any) -> Any:
        if (uid := thing.data.session_uid) not in self._kept:
            kept = self._kept[uid] = thing.data.copy()
            if pool := self._stage.pools.get(thing):
                self._meshes[uid] = Pieces(pool, kept)
            elif thing.instance_type == "FACES":
                self._meshes[uid] = Copies()
            else:
                self._meshes[uid] = Changing(self.frame, thing.data, kept)
        return self._kept[uid]

    # Making the objects

    def build(self, collection: Any) -> Iterator[float]:
        """Into a collection's children, by kind. It yields its progress."""
        self._groups: dict[str, Any] = {}
        self._collection, self._tracks = collection, self._poses.tracks()
        self._tints = self._colours.tracks()
        self._made: dict[int | None, Any] = {}
        self._children: dict[int | None, list[int]] = {}
        for uid, actor in self._actors.items():
            self._children.setdefault(actor.parent, []).append(uid)
        tops = self._children[None]
        for done, uid in enumerate(tops):
            self._build(uid, None)
            yield done / len(tops)
        for uid, actor in self._actors.items():
            for look in actor.looks.values() if uid in self._made else ():
                for modifier, rig in zip(look.copy.modifiers, actor.rigs, strict=True):
                    if rig:
                        modifier.object = self._made.get(rig)
        for (data, name), log in self._settings.items():
            key(data, name, log.tracks()[0].stepped())
        self.camera = self._made[self._stage.camera.session_uid]

    def _build(self, uid: int, parent: Any) -> None:
        actor = self._actors[uid]
        track, looks = self._tracks[actor.number], list(actor.looks.items())
        if not shown(track.values).any():
            return
        (mesh, _), first = looks[0]
        if isinstance(crowd := self._meshes.get(mesh or 0), Copies):
            self._build_crowd(uid, crowd.tracks(track.values[0, :3]), parent)
            return
        group = "Camera and Lights" if first.copy.type in _SETTINGS else "Objects"
        alone = len(looks) == 1 and first.changes == [(1, True)]
        holder = self._wear(actor, mesh, first, group) if alone else self._link(actor.name, None, group)
        if parent:
            holder.parent = parent
            holder.parent_type, holder.parent_bone, holder.matrix_parent_inverse = actor.seat
        key_pose(holder, track, hides=first.copy.type not in _SETTINGS)
        for (mesh, _), look in () if alone else looks:
            thing = self._wear(actor, mesh, look, group)
            thing.parent = holder
            key_pose(thing, switched(look.changes))
        self._made[uid] = holder
        for child in self._children.get(uid, ()):
            self._build(child, holder)

    def _wear(self, actor: _Actor, mesh: int | None, look: _Look, group: str) -> Any:
        thing, watched = look.copy, self._meshes.get(mesh or 0)
        if isinstance(watched, Pieces) or (isinstance(watched, Changing) and watched.changed):
            group = "Effects" if isinstance(watched, Pieces) else group
            holder = self._link(actor.name, None, group)
            watched.build(partial(self._part, actor.name, thing, holder, group))
            return holder
        self._link(actor.name, thing, group)
        key(thing, "color", self._tints[actor.number].stepped())
        for n, track in actor.bones.tracks().items():
            key_pose(thing.pose.bones[n], track, hides=False)
        for track in actor.shapes.tracks().values() if actor.shapes else ():
            key_shapes(thing.data, track)
        return thing

    def _part(self, name: str, like: Any, holder: Any, group: str, mesh: Any) -> Any:
        thing = self._link(name, like.copy(), group)
        thing.data, thing.parent = mesh, holder
        key_pose(thing, switched([(1, True)]))
        return thing

    def _build_crowd(self, uid: int, tracks: list[Track], parent: Any) -> None:
        for child in map(self._actors.__getitem__, self._children.get(uid, ())):
            own = self._tracks[child.number].values[-1]
            if not (child.look and abs(own[SIZE]).max() and tracks):
                continue
            for track in tracks:
                top = thing = self._link(child.name, child.look.copy.copy(), "Crowds")
                if not np.allclose(own, REST):
                    top = thing.parent = self._link(child.name, None, "Crowds")
                top.parent = parent
                key_pose(top, track)

    def _link(self, name: str, thing: Any, group: str) -> Any:
        """With no thing, an empty."""
        if group not in self._groups:
            self._groups[group] = bpy.data.collections.new(group)
            self._collection.children.link(self._groups[group])
        if thing is None:
            thing = bpy.data.objects.new(name, None)
            thing.empty_display_size = 0.01
        self._groups[group].objects.link(thing)
        return thing
