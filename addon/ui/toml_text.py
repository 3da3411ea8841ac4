"""Changes keys in a TOML file that a person keeps, and leaves every other byte as it was."""

import json
import re
import tomllib
from dataclasses import dataclass
from typing import Any

from ..slots.tables import plain

Key = tuple[str, ...]
BOM = "\ufeff"


@dataclass
class _Statement:
    text: str  # whole lines
    table: Key  # the [header] above it, or its own
    key: Key = ()  # from the top of the file; none for a header, a comment or an empty line
    value: slice | None = None


def changed(text: str, changes: dict[str, Any]) -> str:
    """`text` must be valid. A key is "forward" or "clips.run". None makes a comment of a top-level one."""
    mark, text = BOM * text.startswith(BOM), text.removeprefix(BOM)
    for dotted, value in changes.items():
        statements, key = _statements(text), tuple(dotted.split(".", 1))
        if value is None:
            for old in (old for old in statements if old.key[:1] == key):
                old.text = "".join(f"# {line}" for line in _lines(old.text))
        else:
            _set(statements, key, value, next(iter(re.findall(r"\r\n?|\n", text)), "\n"))
        text = "".join(statement.text for statement in statements)
    return mark + text


def _set(statements: list[_Statement], key: Key, value: Any, newline: str) -> None:
    wanted = _folded(key)
    for old in statements:
        if old.value and old.key == wanted[: len(old.key)]:
            if old.key != wanted:  # an inline table holds it
                table = parsed(f"table = {old.text[old.value]}")["table"]
                own = next((name for name in table if name.casefold() == wanted[1]), key[1])
                value = table | {own: value}
            old.text = old.text[: old.value.start] + _written(value) + old.text[old.value.stop :]
            return
    table = wanted[:1] if any(old.table == wanted[:1] for old in statements) else ()
    section = [i for i, old in enumerate(statements) if old.table == table]
    # After the section's last key. With none, a comment just above the first header stays with it.
    after = [i for i in section if statements[i].key] or (
        section[:1] if table else section * (len(section) == len(statements))
    )
    at = after[-1] + 1 if after else 0
    names = [_name(name) for name in key[len(table) :]]
    if len(names) > 1:  # spelt as its fellows are, or it would be a second table
        fellows = (next(iter(parsed(old.text))) for old in statements if old.key[:1] == wanted[:1])
        names[0] = _name(next(fellows, key[0]))
    line = f"{'.'.join(names)} = {_written(value)}"
    unended = at and not statements[at - 1].text.endswith(("\n", "\r"))
    statements.insert(at, _Statement(newline + line if unended else line + newline, table))


def _lines(text: str) -> list[str]:
    return re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text)


def parsed(text: str) -> dict[str, Any]:
    return tomllib.loads(re.sub(r"\r\n?", "\n", text.removeprefix(BOM)).replace("\xa0", " "))


def _valid(text: str) -> bool:
    try:
        parsed(text)
    except tomllib.TOMLDecodeError:
        return False
    return True


def _statements(text: str) -> list[_Statement]:
    """The parser says where each ends, so a # or = inside quotes misleads nothing."""
    statements, table, pending = [], (), ""
    for line in _lines(text):
        if not _valid(pending := pending + line):
            continue
        if pending.lstrip().startswith("["):
            table = _folded(_path(pending))
        if pending.lstrip()[:1] in "[#":
            statements.append(_Statement(pending, table))
        else:
            start = next(m.end() for m in re.finditer(r"=\s*", pending) if _valid(pending[: m.end()] + "0"))
            end = next(m.start() for m in re.finditer(r"#|\Z", pending) if _valid(pending[: m.start()]))
            key = _folded(table + _path(pending[:start] + "0"))
            statements.append(_Statement(pending, table, key, slice(start, len(pending[:end].rstrip()))))
        pending = ""
    return statements


def _path(statement: str) -> Key:
    path, inner = (), parsed(statement)
    while isinstance(inner, dict) and inner:
        [(name, inner)] = inner.items()
        path += (name,)
    return path


def _folded(key: Key) -> Key:
    return plain(key[0]), *(name.casefold() for name in key[1:])


def _name(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _written(name)


def _written(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_name(name)} = {_written(item)}" for name, item in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f").replace("\xa0", r"\u00a0")
