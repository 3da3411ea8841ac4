"""A golden eagle with raised wings, perched on an orb on a stone plinth. It faces +Z."""

import numpy as np

from ....core.model import Model
from ....modelling.assembly import Part
from ....modelling.fittings import chevron
from ....modelling.outlines import spline
from ....modelling.shape import Shape, join
from ....modelling.solids import ball, box, cylinder, loft, torus
from .armoury import finished

PLINTH = 0.56


def build() -> Model:
    statue = join(_body(), _head(), _wing().mirror(), _leg().mirror(), _tail())
    return finished({"plinth": Part(_plinth()), "statue": Part(statue, (0, PLINTH, 0), "plinth")}, 0.16)


def _feather(length: float, width: float, colour: str) -> Shape:
    """Pointing up from the origin, flat in Z."""
    radii = np.array([(0.55, 0.3), (1, 0.36), (0.98, 0.34), (0.75, 0.26), (0.25, 0.12)]) * width
    path = [(0, length * share, 0) for share in (0, 0.4, 0.68, 0.88, 1)]
    return loft(path, radii, 6, 1).paint(colour).shade(lambda p: 0.55 + 0.7 * p[:, 1] / length)


def _plinth() -> Shape:
    plaque = box(0.56, 0.22, 0.04, 0.015).paint("teal").move(0, 0.32, 0.52)
    plaque += chevron(0.26, 0.06, 0.03).paint("gold").move(0, 0.245, 0.54)
    post = box(0.22, 0.2, 0.22, 0.03).paint("stone").move(y=0.22) + ball(0.085, sides=10).paint("gold").move(
        y=0.39
    )
    return join(
        box(1.66, 0.13, 1.66, 0.035, 1, 0.2).paint("slate").move(y=0.065),
        box(1.2, 0.08, 1.2, 0.025, 1, 0.3).paint("stone").move(y=0.16),
        box(1.04, 0.32, 1.04, 0.03, 1, 0.2).paint("stone").move(y=0.33),
        box(1.18, 0.09, 1.18, 0.03, 1, 0.15).paint("stone").move(y=PLINTH - 0.045),
        plaque.around(4),
        post.move(0.68, 0, 0.68).around(4),
        cylinder(0.36, 0.06, 0.02, 24).paint("bronze").move(y=PLINTH + 0.03),
        ball(0.29, 0.2, 0.29, sides=20).paint("teal").move(y=PLINTH + 0.06),
        torus(0.29, 0.025, 24, 6).paint("gold").move(y=PLINTH + 0.07),
    )


def _body() -> Shape:
    spine = [(0, 0.98, -0.14), (0, 1.15, -0.02), (0, 1.38, 0.06), (0, 1.6, 0.06), (0, 1.74, 0.07)]
    torso = loft(spine, [0.12, 0.215, 0.255, 0.17, 0.135], 16).paint("gold")
    breast = [
        _feather(0.19, 0.06, "gold").turn(x=180 + tilt).move(0, y, reach).turn(y=angle).move(z=z)
        for y, z, reach, tilt, count in ((1.28, 0.02, 0.235, 14, 4), (1.4, 0.06, 0.25, 2, 5))
        for angle in (np.arange(count) - (count - 1) / 2) * 26
    ]
    ruff = _feather(0.24, 0.062, "sunlit").turn(x=152).move(0, 1.7, 0.135).around(11).move(z=0.06)
    mantle = [
        _feather(0.22, 0.062, "gold").turn(x=166).move(0, y, reach).turn(y=180 + angle).move(z=z)
        for y, z, reach, count in ((1.24, 0.01, 0.225, 3), (1.38, 0.055, 0.245, 4), (1.51, 0.06, 0.21, 3))
        for angle in (np.arange(count) - (count - 1) / 2) * 27
    ]
    return join(torso, breast, mantle, ruff)


def _head() -> Shape:
    """Turned a little, so that the hooked beak shows from in front and from behind."""
    beak = loft(
        [(0, 0, 0.1), (0, 0.005, 0.22), (0, -0.035, 0.31), (0, -0.125, 0.32)], [0.085, 0.07, 0.045, 0.008], 10
    )
    jaw = loft([(0, -0.06, 0.1), (0, -0.08, 0.25)], [0.06, 0.02], 8, 2)
    eye = ball(0.02, 0.032, 0.036, sides=10).paint("rubber").move(0.125, 0.025, 0.09)
    brow = loft([(0.075, 0.04, 0.175), (0.125, 0.068, 0.1), (0.13, 0.095, 0)], [0.02, 0.028, 0.016], 6).paint(
        "gold"
    )
    crest = [_feather(0.22, 0.05, "sunlit").turn(x=-100, y=y).move(0, 0.09, -0.02) for y in (-28, 0, 28)]
    skull = ball(0.148, 0.14, 0.185, 2.3).paint("sunlit")
    return (
        join(skull, (beak + jaw).paint("bronze"), (eye + brow).mirror(), crest)
        .scale(1.12)
        .turn(y=62)
        .move(0, 1.8, 0.08)
    )


def _wing() -> Shape:
    arm = np.array([(0.16, 1.42, 0), (0.36, 1.52, -0.04), (0.48, 1.7, -0.06), (0.55, 1.86, -0.05)])
    roots = spline(arm, 3)
    # The feathers fan from hanging at the shoulder to pointing skywards at the wrist.
    angles = np.linspace(-168, -32, len(roots))
    lengths = spline([0.38, 0.46, 0.48, 0.45], 3)
    feathers = [loft(arm, [0.1, 0.085, 0.07, 0.045], 10).paint("gold")]
    for root, angle, length in zip(roots, angles, lengths, strict=True):
        feathers.append(_feather(length, 0.07, "gold").turn(y=14).turn(z=angle).move(*root))
        # Thick enough to show on both faces of the wing.
        covert = _feather(length * 0.54, 0.066, "sunlit").scale(1, 1, 2.6)
        feathers.append(covert.turn(z=angle + 5).move(*root))
    return join(feathers)


def _leg() -> Shape:
    thigh = loft([(0.12, 1.14, 0), (0.13, 0.96, 0.04)], [0.11, 0.07], 10, 2).paint("gold")
    shank = loft([(0.13, 0.96, 0.04), (0.12, 0.82, 0.06)], 0.038, 8, 1).paint("bronze")
    toe = loft([(0, 0, 0), (0, -0.005, 0.09), (0, -0.08, 0.16)], [0.034, 0.032, 0.008], 6, 3).paint("gold")
    return join(thigh, shank, [toe.turn(y=y).move(0.12, 0.82, 0.06) for y in (-25, 15, 55, 170)])


def _tail() -> Shape:
    fan = join(_feather(0.46, 0.07, "gold").turn(y=10).turn(z=angle) for angle in range(-36, 37, 12))
    return fan.turn(x=-128).move(0, 1.02, -0.18)
