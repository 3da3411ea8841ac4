"""High or low's controls and panels: the two calls, the shake's gauge, and what the dice came to."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from .....play.hud.easing import clamp, overshoot
from .....play.hud.hud import Hud
from .....play.hud.pen import BOLD, HEAVY, MIDDLE, ROUND, Pen
from .....play.hud.rect import FILL, Rect
from .....play.hud.shapes import Colour, faded
from .....play.rules import Event, Inputs, State
from .....play.view import Texts
from ...models.bar.dice import FIELDS, PATTERNS, RED_FACES
from ...sim.activity import clamped
from ...sim.numbers import DT
from ..screens.activity import lean
from ..screens.calls import Call
from ..screens.drawings import MOUSE, Hint, Keys, disc, hint, hint_width, plate, prompt
from ..theme import BRASS, FOUL, IVORY, JET, MINT, SNOOKER_COLOURS
from .dice import on_mat
from .screen import BarScreen

if TYPE_CHECKING:
    from ..director import Director

SHAKE = 0.0009  # metres for each unit that the mouse moves
KEY_SHAKE = 1.6  # metres a second
POINTING = 30.0  # how far the mouse goes to a side before it points at that call
CALL_KEYS = {"low": "left", "high": "right"}
_GO = {"shoot", "charge", "use"}


class DiceScreen(BarScreen):
    doings = ("dice",)
    texts: ClassVar[Texts] = {
        "near.dice": ("Play high or low", "玩骰盅猜大小", "大小で遊ぶ", "주사위 대소 하기"),
        "dice.title": ("High or low", "猜大小", "大小", "대소"),
        "dice.low": ("Low", "小", "小", "소"),
        "dice.high": ("High", "大", "大", "대"),
        "dice.ask": (
            "Call the total of three dice",
            "猜三颗骰子的点数和",
            "3 個の合計を当てよう",
            "세 주사위의 합을 맞히세요",
        ),
        "dice.shake": ("Shake", "摇骰", "振る", "흔들기"),
        "dice.lift": ("Lift the cup", "开盅", "カップを開ける", "컵 열기"),
        "dice.won": ("You win", "猜中了", "当たり", "맞혔습니다"),
        "dice.lost": ("The house wins", "庄家赢", "親の勝ち", "하우스 승"),
        "dice.triple": (
            "Three alike: the house wins",
            "豹子，庄家通吃",
            "ゾロ目は親の勝ち",
            "트리플: 하우스 승",
        ),
        "dice.wins": ("Won", "猜中", "当たり", "적중"),
        "dice.run": ("In a row", "连胜", "連勝", "연승"),
        "dice.helped": ("A little more shaking first", "再摇一摇", "もう少し振ります", "조금 더 흔듭니다"),
        "dice.nudged": (
            "Cocked die: a nudge",
            "骰子斜了，轻敲一下",
            "傾いたので軽く揺らします",
            "기울어서 살짝 칩니다",
        ),
        "dice.again": (
            "Cocked die: shake again",
            "骰子斜了，重摇",
            "傾いたので振り直し",
            "기울어서 다시 흔듭니다",
        ),
    }

    def __init__(self, director: Director) -> None:
        super().__init__(director)
        self._pointer = self._age = 0.0  # the mouse, from left to right; the result's age
        self._arrow_held = True  # one that is still down from shaking or walking makes no call

    @property
    def _pointed(self) -> str:
        return "" if abs(self._pointer) < POINTING else "high" if self._pointer > 0 else "low"

    def inputs(self, actions: Inputs, state: State) -> Inputs:
        (across, down), arrows = self.director.take_motion(), self.director.arrows()
        pressed, values, go = set(actions.pressed & {"back"}), {}, bool(actions.pressed & _GO)
        if state["dice"][0] == "call":
            self._pointer = clamped(self._pointer + across, -2 * POINTING, 2 * POINTING)
            pressed |= {call for call, key in CALL_KEYS.items() if key in actions.pressed}
            if arrows[0] and not self._arrow_held:
                pressed.add("high" if arrows[0] > 0 else "low")
            if go and self._pointed:
                pressed.add(self._pointed)
        else:
            self._pointer = 0.0
            right, up = (
                KEY_SHAKE * (key * DT + arrow) for key, arrow in zip(lean(actions), arrows, strict=True)
            )
            if any(by := (right + SHAKE * across, up - SHAKE * down)):
                values["shake"] = by
            pressed |= {"lift"} if go else set()
        self._arrow_held = bool(arrows[0])
        return Inputs(frozenset(pressed), frozenset(pressed), values)

    def notice(self, state: State, events: list[Event], seconds: float) -> None:
        self._age += seconds
        text, say = self.session.text, self.director.calls.say
        for kind, data in events if state["at"] == "dice" else ():
            if kind == "dice_result":
                self._age = 0.0
                say(None)
            elif kind == "dice_lift":
                say(None)
            elif kind == "dice_helped":
                say(Call(text("dice.helped")))
            elif kind == "dice_cocked":
                say(Call(text("dice.again" if data["again"] else "dice.nudged")))

    def draw(self, hud: Hud, state: State, room: Rect) -> None:
        (phase, call), read, keys = state["dice"], state["dice.read"], self.director.keys
        wins, rounds, run, _ = state["dice.score"]
        rows = (hud.text("dice.wins"), f"{wins} / {rounds}"), (hud.text("dice.run"), str(run))
        hud.stamp(_tally, room.place(136, 82, 0, 0), hud.text("dice.title"), rows)
        self.director.call_room = room.place(room.width, 44, down=0)
        foot = room.place(room.width, 44, down=0.98)
        for side, x in FIELDS.items():
            spot = self.session.stage.project(on_mat((x, 0, 0.135)))
            if spot and (phase == "call" or (side == call and phase != "open")):
                across, down = hud.from_pixels(spot)
                at = clamped(across, room.x + 70, room.right - 70), min(down + 14, foot.centre[1])
                lit = side == (self._pointed if phase == "call" else call)
                with hud.group(shift=(round(at[0]), round(at[1]))):
                    hud.stamp(_call, keys(CALL_KEYS[side]) * (phase == "call"), hud.text(f"dice.{side}"), lit)
        if phase == "call" and read:
            card = room.place(290, 82, down=0)
            with hud.group(
                clamp(self._age / 0.12), zoom=0.8 + 0.2 * overshoot(self._age / 0.3), about=card.centre
            ):
                hud.stamp(
                    _result, card, read[:3], hud.text(f"dice.{read[3]}"), MINT if read[3] == "won" else FOUL
                )
        elif phase == "call":
            hud.stamp(_question, room.place(290, 40, down=0), hud.text("dice.ask"))
        elif phase == "shake" and state["dice.mixed"] < 1:
            hud.stamp(_gauge, foot.place(200, 44), hud.text("dice.shake"), round(state["dice.mixed"], 2))
        elif phase == "shake":
            hud.stamp(prompt, foot, keys("shoot"), hud.text("dice.lift"))

    def own_hints(self, state: State) -> Sequence[Hint]:
        text, keys = self.session.text, self.director.keys
        if state["dice"][0] == "call":
            return [(keys(key), text(f"dice.{call}")) for call, key in CALL_KEYS.items()]
        shake = text("dice.shake")
        return ((MOUSE,), shake), (keys("left", "right"), shake), (keys("shoot"), text("dice.lift"))


def _tally(pen: Pen, rect: Rect, title: str, rows: Sequence[tuple[str, str]]) -> None:
    plate(pen, rect)
    head, *lines = rect.inset(12, 8).rows(24, FILL, FILL)
    pen.label(head, title, 15, BRASS, HEAVY)
    for line, (name, value) in zip(lines, rows, strict=True):
        pen.label(line, name, 13, pen.theme.faint)
        pen.label(line, value, 14, face=BOLD, align=1)


def _call(pen: Pen, keys: Keys, words: str, lit: bool) -> None:
    width = hint_width(pen, (keys, words), 18) if keys else pen.measure(words, 18, HEAVY)
    pill = Rect.around((0, 0), width + 34, 40)
    if lit:
        pen.glow(pill, faded(BRASS, 0.8), ROUND, 12)
    plate(pen, pill, ROUND)
    if lit:
        pen.box(pill, BRASS, ROUND, 2.5)
    if keys:
        hint(pen, pill.inset(16, 0), keys, words, 18)
    else:
        pen.label(pill, words, 18, BRASS, HEAVY, MIDDLE)


def _question(pen: Pen, rect: Rect, words: str) -> None:
    plate(pen, rect, ROUND)
    pen.label(rect.inset(14, 0), words, 16, face=BOLD, align=MIDDLE)


def _gauge(pen: Pen, rect: Rect, words: str, share: float) -> None:
    plate(pen, rect, ROUND)
    name, track = rect.inset(16, 0).columns(hint_width(pen, ((MOUSE,), words), 16), FILL, gap=10)
    hint(pen, name, (MOUSE,), words, 16)
    pen.bar(track.place(track.width, 10), share, BRASS)


def _result(pen: Pen, rect: Rect, faces: Sequence[int], words: str, colour: Colour) -> None:
    pen.glow(rect, faded(colour, 0.35), 14, 10)
    plate(pen, rect, 14, colour)
    top, bottom = rect.inset(12, 9).rows(34, FILL, gap=3)
    *cells, total = top.place(180, top.height).columns(32, 32, 32, FILL, gap=6)
    for cell, face in zip(cells, faces, strict=True):
        (x, y), paint = cell.centre, SNOOKER_COLOURS["red"] if face in RED_FACES else JET
        pen.box(cell.place(32, 32), IVORY, 7)
        for right, up in PATTERNS[face]:
            disc(pen, (x + 8 * right, y - 8 * up), 12 if face == 1 else 6.5, paint)
    pen.label(total, f"= {sum(faces)}", 24, face=HEAVY, align=MIDDLE)
    pen.label(bottom, words, 18, colour, HEAVY, MIDDLE)
