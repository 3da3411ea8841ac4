"""The Fire button's face and its gauge: mint for the real charge, gold for the reference power."""

from ....play.hud.pen import BOLD, DISPLAY, HEAVY, MIDDLE, RIGHT, Pen
from ....play.hud.rect import FILL, Rect
from ....play.hud.shapes import faded, mixed, rgb
from ....play.hud.widgets import LIP, WHITE, caps_width, key_caps
from ..sim.numbers import FULL_POWER, GOLD_BAND
from .panels import wedge
from .theme import GOLD, MINT, NIGHT

_SIDE = rgb("#b07a17")


def _track(rect: Rect) -> Rect:
    return Rect(rect.x + 4, rect.y + 8, rect.width - 8, rect.height - 10)


def gauge(pen: Pen, rect: Rect, charge: float, reference: float) -> None:
    track = _track(rect)
    pen.box(track.inset(-2), NIGHT, 6)
    if charge > 0:
        pen.box(track._replace(width=max(track.width * charge / FULL_POWER, 2)), MINT, 3)
    pen.stamp(_mark, track, reference, charge > 0 and abs(charge - reference) <= GOLD_BAND)


def _mark(pen: Pen, track: Rect, reference: float, lit: bool) -> None:
    low, x, high = (
        track.x + track.width * min(max(reference + by, 0), FULL_POWER) / FULL_POWER
        for by in (-GOLD_BAND, 0, GOLD_BAND)
    )
    band = Rect(low, track.y - 2, high - low, track.height + 4)
    if lit:
        pen.glow(band.inset(-4), faded(GOLD, 0.9), 8, 6)
    pen.box(band, faded(GOLD, 0.9 if lit else 0.5), 2)
    pen.line((x, track.y - 2), (x, track.bottom + 1), 2, WHITE if lit else GOLD)
    wedge(pen, (x - 3.5, track.y - 8), (x + 3.5, track.y - 8), (x, track.y - 4), GOLD)


def fire_face(
    pen: Pen, rect: Rect, title: str, hint: str, keys: tuple[str, ...], hovered: bool, charging: bool
) -> None:
    """While it charges the title is left out, for `fire_figure`."""
    ink, fill = pen.theme.on_accent, MINT if charging else GOLD
    face = Rect(rect.x, rect.y + (LIP - 1) * charging, rect.width, rect.height - LIP)
    pen.box(face._replace(y=rect.y + LIP), mixed(MINT, NIGHT, 0.45) if charging else _SIDE, 13)
    pen.box(face, mixed(fill, WHITE, 0.16 * hovered), 13)
    first, second = _lines(rect)
    if not charging:
        pen.caption(first, "burst", title.upper(), min(first.height * 0.86, first.width * 0.2), ink, DISPLAY)
    caps, words = caps_width(pen, keys) + 6, pen.measure(hint, 11, BOLD)
    if keys and not charging and rect.height >= 60 and caps + words < second.width:
        both = second.place(caps + words, second.height)
        key_caps(pen, both, keys, 0)
        pen.label(both, hint, 11, ink, BOLD, RIGHT)
    else:
        pen.label(second, hint, 11, ink, BOLD, MIDDLE)


def fire_figure(pen: Pen, rect: Rect, charge: int) -> None:
    first = _lines(rect)[0].moved(0, 1)
    pen.label(first, str(charge), first.height * 0.9, NIGHT, HEAVY, MIDDLE)


def _lines(rect: Rect) -> tuple[Rect, ...]:
    inside = Rect(rect.x + 6, rect.y, rect.width - 12, rect.height - LIP)
    return inside.place(inside.width, min(inside.height - 6, 54)).rows(FILL, 22 if rect.height >= 60 else 14)
