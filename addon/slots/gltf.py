"""Reads glTF into a Model directly, so that keys, extras and materials arrive exactly as they were saved."""

import copy
import struct
from pathlib import Path

import numpy as np

from ..core import transforms
from ..core.findings import Finding, Refusal
from ..core.model import Clip, Json, Material, Mesh, Model, Node, Primitive, Skin, Texture, Track
from . import gltf_arrays as arrays
from .gltf_file import Decoder, GltfFile, open_gltf
from .gltf_materials import check_material, is_number
from .intake import MAX_TRIANGLES
from .reading import Reading

_UNDERSTOOD = (
    *("KHR_materials_", "KHR_texture_transform", "KHR_mesh_quantization", "KHR_lights_punctual"),
    *("EXT_texture_webp", "EXT_mesh_gpu_instancing"),
)
_TRACK_WIDTHS = {"translation": 3, "rotation": 4, "scale": 3}
_ATTRIBUTE_WIDTHS = {"POSITION": 3, "NORMAL": 3, "TEXCOORD": 2, "JOINTS": 4, "WEIGHTS": 4}
_MOST_INSTANCES = 100_000  # each becomes a node
_DAMAGE = (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError, struct.error)


def read_gltf(path: Path, scene: str | None = None, decode: Decoder | None = None) -> Reading:
    try:
        return _Reader(open_gltf(path, decode)).read(scene)
    except _DAMAGE as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise Refusal(f"{path.name} is damaged: {cause}.", "Export it again.", "file.damaged") from error


class _Reader:
    def __init__(self, file: GltfFile) -> None:
        self.file = file
        self.reading = Reading(Model([]), companions=file.companions)
        self.nodes: dict[int, Node] = {}
        self.meshes: dict[int, Mesh | None] = {}
        self.materials: dict[int, Material] = {}
        self.triangles = self.instances = 0

    def note(self, check: str, message: str, fix: str = "") -> None:
        finding = Finding("note", check, message, fix=fix)
        if finding not in self.reading.findings:
            self.reading.findings.append(finding)

    def read(self, scene_name: str | None) -> Reading:
        document, model = self.file.json, self.reading.model
        for extension in document.get("extensionsRequired", ()):
            if not extension.startswith(_UNDERSTOOD):
                raise Refusal(
                    f"{self.file.path.name} needs the extension {extension}, which Playset cannot read.",
                    "Export it without that, with PNG, JPEG or WebP textures.",
                    "file.undecodable",
                )
        scene = self.scene(scene_name)
        self.add_nodes(scene.get("nodes", []))
        self.add_skins()
        model.clips = [self.clip(row, i) for i, row in enumerate(document.get("animations", ()))]
        model.clips = [clip for clip in model.clips if clip.tracks]
        self.drop_cameras_and_lights()
        model.extras = _table(scene.get("extras"))
        model.asset_extras = _table(document["asset"].get("extras"))
        given = {"licence": model.asset_extras.get("license"), **model.asset_extras, **document["asset"]}
        keys = ("author", "licence", "source", "title", "copyright")
        model.credits = {key: given[key] for key in keys if given.get(key) and isinstance(given[key], str)}
        return self.reading

    def scene(self, wanted: str | None) -> Json:
        document = self.file.json
        scenes = document.get("scenes")
        if not scenes:
            children = {child for row in document.get("nodes", ()) for child in row.get("children", ())}
            return {"nodes": [i for i in range(len(document.get("nodes", ()))) if i not in children]}
        names = [scene.get("name") or str(i + 1) for i, scene in enumerate(scenes)]
        if wanted is not None and wanted not in names:
            raise Refusal(
                f'{self.file.path.name} has no scene "{wanted}".', f"Choose one of: {', '.join(names)}."
            )
        chosen = document.get("scene", 0) if wanted is None else names.index(wanted)
        if len(scenes) > 1:
            message = f'The file has {len(scenes)} scenes ({", ".join(names)}); took "{names[chosen]}".'
            self.note("fit.scene", message, 'For another, set scene = "NAME" in the slot\'s .toml.')
        return scenes[chosen]

    def add_nodes(self, roots: list[int]) -> None:
        waiting: list[tuple[int, Node | None]] = [(index, None) for index in reversed(roots)]
        while waiting:
            index, parent = waiting.pop()
            if index in self.nodes:
                raise ValueError("a node is its own ancestor or has two parents")
            row = self.file.row("nodes", index)
            node = self.nodes[index] = Node(str(row.get("name") or ""), parent, extras=row.get("extras"))
            if "matrix" in row:
                matrix = np.array(row["matrix"], float).reshape(4, 4).T
                node.translation, node.rotation, node.scale = transforms.decompose(matrix)
            for path, width in _TRACK_WIDTHS.items():
                if path in row:
                    setattr(node, path, np.array(row[path], float).reshape(width))
            self.reading.model.nodes.append(node)
            if "mesh" in row:
                self.show_mesh(node, row)
            waiting += [(child, node) for child in reversed(row.get("children", []))]

    def show_mesh(self, node: Node, row: Json) -> None:
        if row["mesh"] not in self.meshes:
            self.meshes[row["mesh"]] = self.mesh(self.file.row("meshes", row["mesh"]))
        if not (mesh := self.meshes[row["mesh"]]):
            return
        if "weights" in row:
            mesh = Mesh(mesh.name, mesh.primitives, [float(w) for w in row["weights"]], mesh.extras)
        instances = row.get("extensions", {}).get("EXT_mesh_gpu_instancing", {}).get("attributes", {})
        places = {
            path: arrays.floats(self.file, instances[path.upper()]).astype(float)
            for path in _TRACK_WIDTHS
            if path.upper() in instances
        }
        count = min((len(values) for values in places.values()), default=1)
        self.triangles += count * sum(len(primitive.triangles) for primitive in mesh.primitives)
        if self.triangles > MAX_TRIANGLES:
            raise arrays.too_many_triangles(self.file.path.name, self.triangles)
        self.instances += count * bool(places)
        if self.instances > _MOST_INSTANCES:
            message = f"{self.file.path.name} has over {_MOST_INSTANCES:,} instances, which is the limit."
            raise Refusal(message, "Join or remove some.", "file.too_large")
        if not places:
            node.mesh = mesh
            return
        for i in range(count):
            instance = Node("", node, mesh=mesh)
            for path, values in places.items():
                setattr(instance, path, values[i])
            self.reading.model.nodes.append(instance)

    def mesh(self, row: Json) -> Mesh | None:
        primitives = [made for part in row["primitives"] if (made := self.primitive(part))]
        weights = [float(weight) for weight in row.get("weights", ())]
        return (
            Mesh(str(row.get("name") or ""), primitives, weights, row.get("extras")) if primitives else None
        )

    def primitive(self, row: Json) -> Primitive | None:
        if row.get("mode", arrays.TRIANGLES) < arrays.TRIANGLES or "POSITION" not in row["attributes"]:
            self.note("fit.dropped", "Left out loose points and lines.")
            return None
        if "KHR_materials_variants" in row.get("extensions", ()):
            self.note("fit.dropped", "Kept only the default of the file's material variants.")
        attributes = arrays.attributes(self.file, row["attributes"])
        targets = [arrays.attributes(self.file, target) for target in row.get("targets", ())]
        count = len(attributes["POSITION"])
        for name, array in (item for table in (attributes, *targets) for item in table.items()):
            if array.shape != (count, _ATTRIBUTE_WIDTHS.get(name.partition("_")[0], array.shape[1])):
                raise ValueError(f"a mesh's {name} does not match its vertices")
            if name.startswith("JOINTS_") and name.replace("JOINTS", "WEIGHTS") not in attributes:
                raise ValueError(f"a mesh has {name} but no weights")
        triangles = arrays.triangles(self.file, row, count)
        material = self.material(row["material"]) if "material" in row else None
        return (
            Primitive(attributes, triangles, material, targets, row.get("extras")) if len(triangles) else None
        )

    def material(self, index: int) -> Material:
        if index not in self.materials:
            material = self.materials[index] = Material(copy.deepcopy(self.file.row("materials", index)))
            check_material(material.json)
            for table, key in list(material.texture_uses()):
                if texture := self.texture(table[key]["index"]):
                    table[key]["index"] = texture
                else:
                    del table[key]
        return self.materials[index]

    def texture(self, index: int) -> Texture | None:
        row = self.file.row("textures", index)
        source = row.get("source", row.get("extensions", {}).get("EXT_texture_webp", {}).get("source"))
        image = f"texture {index} (not a PNG, JPEG or WebP)" if source is None else self.file.images[source]
        if isinstance(image, str):
            if image not in self.reading.missing_textures:
                self.reading.missing_textures.append(image)
            return None
        return Texture(image, {**self.file.row("samplers", row["sampler"])} if "sampler" in row else {})

    def add_skins(self) -> None:
        rows = self.file.json.get("nodes", ())
        users = [(node, rows[i]["skin"]) for i, node in self.nodes.items() if node.mesh and "skin" in rows[i]]
        # Animation-only files have skins that no mesh uses; a Model keeps their joints as plain nodes.
        skins = {
            index: self.skin(self.file.row("skins", index)) for index in dict.fromkeys(i for _, i in users)
        }
        for node, index in users:
            tables = [primitive.attributes for primitive in (node.mesh.primitives if node.mesh else ())]
            if any("JOINTS_0" in table for table in tables):
                node.skin = skins[index]
            for table, name in ((t, name) for t in tables for name in t if name.startswith("JOINTS_")):
                table[name][table[name.replace("JOINTS", "WEIGHTS")] == 0] = 0
                if table[name].max() >= len(skins[index].joints):
                    raise ValueError("a vertex is weighted to a bone that is not there")

    def skin(self, row: Json) -> Skin:
        if any(joint not in self.nodes for joint in row["joints"]):
            # Some exporters leave the skeleton out of the scene.
            rows = self.file.json["nodes"]
            parents = {child: i for i, node in enumerate(rows) for child in node.get("children", ())}
            for top in row["joints"]:
                for _ in rows:
                    if top not in parents:
                        break
                    top = parents[top]
                if top not in self.nodes:
                    self.add_nodes([top])
        joints = [self.nodes[joint] for joint in row["joints"]]
        binds = np.tile(np.eye(4), (len(joints), 1, 1))
        if "inverseBindMatrices" in row:
            stored = arrays.floats(self.file, row["inverseBindMatrices"])[: len(joints)]
            binds[:, :3] = stored.reshape(len(joints), 4, 4).transpose(0, 2, 1)[:, :3]
        return Skin(joints, binds, str(row.get("name") or ""))

    def clip(self, row: Json, number: int) -> Clip:
        tracks: dict[tuple[Node, str], Track] = {}
        for channel in row["channels"]:
            node, path = self.nodes.get(channel["target"].get("node")), channel["target"]["path"]
            if path == "pointer":
                self.note("fit.dropped", "Left out animation of materials, cameras and lights.")
            morphs = len(node.mesh.primitives[0].targets) if node and node.mesh else 0
            width = morphs if path == "weights" else _TRACK_WIDTHS.get(path)
            if node is None or not width:
                continue
            sampler = row["samplers"][channel["sampler"]]
            interpolation = sampler.get("interpolation", "LINEAR")
            if interpolation not in ("LINEAR", "STEP", "CUBICSPLINE"):
                raise ValueError(f"a clip's interpolation is {interpolation!r:.40}")
            times = arrays.floats(self.file, sampler["input"]).ravel().astype(float)
            per_key = 3 if interpolation == "CUBICSPLINE" else 1
            values = arrays.floats(self.file, sampler["output"]).reshape(len(times) * per_key, width)
            if not len(times) or not np.isfinite(times).all() or (np.diff(times) < 0).any():
                raise ValueError("a clip's key times are out of order")
            tracks[node, path] = Track(node, path, times, values.astype(float), interpolation)
        name = str(row.get("name") or f"clip {number + 1}")
        extras = _table(row.get("extras"))
        if not is_number(extras.get("speed", 0)):
            del extras["speed"]  # games steer by it
        return Clip(name, list(tracks.values()), extras)

    def drop_cameras_and_lights(self) -> None:
        model = self.reading.model
        needed = {node.parent for node in model.nodes} | set(model.bones)
        rows = self.file.json.get("nodes", ())
        unwanted = {
            node
            for i, node in self.nodes.items()
            if "camera" in rows[i] or "KHR_lights_punctual" in rows[i].get("extensions", ())
        }
        if unwanted:
            self.note("fit.dropped", f"Left out {len(unwanted)} cameras and lights.")
            model.remove({node for node in unwanted - needed if not node.mesh})


def _table(extras: object) -> Json:
    """Extras ought to be a table, but may be anything."""
    return extras if isinstance(extras, dict) else {} if extras is None else {"value": extras}
