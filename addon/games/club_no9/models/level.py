"""The club as a visit finds it: the room, and both tables racked."""

import random
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ....core import transforms
from ....core.model import Json, Mesh, Model, Node
from ....modelling.world import World
from ..sim import frames, layout, racks
from ..sim.bar import revolver
from . import flames, floor_plan
from .balls import ball_mesh
from .bar import darts, dice, whisky
from .clearing import in_the_way


def build(seed: int, asset: Callable[[str], Model]) -> Model:
    floor = {"min": [layout.LEFT, 0.0, layout.BACK], "max": [layout.RIGHT, 0.0, layout.FRONT]}
    world = World(asset, game="club_no9", seed=seed, ground=0.0, floor=floor)
    world.place("room", "room", (0, 0, 0))
    for node in world.model.nodes:
        node.mesh = node.mesh and _cleared(node.mesh, node.world_matrix())
    if hearth := next((node for node in world.model.nodes if node.name == "room_00_fire"), None):
        world.model.nodes.append(Node("flames", None, hearth.world_matrix()[:3, 3], mesh=flames.still()))
    chance = random.Random(seed)
    for game, table in layout.TABLES.items():
        world.collider(world.place("table", f"{game}-table", (table.centre[0], 0, table.centre[1])))
        radius, face_up = frames.TABLES[game].radius, transforms.euler(x=-1.0)
        meshes: dict[str, Mesh] = {}
        for name, (x, y) in racks.racked(game, "match", chance).balls.items():
            kind = "red" if name in racks.REDS else name
            meshes[kind] = meshes.get(kind) or ball_mesh(name, radius)
            ball = Node(
                f"{game}_{name}", None, np.array(table.world(x, y, radius)), face_up, mesh=meshes[kind]
            )
            ball.extras = {"kind": "ball", "table": game, "radius": radius}
            world.model.nodes.append(ball)
    width = float(np.ptp(world.asset("revolver").bounds, axis=0)[0])
    world.place("prop", "revolver", revolver.lying(width)).rotation = transforms.euler(*revolver.LYING)
    darts.furnish(world)
    dice.furnish(world)
    whisky.furnish(world)
    low, high = world.asset("room").bounds
    own_plan = not layout.to_plan(low.tolist(), high.tolist())
    obstacles = layout.obstacles(floor_plan.furniture(asset("room")) if own_plan else None)
    furniture = (thing for thing in obstacles if thing.name not in layout.TABLES)
    world.model.extras["colliders"] += map(_collider, furniture)
    x, z, yaw = layout.START
    world.spawn("player", (x, 0, z), yaw)
    return world.model


def _cleared(mesh: Mesh, matrix: np.ndarray) -> Mesh | None:
    corners = [transforms.apply(matrix, p.attributes["POSITION"])[p.triangles] for p in mesh.primitives]
    gone = in_the_way(np.concatenate(corners))
    if not gone.any():
        return mesh
    each = zip(mesh.primitives, np.split(gone, np.cumsum([len(c) for c in corners])[:-1]), strict=True)
    kept = [replace(p, triangles=p.triangles[~out]) for p, out in each if not out.all()]
    return replace(mesh, primitives=kept) if kept else None


def _collider(thing: layout.Box | layout.Circle) -> Json:
    """As tall as the room, since nobody climbs."""
    half = (thing.half_x, thing.half_z) if isinstance(thing, layout.Box) else (thing.radius, thing.radius)
    low, high = (
        [round(thing.x + way * half[0], 4), height, round(thing.z + way * half[1], 4)]
        for way, height in ((-1, 0.0), (1, layout.HEIGHT))
    )
    return {"node": "room_00", "kind": thing.name, "shape": "box", "min": low, "max": high}
