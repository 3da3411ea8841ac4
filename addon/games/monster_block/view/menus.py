"""The pause and result cards."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ....play.hud import screens
from ....play.hud.easing import ease_out, overshoot
from ....play.hud.pen import BOLD, DISPLAY, HEAVY, LEFT, MIDDLE, RIGHT, ROUND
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


def _under_bar(session: Session) -> Rect:
    """Draws the top bar, and returns the room for a card."""
    area = session.hud.area
    margin = 20 if min(area.width, area.height) >= 600 else 8
    bar, rest = area.inset(margin).rows(screens.BAR_HEIGHT, FILL)
    screens.top_bar(session, bar)
    return area if area.height > 720 else rest.inset(-8, 0)._replace(height=area.height - rest.y)


def pause(director: Director, state: State) -> None:
    session = director.session
    hud, text = session.hud, session.text
    roomy = hud.area.height >= 500
    with dialog(hud, 400, 386 if roomy else 300, 20 if roomy else 12, _under_bar(session)) as inside:
        heights = (44, FILL, 52, 42, 34) if roomy else (30, FILL, 44, 36)
        head, card, resume, others, *switch = inside.rows(*heights, gap=12 if roomy else 8)
        name, figures = head.columns(FILL, 210)
        hud.label(name, text("paused").upper(), 40 if roomy else 30, face=DISPLAY)
        standing = text("standing", score=f"{state['score']:,}", seconds=f"{state['time']:.0f}")
        hud.label(figures, standing, 14, hud.theme.faint, align=RIGHT)
        create_card(session, card)
        if button(hud, "resume", resume, text("resume"), "play", "outline", 18, main=True):
            session.resume()
        retry, home = others.columns(FILL, FILL, gap=8)
        if button(hud, "retry", retry, _retry_text(session), "retry"):
            director.retry()
        if button(hud, "home", home, text("home"), "home"):
            session.home(director.first_setup())
        for row in switch:
            screens.model_switch(session, row)


def _retry_text(session: Session) -> str:
    return session.text("retry" if session.player == "person" else "your_turn")


def result(director: Director, setup: dict[str, Any], summary: dict[str, Any]) -> None:
    session = director.session
    hud, room = session.hud, _under_bar(session)
    if room.height >= 600 and room.width < 800:
        with dialog(hud, 424, 600, 16, room) as inside:
            above, below = inside.rows(FILL, 272, gap=12)
            _trophy(session, above, setup, summary)
            _next(director, below)
        return
    roomy = room.height >= 420 and room.width >= 720
    with dialog(hud, 720, 360 if roomy else 300, 20 if roomy else 10, room) as inside:
        left, right = inside.columns(FILL, inside.width * (0.48 if roomy else 0.56), gap=20 if roomy else 10)
        _trophy(session, left, setup, summary)
        _next(director, right)


def _trophy(session: Session, rect: Rect, setup: dict[str, Any], summary: dict[str, Any]) -> None:
    hud, text, theme = session.hud, session.text, session.hud.theme
    hud.box(rect, theme.ink, 18)
    roomy = rect.width > 260
    picture, title, figure, verdict, figures = rect.inset(12).rows(
        FILL, 30, 62 if roomy else 48, 26, 48, gap=5
    )
    side = min(picture.height, picture.width)
    face = picture.place(side, side)
    with hud.group(zoom=0.6 + 0.4 * overshoot(hud.age / 0.5), about=face.centre):
        for across, down, size in ((-0.78, -0.2, 22), (-0.66, 0.22, 12), (0.76, 0.1, 18), (0.66, -0.3, 11)):
            hud.icon(
                "sparkle", (face.centre[0] + across * side, face.centre[1] + down * side), size, theme.second
            )
        hud.box(face.inset(side * 0.04), TINTS.get(setup["monster"], theme.well), ROUND)
        portrait(session, face.inset(-side * 0.02), setup["monster"])
    rank = summary.get("title")
    hud.label(title, text(rank if rank in text else "title.0"), 22, theme.second, HEAVY, MIDDLE)
    score, beat = summary.get("score", 0), setup.get("beat")
    counted = round(score * ease_out(hud.age / COUNT_SECONDS))
    hud.label(figure, f"{counted:,}", 68 if roomy else 50, theme.paper, DISPLAY, MIDDLE)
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


def _next(director: Director, rect: Rect) -> None:
    session = director.session
    hud, text, sharing = session.hud, session.text, session.sharing
    roomy = rect.height > 330
    gap, big = (10, 58) if roomy else (6, 46)
    retry, create, challenge, pictures, replays, last = rect.rows(
        big, big - 4, FILL, FILL, FILL, FILL, gap=gap
    )
    if button(hud, "retry", retry, _retry_text(session), "retry", "main", 21 if roomy else 18, main=True):
        director.retry()
    create_button(session, create)
    if button(hud, "challenge", challenge, text("challenge.copy"), "copy", "outline"):
        director.copy_challenge()

    def pair(row: Rect, *entries: tuple[str, str, Callable[[], object]]) -> None:
        for cell, (key, icon, act) in zip(row.columns(*[FILL] * len(entries), gap=gap), entries, strict=True):
            if button(hud, key, cell, text(key), icon if cell.width > 135 else "", size=13):
                act()

    if (progress := sharing.progress) is None:
        pair(pictures, ("share.card", "picture", sharing.card), ("share.film", "film", sharing.film))
    else:
        work, stop = pictures.columns(FILL, 88, gap=gap)
        words, bar = work.place(work.width - 4, 30).rows(FILL, 6)
        hud.label(words, text("share.working", percent=round(progress * 100)), 13, face=BOLD, align=LEFT)
        hud.bar(bar, progress, hud.theme.accent)
        if button(hud, "cancel", stop, text("cancel"), size=13):
            sharing.cancel()
    pair(
        replays, ("replay.watch", "play", director.watch_again), ("replay.save", "save", session.save_replay)
    )
    entries = [("home", "home", lambda: session.home(director.first_setup()))]
    if saved := sharing.last:
        entries.append(("share.folder", "folder", lambda: session.desk.open_folder(saved.parent)))
    pair(last, *entries)
