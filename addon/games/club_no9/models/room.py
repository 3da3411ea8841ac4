"""The club at night. Its pieces are named as in the floor plan, and its light is painted on."""

import numpy as np

from ....core.model import Mesh, Model, Node, Primitive
from ....modelling.assembly import to_mesh
from ....modelling.palette import Palette
from ....modelling.shape import Shape
from ..sim import layout
from . import counter, fireplace, furniture, joinery, lamps, neon, surfaces
from .bar.darts import oche
from .grain import GRAINED, grained
from .lamplight import lamplit
from .paints import BAKED, GLOWS, PAINTS, self_lit
from .walls import WALLS

_SEED = 9


def build() -> Model:
    dice = np.random.default_rng(_SEED)
    materials = {PAINTS: self_lit(PAINTS.material, BAKED), GLOWS: self_lit(GLOWS.material, 1.0)}

    def drawn(shape: Shape, palette: Palette) -> Primitive:
        primitive = to_mesh("", shape, palette).primitives[0]
        primitive.material = materials[palette]
        return primitive

    def piece(solid: Shape, *glowing: Shape) -> list[Primitive]:
        solid, primitives = lamplit(solid), [drawn(shape, GLOWS) for shape in glowing]
        for name in GRAINED:
            if (painted := solid.colours == name).any():
                wood, solid = solid.split(lambda _, painted=painted: 0.5 - painted)
                primitives.append(grained(wood, name))
        return [drawn(solid, PAINTS), *primitives]

    parts = {
        "floor": surfaces.floor(dice),
        "ceiling": [surfaces.ceiling(dice), *piece(joinery.beams())],
        "walls": [*(surfaces.brickwork(dice, wall) for wall in WALLS), *piece(joinery.woodwork())],
        "counter": piece(counter.counter(), counter.bottles(dice)),
        "neon": [drawn(neon.sign(), GLOWS)],
        "fireplace": piece(fireplace.fireplace(dice), fireplace.embers(dice)),
        "bookcase": piece(fireplace.bookcase(dice)),
        "oche": piece(oche()),
        "lamps": piece(*lamps.others()),
        **{f"{name}_lamps": piece(*lamps.over_table(name)) for name in layout.TABLES},
        **{name: piece(shape) for name, shape in furniture.pieces(dice).items()},
    }
    nodes = [Node(name, mesh=Mesh(name, primitives)) for name, primitives in parts.items()]
    return Model([*nodes, Node("fire", translation=np.array(layout.FIRE))])
