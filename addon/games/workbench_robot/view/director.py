"""Turns the pointer into the sim's hand or the camera's orbit, and lays out the one prompt card."""

import random
from typing import cast

from ....play.hud.hud import Hud
from ....play.hud.pen import BOLD, MIDDLE, Pen
from ....play.hud.rect import Rect
from ....play.hud.shapes import Point
from ....play.round import Round
from ....play.rules import Event, Inputs, Setup
from ....play.session import Session
from .show import Show
from .texts import IN_HAND, WAY_OUT, WITHIN_REACH, Prompt

RAY_DIGITS = 4  # a tenth of a millimetre at the bench
ORBIT_A_HEIGHT = 1.3  # radians, for a drag as long as the picture is tall
FADE_SECONDS = 0.16
HEADER = 48  # where Blender's menus were, and so where one looks for the way out
HEIGHT, MARGIN, PADDING, GAP, BETWEEN = 44, 22, 9, 9, 18
DRAG_SIZE, ACTION_SIZE = 13, 15


class Director:
    def __init__(self, session: Session) -> None:
        self._session, self._camera = session, cast(Show, session.show).camera
        self._orbit_from: Point | None = None  # where the pointer last was, in a drag that took nothing
        self._press_waits = self._holds = False
        self._prompt: Prompt = ()
        self._shown = 0.0

    def first_setup(self) -> Setup:
        return self._session.rules.setup(random.randrange(2**31))

    def inputs(self, actions: Inputs) -> Inputs:
        session = self._session
        pointer, stage = session.controls.pointer, session.stage
        if not pointer:
            self._press_waits = self._holds = False
            return Inputs()
        # A press is judged a step late, once the sim has seen where it is: a pen need not hover first.
        pressed, self._press_waits = self._press_waits, "grab" in actions.pressed
        if pressed and self._orbit_from:
            pointer = self._orbit_from
        pressed = pressed and isinstance(session.round, Round) and bool(session.round.sim.state()["hover"])
        self._holds = pressed or (self._holds and "grab" in actions.held and not self._press_waits)
        if self._holds:
            self._orbit_from = None
        elif self._press_waits:
            self._orbit_from = pointer
        if not (self._holds or (0 <= pointer[0] < stage.width and 0 <= pointer[1] < stage.height)):
            return Inputs()
        ray = tuple(round(part, RAY_DIGITS) for triple in stage.ray(*pointer) for part in triple)
        grab = frozenset({"grab"})
        return Inputs(grab if self._holds else frozenset(), grab if pressed else frozenset(), {"ray": ray})

    def frame(self, hud: Hud, events: list[Event], seconds: float) -> None:
        self._orbit()
        wanted = self._wanted()
        if not self._shown:
            self._prompt = wanted
        # One card fades out before the next fades in.
        way = 1 if wanted and wanted == self._prompt else -1
        self._shown = min(max(self._shown + way * seconds / FADE_SECONDS, 0.0), 1.0)
        if self._shown:
            words = tuple((hud.text(drag), hud.text(action)) for drag, action in self._prompt)
            with hud.group(self._shown, (0, 6 * (1 - self._shown) ** 2)):
                hud.stamp(_card, hud.area, words)

    def _orbit(self) -> None:
        session = self._session
        pointer = session.controls.pointer
        if not (pointer and session.controls.holds("grab")):
            self._orbit_from = None
        elif self._orbit_from is None:
            self._orbit_from = pointer if session.player != "person" else None
        elif not self._press_waits:
            self._camera.orbit((self._orbit_from[0] - pointer[0]) / session.stage.height * ORBIT_A_HEIGHT)
            self._orbit_from = pointer

    def _wanted(self) -> Prompt:
        session = self._session
        if not session.round or session.player != "person":
            return ()
        if self._orbit_from is not None and not self._press_waits:
            return ()
        state, pointer = session.round.state, session.controls.pointer
        otherwise = WAY_OUT if pointer and pointer[1] < HEADER * session.hud.scale else ()
        return IN_HAND.get(state["dragging"]) or WITHIN_REACH.get(state["hover"], otherwise)


def _card(pen: Pen, area: Rect, words: tuple[tuple[str, str], ...]) -> None:
    theme = pen.theme
    widths = [
        (pen.measure(drag, DRAG_SIZE) + 2 * PADDING, pen.measure(action, ACTION_SIZE, BOLD))
        for drag, action in words
    ]
    width = sum(drag + GAP + action + BETWEEN for drag, action in widths) + PADDING
    card = Rect.around((area.centre[0], area.bottom - MARGIN - HEIGHT / 2), width, HEIGHT)
    pen.panel(card, radius=theme.radius, lift=3)
    x = card.x + PADDING
    for (drag, action), (drag_width, action_width) in zip(words, widths, strict=True):
        key = Rect(x, card.y + PADDING, drag_width, HEIGHT - 2 * PADDING)
        pen.box(key, theme.well, theme.radius / 2)
        pen.label(key, drag, DRAG_SIZE, theme.faint, align=MIDDLE)
        pen.label(Rect(key.right + GAP, card.y, action_width, HEIGHT), action, ACTION_SIZE, face=BOLD)
        x = key.right + GAP + action_width + BETWEEN
