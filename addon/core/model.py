"""A model as plain arrays, shaped like glTF: metres, +Y up, facing +Z.

Built-in builders make one, artists' files are read into one, and fitting, checks and export work on it.
Parts refer to each other directly rather than by index, so a world can share them.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from . import transforms

Json = dict[str, Any]
T = TypeVar("T")


def distinct(things: Iterable[T | None]) -> list[T]:
    """Each thing once, in the order met."""
    return [thing for thing in dict.fromkeys(things) if thing is not None]


@dataclass(eq=False)
class Image:
    name: str
    data: bytes  # an encoded PNG, JPEG or WebP file
    mime: str = "image/png"


@dataclass(eq=False)
class Texture:
    image: Image
    sampler: Json = field(default_factory=dict)


@dataclass(eq=False)
class Material:
    """glTF's own material JSON, so that every extension survives; each "index" holds a Texture."""

    json: Json

    @property
    def name(self) -> str:
        return self.json.get("name", "")

    def texture_uses(self) -> Iterator[tuple[Json, str]]:
        """Each (table, key) whose value refers to a texture, such as (pbr, "baseColorTexture")."""
        tables = [self.json]
        for table in tables:
            for key, value in list(table.items()):
                if isinstance(value, dict) and key != "extras":
                    if key.endswith("Texture") and "index" in value:
                        yield table, key
                    else:
                        tables.append(value)


@dataclass(eq=False)
class Primitive:
    attributes: dict[str, np.ndarray]  # by glTF name; float32, but JOINTS_n are uint16
    triangles: np.ndarray  # (n, 3) uint32, counter-clockwise seen from outside
    material: Material | None = None
    targets: list[dict[str, np.ndarray]] = field(default_factory=list)  # morph offsets
    extras: Any = None


@dataclass(eq=False)
class Mesh:
    name: str
    primitives: list[Primitive]
    weights: list[float] = field(default_factory=list)  # of the morph targets, at rest
    extras: Any = None


@dataclass(eq=False)
class Node:
    """An object, a bone or a socket."""

    name: str
    parent: Node | None = field(default=None, repr=False)
    translation: np.ndarray = field(default_factory=lambda: np.zeros(3))
    rotation: np.ndarray = field(default_factory=lambda: np.array([0.0, 0.0, 0.0, 1.0]))
    scale: np.ndarray = field(default_factory=lambda: np.ones(3))
    mesh: Mesh | None = field(default=None, repr=False)
    skin: Skin | None = field(default=None, repr=False)
    extras: Any = None

    def lineage(self) -> Iterator[Node]:
        """This node, then its ancestors."""
        node: Node | None = self
        while node is not None:
            yield node
            node = node.parent

    def world_matrix(self) -> np.ndarray:
        """At rest."""
        local = transforms.compose(self.translation, self.rotation, self.scale)
        return local if self.parent is None else self.parent.world_matrix() @ local


@dataclass(eq=False)
class Skin:
    joints: list[Node]
    inverse_binds: np.ndarray  # (joints, 4, 4)
    name: str = ""


@dataclass(eq=False)
class Track:
    node: Node
    path: str  # translation, rotation, scale or weights
    times: np.ndarray  # (keys,) seconds
    values: np.ndarray  # (keys, width); CUBICSPLINE has three rows a key: tangent in, value, tangent out
    interpolation: str = "LINEAR"


@dataclass(eq=False)
class Clip:
    name: str
    tracks: list[Track]
    # "speed" is how fast the ground passes under an in-place clip, in metres a second.
    extras: Json = field(default_factory=dict)

    @property
    def duration(self) -> float:
        return max((float(track.times[-1]) for track in self.tracks), default=0.0)


@dataclass(eq=False)
class Model:
    nodes: list[Node]  # parents come before their children
    clips: list[Clip] = field(default_factory=list)
    credits: dict[str, str] = field(default_factory=dict)  # author, licence, source, title, copyright
    extras: Json = field(default_factory=dict)  # of the scene
    asset_extras: Json = field(default_factory=dict)

    def node(self, name: str) -> Node | None:
        return next((node for node in self.nodes if node.name == name), None)

    def clip(self, name: str) -> Clip | None:
        return next((clip for clip in self.clips if clip.name == name), None)

    def remove(self, nodes: set[Node]) -> None:
        """Takes nodes out with their tracks. None may be a bone, or the parent of one that stays."""
        self.nodes = [node for node in self.nodes if node not in nodes]
        for clip in self.clips:
            clip.tracks = [track for track in clip.tracks if track.node not in nodes]
        self.clips = [clip for clip in self.clips if clip.tracks]

    @property
    def roots(self) -> list[Node]:
        return [node for node in self.nodes if node.parent is None]

    @property
    def meshes(self) -> list[Mesh]:
        return distinct(node.mesh for node in self.nodes)

    @property
    def primitives(self) -> list[Primitive]:
        return [primitive for mesh in self.meshes for primitive in mesh.primitives]

    @property
    def skins(self) -> list[Skin]:
        return distinct(node.skin for node in self.nodes)

    @property
    def bones(self) -> list[Node]:
        joints = {joint for skin in self.skins for joint in skin.joints}
        return [node for node in self.nodes if node in joints]

    @property
    def materials(self) -> list[Material]:
        return distinct(primitive.material for primitive in self.primitives)

    @property
    def images(self) -> list[Image]:
        uses = (use for material in self.materials for use in material.texture_uses())
        return distinct(table[key]["index"].image for table, key in uses)

    @property
    def triangle_count(self) -> int:
        """As drawn: a mesh counts once for each node that shows it."""
        return sum(len(p.triangles) for node in self.nodes if node.mesh for p in node.mesh.primitives)
