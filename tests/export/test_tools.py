"""Finding and installing tools, against stand-in programs that never touch the network."""

import importlib.util
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from playset.addon.core.findings import Refusal
from playset.addon.export import tools
from playset.addon.export.optimizer import Optimizer

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in programs are shell scripts")


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """A machine with no Node and an empty cache. Call it to add a program; each run is logged."""
    monkeypatch.setenv("PLAYSET_CACHE", str(tmp_path / "cache é"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.delenv("PLAYSET_NODE", raising=False)
    monkeypatch.setattr(tools, "_usual_folders", lambda: [tmp_path / "nvm"])

    def add(name, script):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(f'#!/bin/sh\necho "$@" >> "{path}.log"\n{script}\n')
        path.chmod(0o755)
        return lambda: path.with_suffix(".log").read_text().splitlines()

    return add


def test_no_node(machine):
    assert "Node.js was not found" in tools.optimizer_missing()
    for action in (lambda: tools.install_optimizer(print), Optimizer):
        with pytest.raises(Refusal, match=r"nodejs\.org"):
            action()


def test_an_old_node_is_named_and_a_newer_one_off_the_path_is_found(machine):
    machine("bin/node", "echo v20.8.1 linux-x64")
    assert "20.8 at" in tools.optimizer_missing() and "too old" in tools.optimizer_missing()
    machine("nvm/node", "echo v22.1.0 linux-x64")
    assert tools.optimizer_missing() == "glTF Transform is not installed."


def test_node_is_asked_its_version_once(machine):
    runs = machine("bin/node", "echo v20.9.0 linux-x64")
    assert tools.optimizer_missing() == tools.optimizer_missing()
    assert len(runs()) == 1


def test_installs_once_with_no_scripts_and_says_so(machine):
    machine("nvm/node", "echo v22.1.0 linux-x64")
    runs = machine("nvm/npm", "node && test -f package.json")
    said = []
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(tools.install_optimizer, [said.append] * 3))
    assert tools.optimizer_missing() is None
    assert len(said) == 1 and str(tools.OPTIMIZER.folder()) in said[0]
    assert len(runs()) == 1 and "--ignore-scripts" in runs()[0]


@pytest.mark.parametrize(
    ("node", "npm", "reason"),
    [
        ("", "echo 'npm error code ENOTFOUND' >&2; exit 1", "ENOTFOUND"),
        ("test $1 = -p || { echo 'no sharp' >&2; exit 1; }", "", "no sharp"),
        ("", None, "no npm"),
    ],
)
def test_a_failed_install_gives_its_reason_and_leaves_nothing(machine, node, npm, reason):
    machine("bin/node", f"echo v22.1.0 linux-x64; {node}")
    if npm is not None:
        machine("bin/npm", npm)
    with pytest.raises(Refusal, match=reason):
        tools.install_optimizer(print)
    assert "not installed" in tools.optimizer_missing()
    assert not [path for path in tools.cache_folder().glob("gltf*") if path.is_dir()]


def test_the_version_covers_scripts_and_pins_but_not_line_endings(tmp_path):
    tool, versions = tools.NodeTool("tool", "Tool", tmp_path), []
    for pins, script in [(b"{}", b"a\n"), (b"{}", b"a\r\n"), (b"{}", b"b\n"), (b"{ }", b"b\n")]:
        (tmp_path / "package.json").write_bytes(pins)
        (tmp_path / "main.mjs").write_bytes(script)
        versions.append(tool.version())
    assert versions[0] == versions[1] and len(set(versions)) == 3


def test_pygltflib_is_installed_only_where_it_is_missing(machine, tmp_path, monkeypatch):
    said = []
    assert tools.ensure_pygltflib(said.append) is None
    runs = machine("bin/python", "")
    monkeypatch.setattr(sys, "executable", str(tmp_path / "bin" / "python"))
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: name == "pip")
    folder = tools.ensure_pygltflib(said.append)
    assert folder.is_dir() and tools.ensure_pygltflib(said.append) == folder
    assert len(said) == len(runs()) == 1 and "pygltflib==" in runs()[0]


def test_importing_tools_is_light():
    script = "import sys, playset.addon.export.tools; print({'numpy', 'bpy', 'pygltflib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
