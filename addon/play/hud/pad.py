"""On-screen controls for a mouse or pen. They fill the HUD's `held`, `pressed` and `stick`."""

import math

from .hud import Hud
from .pen import BOLD, ROUND, Pen
from .rect import Rect
from .shapes import Colour, faded, mixed
from .widgets import WHITE

TAP_SECONDS = 0.3  # a longer press on a latching button just holds it
DEAD_ZONE = 0.15


def stick(hud: Hud, rect: Rect) -> None:
    theme, touch = hud.theme, hud.touch("stick", rect, "pad")
    (x, y), reach = rect.centre, rect.width * 0.3
    across = down = 0.0
    if (touch.down or touch.began) and (pointer := hud.pointer):
        across, down = (pointer[0] - x) / reach, (pointer[1] - y) / reach
        length = math.hypot(across, down)
        across, down = across / max(length, 1), down / max(length, 1)
        if length > DEAD_ZONE:
            hud.stick = across, down
    hud.box(rect, faded(theme.ink, 0.6 if touch.hovered or touch.down else 0.5), ROUND)
    hud.box(rect, faded(theme.paper, 0.9), ROUND, 2)
    for icon, right, below in (("left", -1, 0), ("right", 1, 0), ("up", 0, -1), ("down", 0, 1)):
        hud.icon(icon, (x + right * reach * 1.25, y + below * reach * 1.25), 14, theme.paper)
    knob = x + hud.ease("stick.x", across, 40) * reach, y + hud.ease("stick.y", down, 40) * reach
    hud.panel(Rect.around(knob, reach * 1.5, reach * 1.5), radius=ROUND, lift=2)


def action(hud: Hud, name: str, rect: Rect, latch: bool = False) -> bool:
    """Holds the action while the pointer is down here. With `latch`, one tap holds it until the next."""
    touch = hud.touch(f"pad.{name}", rect, "pad")
    if touch.began:
        hud.pressed.add(name)
    if not latch:
        hud.latched.discard(name)
    elif touch.clicked:
        hud.latched ^= {name} if hud.down_for < TAP_SECONDS or name in hud.latched else set()
    if touch.down or name in hud.latched:
        hud.held.add(name)
    return touch.hovered


def disc(pen: Pen, rect: Rect, icon: str, fill: Colour, ink: Colour, down: bool, hovered: bool) -> None:
    """An action's round face."""
    pen.panel(rect, radius=ROUND, lift=3)
    face = rect.inset(4)
    pen.box(face, mixed(fill, pen.theme.ink, 0.2) if down else mixed(fill, WHITE, 0.15 * hovered), ROUND)
    if icon:
        pen.icon(icon, (rect.centre[0], rect.centre[1] + down), face.width * 0.56, ink)


def name_plate(pen: Pen, rect: Rect, name: str, latched: bool) -> None:
    plate = rect.place(pen.measure(name, 12, BOLD) + 16 + 20 * latched, rect.height)
    pen.box(plate, pen.theme.second if latched else pen.theme.paper, ROUND)
    pen.caption(plate.inset(4, 0), "lock" if latched else "", name, 12, pen.theme.ink)
