"""Play with This: a round opens on the slot's model, and then is the game's own."""

import pytest
from playset.addon.games import GAMES
from playset.addon.play.session import Session
from playset.addon.play.stage.space import from_blender

WIDTH, HEIGHT = 960, 540


def open_on(session, slot):
    session.start(session.view.featuring(session, slot))
    session.held = True  # while the last slot's monster makes way
    for _ in range(4):
        session.frame(0.25, WIDTH, HEIGHT)
    session.held = False
    session.featured, session.round, session.spotlight = slot, None, None
    for _ in range(4):
        session.frame(0.25, WIDTH, HEIGHT)
    copy, stage = session.spotlight.copy, session.stage
    assert slot in (copy.asset.name, copy.asset.name.partition(".")[0])
    if slot not in ("room", "bench"):  # which are all round the camera
        assert session.round.steps == 0
        assert stage.project(from_blender(copy.middle)) == pytest.approx((WIDTH / 2, HEIGHT / 2), abs=2), slot
        edge = [
            at + copy.radius * up for at, up in zip(from_blender(copy.middle), stage.axes[1], strict=True)
        ]
        assert 0 < stage.project(edge)[1] < HEIGHT / 4, slot
    session.key("F7", True)
    for _ in range(5):
        session.frame(0.25, WIDTH, HEIGHT)
    assert session.round.steps > 0
    assert not (session.spotlight.stand_in and stage.shows(session.spotlight.stand_in))


@pytest.fixture
def session(request, tmp_path):
    opened = Session(next(game for game in GAMES if game.id == request.param), tmp_path)
    opened.assets.wait()
    opened.frame(0.0, WIDTH, HEIGHT)
    yield opened
    opened.close()


@pytest.mark.parametrize("session", ["crazy_tanks"], indirect=True)
def test_the_player_gets_the_tank_and_a_shell_is_shown_though_none_flies(session):
    open_on(session, "bolt-body")
    assert session.round.setup["players"] == ["ai", "ai", "person"] and not session.spotlight.stand_in
    open_on(session, "shell")
    assert session.spotlight.stand_in


@pytest.mark.soak
@pytest.mark.parametrize("session", [game.id for game in GAMES], indirect=True)
def test_every_model_comes_before_the_camera(session):
    for slot in session.assets.current:
        open_on(session, slot)
        if slot in ("munch", "bongo", "bolt") and "monster" in session.round.setup:
            assert session.round.setup["monster"] == slot and not session.spotlight.stand_in
