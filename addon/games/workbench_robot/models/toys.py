"""The things that move: a bolt, a crate and the ball."""

import numpy as np

from ....core.model import Model
from ....modelling.outlines import circle
from ....modelling.shape import Shape, join
from ....modelling.solids import ball, box, extrude, lathe
from ..sim.bench import BALL_RADIUS, BOLT_LENGTH, BOLT_RADIUS, CRATE_SIZE
from .paints import finished


def hex_bolt(threads: int, sides: int) -> Shape:
    """Centred on the origin, along Z, with its head at the back."""
    end, head, shank = BOLT_LENGTH / 2, 0.0062, 0.0039
    heights = np.linspace(-0.003, end, 2 * threads + 2)
    thread = np.column_stack([np.resize([shank, 0.76 * shank], len(heights)), heights])
    stem = lathe([(shank, head - end), *thread], sides)
    stem = stem.shade(lambda p: np.where(np.hypot(p[:, 0], p[:, 2]) < 0.9 * shank, 0.35, 1))
    nut = extrude(circle(BOLT_RADIUS, 6), head, bevel=0.0007).move(z=head / 2 - end)
    return (nut + stem.turn(x=90)).paint("steel")


def bolt() -> Model:
    shape = hex_bolt(threads=8, sides=12)
    return finished("bolt", shape.move(y=-shape.bounds[0][1]), 0.003, ground=None)


def crate() -> Model:
    """Three slats to a face, between nailed battens, with a brace across each side."""
    half, batten, inset = CRATE_SIZE / 2, 0.0078, 0.0026
    edge, panel = half - batten / 2, CRATE_SIZE - 2 * batten
    slats = join(
        box(panel + 0.002, panel / 3 - 0.0005, 0.003, 0.0005, cell=0.01)
        .paint(wood)
        .move(y=row * panel / 3, z=half - inset - 0.0015)
        for row, wood in zip((-1, 0, 1), ("deal", "larch", "deal"), strict=True)
    )
    brace = box(panel * 1.46, 0.0068, 0.003, 0.0006, cell=0.014).turn(z=45).move(z=half - 0.0021)
    corners = [(x, y, half - 0.0003) for x in (-edge, edge) for y in (-edge, edge)]
    nails = ball(0.0012, 0.0012, 0.0005, sides=6).paint("iron").at(corners)
    post = box(batten, CRATE_SIZE, batten, 0.0009, cell=0.016).move(edge, 0, edge)
    rails = box(panel, batten, batten - 0.0004, 0.0009, cell=0.016).at([(0, y, edge) for y in (-edge, edge)])
    side = join(slats, nails, join(post, rails, brace).paint("batten"))
    core = box(*[CRATE_SIZE - 2 * inset - 0.003] * 3, bevel=0).paint("joint")
    whole = join(side.around(4), slats.turn(x=90), slats.turn(x=-90), core)
    return finished("crate", whole.move(y=half), 0.006, ground=None)


def rubber_ball() -> Model:
    """A band round it and a spot at each pole, set aslant so that its rolling shows."""
    radius = BALL_RADIUS
    shape = ball(radius, sides=32).paint("brick")
    shape = shape.stripe("cream", lambda p: p[:, 1], 0.62 * radius)
    shape = shape.stripe("denim", lambda p: p[:, 1], 0.26 * radius)
    shape = shape.paint("cream", lambda p: 0.945 * radius - np.abs(p[:, 1]))
    return finished("ball", shape.turn(x=35, z=30).move(y=radius), 0.004, ground=None)
