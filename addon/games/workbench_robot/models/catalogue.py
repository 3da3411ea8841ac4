"""Which builder makes each of the bench's slots."""

from ....core.findings import Refusal
from ....core.model import Model
from ....slots.spec import Spec
from . import bench, fixtures, lamp, toys

BUILDERS = {
    "bench": bench.build,
    "lamp": lamp.build,
    "pad": fixtures.pad,
    "jar": fixtures.jar,
    "cloth": fixtures.cloth,
    "bowl": fixtures.bowl,
    "bolt": toys.bolt,
    "crate": toys.crate,
    "ball": toys.rubber_ball,
}


def build(spec: Spec) -> Model:
    if spec.name not in BUILDERS:
        raise Refusal(f"Workbench Robot has no built-in model for {spec.name}.", "Save a model in that slot.")
    return BUILDERS[spec.name]()
