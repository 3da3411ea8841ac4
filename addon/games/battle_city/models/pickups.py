"""Ten pickups. Each has an outline and a colour of its own, and reads from both sides as it turns."""

from collections.abc import Callable

import numpy as np

from ....core.model import Model
from ....modelling.assembly import Part
from ....modelling.fittings import chevron, crosswise, faceted, lengthwise, pipe, rail, rivets, track
from ....modelling.outlines import circle, rounded
from ....modelling.shape import Shape, ease, join
from ....modelling.solids import ball, box, cylinder, extrude, lathe, loft, torus
from .armoury import finished

_SPARKS = ((0.15, 40, -0.27, 0.61), (0.17, 12, 0, 0.66), (0.15, -20, 0.27, 0.61))  # size, tilt, x and y


def build(slot: str) -> Model:
    name = slot.removeprefix("pickup-")
    return finished({name: Part(_PICKUPS[name]())}, 0.1, ground=None)


def _star_outline(tip: float, notch: float) -> np.ndarray:
    return circle(1, 10)[:, ::-1] * np.tile([tip, notch], 5)[:, None]


def _bolt(size: float, depth: float) -> Shape:
    flash = [(0.26, 1), (-0.52, -0.15), (-0.07, -0.15), (-0.26, -1), (0.52, 0.22), (0.07, 0.22)]
    return extrude(np.array(flash) * size, depth, 0.006).paint("lamp")


def _star() -> Shape:
    outline = _star_outline(0.55, 0.27)
    rim = extrude(outline * 1.04, 0.12, 0.02, steps=2).paint("bronze")
    points = [*((x * 0.9, y * 0.9, 0.055) for x, y in outline), (0, 0, 0.21)]
    facets = [
        faceted(Shape.of(points, [(10, (n + 1) % 10, n)])).paint("sunlit" if n % 2 else "gold")
        for n in range(10)
    ]
    return rim + join(facets).around(2)


def _helmet() -> Shape:
    """A steel pot with stars on it, goggles pushed up, and its strap hanging."""

    def flared(points: np.ndarray) -> np.ndarray:
        """The rim drops over the ears and the neck, and juts over the brow."""
        low, front = ease(1 - points[:, 1:2] / 0.16), ease(0.2 + points[:, 2:] / 0.45)
        return points + low * (front * (0, 0.11, 0.05) - (0, 0.11, 0))

    crown = [(0.43 * np.cos(a), 0.16 + 0.4 * np.sin(a)) for a in np.linspace(0, 1.45, 8)]
    shell = lathe([(0.47, 0), (0.44, 0.08), *crown], 28).paint("drab")
    rim = torus(0.475, 0.026, 28, 6).paint("olive")
    band = lathe([(0.44, 0.17), (0.44, 0.22), (0.425, 0.27)], 28).paint("leather")
    lens = torus(0.1, 0.034, 14, 6).paint("gold") + ball(0.095, 0.035, 0.095, sides=12).paint("glass")
    goggles = lengthwise(lens).turn(x=-12, y=19).move(0.135, 0.235, 0.42).mirror()
    star = extrude(_star_outline(0.15, 0.062), 0.05, 0.008).paint("cream").turn(x=-40)
    strap = loft([(0.42, -0.05, 0), (0.32, -0.27, 0.07), (0, -0.38, 0.14)], [(0.018, 0.045)] * 3, 6)
    return join(
        (shell + rim).warp(flared),
        band,
        goggles,
        [star.move(0, 0.41, 0.315).turn(y=turn) for turn in (70, 180, 290)],
        strap.paint("leather").mirror(),
        box(0.16, 0.06, 0.12, 0.025).paint("gold").move(0, -0.38, 0.14),
    ).turn(x=-8)


def _clock() -> Shape:
    case = lengthwise(cylinder(0.38, 0.26, 0.05, 28, 2)).paint("blue")
    marks = [box(0.03, 0.06, 0.012, 0).move(0, 0.25, 0.145).turn(z=30 * hour) for hour in range(12)]
    face = join(
        lengthwise(cylinder(0.32, 0.02, 0, 28)).paint("cream").move(z=0.13),
        lengthwise(torus(0.33, 0.028, 28, 6)).paint("steel").move(z=0.135),
        join(marks).paint("iron"),
        box(0.045, 0.26, 0.02, 0.008).paint("rubber").move(0, 0.1, 0.155).turn(z=-55),
        box(0.055, 0.19, 0.02, 0.008).paint("rubber").move(0, 0.07, 0.155).turn(z=55),
        ball(0.042, 0.042, 0.025, sides=8).paint("red").move(z=0.165),
    )
    bell = lathe([(0.18, 0), (0.17, 0.06), (0.11, 0.125), (0.03, 0.15), (0.025, 0.19)], 16).paint("gold")
    bell += cylinder(0.025, 0.1, 0, 6).paint("steel").move(y=-0.03)
    foot = loft([(0.2, -0.28, 0), (0.29, -0.43, 0)], [0.035, 0.05], 8, 1).paint("steel")
    hammer = cylinder(0.018, 0.14, 0, 6).move(y=0.43) + crosswise(cylinder(0.04, 0.11, 0.01, 8)).move(y=0.51)
    return join(case, face.around(2), (bell.move(y=0.41).turn(z=-36) + foot).mirror(), hammer.paint("steel"))


def _shovel() -> Shape:
    """Dug into a heap of the bricks that it replaces."""
    edge = [(-0.29, 0), (-0.3, -0.3), (0, -0.56), (0.3, -0.3), (0.29, 0)]
    plate = extrude(rounded(edge, 0.11), 0.05, 0.015).paint("steel")
    blade = plate.paint("red", lambda p: -0.17 - p[:, 1]).stripe("cream", lambda p: p[:, 1] + 0.17, 0.045)
    blade += box(0.6, 0.055, 0.11, 0.02).paint("iron")
    grip = rail([(-0.15, 0.68, 0), (-0.15, 0.54, 0), (0, 0.44, 0), (0.15, 0.54, 0), (0.15, 0.68, 0)], 0.048)
    spade = join(
        blade,
        loft([(0, 0.13, 0), (0, -0.05, 0), (0, -0.3, 0)], [0.078, 0.078, 0.025], 10).paint("iron"),
        rivets([(0, 0.08, 0.075), (0, -0.06, 0.075)], (0, 0, 1), 0.022).paint("gold").around(2),
        cylinder(0.06, 0.38, 0, 10).paint("wood").move(y=0.28),
        cylinder(0.07, 0.06, 0.012, 10).paint("gold").move(y=0.41),
        grip.paint("red"),
        crosswise(cylinder(0.06, 0.28, 0.015, 10)).paint("wood").move(y=0.67),
    )
    brick = box(0.3, 0.13, 0.16, 0.022).paint("orange")
    return join(
        spade.turn(z=-16).move(0.1, 0.56),
        lathe([(0.44, 0), (0.36, 0.07), (0.2, 0.14), (0.04, 0.17)], 12).scale(1, 1, 0.75).paint("leather"),
        (brick.turn(0, 28, 18).move(-0.33, 0.12, 0.14) + brick.turn(14, 50, 0).move(0.2, 0.09, 0.25)).around(
            2
        ),
    )


def _life() -> Shape:
    """A toy of the player's tank, under a heart."""
    angles = np.linspace(0, 2 * np.pi, 28, endpoint=False)
    rise = 13 * np.cos(angles) - 5 * np.cos(2 * angles) - 2 * np.cos(3 * angles) - np.cos(4 * angles)
    outline = (
        np.column_stack([16 * np.sin(angles) ** 3, rise])[[0, *range(3, 12), 14, *range(17, 26)]] * 0.014
    )
    gun = cylinder(0.055, 0.34, 0, 10).paint("mustard").move(y=0.17) + pipe(0.08, 0.11, "iron").move(y=0.3)
    toy = join(
        track([(z, 0.155, 0.1) for z in (-0.24, 0, 0.24)], 0.18, "mustard", 0.13).move(0.23).mirror(),
        box(0.64, 0.12, 0.76, 0.05, 2).paint("mustard").move(y=0.35),
        box(0.3, 0.22, 0.66, 0.05).paint("ochre").move(y=0.2),
        ball(0.23, 0.17, 0.24, 2.7)
        .paint("mustard")
        .stripe("teal", lambda p: p[:, 1], 0.06)
        .move(0, 0.51, -0.04),
        lengthwise(gun).move(0, 0.53, 0.14),
    )
    return toy.turn(y=90) + extrude(outline, 0.12, 0.025, steps=2).paint("red").move(-0.04, 0.88)


def _grenade() -> Shape:
    def egg(points: np.ndarray) -> np.ndarray:
        """Wraps a block's x round the egg and its y up it."""
        around, up, out = points[:, 0] / 0.3, points[:, 1] / 0.33, points[:, 2]
        reach = (0.3 + out) * np.cos(up)
        return np.column_stack([reach * np.sin(around), (0.38 + out) * np.sin(up), reach * np.cos(around)])

    blocks = join(
        box(0.205, 0.145, 0.08, 0.024, 1, 0.1).move(y=y).warp(egg) for y in (-0.33, -0.165, 0, 0.165, 0.33)
    )
    lever = loft(
        [(-0.05, 0.53, 0), (0.16, 0.51, 0), (0.36, 0.27, 0), (0.41, -0.08, 0)], [(0.06, 0.022)] * 4, 8
    )
    return join(
        ball(0.3, 0.38, 0.3).paint("rubber"),
        blocks.around(8).paint("olive").stripe("orange", lambda p: p[:, 1], 0.17),
        cylinder(0.14, 0.07, 0.02).paint("orange").move(y=0.38),
        cylinder(0.095, 0.14, 0.02, 12).paint("steel").move(y=0.46),
        lever.paint("steel"),
        lengthwise(torus(0.115, 0.024, 16, 6)).paint("gold").move(-0.21, 0.46, 0.03),
    )


def _ammo() -> Shape:
    shell = lathe([(0.105, 0), (0.105, 0.4), (0.09, 0.43)], 14).paint("gold")
    shell += lathe([(0.09, 0.42), (0.088, 0.5), (0.055, 0.61), (0.012, 0.68)], 14).paint("red")
    shell += cylinder(0.11, 0.035, 0.006, 14).paint("bronze").move(y=0.37)
    planks = box(0.86, 0.125, 0.42, 0.018).paint("wood").at([(0, y, 0) for y in (0.065, 0.195, 0.325)])
    corner = box(0.1, 0.42, 0.1, 0.02).paint("olive").move(0.4, 0.2, 0.18)
    corner += rivets([(0.4, 0.07, 0.23), (0.4, 0.33, 0.23)], (0, 0, 1), 0.022).paint("steel")
    mark = chevron(0.24, 0.07).paint("cream").turn(z=-90).at([(x, 0.195, 0.21) for x in (-0.21, -0.07, 0.07)])
    handle = rail([(0.43, 0.27, -0.09), (0.5, 0.22, -0.09), (0.5, 0.22, 0.09), (0.43, 0.27, 0.09)], 0.018)
    shells = shell.at([(-0.25, 0.2, 0), (0, 0.28, 0), (0.25, 0.2, 0)])
    return join(planks, shells, (corner.mirror() + mark + handle.paint("iron")).around(2))


def _repair() -> Shape:
    jaw = [
        (-0.06, 0.15),
        (-0.055, 0.02),
        (0.055, 0.02),
        (0.06, 0.15),
        (0.13, 0.09),
        (0.145, -0.02),
        (0.1, -0.1),
    ]
    neck = [
        (0.05, -0.15),
        (0.05, -0.5),
        (-0.05, -0.5),
        (-0.05, -0.15),
        (-0.1, -0.1),
        (-0.145, -0.02),
        (-0.13, 0.09),
    ]
    spanner = extrude([*jaw, *neck], 0.06, 0.012).paint("steel")
    driver = cylinder(0.02, 0.3, 0, 6).paint("steel") + cylinder(0.058, 0.22, 0.03, 8, 2).paint(
        "mustard"
    ).move(y=0.2)
    cog = lengthwise(torus(0.085, 0.034, 16, 6) + box(0.055, 0.04, 0.06, 0.008).move(z=0.125).around(8))
    clasp = box(0.08, 0.13, 0.04, 0.012).paint("steel").move(0.32, 0.36, 0.23).mirror()
    return join(
        box(0.96, 0.42, 0.44, 0.04, 2, 0.2).paint("red").move(y=0.21),
        box(1.0, 0.09, 0.48, 0.03).paint("red").move(y=0.42),
        box(0.88, 0.02, 0.36, 0).paint("rubber").move(y=0.46),
        (cog.paint("cream").move(0, 0.195, 0.22) + clasp).around(2),
        rail([(-0.2, 0.45, 0), (-0.2, 0.66, 0), (0.2, 0.66, 0), (0.2, 0.45, 0)], 0.03, 0.07).paint("iron"),
        spanner.turn(z=-20).move(0.34, 0.8, 0.1),
        driver.turn(z=20).move(-0.31, 0.54, -0.08),
    )


def _magnet() -> Shape:
    """A red arm and a blue one, wound with wire, and a spark across the poles."""
    arc = np.radians(np.linspace(160, 380, 17))
    bow = np.column_stack([np.cos(arc), np.sin(arc)])
    outline = [(-0.37, 0.3), *bow * 0.46, (0.37, 0.3), (0.13, 0.24), *bow[::-1] * 0.21, (-0.13, 0.24)]
    shoe = extrude(outline, 0.25, 0.04, steps=2).paint("red").paint("blue", lambda p: -p[:, 0])
    pole = box(0.28, 0.2, 0.28, 0.035, 2).paint("steel").turn(z=16).move(0.23, 0.35)
    turn = crosswise(ball(0.16, 0.028, 0.16, square=4, sides=12)).paint("gold").move(y=-0.335)
    sparks = [_bolt(size, 0.07).paint("sunlit").turn(z=tilt).move(x, y) for size, tilt, x, y in _SPARKS]
    return join(shoe, pole.mirror(), [turn.turn(z=11 * n) for n in range(-2, 3)], sparks).turn(z=-14)


def _boost() -> Shape:
    """A cell in a cage, charged to the top."""
    rib = box(0.07, 0.62, 0.07, 0.02).paint("iron").move(z=0.275).turn(y=60).mirror()
    cap = cylinder(0.32, 0.15, 0.04, 24, 2).paint("iron") + cylinder(0.328, 0.035, 0.008, 24).paint("gold")
    badge = _bolt(0.28, 0.07).move(z=0.3) + _bolt(0.35, 0.08).paint("rubber").move(z=0.27)
    return join(
        cylinder(0.23, 0.6, 0, 12).paint("olive"),
        cylinder(0.275, 0.135, 0.03, 20).paint("charge").at([(0, 0.15 * n - 0.225, 0) for n in range(4)]),
        cap.at([(0, -0.37, 0), (0, 0.37, 0)]),
        cylinder(0.23, 0.04, 0.012, 20).paint("steel").move(y=0.455),
        cylinder(0.11, 0.11, 0.025).paint("gold").move(y=0.51),
        (badge + rib).around(2),
    ).turn(z=-12)


_PICKUPS: dict[str, Callable[[], Shape]] = {
    "star": _star,
    "helmet": _helmet,
    "clock": _clock,
    "shovel": _shovel,
    "life": _life,
    "grenade": _grenade,
    "ammo": _ammo,
    "repair": _repair,
    "magnet": _magnet,
    "boost": _boost,
}
