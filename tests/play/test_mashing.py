"""Whatever is done to a game's window, it raises nothing and leaves the open file as it was."""

import os
from collections import Counter
from contextlib import closing
from types import SimpleNamespace
from unittest.mock import Mock, patch

import pytest
from playset.addon.games import GAMES
from playset.addon.play.clock import LONGEST_FRAME
from playset.addon.play.desk import Desk
from playset.addon.play.host.events import Events
from playset.addon.play.replay import read_replay
from playset.addon.play.session import Session
from playset.addon.play.store import Store
from support.hud import VIEWS
from support.mashing import Masher
from support.snapshot import changes, snapshot

SEED = int(os.environ.get("PLAYSET_SEED", 1))
SIZES = (*VIEWS, (64, 48, 1), (2000, 40, 1), (40, 1200, 2))
FRAMES = (0.0, 1 / 144, 1 / 60, 1 / 30, 0.1, 0.1, LONGEST_FRAME, 3.0)
CLIPBOARD = ("", "hello", "9" * 5000, "<b>{0}%s\x00\n猫")


def lead_in(session, dice):
    """The bot plays a new round up to a place that chance would seldom reach, such as a bar game."""
    session.start(session.rules.setup(dice.randrange(1000)))
    bot = session.rules.bot(session.round.sim, 1)
    with patch.object(session.director, "inputs", lambda _: bot()):
        for _ in range(round(dice.uniform(0, 70) / LONGEST_FRAME)):
            session.frame(LONGEST_FRAME, 960, 540)


def mash(game, folder, seconds, seed):
    """Seconds spent on each screen. Only those of play count towards the end."""
    before, masher, spent = snapshot(), Masher(seed), Counter()
    pick, chance = masher.random.choice, masher.random.random
    desk = Desk(paste=lambda: pick(CLIPBOARD))
    with closing(Session(game, folder / "slots", Store(folder / "player"), desk)) as session:
        session.assets.wait()
        events, size, lead_at = Events(session, Mock()), (960, 540, 1), 150
        while spent["play"] < seconds:
            assert spent.total() < 60 + 10 * seconds, f"stuck in the menus: {spent}"
            if spent["play"] > lead_at:
                lead_at += 50
                lead_in(session, masher.random)
            if chance() < 0.01:
                size = pick(SIZES)
            region, passed = SimpleNamespace(x=0, y=0, width=size[0], height=size[1]), pick(FRAMES)
            session.frame(passed, *size)
            events.follow_grab(region)
            spent[session.screen] += min(passed, LONGEST_FRAME)
            for event in masher.events(session):
                events.take(event, region)
            session.sharing.cancel()  # films take minutes
            session.leaving = False
            if session.screen != "play" and chance() < 0.002 and (kept := [*folder.rglob("*.playset")]):
                session.watch(read_replay(max(kept)))
    assert changes(before, snapshot()) == []
    return spent


def test_a_few_seconds(tmp_path):
    assert mash(GAMES[0], tmp_path, 5, SEED)["play"] >= 5


@pytest.mark.soak
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_ten_minutes(game, tmp_path):
    print(dict(mash(game, tmp_path, 600, SEED)))
