"""The waxed walnut of the rails and the cue's butt, or the artist's picture in its place."""

from pathlib import Path

from ....core.images import read_image
from ....core.model import Material
from ....modelling.pictures import pictured, textured
from ....modelling.timber import board
from .paints import matt, self_lit

_SPAN = 1.2  # metres of wood across a picture
_POLISH = 0.55  # any smoother, and a rail seen along its length mirrors the room and goes grey
_LAMPLIT = 0.3  # the share of its colour that it gives off, as no lamp reaches a table's sides


def _waxed(material: Material) -> Material:
    return matt(self_lit(material, _LAMPLIT))


def walnut(picture: Path | None) -> tuple[Material, tuple[float, float]]:
    """The material, and the metres that its picture spans along the grain and across it."""
    if picture:
        image, aspect = read_image(picture, "wood")
        return _waxed(textured(image, _POLISH, repeats=True)), (_SPAN, _SPAN / aspect)
    grain = board(9, "#673d26", "#22110b", 512, 2048, rings=34)
    return _waxed(pictured("wood", grain, _POLISH, repeats=True)), (_SPAN, _SPAN / 4)
