"""Writes the extension's zip."""

import io
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from importlib import metadata
from pathlib import Path

from ..addon.core.files import ROOT, cache_folder, write_atomic
from ..addon.core.findings import Refusal
from ..addon.export.tools import pin_of, pip_command

MANIFEST = "blender_manifest.toml"
SHIPPED = (MANIFEST, "__init__.py", "addon/**/*", "pipeline/**/*", "asset_slots/*/slots.toml")
LITTER = {"__pycache__", "node_modules", "package-lock.json"}


def package(out: Path) -> Path:
    """Writes playset-VERSION.zip into the folder `out`. The same source gives the same bytes."""
    manifest = tomllib.loads((ROOT / MANIFEST).read_text(encoding="utf-8"))
    contents = {path.as_posix(): (ROOT / path).read_bytes() for path in shipped_files()}
    contents["LICENSE"] = _licence().encode()
    for wheel in _wheels([Path(entry).name for entry in manifest["wheels"]]):
        contents[f"wheels/{wheel.name}"] = wheel.read_bytes()

    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in sorted(contents):
            entry = zipfile.ZipInfo(name)  # dated 1980
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, contents[name], zipfile.ZIP_DEFLATED)
    path = out / f"{manifest['id']}-{manifest['version']}.zip"
    write_atomic(path, data.getvalue())
    return path


def shipped_files() -> list[Path]:
    """Playset's own files, relative to its root."""
    found = (path.relative_to(ROOT) for pattern in SHIPPED for path in ROOT.glob(pattern) if path.is_file())
    return [path for path in found if not any(part in LITTER or part[0] == "." for part in path.parts)]


def _licence() -> str:
    beside = ROOT / "LICENSE"
    if beside.is_file():
        return beside.read_text(encoding="utf-8")
    text = metadata.distribution("playset").read_text("licenses/LICENSE")
    assert text, "Playset's wheel carries its licence"
    return text


def _wheels(names: list[str]) -> list[Path]:
    folder = cache_folder() / "wheels"
    missing = [name for name in names if not (folder / name).is_file()]
    if missing:
        print(f"Downloading {len(missing)} wheels into {folder}", file=sys.stderr)
        folder.mkdir(parents=True, exist_ok=True)
        pins = [pin_of(name) for name in missing]
        # Only whole files reach the cache, whatever interrupts the download.
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            pure_python = ["--only-binary", ":all:", "--platform", "any"]
            command = [*pip_command(), "download", "--no-deps", *pure_python, "--dest", scratch, *pins]
            done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
            if done.returncode:
                cause = done.stderr.strip().rpartition("\n")[2]
                raise Refusal(f"The extension's wheels could not be downloaded: {cause}")
            for name in missing:
                Path(scratch, name).replace(folder / name)
    return [folder / name for name in names]
