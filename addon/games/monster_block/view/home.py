"""The home screen. It keeps to the left of a wide view and the ends of a tall one, clear of the monster."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....play.hud import screens
from ....play.hud.easing import ease_out
from ....play.hud.pen import BOLD, DISPLAY, LEFT, MIDDLE, RIGHT, ROUND
from ....play.hud.rect import FILL, Rect
from ....play.hud.shapes import Colour, faded, mixed
from ....play.hud.widgets import button, chip, focus_ring, key_names, legend
from ..sim.challenge import todays_block
from ..sim.numbers import MONSTERS
from .create import create_button, portrait, tripo_link
from .playing import MOVES
from .theme import TINTS

if TYPE_CHECKING:
    from .director import Director


def home(director: Director) -> None:
    session = director.session
    hud, area = session.hud, session.hud.area
    header, body = screens.bar(hud), screens.below_bar(hud)
    with screens.sliding_in(hud):
        (_tall if area.height > area.width else _wide)(director, body)
    with hud.group(ease_out(hud.age / 0.45)):
        if button(hud, "header_logo", header.place(92, header.height, LEFT), "Tripo", "link", "float"):
            session.open_url(tripo_link("header_logo"))
        screens.top_bar(session, header)


def _wide(director: Director, body: Rect) -> None:
    hud = director.session.hud
    above, footer = body.rows(FILL, 32, gap=8)
    side, stage = above.columns(min(max(hud.area.width * 0.4 - body.x, 284), 440), FILL, gap=8)
    roomy = side.height >= 520
    card = side.place(side.width, 570 if roomy else 400)
    hud.panel(card, radius=26, lift=8)
    if roomy:
        name, tagline, monsters, actions, block, extras = card.inset(22).rows(
            136, 40, FILL, 60, 38, 32, gap=11
        )
        _title(director, name, 2)
        hud.label(tagline, hud.text("tagline"), 15, hud.theme.faint, lines=2)
    else:
        tight = card.height < 330
        inside = card.inset(10 if tight else 16)
        name, *tagline, monsters, actions, block, extras = inside.rows(
            inside.height * 0.16, *[34] * (card.height >= 380), FILL, 48, 32, 28, gap=6 if tight else 8
        )
        _title(director, name, 1)
        for row in tagline:
            hud.label(row, hud.text("tagline"), 13, hud.theme.faint, align=MIDDLE, lines=2)
    _monsters(director, monsters)
    _actions(director, actions)
    _block(director, block)
    _extras(director, *extras.columns(FILL, FILL, gap=8))
    for row, goal in zip(stage.rows(28, 28, FILL, gap=6), _goals(director), strict=False):
        chip(hud, row, *goal, RIGHT)
    if hud.area.width >= 900:
        link, keys = footer.columns(side.width, FILL, gap=8)
        switch = Rect(
            body.x + 100, body.y - 8 - screens.BAR_HEIGHT, min(side.width - 100, 270), screens.BAR_HEIGHT
        )
        hud.panel(switch, radius=11, lift=2)
        screens.model_switch(director.session, switch)
    else:
        link, keys = stage.place(stage.width, 28, down=1), footer
    _footer_link(director, link, LEFT if hud.area.width >= 900 else RIGHT)
    _keys(director, keys)


def _tall(director: Director, body: Rect) -> None:
    hud = director.session.hud
    body, roomy = body.place(560, body.height), body.height > 820
    top, goals, _, keys, card = body.rows(146 if roomy else 106, 26, FILL, 32, 214 if roomy else 158, gap=6)
    hud.panel(top, radius=22, lift=5)
    name, *tagline, block = top.inset(12, 10).rows(FILL, *[22] * roomy, 32, gap=4)
    _title(director, name, 1)
    for row in tagline:
        hud.label(row, hud.text("tagline"), 14, hud.theme.faint, align=MIDDLE)
    _block(director, block)
    for align, goal in zip((RIGHT, LEFT), _goals(director), strict=False):
        chip(hud, goals, *goal, align)
    _keys(director, keys)
    hud.panel(card, radius=22, lift=5)
    monsters, actions, last = card.inset(12, 9).rows(FILL, 54 if roomy else 48, 26, gap=7)
    _monsters(director, monsters)
    _actions(director, actions)
    watch, replay, link = last.columns(110, 140, FILL, gap=4)
    _extras(director, watch, replay)
    _footer_link(director, link, RIGHT, floating=False)


def _title(director: Director, rect: Rect, lines: int) -> None:
    hud = director.session.hud
    first, second = hud.text("name.first"), hud.text("name.second")
    dense = not first.isascii()
    if lines == 2 and len(first + second) <= 5:  # so few characters are larger side by side
        rect, lines = rect.place(rect.width, 108), 1
    size = round(rect.height / lines * (0.86 if dense else 1.12))
    room = rect.width - 4
    if lines == 2:
        size = min(size, int(size * room / hud.measure(first, size, DISPLAY)))
        cells = rect.rows(FILL, FILL)
    else:
        size = min(size, int(size * room / hud.measure(f"{first} {second}", size, DISPLAY)) - 1)
        widths, gap = (
            [hud.measure(word, size, DISPLAY) for word in (first, second)],
            size * 0.04 if dense else size * 0.16,
        )
        cells = rect.place(sum(widths) + gap, rect.height).columns(*widths, gap=gap)
    hud.label(cells[0], first, size, face=DISPLAY)
    hud.label(cells[1], second, size, hud.theme.accent, DISPLAY)
    if lines == 2 and rect.width - hud.measure(second, size, DISPLAY) > 76:
        badge = cells[1].place(62, 62, RIGHT)
        hud.icon("burst", badge.centre, 76, hud.theme.second)
        hud.label(badge.inset(10), hud.text("seconds"), 17, face=BOLD, align=MIDDLE)


def _monsters(director: Director, rect: Rect) -> None:
    session = director.session
    hud, theme = session.hud, session.hud.theme
    for monster, cell in zip(MONSTERS, rect.columns(FILL, FILL, FILL, gap=8), strict=True):
        touch, chosen = hud.touch(monster, cell), monster == director.monster
        on, hover = hud.ease(f"{monster}.on", chosen, 14), hud.ease(monster, touch.hovered)
        focus_ring(hud, cell, touch, 14)
        hud.box(cell, mixed(theme.well, TINTS[monster], max(on, hover * 0.7)), 14)
        if on:
            hud.box(cell, faded(theme.ink, on), 14, 2.5)
        if cell.width > cell.height * 1.9:
            picture, name = cell.inset(6, 2).columns(cell.height - 4, FILL)
        else:
            picture, name = cell.inset(4).rows(FILL, 22 if cell.height > 90 else 15)
        side = min(picture.width, picture.height)
        with hud.group(
            1.0, zoom=1 + 0.1 * on + 0.04 * hover, about=(picture.centre[0], picture.bottom - side * 0.2)
        ):
            portrait(session, picture.place(side, side), monster)
        hud.label(
            name, hud.text(f"monster.{monster}"), 15 if name.height > 20 else 12, face=BOLD, align=MIDDLE
        )
        if chosen:
            mark = Rect.around((cell.right - 6, cell.y + 6), 20, 20)
            hud.box(mark, theme.ink, ROUND)
            hud.icon("check", mark.centre, 13, theme.paper)
        if touch.clicked:
            director.choose(monster)


def _actions(director: Director, rect: Rect) -> None:
    session, (play, create) = director.session, rect.columns(FILL, FILL, gap=8)
    size = 21 if play.width > 160 else 18
    if button(session.hud, "play", play, session.text("play"), "play", "main", size, main=True):
        director.play()
    create_button(session, create, "create", size)


def _block(director: Director, rect: Rect) -> None:
    hud, text = director.session.hud, director.session.text
    another = text("block.another") if rect.width > 380 else ""
    number, dice, paste = rect.columns(FILL, 104 if another else rect.height, rect.width * 0.45, gap=6)
    kind, figure = number.inset(2, 0).rows(FILL, FILL)
    today = director.block == todays_block()
    hud.label(kind, text("block.today" if today else "block"), 12, hud.theme.faint)
    hud.label(figure, f"#{director.block}", 15, face=BOLD)
    if button(hud, "another", dice, another, "dice", size=13):
        director.another_block()
    if button(hud, "paste", paste, text("challenge.paste"), "paste" if paste.width > 150 else "", size=13):
        director.paste_challenge()


def _extras(director: Director, watch: Rect, replay: Rect) -> None:
    if screens.watch_buttons(director.session, watch, replay):
        director.play("bot")


def _goals(director: Director) -> list[tuple[str, str, Colour, Colour]]:
    session, theme = director.session, director.session.hud.theme
    goals = []
    if director.beat is not None:
        goals.append(
            ("flag", session.text("beat", score=f"{director.beat:,}"), theme.accent, theme.on_accent)
        )
    if session.best:
        goals.append(("star", session.text("best", score=f"{session.best:,}"), theme.ink, theme.paper))
    return goals


def _footer_link(director: Director, rect: Rect, align: float, floating: bool = True) -> None:
    session, words = director.session, director.session.text("footer")
    link = rect.place(session.hud.measure(words, 12, BOLD) + 44, rect.height, align)
    if button(session.hud, "footer_logo", link, words, "link", "float" if floating else "plain", 12):
        session.open_url(tripo_link("footer_logo"))


def _keys(director: Director, rect: Rect) -> None:
    hud, bindings = director.session.hud, director.session.controls.bindings
    entries = [(key_names(hud, bindings, *MOVES), hud.text("action.move"))]
    entries += [(key_names(hud, bindings, a), hud.text(f"action.{a}")) for a in ("claw", "grab", "stomp")]
    legend(hud, rect, [*entries, (("Esc",), hud.text("pause"))])
