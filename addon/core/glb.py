"""Writes a Model as a plain GLB. The same model always gives the same bytes."""

import json
import struct
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from .model import Clip, Image, Json, Material, Mesh, Model, Node, Primitive, Skin, Texture

COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
_COMPONENT_CODES = {np.dtype(dtype): code for code, dtype in COMPONENTS.items()}
_TYPES = {width: name for name, width in WIDTHS.items()}
_VERTICES, _INDICES = 34962, 34963
_REST = {"translation": [0, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]}


def _present(**values: Any) -> Json:
    """glTF forbids empty lists, and null means nothing in it."""
    return {key: value for key, value in values.items() if value not in (None, "", [], {})}


class _Writer:
    def __init__(self, model: Model) -> None:
        self.tables: dict[str, list[Json]] = {}
        self.known: dict[Hashable, int] = {}
        self.binary = bytearray()
        self.extensions: set[str] = set()
        self.index = {node: i for i, node in enumerate(model.nodes)}

    def once(self, table: str, key: Hashable, make: Callable[[], Json]) -> int:
        if (table, key) not in self.known:
            row = make()
            rows = self.tables.setdefault(table, [])
            self.known[table, key] = len(rows)
            rows.append(row)
        return self.known[table, key]

    def view(self, data: bytes, target: int | None = None) -> int:
        self.binary += bytes(-len(self.binary) % 4)
        row = _present(buffer=0, byteOffset=len(self.binary), byteLength=len(data), target=target)
        self.binary += data
        return self.once("bufferViews", row["byteOffset"], lambda: row)

    def accessor(self, array: np.ndarray, dtype: str, target: int | None = None, ends: bool = False) -> int:
        array = np.asarray(array, dtype).reshape(len(array), -1)
        data = array.tobytes()

        def make() -> Json:
            row = {
                "bufferView": self.view(data, target),
                "componentType": _COMPONENT_CODES[array.dtype],
                "count": len(array),
                "type": _TYPES[array.shape[1]],
            }
            if ends:
                finite = np.nan_to_num(array.T.copy(), copy=False)
                row |= {"min": finite.min(axis=1).tolist(), "max": finite.max(axis=1).tolist()}
            return row

        return self.once("accessors", (data, array.shape, dtype, target, ends), make)

    def image(self, image: Image) -> int:
        return self.once(
            "images",
            image.data,
            lambda: _present(name=image.name, mimeType=image.mime, bufferView=self.view(image.data)),
        )

    def texture(self, texture: Texture) -> int:
        row: Json = {"source": self.image(texture.image)}
        if texture.image.mime == "image/webp":
            self.extensions.add("EXT_texture_webp")
            row = {"extensions": {"EXT_texture_webp": row}}
        if texture.sampler:
            row["sampler"] = self.once("samplers", json.dumps(texture.sampler), lambda: texture.sampler)
        return self.once("textures", json.dumps(row), lambda: row)

    def plain(self, value: Any) -> Any:
        if isinstance(value, Texture):
            return self.texture(value)
        if isinstance(value, dict):
            self.extensions.update(value.get("extensions", ()))
            return {key: inner if key == "extras" else self.plain(inner) for key, inner in value.items()}
        return value

    def material(self, material: Material) -> int:
        row = self.plain(material.json)
        return self.once("materials", json.dumps(row), lambda: row)

    def attributes(self, arrays: dict[str, np.ndarray]) -> Json:
        return {
            name: self.accessor(array, "<u2" if "JOINTS_" in name else "<f4", _VERTICES, name == "POSITION")
            for name, array in arrays.items()
        }

    def primitive(self, primitive: Primitive) -> Json:
        small = len(primitive.attributes["POSITION"]) < 0xFFFF
        return _present(
            attributes=self.attributes(primitive.attributes),
            indices=self.accessor(primitive.triangles.ravel(), "<u2" if small else "<u4", _INDICES),
            material=self.material(primitive.material) if primitive.material else None,
            targets=[self.attributes(target) for target in primitive.targets],
            extras=primitive.extras,
        )

    def mesh(self, mesh: Mesh) -> Json:
        primitives = [self.primitive(primitive) for primitive in mesh.primitives]
        return _present(name=mesh.name, primitives=primitives, weights=mesh.weights, extras=mesh.extras)

    def skin(self, skin: Skin) -> Json:
        binds = self.accessor(skin.inverse_binds.transpose(0, 2, 1), "<f4")
        joints = [self.index[joint] for joint in skin.joints]
        return _present(name=skin.name, joints=joints, inverseBindMatrices=binds)

    def node(self, node: Node, children: list[int]) -> Json:
        row = _present(name=node.name, children=children, extras=node.extras)
        for path, rest in _REST.items():
            # Nine digits hold a float32 exactly and hide rounding noise, such as a scale of 1 + 1e-16.
            value = [float(f"{round(float(v), 12):.9g}") + 0.0 for v in getattr(node, path)]
            if value != rest:
                row[path] = value
        if mesh := node.mesh:
            row["mesh"] = self.once("meshes", mesh, lambda: self.mesh(mesh))
        if skin := node.skin:
            row["skin"] = self.once("skins", skin, lambda: self.skin(skin))
        return row

    def clip(self, clip: Clip) -> Json:
        samplers = [
            {
                "input": self.accessor(track.times, "<f4", ends=True),
                "output": self.accessor(
                    track.values.ravel() if track.path == "weights" else track.values, "<f4"
                ),
                "interpolation": track.interpolation,
            }
            for track in clip.tracks
        ]
        channels = [
            {"sampler": i, "target": {"node": self.index[track.node], "path": track.path}}
            for i, track in enumerate(clip.tracks)
        ]
        return _present(name=clip.name, samplers=samplers, channels=channels, extras=clip.extras)


def to_glb(model: Model) -> bytes:
    writer = _Writer(model)
    children: dict[Node | None, list[int]] = {}
    for i, node in enumerate(model.nodes):
        children.setdefault(node.parent, []).append(i)
    nodes = [writer.node(node, children.get(node, [])) for node in model.nodes]
    clips = [writer.clip(clip) for clip in model.clips if clip.tracks]
    credits = dict(model.credits)
    notice = credits.pop("copyright", None)
    document = _present(
        asset=_present(
            version="2.0", generator="Playset", copyright=notice, extras=model.asset_extras | credits
        ),
        extensionsUsed=sorted(writer.extensions),
        extensionsRequired=sorted(writer.extensions & {"EXT_texture_webp"}),
        scene=0,
        scenes=[_present(nodes=children.get(None), extras=model.extras)],
        nodes=nodes,
        animations=clips,
        **writer.tables,
        buffers=[{"byteLength": len(writer.binary)}] if writer.binary else None,
    )
    return pack_glb(document, writer.binary)


def pack_glb(document: Json, binary: bytes | bytearray) -> bytes:
    text = json.dumps(document, separators=(",", ":")).encode()
    parts = _chunk(b"JSON", text, b" ") + (_chunk(b"BIN\0", binary, b"\0") if binary else [])
    return b"".join([struct.pack("<4sII", b"glTF", 2, 12 + sum(map(len, parts))), *parts])


def _chunk(kind: bytes, data: bytes | bytearray, filler: bytes) -> list[bytes | bytearray]:
    padding = filler * (-len(data) % 4)
    return [struct.pack("<I", len(data) + len(padding)), kind, data, padding]
