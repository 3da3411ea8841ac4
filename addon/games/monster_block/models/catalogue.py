"""Which builder makes each of the city's assets."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from ....core.findings import Refusal
from ....core.model import Model
from ....modelling.assembly import assemble
from ....modelling.shape import Shape
from ....slots.spec import Spec
from . import brand, cars, decor, ground, shops, towers
from .paints import PALETTE, finished

# By slot, then by variant; "" is the slot's own asset.
BUILDERS: dict[str, dict[str, Callable[[], Shape]]] = {
    "city_building": {
        "": shops.corner_shop,
        "noods": shops.noods,
        "bakery": shops.bakery,
        "workshop": shops.workshop,
        "fire_station": shops.fire_station,
        "cinema": shops.cinema,
        "cafe": shops.cafe,
        "townhouses": shops.townhouses,
        "town_hall": shops.town_hall,
        "mansard": towers.mansard,
        "terraces": towers.terraces,
        "tenement": towers.tenement,
        "studio": towers.studio,
        "hotel": towers.hotel,
        "tower": towers.tower,
        "offices": towers.offices,
    },
    "city_car": {
        "": cars.saloon,
        "van": cars.van,
        "pickup": cars.pickup,
        "bubble": cars.bubble,
        "bus": cars.bus,
    },
    "city_decor": {
        "": decor.tree,
        "maple": decor.maple,
        "blossom": decor.blossom,
        "poplar": decor.poplar,
        "pine": decor.pine,
        "bush": decor.bush,
        "lamp": decor.lamp,
        "bench": decor.bench,
        "hydrant": decor.hydrant,
        "postbox": decor.postbox,
        "signal": decor.signal,
        "planter": decor.planter,
        "rubble": decor.rubble,
        "pavement": ground.pavement,
        "platform": ground.platform,
    },
}
SHADE_REACH = {"city_building": 0.55, "city_car": 0.3, "city_decor": 0.45}
SHADED_BY_HAND = ("pavement", "platform")


def build(spec: Spec, inputs: dict[str, Path]) -> Model:
    slot, _, variant = spec.name.partition(".")
    if slot == "tripo_scenery" and variant in brand.PIECES:
        return brand.build(variant, spec, inputs)
    if variant not in BUILDERS.get(slot, {}):
        raise Refusal(f"Monster Block has no built-in model for {spec.name}.", "Save a model in that slot.")
    name, shape = variant or slot, BUILDERS[slot][variant]()
    if slot == "city_building":  # awnings count: it is the whole that must sit in the middle of the lot
        x, _, z = sum(shape.bounds, start=np.zeros(3)) / 2
        shape = shape.move(-x, 0, -z)
    if variant in SHADED_BY_HAND:
        return assemble(PALETTE, {name: shape})
    return finished(name, shape, SHADE_REACH[slot])
