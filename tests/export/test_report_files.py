import base64
import hashlib

import pytest
from playset.addon.export import report_files
from playset.addon.export.report import report_html
from playset.addon.export.report_files import FOLDER, ReportFiles
from playset.addon.export.tools import OPTIMIZER
from support.web import installed


@pytest.fixture
def out(tmp_path):
    installed(OPTIMIZER)
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def row(out, name, data):
    (out / name).write_bytes(data)
    facts = {"file": name, "bytes": len(data), "sha256": hashlib.sha256(data).hexdigest()}
    return {"game": "kit", "slot": name, "status": "ok", "findings": []} | facts


def build(out, assets):
    files = ReportFiles(out, assets)
    files.prune()
    return files, {f"{FOLDER}/{path.name}": path.stat().st_mtime_ns for path in (out / FOLDER).glob("*")}


def test_only_what_changed_is_written_and_only_our_own_files_are_removed(out):
    assets = {name: row(out, name, name.encode()) for name in ("a", "bb", "ccc")}
    (out / FOLDER).mkdir()
    (out / FOLDER / "mine.js").write_text("keep")
    first, before = build(out, assets)
    again, after = build(out, assets)
    assert first.changed and not again.changed and after == before
    second, after = build(out, assets | {"a": row(out, "a", b"new")})
    assert second.changed
    assert {name for name, _ in before.items() ^ after.items()} == {first.models["a"], second.models["a"]}
    assert base64.b64encode(b"new") in (out / second.models["a"]).read_bytes()
    assert list(build(out, {})[1]) == [f"{FOLDER}/mine.js"]


def test_a_cut_off_copy_is_made_again_and_three_keeps_its_licence(out):
    assets = {"a": row(out, "a", b"model")}
    files, _ = build(out, assets)
    whole = {name: (out / name).read_bytes() for name in (files.viewer, files.models["a"])}
    for name, data in whole.items():
        (out / name).write_bytes(data[:-3])
    assert build(out, assets)[0].changed
    assert {name: (out / name).read_bytes() for name in whole} == whole
    assert (OPTIMIZER.folder() / "node_modules/three/LICENSE").read_bytes() in whole[files.viewer]


def test_only_the_export_that_a_row_describes_is_taken_in(out, monkeypatch):
    monkeypatch.setattr(report_files, "LARGEST", 10)
    names = ("good", "../outside", "edited", "gone", "far too large")
    assets = {name: row(out, name, name.encode()) for name in names}
    (out / "edited").write_text("EDITED")
    (out / "gone").unlink()
    assert list(build(out, assets)[0].models) == ["good"]


def test_without_the_optimizer_the_page_has_no_script_and_says_why(out, monkeypatch):
    monkeypatch.setenv("PLAYSET_CACHE", str(out.parent / "empty"))
    assets = {"a": row(out, "a", b"model")}
    page = report_html({"assets": assets}, out, ReportFiles(out, assets))
    assert "Pictures only" in page and "is not installed" in page and "<script" not in page
    assert not (out / FOLDER).exists()
