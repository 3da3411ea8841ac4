"""What every game's screens share."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from ..store import LOOKS
from ..texts import LANGUAGE_NAMES
from .easing import clamp, ease_out
from .hud import Hud
from .pen import DISPLAY, MIDDLE, RIGHT, ROUND
from .rect import FILL, Rect
from .shapes import faded
from .widgets import button, chip, choice, dialog, dialog_head, slider, toggle

if TYPE_CHECKING:
    from ..session import Notice, Session

SETTINGS = "settings"  # the dialog's name
BAR_HEIGHT = 34
_SHORT_LANGUAGES = {"en": "EN", "zh": "中文", "ja": "日本語", "ko": "한국어"}


def loading(hud: Hud, title: str, progress: float) -> None:
    theme = hud.theme
    hud.box(hud.area.inset(-2), theme.backdrop, 0)
    blocks, name, bar, words = hud.area.place(420, 190).rows(44, 76, 10, 40, gap=6)
    for n, colour in enumerate((theme.accent, theme.second, theme.ink)):
        hop = 0.0 if hud.steady else max(0.0, math.sin(hud.age * 6 - n * 0.8))
        hud.box(blocks.place(22, 22, down=1).moved(28 * (n - 1), -18 * hop), colour, 6)
    hud.bar(bar.place(240, 10), hud.ease("loading", progress, 6), theme.accent, faded(theme.ink, 0.14))
    hud.label(name, title.upper(), 56, face=DISPLAY, align=MIDDLE)
    hud.label(words, hud.text("loading"), 14, theme.faint, align=MIDDLE)


def notices(hud: Hud, messages: Sequence[Notice], lifetime: float) -> None:
    theme, y = hud.theme, 88.0 if hud.screen == "play" else 10.0 if hud.dim else bar(hud).bottom + 8
    # In a wide view the title and result screens have their card on the left.
    aside = hud.screen in ("title", "result") and not hud.dim and hud.area.width > hud.area.height
    if hud.notices_aside:
        aside, y = True, hud.notices_aside
    hud.toasts = []
    for notice in messages:
        text, problem = hud.text(notice.key, **notice.values), notice.key.startswith("problem.")
        width, beside_card = hud.measure(text), min(hud.area.width / 2 - 90, 560)
        room = beside_card if aside and width < 2.5 * beside_card else min(hud.area.width - 90, 560)
        lines = min(4, math.ceil(width / room * 1.15)) if width > room else 1
        card = Rect.around((hud.area.centre[0], 0), min(width, room) + 60, 19 * lines + 19)._replace(y=y)
        if aside:
            card = card._replace(x=bar(hud).right - card.width)
        shown = ease_out(notice.age / 0.25)
        with hud.group(min(shown, clamp((lifetime - notice.age) / 0.4)), (0, -12 * (1 - shown))):
            hud.panel(card, theme.warning if problem else theme.ink, theme.radius)
            hud.box(card, faded(theme.paper, 0.5), theme.radius, 1)
            mark, words = card.inset(15, 0).columns(20, FILL, gap=9)
            hud.icon(
                "warning" if problem else "info", mark.centre, 20, theme.paper if problem else theme.second
            )
            hud.label(words, text, 14, theme.paper, lines=lines)
        hud.toasts.append(card)
        y += card.height + 6


def bar(hud: Hud) -> Rect:
    """The strip along the top of a menu screen."""
    margin = 20 if min(hud.area.width, hud.area.height) >= 620 else 8
    return Rect(margin, margin, hud.area.width - 2 * margin, BAR_HEIGHT)


def below_bar(hud: Hud) -> Rect:
    return hud.area.inset(bar(hud).x).rows(BAR_HEIGHT, FILL, gap=8)[1]


def sliding_in(hud: Hud) -> AbstractContextManager[None]:
    """How a title's card arrives."""
    shown = ease_out(hud.age / 0.45)
    return hud.group(shown, (-18 * (1 - shown), 0))


def rising_in(hud: Hud) -> AbstractContextManager[None]:
    """How a result's card arrives."""
    shown = ease_out(hud.age / 0.35)
    return hud.group(shown, (0, 18 * (1 - shown)))


def under_bar(session: Session) -> Rect:
    """Draws the top bar, and returns the room for a card."""
    area, strip = session.hud.area, bar(session.hud)
    top_bar(session, strip)
    return area if area.height > 700 else area.rows(strip.bottom, FILL)[1]


def retry_text(session: Session) -> str:
    return session.text("retry" if session.player == "person" else "your_turn")


def watching_badge(session: Session, rect: Rect) -> None:
    """Says that the round on show is the bot's, or a replay."""
    hud, bot = session.hud, session.player == "bot"
    words = hud.text("watching" if bot else "replay")
    hud.stamp(chip, rect, "eye" if bot else "film", words, hud.theme.ink, hud.theme.paper, MIDDLE, 15)


def watch_buttons(session: Session, watch: Rect, replay: Rect) -> bool:
    """Watch and Open replay. Returns whether Watch was clicked."""
    hud = session.hud
    clicked = button(hud, "watch", watch, hud.text("watch"), "eye", "plain", 13)
    if button(hud, "open", replay, hud.text("replay.open"), "folder", "plain", 13):
        session.desk.open_replay()
    return clicked


def top_bar(session: Session, rect: Rect) -> None:
    """Language, sound, settings and the way out, at the right of a strip at least 340 wide."""
    hud, settings, side = session.hud, session.settings, rect.height
    back = hud.text("back") if rect.width > 620 else ""
    widths = (200, *[side] * (2 if session.view.cues else 1), hud.measure(back) + 52 if back else side)
    languages, *sound, gear, leave = rect.place(sum(widths) + 6 * (len(widths) - 1), side, RIGHT).columns(
        *widths, gap=6
    )
    hud.panel(languages, radius=side * 0.32, lift=2)
    settings.language = (
        choice(hud, "language", languages, _SHORT_LANGUAGES, hud.text.language, 12) or settings.language
    )
    if sound and button(hud, "mute", sound[0], icon="muted" if settings.muted else "sound", style="float"):
        settings.muted = not settings.muted
    if button(hud, "settings", gear, icon="settings", style="float"):
        hud.open(SETTINGS)
    if button(hud, "leave", leave, back, "leave", "float", 13):
        session.leave()


def model_switch(session: Session, rect: Rect, size: float = 13) -> None:
    hud = session.hud
    options = {"slots": hud.text("switch.slots"), "built_in": hud.text("switch.built_in")}
    chosen = "slots" if session.assets.use_slots else "built_in"
    if picked := choice(hud, "models", rect, options, chosen, size):
        session.use_slot_models(picked == "slots")


def settings_dialog(session: Session, own: Callable[[Rect], None] | None = None) -> None:
    """A game with no on-screen pad may lay out the last row itself, with `own`."""
    hud, settings, text = session.hud, session.settings, session.text
    with dialog(hud, 424, 376, 20 if hud.area.height > 440 else 14) as inside:
        head, language, look, models, volume, mute, motion, pad = inside.rows(34, *[FILL] * 7, gap=6)
        dialog_head(hud, head, text("settings"))

        def named(row: Rect, key: str) -> Rect:
            words, rest = row.columns(104, FILL, gap=8)
            hud.label(words, text(key))
            return rest.place(rest.width, 36)

        picked = choice(hud, "language", named(language, "settings.language"), LANGUAGE_NAMES, text.language)
        settings.language = picked or settings.language
        looks = {name: text(f"settings.look.{name}") for name in LOOKS}
        settings.look = (
            choice(hud, "look", named(look, "settings.look"), looks, settings.look) or settings.look
        )
        model_switch(session, named(models, "settings.models"))
        track, figure = named(volume, "settings.volume").columns(FILL, 46)
        before, settings.volume = settings.volume, slider(hud, "volume", track, settings.volume)
        if abs(settings.volume - before) > 1e-6:
            hud.sound("ui.move")
        hud.label(figure, f"{settings.volume:.0%}", 13, hud.theme.faint, align=RIGHT)
        for row in (mute, motion, pad):
            hud.box(Rect(row.x, row.y - 3, row.width, 1), hud.theme.well, ROUND)
        settings.muted = toggle(hud, "muted", mute, text("settings.mute"), settings.muted)
        settings.reduced_motion = toggle(
            hud, "motion", motion, text("settings.motion"), settings.reduced_motion
        )
        if own:
            own(pad)
        else:
            settings.pad = toggle(hud, "pad", pad, text("settings.pad"), settings.pad)
        hud.main = "close"
