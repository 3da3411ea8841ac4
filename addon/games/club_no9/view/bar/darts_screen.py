"""At the oche: the mouse aims, and a ring closes on the aim to show when to let go."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from .....play.hud.easing import clamp, overshoot
from .....play.hud.hud import Hud
from .....play.hud.pen import BOLD, HEAVY, MIDDLE, ROUND, Pen
from .....play.hud.rect import FILL, Rect
from .....play.hud.shapes import Colour, Point, faded, rgb
from .....play.rules import Event, Inputs, State
from .....play.view import Texts
from ...sim.bar.darts import AIM_LIMITS, DARTS, DRAW, MAXIMUM, THROW_KEYS, advice, lateness
from ...sim.bar.darts_board import BULL_NUMBER, Bed, middle_of
from ...sim.bar.darts_places import world
from ..screens.activity import Steered
from ..screens.calls import Call
from ..screens.drawings import LEFT_BUTTON, MOUSE, Hint, disc, plate, prompt
from ..theme import BRASS, FOUL, IVORY, JET, MINT
from .screen import BarScreen

if TYPE_CHECKING:
    from ..director import Director

AIM, KEY_AIM = 0.0005, 0.2  # metres for each unit that the mouse moves, and a second by the arrows
TRUE = 0.035  # seconds either side of the best moment that count as well timed
SIGHT, WIDEST = 20, 150  # the ring's diameter at the best moment, and at the worst
SIGHT_COLOUR = rgb("#4fc8ff")  # which the board has none of
POP_SECONDS = 0.9
COACHED = 2  # throws
TON = 100


class DartsScreen(BarScreen):
    doings = ("darts",)
    texts: ClassVar[Texts] = {
        "near.darts": ("Throw darts", "玩飞镖", "ダーツで遊ぶ", "다트 던지기"),
        "badge.one_eighty": ("Darts: 180", "飞镖 180 分", "ダーツ 180", "다트 180점"),
        "darts.aim": ("Aim", "瞄准", "狙う", "조준"),
        "darts.throw": ("Hold, then let go", "按住后松开", "長押しして離す", "눌렀다 놓기"),
        "darts.coach": (
            "Hold, and let go as the ring closes",
            "按住，圆环收拢时松开",
            "長押しして、輪が閉じたら離す",
            "누르고 있다가 고리가 닫히면 놓으세요",
        ),
        "darts.early": ("Early", "早了", "早い", "빠름"),
        "darts.late": ("Late", "晚了", "遅い", "늦음"),
        "darts.true": ("Well timed", "时机正好", "ぴったり", "정확"),
        "darts.wire": ("Off the wire", "撞线弹出", "ワイヤーに弾かれた", "철선에 튕김"),
        "darts.miss": ("Miss", "脱靶", "ミス", "빗나감"),
        "darts.bull": ("Bull", "红心", "ブル", "불"),
        "darts.next": ("Go for {bed}", "瞄准 {bed}", "狙いは {bed}", "목표 {bed}"),
        "darts.scored": ("{points} scored", "得 {points} 分", "{points} 点", "{points}점"),
        "darts.maximum": ("One hundred and eighty!", "一百八十分！", "ワンエイティ！", "180점!"),
        "darts.bust": ("Bust", "爆镖", "バースト", "버스트"),
        "darts.bust.why": (
            "Finish on exactly 0, with a double.",
            "须以双倍区正好减到 0。",
            "ダブルでちょうど 0 にします。",
            "더블로 정확히 0을 만드세요.",
        ),
        "darts.won": ("Game shot!", "获胜！", "ゲームショット！", "게임 샷!"),
        "darts.won.in": (
            "{thrown} darts. Best on this visit: {best}.",
            "用了 {thrown} 镖，本次最佳 {best} 镖。",
            "{thrown} 本。今回のベストは {best} 本。",
            "{thrown}발. 이번 방문 최고 기록 {best}발.",
        ),
    }

    def __init__(self, director: Director) -> None:
        super().__init__(director)
        self._aim, self._throws, self._timing = Steered(), 0, 0.0
        self._landed: dict[str, Any] = {}
        self._age = POP_SECONDS

    def inputs(self, actions: Inputs, state: State) -> Inputs:
        (across, down), (right, up) = self.director.take_motion(), self.director.arrows()
        by = across * AIM + right * KEY_AIM, -down * AIM + up * KEY_AIM
        point, keys = self._aim.move(state["darts.aim"], by, AIM_LIMITS), THROW_KEYS | {"back"}
        return Inputs(actions.held & keys, actions.pressed & keys, {"point": point} if point else {})

    def notice(self, state: State, events: list[Event], seconds: float) -> None:
        self._aim.wait(seconds)
        self._age += seconds
        for kind, data in events if state["at"] == "darts" else ():
            if kind == "darts.throw":
                self._throws, self._timing = self._throws + 1, data["timing"]
            elif kind == "darts.fumble":
                self._throws = min(self._throws, COACHED - 1)
            elif kind == "darts.land":
                self._landed, self._age = data, 0.0
            elif kind == "darts.turn":
                self.director.calls.say(self._call(data, state["darts.score"][2]))

    def _call(self, turn: dict[str, Any], best: int) -> Call:
        text, points = self.session.text, turn["points"]
        if turn["result"] == "bust":
            return Call(text("darts.bust"), text("darts.bust.why"), FOUL)
        if turn["result"] == "won":
            return Call(text("darts.won"), text("darts.won.in", thrown=turn["thrown"], best=best), MINT)
        words = text("darts.maximum") if points == MAXIMUM else text("darts.scored", points=points)
        return Call(words, colour=MINT if points >= TON else BRASS)

    def _name(self, bed: Bed) -> str:
        if not bed.times or bed == (BULL_NUMBER, 2):
            return self.session.text("darts.bull" if bed.times else "darts.miss")
        return f"{('', 'D', 'T')[bed.times - 1]}{bed.number}"

    def _on_screen(self, hud: Hud, point: Sequence[float]) -> Point | None:
        spot = self.session.stage.project(world((point[0], point[1], 0)))
        return spot and hud.from_pixels(spot)

    def draw(self, hud: Hud, state: State, room: Rect) -> None:
        turn, left = state["darts.turn"], state["darts.score"][0]
        names = tuple(self._name(Bed(*bed)) for bed in zip(turn[::2], turn[1::2], strict=True))
        in_hand = any(state[f"darts.{number}"][0] == "hand" for number in range(DARTS))
        target = advice(left)
        goal = hud.text("darts.next", bed=self._name(target)) if left else hud.text("darts.won")
        hud.stamp(_panel, room.place(164, 66, 0, 1), names, goal)
        self.director.call_room = foot = room.place(room.width - 2 * 170, room.height)
        if in_hand:
            if target != (20, 3) and (spot := self._on_screen(hud, middle_of(target))):
                disc(hud, spot, 17, JET, 5)
                disc(hud, spot, 14.5, BRASS, 2.5)
            if spot := self._on_screen(hud, state["darts.aim"]):
                _sight(hud, spot, *state["darts.draw"])
        if self._throws < COACHED and self.director.playing:
            words = hud.text("darts.coach")
            hud.stamp(prompt, foot.place(foot.width, 38, down=1), (LEFT_BUTTON,), words)
        if self._age < POP_SECONDS and (spot := self._on_screen(hud, self._landed["point"])):
            self._pop(hud, spot)

    def _pop(self, hud: Hud, spot: Point) -> None:
        """Beside the dart, which stays in view."""
        bed, late = Bed(self._landed["number"], self._landed["times"]), self._timing
        words = hud.text("darts.wire") if self._landed["on"] == "wire" else self._name(bed)
        timing = "true" if abs(late) <= TRUE else "late" if late > 0 else "early"
        verdict, colour = hud.text(f"darts.{timing}"), (FOUL, IVORY, BRASS, BRASS)[bed.times]
        width = max(hud.measure(words, 20, HEAVY), hud.measure(verdict, 12, BOLD)) + 20
        alpha, zoom = clamp((POP_SECONDS - self._age) / 0.25), 0.6 + 0.4 * overshoot(self._age / 0.2)
        with hud.group(alpha, (round(spot[0]), round(spot[1])), zoom):
            hud.stamp(_tag, Rect(46, -24, width, 48), words, colour, verdict, timing == "true")

    def own_hints(self, state: State) -> Sequence[Hint]:
        text = self.session.text
        return ((MOUSE,), text("darts.aim")), ((LEFT_BUTTON,), text("darts.throw"))


def _sight(pen: Pen, spot: Point, drawing: bool, held: float) -> None:
    """Edged in black, to show on every bed."""
    off = abs(lateness(held))
    colour = MINT if drawing and off <= TRUE else SIGHT_COLOUR
    for side in (SIGHT, SIGHT + (WIDEST - SIGHT) * off / DRAW)[: 1 + drawing]:
        disc(pen, spot, side + 2, faded(JET, 0.7), 4.5)
        disc(pen, spot, side, colour if side == SIGHT else MINT, 2.5)
    disc(pen, spot, 6, JET)
    disc(pen, spot, 3.5, colour)


def _tag(pen: Pen, rect: Rect, words: str, colour: Colour, verdict: str, true: bool) -> None:
    pen.line((8, 0), (rect.x, 0), 1.5, BRASS)
    plate(pen, rect, 9)
    first, second = rect.inset(4).rows(24, FILL)
    pen.label(first, words, 20, colour, HEAVY, MIDDLE)
    pen.label(second, verdict, 12, MINT if true else pen.theme.faint, BOLD, MIDDLE)


def _panel(pen: Pen, rect: Rect, names: tuple[str, ...], goal: str) -> None:
    plate(pen, rect)
    darts, words = rect.inset(8, 7).rows(28, FILL, gap=3)
    for number, cell in enumerate(darts.columns(*[FILL] * DARTS, gap=4)):
        pen.box(cell, pen.theme.well, 6)
        if number < len(names):
            pen.label(cell, names[number], 14, face=HEAVY, align=MIDDLE)
        else:
            pen.box(Rect.around(cell.centre, 7, 7), BRASS if number == len(names) else pen.theme.faint, ROUND)
    pen.label(words, goal, 13, BRASS, BOLD, MIDDLE)
