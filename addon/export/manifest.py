"""manifest.json: what is in an exports folder."""

import json
import tomllib
from pathlib import Path
from typing import Any

from ..core.files import ROOT
from ..core.findings import Refusal

MANIFEST, REPORT = "manifest.json", "report.html"
FORMAT = 1
Assets = dict[str, dict[str, Any]]


def version() -> str:
    return tomllib.loads((ROOT / "blender_manifest.toml").read_text(encoding="utf-8"))["version"]


def read_assets(out: Path) -> Assets:
    """Empty where there is no manifest or ours is damaged: a build then makes everything again."""
    path = out / MANIFEST
    data = path.read_bytes() if path.is_file() else b""
    if data.strip() and b'"Playset' not in data:
        raise Refusal(f"{path} is not Playset's, and would be overwritten.", "Export to another folder.")
    try:
        manifest = json.loads(data)
        if manifest["format"] > FORMAT:
            raise Refusal(f"{path} is from a newer Playset.", "Update Playset, or export to another folder.")
        return {name: row for name, row in manifest["assets"].items() if _sound(row)}
    except (ValueError, LookupError, TypeError, AttributeError):
        return {}


def _sound(row: dict[str, Any]) -> bool:
    kinds = {"game": str, "slot": str, "status": str, "findings": list}
    return all(type(row.get(key)) is kind for key, kind in kinds.items()) and type(row.get("seed", 0)) is int


def make_manifest(assets: Assets, problems: list[dict[str, Any]]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "generator": f"Playset {version()}",
        "problems": problems,
        "assets": dict(sorted(assets.items())),
    }


def holds(path: Path, manifest: dict[str, Any]) -> bool:
    """Compared without indents, which take Python ten times as long to write."""
    try:
        return json.dumps(json.loads(path.read_bytes())) == json.dumps(manifest)
    except (OSError, ValueError):
        return False


def to_json(manifest: dict[str, Any]) -> bytes:
    return (json.dumps(manifest, indent=2) + "\n").encode()
