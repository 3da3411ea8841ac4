"""All that a HUD is made of. In pixels from the top left, and painted in order."""

from typing import NamedTuple

Colour = tuple[float, float, float, float]  # sRGB from 0 to 1, with straight alpha
Point = tuple[float, float]


class Box(NamedTuple):
    """A rounded rectangle; a disc if the radius is half its size or more."""

    x: float
    y: float
    width: float
    height: float
    radius: float
    colour: Colour
    stroke: float = 0.0  # above 0, only an outline this thick, inside the edge
    soft: float = 0.0  # the edge fades from this far inside to this far outside, as a shadow's does


class Line(NamedTuple):
    """A segment with round ends."""

    start: Point
    end: Point
    stroke: float
    colour: Colour


class Arc(NamedTuple):
    """Part of a circle, with round ends. Angles are in turns, clockwise from twelve o'clock."""

    centre: Point
    radius: float  # to the middle of the stroke
    start: float
    sweep: float  # from 0 to 1
    stroke: float
    colour: Colour


class Triangle(NamedTuple):
    a: Point
    b: Point
    c: Point
    colour: Colour
    grow: float = 0.0  # reaches this far beyond its corners and edges, which rounds it


class Text(NamedTuple):
    """One line in Blender's own font (blf's font 0), from the left end of its baseline."""

    x: float
    y: float
    text: str
    size: float  # for blf.size
    colour: Colour
    bold: float = 0.0  # the letters are smeared this far to the right, and half as far up
    squeeze: float = 1.0  # below 1, condensed: everything is scaled across about x


class Image(NamedTuple):
    """A PNG with straight alpha, stretched over the rectangle."""

    x: float
    y: float
    width: float
    height: float
    path: str
    alpha: float = 1.0


Shape = Box | Line | Arc | Triangle | Text | Image


def rgb(code: str, alpha: float = 1.0) -> Colour:
    """From "#rrggbb"."""
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red / 255, green / 255, blue / 255, alpha


def faded(colour: Colour, alpha: float) -> Colour:
    return colour[0], colour[1], colour[2], colour[3] * alpha


def mixed(a: Colour, b: Colour, share: float) -> Colour:
    if not share:  # as for every widget at rest
        return a
    red, green, blue, alpha = (x + (y - x) * share for x, y in zip(a, b, strict=True))
    return red, green, blue, alpha
