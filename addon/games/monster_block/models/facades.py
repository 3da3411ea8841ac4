"""Walls and what hangs on them. Fittings are made against z = 0, facing +Z, for Plan.on."""

from collections.abc import Sequence
from functools import cache
from typing import Literal

import numpy as np

from ....modelling.lettering import text
from ....modelling.masonry import SIDES, Plan, arch, boss, pane, panel, plate
from ....modelling.outlines import circle, rectangle, rounded
from ....modelling.shape import Shape, join
from ....modelling.solids import ball, box, extrude

GROUND_FLOOR, UPPER_FLOOR = 1.65, 1.3
Style = Literal["sash", "arched", "shutters", "wide", "slim"]
_WINDOW_SIZES = {"sash": (0.68, 0.8), "shutters": (0.56, 0.78), "wide": (1.3, 0.82), "slim": (0.46, 0.86)}


def level(floors: int) -> float:
    """The height of that many floors."""
    return GROUND_FLOOR + (floors - 1) * UPPER_FLOOR if floors else 0.0


def eye(floor: int) -> float:
    """The middle of the windows of a floor, counted from 0."""
    return level(floor) + 0.64 if floor else 0.92


def row(count: int, pitch: float) -> np.ndarray:
    return (np.arange(count) - (count - 1) / 2) * pitch


def repeated(shape: Shape, count: int, pitch: float) -> Shape:
    """Copies along X, centred."""
    return join(shape.move(x) for x in row(count, pitch))


def walls(plan: Plan, colour: str, top: float, bottom: float = 0.0) -> Shape:
    heights = (bottom, bottom + 0.55, top - 0.6, top) if top - bottom > 1.2 else (bottom, top)
    return plan.sweep([(0, y) for y in heights], colour)


def plinth(plan: Plan, colour: str = "trim", height: float = 0.26) -> Shape:
    return plan.sweep([(0.05, 0), (0.05, height - 0.04), (-0.01, height)], colour)


def band(plan: Plan, y: float, colour: str = "trim", out: float = 0.08) -> Shape:
    return plan.sweep([(-0.01, y - 0.09), (out, y - 0.04), (out, y + 0.04), (-0.01, y + 0.08)], colour)


def flat_roof(plan: Plan, y: float, deck: str = "deck", out: float = 0.2) -> Shape:
    """A pale cornice round a deck, which lies 0.1 above y."""
    edge = [(-0.01, -0.1), (out, 0.06), (out, 0.25), (out - 0.06, 0.31), (-0.1, 0.31), (-0.15, 0.1)]
    profile = np.array([*edge, (-0.5, 0.1)]) + np.array([0, y])
    return plan.sweep(profile, ["trim"] * 5 + [deck] * 2, [0.8, 1, 1, 1, 1, 0.6, 1])


def glazing(outline: np.ndarray, colour: str = "glass") -> Shape:
    """Darker under its lintel, as if set back."""
    low, high = outline[:, 1].min(), outline[:, 1].max()
    return panel(outline).paint(colour).shade(lambda p: 1 - 0.85 * (p[:, 1] - low) / (high - low))


def glint(height: float) -> Shape:
    lean = height * 0.22
    streak = [(-lean - 0.06, -height / 2), (-lean + 0.06, -height / 2), (lean + 0.06, height / 2)]
    return panel([*streak, (lean - 0.06, height / 2)]).paint("glint")


@cache
def window(style: Style = "sash", mood: str = "dark", accent: str = "pine") -> Shape:
    """`mood` is dark, lit, blind or flowers."""
    width, height = _WINDOW_SIZES.get(style, (0.66, 0.88))
    outline = arch if style == "arched" else rectangle
    inner = (width - 0.16, height - 0.16)
    parts = [
        boss(outline(width, height), 0.05, 0.02).paint("trim"),
        glazing(outline(*inner), "lit" if mood == "lit" else "glass").move(z=0.07),
        plate(width + 0.14, 0.1, 0.14).paint("trim").move(y=-height / 2),
    ]
    if style == "wide":
        parts.append(repeated(pane(0.045, inner[1]), 2, inner[0] / 3).paint("trim").move(z=0.11))
    elif mood != "blind":
        parts.append(pane(inner[0], 0.04).paint("trim").move(0, 0.06, 0.09))
    if style == "shutters":
        parts.append(plate(0.2, height - 0.06, 0.05).paint(accent).move(width / 2 + 0.1).mirror())
    if mood == "blind":
        drawn = glazing(rectangle(inner[0], 0.2), "cream")
        parts.append(drawn.move(0, inner[1] / 2 - (0.3 if style == "arched" else 0.1), 0.09))
    if mood == "flowers":
        blooms = [ball(0.11, sides=6).paint(paint) for paint in ("leaf", "red", "lime")]
        pot = join(bloom.move(x, 0.1, 0.12) for bloom, x in zip(blooms, row(3, 0.17), strict=True))
        parts.append((pot + plate(0.58, 0.17, 0.22).paint("wood")).move(y=0.02 - height / 2))
    return join(parts)


def windows(
    plan: Plan,
    floors: Sequence[int],
    count: int = 3,
    style: Style = "sash",
    sides: Sequence[int] = SIDES,
    accent: str = "pine",
    pitch: float | None = None,
) -> Shape:
    """Rows of windows, a few of them lit, shaded or planted."""
    moods = ["dark"] * 13
    moods[2], moods[6], moods[7], moods[11] = "lit", "blind", "flowers" if count < 4 else "dark", "blind"
    return join(
        plan.on(
            side,
            join(
                window(style, moods[(5 * n + 3 * floor**2 + 4 * side + len(style)) % 13], accent).move(
                    x, eye(floor)
                )
                for floor in floors
                for n, x in enumerate(row(count, pitch or (plan.span(side) - 0.35) / count))
            ),
        )
        for side in sides
    )


@cache
def door(colour: str = "wood", width: float = 0.72) -> Shape:
    return join(
        boss(arch(width + 0.18, 1.3), 0.08).paint("trim").move(y=0.65),
        glazing(arch(width, 1.1), colour).move(0, 0.65, 0.1),
        glazing(arch(width - 0.26, 0.48, 4)).move(0, 0.85, 0.12),
        plate(width + 0.3, 0.12, 0.3).paint("paving").move(y=0.06),
    )


def back_door(colour: str = "wood") -> Shape:
    return door(colour) + repeated(window().move(y=eye(0)), 2, 2.3)


@cache
def shopfront(width: float, colour: str) -> Shape:
    """A painted surround with a glazed door between two display windows."""
    glass = (width - 1.1) / 2
    display = join(
        glazing(rectangle(glass, 0.8)).move(0, 0.8, 0.11),
        glint(0.6).move(-0.1, 0.72, 0.13),
        plate(glass + 0.08, 0.08, 0.17).paint("trim").move(y=0.37),
    )
    return join(
        plate(width, 1.42, 0.09).paint(colour).move(y=0.71),
        repeated(display, 2, glass + 0.8),
        pane(0.6, 1.2).paint("trim").move(0, 0.62, 0.11),
        glazing(rectangle(0.42, 0.8), "lit").move(0, 0.74, 0.13),
    )


@cache
def awning(width: float, colour: str, y: float = 1.62) -> Shape:
    """Striped canvas with a scalloped edge, hung from that height."""
    count = 2 * round(width / 0.74) + 1
    pitch = width / count
    section = [(0, 0), (0.24, -0.1), (0.4, -0.29), (0.4, -0.36), (0, -0.36)]
    canvas = extrude(section, pitch).turn(y=-90)
    scallop = panel(circle((pitch / 2, -0.13), 8)[:5]).move(0, -0.36, 0.4)
    stripe = canvas + scallop
    return join(stripe.paint("trim" if n % 2 else colour).move(x, y) for n, x in enumerate(row(count, pitch)))


def shop(width: float, surround: str, canvas: str) -> Shape:
    return shopfront(width, surround) + awning(width + 0.1, canvas)


def signboard(words: str, width: float, height: float, board: str, ink: str) -> Shape:
    def outline(margin: float) -> np.ndarray:
        return rounded(rectangle(width - margin, height - margin), 0.14 - margin / 2, 2)

    return join(
        boss(outline(0), 0.12).paint("trim"),
        panel(outline(0.16)).paint(board).move(z=0.14),
        text(words, width - 0.4, height - 0.3).paint(ink).move(z=0.165),
    )


@cache
def railing(width: float, colour: str = "iron") -> Shape:
    """Standing on y = 0, along X."""
    count = max(2, round(width / 0.26))
    bars = repeated(plate(0.045, 0.36, 0.04).move(0, 0.18, -0.02), count, (width - 0.05) / (count - 1))
    return (bars + plate(width, 0.07, 0.07).move(0, 0.38, -0.035)).paint(colour)


@cache
def balcony(width: float, colour: str = "iron", floor: str = "trim") -> Shape:
    ends = box(0.06, 0.06, 0.34, 0).paint(colour).move(width / 2 - 0.07, 0.42, 0.17).mirror()
    slab = box(width, 0.11, 0.42, 0.03).paint(floor).move(z=0.19)
    return join(slab, railing(width - 0.08, colour).move(0, 0.04, 0.35), ends)


def fire_escape(floors: Sequence[int]) -> Shape:
    rails = box(1.72, 0.07, 0.04, 0).at([(0, 0, 0.1), (0, 0, 0.32)]).turn(z=49)
    treads = box(0.17, 0.035, 0.22, 0).at([(x, x * 1.15, 0.21) for x in row(6, 0.18)])
    stairs = (rails + treads).paint("trim").move(y=UPPER_FLOOR / 2)
    landings = [balcony(2.3, "iron", "steel").move(y=level(floor) + 0.1) for floor in floors]
    flights = [(stairs.flip() if n % 2 else stairs).move(y=level(n) + 0.1) for n in floors[:-1]]
    return join(landings, flights)


@cache
def clock(radius: float) -> Shape:
    hands = pane(0.07, radius * 0.7).move(y=radius * 0.28).turn(z=-60)
    hands += pane(0.08, radius * 0.52).move(y=radius * 0.2).turn(z=55)
    marks = join(pane(0.05, 0.07).move(y=radius * 0.72).turn(z=90 * n) for n in range(4))
    return join(
        boss(circle(radius + 0.04, 14), 0.07).paint("mustard"),
        panel(circle(radius - 0.06, 14)).paint("trim").move(z=0.09),
        (hands + marks).paint("iron").move(z=0.11),
    )


def quoins(plan: Plan, top: float, bottom: float = 0.4) -> Shape:
    """Pale corner stones."""
    stone = Plan(0.46, 0.46, corners=(0.05,) * 4).sweep([(0, 0), (0, 0.24)], "trim")
    corners = rectangle(plan.width - 0.38, plan.length - 0.38) + np.array([plan.x, plan.z])
    return stone.at([(x, y, z) for x, z in corners for y in np.arange(bottom, top - 0.3, 0.62)])
