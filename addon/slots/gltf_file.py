"""Opens a .glb or .gltf with its companion files, as JSON, buffers and images."""

import base64
import json
import re
import struct
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

from ..core.findings import Refusal
from ..core.glb import pack_glb
from ..core.model import Image, Json
from . import intake

# From a self-contained GLB with Draco or meshopt data to a plain one.
Decoder = Callable[[bytes], bytes]

_MESHOPT = ("EXT_meshopt_compression", "KHR_meshopt_compression")
_COMPRESSIONS = {"KHR_draco_mesh_compression": "Draco"} | dict.fromkeys(_MESHOPT, "meshopt")


@dataclass
class GltfFile:
    path: Path
    json: Json
    buffers: list[bytes] = field(default_factory=list)
    images: list[Image | str] = field(default_factory=list)  # a string names one that is missing
    companions: list[Path] = field(default_factory=list)
    unpacked: int = 0  # numbers read so far

    def row(self, table: str, index: int) -> Json:
        if index < 0:
            raise IndexError(f"{table} has no entry {index}")
        return self.json[table][index]

    def view(self, index: int) -> memoryview:
        row = self.row("bufferViews", index)
        start, size = row.get("byteOffset", 0), row["byteLength"]
        data = memoryview(self.buffers[row["buffer"]])[start : start + size]
        if len(data) != size:
            raise ValueError("a buffer view lies outside its buffer")
        return data


def open_gltf(path: Path, decode: Decoder | None = None, companions: list[Path] | None = None) -> GltfFile:
    """`companions` is filled as files are looked for, so it is also right after a Refusal."""
    intake.check_size(path)
    data = path.read_bytes()
    text, binary = _chunks(path, data) if path.suffix.lower() == ".glb" else (data, b"")
    file = GltfFile(path, _document(path, text), companions=[] if companions is None else companions)
    file.buffers = [_buffer(file, row, binary) for row in file.json.get("buffers", ())]
    file.images = [_image(file, row) for row in file.json.get("images", ())]
    compression = next((name for key, name in _COMPRESSIONS.items() if _uses(file, key)), None)
    return _decoded(file, compression, decode) if compression else file


def _uses(file: GltfFile, extension: str) -> bool:
    return extension in file.json.get("extensionsUsed", ())


def _cut_off(name: str, detail: str) -> Refusal:
    return Refusal(f"{name} is cut off: {detail}.", "Save or copy it again.", "file.cut_off")


def _chunks(path: Path, data: bytes) -> tuple[bytes, bytes]:
    if not data.startswith(b"glTF"):
        raise intake.wrong_kind(path, data[:64], "a GLB")
    if len(data) < 20:
        raise _cut_off(path.name, f"it has only {len(data)} bytes")
    version, total, text_size = struct.unpack_from("<III", data, 4)
    if version != 2:
        raise Refusal(f"{path.name} is glTF {version}.", "Export it as glTF 2.0.")
    if len(data) < total:
        raise _cut_off(path.name, f"it has {len(data):,} of its {total:,} bytes")
    return data[20 : 20 + text_size], data[28 + text_size : total]


def _document(path: Path, text: bytes) -> Json:
    try:
        document = json.loads(text)
    except ValueError as error:
        if not text.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
            raise intake.wrong_kind(path, text[:64], "glTF text") from None
        raise Refusal(
            f"{path.name} is cut off or damaged: {error}.", "Save or copy it again.", "file.cut_off"
        ) from None
    if not isinstance(document, dict) or "asset" not in document:
        raise Refusal(f"{path.name} is JSON, but not glTF.", "Export it again.", "file.wrong_kind")
    if not str(document["asset"].get("version", "2")).startswith("2"):
        raise Refusal(f"{path.name} is glTF {document['asset']['version']}.", "Export it as glTF 2.0.")
    return document


def _fetch(file: GltfFile, uri: str) -> bytes | None:
    if uri.startswith("data:"):
        return base64.b64decode(uri.partition(",")[2])
    local = unquote(re.sub(r"^file://(/(?=[A-Za-z]:))?", "", uri))
    if urlsplit(uri).netloc or re.match(r"[/\\]{2}", local):  # to Windows, any two slashes begin a host
        raise Refusal(
            f"{file.path.name} refers to {uri}, and Playset reads nothing from the network.",
            "Save that file beside the model and export again.",
            "file.missing_companion",
        )
    # Many exporters forget to escape their URIs, so a % may be part of the name.
    for reference in dict.fromkeys((local, uri)):
        path = intake.locate(file.path.parent, reference)
        file.companions.append(path)
        if path.is_file():
            intake.check_size(path)
            return path.read_bytes()
    return None


def _buffer(file: GltfFile, row: Json, binary: bytes) -> bytes:
    if any(row.get("extensions", {}).get(key, {}).get("fallback") for key in _MESHOPT):
        return b""
    name = file.path.name if "uri" not in row or row["uri"].startswith("data:") else unquote(row["uri"])
    data = _fetch(file, row["uri"]) if "uri" in row else binary
    if data is None:
        raise Refusal(
            f"{file.path.name} needs {name}, which is missing.",
            "Put it beside the model, or export a single .glb.",
            "file.missing_companion",
        )
    if len(data) < row["byteLength"]:
        raise _cut_off(name, f"its data has {len(data):,} of {row['byteLength']:,} bytes")
    return data


def _image(file: GltfFile, row: Json) -> Image | str:
    uri = row.get("uri", "")
    label = unquote(uri) if uri and not uri.startswith("data:") else row.get("name", "an embedded image")
    data = _fetch(file, uri) if uri else bytes(file.view(row["bufferView"]))
    if data is None:
        return label
    if not (mime := intake.image_mime(data)):
        return f"{label} (not a PNG, JPEG or WebP)"
    return Image(row.get("name") or Path(label).stem, data, mime)


def _decoded(file: GltfFile, compression: str, decode: Decoder | None) -> GltfFile:
    """Has the decoder unpack the geometry. Images stay here; it sees only their numbers."""
    try:
        if decode is None:
            raise Refusal("no decoder is at hand.")
        plain = decode(_single_buffer(file))
    except Refusal as refusal:
        raise Refusal(
            f"{file.path.name} is compressed with {compression} and cannot be decoded: "
            f"{refusal.finding.message}",
            refusal.finding.fix or "Export it without compression.",
            "file.undecodable",
        ) from None
    text, binary = _chunks(file.path, plain)
    document = json.loads(text) | {"asset": file.json["asset"]}
    images = [file.images[int(row["name"])] for row in document.get("images", ())]
    return GltfFile(file.path, document, [binary], images, file.companions)


def _single_buffer(file: GltfFile) -> bytes:
    binary, starts = bytearray(4), []  # the first four bytes stand for every image
    for data in file.buffers:
        starts.append(len(binary))
        binary += data + bytes(-len(data) % 4)
    views = file.json.get("bufferViews", [])
    for view in views:
        packed = next(
            (view["extensions"][key] for key in _MESHOPT if key in view.get("extensions", ())), view
        )
        packed["byteOffset"] = starts[packed["buffer"]] + packed.get("byteOffset", 0)
        packed["buffer"] = view["buffer"] = 0
    images = [
        {"name": str(i), "mimeType": "image/png", "bufferView": len(views)} for i in range(len(file.images))
    ]
    changes = {
        "buffers": [{"byteLength": len(binary)}],
        "bufferViews": [*views, {"buffer": 0, "byteLength": 4}],
        "images": images,
    }
    return pack_glb(file.json | changes, binary)
