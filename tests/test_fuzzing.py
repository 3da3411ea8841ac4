"""Damaged copies of real files give a result or a refusal, and never any other exception."""

import gzip
import json
import struct
import traceback
import wave
from contextlib import closing

import numpy as np
import pytest
from playset.addon.core.files import ROOT
from playset.addon.core.findings import Refusal
from playset.addon.core.glb import pack_glb, to_glb
from playset.addon.core.images import read_image
from playset.addon.core.png import to_png
from playset.addon.games import GAMES
from playset.addon.games.battle_city.sim.packs import read_pack
from playset.addon.games.monster_block.sim.challenge import from_code
from playset.addon.jobs.prepare import prepare_slot
from playset.addon.play.replay import read_replay
from playset.addon.play.round import Playback
from playset.addon.play.session import Session
from playset.addon.play.sound import files as sound_files
from playset.addon.play.sound.cues import Cue
from playset.addon.play.store import Store
from playset.addon.slots.find import Source
from playset.addon.slots.sheet import Sheet
from playset.addon.slots.tables import read_toml
from playset.addon.ui.toml_text import changed, parsed
from support.fuzzing import JUNK, changed_bytes, changed_values
from support.glb_files import everything
from support.hud import tap, wait
from support.models import biped, crate, material

pytestmark = pytest.mark.soak
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)

SPEC = {"height": 2, "shape": "creature", "pivot": "ground", "clips": ["idle", "run"], "sockets": ["muzzle"]}
SIDECAR = """# Mine
forward = "-Y"
height = 1.8
joint = [0.5, 0.1, 0.5]  # the hinge
drop = ["turret"]
author = "Zoë"
sockets = { muzzle = [0.5, 1, 0.5] }
[clips]
idle = "run"
"""


@pytest.fixture(autouse=True)
def small_thumbnails(monkeypatch):
    monkeypatch.setattr("playset.addon.jobs.prepare._THUMBNAIL", 16)


def survives(path, copies, read):
    """Each place that raises is reported once."""
    faults, read_whole = {}, 0
    for data in copies:
        path.write_bytes(data)
        try:
            read(path)
            read_whole += 1
        except Refusal:
            pass
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1][:2]
            faults.setdefault(place, "".join(traceback.format_exception(error, limit=-3)))
    assert not faults, "\n".join(faults.values())
    assert read_whole, "nothing got past the first check"


def prepare(path, sidecar=None):
    """All that a worker does with an artist's file. Its answer goes into the manifest."""
    into = str(path.with_name("made"))
    json.dumps(
        prepare_slot(into, "a", None, SPEC, sidecar or {}, [str(path)], None, None, {}), allow_nan=False
    )


def chunks(glb):
    (size,) = struct.unpack_from("<I", glb, 12)
    return json.loads(glb[20 : 20 + size]), glb[28 + size :]


def test_a_glbs_json(tmp_path):
    document, binary = chunks(to_glb(everything()))
    copies = (pack_glb(damaged, binary) for damaged in changed_values(document, JUNK, 400))
    survives(tmp_path / "a.glb", copies, prepare)


def test_a_material(tmp_path):
    paint = material(pixels=np.zeros((2, 2, 3)), alphaMode="MASK", alphaCutoff=0.5, emissiveFactor=[0, 0, 1])
    moved = {"KHR_texture_transform": {"scale": [1, 2], "offset": [0, 1], "rotation": 1}}
    use = paint.json["pbrMetallicRoughness"]["baseColorTexture"]
    use |= {"texCoord": 0, "extensions": moved}
    use["index"].sampler = {"wrapS": 33071, "magFilter": 9728}
    paint.json["normalTexture"] = {"index": use["index"], "scale": 1}
    paint.json["extensions"] = {"KHR_materials_emissive_strength": {"emissiveStrength": 2}}
    document, binary = chunks(to_glb(crate(paint=paint)))
    part = {key: document.pop(key) for key in ("materials", "textures", "samplers", "images")}
    copies = (pack_glb(document | damaged, binary) for damaged in changed_values(part, JUNK, 300))
    survives(tmp_path / "a.glb", copies, prepare)


def test_a_glbs_numbers(tmp_path):
    document, binary = chunks(to_glb(everything()))

    def copies():
        for view in document["bufferViews"]:
            for number in (np.nan, 1e30, -1e6):
                end = view["byteOffset"] + view["byteLength"]
                yield pack_glb(document, binary[: end - 4] + struct.pack("<f", number) + binary[end:])

    survives(tmp_path / "a.glb", copies(), prepare)


def test_an_artists_glb(shared, tmp_path):
    survives(tmp_path / "a.glb", changed_bytes((shared / "models" / "fox.glb").read_bytes(), 100), prepare)


@each_game
def test_a_sheet(tmp_path, game):
    sheet = (ROOT / "asset_slots" / game.id / "slots.toml").read_bytes()
    survives(tmp_path / "slots.toml", changed_bytes(sheet, 200), lambda path: Sheet([path]))


def test_a_sidecar_is_read_used_and_edited(tmp_path):
    (model := tmp_path / "a.glb").write_bytes(to_glb(biped()))
    used = set()

    def read(path):
        told = repr(Source(sidecar_file=path).sidecar())
        text = changed(path.read_bytes().decode(), {"forward": "+X", "clips.walk": "b", "height": None})
        assert "+X" in parsed(text).values()
        if told not in used:
            used.add(told)
            prepare(model, read_toml(path))

    survives(tmp_path / "a.toml", changed_bytes(SIDECAR.encode(), 1000), read)


@pytest.mark.parametrize("name", ["classic_stages.json", "text/*"])
def test_a_stage_pack(shared, tmp_path, name):
    real = min((shared / "stages").glob(name))
    survives(tmp_path / real.name, changed_bytes(real.read_bytes(), 400), read_pack)


def test_a_challenge_code(tmp_path):
    code = b"Beat me! block=20270102&amp;beat=12,345"
    survives(tmp_path / "a", changed_bytes(code, 5000), lambda p: from_code(p.read_text("utf-8", "replace")))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture(tmp_path, kind):
    from playset.addon.core import texels

    image = texels.packed("a", to_png(np.arange(192, dtype=np.uint8).reshape(8, 8, 3)))
    image.scale(16, 16)
    image.file_format = kind
    image.save(filepath=str(path := tmp_path / "a"))
    survives(path, changed_bytes(path.read_bytes(), 600), lambda p: texels.decode(read_image(p, "a")[0].data))


def test_a_sound(tmp_path):
    with wave.open(str(path := tmp_path / "a.wav"), "wb") as file:
        file.setparams((2, 2, 22050, 0, "NONE", ""))
        file.writeframes((9000 * np.sin(np.arange(4000) / 9)).astype("<i2").tobytes())
    survives(path, changed_bytes(path.read_bytes(), 2000), lambda p: sound_files.read(p, Cue(np.zeros)))


@each_game
def test_a_replay(tmp_path, game):
    with closing(Session(game, tmp_path)) as session:
        session.assets.wait()
        wait(session)
        session.start(player="bot")
        wait(session, 1)
        packed = session.round.replay().to_bytes()
    copies = [*changed_bytes(packed, 200), *map(gzip.compress, changed_bytes(gzip.decompress(packed), 400))]
    survives(tmp_path / "a.playset", copies, lambda path: Playback(read_replay(path)).skip_to(10**9))


@each_game
def test_settings_and_records(tmp_path, game):
    """Whatever the game asks its memory for is answered with each kind of junk."""

    class Memory(dict):
        def get(self, key, default=None):
            asked.add(key)
            return default

    def visit(memory=None):
        settings = (store := Store(tmp_path)).settings()
        settings.memory = settings.memory if memory is None else memory
        with closing(Session(game, tmp_path / "slots", store, settings=settings)) as session:
            session.assets.wait()
            wait(session, 0.6)
            session.start()
            wait(session)
            tap(session, "ESC")

    def stored(junk):
        yield {"memory": dict.fromkeys(asked, junk), "volume": junk, game.id: {"score": junk}}
        if isinstance(junk, list):
            yield {"keys": {f"{game.id}.{action}": junk for action in game.actions}}

    def read(path):
        path.with_name("records.json").write_bytes(path.read_bytes())
        visit()

    asked = set()
    visit(Memory())
    copies = (json.dumps(table | {"format": 1}).encode() for junk in JUNK for table in stored(junk))
    survives(tmp_path / "settings.json", copies, read)
