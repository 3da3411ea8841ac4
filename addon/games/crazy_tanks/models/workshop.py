"""What the tanks, the shell and the crate share. They are modelled at toy size, facing +Z."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import bpy  # noqa: F401  (bmesh exists only once bpy is loaded)

# isort: split
import bmesh
import numpy as np
from numpy.typing import ArrayLike

from ....core.model import Clip, Model, Node, Track
from ....modelling.assembly import Part, assemble, to_mesh
from ....modelling.fittings import BELT, Wheel, crosswise, lengthwise, shaded, track
from ....modelling.palette import Paint, Palette
from ....modelling.shape import Shape, join, turning
from ....modelling.solids import cylinder, extrude, lathe
from ..sim.numbers import DRIVE_SPEED

# Metals are only partly metallic: under a plain sky a true metal has nothing to mirror, and goes dull.
PALETTE = Palette(
    "workshop",
    jade=Paint("#35bd8d", roughness=0.38, shadow="#126658"),
    mint=Paint("#55d3a0", roughness=0.38, shadow="#187662"),
    pine=Paint("#1c8570", roughness=0.45, shadow="#0d4444"),
    coral=Paint("#ff7548", roughness=0.38, shadow="#ad3428"),
    brick=Paint("#cf4430", roughness=0.45, shadow="#74202a"),
    violet=Paint("#7479ee", roughness=0.42, shadow="#38348e"),
    indigo=Paint("#474aab", roughness=0.5, shadow="#232158"),
    cream=Paint("#fff4dc", roughness=0.5, shadow="#c0a688"),
    yellow=Paint("#ffcb35", roughness=0.45, shadow="#bb721a"),
    gold=Paint("#ffc53d", roughness=0.3, metal=0.4, glow=0.04, shadow="#ad6412"),
    brass=Paint("#f0bd58", roughness=0.3, metal=0.4, glow=0.04, shadow="#a06820"),
    copper=Paint("#d17b42", roughness=0.35, metal=0.4),
    red=Paint("#ee4b44", roughness=0.5, shadow="#8f2230"),
    canvas=Paint("#e2c893", roughness=0.95, shadow="#8d7450"),
    leather=Paint("#8a5430", roughness=0.8),
    steel=Paint("#ccd6de", roughness=0.35, metal=0.3, shadow="#667184"),
    iron=Paint("#505866", roughness=0.5, metal=0.2, shadow="#262a35"),
    rubber=Paint("#282b34", roughness=0.9, shadow="#121219"),
    cyan=Paint("#3fe3f0", roughness=0.3, glow=0.45, shadow="#16a4c4"),
    lamp=Paint("#fff3c4", glow=0.7, shadow="#ffd070"),
    flame=Paint("#ffa12e", glow=0.9, shadow="#ff5a1e"),
)
METRES = 6.0  # to one unit of the toy
PITCH = 0.115  # from one link of a track to the next
ROLL_SECONDS = round(PITCH * METRES / DRIVE_SPEED, 1)
_TO_METRES = turning(y=90) * METRES


def plated(half: ArrayLike, bevel: float = 0.014, cell: float = 0.16) -> Shape:
    """Flat plates with chamfered edges, stretched round these points and their reflections across X = 0."""
    given = np.asarray(half, float)
    mesh = bmesh.new()
    for point in np.unique(np.vstack([given, given * (-1, 1, 1)]) + 0.0, axis=0):
        mesh.verts.new(point)
    hull = bmesh.ops.convex_hull(mesh, input=list(mesh.verts))
    bmesh.ops.delete(mesh, geom=hull["geom_interior"], context="VERTS")
    bmesh.ops.recalc_face_normals(mesh, faces=list(mesh.faces))
    bmesh.ops.dissolve_limit(mesh, angle_limit=0.02, verts=list(mesh.verts), edges=list(mesh.edges))
    bmesh.ops.bevel(mesh, geom=list(mesh.edges), offset=bevel, segments=1, affect="EDGES")
    mesh.normal_update()
    mesh.verts.index_update()
    # Each corner takes the normal of its plate, so that plates stay flat and chamfers look round.
    normals = [max(corner.link_faces, key=lambda face: face.calc_area()).normal[:] for corner in mesh.verts]
    triangles = [[loop.vert.index for loop in loops] for loops in mesh.calc_loop_triangles()]
    shape = Shape.of([corner.co[:] for corner in mesh.verts], triangles, normals)
    mesh.free()
    # Shade needs vertices to land on.
    for z in np.arange(given[:, 2].min() + cell, given[:, 2].max() - cell / 2, cell):
        shape = join(shape.split(lambda p, z=z: p[:, 2] - z))
    return shape


def decal(outline: ArrayLike, colour: str, depth: float = 0.016) -> Shape:
    """A raised badge, facing +Z."""
    return extrude(outline, depth, depth * 0.25).paint(colour)


def collar(radius: float, height: float, colour: str, trim: str, sides: int = 28) -> Shape:
    """The ring that a cannon sits in. Its top is at y = 0."""
    wall = lathe([(radius * 1.2, -height), (radius * 1.14, -0.045), (radius, -0.025)], sides, 0.012)
    ring = cylinder(radius * 1.04, 0.04, 0.012, sides).move(y=-0.02)
    return wall.paint(colour) + ring.paint(trim) + cylinder(radius * 0.9, 0.008, 0, sides).paint("rubber")


def mouth(outside: ArrayLike, bore: float, colour: str, sides: int = 20) -> Shape:
    """The end of an upright barrel: (radius, y) points up to its lip, round a sooty bore."""
    wall = np.asarray(outside, float)
    lip = wall[-1, 1]
    tube = lathe([*wall, (bore, lip), (bore * 0.92, lip - 0.012), (bore * 0.9, lip - 0.07)], sides)
    inside = np.hypot(tube.points[:, 0], tube.points[:, 2])
    return tube.paint(colour).paint("rubber", lambda p: inside - bore * 0.96)


class Tracks(NamedTuple):
    still: Shape
    moving: Shape  # the links, and the bolts of the wheels
    rolled: Shape  # the same, with each in the place of the next

    def placed(self, place: Callable[[Shape], Shape]) -> "Tracks":
        return Tracks(*map(place, self))


def tracks(wheels: Sequence[Wheel], width: float, hubs: str) -> Tracks:
    """One side's, in the parts that stand and the parts that go round."""
    whole = track(wheels, width, hubs, PITCH)
    # Its links come one after another, and each begins with its iron plate.
    iron = whole.colours == "iron"
    starts = np.flatnonzero(iron[1:] & ~iron[:-1]) + 1
    each = starts[1] - starts[0]
    linked = (whole.triangles[:, 0] >= starts[0]) & (whole.triangles[:, 0] < starts[-1] + each)
    links, still = (_only(whole, which) for which in (linked, ~linked))
    rolled = replace(links, points=np.roll(links.points, each, 0), normals=np.roll(links.normals, each, 0))
    lift = BELT - min(y - radius for _, y, radius in wheels)

    def bolts(turned: int) -> Shape:
        rings = []
        for z, y, radius in wheels:
            count = round(2 * np.pi * radius / PITCH)
            bolt = lathe([(radius * 0.14, 0), (radius * 0.1, 0.024)], 5).paint("rubber").move(radius * 0.53)
            ring = crosswise(bolt.move(y=width * 0.45).around(count))
            rings.append(ring.turn(x=360 / count * turned).move(0, y + lift, z))
        return join(rings)

    return Tracks(still, links + bolts(0), rolled + bolts(1))


def _only(shape: Shape, which: np.ndarray) -> Shape:
    used, corners = np.unique(shape.triangles[which].ravel(), return_inverse=True)
    return Shape(
        shape.points[used],
        shape.normals[used],
        corners.reshape(-1, 3),
        shape.colours[used],
        shape.light[used],
    )


def finished(parts: Mapping[str, Part], ground: float | None, reach: float = 0.12) -> Model:
    """Shaded, at full size and facing +X."""
    matrix = _TO_METRES
    placed = {
        name: replace(part, shape=part.shape and part.shape.transform(matrix), pivot=matrix @ part.pivot)
        for name, part in shaded(parts, reach, ground).items()
    }
    return assemble(PALETTE, placed)


def body_of(hull: Shape, gear: Tracks, mount: float) -> Model:
    """Its clip, `drive`, takes the tracks forward by one link."""
    hull += gear.still
    low, high = hull.bounds
    markers = {"mount": (0, mount, 0), "front": (0, 0, high[2]), "back": (0, 0, low[2])}
    model = finished({"hull": Part(hull)} | {name: Part(None, at, "hull") for name, at in markers.items()}, 0)
    # Shade that was baked into the links would travel with them.
    moving, rolled = (shape.transform(_TO_METRES).shade(0.7) for shape in (gear.moving, gear.rolled))
    mesh = to_mesh("tracks", moving, PALETTE)
    change = {"POSITION": rolled.points - moving.points, "NORMAL": rolled.normals - moving.normals}
    mesh.primitives[0].targets, mesh.weights = [{k: v.astype(np.float32) for k, v in change.items()}], [0.0]
    model.nodes.append(node := Node("tracks", model.nodes[0], mesh=mesh))
    times, weights = np.array([0, ROLL_SECONDS], np.float32), np.array([[0], [1]], np.float32)
    model.clips.append(Clip("drive", [Track(node, "weights", times, weights)]))
    return model


def cannon_of(turret: Shape, barrel: Shape) -> Model:
    """`turret` is centred on the joint. `barrel` is modelled upright from there, and is laid forwards."""
    parts = {
        "joint": Part(),
        "mantlet": Part(turret, parent="joint"),
        "barrel": Part(lengthwise(barrel), parent="joint"),
        "muzzle": Part(None, (0, 0, barrel.bounds[1][1]), "barrel"),
    }
    return finished(parts, None, 0.08)
