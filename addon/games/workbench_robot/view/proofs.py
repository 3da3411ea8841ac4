"""The four pictures that `playset render` makes, from the game's own sim and Show."""

import math
from collections.abc import Callable
from typing import cast

import numpy as np

from ....checks.silhouette import SIZE, silhouettes
from ....core.measure import standing
from ....core.pose import Surface
from ....jobs.catalog import open_game
from ....play.hud.canvas import paint
from ....play.hud.pen import BOLD, Pen
from ....play.hud.rect import Rect
from ....play.hud.shapes import Triangle, rgb
from ....play.rules import State
from ....play.session import Session
from ..sim import numbers
from ..sim.body import Body, Intent
from . import camera
from .show import Show

Photograph = Callable[[int, int], np.ndarray]

WIDTH, GAP, CAPTION = 1200, 8, 36  # in the layout's own pixels; any other width scales it
MOMENTS = 6  # of a walk cycle
WALK_FROM, WALK_SECONDS = (-0.42, 0.16), 3.0
# Where the pointer rests on the bench, from one end of the orbit to the other.
POINTER = ((0.5, 0.28), (-0.46, 0.29), (0.56, 0.0), (-0.3, 0.29))
LOOK_SECONDS, SETTLE_SECONDS = 1.6, 2.4
VIEW_NAMES = {"side": "Side", "three_quarter": "Three-quarter"}


class _Page:
    """A grid of pictures, with a line for captions above each row."""

    def __init__(self, session: Session, width: int, columns: int, rows: int, aspect: float) -> None:
        self.pen = Pen(session.view.theme, width / WIDTH)
        self._across = (WIDTH - GAP) / columns
        self._down = (self._across - GAP) / aspect + CAPTION
        self.size = tuple(
            max(4, int(side * self.pen.scale)) for side in (self._across - GAP, self._down - CAPTION)
        )
        self._pixels = np.empty(
            (math.ceil((rows * self._down + GAP) * self.pen.scale) + 4, width, 3), np.uint8
        )
        self._pixels[:] = np.multiply(self.pen.theme.paper[:3], 255)

    def lay(self, column: int, row: int, picture: np.ndarray, caption: str = "") -> tuple[int, int]:
        """Returns the picture's top left."""
        x, y = GAP + column * self._across, row * self._down
        if caption:
            self.pen.label(Rect(x, y + 4, WIDTH - x, CAPTION - 4), caption, 16, face=BOLD)
        left, top = int(x * self.pen.scale), int((y + CAPTION) * self.pen.scale)
        room = self._pixels[top : top + picture.shape[0], left : left + picture.shape[1]]
        room[:] = picture[: room.shape[0], : room.shape[1]]
        return left, top

    def picture(self) -> np.ndarray:
        return paint(self._pixels, self.pen.shapes)


def silhouette(session: Session, photograph: Photograph, seed: int, width: int) -> np.ndarray:
    """The very pixels that the slot's checks measure: enlarged, and at their own size."""
    surface = Surface(session.stage.library.model(session.assets.current["robot"]))
    spec = open_game([session.game], session.slots, session.game.id).specs["robot"]
    masks = silhouettes(standing(surface), surface.triangles, spec)
    page = _Page(session, width, len(masks), 1, 1.5)
    for column, (view, mask) in enumerate(masks.items()):
        across, down = page.size
        panel = np.full((max(down, SIZE), max(across, SIZE), 3), 255, np.uint8)
        large = mask.repeat(zoom := max(down // SIZE, 1), 0).repeat(zoom, 1)
        panel[: len(large), -len(large) :][large] = 0
        if across >= len(large) + 2 * SIZE:
            panel[SIZE // 2 :, SIZE // 2 :][:SIZE, :SIZE][mask] = 0
        page.lay(column, 0, panel, f"{VIEW_NAMES[view]}, {SIZE} × {SIZE}")
    return page.picture()


def walk(session: Session, photograph: Photograph, seed: int, width: int) -> np.ndarray:
    page = _Page(session, width, MOMENTS, 2, 1.0)
    for row, cells in enumerate((numbers.CELLS, 2)):
        body = Body(session.assets.models["robot"], *WALK_FROM, math.pi / 2, seed)
        intent = Intent((1.0, 0.0), math.pi / 2, look=(9.0, 0.2, WALK_FROM[1]), cells=cells)
        states = _acted(body, intent, WALK_SECONDS)
        landings = [
            n for n in range(1, len(states)) if states[n]["robot.FL"][3] > states[n - 1]["robot.FL"][3]
        ]
        # A model without legs has no cycle, and is shown through its last second.
        first, last = landings[-2:] if len(landings) > 1 else (len(states) - numbers.RATE, len(states) - 1)
        lit = {"glow": tuple(float(n < cells) for n in range(numbers.CELLS))}
        seconds = (last - first) * numbers.STEP
        metres = states[last]["robot.at"][0] - states[first]["robot.at"][0]
        caption = f"{cells} cells: one cycle takes {seconds:.2f} s and covers {metres * 100:.0f} cm"
        for column in range(MOMENTS):
            state = states[first + (last - first) * column // MOMENTS]
            picture = _portrait(session, photograph, page.size, state | lit, -0.12, 0.1)
            page.lay(column, row, picture, "" if column else caption)
    return page.picture()


def attention(session: Session, photograph: Photograph, seed: int, width: int) -> np.ndarray:
    """One unbroken visit, moved only by the pointer and the orbit."""
    page, show = _Page(session, width, 2, 2, 16 / 9), cast(Show, session.show)
    session.start(session.rules.setup(seed))
    for n, (yaw, (x, z)) in enumerate(zip(np.linspace(*camera.ORBIT, len(POINTER)), POINTER, strict=True)):
        show.camera.orbit(float(yaw) - show.camera.goal)
        for _ in range(round(LOOK_SECONDS * numbers.RATE)):
            session.frame(numbers.STEP, *page.size)
            session.point(*(session.stage.project((x, 0.0, z)) or (0, 0)))
        left, top = page.lay(n % 2, n // 2, photograph(*page.size), f"Camera at {math.degrees(yaw):.0f}°")
        across, down = np.add(session.controls.pointer or (0, 0), (left, top)).tolist()
        size = page.pen.scale
        arrow = (across, down), (across, down + 14 * size), (across + 10 * size, down + 10 * size)
        page.pen.shapes += [
            Triangle(*arrow, page.pen.theme.ink, 1.6 * size),
            Triangle(*arrow, rgb("#ffffff")),
        ]
    return page.picture()


def charge(session: Session, photograph: Photograph, seed: int, width: int) -> np.ndarray:
    page = _Page(session, width, 2, 1, 4 / 3)
    session.lose_focus()
    for column, cells in enumerate((numbers.CELLS, 0)):
        session.start(session.rules.setup(seed) | {"cells": cells})
        for _ in range(round(SETTLE_SECONDS * numbers.RATE)):
            session.frame(numbers.STEP, *page.size)
        picture = _portrait(session, photograph, page.size, {}, camera.HOME, 0.25)
        page.lay(column, 0, picture, f"{cells} cells")
    return page.picture()


def _acted(body: Body, intent: Intent, seconds: float) -> list[State]:
    states = []
    for _ in range(round(seconds * numbers.RATE)):
        body.step(intent, numbers.STEP)
        states.append(body.state())
    return states


def _portrait(
    session: Session,
    photograph: Photograph,
    size: tuple[int, ...],
    changes: State,
    yaw: float,
    pitch: float,
) -> np.ndarray:
    """The robot on its bench, from near by."""
    assert session.round
    stage, bounds = session.stage, session.assets.models["robot"]["bounds"]
    state = session.round.state | changes
    stage.resize(*size)
    session.show.update(state, [], 0.0, "play")  # the game's camera settles, and then leaves ours alone
    low, high = np.array(bounds["min"]), np.array(bounds["max"])
    x, _, z, heading = state["robot.at"]
    _, height, ahead = (low + high) / 2 * (1, 1, 1.4)  # a tired head reaches further forward
    target = np.array([x + ahead * math.sin(heading), height * 0.92, z + ahead * math.cos(heading)])
    way = np.array([math.sin(yaw), math.tan(pitch), math.cos(yaw)])
    stage.point_camera((target + way * (high - low).max() * 3).tolist(), target.tolist(), 24)
    session.show.update(state, [], 0.0, "play")
    return photograph(*size)
