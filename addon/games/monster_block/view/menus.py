"""The pause and result cards."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from ....play.hud import results, screens
from ....play.hud.easing import ease_out, overshoot
from ....play.hud.pen import DISPLAY, HEAVY, LEFT, MIDDLE, RIGHT, ROUND
from ....play.hud.rect import FILL, Rect
from ....play.hud.shapes import faded
from ....play.hud.widgets import button, chip, dialog
from ....play.rules import State
from .create import create_button, create_card, portrait
from .theme import TINTS

if TYPE_CHECKING:
    from ....play.session import Session
    from .director import Director

COUNT_SECONDS = 1.0


def pause(director: Director, state: State) -> None:
    session = director.session
    hud, text = session.hud, session.text
    roomy = hud.area.height >= 500
    with dialog(hud, 400, 386 if roomy else 300, 20 if roomy else 12, screens.under_bar(session)) as inside:
        heights = (44, FILL, 52, 42, 34) if roomy else (30, FILL, 44, 36)
        head, card, resume, others, *switch = inside.rows(*heights, gap=12 if roomy else 8)
        name, figures = head.columns(FILL, 210)
        hud.label(name, text("paused").upper(), 40 if roomy else 30, face=DISPLAY)
        standing = text("standing", score=f"{state['score']:,}", seconds=math.ceil(state["time"]))
        hud.label(figures, standing, 14, hud.theme.faint, align=RIGHT)
        create_card(session, card)
        if button(hud, "resume", resume, text("resume"), "play", "outline", 18, main=True):
            session.resume()
        retry, home = others.columns(FILL, FILL, gap=8)
        if button(hud, "retry", retry, screens.retry_text(session), "retry"):
            director.retry()
        if button(hud, "home", home, text("home"), "home"):
            director.go_home()
        for row in switch:
            screens.model_switch(session, row)


def result(director: Director, setup: dict[str, Any], summary: dict[str, Any]) -> None:
    """Clear of the cheering monster, where there is room for both."""
    session = director.session
    hud, room = session.hud, screens.under_bar(session)
    tall = hud.area.height > hud.area.width
    if hud.area.height < (660 if tall else 510) or (not tall and hud.area.width < 800):
        with dialog(hud, 680, 330, 10, room) as inside:
            left, right = inside.columns(FILL, inside.width * 0.56, gap=10)
            _trophy(session, left, setup, summary, with_portrait=True)
            _next(director, right, stacked=True)
        return
    hud.modal = True
    body = screens.below_bar(hud)
    with screens.rising_in(hud):
        if tall:
            above, _, below = body.place(560, body.height).rows(196, FILL, 192)
            hud.panel(below, radius=22, lift=5)
            below = below.inset(12)
        else:
            card = body.place(min(max(hud.area.width * 0.4 - body.x, 340), 440), 580, LEFT)
            hud.panel(card, radius=26, lift=8)
            above, below = card.inset(16).rows(FILL, card.height * 0.52, gap=12)
        _trophy(session, above, setup, summary)
        _next(director, below, stacked=not tall)


def end_title(session: Session, setup: dict[str, Any], summary: dict[str, Any]) -> None:
    """A film closes on the result, without its buttons."""
    area = session.hud.area.inset(24)
    if area.height > area.width:
        rect = area.rows(220, FILL)[0].place(400, 220)
    else:
        rect = area.place(min(max(area.width * 0.36, 280), 400), 230, LEFT)
    with session.hud.group(ease_out(session.hud.age / 0.35)):
        _trophy(session, rect, setup, summary)


def _cameo(session: Session, rect: Rect, monster: str) -> None:
    hud, side = session.hud, min(rect.height, rect.width * 0.55)
    face = rect.place(side, side)
    x, y = face.centre
    with hud.group(zoom=0.6 + 0.4 * overshoot(hud.age / 0.5), about=face.centre):
        for across, down, size in ((-0.74, -0.2, 22), (-0.64, 0.22, 12), (0.74, 0.1, 18), (0.64, -0.3, 11)):
            hud.icon("sparkle", (x + across * side, y + down * side), size, hud.theme.second)
        hud.box(face.inset(side * 0.04), TINTS.get(monster, hud.theme.well), ROUND)
        portrait(session, face.inset(-side * 0.02), monster)


def _trophy(
    session: Session, rect: Rect, setup: dict[str, Any], summary: dict[str, Any], with_portrait: bool = False
) -> None:
    hud, text, theme = session.hud, session.text, session.hud.theme
    hud.box(rect, theme.ink, 18)
    roomy, inside = rect.width > 260, rect.inset(12, 10)
    if with_portrait:
        picture, inside = inside.rows(FILL, 184 if roomy else 168, gap=4)
        _cameo(session, picture, setup["monster"])
    title, figure, verdict, figures = inside.place(inside.width, 204).rows(28, FILL, 26, 48, gap=5)
    rank = summary.get("title", "")
    hud.label(title, text(rank if rank in text else "title.0"), 22, theme.second, HEAVY, MIDDLE)
    score, beat = summary.get("score", 0), setup.get("beat")
    counted = round(score * ease_out(hud.age / COUNT_SECONDS))
    hud.label(
        figure.moved(0, -2),
        f"{counted:,}",
        min(76, round(figure.height * 0.92)),
        theme.paper,
        DISPLAY,
        MIDDLE,
    )
    with hud.group(ease_out((hud.age - COUNT_SECONDS * 0.7) / 0.2)):
        quiet = faded(theme.paper, 0.14), theme.paper
        if beat is not None and score > beat:
            chip(hud, verdict, "flag", text("beaten"), theme.accent, theme.on_accent)
        elif session.new_best:
            chip(hud, verdict, "star", text("best.new"), theme.accent, theme.on_accent)
        elif beat is not None:
            chip(hud, verdict, "flag", text("beat.short", score=f"{beat + 1 - score:,}"), *quiet)
        elif session.player != "person":
            chip(hud, verdict, "eye", text("result.bot" if session.player == "bot" else "replay"), *quiet)
        elif session.best:
            chip(hud, verdict, "star", text("best", score=f"{session.best:,}"), *quiet)
    keys = ["down", "best_combo", *["bonus"] * bool(summary.get("bonus") and roomy)]
    for key, cell in zip(keys, figures.columns(*[FILL] * len(keys), gap=4), strict=True):
        value, name = cell.rows(FILL, 16)
        hud.label(value, f"{'+' * (key == 'bonus')}{summary.get(key, 0):,}", 24, theme.paper, DISPLAY, MIDDLE)
        hud.label(name, text(f"result.{key}"), 12, faded(theme.paper, 0.8), align=MIDDLE)


def _next(director: Director, rect: Rect, stacked: bool) -> None:
    session = director.session
    hud, text = session.hud, session.text
    gap, big = (8, 54) if rect.height > 290 else (6, 46)
    if stacked:
        retry, create, challenge, pictures, replays, last = rect.rows(big, big - 4, *[FILL] * 4, gap=gap)
    else:
        first, second, pictures, replays = rect.rows(50, FILL, FILL, FILL, gap=gap)
        retry, create = first.columns(FILL, FILL, gap=gap)
        challenge, last = second.columns(FILL, FILL, gap=gap)
    if button(hud, "retry", retry, screens.retry_text(session), "retry", "main", 20, main=True):
        director.retry()
    create_button(session, create)
    if button(hud, "challenge", challenge, text("challenge.copy"), "copy", "outline"):
        director.copy_challenge()
    results.pictures_row(session, pictures, gap)
    results.replays_row(session, replays, gap)
    results.home_row(session, last, gap, director.go_home)
