"""The two cards that explain: how to play, and what the wind does."""

from __future__ import annotations

import math
from itertools import pairwise
from typing import TYPE_CHECKING

from ....play.hud.pen import BOLD, LEFT, MIDDLE, RIGHT, Pen
from ....play.hud.rect import FILL, Rect
from ....play.hud.shapes import Colour, Point, rgb
from ....play.hud.widgets import caps_width, dialog, dialog_head, key_caps, key_names
from ..sim.numbers import KINDS
from .gauge import gauge
from .panels import arrow, badge
from .theme import HURT, SHELL_LOOKS, TANK_COLOURS, TEAL

if TYPE_CHECKING:
    from ....play.session import Session

HELP, WIND_CARD = "help", "wind"  # the dialogs' names
SKY, SAND = rgb("#d3f1ec"), rgb("#ecd9a4")
KEYS = {
    "action.move": ("forward", "left", "back", "right"),
    "action.aim": ("aim.left", "aim.up", "aim.down", "aim.right"),
    "action.fire": ("fire",),
    "power": ("power.down", "power.up"),
    "action.shell": ("shell.next",),
    "action.face": ("target",),
    "action.camera": ("camera",),
    "skip.end": ("skip",),
    "pause": ("pause",),
}


def _lob(pen: Pen, start: Point, end: Point, height: float, colour: Colour, dashed: bool = True) -> None:
    def at(t: float) -> Point:
        return start[0] + (end[0] - start[0]) * t, start[1] + (end[1] - start[1]) * t - 4 * height * t * (
            1 - t
        )

    count = max(6, round((end[0] - start[0]) / 14))
    for n in range(count):
        pen.line(at(n / count), at((n + (0.5 if dashed else 1)) / count), 2.2, colour)


def _ring(pen: Pen, centre: Point, width: float) -> None:
    (x, y), turns = centre, [n * math.tau / 16 for n in range(17)]
    for start, end in pairwise((x + math.cos(a) * width / 2, y + math.sin(a) * width / 5) for a in turns):
        pen.line(start, end, 2, TEAL)


def aim_picture(pen: Pen, rect: Rect) -> None:
    pen.box(rect, SKY, 10)
    (x, _), y, reach = rect.centre, rect.centre[1] + min(rect.height * 0.22, 16), min(rect.width * 0.3, 56)
    _lob(pen, (x - reach + 8, y - 10), (x + reach, y - 6), min(rect.height * 0.32, 26), TEAL)
    _ring(pen, (x + reach, y + 3), 30)
    badge(pen, (x - reach, y), 20, TANK_COLOURS[0])
    pen.icon("tank", (x + reach, y - 2), 17, TANK_COLOURS[1])


def fire_picture(pen: Pen, rect: Rect, charge: float = 48.0) -> None:
    pen.box(rect, pen.theme.ink, 10)
    gauge(pen, rect.place(min(rect.width - 14, 160), 24).moved(0, -2), charge, 66.0)


def win_picture(pen: Pen, rect: Rect) -> None:
    pen.box(rect, SAND, 10)
    x, y = rect.centre
    for side, colour in ((-1, TANK_COLOURS[1]), (1, TANK_COLOURS[2])):
        pen.icon("tank", (x + side * 32, y + 2), 20, colour)
        pen.icon("close", (x + side * 32, y + 2), 24, pen.theme.ink)
    badge(pen, (x, y), 32, TANK_COLOURS[0])


def help_dialog(session: Session) -> None:
    hud, text = session.hud, session.text
    roomy = hud.area.height >= 470
    with dialog(hud, 640, 450, 18 if roomy else 9) as inside:
        head, steps, shells, keys = inside.rows(
            32 if roomy else 28, FILL, 84 if roomy else 64, 96, gap=6 + 5 * roomy
        )
        dialog_head(hud, head, text("help"))
        pictures = {"help.aim": aim_picture, "help.fire": fire_picture, "help.win": win_picture}
        for (key, picture), row in zip(pictures.items(), steps.rows(FILL, FILL, FILL, gap=4), strict=True):
            left, words = row.columns(112, FILL, gap=10)
            hud.stamp(picture, left)
            hud.label(words, text(key), 14 if roomy else 12, lines=2)
        cells = [cell for row in shells.rows(FILL, FILL, gap=2) for cell in row.columns(FILL, FILL, FILL)]
        for kind, cell in zip(KINDS, cells, strict=True):
            mark, words = cell.place(cell.width, 30).columns(26, FILL, gap=5)
            name, about = words.rows(FILL, FILL)
            hud.box(mark.place(26, 26), hud.theme.ink, 8)
            hud.icon(SHELL_LOOKS[kind][0], mark.centre, 17, SHELL_LOOKS[kind][1])
            hud.label(name, text(f"shell.{kind}"), 12, face=BOLD)
            hud.label(about, text(f"shell.{kind}.about"), 11, hud.theme.faint)
        hud.box(keys, hud.theme.well, 10)
        entries = [(key_names(hud, session.controls.bindings, *acts), key) for key, acts in KEYS.items()]
        entries += [((text("key.drag"),), "action.orbit"), ((text("key.wheel"),), "action.zoom")]
        cells = [cell for row in keys.inset(6, 1).rows(*[FILL] * 4) for cell in row.columns(FILL, FILL, FILL)]
        for (names, key), cell in zip(entries, cells, strict=False):
            key_caps(hud, cell.moved(0, 1), names, LEFT)
            hud.label(cell.columns(caps_width(hud, names) + 5, FILL)[1], text(key), 11)
        hud.main = "close"


def wind_dialog(session: Session) -> None:
    hud, text = session.hud, session.text
    with dialog(hud, 420, 300, 18) as inside:
        head, picture, pushes, drift = inside.rows(34, FILL, 56, 56, gap=6)
        dialog_head(hud, head, text("wind"))
        hud.stamp(_drift_picture, picture, text("wind.with"), text("wind.without"))
        hud.label(pushes, text("wind.pushes"), 14, face=BOLD, lines=3)
        hud.label(drift, text("wind.drift"), 13, hud.theme.faint, lines=3)
        hud.main = "close"


def _drift_picture(pen: Pen, rect: Rect, real: str, reference: str) -> None:
    pen.box(rect, SKY, 12)
    ground = rect.place(rect.width, 36, down=1)
    pen.box(ground, SAND, 12)
    start, y = (rect.x + 40, ground.y - 8), ground.y + 4
    blown, ring = (rect.x + rect.width * 0.55, y), (rect.x + rect.width * 0.84, y)
    _lob(pen, start, ring, rect.height * 0.55, TEAL)
    _lob(pen, start, blown, rect.height * 0.5, HURT, False)
    _ring(pen, ring, 36)
    pen.icon("burst", blown, 24, HURT)
    badge(pen, (rect.x + 32, ground.y), 30, TANK_COLOURS[0])
    for across, down in ((34, 20), (62, 38)):
        arrow(pen, (rect.right - across + 6, rect.y + down), (-1, 0), 13, pen.theme.ink)
    pen.label(Rect.around((blown[0] - 10, y + 21), 110, 14), real, 11, pen.theme.warning, BOLD, MIDDLE)
    pen.label(Rect(rect.right - 132, y + 14, 122, 14), reference, 11, TEAL, BOLD, RIGHT)
