"""The switch between slot models and built-in ones, beside a porthole in which the chosen tank turns.

The tank is the model itself, small and just in front of the camera, so the HUD draws only the porthole's rim.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from ....play.hud import screens
from ....play.hud.pen import BOLD, MIDDLE, ROUND, Pen
from ....play.hud.rect import FILL, Rect
from ....play.hud.shapes import faded
from ....play.hud.widgets import focus_ring
from ....play.stage import shapes
from .parts import plate

if TYPE_CHECKING:
    from ....play.session import Session

BOTH_FROM = 280  # a narrower switch names only the chosen mode
DEPTH = 0.6  # metres from the camera
FROM_ABOVE = 0.45  # radians
FIRST_YAW, SPIN = 0.7, 0.9  # radians, and radians a second
ELBOW_ROOM = 1.1  # for a hull's corners
BACKDROP = "#4a5733"


class ModelSwitch:
    def __init__(self, session: Session) -> None:
        self._session, stage = session, session.stage
        disc = stage.mesh("porthole", shapes.turned([(0, 0), (1, 0)], 32), BACKDROP, 1.0)
        self._disc, self._tank = (
            stage.add("porthole", disc, stage.camera),
            stage.instance("preview", stage.camera),
        )
        self._porthole: Rect | None = None  # where this frame drew it
        self._disc_at: object = None
        self._yaw = FIRST_YAW
        for thing in (self._disc, self._tank):
            thing.visible_shadow = False
            stage.hide(thing)

    def draw(self, rect: Rect, side: float) -> None:
        """`side` is the width of the porthole, which may stand out from the strip."""
        session, hud = self._session, self._session.hud
        self._porthole = Rect(rect.x, rect.centre[1] - side / 2, side, side)
        room = rect.columns(side, FILL, gap=3)[1]
        hud.stamp(_frame, room, self._porthole)
        if rect.width >= BOTH_FROM:
            screens.model_switch(session, room.inset(4))
            return
        touch, slots = hud.touch("models", rect), session.assets.use_slots
        focus_ring(hud, room, touch, 12)
        if touch.hovered:
            hud.box(room, faded(hud.theme.ink, 0.1), 12)
        hud.stamp(_mode, room, hud.text("switch.slots" if slots else "switch.built_in"))
        if touch.clicked:
            session.use_slot_models(not slots)

    def end_frame(self) -> None:
        """Puts the tank behind the porthole, or away if none was drawn."""
        session, porthole, self._porthole = self._session, self._porthole, None
        stage, hud, lens = session.stage, session.hud, session.stage.camera.data
        if not porthole:
            stage.hide(self._disc)
            stage.hide(self._tank)
            self._disc_at = None
            return
        # In the camera's own space, where +Y comes towards the viewer and +Z runs down the picture.
        metres = DEPTH * lens.sensor_height / lens.lens / stage.height * hud.scale
        x, z = ((a - b) * metres for a, b in zip(porthole.centre, hud.area.centre, strict=True))
        radius = (porthole.width / 2 - 1) * metres
        if self._disc_at != (x, z, radius):
            self._disc_at, back = (x, z, radius), 1 + 2 * radius / DEPTH
            stage.place(self._disc, (x * back, -DEPTH * back, z * back), 0, radius * back)
        asset = session.assets.current["player"]
        low, high = (asset.measures["bounds"][end] for end in ("min", "max"))
        reach = max(-low[0], high[0], -low[2], high[2], high[1] * 0.6) * ELBOW_ROOM
        size = radius / reach * DEPTH / math.hypot(x, DEPTH, z)  # off the middle, a lens stretches things
        tip = math.pi / 2 - FROM_ABOVE + math.atan2(z, DEPTH)
        half = high[1] * 0.36 * size  # most of a tank is low down
        self._yaw += 0 if hud.steady else SPIN * hud.seconds
        stage.dress(self._tank, asset)
        foot = x, -DEPTH - half * math.cos(tip), z + half * math.sin(tip)
        stage.place(self._tank, foot, self._yaw, size, (0, -tip))


def _frame(pen: Pen, rect: Rect, porthole: Rect) -> None:
    plate(pen, rect)
    pen.box(porthole.inset(-1.5), pen.theme.paper, ROUND, 5)
    pen.box(porthole, pen.theme.accent, ROUND, 2.5)


def _mode(pen: Pen, rect: Rect, name: str) -> None:
    words, mark = rect.inset(5, 0).columns(FILL, 14, gap=2)
    pen.label(words, name, 12, face=BOLD, align=MIDDLE, lines=2)
    pen.icon("swap", mark.centre, 14, pen.theme.accent)
