"""The four views, the sequence that shows a shot, and the portraits behind the menus."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ....play.stage.camera import Rig, Shot
from ....play.stage.motion import clamp, mix, nearest_turn, smooth
from ....play.stage.space import Point
from ....play.stage.stage import Stage
from ....play.store import Settings
from ..sim.ballistics import direction
from ..sim.island import Island
from .framing import Frame, around, fitted

MODES = ("trajectory", "tank", "orbit", "top")
DEGREES = 40.0
PITCH = {"trajectory": 0.36, "tank": 0.3, "orbit": 0.5, "top": 1.45}
PITCHES, ZOOMS = (0.06, 1.5), (0.2, 2.2)
RADIANS_A_PIXEL, ZOOM_A_CLICK = 0.006, 1.12
ASIDE = 0.22, 0.8  # radians from straight behind the cannon, in an upright frame and in a wide one
MARGIN = 0.045  # of the picture's shorter side, kept clear inside the panels
LEAST_FREE = 0.2  # of its height, whatever the panels cover
TANK_ROOM, TANK_HEIGHT, RING_ROOM = 6.2, 10.0, 8.0  # metres
CLEARANCE = 2.5  # of the eye above land and sea
GUN_SIDES = 1.25, 1.6, 0.9, 1.95, 0.55, -0.7, -1.25  # from behind the cannon, the best first
CLOSE, CROWN = 40.0, 8.0  # metres: how far back a close shot stands, and how far from its line a palm may be
MUZZLE_SECONDS = 0.3  # for which it dwells after the shell has left
LOSS_SECONDS = 2.0  # for which it stays with a tank that is out, even into the next turn
PACE, CLOSING_PACE, FLIGHT_PACE = 5.0, 11.0, 5.0
_ISLAND = around((0, 0, 0), 1, 0, 4) * (132, 1, 96)
_SIGHT = np.array([0.12, 0.2, 0.3, 0.45, 0.6, 0.8, 1.0])  # where along a line of sight hills are looked for

Blast = tuple[Point, float]  # and the radius of all that it throws up


class Subject(NamedTuple):
    """The active tank."""

    at: Point
    azimuth: float
    muzzle: Point
    arc: np.ndarray


class Camera:
    """A drag or the wheel adjusts whichever view is on, and ends the sequence until the next shot."""

    def __init__(self, stage: Stage, settings: Settings) -> None:
        self._stage, self._settings = stage, settings
        self.rig = Rig(stage, settings)
        self.free = 0.0, 0.0  # the pixels that panels cover at the top and at the bottom
        self.island: Island
        self.sequence = ""  # "tank", "muzzle", "shell" or "impact" while it shows a shot, or "loss"
        self._mode, self._turn, self._tilt, self._zoom = "trajectory", 0.0, 0.0, 1.0
        self._bearing = self._yaw = self._since = 0.0
        self._blasts: list[Blast] = []
        self._held: Shot | None = None
        self._loss: tuple[Point, float]  # where a tank is out, and the side that it is seen from
        self._side: float | None = None  # from which this shot's tank is shown

    @property
    def yaw(self) -> float:
        """The way from what it shows to the camera: at 0 it is on the +Z side, looking towards -Z."""
        x, _, z = self._stage.axes[0]
        return math.atan2(-z, x)

    @property
    def mode(self) -> str:
        return self._mode

    @mode.setter
    def mode(self, mode: str) -> None:
        self._mode, self._turn, self._tilt, self._zoom = mode, 0.0, 0.0, 1.0
        self._bearing = self.yaw
        self.cancel()

    def cycle(self) -> None:
        self.mode = MODES[(MODES.index(self._mode) + 1) % len(MODES)]

    def orbit(self, dx: float, dy: float) -> None:
        """By a drag of so many pixels, rightwards and downwards. The island follows the pointer."""
        if dx or dy:
            usual = PITCH[self._mode]
            self._turn -= dx * RADIANS_A_PIXEL
            self._tilt = clamp(usual + self._tilt + dy * RADIANS_A_PIXEL, *PITCHES) - usual
            self.cancel()

    def zoom(self, clicks: float) -> None:
        """Positive is nearer."""
        if clicks:
            self._zoom = clamp(
                self._zoom / ZOOM_A_CLICK**clicks, 0.6 if self._mode == "tank" else ZOOMS[0], ZOOMS[1]
            )
            self.cancel()

    # The sequence

    def cancel(self) -> None:
        self.sequence = ""

    def released(self) -> None:
        if not self._settings.reduced_motion:
            self.sequence, self._blasts, self._held, self._side = "tank", [], None, None

    def fired(self) -> None:
        if self.sequence:
            self.sequence, self._since = "muzzle", 0.0

    def burst(self, at: Point, radius: float) -> None:
        self._blasts.append((at, radius))
        self._held = None

    def lost(self, at: Point) -> None:
        """Closes in on a tank that is out, unless the player has taken the camera."""
        if self.sequence in ("shell", "impact"):
            self.sequence, self._since = "loss", 0.0
            self._loss = (at[0], self._surface(at[0], at[2]), at[2]), self.yaw

    def turn_begins(self) -> None:
        if self.sequence != "loss":
            self.cancel()

    # Each frame, one of these two

    def play(self, tank: Subject, shells: Sequence[Sequence[float]], seconds: float) -> None:
        """A shell is its position and velocity."""
        if self._stage.tempo > 1:  # a fast-forward would whip the camera about
            self.cancel()
            seconds /= self._stage.tempo
        self._since += seconds
        if self.sequence == "loss":
            self.sequence = "loss" if self._since < LOSS_SECONDS else ""
        elif self.sequence and self.sequence != "tank" and self._since > MUZZLE_SECONDS:
            self.sequence = "shell" if shells else "impact" if self._blasts else ""
        if self.sequence in ("tank", "muzzle"):
            self._move(self._gun(tank), seconds, CLOSING_PACE)
        elif self.sequence == "shell":
            self._move(self._flight(tank, shells), seconds, FLIGHT_PACE)
        elif self.sequence == "loss":
            spot, yaw = self._loss
            self._move(self._over_hills(self._fitted(around(spot, 12, 5, 9), yaw, 0.6), spot), seconds, PACE)
        elif self.sequence:
            self._held = self._held or self._flight(tank, ())
            self._move(self._held, seconds, PACE)
        else:
            self._move(self._view(tank), seconds, PACE)

    def portrait(self, at: Point, yaw: float, seconds: float) -> None:
        """A tank, in the part of the picture that a menu leaves free."""
        aspect = self._stage.width / self._stage.height
        frame = Frame(0.0, 0.92 * aspect, -0.8, 0.25) if aspect >= 1 else Frame(-aspect, aspect, 0.1, 0.8)
        self.cancel()
        shot = fitted(around(at, 9.0, 0, 7), yaw, 0.2, DEGREES, frame, aspect)
        self._move(self._over_hills(shot, at), seconds, 4.0)

    def clearest(self, at: Point, yaws: Sequence[float]) -> float:
        """The first of the sides from which least hides that place in a close shot."""
        palms = [(prop.x - at[0], prop.z - at[2]) for prop in self.island.props if prop.kind == "palm"]

        def hidden(yaw: float) -> float:
            sin, cos = math.sin(yaw), math.cos(yaw)
            leaves = sum(
                max(1 - abs(x * cos - z * sin) / CROWN, 0) for x, z in palms if 0 < x * sin + z * cos < CLOSE
            )
            return round(leaves + 2 * self._over_hills(Shot(0, 0, 0, yaw, 0.3, CLOSE, 0), at).pitch, 1)

        return min(yaws, key=hidden)

    # Shots

    def _view(self, tank: Subject) -> Shot:
        mode, behind = self._mode, tank.azimuth + math.pi
        if mode == "trajectory":
            ends = around(tank.at, TANK_ROOM, 0.5, TANK_HEIGHT), around(tank.arc[-1], RING_ROOM, 1, 1)
            points, yaw = np.vstack([tank.arc, *ends]), behind + self._aside
        elif mode == "tank":
            ahead = np.add(tank.at, np.multiply(direction(tank.azimuth, 0), 3))
            points, yaw = around(ahead, 9.0, 0, 10), behind + 0.3
        elif mode == "orbit":
            points, yaw = _ISLAND * 0.8, self._bearing
        else:  # with the island's long side along the frame's
            frame = self._frame
            wide = frame.right - frame.left >= frame.top - frame.bottom
            points, yaw = _ISLAND, 0.0 if wide else math.pi / 2
        yaw, pitch = yaw + self._turn, PITCH[mode] + self._tilt
        shot = self._fitted(points, yaw, pitch)
        for _ in range(2):  # a tank in a pit is seen from higher up, and that is fitted anew
            if (lifted := self._over_hills(shot, tank.at).pitch) > shot.pitch:
                shot = self._fitted(points, yaw, lifted)
        near = clamp(1.25 * (1 - self._zoom))  # zooming in leaves the middle for the tank
        x, y, z = (mix(a, b, near) for a, b in zip(shot[:3], tank.at, strict=False))
        return shot._replace(x=x, y=y + 3 * near, z=z, distance=shot.distance * self._zoom)

    def _gun(self, tank: Subject) -> Shot:
        flash = around(tank.muzzle, 3, 0, 3.5)
        hull = around(tank.at, 6.0, 0 if self.sequence == "tank" else -1.5, 4)
        if self._side is None:
            self._side = self.clearest(tank.at, [tank.azimuth + math.pi + side for side in GUN_SIDES])
        shot = self._fitted(np.vstack([hull, flash]), self._side, 0.24)
        return self._over_hills(shot, tank.at)

    def _flight(self, tank: Subject, shells: Sequence[Sequence[float]]) -> Shot:
        """The shells, the ground as they come down to it, and the bursts so far."""
        drums = [around(at, max(radius, 15), 3, radius) for at, radius in self._blasts]
        lowest, falling = self._blasts[-1][0] if self._blasts else None, 1.0
        for x, y, z, vx, vy, vz in shells:
            drums.append(around((x, y, z), 8, 6, 6))
            # A spring trails what it follows, so it is given the place that the shell is about to reach.
            lead = min(2 / FLIGHT_PACE + 0.25, max(y - self._surface(x, z), 0) / max(-vy, 1e-3))
            x, y, z = x + vx * lead, y + vy * lead, z + vz * lead
            floor, falling = self._surface(x, z), smooth(0.5 - vy / 40)
            lowest = x, max(y, floor), z
            drums.append(around(lowest, 12, min(lowest[1] - floor, mix(10, 26, falling)), 10))
        yaw = tank.azimuth + math.pi + 0.8 * self._aside
        shot = self._fitted(np.vstack(drums), yaw, mix(0.26, 0.56, falling))
        return self._over_hills(shot, lowest) if lowest is not None else shot

    # Inside

    @property
    def _frame(self) -> Frame:
        width, height = self._stage.width, self._stage.height
        margin = MARGIN * min(width, height)
        top, bottom = (covered + margin for covered in self.free)
        squeeze = min(1.0, (1 - LEAST_FREE) * height / (top + bottom))
        side = (width - 2 * margin) / height
        return Frame(-side, side, 2 * bottom * squeeze / height - 1, 1 - 2 * top * squeeze / height)

    @property
    def _aside(self) -> float:
        return mix(*ASIDE, clamp((self._stage.width / self._stage.height - 0.6) / 1.0))

    def _fitted(self, points: np.ndarray, yaw: float, pitch: float) -> Shot:
        return fitted(points, yaw, pitch, DEGREES, self._frame, self._stage.width / self._stage.height)

    def _surface(self, x: float, z: float) -> float:
        return max(self.island.height(x, z), 0.0)

    def _over_hills(self, shot: Shot, seen: Point) -> Shot:
        """Pitched steeply enough for no hill to hide that place."""
        sin, cos, pitch = math.sin(shot.yaw), math.cos(shot.yaw), shot.pitch
        for away in (_SIGHT * min(shot.distance, 70.0)).tolist():
            rise = self._surface(seen[0] + sin * away, seen[2] + cos * away) - max(seen[1], 0) - 1.5
            pitch = max(pitch, math.atan2(rise, away) + 0.05)
        return shot._replace(pitch=min(pitch, PITCHES[1]))

    def _move(self, shot: Shot, seconds: float, pace: float) -> None:
        self._yaw = nearest_turn(shot.yaw, self._yaw)
        self.rig.update(shot._replace(yaw=self._yaw), seconds, pace, self._floor)

    def _floor(self, x: float, z: float) -> float:
        return self._surface(x, z) + CLEARANCE
