"""Baked scenes: their keys, their changing meshes, and their pictures beside the game's own."""

import json
import subprocess
import sys

import bpy
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playset.addon.core.findings import Refusal
from playset.addon.games import GAMES
from playset.addon.play.bake import keys, limits, meshes
from playset.addon.play.bake.scene import SIZE, bots_round, seek
from playset.addon.play.bake.watcher import Watcher
from playset.addon.play.film.order import Order
from playset.addon.play.film.shoot import Shoot
from playset.addon.play.hud.canvas import read_image
from playset.addon.play.session import Session
from playset.addon.play.stage import shapes
from playset.addon.play.stage.crowd import Crowd
from playset.addon.play.stage.effects import Effects
from playset.addon.play.stage.space import move_points
from playset.addon.play.stage.stage import Stage
from playset.addon.play.store import Settings
from playset.pipeline.cli import main
from support import baked, models
from support.cli import save

PICTURE = 320, 180


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.floats(-5, 5), min_size=1, max_size=300))
def test_thinned_keys_stay_near_every_frame(steps):
    frames, values = np.arange(len(steps)), np.cumsum(steps)[:, None]
    kept = keys.thinned(frames, values, 0.5)
    assert abs(np.interp(frames, frames[kept], values[kept, 0]) - values[:, 0]).max() <= 0.5


def test_a_straight_run_takes_two_keys_and_waves_a_few_shapes():
    frames = np.arange(100)
    assert keys.thinned(frames, frames[:, None] * 0.3, 1e-4).tolist() == [0, 99]
    x = np.linspace(0, 9, 50)
    waves = [np.column_stack([x, x, np.sin(x + frame / 7)]) for frame in range(500)]
    morph = meshes.Morph(0, waves[0], np.zeros(0))
    for frame, points in enumerate(waves):
        morph.see(frame, points)
    assert len(morph._changes) == 2


@pytest.mark.parametrize(
    ("start", "end", "words"), [(700, None, "past the end"), (5, 5, "later"), (0, None, "at most")]
)
def test_a_wrong_range_is_refused(start, end, words):
    with pytest.raises(Refusal, match=words):
        limits.span(650, start, end, 30)


def visible_points(scene):
    """Of all that a scene draws, as Blender works it out."""
    with bpy.context.temp_override(scene=scene, view_layer=scene.view_layers[0]):
        graph = bpy.context.evaluated_depsgraph_get()
    found = []
    for each in graph.object_instances:
        thing, matrix = each.object, np.array(each.matrix_world)
        if thing.type == "MESH" and thing.instance_type != "FACES":
            mesh = thing.data
            points = meshes.points_of(mesh) @ matrix[:3, :3].T + matrix[:3, 3]
            faces = [points[list(face.vertices)] for face in mesh.polygons]
            found += [
                face.mean(axis=0) for face in faces if np.ptp(face, axis=0).max() > 0.02 and face[0, 2] > -500
            ]
    return np.array(found)


def test_objects_crowds_particles_and_changing_meshes_come_back():
    before, stage = set(bpy.data.user_map()), Stage("Trial")
    try:
        effects, watcher, wanted = Effects(stage, Settings(), counts=(4, 1, 3, 1, 2)), Watcher(stage), {}
        box, dough = (stage.add(name, stage.mesh(name, shapes.block())) for name in ("box", "dough"))
        crowd, points = (
            Crowd(stage, "crowd", [(5, 0, 0), (9, 1, 2)], [0.3, 2.0]),
            meshes.points_of(dough.data),
        )
        stage.add("member", stage.mesh("member", shapes.block().moved((1, 0, 0))), crowd.thing)
        for frame in range(1, 19):
            stage.place(box, (frame, 3, 0), frame / 5, 0 if 5 < frame < 10 else 1.0)
            if frame == 12:
                box.data = stage.mesh("other", shapes.block().scaled(2))
            if frame % 8 == 2:
                for pool in (effects.chunks, effects.stars):
                    effects.burst(pool, (0, 9, 0), 3, ["#ff0000", "#00ff00"], size=1, life=0.4, speed=4)
                effects.strokes.ring((0, -5, 0), 3, 0.5, 0.3, "#ffffff")
            effects.update(1 / 30)
            crowd.resize(np.array([1, frame / 9 * (frame > 4)]))
            move_points(dough.data, points * np.float32(1 + np.sin(frame) / 2) + np.float32(frame > 8))
            watcher.see()
            if frame % 4 == 3:
                wanted[frame] = visible_points(stage.scene)
        scene = bpy.data.scenes.new("Baked")
        list(watcher.build(scene.collection))
        for frame, expected in wanted.items():
            scene.frame_set(frame)
            apart = np.linalg.norm(visible_points(scene)[:, None] - expected, axis=2)
            assert max(apart.min(axis=0).max(), apart.min(axis=1).max()) < 0.08, frame
    finally:
        stage.close()
        bpy.data.batch_remove(set(bpy.data.user_map()) - before)


def test_a_bake_has_the_model_that_was_played_or_says_why_not(tmp_path):
    game, figure = GAMES[0], models.biped()
    figure.node("body").mesh.name = "mine"
    file = save(tmp_path / game.id / "bongo.glb", figure)  # whom seed 1 plays
    session = Session(game, tmp_path)
    try:
        session.assets.wait()
        session.frame(0.0, *SIZE)
        replay = bots_round(session, 1, 1).to_bytes()
        file.write_bytes(b"half saved")
        played = session.sharing._order("bake", replay=replay, end=0.1)
    finally:
        session.close()
    afresh = Order("bake", game=game.module, slots=tmp_path, settings={}, replay=replay, end=0.1)
    for order, fallen in ((played, []), (afresh, ["bongo"])):
        (blend := tmp_path / "round.blend").write_bytes(order.run())
        with bpy.data.libraries.load(str(blend)) as (held, _):
            assert ("mine" in held.meshes) == (not fallen)
        assert [slot for slot, _ in order.fallbacks] == fallen


def test_the_command_keeps_a_file_that_is_there(tmp_path, capsys):
    (out := tmp_path / "lit.blend").write_bytes(b"work")
    assert main(["bake", "monster_block", "--out", str(out)]) == 1
    assert "--force" in capsys.readouterr().err
    assert out.read_bytes() == b"work"


@pytest.mark.soak
@pytest.mark.parametrize(("name", "shot"), [*((game.id, None) for game in GAMES), ("club_no9", 2)])
def test_a_blender_without_playset_shows_what_the_game_did(name, shot, tmp_path):
    game, blend = next(game for game in GAMES if game.id == name), tmp_path / "round.blend"
    (start, end), frames = (0, 2) if shot else (6, 11), (25, 55) if shot else (45, 145)
    options = ["--shot", str(shot)] if shot else []
    with Shoot(game, tmp_path, True, Settings(look="rich"), None, True, tmp_path) as on_set:
        session = on_set.session
        on_set.load(*SIZE)
        replay = bots_round(session, 1, 30 if shot else end)
    (file := tmp_path / "round.playset").write_bytes(replay.to_bytes())
    options += ["--start", str(start), "--end", str(end), "--slots", str(tmp_path), "--out", str(blend)]
    assert main(["bake", str(file), *options]) == 0
    with Shoot(game, tmp_path, True, Settings(look="rich"), replay, True, tmp_path) as on_set:
        session = on_set.session
        on_set.load(*SIZE)
        list(seek(session, shot) if shot else ())
        for step in range(start * 30 + frames[-1]):
            session.frame(1 / 30 if step else 0.0, *SIZE)
            if (frame := step + 1 - start * 30) in frames:
                baked.photograph(session.stage.scene, tmp_path / f"game-{frame}.png", PICTURE)
    job = json.dumps([str(blend), str(tmp_path), PICTURE, frames])
    said = subprocess.check_output([sys.executable, baked.__file__, job], text=True)
    facts = json.loads(said.partition("@ ")[2].splitlines()[0])
    assert (facts["needs"], facts["frames"]) == ([], (end - start) * 30 + 1)

    def differing(a, b):
        a, b = (read_image(f"{tmp_path}/{each}.png")[..., :3].astype(float) for each in (a, b))
        blocks = (a - b).reshape(PICTURE[1] // 4, 4, -1, 4, 3).mean(axis=(1, 3))
        return (abs(blocks).max(axis=2) > 0.08 * a.max()).mean()

    shares = [differing(f"game-{frame}", f"baked-{frame}") for frame in frames]
    print(name, shares, facts)
    assert max(shares) < 0.01
    assert max(shares) < differing(f"game-{frames[0]}", f"baked-{frames[1]}") / 4
    data = Order("glb", blend=blend).run()
    gltf = json.loads(data[20 : 20 + int.from_bytes(data[12:16], "little")])
    (clip,) = gltf["animations"]
    assert len(clip["channels"]) > 3
    assert gltf["cameras"]
    assert max(gltf["accessors"][s["input"]]["max"][0] for s in clip["samplers"]) == pytest.approx(
        end - start, abs=0.1
    )
