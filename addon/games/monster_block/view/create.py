"""The yellow create action: the player's own model, or a link to Tripo."""

from __future__ import annotations

from typing import TYPE_CHECKING
from urllib.parse import urlencode

from ....play.hud.pen import HEAVY, ROUND
from ....play.hud.rect import FILL, Rect
from ....play.hud.widgets import button, dialog, dialog_head
from ..sim.numbers import MONSTERS
from .theme import TINTS

if TYPE_CHECKING:
    from ....play.session import Session

CREATE = "create"  # the dialog's name
_PLACEMENTS = {"title": "hero_create", "pause": "pause_create", "result": "result_create"}


def tripo_link(placement: str) -> str:
    tags = {
        "source": "monster_block",
        "medium": "referral",
        "campaign": "monster_block_game",
        "content": placement,
    }
    return "https://www.tripo3d.ai/?" + urlencode({f"utm_{name}": value for name, value in tags.items()})


def create_button(session: Session, rect: Rect, key: str = "create.yours", size: float = 16) -> None:
    if button(session.hud, CREATE, rect, session.text(key), "sparkle", "second", size):
        session.hud.open(CREATE)


def portrait(session: Session, rect: Rect, monster: str) -> None:
    if asset := session.assets.current.get(monster):
        session.hud.image(rect, asset.picture)


def create_card(session: Session, rect: Rect) -> None:
    """Dark green, with the three monsters above the button."""
    hud, theme = session.hud, session.hud.theme
    hud.box(rect, theme.ink, 18)
    above, below = rect.inset(12).rows(FILL, 46, gap=10)
    side = min(above.height, above.width * 0.19)
    words, *cells = above.columns(FILL, side, side, side, gap=5)
    hud.label(
        words.inset(4, 0), hud.text("create.pitch"), 18, theme.paper, HEAVY, lines=2 if side < 66 else 3
    )
    for monster, cell in zip(MONSTERS, cells, strict=True):
        hud.box(cell.place(side, side), TINTS[monster], 12)
        portrait(session, cell.place(side, side).inset(1), monster)
    create_button(session, below)


def create_dialog(session: Session, monster: str) -> None:
    hud, text, theme = session.hud, session.text, session.hud.theme
    with dialog(hud, 424, 340, 20 if hud.area.height > 400 else 14) as inside:
        head, own, tripo = inside.rows(34, FILL, FILL, gap=10)
        dialog_head(hud, head, text("create.yours"))

        hud.box(own, theme.well, 18)
        picture, rest = own.inset(12).columns(92, FILL, gap=12)
        portrait(session, picture.place(92, 92), monster)
        words, action = rest.rows(FILL, 44, gap=6)
        hud.label(words, text("create.own.about", monster=text(f"monster.{monster}")), lines=3)
        if button(hud, "own", action, text("create.own"), "folder", "second", 16, main=True):
            session.note("own_model", slot=monster)
            session.desk.fill_slot(monster)

        hud.box(tripo, theme.ink, 18)
        picture, rest = tripo.inset(12).columns(92, FILL, gap=12)
        hud.box(picture.place(80, 80), theme.second, ROUND, 2)
        hud.icon("cube", picture.centre, 46, theme.second)
        words, action = rest.rows(FILL, 44, gap=6)
        hud.label(words, text("create.tripo.about"), 14, theme.paper, lines=3)
        if button(hud, "tripo", action, text("create.tripo"), "link", "second", 16):
            session.open_url(tripo_link(_PLACEMENTS[session.screen]))
