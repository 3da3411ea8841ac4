"""The muted colours of the bench's things. None glows: the only lit colour is the robot's amber."""

from ....core.model import Model
from ....modelling.assembly import Part, assemble
from ....modelling.occlusion import occlude
from ....modelling.palette import Paint, Palette
from ....modelling.shape import Shape

# Metals are only partly metallic: with one lamp and nothing to mirror, a true metal comes out black.
PALETTE = Palette(
    "bench_things",
    wall=Paint("#819290", roughness=0.95, shadow="#444e4d"),
    skirting=Paint("#66736d", roughness=0.9, shadow="#434a48"),
    floor=Paint("#6b6864", roughness=0.95, shadow="#3c3a38"),
    joint=Paint("#4a3a2c", roughness=1.0),
    steel=Paint("#8f979c", roughness=0.42, metal=0.3, shadow="#41464b"),
    iron=Paint("#5f6365", roughness=0.5, metal=0.4),
    tin=Paint("#a3abad", roughness=0.36, metal=0.3, shadow="#4c555b"),
    rubber=Paint("#2e2f31", roughness=0.8),
    slate=Paint("#59646a", roughness=0.75, shadow="#2f363b"),
    copper=Paint("#96705a", roughness=0.5, metal=0.3, shadow="#4f3529"),
    chalk=Paint("#7f8a8b", roughness=0.8),
    enamel=Paint("#465c5a", roughness=0.4, shadow="#223432"),
    cream=Paint("#cdc3ad", roughness=0.75),
    bulb=Paint("#fff6e2", roughness=0.3),
    brick=Paint("#8b5a52", roughness=0.6),
    denim=Paint("#6c7e8b", roughness=1.0, shadow="#323e4e"),
    linen=Paint("#c3bda9", roughness=1.0),
    twine=Paint("#a08660", roughness=1.0),
    deal=Paint("#8f7054", roughness=0.85, shadow="#4e3424"),
    larch=Paint("#816349", roughness=0.85, shadow="#472e21"),
    batten=Paint("#9f8162", roughness=0.85, shadow="#573b29"),
    glass_edge=Paint("#9db3ad", roughness=0.15, shadow="#6f8a84"),
)


def finished(name: str, shape: Shape, reach: float, ground: float | None = 0.0, **sockets: Part) -> Model:
    """One mesh, with contact shade that spreads this far. A thing that tumbles has no ground."""
    return assemble(PALETTE, {name: occlude(shape, reach, strength=0.7, ground=ground), **sockets})
