"""Small generated models. Each call makes a new one, so a test is free to break it."""

import numpy as np
from playset.addon.core import transforms
from playset.addon.core.model import Clip, Image, Material, Mesh, Model, Node, Primitive, Skin, Texture, Track
from playset.addon.core.png import to_png

RUN_SPEED = 1.6  # metres a second, of the biped's planted feet


def material(colour=(0.8, 0.8, 0.8, 1.0), pixels=None, **json):
    """`pixels` (uint8 rows) become its base colour texture."""
    pbr = {"baseColorFactor": list(colour), "metallicFactor": 0.0}
    if pixels is not None:
        pbr["baseColorTexture"] = {"index": Texture(Image("paint", to_png(np.asarray(pixels, np.uint8))))}
    return Material({"name": "paint", "pbrMetallicRoughness": pbr, **json})


def box(size=(1, 1, 1), centre=(0, 0, 0), paint=None, cuts=1):
    """A closed box with flat normals. Each side is cuts × cuts quads and shows the whole texture."""
    u, v = (grid.ravel() for grid in np.meshgrid(*[np.linspace(0, 1, cuts + 1)] * 2))
    first = np.flatnonzero((u < 1) & (v < 1))[:, None]
    side = np.vstack([first + np.array([0, cuts + 2, 1]), first + np.array([0, cuts + 1, cuts + 2])])
    x, y, z = np.eye(3)
    sides = [(z, x), (-z, -x), (x, -z), (-x, z), (y, x), (-y, x)]  # outward, and right as seen from there
    points = [
        out / 2 + np.outer(u - 0.5, right) + np.outer(0.5 - v, np.cross(out, right)) for out, right in sides
    ]
    attributes = {
        "POSITION": np.vstack(points) * size + centre,
        "NORMAL": np.repeat([out for out, _ in sides], len(u), axis=0),
        "TEXCOORD_0": np.tile(np.column_stack([u, v]), (6, 1)),
    }
    triangles = np.vstack([side + i * len(u) for i in range(6)]).astype(np.uint32)
    return Primitive({name: a.astype(np.float32) for name, a in attributes.items()}, triangles, paint)


def join(primitives):
    """One primitive from several that have the same attributes; it takes the first one's material."""
    starts = np.cumsum([0] + [len(p.attributes["POSITION"]) for p in primitives])
    names = primitives[0].attributes
    attributes = {name: np.concatenate([p.attributes[name] for p in primitives]) for name in names}
    triangles = np.vstack([p.triangles + start for p, start in zip(primitives, starts, strict=False)])
    return Primitive(attributes, triangles.astype(np.uint32), primitives[0].material)


def objects(**parts):
    """A static model with one object for each named primitive."""
    return Model([Node(name, mesh=Mesh(name, [primitive])) for name, primitive in parts.items()])


def crate(size=(1, 1, 1), paint=None, cuts=1):
    """One box, named "crate", standing on the origin."""
    return objects(crate=box(size, (0, size[1] / 2, 0), paint or material(), cuts))


def quadruped(neck=True, tail=True, legs_apart=True):
    """A static box animal, 1.3 tall and facing +Z."""
    parts = {"body": box((0.6, 0.5, 1.0), (0, 0.7, 0))}
    if neck:
        parts["neck"] = box((0.1, 0.3, 0.1), (0, 0.95, 0.55))
        parts["head"] = box((0.3, 0.28, 0.36), (0, 1.16, 0.72))
    else:
        parts["head"] = box((0.3, 0.28, 0.36), (0, 0.81, 0.6))
    if tail:
        parts["tail"] = box((0.08, 0.08, 0.4), (0, 0.85, -0.68))
    for i, (x, z) in enumerate([(0.25, 0.42), (-0.25, 0.2), (0.25, -0.2), (-0.25, -0.42)]):
        parts[f"leg.{i}"] = box((0.08, 0.5, 0.08 if legs_apart else 0.4), (x, 0.25, z))
    return objects(**parts)


# Bone: parent, place of its joint, then size and centre of its box.
_BIPED = {
    "hips": (None, (0, 0.9, 0), (0.5, 0.62, 0.3), (0, 1.09, 0)),
    "neck": ("hips", (0, 1.4, 0), (0.1, 0.14, 0.1), (0, 1.45, 0)),
    "head": ("neck", (0, 1.5, 0), (0.3, 0.3, 0.3), (0, 1.65, 0.02)),
    "arm.L": ("hips", (0.31, 1.35, 0), (0.13, 0.6, 0.13), (0.31, 1.08, 0)),
    "arm.R": ("hips", (-0.31, 1.35, 0), (0.13, 0.6, 0.13), (-0.31, 1.08, 0)),
    "leg.L": ("hips", (0.16, 0.8, 0), (0.14, 0.76, 0.14), (0.16, 0.46, 0)),
    "leg.R": ("hips", (-0.16, 0.8, 0), (0.14, 0.76, 0.14), (-0.16, 0.46, 0)),
    "foot.L": ("hips", (0.16, 0.1, 0), (0.16, 0.1, 0.28), (0.16, 0.05, 0.06)),
    "foot.R": ("hips", (-0.16, 0.1, 0), (0.16, 0.1, 0.28), (-0.16, 0.05, 0.06)),
}


def biped(cuts=1):
    """A sound skinned figure, 1.8 tall and facing +Z, of 108 × cuts² triangles in the object "body".

    It has the bones of _BIPED, a socket "hand", looping "idle" and in-place "run" clips, and a "slash".
    """
    bones, parts, paint = {}, [], material((0.2, 0.6, 0.25, 1.0))
    for j, (name, (parent, joint, size, centre)) in enumerate(_BIPED.items()):
        offset = np.subtract(joint, _BIPED[parent][1] if parent else 0.0)
        bones[name] = Node(name, bones.get(parent), offset)
        part = box(size, centre, paint, cuts)
        heights = part.attributes["POSITION"][:, 1]
        joints, weights = np.zeros((len(heights), 4), np.uint16), np.zeros((len(heights), 4), np.float32)
        joints[:, 0], weights[:, 0] = j, 1
        if name.startswith("leg"):  # a leg stretches from the hip to its foot
            joints[:, 1] = list(_BIPED).index(name.replace("leg", "foot"))
            weights[:, 0] = (heights - heights.min()) / np.ptp(heights)
            weights[:, 1] = 1 - weights[:, 0]
            joints[weights == 0] = 0
        part.attributes |= {"JOINTS_0": joints, "WEIGHTS_0": weights}
        parts.append(part)
    skin = Skin(list(bones.values()), np.linalg.inv([bone.world_matrix() for bone in bones.values()]))
    body = Node("body", mesh=Mesh("body", [join(parts)]), skin=skin)
    hand = Node("hand", bones["arm.R"], np.array([0, -0.55, 0]))
    return Model([*bones.values(), hand, body], _biped_clips(bones))


def _biped_clips(bones):
    phase = np.linspace(0, 1, 25)
    wave = np.sin(2 * np.pi * phase)

    def swing(name, seconds, angles):
        return Track(bones[name], "rotation", phase * seconds, transforms.euler(x=angles))

    def step(name, seconds, phase_now):
        stride = RUN_SPEED * seconds / 2
        lift = 0.2 * np.maximum(-np.sin(2 * np.pi * phase_now), 0)
        ahead = stride * (2 * np.abs(phase_now - 0.5) - 0.5)
        places = bones[name].translation + np.column_stack([0 * lift, lift, ahead])
        return Track(bones[name], "translation", phase * seconds, places)

    feet = [step("foot.L", 0.8, phase), step("foot.R", 0.8, (phase + 0.5) % 1)]
    return [
        Clip("idle", [swing("head", 2.0, 0.1 * wave), swing("arm.L", 2.0, 0.1 * wave)]),
        Clip("run", [*feet, swing("arm.L", 0.8, 0.6 * wave), swing("arm.R", 0.8, -0.6 * wave)]),
        Clip("slash", [swing("arm.R", 0.5, -2.0 * np.sin(np.pi * phase))]),
    ]


def ships_gun():
    """Fires along +Z. Its knob sticks out further than its mouth, and a ball flies ahead of it."""
    walls = {f"wall{i}": box((0.2, 1, 2), (x, 0, 1)) for i, x in enumerate((-0.5, 0.5))}
    walls |= {f"lip{i}": box((1.2, 0.2, 2), (0, y, 1)) for i, y in enumerate((-0.5, 0.5))}
    return objects(
        breech=box((1.4, 1.4, 1), (0, 0, -0.5)),
        knob=box((0.2, 0.2, 1), (0, 0, -1.5)),
        ring=box((0.4, 0.5, 0.1), (0, 0.9, -0.4)),
        ball=box((0.5, 0.5, 0.5), (0, 0, 3.5)),
        **walls,
    )
