"""Ten pickups. Each has an outline and a colour of its own, and reads from both sides as it turns."""

from collections.abc import Callable

import numpy as np

from ....core.model import Model
from ....modelling.assembly import Part
from ....modelling.fittings import chevron, crosswise, faceted, lengthwise, pipe, rail, rivets, track
from ....modelling.outlines import circle, rounded
from ....modelling.shape import Shape, join
from ....modelling.solids import ball, box, cylinder, extrude, lathe, loft, torus
from .armoury import finished


def build(slot: str) -> Model:
    name = slot.removeprefix("pickup-")
    return finished({name: Part(_PICKUPS[name]())}, 0.1, ground=None)


def _star() -> Shape:
    outline = circle(1, 10)[:, ::-1] * np.tile([0.55, 0.27], 5)[:, None]
    rim = extrude(outline * 1.04, 0.12, 0.02, steps=2).paint("bronze")
    points = [*((x * 0.9, y * 0.9, 0.055) for x, y in outline), (0, 0, 0.21)]
    facets = [
        faceted(Shape.of(points, [(10, (n + 1) % 10, n)])).paint("sunlit" if n % 2 else "gold")
        for n in range(10)
    ]
    return rim + join(facets).around(2)


def _helmet() -> Shape:
    crown = [(0.42 * np.cos(a), 0.1 + 0.43 * np.sin(a)) for a in np.linspace(0, 1.45, 8)]
    shell = lathe([(0.38, 0.03), (0.49, -0.02), (0.5, 0.01), (0.44, 0.05), *crown], 24).paint("navy")
    shell = shell.stripe("cream", lambda p: p[:, 0], 0.11, lambda p: 0.15 - p[:, 1])
    shell += lathe([(0.435, 0.07), (0.432, 0.13), (0.42, 0.17)], 24).paint("leather")
    lens = torus(0.115, 0.034, 14, 6).paint("steel") + ball(0.11, 0.035, 0.11, sides=12).paint("glass")
    goggles = lengthwise(lens).turn(x=-22, y=21).move(0.145, 0.25, 0.39).mirror()
    strap = loft([(0.39, 0.04, 0), (0.31, -0.2, 0.05), (0, -0.34, 0.1)], [(0.018, 0.045)] * 3, 6).paint(
        "leather"
    )
    return join(
        shell, goggles, strap.mirror(), box(0.16, 0.06, 0.12, 0.025).paint("steel").move(0, -0.34, 0.1)
    )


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
    edge = [(-0.3, 0), (-0.31, -0.3), (0, -0.58), (0.31, -0.3), (0.3, 0)]
    blade = extrude(rounded(edge, 0.11), 0.055, 0.015).paint("steel")
    blade += box(0.6, 0.06, 0.11, 0.02).paint("iron")
    grip = rail([(-0.14, 0.66, 0), (-0.14, 0.52, 0), (0, 0.42, 0), (0.14, 0.52, 0), (0.14, 0.66, 0)], 0.045)
    return join(
        blade,
        loft([(0, 0.12, 0), (0, -0.05, 0), (0, -0.3, 0)], [0.075, 0.075, 0.025], 10).paint("iron"),
        cylinder(0.06, 0.36, 0, 10).paint("wood").move(y=0.27),
        grip.paint("red"),
        crosswise(cylinder(0.058, 0.26, 0.015, 10)).paint("wood").move(y=0.65),
    ).turn(z=-24)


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
    arc = np.linspace(np.pi, 2 * np.pi, 13)
    bow = np.column_stack([np.cos(arc), np.sin(arc)])
    outline = [(-0.44, 0.3), *bow * 0.44, (0.44, 0.3), (0.19, 0.3), *bow[::-1] * 0.19, (-0.19, 0.3)]
    pole = box(0.26, 0.22, 0.25, 0.035, 2).paint("steel").move(0.315, 0.39)
    return join(extrude(outline, 0.24, 0.035, steps=2).paint("red"), pole.mirror()).turn(z=-18)


def _boost() -> Shape:
    flash = np.array(
        [(0.07, 0.27), (-0.14, -0.04), (-0.02, -0.04), (-0.07, -0.27), (0.14, 0.06), (0.02, 0.06)]
    )
    bolt = extrude(flash, 0.1, 0.006).paint("lamp").move(z=0.26)
    return join(
        lathe([(0.28, y) for y in (-0.32, -0.2, 0.2, 0.32)], 24).paint("lime"),
        cylinder(0.295, 0.14, 0.035, 24, 2).paint("iron").at([(0, -0.36, 0), (0, 0.36, 0)]),
        cylinder(0.22, 0.03, 0.01, 20).paint("steel").move(y=0.435),
        cylinder(0.11, 0.11, 0.025).paint("gold").move(y=0.48),
        (bolt + box(0.35, 0.6, 0.14, 0.03).paint("rubber").move(z=0.22)).around(2),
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
