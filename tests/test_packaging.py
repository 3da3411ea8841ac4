"""The wheel, the sdist and the extension's zip hold Playset whole, and work away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tomllib
import zipfile
from email import message_from_bytes
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename
from playset.addon.core.findings import Refusal
from playset.pipeline import package as packaging
from support.tools import blender, need

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
MANIFEST = tomllib.loads((ROOT / "blender_manifest.toml").read_text(encoding="utf-8"))
LITTER = (
    "addon/core/__pycache__/model.cpython-311.pyc",
    "addon/export/node_modules/left/index.js",
    "addon/export/package-lock.json",
    "addon/.DS_Store",
    "asset_slots/monster_block/munch.glb",
    "asset_slots/monster_block/munch.toml",
    "exports/manifest.json",
)


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=300, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def uv():
    return need("uv", shutil.which("uv"))


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A git repository of the source, and the files that must ship. Its work tree is then littered."""
    folder = tmp_path_factory.mktemp("source")
    need("git", shutil.which("git"))
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    names = [name for name in listed.split("\0") if (ROOT / name).is_file()]
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
    for step in (("init",), ("add", "."), ("commit", "-m", "Source")):
        run(*git, *step, cwd=folder)
    for name in LITTER:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("litter")
    shipped = {"__init__.py", "blender_manifest.toml"}
    shipped |= {name for name in names if name.startswith(("addon/", "pipeline/"))}
    shipped |= {name for name in names if name.startswith("asset_slots/") and name.endswith("/slots.toml")}
    return folder, shipped


@pytest.fixture(scope="module")
def dist(uv, source, tmp_path_factory):
    out = tmp_path_factory.mktemp("dist")
    run(uv, "build", "--python", sys.executable, "--sdist", "--wheel", "--out-dir", out, source[0])
    return out


def test_there_is_one_version_and_one_pygltflib():
    assert MANIFEST["version"] == PROJECT["version"]
    pins = {"{}=={}".format(*parse_wheel_filename(Path(wheel).name)[:2]) for wheel in MANIFEST["wheels"]}
    assert next(pin for pin in PROJECT["dependencies"] if pin.startswith("pygltflib")) in pins


def test_the_zip_holds_the_source_and_no_litter(source, tmp_path, monkeypatch):
    monkeypatch.setattr(packaging, "ROOT", source[0])
    with zipfile.ZipFile(packaging.package(tmp_path)) as archive:
        wheels = {wheel.removeprefix("./") for wheel in MANIFEST["wheels"]}
        assert set(archive.namelist()) == source[1] | wheels | {"LICENSE"}


def test_the_zips_wheels_need_nothing_that_it_lacks(tmp_path):
    held, needed = {}, []
    with zipfile.ZipFile(packaging.package(tmp_path)) as archive:
        for entry in MANIFEST["wheels"]:
            name, version, _, tags = parse_wheel_filename(Path(entry).name)
            assert {tag.platform for tag in tags} == {"any"}
            held[name] = version
            with zipfile.ZipFile(archive.open(entry.removeprefix("./"))) as wheel:
                about = wheel.read(next(n for n in wheel.namelist() if n.endswith(".dist-info/METADATA")))
            needed += map(Requirement, message_from_bytes(about).get_all("Requires-Dist", []))
    needed = [wanted for wanted in needed if not wanted.marker or wanted.marker.evaluate({"extra": ""})]
    assert needed
    assert all(held[canonicalize_name(wanted.name)] in wanted.specifier for wanted in needed)


def test_blender_accepts_the_zip(tmp_path):
    env = os.environ | {"BLENDER_USER_RESOURCES": str(tmp_path / "profile")}
    assert "Success" in run(
        blender(), "--command", "extension", "validate", packaging.package(tmp_path), env=env
    )


def test_a_failed_download_is_explained_and_caches_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYSET_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(
        packaging, "pip_command", lambda: [sys.executable, "-c", "raise SystemExit('offline')"]
    )
    with pytest.raises(Refusal, match="could not be downloaded: offline"):
        packaging.package(tmp_path)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


@pytest.mark.install
def test_the_wheel_and_the_sdist_hold_the_source_and_no_litter(source, dist):
    with zipfile.ZipFile(next(dist.glob("*.whl"))) as wheel:
        names = {name.removeprefix("playset/") for name in wheel.namelist() if ".dist-info/" not in name}
    assert names == source[1]
    with tarfile.open(next(dist.glob("*.tar.gz"))) as sdist:
        names = {member.name.partition("/")[2] for member in sdist if member.isfile()}
    assert names >= source[1] | {"LICENSE", "pyproject.toml"}
    assert not names & set(LITTER)


@pytest.mark.install
@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_installed_elsewhere_it_builds_and_packages(origin, uv, source, dist, tmp_path):
    wanted = next(dist.glob("*.whl")) if origin == "wheel" else f"git+{source[0].as_uri()}"
    venv = tmp_path / "venv"
    run(uv, "venv", "--python", sys.executable, venv)
    run(uv, "pip", "install", "--python", venv, wanted)
    playset = Path(sysconfig.get_path("scripts", "venv", {"base": venv})) / "playset"

    run(playset, "build", "monster_block/bolt", cwd=tmp_path)
    assert (tmp_path / "exports/monster_block/bolt.glb").read_bytes().startswith(b"glTF")
    assert json.loads((tmp_path / "exports/manifest.json").read_bytes())

    # With an empty cache, the first has to download in an environment that has no pip.
    cache = {"PLAYSET_CACHE": str(tmp_path / "cache")} if origin == "wheel" else {}
    run(playset, "package", "--out", "zip", cwd=tmp_path, env=os.environ | cache)
    with zipfile.ZipFile(next((tmp_path / "zip").glob("*.zip"))) as archive:
        assert set(archive.namelist()) > source[1] | {"LICENSE"}
