"""Saving a slot's files while a round goes on, and while `build --watch` waits."""

import json
import queue
import subprocess
import sys
import time
from contextlib import closing

import bpy
import numpy as np
import pytest
from playset.addon.core.glb import to_glb
from playset.addon.core.png import to_png
from playset.addon.games import GAMES
from playset.addon.jobs.watching import Watcher
from playset.addon.play.round import rerun
from playset.addon.play.session import Session
from playset.addon.play.stage.puppet import Puppet
from support.cli import save
from support.models import biped, crate, material

GAME = GAMES[0]
WEDGE = "mtllib w.mtl\nusemtl a\nv -1 0 -1\nv 1 0 -1\nv 0 3 -1\nv 0 0 1\nvt 0 0\n" + "".join(
    f"f {a}/1 {b}/1 {c}/1\n" for a, b, c in ("132", "124", "234", "314")
)


def test_the_watcher_reports_saves_renames_and_removals_and_nothing_else(tmp_path):
    slots, seen = tmp_path / "slots", queue.SimpleQueue()
    model, texture = slots / "game" / "hero.glb", save(tmp_path / "elsewhere.png", "a")
    with closing(Watcher(slots, lambda top: top.name == "game", seen.put)) as watcher:
        watcher.follow([texture])
        save(slots / "other" / "hero.glb", "a")
        for act, path in (
            (lambda: save(model, "a"), model),
            (lambda: save(model.with_name(".part"), "b").replace(model), model),
            (lambda: save(texture, "bb"), texture),
            (lambda: save(model, crate()), model),
            (model.unlink, model),
        ):
            act()
            assert seen.get(timeout=30) == {path}


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    with closing(Session(GAME, tmp_path_factory.mktemp("slots"), live=True)) as session:
        session.assets.wait()
        session.frame(0.0, 960, 540)
        session.start({"seed": 4, "monster": "munch"}, "bot")
        yield session


def told(session, name, content):
    """What the game says to a file being saved, or with None removed."""
    session.frame(0.2, 960, 540)
    session.notices, before, deadline = [], session.round, time.monotonic() + 120
    path = session.slots / GAME.id / name
    path.unlink() if content is None else save(path, content)
    while not session.notices:
        assert time.monotonic() < deadline
        time.sleep(0.03)
        session.frame(0.0, 960, 540) if session.assets.pending else None
    assert session.round is before
    return session.notices[-1].key


def test_a_model_follows_its_file_and_a_broken_save_leaves_the_last_good_one(session):
    def height():
        return session.assets.models["city_decor"]["bounds"]["max"][1]

    whole = to_glb(crate((1, 2, 1)))
    assert told(session, "city_decor.glb", whole) == "models.saved"
    good = session.assets.current["city_decor"].glb
    assert told(session, "city_decor.glb", whole[:-40]) == "problem.kept"
    assert "city_decor.glb" in session.notices[-1].values["reason"]
    assert session.assets.current["city_decor"].glb == good and height() == 2
    assert told(session, "city_decor.glb", crate((1.2, 2, 1))) == "models.saved"
    assert told(session, "city_decor.toml", "height = 1.5") == "models.saved" and height() == 1.5
    assert told(session, "city_decor.toml", "height =") == "problem.kept" and height() == 1.5
    assert told(session, "city_decor.toml", None) == "models.saved" and height() == 2
    assert told(session, "city_decor.glb", None) == "models.emptied" and not session.assets.own
    assert rerun(session.round.replay(), session.rules).state_hash() == session.round.state_hash()


def test_a_light_model_is_made_in_place_and_leaves_the_artists_namesakes_alone(session):
    def saved(width):
        assert told(session, "city_decor.glb", crate((width, 2, 1), material())) == "models.saved"
        session.frame(0.0, 960, 540)
        return set(bpy.data.user_map())

    theirs, scene = bpy.data.objects.new("crate", None), bpy.context.scene
    things = list(scene.objects)
    first, asset = saved(1.3), session.assets.current["city_decor"]
    assert not asset.blend and theirs.name == "crate" and list(scene.objects) == things
    puppet = Puppet(session.stage, asset)
    assert puppet.objects["crate"].data.materials[0]
    puppet.remove()
    assert len(saved(1.4)) == len(first)
    asset, garbled = session.assets.current["city_decor"], crate(paint=material(pixels=np.ones((8, 8, 3))))
    garbled.images[0].data = garbled.images[0].data.replace(b"IDAT", b"IDAX")
    assert told(session, "city_decor.glb", garbled) == "problem.kept"
    assert session.assets.current["city_decor"].glb == asset.glb
    assert told(session, "city_decor.glb", None) == "models.emptied"
    bpy.data.objects.remove(theirs)


@pytest.mark.soak
def test_a_monster_a_texture_and_the_sheet_are_followed_too(session):
    assert told(session, "munch.glb", biped()) == "models.saved"
    assert session.round.sim.monster.measured.corners and not session.round.sim.problems()
    red, blue = (to_png(np.full((8, 8, 3), colour, np.uint8)) for colour in ((255, 0, 0), (0, 0, 255)))
    save(session.slots / GAME.id / "_art" / "paint.png", red)
    save(session.slots / GAME.id / "w.mtl", "newmtl a\nmap_Kd _art/paint.png\n")
    assert told(session, "city_decor.pine.obj", WEDGE) == "models.saved"
    first = session.assets.current["city_decor.pine"].glb
    for broken in (blue[:-20], b"", None):
        assert told(session, "_art/paint.png", broken) == "problem.kept"
        assert session.assets.current["city_decor.pine"].glb == first
    assert told(session, "_art/paint.png", blue) == "models.saved"
    assert told(session, "slots.toml", "[munch") == "problem.kept"
    assert told(session, "slots.toml", "[munch]\nheight = 3.0") == "models.saved"
    assert session.round.sim.monster.height == pytest.approx(3, abs=0.01)


@pytest.mark.soak
def test_build_watch_exports_each_save_and_keeps_the_export_of_a_broken_one(tmp_path):
    slots, out = tmp_path / "slots", tmp_path / "out"
    save(slots / "mine" / "slots.toml", "[box]")
    model = save(slots / "mine" / "box.glb", crate())
    main = "import sys; from playset.pipeline.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", main, "build", "mine", "--watch", "--slots", slots, "--out", out]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as child:

        def built():
            assert any(line.startswith("Watching") for line in child.stderr)
            row = json.loads((out / "manifest.json").read_text())["assets"]["mine/box"]
            return row["status"], row["triangles"]

        try:
            assert built() == ("ok", 12)
            for content, row in (
                (crate(cuts=2), ("ok", 48)),
                (b"glTF", ("stale", 48)),
                (crate(), ("ok", 12)),
            ):
                save(model, content)
                assert built() == row
        finally:
            child.terminate()
