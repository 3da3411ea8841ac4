"""Opening artists' files: size limits, what a file really is, and where its companions are."""

import unicodedata
from pathlib import Path

from ..core.findings import Refusal

MAX_FILE_BYTES = 512 * 2**20
MAX_TOML_BYTES = 2**20
MAX_TRIANGLES = 3_000_000

_SIGNATURES = {
    b"glTF": "a GLB",
    b"{": "JSON text, such as a .gltf",
    b"Kaydara FBX Binary": "an FBX",
    b"; FBX": "a text FBX",
    b"BLENDER": "a .blend",
    b"\x28\xb5\x2f\xfd": "a compressed .blend",
    b"\x89PNG": "a PNG image",
    b"\xff\xd8\xff": "a JPEG image",
    b"PK\x03\x04": "a zip archive",
    b"version https://git-lfs": "a Git LFS pointer (run `git lfs pull`)",
    b"<": "a web page or XML",
}


def folded(name: str) -> str:
    """A file name as it is compared: without letter case, or macOS's way of storing accents."""
    return unicodedata.normalize("NFC", name).casefold()


def check_size(path: Path, limit: int = MAX_FILE_BYTES) -> None:
    size = path.stat().st_size
    if size > limit:
        raise Refusal(
            f"{path.name} is {size / 2**20:,.0f} MB; the limit is {limit // 2**20} MB.",
            "Save a smaller file.",
            "file.too_large",
        )


def wrong_kind(path: Path, head: bytes, wanted: str) -> Refusal:
    if not head:
        return Refusal(f"{path.name} is empty.", "Save it again.", "file.empty")
    seems = next((name for magic, name in _SIGNATURES.items() if head.lstrip().startswith(magic)), None)
    return Refusal(
        f"{path.name} is not {wanted}" + (f"; it looks like {seems}." if seems else "."),
        "Give it the right extension, or export it again.",
        "file.wrong_kind",
    )


def image_mime(data: bytes) -> str | None:
    """Of the image formats that glTF can hold."""
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return "image/png"
    if data.startswith(b"\xff\xd8\xff"):
        return "image/jpeg"
    return "image/webp" if data[:4] + data[8:12] == b"RIFFWEBP" else None


def locate(folder: Path, reference: str) -> Path:
    """The file that a model refers to, whatever its letter case or slashes. It may not exist."""
    parts = Path(reference.replace("\\", "/")).parts
    path = folder
    for part in parts:
        if part != ".." and path.is_dir() and not (path / part).exists():
            part = next((p.name for p in sorted(path.iterdir()) if folded(p.name) == folded(part)), part)
        path = path / part
    return path
