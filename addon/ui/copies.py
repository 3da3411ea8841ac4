"""A slot's model as it lies in the scene to be edited: a collection that remembers where it came from."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Collection, Object

from .untyped import blender

FORMAT = 1
SLOT, RECORD = "playset_slot", "playset_record"  # the collection's properties
NAMED = ("objects", "meshes", "materials", "images")


class Copy:
    def __init__(self, collection: Collection) -> None:
        self.collection: Any = collection

    @property
    def record(self) -> dict[str, Any]:
        return json.loads(self.collection[RECORD])

    def note(self, **facts: Any) -> None:
        self.collection[RECORD] = json.dumps(self.record | facts)

    @property
    def cage(self) -> Object | None:
        from .guides import GUIDE

        return next((thing for thing in self.collection.all_objects if thing.get(GUIDE) == "cage"), None)

    @property
    def objects(self) -> list[Any]:
        """What is in the collection or hangs from it, without the guides."""
        from .guides import GUIDE

        inside = set(self.collection.all_objects)
        roots = [thing for thing in inside if thing.parent not in inside]
        inside |= {child for root in roots for child in root.children_recursive if child.users_scene}
        return sorted((thing for thing in inside if GUIDE not in thing), key=lambda thing: thing.name)

    def named(self, name: str) -> Any:
        """The object that the model calls so, whatever Blender calls it."""
        names = self.record["names"]["objects"]
        return next((thing for thing in self.objects if names.get(thing.name, thing.name) == name), None)

    def strips(self) -> Iterator[tuple[Any, str, Any]]:
        """Each object or set of shape keys that a clip moves, with the clip's name and its strip."""
        for thing in self.objects:
            for owner in (thing, getattr(thing.data, "shape_keys", None)):
                for track in owner.animation_data.nla_tracks if owner and owner.animation_data else ():
                    yield from ((owner, track.name, strip) for strip in track.strips if strip.action)


def copies_of(game: str, slot: str) -> list[Copy]:
    """In this scene: the one that holds the active object first, then from the newest."""
    groups = reversed(blender.context.scene.collection.children_recursive)
    found = [group for group in groups if group.get(SLOT) == f"{game}/{slot}" and group.all_objects]
    active = blender.context.view_layer.objects.active
    found.sort(key=lambda group: not (active and active.name in group.all_objects))
    return [Copy(group) for group in found]


def lent_actions() -> set[str]:
    """Those that came with any copy."""
    found = (Copy(group) for group in bpy.data.collections if RECORD in group)
    return {name for copy in found for name in copy.record["names"]["actions"]}


def append(file: Path, game: str, slot: str, record: dict[str, Any]) -> Copy:
    """The collection is in no scene yet. Blender renames what clashes, so the true names are noted."""
    libraries, actions = set(bpy.data.libraries), bpy.data.actions.keys()
    with blender.data.libraries.load(str(file)) as (offered, wanted):
        names = {kind: list(getattr(offered, kind)) for kind in NAMED}
        wanted.collections = ["model"]
        for kind in NAMED:
            setattr(wanted, kind, list(names[kind]))
    for library in set(bpy.data.libraries) - libraries:
        bpy.data.libraries.remove(library)
    loaded: Any = wanted.collections[0]
    copy = Copy(loaded)
    copy.collection.name, copy.collection.use_fake_user = slot, False
    given = {
        kind: {block.name: name for block, name in zip(getattr(wanted, kind), names[kind], strict=True)}
        for kind in NAMED
    }
    given["actions"], rest, clips = {}, {}, record.pop("clips")
    for owner, clip, strip in copy.strips():
        given["actions"][strip.action.name], strip.action.use_fake_user = clip, False
        for key, value in clips.get(clip, {}).items():
            if value is not None:
                strip.action[key] = value
        if isinstance(owner, Object):
            paths = ("location", "rotation_quaternion", "scale")
            rest[owner.name] = {path: list(getattr(owner, path)) for path in paths}
    copy.collection[SLOT] = f"{game}/{slot}"
    copy.collection[RECORD] = json.dumps(
        record | {"format": FORMAT, "names": given, "rest": rest, "other_actions": actions}
    )
    return copy
