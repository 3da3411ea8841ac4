"""Pouring whisky: one button, a tag on the line, and the grade."""

from collections.abc import Sequence
from typing import ClassVar, cast

from .....play.hud.hud import Hud
from .....play.hud.pen import BOLD, HEAVY, MIDDLE, ROUND, Pen
from .....play.hud.rect import FILL, Rect
from .....play.rules import Event, Inputs, State
from .....play.view import Texts
from ..screens.calls import Call
from ..screens.drawings import Hint, plate, prompt
from ..theme import BRASS, FOUL, IVORY, MINT
from .screen import BarScreen
from .whisky import Pouring

_KEYS = "charge", "shoot"
_COLOURS = {"perfect": MINT, "good": MINT, "fair": BRASS, "poor": FOUL, "spilt": FOUL}


class WhiskyScreen(BarScreen):
    doings = ("whisky",)
    texts: ClassVar[Texts] = {
        "near.whisky": ("Pour a whisky", "倒一杯威士忌", "ウイスキーを注ぐ", "위스키 따르기"),
        "whisky.coach": (
            "Hold to pour to the line",
            "按住，倒到刻线",
            "長押しで線まで注ごう",
            "길게 눌러 선까지 따르세요",
        ),
        "whisky.pour": ("Hold to pour", "按住倒酒", "長押しで注ぐ", "길게 눌러 따르기"),
        "whisky.top_up": (
            "Press again to top up",
            "再按可补一点",
            "もう一度押して注ぎ足す",
            "다시 눌러 더 따르기",
        ),
        "whisky.next": ("Next glass", "下一杯", "次のグラス", "다음 잔"),
        "whisky.ml": ("{ml} ml", "{ml} 毫升", "{ml} ミリリットル", "{ml} 밀리리터"),
        "whisky.glasses": ("Glasses", "杯数", "杯数", "잔"),
        "whisky.points": ("Points", "得分", "得点", "점수"),
        "whisky.best": ("Best", "最佳", "ベスト", "최고"),
        "whisky.perfect": ("Perfect pour", "分毫不差", "ぴったり", "완벽해요"),
        "whisky.good": ("A steady hand", "手很稳", "お見事", "훌륭해요"),
        "whisky.fair": ("Near enough", "差不多", "まずまず", "그럭저럭"),
        "whisky.poor": ("Off the mark", "差得远", "大はずれ", "많이 빗나갔어요"),
        "whisky.spilt": ("Spilt!", "洒了！", "こぼれた！", "넘쳤어요!"),
        "whisky.over": (
            "{ml} ml over · score {points}",
            "多了 {ml} 毫升 · {points} 分",
            "{ml} ml 多い · {points} 点",
            "{ml} ml 초과 · {points}점",
        ),
        "whisky.short": (
            "{ml} ml short · score {points}",
            "少了 {ml} 毫升 · {points} 分",
            "{ml} ml 少ない · {points} 点",
            "{ml} ml 부족 · {points}점",
        ),
        "whisky.lost": (
            "{ml} ml on the counter",
            "{ml} 毫升洒在吧台上",
            "カウンターに {ml} ml",
            "카운터에 {ml} ml",
        ),
    }

    def inputs(self, actions: Inputs, state: State) -> Inputs:
        def named(keys: frozenset[str]) -> frozenset[str]:
            return keys & {"back"} | ({"pour"} if keys.intersection(_KEYS) else set())

        return Inputs(named(actions.held), named(actions.pressed))

    def notice(self, state: State, events: list[Event], seconds: float) -> None:
        text = self.session.text
        for kind, data in events:
            if kind == "whisky.grade" and state["at"] == "whisky":
                key = "lost" if data["spilt"] else "over" if data["error"] > 0 else "short"
                ml = f"{max(data['spilt'], 0.1) if data['spilt'] else abs(data['error']):.1f}"
                detail = text(f"whisky.{key}", ml=ml, points=data["points"])
                self.director.calls.say(
                    Call(text(f"whisky.{data['grade']}"), detail, _COLOURS[data["grade"]])
                )
            elif kind == "whisky.serve" or (kind == "leave" and data["table"] == "whisky"):
                self.director.calls.say(None)

    def draw(self, hud: Hud, state: State, room: Rect) -> None:
        phase, _, line, _ = state["whisky"]
        names = tuple(hud.text(f"whisky.{name}") for name in ("glasses", "points", "best"))
        hud.stamp(_scores, room.place(200, 54, 0, 0), names, state["whisky.score"])
        self.director.call_room = room.place(room.width * 0.6, room.height * 0.34, 0, 0)
        spot = self.session.stage.project(cast(Pouring, self.director.show.attractions["whisky"]).line_end)
        if spot and phase != "serve":
            x, y = hud.from_pixels(spot)
            with hud.group(shift=(round(x), round(y))):
                hud.stamp(_tag, hud.text("whisky.ml", ml=line))
                if waited := state["whisky.clock"][1]:
                    hud.ring((-46, -34), 11, waited, 4, IVORY)
        words = {"ready": "coach", "judged": "next"}.get(phase)
        if phase == "pour" and state["whisky.clock"][1] and state["whisky.glass"][1] < line:
            words = "top_up"
        if words and self.director.playing:
            foot = room.place(room.width, 44, down=1)
            hud.stamp(prompt, foot, self.director.keys("shoot"), hud.text(f"whisky.{words}"))

    def own_hints(self, state: State) -> Sequence[Hint]:
        words = "whisky.next" if state["whisky"][0] == "judged" else "whisky.pour"
        return ((self.director.keys(*_KEYS), self.session.text(words)),)


def _scores(pen: Pen, rect: Rect, names: Sequence[str], figures: Sequence[int]) -> None:
    plate(pen, rect)
    for cell, name, figure in zip(rect.inset(8, 6).columns(FILL, FILL, FILL), names, figures, strict=True):
        top, foot = cell.rows(FILL, 15)
        pen.label(top, str(figure), 20, BRASS, HEAVY, MIDDLE)
        pen.label(foot, name, 11, pen.theme.faint, BOLD, MIDDLE)


def _tag(pen: Pen, words: str) -> None:
    """It points at the origin from the left."""
    width = pen.measure(words, 14, BOLD) + 20
    pill = Rect(-16 - width, -13, width, 26)
    pen.line((-18, 0), (-4, 0), 2, MINT)
    pen.box(pill, MINT, ROUND)
    pen.label(pill, words, 14, pen.theme.on_accent, BOLD, MIDDLE)
