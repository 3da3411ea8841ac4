"""Reads an export back with pygltflib and compares it with the plain GLB that went in."""

import json
import math
import struct
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pygltflib

from ..core.findings import Finding
from ..core.glb import WIDTHS

# Transforms are written as 32-bit floats, and the optimizer rounds those this near to rest.
TOLERANCE = 2e-5
_FIX = 'This is a fault in Playset: please report it. Meanwhile, try `compress = "none"` for this slot.'
_REST = {"translation": (0, 0, 0), "rotation": (0, 0, 0, 1), "scale": (1, 1, 1)}
_UNREADABLE = (OSError, ValueError, LookupError, TypeError, AttributeError, struct.error)
_MOST_NAMED = 3

# What a file holds: for each check, a value for each thing.
Facts = dict[str, dict[str, Any]]


def _rows(kind: Any, rows: list[dict[str, Any]]) -> list[Any]:
    known = kind.__dataclass_fields__.keys()
    return [kind(**{key: row[key] for key in row.keys() & known}) for row in rows]


class _Gltf(pygltflib.GLTF2):
    """pygltflib's own decoder looks up type hints again for every row, which takes longer than the export."""

    @classmethod
    def from_json(cls, s: str, **_: Any) -> "_Gltf":  # pyright: ignore[reportIncompatibleMethodOverride]
        tables = json.loads(s)
        kinds = {
            "accessors": pygltflib.Accessor,
            "animations": pygltflib.Animation,
            "bufferViews": pygltflib.BufferView,
            "images": pygltflib.Image,
            "meshes": pygltflib.Mesh,
            "nodes": pygltflib.Node,
            "scenes": pygltflib.Scene,
            "skins": pygltflib.Skin,
            "textures": pygltflib.Texture,
        }
        gltf = cls(**{name: _rows(kind, tables.get(name, [])) for name, kind in kinds.items()})  # pyright: ignore
        gltf.asset = _rows(pygltflib.Asset, [tables["asset"]])[0]
        gltf.materials = tables.get("materials", [])  # as JSON, so that every extension is compared
        for mesh in gltf.meshes:
            mesh.primitives = _rows(pygltflib.Primitive, mesh.primitives)  # pyright: ignore[reportArgumentType]
        return gltf


def _walk(gltf: Any) -> Iterator[tuple[int, str, str | None]]:
    """Each node in the scene: index, label and parent's label. An unnamed node takes its parent's."""
    seen: Counter[str] = Counter()
    visited: set[int] = set()
    waiting: list[tuple[int, str | None]] = [(index, None) for index in gltf.scenes[0].nodes]
    for index, parent in waiting:
        if index in visited:
            raise ValueError("a node has two parents")
        visited.add(index)
        node = gltf.nodes[index]
        label = parent or "the scene"
        if node.name:
            seen[node.name] += 1
            label = f'"{node.name}"' + (f" #{seen[node.name]}" if seen[node.name] > 1 else "")
        yield index, label, parent
        waiting += [(child, label) for child in node.children]


def _has_image(gltf: Any, texture: Any) -> bool:
    source = (texture.extensions or {}).get("EXT_texture_webp", {}).get("source", texture.source)
    if source is None or source >= len(gltf.images):
        return False
    image = gltf.images[source]
    start = gltf.bufferViews[image.bufferView].byteOffset or 0
    mark = {"image/png": b"\x89PNG", "image/jpeg": b"\xff\xd8", "image/webp": b"RIFF"}[image.mimeType]
    return gltf.binary_blob().startswith(mark, start)


def _facts(path: Path) -> Facts:
    data = path.read_bytes()
    if struct.unpack_from("<I", data, 8)[0] != len(data):
        raise ValueError("its length is not the one in its header")
    gltf: Any = _Gltf.load_from_bytes(data)
    checks = "nodes transforms extras triangles materials skins morphs clips textures credits"
    facts: Facts = {check: {} for check in checks.split()}
    walked = list(_walk(gltf))
    labels = {index: label for index, label, _ in walked}
    for index, label, parent in walked:
        node = gltf.nodes[index]
        if node.name:  # sockets and bones are named nodes too
            facts["nodes"][f"the parent of node {label}"] = parent or "the scene"
            facts["extras"][f"the extras of {label}"] = node.extras or {}
            for key, rest in _REST.items():
                facts["transforms"][f"the {key} of {label}"] = tuple(getattr(node, key) or rest)
        if node.skin is not None:
            facts["skins"][f"the joints of {label}"] = [labels.get(j) for j in gltf.skins[node.skin].joints]
        for primitive in gltf.meshes[node.mesh].primitives if node.mesh is not None else ():
            count = f"the triangle count of {label}"
            triangles = gltf.accessors[primitive.indices].count // 3
            facts["triangles"][count] = facts["triangles"].get(count, 0) + triangles
            facts["materials"].setdefault(f"the materials and attributes of {label}", []).append(
                (primitive.material, *sorted(primitive.attributes))
            )
            if primitive.targets:
                mesh = gltf.meshes[node.mesh]
                names = mesh.extras.get("targetNames") if isinstance(mesh.extras, dict) else None
                facts["morphs"][f"the morph targets of {label}"] = [len(primitive.targets), names or []]
                facts["morphs"][f"the morph weights of {label}"] = tuple(mesh.weights or ())
    for clip in gltf.animations:
        ends = (gltf.accessors[sampler["input"]].max[0] for sampler in clip.samplers)
        facts["clips"][f'the duration of clip "{clip.name}"'] = (max(ends),)
        facts["extras"][f'the extras of clip "{clip.name}"'] = clip.extras or {}
        for channel in clip.channels:
            target, sampler = channel["target"], clip.samplers[channel["sampler"]]
            track = f'the {target["path"]} track of {labels.get(target["node"])} in clip "{clip.name}"'
            facts["clips"][track] = _Track(gltf, sampler)
    for i, material in enumerate(gltf.materials):
        facts["materials"][f"material {i}"] = material
    for i, texture in enumerate(gltf.textures):
        facts["textures"][f"texture {i}"] = "an image" if _has_image(gltf, texture) else "no image"
    facts["extras"]["the scene's extras"] = gltf.scenes[0].extras or {}
    facts["credits"] = {"the copyright": gltf.asset.copyright, "the credits": gltf.asset.extras or {}}
    return facts


class _Track:
    """A track that moves keeps every key. One that holds still may shrink to a key, or go."""

    def __init__(self, gltf: Any, sampler: dict[str, Any]) -> None:
        self._gltf, self._values = gltf, gltf.accessors[sampler["output"]]
        times = gltf.accessors[sampler["input"]]
        self.keys, self.end = times.count, times.max[0]

    def __repr__(self) -> str:
        return f"{self.keys} keys to {self.end:.4g} s"

    def moves(self) -> bool:
        """Only for a plain file, whose values are floats."""
        start = (self._gltf.bufferViews[self._values.bufferView].byteOffset or 0) + self._values.byteOffset
        size = self._values.count * WIDTHS[self._values.type]
        keys = np.frombuffer(self._gltf.binary_blob(), "<f4", size, start).reshape(self.keys, -1)
        return bool((np.abs(keys - keys[0]) > TOLERANCE * np.maximum(1, np.abs(keys))).any())


def _same(before: Any, after: Any) -> bool:
    if isinstance(before, _Track):
        kept = after is not None and after.keys == before.keys and _same((before.end,), (after.end,))
        return kept or not before.moves()
    if isinstance(before, tuple) and isinstance(after, tuple) and before != after:
        return len(before) == len(after) and all(
            math.isclose(a, b, rel_tol=1e-6, abs_tol=TOLERANCE) for a, b in zip(before, after, strict=True)
        )
    return before == after


def _shown(value: Any) -> str:
    text = "nothing" if value is None else str(value)
    return text if len(text) <= 80 else f"{text[:79]}…"


def read_back(source: Path, exported: Path) -> list[Finding]:
    """An error for each way in which `exported` differs from `source`, the GLB it was made from."""
    expected = _facts(source)
    try:
        found = _facts(exported)
    except _UNREADABLE as error:
        return [Finding("error", "readback.file", f"The export cannot be read back: {error}.", fix=_FIX)]
    findings = []
    for check, before in expected.items():
        after = found[check]
        changed = [thing for thing in before | after if not _same(before.get(thing), after.get(thing))]
        for thing in changed[:_MOST_NAMED]:
            was, now = _shown(before.get(thing)), _shown(after.get(thing))
            more = f" It is one of {len(changed)} such changes." if len(changed) > _MOST_NAMED else ""
            message = f"The export changed {thing} from {was} to {now}.{more}"
            findings.append(Finding("error", f"readback.{check}", message, now, was, _FIX))
    return findings
