"""A tank's model, cut into the parts that move on their own. An artist's may be all hull."""

import re
from collections.abc import Sequence
from typing import Any

from ....play.assets import Asset
from ....play.stage import trinkets
from ....play.stage.blocks import PREFIX, Blocks
from ....play.stage.space import Point
from ....play.stage.stage import Stage
from ....play.stage.tint import tinted
from ..sim.numbers import KINDS, MUZZLE, slot_of
from . import paints

PLATES = tuple(f"armour.{n + 1}" for n in range(KINDS["heavy"].health))
TRACKS = "reversible_tracks"  # they seem to run when turned end for end, again and again
# An enemy recoils as a whole.
LOOSE = {"player1": ("barrel", TRACKS), "player2": ("barrel", TRACKS), "heavy": PLATES}
SLOTS = {kind: slot_of(kind) for kind in (*LOOSE, *paints.ENEMIES)}


class Body:
    def __init__(
        self, stage: Stage, asset: Asset, tint: str | None, loose: Sequence[str], shadow: Any, blocks: Blocks
    ) -> None:
        top = asset.measures["bounds"]["max"]
        self.height: float = min(top[1], 1.5)  # an aerial does not count
        self.muzzle: Point = asset.measures["sockets"].get("muzzle", MUZZLE)
        self.parts = {name: blocks.new("collections", name) for name in ("hull", *loose)}
        whole = tinted(stage, asset, tint) if tint else stage.library.collection(asset)
        for thing in whole.all_objects:
            self.parts[_part_of(thing, loose)].objects.link(thing)
        self.parts["hull"].objects.link(shadow)
        self.plated = all(name in loose and self.parts[name].objects for name in PLATES)


def blob(stage: Stage) -> Any:
    """The shadow under every hull, for the look that casts none."""
    form = trinkets.blot(squareness=0.65).scaled((0.92, 1, 0.95)).moved((0, 0.035, 0))
    thing = stage.blocks.new("objects", "shadow", trinkets.film(stage, "shadow", form, paints.SHADE, 0.17))
    stage.only_in_fast(thing)
    return thing


def _part_of(thing: Any, loose: Sequence[str]) -> str:
    while thing:
        # A tinted copy has a prefix, and may have a number after its name.
        if (name := re.sub(r"\.\d{3}$", "", thing.name.removeprefix(PREFIX))) in loose:
            return name
        thing = thing.parent
    return "hull"
