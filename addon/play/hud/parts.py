"""Parts of a screen that are laid out only when they change."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from .hud import Hud, Widget
from .shapes import Shape


class _Part(NamedTuple):
    key: Hashable
    shapes: list[Shape]
    widgets: dict[str, Widget]
    cut: list[str]
    at_rest: bool


class Parts:
    """As `Pen.stamp`, for drawings that have widgets in them."""

    def __init__(self, hud: Hud) -> None:
        self._hud = hud
        self._parts: dict[Callable[..., None], _Part] = {}

    def draw(self, draw: Callable[..., None], *values: Hashable) -> None:
        """As `draw(*values)`, unless the values are the same, nothing in it moves and nobody touches it."""
        hud, last = self._hud, self._parts.get(draw)
        names = last.widgets if last else {}
        attention = [name if name in names else "" for name in hud.attention()]
        key = values, hud.scale, hud.text.language, *attention
        same = last is not None and last.key == key and names.keys().isdisjoint(hud.busy())
        if last and same and last.at_rest:
            hud.shapes += last.shapes
            hud.widgets |= last.widgets
            hud.cut += last.cut
            return
        shapes, widgets, cut = len(hud.shapes), len(hud.widgets), len(hud.cut)
        draw(*values)
        drawn = hud.shapes[shapes:]
        at_rest = last is not None and same and hud.seconds > 0 and drawn == last.shapes
        self._parts[draw] = _Part(key, drawn, dict([*hud.widgets.items()][widgets:]), hud.cut[cut:], at_rest)
