"""Finds damage in a glTF material, which a Model keeps as JSON and everything after the reader trusts."""

from typing import Any

from ..core.model import Json

_LENGTHS = {"baseColorFactor": 4, "diffuseFactor": 4, "emissiveFactor": 3, "offset": 2}
_NUMBERS = ("metallicFactor", "roughnessFactor", "glossinessFactor", "emissiveStrength", "alphaCutoff")
_KINDS = {"name": str, "alphaMode": str, "index": int, "texCoord": int}
_TABLES = ("pbrMetallicRoughness", "extensions")


def check_material(table: Json, within: str = "") -> None:
    """Raises ValueError, and takes out nulls. Other vendors' extensions may hold anything."""
    for key, value in list(table.items()):
        if value is None:
            del table[key]
        if value is None or (within == "extensions" and not key.startswith("KHR_")):
            continue
        if key in _TABLES or key.endswith("Texture") or within == "extensions":
            if sound := isinstance(value, dict) and ("index" in value or not key.endswith("Texture")):
                check_material(value, key)
        elif length := 2 if (within, key) == ("KHR_texture_transform", "scale") else _LENGTHS.get(key):
            sound = isinstance(value, list) and len(value) == length and all(map(is_number, value))
        elif key in (*_NUMBERS, "scale", "strength", "rotation"):
            sound = is_number(value)
        else:
            sound = key not in _KINDS or isinstance(value, _KINDS[key])
        if not sound:
            raise ValueError(f"a material's {key} is {value!r:.40}")


def is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 1e38
