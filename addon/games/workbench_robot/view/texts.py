"""The prompt card's words in English, Chinese, Japanese and Korean. The last three are model-made."""

from ....play.view import Texts

TEXTS: Texts = {
    "drag": ("Drag", "拖动", "ドラッグ", "드래그"),
    "drag.up": ("Drag up", "向上拖", "上へドラッグ", "위로 드래그"),
    "drag.across": ("Drag sideways", "横向拖", "横へドラッグ", "옆으로 드래그"),
    "rub": ("Drag to and fro", "来回拖", "左右にこする", "좌우로 문지르기"),
    "flick": ("Drag and let go", "拖动后松开", "ドラッグして離す", "드래그하다 놓기"),
    "release": ("Let go", "松开", "離す", "놓기"),
    "esc": ("Esc", "Esc 键", "Esc キー", "Esc 키"),
    "take": ("Take a bolt", "取一颗螺栓", "ボルトを取る", "볼트 꺼내기"),
    "move.bolt": ("Move the bolt", "移动螺栓", "ボルトを動かす", "볼트 옮기기"),
    "drop.bolt": ("Drop the bolt", "放下螺栓", "ボルトを落とす", "볼트 떨어뜨리기"),
    "move.crate": ("Move the crate", "移动箱子", "木箱を動かす", "상자 옮기기"),
    "drop.crate": ("Set the crate down", "放下箱子", "木箱を置く", "상자 내려놓기"),
    "roll": ("Roll the ball", "滚动小球", "ボールを転がす", "공 굴리기"),
    "scratch": ("Scratch", "挠一挠", "なでる", "긁어 주기"),
    "nudge": ("Nudge", "推一下", "押す", "밀기"),
    "lift": ("Lift", "提起", "持ち上げる", "들어 올리기"),
    "carry": ("Carry it to the pad", "把它搬到充电板", "充電パッドへ運ぶ", "충전 패드로 옮기기"),
    "put": ("Set it down", "把它放下", "下ろす", "내려놓기"),
}

Prompt = tuple[tuple[str, str], ...]  # each a drag and what it does
WAY_OUT: Prompt = (("esc", "back"),)
# By the sim's `hover` and `dragging`.
WITHIN_REACH: dict[str, Prompt] = {
    "jar": (("drag", "take"),),
    "bolt": (("drag", "move.bolt"),),
    "crate": (("drag", "move.crate"),),
    "ball": (("flick", "roll"),),
    "scratch": (("rub", "scratch"), ("drag.up", "lift")),
    "robot": (("drag.across", "nudge"), ("drag.up", "lift")),
    "carry": (("drag", "carry"),),
}
IN_HAND: dict[str, Prompt] = WITHIN_REACH | {
    "bolt": (("release", "drop.bolt"),),
    "crate": (("release", "drop.crate"),),
    "carry": (("release", "put"),),
}
