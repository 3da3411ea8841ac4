"""Reads TOML that people type into typed data classes, naming the file and key when something is wrong."""

import dataclasses
import difflib
import functools
import math
import re
import tomllib
import types
import typing
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from ..core.findings import Refusal
from .intake import MAX_TOML_BYTES, check_size

T = TypeVar("T")
FORMAT = 1
_SPELLINGS = {"license": "licence", "center": "centre", "color": "colour", "x": "+x", "y": "+y", "z": "+z"}
_KINDS = {bool: "true or false", str: "text in quotes", float: "a number", int: "a whole number"}


def read_toml(path: Path) -> dict[str, Any]:
    """The file's table, without its `format` key."""
    check_size(path, MAX_TOML_BYTES)
    try:
        # Text pasted from a web page brings no-break spaces.
        lines = path.read_text(encoding="utf-8-sig").replace("\xa0", " ").split("\n")
    except UnicodeDecodeError:
        raise Refusal(f"{path.name} is not UTF-8 text.", "Save it as UTF-8.", "toml.syntax") from None
    try:
        table = tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        at = re.search(r"at line (\d+)", str(error))
        quoted = f": {lines[int(at[1]) - 1].strip()[:80]}" if at else "."
        hint = 'Write key = value, with text in straight quotes ("idle") and a point in numbers (1.8).'
        raise Refusal(f"{path.name} is not valid TOML. {error}{quoted}", hint, "toml.syntax") from None
    version = table.pop("format", FORMAT)
    if version not in (FORMAT, str(FORMAT)):
        raise Refusal(
            f"{path.name} has format = {version!r}; this Playset reads format {FORMAT}.",
            "Update Playset.",
            "toml.format",
        )
    return table


@functools.lru_cache(1024)
def plain(word: str) -> str:
    """A key or a choice, whatever its letter case, separators or spelling."""
    word = re.sub(r"(?<=\w)[ -](?=\w)", "_", word.strip().lower().replace("−", "-"))
    return _SPELLINGS.get(word, word)


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    return next(iter(difflib.get_close_matches(word, list(choices), 1, cutoff)), None)


def plain_keys(table: dict[str, Any], where: str) -> dict[str, Any]:
    result = {}
    for key, value in table.items():
        if plain(key) in result:
            raise Refusal(f'{where} gives "{plain(key)}" twice.', "Remove one.", "toml.key")
        result[plain(key)] = value
    return result


@functools.cache
def keys_of(kind: type) -> dict[str, Any]:
    hints = typing.get_type_hints(kind, include_extras=True)
    return {field.name: hints[field.name] for field in dataclasses.fields(kind) if not field.metadata}


def typed(kind: type[T], table: dict[str, Any], where: str, **fixed: Any) -> T:
    known, values = keys_of(kind), {}
    for key, value in plain_keys(table, where).items():
        if key not in known:
            close = nearest(key, known)
            fix = f'Did you mean "{close}"?' if close else f"The keys are: {', '.join(known)}."
            raise Refusal(f'{where} has an unknown key "{key}".', fix, "toml.key")
        try:
            values[key] = _value(known[key], value, f"{where} {key}")
        except ValueError as wanted:
            raise Refusal(f"{where} has {key} = {value!r}.", f"It must be {wanted}.", "toml.value") from None
    for field in dataclasses.fields(typing.cast(type, kind)):
        if field.default is field.default_factory and field.name not in values | fixed:  # it has no default
            raise Refusal(f'{where} has no "{field.name}".', "Add it.", "toml.key")
    return kind(**values, **fixed)


def _value(hint: Any, value: Any, where: str) -> Any:
    """Raises ValueError with what was wanted."""
    origin, inner = get_origin(hint), get_args(hint)
    if hint is Any:
        return value
    if origin in (typing.Union, types.UnionType):
        wanted = []
        for option in (option for option in inner if option is not types.NoneType):
            try:
                return _value(option, value, where)
            except ValueError as error:
                wanted.append(str(error))
        raise ValueError(", or ".join(wanted))
    if origin is Annotated:
        # Text must match the pattern after its description, and a number must be above 0.
        given = _value(inner[0], value, where)
        if not (re.fullmatch(inner[2], given) if inner[0] is str else given > 0):
            raise ValueError(inner[1])
        return given
    if origin is Literal:
        for choice in inner:
            if isinstance(value, str) and plain(value) == choice.lower():
                return choice
        raise ValueError(" or ".join(f'"{choice}"' for choice in inner))
    if origin is tuple:
        return _sequence(inner, value, where)
    if origin is dict or dataclasses.is_dataclass(hint):
        if not isinstance(value, dict):
            raise ValueError("a table, such as { key = value }")
        if origin is dict:
            return {key: _entry(inner[1], key, item, where) for key, item in value.items()}
        return typed(typing.cast(type, hint), value, where)
    return _scalar(hint, value)


def _entry(hint: Any, key: str, value: Any, where: str) -> Any:
    try:
        return _value(hint, value, f"{where}.{key}")
    except ValueError as wanted:
        raise ValueError(f'a table in which "{key}" is {wanted}') from None


def _sequence(inner: tuple[Any, ...], value: Any, where: str) -> tuple[Any, ...]:
    if inner[-1] is Ellipsis:
        names = [value] if isinstance(value, str) and "," not in value else value
        if not isinstance(names, list) or not all(isinstance(name, str) and name.strip() for name in names):
            raise ValueError('a list of names, such as ["a", "b"]')
        return tuple(dict.fromkeys(name.strip() for name in names))
    wanted = "[lowest, highest]" if len(inner) == 2 else "[x, y, z]"
    if not isinstance(value, list) or len(value) != len(inner):
        raise ValueError(wanted)
    numbers = tuple(_value(kind, item, where) for kind, item in zip(inner, value, strict=True))
    if len(numbers) == 2 and numbers[0] > numbers[1]:
        raise ValueError(wanted)
    return numbers


def _scalar(kind: type, value: Any) -> Any:
    if kind in (int, float) and type(value) in (int, float):
        if abs(value) < 1e15 and math.isfinite(value) and kind(value) == value:
            return kind(value)
    elif type(value) is kind:
        return value
    raise ValueError(_KINDS[kind] + (", without quotes" if isinstance(value, str) and value else ""))
