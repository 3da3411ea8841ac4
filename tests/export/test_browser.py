"""The report, opened from disk, and the manual's example, in Chromium."""

import functools
import json
import re
import shutil
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from playset.addon.core.files import ROOT
from playset.addon.export.report_files import FOLDER
from support import models
from support.browser import Browser
from support.cli import playset_json, save
from support.web import WEB_TOOLS

MODES = ("meshopt", "none", "quantize")
ODD = '<b id="odd">a.b & c'
STAGE = "dialog .stage"


def green(picture):
    return picture[..., 1] - picture[..., [0, 2]].max(axis=2) > 40


def build_kit(folder):
    """A biped in each mode, green only by its texture, with an oddly named clip and socket."""
    model = models.biped(cuts=2)
    paint = models.material((1, 1, 1, 1), np.full((64, 64, 3), (20, 200, 40), np.uint8))
    for part in (part for node in model.nodes if node.mesh for part in node.mesh.primitives):
        part.material = paint
    model.clips[-1].name = ODD
    next(node for node in model.nodes if node.name == "hand").name = ODD
    sheet = "".join(f"[{mode}]\ncompress = '{mode}'\nsockets = ['{ODD}']\n" for mode in MODES)
    save(folder / "slots/kit/slots.toml", sheet)
    for mode in MODES:
        save(folder / f"slots/kit/{mode}.glb", model)
    assert playset_json(
        "build", "kit", "--slots", folder / "slots", "--out", folder / "exports", "--jobs", 1
    )["ok"]
    return folder / "exports"


def wait_for_model(page):
    page("waitForSelector", "[role=status]:not(:has-text('Loading'))", {"state": "attached"})
    return page.texts("[role=status]")[0]


def check_report(page, out):
    page.open((out / "report.html").as_uri())
    assert not [url for url in page.requests if "model-" in url]
    page("click", ".open")
    pictures = []
    for mode in MODES:
        assert wait_for_model(page) == "" and page.texts("dialog h3") == [f"kit/{mode}"]
        assert page.texts(".clips button") == ["Rest pose", "idle", "run", ODD]
        page("click", ".clips button")
        pictures.append(page.picture(STAGE))
        assert green(pictures[-1]).mean() > 0.02 and np.abs(pictures[-1] - pictures[0]).mean() < 0.5
        assert page.texts(".socket") == [ODD]
        page("keyboard.press", "ArrowRight")
    wait_for_model(page)
    page("click", ".clips button >> text=run")
    poses, labels = [], set()
    for time in ("0.2", "0.6"):
        page("fill", "dialog input", time)
        poses.append(green(page.picture(STAGE)))
        labels.add(page("getAttribute", ".socket", "style"))
    assert (poses[0] != poses[1]).mean() > 0.005 and len(labels) == 2
    page("keyboard.press", "Escape")
    page("waitForSelector", "canvas", {"state": "detached"})
    page("hover", ".open >> nth=1")
    page("waitForSelector", ".portrait canvas")
    assert (green(page.picture(".view")) != green(page.picture(".view"))).any()  # it turns
    page("click", ".open >> nth=1")
    wait_for_model(page)
    page("click", ".pause")
    page("waitForSelector", ".time:not(:has-text('0.00 /'))")
    assert len(page.texts("canvas")) == 1 and page.texts("#odd") == [] and page.errors == []
    assert all(url.startswith((out.as_uri(), "data:", "blob:")) for url in page.requests)

    shutil.rmtree(out / FOLDER)
    page("keyboard.press", "ArrowRight")
    assert "is missing" in wait_for_model(page)
    page.open((out / "report.html").as_uri())
    assert FOLDER in page.texts("#hint")[0] and page("isVisible", ".thumbnail >> nth=0")


@contextmanager
def serving(folder):
    handler = functools.partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def check_example(page, folder):
    (example,) = re.findall(r"```html\n(.*?)```", (ROOT / "docs/engines.md").read_text("utf-8"), re.DOTALL)
    save(folder / "index.html", example)
    save(folder / "favicon.ico", b"")
    (folder / "node_modules").symlink_to(WEB_TOOLS.folder() / "node_modules")
    arguments = ("--slots", folder / "slots", "--out", folder / "exports", "--compress", "meshopt")
    assert playset_json("build", "monster_block/munch", *arguments)["ok"]
    with serving(folder) as address:
        page.open(address)
        page("waitForSelector", "canvas")
        first, *later = (green(page.picture("canvas")) for _ in range(3))
    assert first.mean() > 0.02 and any((first != other).any() for other in later)
    assert page.errors == []


@pytest.mark.window
def test_the_report_and_the_manuals_example(tmp_path):
    folder = tmp_path / "my game #1 é"
    with Browser() as page:
        check_report(page, build_kit(folder))
        check_example(page, folder)


@pytest.mark.soak
def test_every_built_in_export_is_drawn(built):
    count = len(json.loads((built / "manifest.json").read_bytes())["assets"])
    with Browser() as page:
        page.open((built / "report.html").as_uri())
        page("click", ".open")
        seen = set()
        for _ in range(count):
            assert wait_for_model(page) == ""
            seen |= {name := page.texts("dialog h3")[0]}
            picture = page.picture(STAGE)[10:-10, 10:-10].astype(int)
            assert (np.abs(picture - picture[0, 0]).max(axis=2) > 40).sum() > 50, name
            page("keyboard.press", "ArrowRight")
        assert len(seen) == count and page.errors == []
