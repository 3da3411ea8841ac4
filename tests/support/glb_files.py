"""A GLB's JSON, to read or to tamper with, and a model that has one of everything."""

import json
import struct

import numpy as np
from playset.addon.core import transforms
from playset.addon.core.model import Clip, Mesh, Node, Track

from . import models


def document(path):
    data = path.read_bytes()
    return json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])


def rewrite(path, changed):
    """Puts other JSON in a GLB."""
    data = path.read_bytes()
    rest = data[20 + struct.unpack_from("<I", data, 12)[0] :]
    text = json.dumps(changed).encode()
    text += b" " * (-len(text) % 4)
    header = struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text) + len(rest), len(text), b"JSON")
    path.write_bytes(header + text + rest)


def everything():
    """The biped, with an off-centre turret, a mirrored shared mesh, a face that morphs, and credits."""
    model = models.biped(cuts=3)
    paint = models.material(pixels=np.arange(8 * 8 * 3).reshape(8, 8, 3), extras={"surface": "wood"})
    picture = paint.json["pbrMetallicRoughness"]["baseColorTexture"]
    paint.json["extensions"] = {
        "KHR_materials_clearcoat": {"clearcoatFactor": 0.5, "clearcoatTexture": dict(picture)},
        "ACME_materials_fur": {"length": 3, "combTexture": dict(picture)},
    }
    barrel = Mesh("barrel", [models.box((0.2, 0.2, 1.5), (0, 0, 0.9), paint, 8)], extras={"calibre": 9})
    turret = Node(
        "turret", None, np.array([2, 0.5, 0]), transforms.euler(y=0.4), mesh=barrel, extras={"hp": 3}
    )
    muzzle = Node("muzzle", turret, np.array([0, 0, 1.65]))
    mirrored = Node("mirrored", None, np.array([-2, 0.5, 0]), scale=np.array([-1, 2, 1]), mesh=barrel)
    cheeks = models.box((0.5, 0.5, 0.5), (0, 0, 0), paint, 2)
    lift = np.where(cheeks.attributes["POSITION"] * [0, 1, 0] > 0.2, 1, 0).astype(np.float32)
    cheeks.targets = [{"POSITION": lift}, {"POSITION": np.zeros_like(lift)}]
    face = Node("face", None, np.array([0, 3.0, 0]))
    face.mesh = Mesh("face", [cheeks], [0.25, 0.0], {"targetNames": ["smile", "rest"]})
    model.nodes += [turret, muzzle, mirrored, face]

    times = np.array([0, 0.5, 1.367])
    curve = np.zeros((9, 4))
    curve[1::3], curve[2] = transforms.euler(y=[0, 1.0, 2.0]), (0, 1.5, 0, 0)
    steps = np.array([[-2, 0.5, 0], [-3, 0.5, 0], [-40.123, 0.5, 0]])
    model.clips += [
        Clip(
            "aim",
            [
                Track(turret, "rotation", times, curve, "CUBICSPLINE"),
                Track(mirrored, "translation", times, steps, "STEP"),
            ],
            {"speed": 2.5},
        ),
        Clip("smile", [Track(face, "weights", times, np.array([[0, 0], [0.5, 0], [1.0, 0]]))]),
        Clip("wait", [Track(muzzle, "scale", np.array([0, 4.5]), np.ones((2, 3)))]),
    ]
    model.credits = {"copyright": "© Zoë", "author": "Zoë", "licence": "CC-BY-4.0"}
    model.extras = {"spawns": [[1, 0, 2]]}
    return model
