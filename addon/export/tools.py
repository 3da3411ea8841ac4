"""Finds Node, and installs the pinned tools that Playset lacks into the per-user cache."""

import contextlib
import hashlib
import importlib.util
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import textwrap
import tomllib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ..core.files import ROOT, cache_folder, locked, move_over, write_atomic
from ..core.findings import Refusal

Say = Callable[[str], None]

OLDEST_NODE = (20, 9)
INSTALL_SECONDS = 600
_GET_NODE = "Install Node.js {}.{} or newer, with npm, from nodejs.org.".format(*OLDEST_NODE)
_NPM_INSTALL = (
    *("install", "--prefix=.", "--ignore-scripts", "--include=optional", "--no-global", "--no-bin-links"),
    *("--no-package-lock", "--no-audit", "--no-fund", "--no-update-notifier", "--loglevel=error"),
    # npm's own patience would keep someone who is offline waiting for minutes.
    *("--fetch-retries=1", "--fetch-retry-mintimeout=500", "--fetch-timeout=30000"),
)


def _digest(parts: Iterable[bytes]) -> str:
    # Git may check files out with either line ending.
    return hashlib.sha256(b"\0".join(parts).replace(b"\r\n", b"\n")).hexdigest()[:12]


def _run(command: list[str], folder: Path | None = None, path: str | None = None) -> str:
    """What a program prints. If it fails, an OSError with its reason."""
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            env=None if path is None else {**os.environ, "PATH": path},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=INSTALL_SECONDS,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except subprocess.TimeoutExpired:
        raise OSError(f"it had not finished after {INSTALL_SECONDS} seconds") from None
    if done.returncode:
        lines = done.stderr.replace("npm error", "").splitlines()
        without_stack = " ".join(line for line in lines if not line.lstrip().startswith("at "))
        reason = textwrap.shorten(without_stack, 250, placeholder=" …")
        raise OSError(reason or f"exit status {done.returncode}")
    return done.stdout.strip()


def _install_once(folder: Path, what: str, fill: Callable[[Path], object], say: Say) -> None:
    """The folder appears whole or not at all, however many processes want it at once."""
    if folder.is_dir():
        return
    partial = folder.with_name(f"{folder.name}.part")
    try:
        with locked(folder.with_name(f"{folder.name}.lock")):
            if folder.is_dir():
                return
            say(f"Installing {what} into {folder}. This happens once.")
            shutil.rmtree(partial, ignore_errors=True)  # left by an install that was killed
            partial.mkdir()
            try:
                fill(partial)
                move_over(partial, folder)
            finally:
                shutil.rmtree(partial, ignore_errors=True)
    except OSError as error:
        raise Refusal(
            f"Could not install {what} into {folder.parent}: {str(error).rstrip('.')}.",
            "Check the network connection and that the folder can be written to, then try again.",
            "tools.install",
        ) from None


def _usual_folders() -> list[Path]:
    """Where installers put Node. A program started from the desktop has none of these on its PATH."""
    home = Path.home()
    if sys.platform == "win32":
        fixed = ("%ProgramFiles%/nodejs", "%NVM_SYMLINK%", "%ProgramFiles%/Volta")
        folders = [Path(os.path.expandvars(folder)) for folder in fixed]
        patterns = ["scoop/apps/nodejs*/current", "AppData/Roaming/fnm/node-versions/*/installation"]
    else:
        folders = [
            Path(root, "bin") for root in ("/opt/homebrew", "/usr/local", "/opt/local", "/usr", "/snap")
        ]
        patterns = [
            ".nvm/versions/node/*/bin",
            ".volta/tools/image/node/*/bin",
            ".asdf/installs/nodejs/*/bin",
            ".local/share/mise/installs/node/*/bin",
            ".local/share/fnm/node-versions/*/installation/bin",
            "Library/Application Support/fnm/node-versions/*/installation/bin",
        ]
    return folders + [found for pattern in patterns for found in sorted(home.glob(pattern), reverse=True)]


@dataclass(frozen=True)
class NodeJs:
    program: str
    version: tuple[int, ...]
    system: str  # such as "darwin-arm64": native libraries are installed for one


def _ask_node(program: str) -> NodeJs | None:
    """Starting Node takes longer than a build with nothing to do, so a good answer is kept on disk."""
    status = os.stat(program)
    note = cache_folder() / "node" / _digest([ascii((program, status.st_mtime_ns, status.st_size)).encode()])
    pattern = r"v(\d+)\.(\d+)\.\S+ (\w+-\w+)"
    try:
        known = note.is_file() and re.search(pattern, note.read_text("utf-8", "replace"))
        question = "process.version + ' ' + process.platform + '-' + process.arch"
        match = known or re.search(pattern, _run([program, "-p", question]))
    except OSError:
        return None
    if not match:
        return None
    node = NodeJs(program, (int(match[1]), int(match[2])), match[3])
    if not known and node.version >= OLDEST_NODE:
        with contextlib.suppress(OSError):  # a read-only cache only costs time
            write_atomic(note, match[0].encode())
    return node


def _programs(name: str, windows_suffix: str, folders: Iterable[str | Path]) -> Iterator[str]:
    """Left to search, Windows would begin in the current folder, which may be that of a downloaded .blend."""
    name += windows_suffix * (sys.platform == "win32")
    places = (os.path.join(folder, name) for folder in folders if os.path.isabs(folder))
    return filter(None, map(shutil.which, places))


def find_node() -> NodeJs:
    """The first Node that is new enough. PLAYSET_NODE names the only one to try."""
    if chosen := os.environ.get("PLAYSET_NODE"):
        programs = [shutil.which(chosen)]
        problem = f"Node.js was not found at {chosen}, which PLAYSET_NODE names."
    else:
        programs = _programs("node", ".exe", [*os.get_exec_path(), *_usual_folders()])
        problem = "Node.js was not found."
    for program in programs:
        if program and (node := _ask_node(os.path.abspath(program))):
            if node.version >= OLDEST_NODE:
                return node
            problem = "Node.js {}.{} at {} is too old.".format(*node.version, program)
    raise Refusal(problem, _GET_NODE, "tools.node")


@dataclass(frozen=True)
class NodeTool:
    """A folder of scripts, with a package.json that pins their libraries."""

    name: str
    title: str
    source: Path

    def _scripts(self) -> dict[str, bytes]:
        return {script.name: script.read_bytes() for script in sorted(self.source.glob("[!.]*.mjs"))}

    def _pins(self) -> bytes:
        return (self.source / "package.json").read_bytes()

    def version(self) -> str:
        return _digest([self._pins(), *self._scripts().values()])

    def folder(self) -> Path:
        """Where the libraries are, or will be, installed."""
        return cache_folder() / f"{self.name}-{_digest([self._pins()])}-{find_node().system}"

    def missing(self) -> str | None:
        try:
            return None if self.folder().is_dir() else f"{self.title} is not installed."
        except Refusal as refusal:
            return str(refusal)

    def install(self, say: Say) -> None:
        node = find_node()
        # npm is a script that looks for Node on the PATH.
        beside = [Path(node.program).parent, Path(node.program).resolve().parent]
        path = os.pathsep.join(map(str, [*beside, *os.get_exec_path()]))
        npm = next(_programs("npm", ".cmd", path.split(os.pathsep)), None)

        def fill(folder: Path) -> None:
            if npm is None:
                raise Refusal(f"Node.js at {node.program} has no npm beside it.", _GET_NODE, "tools.node")
            (folder / "package.json").write_bytes(self._pins())
            _run([npm, *_NPM_INSTALL], folder, path)
            # npm passes over a native library that it failed to fetch, so prove that everything loads.
            _run(self._command(folder, "main.mjs"))

        _install_once(self.folder(), self.title, fill, say)

    def command(self, script: str = "main.mjs") -> list[str]:
        if reason := self.missing():
            raise Refusal(reason, check="tools.missing")
        return self._command(self.folder(), script)

    def _command(self, folder: Path, script: str) -> list[str]:
        # Node looks for libraries from where a script lies, so the scripts run from a copy beside them.
        copies = folder / f"scripts-{self.version()}"
        for name, text in self._scripts().items():
            if not (copies / name).is_file() or (copies / name).read_bytes() != text:
                write_atomic(copies / name, text)
        return [find_node().program, str(copies / script)]


OPTIMIZER = NodeTool("gltf-transform", "glTF Transform", Path(__file__).parent / "node")


def optimizer_missing() -> str | None:
    """Why the optimizer cannot run, or None if it can."""
    return OPTIMIZER.missing()


def install_optimizer(say: Say) -> None:
    """Does nothing, and says nothing, if it is there already."""
    OPTIMIZER.install(say)


def optimizer_version() -> str:
    """Changes whenever the optimizer's output might."""
    return OPTIMIZER.version()


def viewer_script() -> Path:
    """The report's viewer and three.js as one plain script. It is made on first use, beside the optimizer."""
    source = Path(__file__).parent / "viewer"
    parts = [OPTIMIZER.version().encode(), *(path.read_bytes() for path in sorted(source.glob("[!.]*.js")))]
    script = OPTIMIZER.folder() / f"viewer-{_digest(parts)}.js"
    if not script.is_file():
        write_atomic(script, _run([*OPTIMIZER.command("bundle.mjs"), str(source / "main.js")]).encode())
    return script


def pip_command() -> list[str]:
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if uv := os.environ.get("UV") or shutil.which("uv"):  # uv's environments hold no pip
        return [uv, "tool", "run", "--python", sys.executable, "pip"]
    # pip runs straight from the wheel that ensurepip keeps, so nothing is added to Blender's folder.
    bundled = Path(sysconfig.get_path("stdlib"), "ensurepip", "_bundled")
    for folder in (bundled, Path(sysconfig.get_config_var("WHEEL_PKG_DIR") or bundled)):
        for wheel in folder.glob("pip-*.whl"):
            return [sys.executable, str(wheel / "pip")]
    raise Refusal(
        f"This Python ({sys.executable}) has no pip to fetch pygltflib with.",
        "Install uv, or pip for it (python3-pip on Debian and Ubuntu).",
        "tools.install",
    )


def pin_of(wheel: str) -> str:
    return "==".join(Path(wheel).name.split("-")[:2])


def ensure_pygltflib(say: Say) -> Path | None:
    """The folder to add to the module path, or None if pygltflib imports as things are."""
    if importlib.util.find_spec("pygltflib"):
        return None
    # The same versions as the extension carries.
    wheels = tomllib.loads((ROOT / "blender_manifest.toml").read_text("utf-8"))["wheels"]
    pins = [pin_of(wheel) for wheel in wheels]
    folder = cache_folder() / f"pygltflib-{_digest(pin.encode() for pin in pins)}"
    # Pure-Python wheels serve every Blender on the machine, whichever Python it has.
    options = ["--no-deps", "--only-binary=:all:", "--platform=any", "--no-user", "--retries=1", "--quiet"]
    options += ["--disable-pip-version-check", "--no-input"]
    _install_once(
        folder,
        "pygltflib",
        lambda partial: _run([*pip_command(), "install", *options, "--target", str(partial), *pins]),
        say,
    )
    return folder
