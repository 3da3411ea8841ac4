"""A tank: its hull on the slope, its cannon in the world, and how it recoils, burns out and sinks."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from mathutils import Matrix

from ....play.assets import Asset
from ....play.stage import trinkets
from ....play.stage.flares import pooled
from ....play.stage.motion import Spring, arch, clamp, mix, smooth
from ....play.stage.puppet import Puppet
from ....play.stage.space import Point
from ....play.stage.stage import Stage
from ....play.stage.tint import tinted
from ..sim import ballistics
from ..sim.ballistics import Axes
from ..sim.island import Island
from ..sim.numbers import DRIVE_SPEED, NAMES
from . import forms, paints
from .blasts import Blasts

PARTS = "body", "cannon"
DRIVE = "drive"  # a body's clip, if it has one, which keeps time with the ground at full speed
RECOIL, RECOIL_SECONDS, FLASH_SECONDS, FLASH_LENGTH = 1.1, 0.5, 0.16, 6.5
DROOP, HOP, WRECK_SECONDS = -0.12, 2.2, 0.6  # a wreck's elevation, its jump, and how long both take
SINKING, SUNK = 0.7, 3.0  # metres a second, and metres
SMOULDER_SECONDS, PUFF_GAP = 12.0, 0.45
BUOY, SURFACING, BOB_SECONDS = 2.2, 0.5, 4.0  # a lifebelt's radius, and when it comes up and lies still
TRACKS_SEEN = 100.0  # metres from the camera, beyond which moving them is not worth a frame's time
DUST_GAP = 1.6  # metres


class Tank:
    def __init__(self, stage: Stage, blasts: Blasts, index: int, shadow: Any) -> None:
        self._stage, self._blasts, self._index, self._shadow = stage, blasts, index, shadow
        # Dressing an object anew stalls a frame, so the wreck stands by from the start.
        self.whole, self.wreck = ([stage.instance(part) for part in PARTS] for _ in range(2))
        self._still = self.whole[0]
        self.puppet: Puppet | None = None
        self._body: Asset | None = None
        (self.flash,) = pooled(stage, "flash", trinkets.muzzle_flash(stage, paints.SPARKS[2], paints.EMBER))
        (self.buoy,) = pooled(stage, "buoy", forms.buoy(stage, paints.TANKS[index]))
        self.start()

    def set_models(self, assets: Mapping[str, Asset]) -> None:
        self._models = {name: asset.measures for name, asset in assets.items()}
        for part, whole, wreck in zip(PARTS, (self._still, self.whole[1]), self.wreck, strict=True):
            asset = assets[f"{NAMES[self._index]}-{part}"]
            self._stage.dress(whole, asset)
            wreck.instance_collection = tinted(self._stage, asset, paints.CHARRED)
        self._take_body(assets[f"{NAMES[self._index]}-body"])
        self._shown = ()

    def _take_body(self, asset: Asset) -> None:
        """Only a body whose tracks can move needs objects of its own."""
        if asset != self._body:
            if self.puppet:
                self.puppet.remove()
            self._body = asset
            self.puppet = Puppet(self._stage, asset) if DRIVE in asset.measures["clips"] else None
            self.whole[0] = self.puppet.root if self.puppet else self._still
            for thing in (self._still, self.whole[0]):
                self._stage.hide(thing)

    def start(self) -> None:
        for thing in (*self.whole, *self.wreck, self.flash, self.buoy, self._shadow):
            self._stage.hide(thing)
        self.at: Point = 0.0, 0.0, 0.0
        self._rock = Spring(pace=11, damping=0.35), Spring(pace=11, damping=0.35)
        self._fired, self._out_for, self._driven, self._puff = RECOIL_SECONDS, 0.0, 0.0, 0.0
        self._moving, self._drowned, self._rolled = 0, False, 0.0
        self._shown: tuple[Any, ...] = ()

    def fire(self, way: Point) -> None:
        self._fired = -1.0  # the next frame shows the whole flash, however long it is
        self.knock(way, -0.2)

    def knock(self, way: Point, by: float) -> None:
        if not self._blasts.effects.calm:
            self._rock[0].push(by * way[0])
            self._rock[1].push(by * way[2])

    def drown(self) -> None:
        self._drowned = True

    def update(
        self, pose: Sequence[Any], aim: Sequence[Any], island: Island, strain: float, seconds: float
    ) -> None:
        """`pose` and `aim` are its rows of the state. `strain`, from 0 to 1, is the charge that it holds."""
        x, y, z, heading, nx, ny, nz, _, alive, moving = pose
        self._drive((x, y, z), heading, moving if alive else 0)
        self._fired = 0.0 if self._fired < 0 else min(self._fired + seconds, RECOIL_SECONDS)
        tip_x, tip_z = (spring.step(0, seconds) for spring in self._rock)
        elevation, lift = aim[1], 2.5 * (abs(tip_x) + abs(tip_z))  # it rocks on the edge of its tracks
        if not alive:
            self._out_for += seconds
            self._smoulder(seconds)
            if self._drowned and self._out_for - seconds < BOB_SECONDS:
                self._float()
            share = clamp(self._out_for / WRECK_SECONDS)
            elevation = mix(elevation, DROOP, share**2)
            lift += -min(SINKING * self._out_for, SUNK) if self._drowned else HOP * arch(share)
        kick = self._fired / RECOIL_SECONDS
        back = RECOIL * min(0.4 + 8 * kick, 1 - smooth(kick)) + 0.35 * strain
        shown = x, y + lift, z, heading, nx + tip_x, ny, nz + tip_z, aim[0], elevation, back, alive
        if shown != self._shown:
            self._shown = shown
            self._draw(*shown)
            floor = island.height(x, z)
            size = clamp(1 - (y - floor) / 20) * (floor > 0)
            up = (nx, ny, nz) if y - floor < 1.5 else island.normal(x, z)
            self._stage.place(
                self._shadow,
                (x + 0.3, max(floor, min(y, floor + 0.5)) + 0.3, z - 0.4),
                heading,
                (4.1 * size, 8, 5.7 * size),
                forms.lean(up),
            )

    def _draw(
        self, x: float, y: float, z: float, heading: float, nx: float, ny: float, nz: float,
        azimuth: float, elevation: float, back: float, alive: int,
    ) -> None:  # fmt: skip
        stage, length = self._stage, math.hypot(nx, ny, nz)
        hull = ballistics.body_axes(heading, (nx / length, ny / length, nz / length))
        barrel = ballistics.cannon_axes(azimuth, elevation)
        joint = ballistics.placed((x, y, z), hull, ballistics.mount_socket(self._models, self._index))
        joint = ballistics.placed(joint, barrel, (-back, 0, 0))
        shown, other = (self.whole, self.wreck) if alive or self._drowned else (self.wreck, self.whole)
        stage.put(shown[0], (x, y, z), _rotation(hull))
        stage.put(shown[1], joint, _rotation(barrel))
        for thing in other:
            stage.hide(thing)
        size = (
            FLASH_LENGTH
            * (1 - clamp(self._fired / FLASH_SECONDS) ** 2)
            * (0.5 if self._blasts.effects.calm else 1)
        )
        muzzle = ballistics.placed(joint, barrel, ballistics.muzzle_socket(self._models, self._index))
        stage.place(self.flash, muzzle, azimuth, size, forms.raised(azimuth, elevation))

    def _drive(self, at: Point, heading: float, moving: int) -> None:
        ahead = ballistics.direction(heading, 0)
        if moving != self._moving:
            self.knock(ahead, -0.06 if moving else 0.06)
        if moving and self._moving:
            self._driven += (metres := math.dist(at, self.at))
            self._roll(
                math.copysign(metres, (at[0] - self.at[0]) * ahead[0] + (at[2] - self.at[2]) * ahead[2])
            )
        if self._driven > DUST_GAP and not self._blasts.effects.calm:
            behind = [
                now - 3.6 * (now - was) / (math.dist(at, self.at) or 1)
                for now, was in zip(at, self.at, strict=True)
            ]
            behind[1] = max(behind[1], 0) + 0.3
            self._driven = 0.0
            self._blasts.dust(behind, 3, 1.8, paints.DUST if at[1] > 0 else paints.SPRAY)
        self.at, self._moving = at, moving

    def _roll(self, metres: float) -> None:
        if self.puppet and math.dist(self.at, self._stage.eye) < TRACKS_SEEN:
            # More than half of the clip in one frame would look like going backwards.
            most = 0.35 * self.puppet.lengths[DRIVE]
            self._rolled += clamp(metres / DRIVE_SPEED, -most, most)
            self.puppet.show(self.puppet.at(DRIVE, self._rolled, loop=True))

    def _float(self) -> None:
        """Its lifebelt pops up as the splash falls, bobs, and stays to mark the spot."""
        age = min(self._out_for, BOB_SECONDS) - SURFACING
        bob = math.sin(5 * age) * (1 - age / (BOB_SECONDS - SURFACING)) ** 3 * (not self._blasts.effects.calm)
        at = self.at[0], 0.2 + 0.9 * bob, self.at[2]
        self._stage.place(self.buoy, at, 0.0, BUOY * smooth(clamp(age / 0.25)), (0.3 * bob, 0.15 * bob))

    def _smoulder(self, seconds: float) -> None:
        self._puff -= seconds
        if self._puff < 0 and self._out_for < SMOULDER_SECONDS:
            (x, y, z), self._puff = self.at, PUFF_GAP
            if self._drowned or y < -3:
                self._blasts.dust((x, 0, z), 3, 1.2, paints.SPRAY)
            else:
                self._blasts.smoke((x, y + 3.5, z), 1, 1.2)


def _rotation(axes: Axes) -> tuple[float, float, float, float]:
    w, x, y, z = Matrix(axes).transposed().to_quaternion()
    return x, y, z, w
