"""Rewrites an OBJ and its MTL as Blender's importer wants them: it drops what it cannot parse, unsaid."""

import re
from pathlib import Path

from ...core.findings import Finding, Refusal
from ..reading import Reading
from .companions import find

LIBRARY = re.compile(r"\n[ \t]*mtllib[ \t]+([^\n]*)")
# A texture line: its keyword, any options with their values, then a name that may hold spaces.
MAP = re.compile(
    r"(?im)^[ \t]*((?:map_\w+|bump|norm|refl|disp)"
    r"(?:[ \t]+-(?:(?:imfchan|type)[ \t]+\w+|\w+(?:[ \t]+(?:on|off|[-+.\d]+)(?=[ \t]))+))*)[ \t]+(\S.*)$"
)

_NUMBERS = r"\n[ \t]*(?:v[tn]?|K[ades]|N[si]|d|Tr|P[rm])[ \t]"  # how a line of them begins
_WITH_COMMA = re.compile(rf"{_NUMBERS}[^\n,#]*+,[^\n]*")
_NUMBER = r"[ \t]++(?:[-+]?(?:[\d.]++(?:[eE][-+]?\d++)?|nan|inf)|\\\n)"
_BAD_POINT = re.compile(rf"\n[ \t]*+v(?=[ \t])(?!(?:{_NUMBER}){{3}}(?:[\s#\\]|$))", re.IGNORECASE)
_FACE = re.compile(r"\n[ \t]*f[ \t]([^\n#]*)")


def _text(path: Path) -> str:
    """Some exporters write numbers as their language does, with a decimal comma."""
    text = "\n" + path.read_text("utf-8-sig", "replace")
    if "," not in text:
        return text
    return _WITH_COMMA.sub(
        lambda line: re.sub(r"(?<=\s)([-+]?\d+),(?=\d[^\s,]*(?!\S))", r"\1.", line[0]), text
    )


def _bad_line(path: Path, text: str, at: int, fault: str) -> Refusal:
    number, line = text.count("\n", 0, at + 1), text[at + 1 : at + 81].partition("\n")[0].strip()
    return Refusal(f"{path.name}, line {number}: `{line}` {fault}.", "Mend that line, or export it again.")


def check_faces(path: Path, copy: Path, imported: int) -> None:
    """Looks for the cause only if faces were lost, as that takes longer than the import."""
    if imported >= copy.read_bytes().count(b"\nf "):
        return
    text = _text(path)
    count = len(re.findall(r"\n[ \t]*v[ \t]", text))
    for face in _FACE.finditer(text):
        if any(not 0 < int(index) <= count for index in re.findall(r"(?<!\S)-?(\d{1,18})", face[1])):
            raise _bad_line(path, text, face.start(), f"names a vertex that is not among the file's {count}")


def tidy_copy(path: Path, scratch: Path, reading: Reading) -> Path:
    text = _text(path)
    if not re.search(r"\n\s*v\s", text):
        raise Refusal(f"{path.name} is text with no vertices in it, so not an OBJ model.", "Export it again.")
    last = text[-4096:].rstrip().rpartition("\n")[2].split() or [""]
    shapes = {(corner.count("/"), corner.endswith("/")) for corner in last[1:]}
    if last[0] in ("v", "vt", "vn") or (last[0] == "f" and (len(last) < 4 or len(shapes) > 1)):
        whole = last[0] != "f" and text.endswith("\n") and "\nf " in text
        if not whole:
            raise Refusal(
                f"{path.name} is cut off: it ends at `{' '.join(last)}`.", "Export or copy it again."
            )
    if point := _BAD_POINT.search(text):
        raise _bad_line(path, text, point.start(), "is not a vertex's three numbers")
    named = [name for line in dict.fromkeys(LIBRARY.findall(text)) for name in _names(line)]
    materials = "".join(_materials(name, path, reading) for name in named)
    defined, used = (
        {name.strip() for name in re.findall(rf"\n[ \t]*{word}[ \t]+(.*)", where)}
        for word, where in (("newmtl", materials), ("usemtl", text))
    )
    if unknown := sorted(used - defined - {"(null)", "None", "default"}):
        message = f"{path.name} uses materials that no MTL file defines: {', '.join(unknown)}. They are grey."
        reading.findings.append(Finding("warning", "file.materials", message, fix="Export it with its MTL."))
    (scratch / "materials.mtl").write_bytes(materials.encode())
    copy = scratch / f"{path.stem}.obj"  # an unnamed object takes the file's name
    copy.write_bytes(f"mtllib materials.mtl{LIBRARY.sub('', text)}\n".encode())
    return copy


def _names(line: str) -> list[str]:
    """One line may name several files, and a name may hold spaces."""
    return [name.strip(' \t"') for name in re.split(r"(?i)(?<=\.mtl)\"?\s+", line) if name.strip()]


def _materials(named: str, source: Path, reading: Reading) -> str:
    library = find(named, source.parent, source, reading)
    if library is None and (library := find(f"{source.stem}.mtl", source.parent, source, reading)):
        reading.findings.append(Finding("note", "file.moved", f"{named} is not there; used {library.name}."))
    if library is None:
        raise Refusal(
            f"{source.name} needs {named}, which is missing.",
            "Put the MTL file and its textures beside the OBJ.",
            "file.companion",
        )

    def located(line: re.Match[str]) -> str:
        name = line[2].strip(' \t"')
        if texture := find(name, library.parent, source, reading):
            return f"{line[1]} {texture.as_posix()}"
        reading.missing_textures.append(name)
        return ""

    return MAP.sub(located, _text(library))
