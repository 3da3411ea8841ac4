"""The dark teal deck along the bottom: all that a gunner needs, or a slim bar between turns."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ....play.hud import pad
from ....play.hud.easing import ease_out
from ....play.hud.pen import BOLD, HEAVY, LEFT, MIDDLE, RIGHT, ROUND, Pen
from ....play.hud.rect import FILL, Rect
from ....play.hud.shapes import Colour, faded, mixed
from ....play.hud.widgets import button, choice, focus_ring, key_names, slid
from ....play.rules import State
from ..sim.numbers import ELEVATION, FULL_POWER, KINDS, MOVE
from .camera import MODES
from .gauge import fire_face, fire_figure, gauge
from .gunnery import rivals
from .panels import badge, themed, turn_words
from .theme import DECK, GOLD, MINT, NIGHT, SHELL_LOOKS, TANK_COLOURS, TANK_NAMES

if TYPE_CHECKING:
    from .director import Director

MOVES = "forward", "left", "back", "right"
AIMS = "aim.up", "aim.left", "aim.down", "aim.right"
POWERS = "power.down", "power.up"
_PAD = ("up", 1, 0), ("left", 0, 1), ("down", 1, 2), ("right", 2, 1)  # each key's icon, column and row
_DEGREES = round(math.degrees(ELEVATION[0])), round(math.degrees(ELEVATION[1]))
LOCKED = 0.45  # how much shows of what cannot be used


class Layout(NamedTuple):
    whole: Rect
    head: Rect
    move: Rect
    aim: Rect
    sliders: Rect
    shells: Rect
    fire: Rect


@lru_cache(8)
def layout(area: Rect) -> Layout:
    """One row of controls in a wide view. A narrow one puts the shells, and a tall one Fire, on their own."""
    wide, tall = area.width >= 900 and area.height >= 520, area.height >= 640
    edge, gap = (12, 12) if wide else (7, 7)
    row = 98 if wide or tall else 90
    rows = [30, row] if area.width >= 600 else [30, 46, row, 76] if tall else [30, 28, row]
    between = 8 if wide or tall else 3
    height = sum(rows) + between * (len(rows) - 1) + 2 * edge - 4
    whole = area.inset(12 if wide else 6).place(1060, height, down=1)
    head, *rest = whole.inset(edge, edge - 2).rows(*rows, gap=between)
    side = row - 16
    if len(rest) == 1:
        shells = min(whole.width * 0.29, 300) if whole.width >= 820 else whole.width * 0.21
        return Layout(whole, head, *rest[0].columns(side, side, FILL, shells, whole.width * 0.21, gap=gap))
    move, aim, sliders, *fire = rest[1].columns(side, side, FILL, *[130] * (not tall), gap=gap)
    return Layout(whole, head, move, aim, sliders, rest[0], (fire or rest)[-1])


class Deck:
    def __init__(self, director: Director) -> None:
        self._director, self._session, self._hud = director, director.session, director.session.hud
        self._folded: bool | None = None  # until the player says, it depends on the room
        self._shape, self._since = "", 0.0
        self._fire_focused = False

    def draw(self, state: State) -> float:
        """Returns how far up it reaches."""
        director, hud = self._director, self._hud
        folded = hud.area.height < 420 if self._folded is None else self._folded
        shape = "waiting" if not director.gunner_up(state) else "folded" if folded else "open"
        if shape != self._shape and self._shape == "waiting" and self._fire_focused:
            hud.focus = "fire"  # Enter goes on firing from turn to turn
        swapped = (shape == "waiting") != (self._shape == "waiting")
        self._since = 0.0 if swapped else self._since + hud.seconds
        self._shape, shown = shape, ease_out(self._since / 0.18)
        draw: Callable[[State], Rect] = {"waiting": self._wait, "folded": self._slim, "open": self._open}[
            shape
        ]
        with themed(hud, DECK), hud.group(1, (0, 26 * (1 - shown))):
            whole = draw(state)
        if shape != "waiting":
            self._fire_focused = hud.focus == "fire"
        return whole.y

    def _open(self, state: State) -> Rect:
        director, hud, active = self._director, self._hud, state["active"]
        at, parts, free = layout(hud.area), director.parts, state["phase"] == "aim"
        azimuth, elevation, power, kind, target = state[f"aim.{active}"]
        bearing = (round(-math.degrees(azimuth)) + 180) % 360 - 180  # clockwise, so that right turns right
        hud.stamp(_plate, at.whole)
        pointed = hud.attention()[0].removeprefix("shell.")
        told = pointed if pointed in KINDS else kind
        parts.draw(self._head, at.head, tuple(rivals(state)), target, told, director.camera.mode, free)
        held = tuple([self._session.controls.holds(action) for action in MOVES + AIMS])
        parts.draw(self._pads, at.move, at.aim, held, free)
        hud.stamp(_fuel, at.move, round(state["move"] * 2) / 2)
        first, second, third = at.sliders.rows(FILL, FILL, FILL)
        orders = director.gunnery.orders
        if (to := self._slider("azimuth", first, bearing, -180, 180, free)) is not None:
            orders["azimuth"] = math.radians(round(math.degrees(azimuth)) + bearing - to)
        if (
            to := self._slider("elevation", second, round(math.degrees(elevation)), *_DEGREES, free)
        ) is not None:
            orders["elevation"] = math.radians(to)
        if (to := self._slider("power", third, round(power), 0, FULL_POWER, free)) is not None:
            orders["power"] = to
        parts.draw(self._shells, at.shells, state[f"ammo.{active}"], kind, free)
        track, face = at.fire.rows(22, FILL, gap=5)
        self._fire(track, face, state)
        return at.whole

    def _slim(self, state: State) -> Rect:
        hud, active = self._hud, state["active"]
        whole = hud.area.inset(6).place(620, 60, down=1)
        shell, middle, fire, unfold = whole.inset(7).columns(104, FILL, 124, 30, gap=7)
        _, elevation, power, kind, _ = state[f"aim.{active}"]
        hud.stamp(_plate, whole)
        if self._shell(
            shell, kind, state[f"ammo.{active}"][KINDS.index(kind)], False, state["phase"] == "aim"
        ):
            self._director.gunnery.next_shell(state)
        words, track = middle.rows(FILL, 22, gap=2)
        figures = f"∠ {math.degrees(elevation):.0f}°", f"{state['move']:.0f} m"
        hud.label(words.inset(4, 0), "  ·  ".join(figures), 13, face=BOLD)
        hud.label(words.inset(4, 0), f"{power:.0f}", 15, GOLD, HEAVY, RIGHT)
        self._fire(track, fire, state)
        if button(hud, "fold", unfold.place(30, 30), icon="up"):
            self._folded = False
        return whole

    def _wait(self, state: State) -> Rect:
        director, hud, active = self._director, self._hud, state["active"]
        whole = hud.area.inset(6 if hud.area.width < 900 else 12).place(680, 52, down=1)
        inside, fired = whole.inset(8), state["phase"] != "aim"
        left, views, skip = inside.columns(FILL, 196 if whole.width > 600 else 36, 168, gap=8)
        hud.stamp(_plate, whole)
        if fired:
            words, track = left.inset(2, -2).rows(FILL, 22)
            power = state[f"aim.{active}"][2]
            said = hud.text("fire.fired", power=round(state["charge"]), reference=round(power))
            if state["phase"] == "charge":
                said = turn_words(hud.text, director.players, active)
            hud.label(words.inset(3, 0), said, 12, face=BOLD)
            gauge(hud, track, state["charge"], power)
        else:
            hud.stamp(_thinking, left, active, turn_words(hud.text, director.players, active))
        director.parts.draw(self._wait_buttons, views, skip, director.camera.mode, director.skip_text(state))
        return whole

    def _wait_buttons(self, views: Rect, skip: Rect, mode: str, words: str) -> None:
        self._views(views, mode)
        if button(self._hud, "skip", skip, self._hud.text(words), "forward", "main", 13):
            self._director.toggle_skip()

    def _views(self, rect: Rect, mode: str) -> None:
        hud = self._hud
        if rect.width < 100:
            if button(hud, "view", rect, icon="camera"):
                self._director.camera.cycle()
        elif picked := choice(
            hud, "view", rect, {view: hud.text(f"view.{view}") for view in MODES}, mode, 12
        ):
            self._director.camera.mode = picked

    def _head(
        self, rect: Rect, others: tuple[int, ...], target: int, kind: str, mode: str, free: bool
    ) -> None:
        hud, roomy = self._hud, rect.width > 760
        widths = [82 if roomy else 76] * len(others)
        word, *chips, about, views, fold = rect.columns(32, *widths, FILL, 216 if roomy else 184, 30, gap=5)
        hud.label(word, hud.text("action.face"), 11, hud.theme.faint, BOLD, MIDDLE)
        for n, cell in zip(others, chips, strict=True):
            cell = cell.inset(0, 2)
            touch = hud.touch(f"face.{n}", cell, "button" if free else "disabled")
            with hud.group(1 if free else LOCKED):
                hud.box(cell, hud.theme.lit if touch.hovered else hud.theme.well, ROUND)
                if n == target:
                    hud.box(cell, mixed(TANK_COLOURS[n], hud.theme.ink, 0.35), ROUND, 1.5)
                mark, name = cell.inset(3).columns(20, FILL, gap=1)
                badge(hud, mark.centre, 20, TANK_COLOURS[n])
                hud.label(name, hud.text(TANK_NAMES[n]), 11, face=BOLD, align=MIDDLE)
            if touch.clicked:
                hud.sound("ui.move")
                self._director.gunnery.orders["target"] = n
        name = hud.text(f"shell.{kind}")
        for words in (f"{name} · {hud.text(f'shell.{kind}.about')}", name):
            if hud.measure(words, 12) < about.width - 8:
                hud.label(about.inset(4, 0), words, 12, SHELL_LOOKS[kind][1], align=MIDDLE)
                break
        self._views(views, mode)
        if button(hud, "fold", fold, icon="down"):
            self._folded = True

    def _pads(self, move: Rect, aim: Rect, held: tuple[bool, ...], free: bool) -> None:
        hud, bindings = self._hud, self._session.controls.bindings
        for rect, actions, key in ((move, MOVES, "action.move"), (aim, AIMS, "action.aim")):
            side = rect.width / 3
            hud.label(rect.place(rect.width, 13, down=1), hud.text(key), 11, DECK.faint, BOLD, MIDDLE)
            for action, (icon, column, row) in zip(actions, _PAD, strict=True):
                cell = Rect(rect.x + column * side, rect.y + row * side, side, side)
                hovered = free and pad.action(hud, action, cell)
                down = free and held[(MOVES + AIMS).index(action)]
                ink = NIGHT if down else faded(DECK.ink, 1 if free else LOCKED)
                hud.box(cell, MINT if down else DECK.lit if hovered else DECK.well, 8)
                name = "".join(key_names(hud, bindings, action))
                if len(name) == 1 and name.isalnum():
                    hud.label(cell, name, 12, ink, BOLD, MIDDLE)
                else:
                    hud.icon(icon, cell.centre, 15, ink)
        hud.icon("target", (aim.centre[0], aim.y + aim.width / 2), 16, DECK.faint)

    def _slider(self, name: str, rect: Rect, value: int, low: float, high: float, free: bool) -> float | None:
        """Returns the value that the player has just set."""
        hud = self._hud
        touch = hud.touch(name, rect, "slider" if free else "disabled")
        track = Rect(rect.x + 8, rect.bottom - 11, rect.width - 16, 5)
        now = slid(hud, touch, track, value, low, high, 1)
        colour, figure = (GOLD, f"{now:.0f}") if name == "power" else (DECK.ink, f"{now:.0f}°")
        colour = colour if free or name == "power" else mixed(DECK.paper, colour, LOCKED)
        share = (now - low) / (high - low)
        if touch.focused and free:
            hud.box(rect, DECK.well, 7)
            hud.box(rect, faded(DECK.ink, 0.7), 7, 1)
        words = hud.text(name)
        if name == "power" and rect.width > 220:
            words += f"   {' / '.join(key_names(hud, self._session.controls.bindings, *POWERS))}"
        hud.stamp(_slider, rect, track, words, figure, share, colour, touch.hovered, low >= 0)
        return float(now) if touch.down or touch.began or touch.nudge else None

    def _shells(self, rect: Rect, counts: tuple[int, ...], chosen: str, free: bool) -> None:
        rows = rect.rows(FILL, FILL, gap=4) if rect.height > 60 else (rect,)
        cells = [cell for row in rows for cell in row.columns(*[FILL] * (len(KINDS) // len(rows)), gap=4)]
        for kind, count, cell in zip(KINDS, counts, cells, strict=True):
            if self._shell(cell, kind, count, kind == chosen, free):
                self._director.gunnery.orders["shell"] = kind

    def _shell(self, cell: Rect, kind: str, count: int, chosen: bool, free: bool) -> bool:
        hud = self._hud
        touch = hud.touch(f"shell.{kind}", cell, "button" if free and count else "disabled")
        usable = bool(count) and (free or chosen)
        hud.stamp(_shell, cell, kind, hud.text(f"shell.{kind}"), count, chosen, touch.hovered, usable)
        return touch.clicked

    def _fire(self, track: Rect, rect: Rect, state: State) -> None:
        hud, charging = self._hud, state["phase"] == "charge"
        gauge(hud, track, state["charge"] * charging, state[f"aim.{state['active']}"][2])
        touch = hud.touch("fire", rect, "trigger")
        if touch.began:
            hud.pressed.add("fire")
        if self._director.novice and not charging and not hud.steady:
            hud.glow(rect.inset(-2), faded(GOLD, round(0.35 + 0.3 * math.sin(hud.age * 4), 1)), 15, 6)
        focus_ring(hud, rect.inset(1), touch, 12)
        hint = hud.text("fire.release" if charging else "fire.hold")
        keys = key_names(hud, self._session.controls.bindings, "fire")
        hud.stamp(fire_face, rect, hud.text("action.fire"), hint, keys, touch.hovered, charging)
        if charging:
            fire_figure(hud, rect, round(state["charge"]))


def _plate(pen: Pen, rect: Rect) -> None:
    pen.panel(rect, radius=18, lift=3)
    pen.box(rect, faded(MINT, 0.2), 18, 1)


def _fuel(pen: Pen, rect: Rect, metres: float) -> None:
    hub = rect.place(rect.width, rect.width, down=0).inset(rect.width / 3)
    pen.ring(hub.centre, hub.width / 2 - 1.5, metres / MOVE, 2, MINT)
    pen.label(hub, str(math.ceil(metres)), 11, MINT if metres else pen.theme.faint, BOLD, MIDDLE)


def _slider(
    pen: Pen,
    rect: Rect,
    track: Rect,
    name: str,
    figure: str,
    share: float,
    colour: Colour,
    lit: bool,
    fills: bool,
) -> None:
    words, number = Rect(track.x - 2, rect.y + 2, track.width + 4, 13).columns(FILL, 40)
    pen.label(words, name, 11, GOLD if colour == GOLD else pen.theme.faint, BOLD, LEFT)
    pen.label(number, figure, 13, colour, BOLD, RIGHT)
    pen.bar(track, share * fills, faded(colour, 0.8), NIGHT)
    side = 15 if lit else 13
    pen.box(Rect.around((track.x + track.width * share, track.centre[1]), side, side), colour, ROUND)


def _shell(
    pen: Pen, cell: Rect, kind: str, name: str, count: int, chosen: bool, lit: bool, usable: bool
) -> None:
    theme, (icon, colour) = pen.theme, SHELL_LOOKS[kind]
    ink, stock = NIGHT if chosen else theme.ink, "∞" if count < 0 else f"×{count}"
    with pen.group(1 if usable else LOCKED * 0.8):
        pen.box(cell, colour if chosen else theme.lit if lit else theme.well, 10)
        colour = NIGHT if chosen else colour
        first, second = cell.inset(2, 4).rows(FILL, 13)
        if cell.height < 40:
            pen.caption(cell, icon, stock, 13, colour)
        elif cell.width >= 68:
            pen.caption(first, icon, stock, 15, colour)
            pen.label(second, name, 11, ink, BOLD, MIDDLE)
        else:
            pen.icon(icon, first.centre, 20, colour)
            pen.label(second, stock, 12, ink, BOLD, MIDDLE)


def _thinking(pen: Pen, rect: Rect, index: int, words: str) -> None:
    mark, name = rect.columns(rect.height, FILL, gap=8)
    badge(pen, mark.centre, 32, TANK_COLOURS[index])
    pen.label(name, words, 16, face=HEAVY)
