"""Monster Block's screens, and what its keys mean."""

from __future__ import annotations

import math
import random
from typing import TYPE_CHECKING, cast

from ....play.hud import screens
from ....play.hud.hud import Hud
from ....play.rules import Event, Inputs, Setup
from ..sim.challenge import from_code, to_code, todays_block
from ..sim.numbers import MONSTERS
from . import menus
from .create import CREATE, create_dialog
from .feedback import Feedback
from .home import home
from .playing import playing

if TYPE_CHECKING:
    from ....play.session import Session

CAMERA_YAW = math.atan2(35, 41)  # from the city towards the camera
OTHER_BLOCKS = range(1, 100_000)  # short enough to tell a friend, and never a date


class Director:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.monster: str = session.memory.recall("monster", MONSTERS[0], MONSTERS)
        self.block = todays_block()
        self.beat: int | None = None
        self._feedback: tuple[object, Feedback] | None = None  # with the round that it is for
        self._tried: set[str] = set()

    def first_setup(self) -> Setup:
        return _setup(self.block, self.monster, self.beat)

    def inputs(self, actions: Inputs) -> Inputs:
        held, (across, down) = actions.held, self.session.hud.stick
        across += ("right" in held) - ("left" in held)
        down += ("down" in held) - ("up" in held)
        length, sin, cos = max(1.0, math.hypot(across, down)), math.sin(CAMERA_YAW), math.cos(CAMERA_YAW)
        move = round((across * cos + down * sin) / length, 3), round((down * cos - across * sin) / length, 3)
        used = held & {"claw", "grab", "stomp"}
        for action in sorted((used | {"move"} if any(move) else used) - self._tried):
            self._tried.add(action)
            self.session.note("first_action", action=action)
        return Inputs(used, actions.pressed & used, {"move": move})

    def frame(self, hud: Hud, events: list[Event], seconds: float) -> None:
        session, played = self.session, self.session.round
        if played is None:
            return
        if session.screen == "play":
            if not self._feedback or self._feedback[0] is not played:
                self._feedback = played, Feedback(played.setup["seed"])
            self._feedback[1].take(played.state, events, seconds)
            playing(session, played.state, played.setup.get("beat"), self._feedback[1])
        elif session.filming:
            menus.end_title(session, played.setup, played.summary)
        elif hud.dialog == screens.SETTINGS:
            screens.settings_dialog(session)
        elif hud.dialog == CREATE:
            create_dialog(session, self.monster)
        elif session.screen == "title":
            home(self)
        elif session.screen == "pause":
            menus.pause(self, played.state)
        else:
            menus.result(self, played.setup, played.summary)

    # What the buttons do

    def play(self, player: str = "person") -> None:
        self._tried = set()
        self.session.start(self.first_setup(), player)

    def go_home(self) -> None:
        self.session.home(self.first_setup())

    def choose(self, monster: str) -> None:
        if monster != self.monster:
            self.monster = monster
            self.session.memory.keep({"monster": monster})
            self.session.note("monster", monster=monster)
            self.go_home()

    def another_block(self) -> None:
        self.block, self.beat = random.choice(OTHER_BLOCKS), None
        self.go_home()

    def paste_challenge(self) -> None:
        if found := from_code(self.session.desk.paste()):
            self.block, self.beat = found
            self.go_home()
        self.session.tell("challenge.taken" if found else "challenge.missing")

    def copy_challenge(self) -> None:
        if played := self.session.round:
            self.session.desk.copy(to_code(played.setup["seed"], played.summary.get("score", 0)))
            self.session.note("share", what="challenge")
            self.session.tell("challenge.copied")

    def retry(self) -> None:
        """The block on show, which may be that of someone else's replay."""
        if played := self.session.round:
            self.block, self.beat = played.setup["seed"], played.setup.get("beat")
        self.play()


def featuring(session: Session, slot: str) -> Setup:
    director = cast(Director, session.director)
    director.monster = slot if slot in MONSTERS else director.monster
    return director.first_setup()


def _setup(block: int, monster: str, beat: int | None) -> Setup:
    return {"seed": block, "monster": monster} | ({} if beat is None else {"beat": beat})
