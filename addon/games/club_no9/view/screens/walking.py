"""Walking about: the mouse looks, and signs show the way to the tables."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from .....play.hud.hud import Hud
from .....play.hud.pen import BOLD, ROUND, Pen
from .....play.hud.rect import FILL, Rect
from .....play.hud.shapes import faded
from .....play.rules import Event, Inputs, State
from .....play.view import Texts
from ...sim.layout import TABLES
from ..theme import BRASS, IVORY
from .activity import Activity, Steered, lean
from .drawings import MOUSE, Hint, ball, disc, prompt

if TYPE_CHECKING:
    from ..director import Director

LOOK = 0.0026  # radians for each unit that the mouse moves
KEY_LOOK = 2.0  # radians a second, by the arrows
STEEPEST = 1.2
SIGN_HEIGHT = 0.55  # above the cloth
WALK_KEYS = "forward", "left", "back_up", "right"
TABLE_BALLS = {"pool": "8", "snooker": "red"}


class Walking(Activity):
    doings = ("walk",)
    texts: ClassVar[Texts] = {
        "action.walk": ("Walk", "走动", "歩く", "걷기"),
        "action.look": ("Look", "环顾", "見回す", "둘러보기"),
        "coach.walk": ("Walk up to a table", "走到球台旁", "台まで歩こう", "테이블로 걸어가세요"),
        "near.pool": ("Play 8-ball", "打中式八球", "エイトボールで遊ぶ", "8볼 치기"),
        "near.snooker": ("Play snooker", "打斯诺克", "スヌーカーで遊ぶ", "스누커 치기"),
    }

    def __init__(self, director: Director) -> None:
        super().__init__(director)
        self._look, self._walked = Steered(), False

    def inputs(self, actions: Inputs, state: State) -> Inputs:
        (across, down), (right, up) = self.director.take_motion(), self.director.arrows()
        turn = -across * LOOK - right * KEY_LOOK, -down * LOOK + up * KEY_LOOK / 2
        values = {"walk": lean(actions)}
        if look := self._look.move(state["you"][2:4], turn, (math.inf, STEEPEST)):
            values["look"] = look
        self._walked = self._walked or any(values["walk"])
        pressed = actions.pressed & {"use"}
        return Inputs(pressed, pressed, values)

    def notice(self, state: State, events: list[Event], seconds: float) -> None:
        self._look.wait(seconds)

    def draw(self, hud: Hud, state: State, room: Rect) -> None:
        if not self.director.playing:
            return
        disc(hud, hud.area.centre, 5, faded(IVORY, 0.7))
        foot = room.place(room.width, 44, down=0.86)
        if near := state["near"]:
            hud.stamp(prompt, foot, self.director.keys("use"), hud.text(f"near.{near}"))
            return
        if not self._walked:
            hud.stamp(prompt, foot, self.director.keys(*WALK_KEYS), hud.text("coach.walk"))
        chosen = self.director.setup.get("table")
        for name, table in TABLES.items():
            spot = self.session.stage.project(table.world(0, 0, SIGN_HEIGHT))
            if spot and room.inset(70, 24).holds(at := hud.from_pixels(spot)):
                with hud.group(shift=(round(at[0]), round(at[1]))):
                    hud.stamp(_signpost, TABLE_BALLS[name], hud.text(f"table.{name}"), name == chosen)

    def hints(self, state: State) -> Sequence[Hint]:
        text, keys = self.session.text, self.director.keys
        return (keys(*WALK_KEYS), text("action.walk")), ((MOUSE,), text("action.look"))


def _signpost(pen: Pen, name: str, words: str, chosen: bool) -> None:
    pill = Rect.around((0, 0), pen.measure(words, 14, BOLD) + 48, 32)
    if chosen:
        pen.glow(pill, faded(BRASS, 0.6), ROUND, 10)
    pen.box(pill, BRASS if chosen else faded(pen.theme.paper, 0.85), ROUND)
    pen.box(pill, faded(BRASS, 0.6), ROUND, 1)
    mark, rest = pill.inset(5, 0).columns(22, FILL, gap=6)
    ball(pen, mark.centre, 22, name)
    pen.label(rest, words, 14, pen.theme.on_accent if chosen else None, BOLD)
    pen.icon("down", (0, 24), 16, BRASS)
