"""Gets an FBX, OBJ or .blend into the worker's empty file, or says why it cannot."""

# Blender's stubs cannot tell one kind of node, socket or data from another by its `type`.
# pyright: reportAttributeAccessIssue=false

import re
from pathlib import Path

import bpy

from ...core.findings import Finding, Refusal
from ..reading import Reading
from .wavefront import check_faces, tidy_copy

# How files begin. Blender compresses with Zstandard, and before 3.0 did with gzip.
BLEND, BINARY_FBX, ASCII_FBX, PACKED = "a .blend", "an FBX", "an ASCII FBX", "a compressed file"
SIGNATURES = {
    BLEND: rb"BLENDER",
    BINARY_FBX: rb"Kaydara FBX Binary",
    ASCII_FBX: rb"(?s)\W*FBX \d|[^\0]*FBXHeaderExtension:",
    PACKED: rb"\x28\xb5\x2f\xfd|\x1f\x8b",
    "a Git LFS pointer": rb"version https://git-lfs",
    "a GLB": rb"glTF",
    "a ZIP archive": rb"PK\x03\x04",
    "a picture": rb"\x89PNG|\xff\xd8\xff",
    "a web page or XML": rb"\s*<",
    "JSON, perhaps a .gltf": rb"\s*\{",
    "UTF-16 text": rb"\xff\xfe|\xfe\xff",
    "other binary data": rb"[^\0]*\0",
    "plain text": rb"",
}
EXPECTED = {".blend": (BLEND, PACKED), ".fbx": (BINARY_FBX,), ".obj": ("plain text",)}
FIXES = {
    ASCII_FBX: "Export it as binary FBX or as GLB: Blender cannot read ASCII FBX.",
    "a Git LFS pointer": "Run `git lfs pull` to fetch the real file.",
    "a ZIP archive": "Unpack it and use the model inside.",
    "UTF-16 text": "Save it as UTF-8.",
}
AGAIN = "Export or copy it again."


def empty_file() -> None:
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True, load_ui=False)


def open_source(path: Path, scratch: Path, reading: Reading) -> None:
    suffix = path.suffix.lower()
    head = _checked_head(path, suffix)
    empty_file()
    try:
        if suffix == ".blend":
            bpy.ops.wm.open_mainfile(filepath=str(path), load_ui=False, use_scripts=False)
        elif suffix == ".fbx":
            bpy.ops.import_scene.fbx(filepath=str(path), use_image_search=False, anim_offset=0.0)
        else:
            bpy.ops.wm.obj_import(filepath=str(copy := tidy_copy(path, scratch, reading)))
            check_faces(path, copy, sum(len(mesh.polygons) for mesh in bpy.data.meshes))
    except RuntimeError as error:
        raise _unreadable(path, str(error)) from None
    if suffix == ".fbx" and not re.search(rb"FBX IO\) - (2\.[89]|[3-9]|\d\d)", head):
        _undo_false_metal(reading)
    if suffix == ".blend":
        _adopt_libraries(path, reading)
        _mute_python_drivers(reading)
        if tuple(bpy.data.version[:2]) > bpy.app.version[:2]:
            saved = ".".join(map(str, bpy.data.version[:2]))
            message = f"{path.name} was saved by Blender {saved} and read by {bpy.app.version_string}."
            fix = f"If anything is lost, build with Blender {saved} or export a GLB from it."
            reading.findings.append(Finding("warning", "file.newer", message, fix=fix))


def _checked_head(path: Path, suffix: str) -> bytes:
    try:
        with path.open("rb") as file:
            head = file.read(1024)
    except OSError as error:
        raise Refusal(f"{path.name} cannot be read: {error.strerror}.", AGAIN) from None
    if not head.strip():
        raise Refusal(f"{path.name} is empty.", AGAIN)
    kind = next(kind for kind, signature in SIGNATURES.items() if re.match(signature, head))
    if kind == ASCII_FBX and suffix == ".fbx":
        raise Refusal(f"{path.name} is {kind}.", FIXES[kind])
    if kind not in EXPECTED[suffix]:
        fix = FIXES.get(kind, "Give it the right extension, or export it again.")
        raise Refusal(f"{path.name} is not what its extension says: it seems to be {kind}.", fix)
    return head


def _undo_false_metal(reading: Reading) -> None:
    """FBX has no metal. Blender from 2.80 stores it as reflectivity, and takes any program's for the same."""
    mended = []
    for material in bpy.data.materials:
        for node in material.node_tree.nodes if material.node_tree else ():
            metallic = node.inputs["Metallic"] if node.type == "BSDF_PRINCIPLED" else None
            if metallic and metallic.default_value and not metallic.is_linked:
                metallic.default_value, node.inputs["Specular IOR Level"].default_value = 0.0, 0.5
                mended.append(material.name)
    if mended:
        message = f"Blender's importer made metal of {', '.join(mended)}; they are plain paint again."
        fix = "For real metal, export a GLB."
        reading.findings.append(Finding("note", "material.metallic", message, fix=fix))


def _unreadable(path: Path, error: str) -> Refusal:
    version = bpy.app.version_string
    if path.suffix.lower() == ".blend":
        newer = "Build with the Blender that saved it, or export a GLB from there."
        if re.search("newer|more recent|requires", error):
            return Refusal(f"{path.name} was saved by a Blender too new for {version} to open.", newer)
        cause = f"is cut off or damaged, or was saved by a Blender too new for {version} to open"
        return Refusal(f"{path.name} {cause}.", f"Copy it again. Failing that: {newer}")
    if old := re.search(r"Version (\d+) unsupported", error):
        return Refusal(f"{path.name} is FBX {old[1]}, too old to read.", "Export it as FBX 2011 or later.")
    return Refusal(f"{path.name} is cut off or damaged: Blender {version} cannot import it.", AGAIN)


def _adopt_libraries(path: Path, reading: Reading) -> None:
    """Linked data cannot be changed, so it is made local."""
    if bpy.context.object and bpy.context.object.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    if not bpy.data.libraries:
        return
    for library in bpy.data.libraries:
        # Brushes and the like come from Blender's own libraries and are no part of a model.
        kinds = (bpy.types.Brush, bpy.types.WorkSpace, bpy.types.World, bpy.types.Palette)
        used = [block for block in library.users_id if not isinstance(block, kinds)]
        if not used or library.packed_file or getattr(library, "is_archive", False):
            continue
        place = Path(bpy.path.abspath(library.filepath)).resolve()
        if not place.is_relative_to(Path(bpy.utils.system_resource("DATAFILES")).resolve()):
            reading.companions.append(place)
        if lost := [block.name for block in used if block.is_missing]:
            cause = "no longer holds it" if place.is_file() else "is missing"
            raise Refusal(
                f'{path.name} links "{lost[0]}" from {library.filepath}, which {cause}.',
                "Put that file back, or use File > External Data > Pack Linked Libraries.",
                "file.companion",
            )
    bpy.ops.object.make_local(type="ALL")


def _mute_python_drivers(reading: Reading) -> None:
    muted = []
    for block in (*bpy.data.objects, *bpy.data.shape_keys, *bpy.data.armatures):
        for curve in block.animation_data.drivers if block.animation_data else ():
            if curve.driver.type == "SCRIPTED" and not curve.driver.is_simple_expression and not curve.mute:
                curve.mute = True
                muted.append(f"{block.name}: {curve.data_path}")
    if muted:
        message = f"Python drivers are never run, so {len(muted)} stayed still, such as {muted[0]}."
        fix = "Bake them to keyframes, or use simple expressions."
        reading.findings.append(Finding("warning", "file.drivers", message, fix=fix))
