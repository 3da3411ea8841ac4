"""The small drawings that the screens share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from .....play.hud.hud import Hud
from .....play.hud.pen import BOLD, DISPLAY, HEAVY, MIDDLE, ROUND, Pen
from .....play.hud.rect import FILL, Rect
from .....play.hud.shapes import Colour, Point, faded, mixed
from .....play.hud.widgets import WHITE, caps_width, dialog, key_caps
from ..theme import BRASS, IVORY, JET, NEON, POOL_COLOURS, SNOOKER_COLOURS

# Stand-ins for a key's name, drawn as a mouse with that part lit.
MOUSE, LEFT_BUTTON, WHEEL = "<mouse>", "LMB", "<wheel>"
Keys = tuple[str, ...]
Hint = tuple[Keys, str]
INLAY = faded(BRASS, 0.45)
_MOUSE_WIDTH = 18
_NUMBERED = 22  # a smaller ball has no room for its number


def plate(pen: Pen, rect: Rect, radius: float = 12, rim: Colour = INLAY) -> None:
    """Walnut with a brass inlay."""
    pen.panel(rect, faded(pen.theme.paper, 0.95), radius, 3)
    pen.box(rect, rim, radius, 1)


@contextmanager
def card(
    hud: Hud, width: float, height: float, margin: float = 20, within: Rect | None = None
) -> Iterator[Rect]:
    """A dialog with the same inlay."""
    with dialog(hud, width, height, margin, within) as inside:
        hud.box(inside.inset(-margin), INLAY, hud.theme.radius * 2, 1)
        yield inside


def disc(pen: Pen, centre: Point, side: float, colour: Colour, stroke: float = 0.0) -> None:
    pen.box(Rect.around(centre, side, side), colour, ROUND, stroke)


def ball(pen: Pen, centre: Point, side: float, name: str) -> None:
    """By its name on the table."""
    number = int(name) if name.isdigit() else 0
    colour = POOL_COLOURS[(number - 1) % 8] if number else SNOOKER_COLOURS.get(name, IVORY)
    disc(pen, centre, side, IVORY if number > 8 else colour)
    if number > 8:
        pen.box(Rect.around(centre, side, side * 0.58), colour, side * 0.2)
    if colour == JET:
        disc(pen, centre, side, faded(IVORY, 0.55), 1)
    if number:
        disc(pen, centre, max(15, side * 0.5) if side >= _NUMBERED else side * 0.36, IVORY)
        if side >= _NUMBERED:
            pen.label(Rect.around(centre, side, side), name, max(11, side * 0.34), JET, BOLD, MIDDLE)
    else:
        disc(pen, (centre[0] - side * 0.17, centre[1] - side * 0.2), side * 0.24, faded(WHITE, 0.55))


def medal(pen: Pen, centre: Point, side: float, earned: bool = True) -> None:
    metal = BRASS if earned else pen.theme.well
    disc(pen, centre, side, metal)
    disc(pen, centre, side - 6, mixed(metal, JET, 0.4), 1.2)
    pen.icon("star", centre, side * 0.6, pen.theme.on_accent if earned else pen.theme.lit)


def sign(pen: Pen, rect: Rect, tagline: str) -> None:
    """The club's name in neon."""
    if rect.height >= 110:
        rect, words = rect.rows(FILL, 22, gap=4)
        pen.label(words, tagline, 13, pen.theme.faint, align=MIDDLE)
    height = min(rect.height - 4, 76)
    size, frame = height * 0.62, rect.place(height * 4.1, height)
    pen.glow(frame.inset(4), faded(NEON, 0.3), ROUND, height * 0.28)
    pen.box(frame, faded(pen.theme.backdrop, 0.72), ROUND)
    pen.box(frame, NEON, ROUND, 3.5)
    pen.box(frame.inset(1.2), mixed(NEON, WHITE, 0.7), ROUND, 1)
    words = pen.measure("CLUB", size, DISPLAY), pen.measure("No.", size * 0.6, HEAVY), height * 0.64
    club, number, nine = frame.place(sum(words) + height * 0.3, height).columns(*words, gap=height * 0.15)
    pen.label(club, "CLUB", size, mixed(NEON, WHITE, 0.72), DISPLAY)
    pen.label(number.moved(height * 0.06, size * 0.12), "No.", size * 0.6, BRASS, HEAVY)
    ball(pen, nine.centre, nine.width, "9")


def keys_width(pen: Pen, keys: Keys) -> float:
    return _MOUSE_WIDTH if keys and keys[0] in (MOUSE, LEFT_BUTTON, WHEEL) else caps_width(pen, keys)


def keys_picture(pen: Pen, rect: Rect, keys: Keys) -> None:
    """At the left of the box: key caps, or a mouse."""
    if not keys or keys[0] not in (MOUSE, LEFT_BUTTON, WHEEL):
        key_caps(pen, rect, keys, 0)
        return
    body = Rect.around((rect.x + _MOUSE_WIDTH / 2, rect.centre[1]), 16, 23)
    x, y = body.centre
    if keys[0] == LEFT_BUTTON:
        pen.box(Rect(body.x + 1, body.y + 1, 7, 10), BRASS, 3)
    pen.box(body, pen.theme.ink, 8, 1.5)
    pen.line((x, y - 6), (x, y - 2), *((4, BRASS) if keys[0] == WHEEL else (1.5, pen.theme.ink)))


def hint_width(pen: Pen, hint: Hint, size: float = 13) -> float:
    return keys_width(pen, hint[0]) + 7 + pen.measure(hint[1], size)


def hint(pen: Pen, rect: Rect, keys: Keys, words: str, size: float = 13) -> None:
    picture, rest = rect.columns(keys_width(pen, keys) + 6, FILL)
    keys_picture(pen, picture, keys)
    pen.label(rest, words, size)


def hint_strip(pen: Pen, rect: Rect, hints: Sequence[Hint]) -> None:
    """One line. Hints at the end give way if there is no room."""
    gap, widths = 13, []
    for entry in hints:
        if sum(widths) + (width := hint_width(pen, entry)) + gap * (len(widths) + 2) > rect.width:
            break
        widths.append(width)
    if widths:
        whole = rect.place(sum(widths) + gap * (len(widths) + 1), rect.height)
        pen.box(whole, faded(pen.theme.paper, 0.85), 10)
        for cell, entry in zip(whole.inset(gap, 0).columns(*widths, gap=gap), hints, strict=False):
            hint(pen, cell, *entry)


def prompt(pen: Pen, rect: Rect, keys: Keys, words: str) -> None:
    """The one thing to do next."""
    pill = rect.place(hint_width(pen, (keys, words), 16) + 36, rect.height)
    pen.glow(pill, faded(BRASS, 0.35), ROUND, 8)
    pen.box(pill, pen.theme.paper, ROUND)
    pen.box(pill, BRASS, ROUND, 1.5)
    hint(pen, pill.inset(17, 0), keys, words, 16)
