"""The power meter and the spin dial."""

from .....play.hud.pen import BOLD, HEAVY, LEFT, MIDDLE, ROUND, Pen
from .....play.hud.rect import FILL, Rect
from .....play.hud.shapes import Colour, faded, mixed
from .....play.hud.widgets import key_caps
from ..theme import BRASS, CHALK, IVORY, JET, MINT, NEON
from .drawings import Keys, disc, plate

POWER_SIZE, DIAL_SIZE = (62, 176), (108, 108)
_BALL, _USABLE = 58, 0.62  # the tip stays within this share of the ball's radius


def _heat(power: float) -> Colour:
    return mixed(MINT, BRASS, power * 2) if power < 0.5 else mixed(BRASS, NEON, power * 2 - 1)


def _power_rows(rect: Rect) -> tuple[Rect, Rect, Rect]:
    figure, track, name = rect.inset(4, 8).rows(20, FILL, 14, gap=6)
    return figure, track.place(16, track.height), name


def power_plate(pen: Pen, rect: Rect, name: str) -> None:
    _, track, words = _power_rows(rect)
    plate(pen, rect)
    pen.box(track, pen.theme.well, 5)
    for n in range(5):
        y = track.y + track.height * n / 4
        for x in (track.x - 9, track.right + 4):
            pen.box(Rect(x, min(y, track.bottom - 1), 5, 1), pen.theme.faint, 0)
    pen.label(words, name, 11, pen.theme.faint, BOLD, MIDDLE)


def power_level(pen: Pen, rect: Rect, percent: int) -> None:
    figure, track, _ = _power_rows(rect)
    colour = _heat(percent / 100)
    if percent:
        level = track.place(track.width, max(4, track.height * percent / 100), down=1)
        pen.glow(level, faded(colour, 0.4), 5, 5)
        pen.box(level, colour, 5)
    pen.label(figure, f"{percent}%", 16, colour, HEAVY, MIDDLE)


def dial_plate(pen: Pen, rect: Rect, keys: Keys) -> None:
    """The cue ball, with the keys that move the tip up, left, down and right."""
    x, y = rect.centre
    plate(pen, rect, 22)
    disc(pen, (x, y), _BALL, mixed(IVORY, JET, 0.16))
    disc(pen, (x - 1.5, y - 2), _BALL - 6, IVORY)
    reach = _BALL * _USABLE / 2
    disc(pen, (x, y), 2 * reach, faded(JET, 0.22), 1)
    pen.line((x - reach, y), (x + reach, y), 1, faded(JET, 0.22))
    pen.line((x, y - reach), (x, y + reach), 1, faded(JET, 0.22))
    for key, (across, down) in zip(keys, ((0, -1), (-1, 0), (0, 1), (1, 0)), strict=False):
        key_caps(pen, Rect.around((x + across * 41, y + down * 41), 20, 20), (key,))


def dial_tip(pen: Pen, rect: Rect, side: float, top: float) -> None:
    reach = _BALL * _USABLE / 2
    tip = rect.centre[0] + side * reach, rect.centre[1] - top * reach
    disc(pen, tip, 13, mixed(CHALK, JET, 0.45))
    disc(pen, tip, 10, CHALK)


def dial_words(pen: Pen, rect: Rect, words: str) -> None:
    """Above the dial."""
    pill = rect.place(pen.measure(words, 12, BOLD) + 18, rect.height, LEFT)
    pen.box(pill, faded(pen.theme.paper, 0.85), ROUND)
    pen.label(pill, words, 12, face=BOLD, align=MIDDLE)
