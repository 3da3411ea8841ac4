"""Saving a slot's file during a round, and a playtest's replay. This file runs inside Blender."""

from pathlib import Path

import bpy

GAME = "monster_block"


def saves(window, slots, model, replay):
    playing, whole = window.module("addon.ui.playing"), Path(model).read_bytes()
    bpy.context.preferences.addons["bl_ext.user_default.playset"].preferences.slots_folder = slots

    def play(**options):
        with window.context():
            bpy.ops.playset.play(**options)
        yield from window.until(
            lambda: playing.visit.session.round and not playing.visit.session.assets.loading
        )
        playing.visit.session.held = True  # however slow the machine, the round does not run out
        return playing.visit.session

    def told(key, shot):
        yield from window.until(lambda: any(n.key == key and n.age > 0.3 for n in session.notices))
        yield from window.shot(shot)
        return any(
            thing.type == "MESH" and thing.data.name == "mine" for thing in session.stage.scene.objects
        )

    session = yield from play(game=GAME, watch=True)
    played, time = session.round, session.round.state["time"]
    path = Path(slots, GAME, f"{played.setup['monster']}.glb")
    path.write_bytes(whole)
    assert (yield from told("models.saved", "live_saved"))
    path.write_bytes(whole[: len(whole) // 2])
    assert (yield from told("problem.kept", "live_broken"))
    path.unlink()
    assert not (yield from told("models.emptied", "live_removed"))
    assert session.round is played and abs(played.state["time"] - time) < 0.05
    playing.leave()
    yield from window.steps()

    session = yield from play(replay=replay)
    yield from told("problem.found", "live_replay")
    steps = session.round.steps
    playing.leave()
    return steps
