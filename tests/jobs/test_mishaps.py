"""A build that is killed, cancelled or cannot write leaves every export whole, and the manifest true."""

import errno
import itertools
import json
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from playset.addon.core import files
from playset.addon.core.files import file_hash
from playset.addon.export import tools
from playset.addon.jobs.build import Build, Request
from playset.addon.jobs.workers import Workers
from support.cli import checks, playset, playset_json, save
from support.fuzzing import JUNK, changed_values
from support.models import crate

SLOTS = ("a", "b")


def hashes(folder):
    return {path.relative_to(folder): file_hash(path) for path in folder.rglob("*") if path.is_file()}


class Kit:
    """Exports of two slots, whose files have since changed."""

    def __init__(self, folder, workers):
        self.slots, self.out, self._kept = folder / "slots", folder / "out", folder / "kept"
        self._workers = workers
        save(self.slots / "kit" / "slots.toml", '["*"]')
        self.new, self.old = self._exports(2), self._exports(1)
        shutil.copytree(self.out, self._kept)
        self.fill(2)

    def _exports(self, size):
        self.fill(size)
        assert self.build().ok
        return hashes(self.out)

    def fill(self, size):
        for number, name in enumerate(SLOTS, 1):
            save(self.slots / "kit" / f"{name}.glb", crate((size, number, 1), cuts=size))

    def reset(self):
        shutil.rmtree(self.out)
        shutil.copytree(self._kept, self.out)

    def build(self, target="kit"):
        return Build(Request(self.slots, self.out, (target,)), [], self._workers).run()

    def command(self, *more):
        return ["build", "kit", "--slots", str(self.slots), "--out", str(self.out), "--jobs", "1", *more]

    def assert_whole(self):
        """Returns the manifest's rows."""
        now = hashes(self.out)
        for path in (path for path in self.old if path.parts[0] == "kit"):
            assert now[path] in (self.old[path], self.new[path])
        rows = json.loads((self.out / "manifest.json").read_bytes())["assets"]
        assert len(rows) == len(SLOTS)
        for row in rows.values():
            if "sha256" in row:
                assert now[Path(row["file"])] == row["sha256"]
                assert (self.out / row["source_file"]).stat().st_size == row["source_bytes"]
            else:
                assert (row["status"], checks(row)) == ("stale", ["export.unfinished"])
        return rows

    def assert_mends(self):
        assert self.build().ok and hashes(self.out) == self.new


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    with Workers() as workers:
        yield Kit(tmp_path_factory.mktemp("mishaps"), workers)


@pytest.fixture
def kit(made):
    made.reset()
    return made


def test_the_folder_is_sound_between_any_two_renames(kit, monkeypatch):
    seen, replace = set(), os.replace

    def look_first(source, target):
        if Path(target).is_relative_to(kit.out):
            seen.update(row["status"] for row in kit.assert_whole().values())
        replace(source, target)

    monkeypatch.setattr(os, "replace", look_first)
    kit.assert_mends()
    assert seen == {"ok", "stale"}


@pytest.mark.soak
def test_a_build_that_is_stopped_changes_nothing(kit):
    work = Build(Request(kit.slots, kit.out, ("kit",)), [])
    assert work.run(lambda done, total, latest: done and work.cancel()).cancelled
    assert hashes(kit.out) == kit.old


def fill_disk(kit, monkeypatch, failing):
    """Whether a write failed. They are counted from 0, and one that fails stops half way."""
    count, write, failed = itertools.count(), Path.write_bytes, []

    def write_or_fail(path, data):
        if failing(next(count)):
            failed.append(path)
            write(path, data[: len(data) // 2])
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, data)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", write_or_fail)
        outcome = kit.build()
    if any(path.is_relative_to(kit.out) for path in failed):
        assert not outcome.ok and "No space left" in str((outcome.problems, outcome.assets))
    assert not [*kit.out.rglob("*.part")]
    kit.assert_whole()
    return bool(failed)


def test_a_full_disk_changes_nothing(kit, monkeypatch):
    assert fill_disk(kit, monkeypatch, lambda n: n >= 3) and hashes(kit.out) == kit.old


@pytest.mark.soak
@pytest.mark.parametrize("fails", [int.__eq__, int.__le__], ids=["once", "from then on"])
def test_a_full_disk_at_each_write(kit, monkeypatch, fails):
    for first in itertools.count():
        if not fill_disk(kit, monkeypatch, lambda n, first=first: fails(first, n)):
            break
        kit.assert_mends()
        kit.reset()
    assert first > 10


@pytest.mark.soak
@pytest.mark.parametrize("limit", [0, 500, 3000, 100_000])
def test_workers_and_node_meet_a_full_disk(kit, limit):
    resource = pytest.importorskip("resource")
    done = playset(
        *kit.command("--force"), preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
    )
    assert done.returncode == 1
    kit.assert_whole()
    kit.assert_mends()


@pytest.mark.soak
@pytest.mark.parametrize("folder", [".", "kit", "kit/source"])
def test_a_read_only_folder_changes_no_export(kit, folder):
    (kit.out / folder).chmod(0o555)
    try:
        if os.access(kit.out / folder, os.W_OK):
            pytest.skip("modes bind neither root nor Windows")
        outcome = kit.build()
    finally:
        (kit.out / folder).chmod(0o755)
    assert [checks(row) for row in outcome.assets.values()] == [["file.system"]] * 2 and not outcome.written
    assert all(row["sha256"] == kit.old[Path(row["file"])] for row in kit.assert_whole().values())


@pytest.mark.soak
@pytest.mark.parametrize(("refusals", "status"), [(2, "ok"), (3, "stale")])
def test_an_export_that_another_program_has_open_on_windows(kit, monkeypatch, refusals, status):
    count, replace = itertools.count(), os.replace

    def refuse(source, target):
        if target == kit.out / "kit" / "a.glb" and next(count) < refusals:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", refuse)
    monkeypatch.setattr(files, "_PATIENCE", (0, 0))
    kit.build()
    assert [row["status"] for row in kit.assert_whole().values()] == [status, "ok"]


def start(kit, prelude=""):
    code = f"import os, sys\n{prelude}\nfrom playset.pipeline.cli import main\nsys.exit(main())"
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return subprocess.Popen([sys.executable, "-c", code, *kit.command("--force")], **quiet)


@pytest.mark.soak
def test_a_kill_at_any_moment(kit):
    began = time.monotonic()
    assert start(kit).wait() == 0
    seconds = time.monotonic() - began
    for share in range(1, 21):
        kit.reset()
        with start(kit) as child:
            time.sleep(seconds * share / 20)
            child.kill()
        kit.assert_whole()
        kit.assert_mends()


@pytest.mark.soak
def test_a_kill_at_each_rename(kit):
    for number in itertools.count():
        hook = f"lambda event, _, n=iter(range(999)): event == 'os.rename' and next(n) == {number}"
        if start(kit, f"sys.addaudithook({hook} and os.kill(os.getpid(), 9))").wait() == 0:
            break
        kit.assert_whole()
        kit.assert_mends()
        kit.reset()
    assert number > 10


@pytest.mark.soak
def test_builds_of_the_same_slots_at_once(kit):
    with ThreadPoolExecutor(3) as pool:
        assert all(r["ok"] for r in pool.map(lambda _: playset_json(*kit.command("--force")), range(3)))
    assert hashes(kit.out) == kit.new


@pytest.mark.soak
def test_any_damage_to_the_manifest_is_mended_or_named(kit):
    kit.assert_mends()
    path = kit.out / "manifest.json"
    for damaged in changed_values(json.loads(path.read_bytes()), JUNK, 600):
        path.write_text(json.dumps(damaged))
        outcome = kit.build("kit/a")
        assert outcome.ok or "manifest.json" in outcome.problems[0].message


@pytest.mark.parametrize("damage", [b"", b"\xff\0"])
def test_a_damaged_note_of_nodes_version_is_made_again(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("PLAYSET_CACHE", str(tmp_path))
    node = tools.find_node()
    [note] = (tmp_path / "node").iterdir()
    note.write_bytes(damage)
    assert tools.find_node() == node


@pytest.mark.soak
@pytest.mark.skipif(sys.platform == "win32", reason="no file there can have this name")
def test_a_hostile_name_stays_text(tmp_path):
    name = "$(touch ran) `touch ran`; \x1b[2J <img src=x onerror=alert(1)>"
    save(tmp_path / "slots" / "kit" / "slots.toml", '["*"]')
    save(tmp_path / "slots" / "kit" / f"{name}.glb", crate())
    done = playset("build", "kit", "--slots", "slots", "--out=-out", cwd=tmp_path)
    assert done.returncode == 0 and "\x1b" not in done.stdout + done.stderr
    assert (tmp_path / "-out" / "kit" / f"{name}.glb").is_file() and not [*tmp_path.rglob("ran")]
    assert "<img src=x" not in (tmp_path / "-out" / "report.html").read_text("utf-8")


# Blender's module can hang as it exits with a text open.
ARMED = """
import bpy, os
text = bpy.data.texts.new("setup.py")
text.write("open('script ran', 'w')")
text.use_module = True
cube, scene = bpy.data.objects["Cube"], bpy.context.scene
for block, path in ((cube, "location"), (cube.active_material, "diffuse_color"), (scene, "gravity")):
    block.driver_add(path, 0).driver.expression = "len([open('driver ran', 'w')])"
bpy.ops.wm.save_as_mainfile(filepath={path!r})
os._exit(0)
"""
TRUSTING = "import bpy, os; bpy.ops.wm.open_mainfile(filepath={path!r}, use_scripts=True); os._exit(0)"


@pytest.mark.soak
def test_a_blend_in_a_slot_runs_nothing_that_it_would_if_trusted(tmp_path):
    path = str(save(tmp_path / "slots" / "kit" / "slots.toml", "[a]").with_name("a.blend"))
    subprocess.run([sys.executable, "-c", ARMED.format(path=path)], cwd=tmp_path, check=True)
    assert playset_json("build", "kit", "--slots", "slots", cwd=tmp_path)["ok"]
    assert not [*tmp_path.rglob("* ran")]
    subprocess.run([sys.executable, "-c", TRUSTING.format(path=path)], cwd=tmp_path, check=True)
    assert len([*tmp_path.glob("* ran")]) == 2
