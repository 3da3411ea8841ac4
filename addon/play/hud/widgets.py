"""Buttons, switches, sliders, key caps and dialogs. Each draws itself and returns what the player did."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Literal

from .easing import clamp, ease_out
from .hud import Hud, Touch
from .icons import SPELLED
from .pen import BOLD, HEAVY, MIDDLE, PLAIN, ROUND, Pen
from .rect import FILL, Rect
from .shapes import Colour, faded, mixed

WHITE, BLACK = (1.0, 1.0, 1.0, 1.0), (0.0, 0.0, 0.0, 1.0)
# "main" and "second" stand up from the panel; "float" lies over the game; "plain" is a link.
Style = Literal["main", "second", "outline", "quiet", "float", "plain"]
LIP = 4  # the side of a button that stands up
_KEY_NAMES = {
    **{"UP_ARROW": "↑", "LEFT_ARROW": "←", "DOWN_ARROW": "↓", "RIGHT_ARROW": "→", "RET": "Enter"},
    **{"LEFTMOUSE": "LMB", "MIDDLEMOUSE": "MMB", "RIGHTMOUSE": "RMB", "COMMA": ",", "PERIOD": "."},
    **{
        "SEMI_COLON": ";",
        "SLASH": "/",
        "MINUS": "-",
        "EQUAL": "=",
        "LEFT_BRACKET": "[",
        "RIGHT_BRACKET": "]",
    },
    **{name: str(n) for n, name in enumerate(("ZERO", "ONE", "TWO", "THREE", "FOUR"))},
    **{name: str(n) for n, name in enumerate(("FIVE", "SIX", "SEVEN", "EIGHT", "NINE"), 5)},
}


def focus_ring(hud: Hud, rect: Rect, touch: Touch, radius: float) -> None:
    """In two colours, so that it shows on light and on dark."""
    if touch.focused:
        hud.box(rect.inset(-5), hud.theme.paper, radius + 5, 5)
        hud.box(rect.inset(-4), hud.theme.ink, radius + 4, 2.5)


def button(
    hud: Hud,
    name: str,
    rect: Rect,
    text: str = "",
    icon: str = "",
    style: Style = "quiet",
    size: float = 14,
    main: bool = False,
    enabled: bool = True,
) -> bool:
    """Whether it was clicked. Enter takes the `main` one."""
    theme, touch = hud.theme, hud.touch(name, rect, "button" if enabled else "disabled", main)
    hover, down = hud.ease(name, touch.hovered), touch.down and touch.hovered
    radius, face, ink = min(theme.radius, rect.height * 0.32), rect, theme.ink
    with hud.group(1.0 if enabled else 0.4):
        focus_ring(hud, rect, touch, radius)
        if style in ("main", "second"):
            fill, ink = (theme.accent, theme.on_accent) if style == "main" else (theme.second, ink)
            face = Rect(rect.x, rect.y + (LIP - 1 if down else -hover), rect.width, rect.height - LIP)
            hud.box(face._replace(y=rect.y + LIP), mixed(fill, mixed(theme.accent, BLACK, 0.5), 0.45), radius)
            hud.box(face, mixed(fill, WHITE, 0.14 * hover), radius)
        elif style == "float":
            hud.panel(rect, mixed(theme.paper, theme.well if down else theme.lit, hover), radius, 2)
        elif style == "quiet":
            hud.box(rect, mixed(theme.well, ink, 0.08 * hover + 0.1 * down), radius)
        elif hover:
            hud.box(rect, faded(ink, 0.1 * hover + 0.1 * down), radius)
        if style == "outline":
            hud.box(rect, ink, radius, 2)
        hud.caption(face.inset(7 if text else 0, 0), icon, text, size, ink, HEAVY if size >= 18 else BOLD)
    return touch.clicked


def choice(hud: Hud, name: str, rect: Rect, options: Mapping[str, str], chosen: str, size: float = 13) -> str:
    """Segments side by side, from each option to its text. Returns the one just clicked, or nothing."""
    theme, picked = hud.theme, ""
    radius = min(theme.radius, rect.height * 0.32)
    cells = rect.inset(3).columns(*[FILL] * len(options))
    hud.box(rect, theme.well, radius)
    spelled = all(text.isascii() or text in SPELLED for text in options.values())  # never beside the font's
    at = hud.ease(name, list(options).index(chosen), 1e3 if hud.steady else 22)
    hud.box(cells[0].moved(at * cells[0].width, 0), theme.ink, radius - 3)
    for n, (cell, (option, text)) in enumerate(zip(cells, options.items(), strict=True)):
        touch = hud.touch(f"{name}.{option}", cell)
        if touch.hovered and option != chosen:
            hud.box(cell, faded(theme.ink, 0.1), radius - 3)
        focus_ring(hud, cell, touch, radius - 3)
        colour = mixed(theme.paper, theme.ink, clamp(abs(at - n)))
        if spelled and text in SPELLED:
            (x, y), side = cell.centre, min(size + 1, (cell.width - 4) / len(text))
            for place, letter in enumerate(text):
                hud.icon(letter, (x + (place - (len(text) - 1) / 2) * side, y), side * 0.94, colour)
        else:
            hud.label(cell.inset(2, 0), text, size, colour, BOLD if option == chosen else PLAIN, MIDDLE)
        picked = option if touch.clicked else picked
    return picked


def toggle(hud: Hud, name: str, rect: Rect, text: str, on: bool) -> bool:
    """A row with a switch at its right. Returns the new value."""
    theme, touch = hud.theme, hud.touch(name, rect)
    words, side = rect.columns(FILL, 46, gap=8)
    track, at = side.place(46, 26), hud.ease(name, on)
    hud.label(words, text)
    focus_ring(hud, track, touch, ROUND)
    fill = mixed(mixed(theme.well, theme.ink, 0.16), theme.accent, at)
    hud.box(track, mixed(fill, theme.ink, 0.1 * touch.hovered), ROUND)
    hud.panel(track.inset(3).place(20, 20, at), WHITE, ROUND, 1)
    return on != touch.clicked


def slider(
    hud: Hud, name: str, rect: Rect, value: float, low: float = 0.0, high: float = 1.0, step: float = 0.05
) -> float:
    """Returns the new value."""
    theme, touch = hud.theme, hud.touch(name, rect, "slider")
    track = rect.inset(10, 0).place(rect.width, 8)
    value = slid(hud, touch, track, value, low, high, step)
    share = (value - low) / (high - low)
    hud.bar(track, share, theme.accent)
    knob = Rect.around((track.x + track.width * share, track.centre[1]), 20, 20)
    focus_ring(hud, knob, touch, ROUND)
    hud.panel(knob, WHITE, ROUND, 1)
    hud.box(knob, theme.accent, ROUND, 5 if touch.hovered or touch.down else 3)
    return value


def slid(hud: Hud, touch: Touch, track: Rect, value: float, low: float, high: float, step: float) -> float:
    """A slider's value after this frame's drag and arrows."""
    if (touch.down or touch.began) and (pointer := hud.pointer):
        value = low + round((pointer[0] - track.x) / track.width * (high - low) / step) * step
    return round(min(high, max(low, value + touch.nudge * step)), 9)


def key_names(hud: Hud, bindings: Mapping[str, Sequence[str]], *actions: str) -> tuple[str, ...]:
    """What is printed on the first key of each action that has one."""
    keys = [bindings[action][0] for action in actions if bindings.get(action)]
    return tuple(
        [hud.text("key.space") if key == "SPACE" else _KEY_NAMES.get(key) or _spelled(key) for key in keys]
    )


@cache
def _spelled(key: str) -> str:
    return (
        key.replace("NUMPAD", "NUM").replace("LEFT_", "L_").replace("RIGHT_", "R_").replace("_", " ").title()
    )


def caps_width(pen: Pen, names: Sequence[str]) -> float:
    return sum(_cap_width(pen, name) + 2 for name in names) - 2


def _cap_width(pen: Pen, name: str) -> float:
    return max(20, pen.measure(name, 11, BOLD) + 10)


def key_caps(pen: Pen, rect: Rect, names: Sequence[str], align: float = MIDDLE) -> None:
    theme, x = pen.theme, rect.x + (rect.width - caps_width(pen, names)) * align
    for name in names:
        cap = Rect(x, rect.centre[1] - 11, _cap_width(pen, name), 20)
        pen.box(cap.inset(-0.6).moved(0, 1)._replace(height=22), mixed(theme.well, theme.ink, 0.35), 6)
        pen.box(cap, mixed(theme.paper, theme.lit, 0.7), 5)
        pen.label(cap, name, 11, theme.ink, BOLD, MIDDLE)
        x += cap.width + 2


def legend(pen: Pen, rect: Rect, entries: Sequence[tuple[Sequence[str], str]], align: float = MIDDLE) -> None:
    """One floating line of keys and what each does. Entries at the end give way if there is no room."""
    gap, widths = 14, []
    for names, text in entries:
        width = caps_width(pen, names) + 6 + pen.measure(text, 13)
        if sum(widths) + width + gap * (len(widths) + 2) > rect.width:
            break
        widths.append(width)
    whole = rect.place(sum(widths) + gap * (len(widths) + 1), rect.height, align)
    pen.panel(whole, radius=pen.theme.radius, lift=2)
    for cell, (names, text) in zip(whole.inset(gap, 0).columns(*widths, gap=gap), entries, strict=False):
        key_caps(pen, cell, names, 0)
        pen.label(cell, text, 13, align=1)


def chip(
    pen: Pen,
    rect: Rect,
    icon: str,
    text: str,
    fill: Colour,
    ink: Colour,
    align: float = MIDDLE,
    size: float = 13,
) -> None:
    """A pill as wide as its words."""
    pill = rect.place(pen.measure(text, size, BOLD) + size * 1.7 * bool(icon) + 22, rect.height, align)
    pen.box(pill, fill, ROUND)
    pen.caption(pill.inset(10, 0), icon, text, size, ink)


@contextmanager
def dialog(
    hud: Hud, width: float, height: float, margin: float = 20, within: Rect | None = None
) -> Iterator[Rect]:
    """A card over the dimmed game. Gives the room inside its margin, which is at most this large."""
    hud.modal = hud.dim = True
    card = (within or hud.area).inset(8).place(width + 2 * margin, height + 2 * margin)
    shown = ease_out(hud.age / 0.25)
    with hud.group(shown * 1.5, (0, 14 * (1 - shown)), 0.95 + 0.05 * shown, card.centre):
        hud.panel(card, radius=hud.theme.radius * 2, lift=10)
        yield card.inset(margin)


def dialog_head(hud: Hud, rect: Rect, title: str) -> None:
    """A title, and a button that closes the dialog."""
    words, corner = rect.columns(FILL, rect.height, gap=8)
    hud.label(words, title, 24, face=HEAVY)
    if button(hud, "close", corner, icon="close"):
        hud.open("")
