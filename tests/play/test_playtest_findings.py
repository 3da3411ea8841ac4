"""Models that load well and play badly: each kind of problem names its slot, and leaves a replay."""

import itertools
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from playset.addon.core.model import Node
from playset.addon.games import GAMES
from playset.addon.play.assets import Assets
from playset.addon.play.playtest import LEAD_SECONDS, playtest
from playset.addon.play.replay import read_replay
from playset.addon.play.round import Playback
from playset.addon.play.session import Session
from support.cli import playset, playset_json, save
from support.models import box, crate, material, objects

BY_ID = {game.id: game for game in GAMES}
AHEAD = 'forward = "+Z"'


def tank(gun, muzzle=None):
    hull = box((1.4, 0.8, 1), (0, 0.4, 0), material())
    model = objects(hull=hull, gun=box((0.1, 0.1, gun), (0, 0.7, 0.5 + gun / 2), material()))
    model.nodes += [Node("muzzle", None, np.array(muzzle))] if muzzle else []
    return model


def built_in_robot():
    return (
        Assets(BY_ID["workbench_robot"], Path("no slots"), blends=False)
        .wait()
        .built_in["robot"]
        .glb.read_bytes()
    )


def test_a_problems_replay_opens_just_before_it_in_the_state_of_that_step(tmp_path):
    rules = replace(BY_ID["battle_city"].load("sim.rules").RULES, longest=10, endless=True)
    hull = {"bounds": {"min": [-0.7, 0, -0.7], "max": [0.7, 1, 0.7]}, "sockets": {"muzzle": [0, 0.5, 0]}}
    (problem,) = playtest("battle_city", rules, range(1, 2), {"player": hull}, 10, replays=tmp_path)[
        "problems"
    ]
    assert (problem["kind"], problem["slot"]) == ("muzzle", "player")
    replay = read_replay(Path(problem["replay"]))
    assert replay.opens_at == problem["step"] - LEAD_SECONDS * rules.rate and "player" in replay.remark
    jumped, watched = Playback(replay), Playback(replay)
    events = [watched.skip_to(step) for step in range(replay.opens_at + 1)]
    assert jumped.skip_to(replay.opens_at) == [*itertools.chain(*events)] and jumped.state == watched.state


def test_play_needs_a_game_or_a_sound_replay(tmp_path):
    assert playset("play").returncode == 2
    assert "damaged" in playset("play", "--replay", save(tmp_path / "a.playset", "junk")).stderr


@pytest.mark.soak
@pytest.mark.parametrize(
    ("kind", "game", "slot", "model", "sidecar"),
    [
        ("muzzle", "battle_city", "player", lambda: tank(0.2, (0.0, 0.4, 0.0)), AHEAD),
        ("penetrating", "battle_city", "player", lambda: tank(1.2), AHEAD),
        ("unreachable", "workbench_robot", "jar", lambda: crate((0.08, 0.5, 0.08)), "height = 0.5"),
        ("stuck", "workbench_robot", "robot", built_in_robot, "height = 0.1"),
    ],
)
def test_each_kind_is_found_in_a_model_that_causes_it(tmp_path, kind, game, slot, model, sidecar):
    slots = tmp_path / "slots"
    save(slots / game / f"{slot}.glb", model())
    save(slots / game / f"{slot}.toml", sidecar)
    found = playset_json("playtest", game, "--rounds", 1, "--slots", slots, "--out", tmp_path)["problems"]
    (problem,) = (p for p in found if (p["kind"], p["slot"]) == (kind, slot))
    replay = read_replay(Path(problem["replay"]))
    with closing(Session(BY_ID[game], slots, replay=replay)) as session:
        session.assets.wait()
        session.frame(0.0, 960, 540)
        assert 0 <= problem["step"] - session.round.steps <= LEAD_SECONDS * replay.rate
        assert problem["message"] in session.notices[-1].values["reason"]


@pytest.mark.soak
@pytest.mark.parametrize("game", BY_ID)
def test_the_built_in_models_cause_none(tmp_path, game):
    assert playset_json("playtest", game, "--slots", tmp_path, "--out", tmp_path)["problems"] == []
