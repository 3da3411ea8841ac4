"""What the three monsters share: eyes, claws, their acting, and the last steps of building one."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ....core.model import Model
from ....modelling import biped
from ....modelling.occlusion import occlude
from ....modelling.palette import Paint, Palette
from ....modelling.rig import Bones, Motion, Skeleton, rigged
from ....modelling.shape import Shape, join, turning
from ....modelling.solids import lathe

Point = tuple[float, float, float]

FACE_PAINTS = {
    "white": Paint("#fffdf4", 0.3, shadow="#d9d2c8"),
    "pupil": Paint("#1d1a24", 0.25),
    "glint": Paint("#ffffff", 0.3, glow=0.8, shadow="#ffffff"),
    "mouth": Paint("#7c2233", 0.6, shadow="#551526"),
    "tongue": Paint("#f7798a", 0.4, shadow="#dc5a70"),
}


@dataclass(frozen=True)
class Eyes:
    """A pair of round eyes with lids that close. The centre is the left one's."""

    centre: Point
    radius: float
    splay: float  # degrees outward that the lids face
    lid: float  # degrees above level that an open lid's edge stands

    @property
    def bones(self) -> Bones:
        return {"eye.L": ("head", self.centre), "lid.L": ("head", self.centre)}

    def shape(self, iris: str, lid: str, lash: str) -> Shape:
        eyeball = join(
            _dome(1, (-50, -10, 20, 49)).paint("white"),
            _dome(1.01, (48, 54, 62), 20).paint(iris).shade(lambda p: 0.55 + 0.8 * p[:, 2]),
            _dome(1.02, (60, 70, 80, 90), 20).paint("pupil"),
            _dome(1.04, (78.5, 90), 10).paint("glint").turn(x=-21, z=-15),
        )
        cover = _dome(1.11, (0, 7, 28, 50, 70, 90)).paint(lid).paint(lash, lambda p: p[:, 1] - 0.11)
        cover = cover.turn(x=-self.lid).turn(y=self.splay)
        # They look a little up, since the game looks down on them.
        left = eyeball.turn(x=83).turn(y=0.5 * self.splay).bind("eye.L") + cover.bind("lid.L")
        return left.scale(self.radius).move(*self.centre).mirror()

    def act(self, m: Motion) -> None:
        for side, way in biped.SIDES:
            hinge = turning(y=way * self.splay)[:, 0]
            m.hinge(f"lid.{side}", hinge, (self.lid + 33) * blink(m) + 0.55 * self.lid * fury(m))
            m.turn(f"lid.{side}", z=way * 18 * fury(m))
            m.turn(f"eye.{side}", y=13 * glance(m))


def blink(m: Motion) -> np.ndarray:
    """1 while the eyes are shut: as the head swings across, and as it comes back."""
    return m.keys((1.5, 1.57, 1.61, 1.73, 2.7, 2.77, 2.81, 2.93), (0, 1, 1, 0, 0, 1, 1, 0))


def glance(m: Motion) -> np.ndarray:
    """From -1 to 1. The eyes get there before the head does."""
    return m.keys((0.3, 0.4, 1.35, 1.45, 2.5, 2.6), (0, 1, 1, -1, -1, 0)) * (m.name == "idle")


def fury(m: Motion) -> np.ndarray:
    """0 at ease, 1 in a strike."""
    if m.name == "slash":
        return m.keys((0, 0.06, 0.3, biped.SLASH_SECONDS), (0, 1, 1, 0))
    return np.full(len(m.times), 0.25 if m.name == "run" else 0.0)


def springing(m: Motion, degrees: float) -> np.ndarray:
    """The wobble of something loose on the head, which trails the body's bounce."""
    if m.name == "slash":
        return -1.6 * degrees * m.wave(2) * (1 - m.phase)
    return degrees * (m.wave(2, 0.3) - 0.5 if m.name == "run" else 0.4 * m.wave(3))


def spike(
    length: float, width: float, thickness: float | None = None, hook: float = 0.0, sides: int = 8
) -> Shape:
    """A plump, blunt claw, tooth or fin from the origin along +Z, its tip `hook` lengths higher."""
    profile = [(1, -0.3), (0.98, 0.18), (0.72, 0.6), (0.34, 0.91), (0, 1)]
    cone = lathe(profile, sides).turn(x=90).scale(width, thickness or width, length)
    return cone.warp(lambda p: p + np.outer(p[:, 2] ** 2, (0, hook / length, 0)))


def dot(width: float, height: float | None = None, sides: int = 10) -> Shape:
    """A low bump facing +Z: a spot, nostril or rivet. The sizes are radii."""
    height = height or width
    bump = lathe([(1.05, -0.16), (0.75, 0.1), (0, 0.24)], sides)
    return bump.scale(width, min(width, height), height).turn(x=90)


def finish(
    name: str,
    height: float,
    trunk: Shape,
    left_arm: Shape,
    palette: Palette,
    skeleton: Skeleton,
    style: biped.Style,
    act: Callable[[Motion], None],
) -> Model:
    """Shades the toy, brings it to its height, and gives it the stock clips with its own acting on top."""
    size = height / trunk.bounds[1][1]
    # Arms swing too far to leave their shade on the body.
    trunk, arm = (occlude(part.scale(size), reach=0.5, strength=0.8) for part in (trunk, left_arm))
    skeleton = skeleton.scaled(size)
    motions = [clip(skeleton, style) for clip in (biped.idle, biped.run, biped.slash)]
    for motion in motions:
        for side, way in biped.SIDES:
            motion.turn(f"brow.{side}", z=way * 22 * fury(motion))
            motion.move(f"brow.{side}", y=0.04 * (np.maximum(way * glance(motion), 0) - fury(motion)))
        act(motion)
    return rigged(name, trunk + arm.mirror(), palette, skeleton, motions)


def _dome(radius: float, latitudes: tuple[float, ...], sides: int = 16) -> Shape:
    angles = np.radians(latitudes)
    return lathe(radius * np.column_stack([np.cos(angles), np.sin(angles)]).round(9), sides)
