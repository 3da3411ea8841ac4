"""Live swap in a real window, with the installed zip."""

from dataclasses import replace
from pathlib import Path

import pytest
from playset.addon.games.monster_block.sim.rules import RULES
from playset.addon.play.playtest import play_round
from support.cli import save
from support.models import biped
from support.monster_block import models

pytestmark = pytest.mark.window


def test_a_saved_file_shows_in_the_round_and_a_playtests_replay_opens_at_its_moment(profile, tmp_path):
    (tmp_path / "slots" / "monster_block").mkdir(parents=True)
    figure = biped()
    figure.node("body").mesh.name = "mine"
    played = play_round("monster_block", replace(RULES, longest=35), 1, models())[0].replay()
    replay = replace(played, remark="bongo: The monster is inside building 3.", opens_at=2000)
    step = profile.window(
        Path(__file__).with_name("live_scenarios.py"),
        "saves",
        (640, 480),
        slots=tmp_path / "slots",
        model=save(tmp_path / "figure.glb", figure),
        replay=save(tmp_path / "found.playset", replay.to_bytes()),
    )
    assert 2000 <= step < played.steps
