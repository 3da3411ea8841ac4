"""Whether a games table, as it is drawn, is the one that the game's physics plays on."""

from collections.abc import Iterator

import numpy as np

from ..core.findings import Finding
from ..core.playfield import SIDES, STATIONS, Cut, between, find_bed
from ..slots.spec import Playfield, PocketLimits
from .subject import Subject

_STEP = 0.0005  # between the places at which a pocket's edge is looked for
_FALLEN = 0.1  # of a ball's diameter: cloth that has fallen so far is over the edge


def check_playfield(subject: Subject) -> Iterator[Finding]:
    field = subject.spec.playfield
    if field is None:
        return
    corners = subject.standing[subject.surface.triangles].astype(float)
    bed = find_bed(corners, field.ball_share)
    if bed is None:
        message = "It has no level playing surface with a cushion on all four sides."
        fix = 'Make the cloth level and face it up. For a table on its side, set up = "+Z" in its .toml.'
        yield Finding("error", "playfield.surface", message, fix=fix)
        return
    level = float(bed.centre[1])
    above_feet = level - float(subject.standing[:, 1].min())
    if abs(level - field.bed) > field.tolerance:
        yield _off("bed", "The cloth is {} above the floor", level, field.bed, "Move the table up or down.")
    elif abs(above_feet - field.bed) > field.feet_tolerance:
        fix = "Change the length of the legs, and drop any floor that the file has."
        yield _off("bed", "The cloth is {} above the table's feet", above_feet, field.bed, fix)
    near = between(corners, level - field.ball, level + field.ball)
    yield from _cushions(near, level, field)
    for name, pocket in field.pockets.items():
        for x, z in dict.fromkeys(
            (pocket.across * i + 0.0, pocket.along * j + 0.0) for i in (1, -1) for j in (1, -1)
        ):
            where = " ".join(f"{'+' if v > 0 else '-'}{axis}" for axis, v in (("X", x), ("Z", z)) if v)
            yield from _pocket(near, level, field, pocket, np.array([x, z]), f"{name} pocket at {where}")


def _mm(metres: float) -> float:
    return round(float(metres) * 1000, 1) + 0.0


def _off(check: str, says: str, measured: float, wanted: float, fix: str) -> Finding:
    message = f"{says.format(f'{_mm(measured):g} mm')}; the game plays with {_mm(wanted):g} mm."
    return Finding("error", f"playfield.{check}", message, _mm(measured), _mm(wanted), fix)


def _cushions(corners: np.ndarray, level: float, field: Playfield) -> Iterator[Finding]:
    size, misses = np.array([field.width, field.length]), []
    for side, way in SIDES.items():
        wanted, beside = float(size @ np.abs(way)) / 2, size * np.abs(way[::-1])
        walls = np.array([Cut(corners, beside * share, way).wall(level, field.ball) for share in STATIONS])
        worst = walls[np.abs(walls[:, 0] - wanted).argmax(), 0]
        if np.isinf(worst):
            yield Finding("error", "playfield.cushion", f"The {side} cushion has a gap.", fix="Close it.")
            continue
        if abs(worst - wanted) > field.tolerance:
            fix = (
                f"Make the surface {_mm(field.length):g} by {_mm(field.width):g} mm between the noses, "
                "and drop anything that lies on it."
            )
            yield _off("cushion", f"The {side} cushion's nose is {{}} from the middle", worst, wanted, fix)
        misses.append(np.median(np.clip(field.nose, walls[:, 1], walls[:, 2])) - field.nose)
    if abs(miss := max(misses, key=abs, default=0.0)) > field.tolerance:
        says = "A cushion's nose is {} above the cloth"
        yield _off("nose", says, field.nose + miss, field.nose, "Raise or lower the cushions' foremost edge.")


def _pocket(
    corners: np.ndarray, level: float, field: Playfield, pocket: PocketLimits, centre: np.ndarray, name: str
) -> Iterator[Finding]:
    name = name.replace("{", "{{").replace("}", "}}")
    reach = pocket.radius + 2 * field.ball
    plan = corners[..., ::2] - centre
    corners = corners[((plan.min(axis=1) < reach) & (plan.max(axis=1) > -reach)).all(axis=1)]
    way = np.sign(centre) / (np.linalg.norm(np.sign(centre)) or 1)
    distances = np.arange(-reach, _STEP / 2, _STEP)
    fall = level - Cut(corners, centre, way).ground(distances, level + field.ball / 2)
    if fall[-1] < field.ball / 2:
        message = (
            f"There is no hole for the {name.format()}: x = {_mm(centre[0]):g}, z = {_mm(centre[1]):g} mm."
        )
        fix = f"Cut one there, {_mm(2 * pocket.radius):g} mm across and deep enough for a ball."
        yield Finding("error", "playfield.pocket", message, fix=fix)
        return
    edge = -float(distances[fall < _FALLEN * field.ball].max(initial=-reach))
    if abs(edge - pocket.radius) > field.tolerance:
        says = f"The cloth ends {{}} before the middle of the {name}"
        yield _off("drop", says, edge, pocket.radius, "Move the edge of the hole.")
    # Towards the pocket the jaws close in. They are narrowest where they stop doing so, or at its middle.
    cuts = (Cut(corners, centre + way * d, (way[1], -way[0])) for d in np.linspace(-reach, 0, 81))
    room = np.array([[cut.wall(level, field.ball, to)[0] for to in (1, -1)] for cut in cuts])
    left, right = room[room.sum(axis=1).argmin()]
    if np.isinf(left + right):
        message = f"The {name.format()} has no jaws."
        yield Finding("error", "playfield.mouth", message, fix="Bring the cushions up to it.")
    elif abs(left + right - pocket.mouth) > field.tolerance:
        says = f"The {name} is {{}} wide between its jaws"
        yield _off("mouth", says, left + right, pocket.mouth, "Move the ends of the cushions.")
    elif abs(left - right) / 2 > field.tolerance:
        says = f"The mouth of the {name} is {{}} to one side"
        yield _off("place", says, abs(left - right) / 2, 0, "Move both of its jaws.")
