"""Revolver roulette's panel: the six chambers, the odds, and the rounds won."""

import math
from collections.abc import Sequence
from typing import ClassVar

from .....play.hud.hud import Hud
from .....play.hud.pen import BOLD, HEAVY, MIDDLE, Pen
from .....play.hud.rect import FILL, Rect
from .....play.hud.shapes import Colour, faded
from .....play.rules import Event, Inputs, State
from .....play.view import Texts
from ...sim.bar.revolver import CHAMBERS, TRIGGERS, YOU
from ..screens.calls import Call
from ..screens.drawings import LEFT_BUTTON, Hint, disc, plate, prompt
from ..theme import BRASS, FLAME, FOUL, MINT, NEON
from .screen import BarScreen

_HEAT = (MINT, MINT, BRASS, FLAME, FOUL, NEON)  # by pull


class RevolverScreen(BarScreen):
    doings = ("revolver",)
    _calling = False
    texts: ClassVar[Texts] = {
        "near.revolver": ("Play toy roulette", "玩玩具轮盘", "おもちゃのルーレット", "장난감 룰렛 하기"),
        "revolver.rule": (
            "One chamber hides a flag. Whoever pops it loses.",
            "有一格藏着小旗，打出来的人就输。",
            "旗は 1 つだけ。出した人の負け。",
            "한 칸에 깃발이 있어요. 터뜨리면 집니다.",
        ),
        "revolver.spin": ("Spin the cylinder", "转动转轮", "シリンダーを回す", "실린더 돌리기"),
        "revolver.again": ("Spin again", "再转一次", "もう一度回す", "다시 돌리기"),
        "revolver.pull": ("Pull the trigger", "扣动扳机", "引き金を引く", "방아쇠 당기기"),
        "revolver.house": ("House", "庄家", "お店", "하우스"),
        "revolver.turn.0": ("Your pull", "轮到你", "あなたの番", "내 차례"),
        "revolver.turn.1": ("The house pulls", "轮到庄家", "お店の番", "하우스 차례"),
        "revolver.next": ("Next pull", "下一次", "次の一回", "다음 차례"),
        "revolver.odds": ("1 in {left}", "{left} 分之 1", "{left} 分の 1", "{left}분의 1"),
        "revolver.chance": (
            "{share}% for the flag",
            "出旗概率 {share}%",
            "旗の確率 {share}%",
            "깃발 확률 {share}%",
        ),
        "revolver.found": ("The flag came out", "小旗出来了", "旗が出た", "깃발이 나왔어요"),
        "revolver.pulls": ("On pull {pulls}", "第 {pulls} 次", "{pulls} 回目", "{pulls}번째"),
        "revolver.lost.0": ("The house wins", "庄家赢了", "お店の勝ち", "하우스 승리"),
        "revolver.lost.1": ("You win!", "你赢了！", "あなたの勝ち！", "이겼습니다!"),
    }

    def inputs(self, actions: Inputs, state: State) -> Inputs:
        pressed = actions.pressed & {*TRIGGERS, "back"}
        return Inputs(pressed, pressed)

    def notice(self, state: State, events: list[Event], seconds: float) -> None:
        for kind, data in events:
            if kind == "revolver.bang":
                words = self.session.text(f"revolver.lost.{data['player']}")
                self.director.calls.say(Call(words, colour=FOUL if data["player"] == YOU else MINT))
                self._calling = True
        if self._calling and state["revolver"][0] != "bang":  # the prompt takes its place
            self._calling = False
            self.director.calls.say(None)

    def draw(self, hud: Hud, state: State, room: Rect) -> None:
        (phase, player, pulls), text = state["revolver"], hud.text
        pulls = 0 if phase == "idle" else pulls
        if found := phase in ("bang", "over"):
            words = (
                text("revolver.found"),
                text("revolver.pulls", pulls=pulls),
                text(f"revolver.lost.{player}"),
            )
        else:
            left = CHAMBERS - pulls
            whose = "revolver.next" if phase in ("idle", "spin", "click") else f"revolver.turn.{player}"
            odds = text("revolver.odds", left=left), text("revolver.chance", share=round(100 / left))
            words = text(whose), *odds
        panel, rule = room.place(400, 112, down=0).rows(84, FILL, gap=4)
        names = text("who.you"), text("revolver.house")
        hud.stamp(
            _panel,
            panel,
            words,
            pulls,
            found,
            -1 if phase == "idle" else player,
            names,
            state["revolver.wins"],
        )
        if phase in ("idle", "spin") and not any(state["revolver.wins"]):
            hud.stamp(_rule, rule, text("revolver.rule"))
        self.director.call_room = room.inset(6)
        if self.director.playing and (action := _action(state)):
            hud.stamp(
                prompt, room.place(room.width, 44, down=0.99), self.director.keys("shoot"), text(action)
            )

    def own_hints(self, state: State) -> Sequence[Hint]:
        action = _action(state)
        return [((LEFT_BUTTON,), self.session.text(action))] if action else []


def _action(state: State) -> str:
    """The text for what a press would do now, if anything."""
    phase, player, _ = state["revolver"]
    if (phase, player) == ("ready", YOU):
        return "revolver.pull"
    return {"idle": "revolver.spin", "over": "revolver.again"}.get(phase, "")


def _rule(pen: Pen, rect: Rect, words: str) -> None:
    pen.box(rect, faded(pen.theme.paper, 0.8), 12)
    pen.label(rect, words, 13, align=MIDDLE)


def _panel(
    pen: Pen,
    rect: Rect,
    words: tuple[str, str, str],
    pulls: int,
    found: bool,
    player: int,
    names: tuple[str, str],
    wins: tuple[int, int],
) -> None:
    plate(pen, rect, 16)
    you, drum, odds, house = rect.inset(8).columns(62, 68, FILL, 62, gap=12)
    for side, cell in enumerate((you, house)):
        lit = side == player and not found
        pen.box(cell, BRASS if lit else pen.theme.well, 10)
        name, score = cell.inset(2, 7).rows(18, FILL)
        pen.label(name, names[side], 12, pen.theme.on_accent if lit else pen.theme.faint, BOLD, MIDDLE)
        pen.label(score, str(wins[side]), 26, pen.theme.on_accent if lit else None, HEAVY, MIDDLE)
    heat = NEON if found else _HEAT[pulls]
    _drum(pen, drum, pulls, found, heat)
    first, second, third = odds.rows(17, FILL, 17)
    pen.label(first, words[0], 13, face=BOLD)
    pen.label(second, words[1], 26, heat, HEAVY)
    pen.label(third, words[2], 12, pen.theme.faint)


def _drum(pen: Pen, rect: Rect, pulls: int, found: bool, heat: Colour) -> None:
    """Clockwise from the top. A chamber that was tried is hollow, and those that may hold the flag ask."""
    disc(pen, rect.centre, rect.height, pen.theme.well)
    disc(pen, rect.centre, rect.height, BRASS, 1.5)
    disc(pen, rect.centre, 7, BRASS)
    for n in range(CHAMBERS):
        angle = math.tau * n / CHAMBERS
        at = rect.centre[0] + 20 * math.sin(angle), rect.centre[1] - 20 * math.cos(angle)
        if n == pulls - 1 if found else n >= pulls:
            disc(pen, at, 17, heat if found or n == pulls else faded(heat, 0.55))
            pen.label(Rect.around(at, 17, 17), "!" if found else "?", 12, pen.theme.paper, HEAVY, MIDDLE)
        else:
            disc(pen, at, 17, pen.theme.backdrop)
