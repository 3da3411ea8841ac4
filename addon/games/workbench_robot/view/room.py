"""The bench, what is fixed on it, and the lamp's light."""

from collections.abc import Mapping

import numpy as np

from ....core.pose import Surface
from ....play.assets import Asset
from ....play.stage.puppet import Puppet
from ....play.stage.stage import Stage
from ..sim import bench
from .pool import Pool
from .shadows import Capsule, Shadows, capsule_round

PLACES = {"bench": (0.0, 0.0)} | bench.FIXED
SHADOWED = ("cloth", "jar", "bowl")

BACKGROUND = "#232622"
LAMPLIGHT, FROM_BELOW, FROM_ABOVE = "#ffeed6", "#c0b4a2", "#a0a6ac"
AIM = (0.15, 0.0, 0.16)
STRENGTH, SOFTNESS = 7.0, 0.075
# The light comes from this far behind the bulb, or the far end of the bench would be lost in the dark.
BEHIND = (-0.42, 0.3, 0.3)


class Room:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._worn: dict[str, tuple[Asset, Puppet]] = {}
        self._shadows = Shadows(stage, "fixed shadows", len(SHADOWED), len(SHADOWED) + 1)
        self._pool, self._lit = Pool(stage), ()
        stage.lighting.set_background(BACKGROUND)
        stage.lighting.use_lamp(LAMPLIGHT, FROM_BELOW, FROM_ABOVE)

    def dress(self, assets: Mapping[str, Asset]) -> None:
        for slot, (x, z) in PLACES.items():
            asset, puppet = self._worn.get(slot, (None, None))
            if asset != assets[slot]:
                if puppet:
                    puppet.remove()
                self._worn[slot] = assets[slot], (puppet := Puppet(self._stage, assets[slot]))
                self._stage.place(puppet.root, (x, 0.0, z))
                for part in puppet.objects.values():  # the light shines through these two
                    part.visible_shadow = slot not in ("lamp", "bench")
        boxes = {slot: _box(assets[slot], *place) for slot, place in PLACES.items()}
        lamp = assets["lamp"].measures
        bulb = np.add(
            lamp["sockets"].get("bulb", (0, lamp["bounds"]["max"][1], 0)), (bench.LAMP[0], 0, bench.LAMP[1])
        )
        self.light = bulb + BEHIND
        self.tallest = np.array([(boxes["lamp"][0][0], boxes["lamp"][1][1], bulb[2])])
        self._stage.lighting.aim_lamp(self.light, AIM, STRENGTH, SOFTNESS)

        thrown: list[Capsule] = []
        under: list[Capsule] = [(bench.LAMP[0], 0.0, bench.LAMP[1]) * 2 + (bench.LAMP_RADIUS, 0.0)]
        for slot in SHADOWED:
            low, high = boxes[slot]
            first, last, radius = capsule_round(low, high)
            thrown.append((*first, *last, radius, 0.0))
            width = min(high[0] - low[0], high[2] - low[2])
            first, last, radius = capsule_round(low * (1, 0, 1), high * (1, 0, 1) + (0, width, 0))
            under.append((*first * (1, 0.3, 1), *last * (1, 0.3, 1), radius, 0.0))
        self._shadows.light(self.light)
        self._shadows.draw(thrown + under)

        if self._lit != (lit := (assets["bench"], assets["lamp"])):
            self._lit = lit
            self._pool.spread(Surface(self._stage.library.model(assets["bench"])), bulb, AIM)


def _box(asset: Asset, x: float, z: float) -> tuple[np.ndarray, np.ndarray]:
    bounds = asset.measures["bounds"]
    return np.add(bounds["min"], (x, 0, z)), np.add(bounds["max"], (x, 0, z))
