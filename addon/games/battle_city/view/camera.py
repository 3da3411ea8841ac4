"""The chase and tactical cameras, and the portraits behind the menus. Only the player turns it in play."""

import math
from collections.abc import Sequence
from itertools import product

from ....play.stage.camera import Rig, Shot
from ....play.stage.motion import Spring, clamp, mix, nearest_turn
from ....play.stage.space import Point
from ....play.stage.stage import Stage
from ....play.store import Settings
from ..sim.field import SIZE

DEGREES, DISTANCE, PITCH = 60.0, 13.0, 0.43
AHEAD = 2.2  # metres in front of the tank at which it looks
EYE_LINE = 0.6  # the height of that point
TACTICAL_PITCH = 1.12
PITCHES, ZOOMS = (0.2, 1.4), (0.5, 2.0)
RADIANS_A_PIXEL, ZOOM_A_CLICK = 0.006, 1.12
ROOM = 1.6, 2.8  # metres round a player that stay in the picture, alone and with a friend
APART, LIFT = (8.0, 24.0), 0.4  # over those distances between friends it rises by so many radians
SAFE = 0.94, 0.8  # the share of its width and height that they may reach: the HUD has the rest
PORTRAIT_DEGREES = 46.0
NARROW = 1.0  # views narrower than this have their menus above and below
_FIELD = [(x, 0.0, z) for x, z in product((0.0, SIZE), repeat=2)]

Followed = tuple[float, float, int]  # x, z and direction


class Camera:
    def __init__(self, stage: Stage, settings: Settings) -> None:
        self._stage, self._settings = stage, settings
        self.rig = Rig(stage, settings)
        self.yaw = 0.0  # the way from the tank to the camera: at 0 it is on the +Z side, looking towards -Z
        self.tactical = False
        self._tilt, self._zoom = 0.0, 1.0
        self._lead = Spring(pace=2.6), Spring(-AHEAD, pace=2.6)
        self._following = 0.0  # seconds since the last portrait
        stage.camera.data.clip_start = 0.3

    def orbit(self, dx: float, dy: float) -> None:
        """By a drag of so many pixels, rightwards and downwards. The field follows the pointer."""
        self.yaw -= dx * RADIANS_A_PIXEL
        self._tilt = clamp(self._pitch + dy * RADIANS_A_PIXEL, *PITCHES) - self._usual_pitch

    def zoom(self, clicks: float) -> None:
        """Positive is nearer."""
        self._zoom = clamp(self._zoom / ZOOM_A_CLICK**clicks, *ZOOMS)

    def toggle(self) -> None:
        """Between chase and tactical, each at its own height and distance. The keys keep their meaning."""
        self.tactical, self._tilt, self._zoom = not self.tactical, 0.0, 1.0

    def follow(self, players: Sequence[Followed], seconds: float) -> None:
        x, z = (sum(player[axis] for player in players) / len(players) for axis in (0, 1))
        ways = [direction * math.pi / 2 for _, _, direction in players]
        ahead_x, ahead_z = (
            lead.step(AHEAD * sum(map(part, ways)) / len(ways), seconds)
            for lead, part in zip(self._lead, (math.sin, math.cos), strict=True)
        )
        room = ROOM[len(players) > 1]
        kept = [
            (px + dx, 0.5, pz + dz) for px, pz, _ in players for dx, dz in product((-room, room), repeat=2)
        ]
        if self.tactical:
            near = clamp(2 - 2 * self._zoom)  # zooming in leaves the field's middle for the players
            shot = Shot(mix(SIZE / 2, x, near), 0, mix(SIZE / 2, z, near), self.yaw, self._pitch, 0, DEGREES)
            shot = shot._replace(down=-0.06)  # the HUD's foot would hide the eagle
            distance = self._showing(shot._replace(x=SIZE / 2, z=SIZE / 2), _FIELD, (0.97, 0.76)) * self._zoom
            kept = kept if near else []
        else:
            apart = clamp((math.dist(players[0][:2], players[-1][:2]) - APART[0]) / (APART[1] - APART[0]))
            pitch = min(self._pitch + LIFT * apart, PITCHES[1])
            # The nearer friend takes more of the picture, so it aims nearer than halfway between them.
            sin, cos = math.sin(self.yaw), math.cos(self.yaw)
            near = 0.4 * apart * abs((players[0][0] - x) * sin + (players[0][1] - z) * cos)
            x, z = x + (1 - apart) * ahead_x + near * sin, z + (1 - apart) * ahead_z + near * cos
            shot = Shot(x, EYE_LINE, z, self.yaw, pitch, 0, DEGREES)
            distance = DISTANCE * self._zoom
        self._following += seconds
        shot = shot._replace(distance=max(distance, self._showing(shot, kept, SAFE)))
        self.rig.update(shot, seconds, mix(4.0, 9.0, clamp(self._following)))

    def portrait(self, at: Point, yaw: float, pitch: float, across: float, seconds: float) -> None:
        """Something `across` metres wide, in the part of the picture that a menu leaves free."""
        aspect = self._stage.width / self._stage.height
        narrow = aspect < NARROW
        free = min(aspect, 0.62) if narrow else min(0.6 * aspect, 1.0)  # in heights of the picture
        distance = across / free / (2 * math.tan(math.radians(PORTRAIT_DEGREES) / 2))
        right, down = (0.0, 0.02) if narrow else (0.2, 0.1)
        self._following, yaw = 0.0, nearest_turn(yaw, self.yaw)
        shot = Shot(at[0], at[1], at[2], yaw, pitch, distance, PORTRAIT_DEGREES, right, down)
        self.rig.update(shot, seconds, 3.5)

    @property
    def _usual_pitch(self) -> float:
        return TACTICAL_PITCH if self.tactical else PITCH

    @property
    def _pitch(self) -> float:
        return self._usual_pitch + self._tilt

    def _showing(self, shot: Shot, points: Sequence[Point], share: tuple[float, float]) -> float:
        """The least distance from which all the points are within that share of the picture."""
        sin, cos = math.sin(shot.yaw), math.cos(shot.yaw)
        rise, level = math.sin(shot.pitch), math.cos(shot.pitch)
        spread = math.tan(math.radians(shot.degrees) / 2)
        wide, tall = spread * share[0] * self._stage.width / self._stage.height, spread * share[1]
        least = 0.0
        for point in points:
            x, y, z = point[0] - shot.x, point[1] - shot.y, point[2] - shot.z
            back = x * sin + z * cos
            nearer, up = back * level + y * rise, y * level - back * rise
            top = tall * (1 + math.copysign(2, up) * shot.down)
            least = max(least, nearer + abs(x * cos - z * sin) / wide, nearer + abs(up) / top)
        return least
