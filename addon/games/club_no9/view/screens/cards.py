"""The cards that explain: how to play, and who made what."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from .....play.hud.pen import BOLD, MIDDLE, RIGHT
from .....play.hud.rect import FILL, Rect
from .....play.hud.shapes import faded
from .....play.hud.widgets import button, choice, dialog_head
from ..theme import BRASS
from .activities import ACTIVITIES
from .drawings import LEFT_BUTTON, MOUSE, WHEEL, ball, card, keys_picture, medal
from .walking import WALK_KEYS

if TYPE_CHECKING:
    from ..director import Director

HELP, CREDITS = "help", "credits"  # the dialogs' names
RULE_BALLS = {"pool": ("1", "9", "8", "cue"), "snooker": ("red", "blue", "black", "cue")}
_CREDIT_HEIGHT = 44
Credit = tuple[str, str, str]  # the slot, its licence, and the rest


class Cards:
    def __init__(self, director: Director) -> None:
        self._director = director
        self._tab, self._page = "keys", 0

    def help(self) -> None:
        hud = self._director.session.hud
        text = hud.text
        with card(hud, 560, 370, 16) as inside:
            head, tabs, body = inside.rows(34, 32, FILL, gap=8)
            dialog_head(hud, head, text("help"))
            names = {"keys": text("help.keys"), **{name: text(f"table.{name}") for name in RULE_BALLS}}
            names["badges"] = text("help.badges")
            self._tab = choice(hud, "tab", tabs, names, self._tab) or self._tab
            hud.main = "close"
            if self._tab == "badges":
                self._badges(body)
                return
            if self._tab in RULE_BALLS:
                for n, row in enumerate(body.rows(*[FILL] * 4)):
                    mark, words = row.columns(36, FILL, gap=8)
                    ball(hud, mark.centre, 30, RULE_BALLS[self._tab][n])
                    hud.label(words, text(f"rules.{self._tab}.{n}"), 14, lines=3 if row.height > 58 else 2)
                return
            entries = self._keys()
            cells = [
                cell for side in body.columns(FILL, FILL, gap=12) for cell in side.rows(*[FILL] * 8, gap=1)
            ]
            for cell, (key, caps) in zip(cells, entries.items(), strict=True):
                picture, words = cell.columns(94 if cell.x == body.x else 40, FILL, gap=4)
                keys_picture(hud, picture, caps)
                hud.label(words, text(key), 13)

    def _badges(self, rect: Rect) -> None:
        """Those of every activity, lit once they have been earned."""
        hud = self._director.session.hud
        names = [key for kind in ACTIVITIES for key in kind.texts if key.startswith("badge.")]
        rows = rect.rows(*[FILL] * -(-len(names) // 3))
        cells = [cell for row in rows for cell in row.columns(FILL, FILL, FILL, gap=6)]
        for cell, name in zip(cells, names, strict=False):
            earned = self._director.has(name)
            mark, words = cell.columns(34, FILL, gap=6)
            medal(hud, mark.centre, min(34, cell.height - 2), earned)
            hud.label(words, hud.text(name), 13, hud.theme.ink if earned else hud.theme.faint, BOLD, lines=2)

    def _keys(self) -> dict[str, tuple[str, ...]]:
        keys = self._director.keys
        return {
            "action.walk": keys(*WALK_KEYS),
            "action.use": keys("use"),
            "action.aim": (MOUSE,),
            "action.fine": ("Shift", "←", "→"),
            "action.charge": (LEFT_BUTTON,),
            "action.trim": (WHEEL,),
            "action.spin": keys(*WALK_KEYS),
            **{
                f"action.{name}": keys(name)
                for name in ("shoot", "back", "reset", "hand", "rerack", "mode", "guide", "replay")
            },
            "pause": keys("pause"),
        }

    def credits(self) -> None:
        hud = self._director.session.hud
        text, rows = hud.text, list(self._credits())
        with card(hud, 540, 90 + _CREDIT_HEIGHT * min(len(rows), 7), 16) as inside:
            head, body, foot = inside.rows(34, FILL, 34, gap=8)
            dialog_head(hud, head, text("credits"))
            each = int(body.height // _CREDIT_HEIGHT)
            pages = -(-len(rows) // each)
            page = self._page % pages
            cells = body.rows(*[_CREDIT_HEIGHT] * each)
            for cell, (slot, licence, rest) in zip(cells, rows[page * each :], strict=False):
                hud.box(cell.inset(0, 2), faded(hud.theme.well, 0.6))
                first, second = cell.inset(10, 5).rows(FILL, FILL)
                name, terms = first.columns(FILL, FILL, gap=8)
                hud.label(name, slot, 13, face=BOLD)
                hud.label(terms, licence, 12, BRASS, BOLD, RIGHT)
                hud.label(second, rest, 12, hud.theme.faint)
            words, before, number, after = foot.columns(FILL, 30, 40, 30, gap=4)
            hud.label(words if pages > 1 else foot, text("credits.rest"), 12, hud.theme.faint, lines=2)
            if pages > 1:
                hud.label(number, f"{page + 1}/{pages}", 12, align=MIDDLE)
                turn = button(hud, "after", after, icon="right") - button(hud, "before", before, icon="left")
                self._page = page + turn
            hud.main = "close"

    def _credits(self) -> Iterator[Credit]:
        session = self._director.session
        for slot, asset in session.assets.current.items():
            yield self._credit(slot, asset.origin)
            for part, origin in asset.origin.get("parts", {}).items():
                if part not in session.assets.credits:
                    yield self._credit(part, origin)
        for slot, origin in session.assets.credits.items():
            yield self._credit(slot, origin)

    def _credit(self, slot: str, origin: Mapping[str, Any]) -> Credit:
        text = self._director.session.text
        said = [origin.get(key) for key in ("title", "author", "copyright", "source", "file")]
        if origin.get("kind") in ("built-in", "mixed"):
            said.append(text(f"credits.{origin['kind']}"))
        return slot, origin.get("licence") or text("credits.unstated"), " · ".join(filter(None, said))
