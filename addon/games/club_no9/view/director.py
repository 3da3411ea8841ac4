"""Club No.9's screens. In play it hands the controls and the screen to the activity in hand."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, cast

from ....play.hud import screens
from ....play.hud.hud import ARROWS, Hud
from ....play.hud.parts import Parts
from ....play.hud.rect import FILL, Rect
from ....play.hud.shapes import Point
from ....play.hud.widgets import button, key_names, toggle
from ....play.rules import Event, Inputs, Setup, State
from .screens import menus
from .screens.activities import ACTIVITIES
from .screens.activity import FINE, MARGIN, Activity
from .screens.calls import Calls
from .screens.cards import CREDITS, HELP, Cards
from .screens.drawings import Keys, hint_strip
from .screens.timeline import Timeline

if TYPE_CHECKING:
    from ....play.session import Session
    from .show import Show

# What is remembered between visits, and may be chosen. The first is the usual one.
CHOICES: dict[str, Sequence[Any]] = {
    "table": ("pool", "snooker"),
    "company": menus.COMPANY,
    "level": menus.LEVELS,
    "lesson": menus.LESSON_NUMBERS,
    "guide": (True, False),
    "close_ups": (True, False),
}
WATCH_SPEED = 4.0
_HINTS_HEIGHT = 32


class Director:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.choices = {name: session.memory.recall(name, some[0], some) for name, some in CHOICES.items()}
        self.parts, self.timeline, self.calls = Parts(session.hud), Timeline(self), Calls()
        self.call_room = self.badge_room = session.hud.area  # an activity moves them clear of its panels
        self._cards = Cards(self)
        self._seed = random.randrange(1, 10_000)
        self._round: object = None  # the one that the activities are for
        self._activities: list[Activity] = []
        self._by_doing: dict[str, Activity] = {}
        self._tapped: set[str] = set()  # keys that steps have taken, and that the next frame answers
        self._pressed: set[str] = set()  # by buttons, for the next step

    # What the screens ask

    @property
    def show(self) -> Show:
        return cast("Show", self.session.show)

    @property
    def setup(self) -> Setup:
        return self.session.round.setup if self.session.round else self.first_setup()

    @property
    def playing(self) -> bool:
        """Whether a person has the controls."""
        return self.session.player == "person" and not self.session.filming

    @property
    def _against_bot(self) -> bool:
        return self.session.player == "person" and self.setup.get("opponent", "bot") == "bot"

    @property
    def names(self) -> tuple[str, str]:
        text = self.session.text
        if self._against_bot:
            return text("who.you"), text("who.bot")
        return text("who.player", number=1), text("who.player", number=2)

    def is_you(self, player: int) -> bool:
        return self._against_bot and player == 0

    def keys(self, *actions: str) -> Keys:
        return key_names(self.session.hud, self.session.controls.bindings, *actions)

    def has(self, honour: str) -> bool:
        """Whether "badge.NAME" or "learnt.LESSON" was earned, on any visit."""
        return self.session.memory.recall(honour, False)

    def learnt(self, lesson: int) -> bool:
        return self.has(f"learnt.{lesson}")

    def take_motion(self) -> Point:
        """How far the mouse went, right and down. Shift slows it."""
        (across, down), pace = self.session.controls.take_motion(), self._pace()
        return across * pace, down * pace

    def arrows(self) -> Point:
        """Right and up, as the seconds of one step for which they were held. Shift slows them too."""
        down, seconds = self.session.controls.is_down, self._pace() / self.session.rules.rate
        held = [way for key, way in ARROWS.items() if down(key)]
        return sum(x for x, _ in held) * seconds, -sum(y for _, y in held) * seconds

    def _pace(self) -> float:
        down = self.session.controls.is_down
        return FINE if down("LEFT_SHIFT") or down("RIGHT_SHIFT") else 1.0

    # What the host asks

    def first_setup(self) -> Setup:
        chosen, company = self.choices, self.choices["company"]
        return {
            "seed": self._seed,
            "table": "pool" if company == "lesson" else chosen["table"],
            "mode": company if company in ("practice", "lesson") else "match",
            "opponent": "friend" if company == "friend" else "bot",
            "level": chosen["level"],
            "lesson": chosen["lesson"],
            "walk": company != "lesson",
        }

    def inputs(self, actions: Inputs) -> Inputs:
        played = self.session.round
        if played is None:
            return Inputs()
        self._follow_round()
        self._tapped |= actions.pressed
        if self.timeline.is_open:
            return Inputs()
        if self._pressed:
            actions = Inputs(actions.held | self._pressed, actions.pressed | self._pressed)
            self._pressed = set()
        inputs = self._by_doing[played.state["doing"]].inputs(actions, played.state)
        self._drop_mouse()
        return inputs

    def frame(self, hud: Hud, events: list[Event], seconds: float) -> None:
        session, played = self.session, self.session.round
        if played is None:
            return
        self._follow_round()
        options = self.show.options
        options.guide, options.close_ups = self.choices["guide"], self.choices["close_ups"]
        if session.screen == "play":
            self._play(hud, played.state, events, seconds)
        elif hud.dialog == HELP:
            self._cards.help()
        elif hud.dialog == CREDITS:
            self._cards.credits()
        elif hud.dialog == screens.SETTINGS:
            screens.settings_dialog(session, self.option_switches)
        elif session.screen == "title":
            menus.title(self)
        elif session.screen == "pause":
            menus.pause(self)
        else:
            menus.result(self, played.state)
        session.held = self.timeline.is_open  # or the bot would play on unseen
        session.controls.grab = not (hud.modal or hud.dialog or self.timeline.is_open)

    def _play(self, hud: Hud, state: State, events: list[Event], seconds: float) -> None:
        session, tapped, self._tapped = self.session, self._tapped, set()
        if session.player != "person" or session.held:  # no step takes the keys of someone who only watches
            tapped = session.controls.take().pressed
            self._drop_mouse()
        for activity in self._activities:
            activity.notice(state, events, seconds)
        for kind, data in events:
            if kind == "badge":
                self.calls.award(data["name"])
                if session.player == "person":
                    session.memory.keep({f"badge.{data['name']}": True})
        if "guide" in tapped:
            self.remember(guide=not self.choices["guide"])
            session.tell("guide.on" if self.choices["guide"] else "guide.off")
        if "replay" in tapped:
            hud.open("")
            session.speed = 1.0
            (self.timeline.close if self.timeline.is_open else self.timeline.open)()
        room, foot = hud.area.inset(MARGIN).rows(FILL, _HINTS_HEIGHT, gap=6)
        if self.timeline.is_open:
            self.timeline.sound()
            self.timeline.draw(room, tapped)
            hud.stamp(hint_strip, foot, self.timeline.hints())
            return
        activity = self._by_doing[state["doing"]]
        self.call_room, self.badge_room = room.rows(FILL, room.height * 0.3)[0], room
        activity.draw(hud, state, room)
        if hud.modal:
            return
        self.calls.draw(hud, self.call_room, self.badge_room, seconds)
        if self.playing:
            hud.stamp(hint_strip, foot, (*activity.hints(state), (self.keys("pause"), hud.text("menu"))))
        elif not session.filming:
            self.parts.draw(self._watching, foot.place(330, foot.height), session.speed, session.player)

    def _watching(self, rect: Rect, speed: float, player: str) -> None:
        session, hud = self.session, self.session.hud
        badge, faster, pause = rect.columns(FILL, 76, rect.height, gap=6)
        screens.watching_badge(session, badge)
        if button(hud, "faster", faster, f"{speed:g}×", "forward", "float"):
            session.speed = WATCH_SPEED if speed == 1 else 1.0
        if button(hud, "pause", pause, icon="pause", style="float"):
            session.pause()

    def _drop_mouse(self) -> None:
        """Movement that nothing wanted must not be saved up for what comes next."""
        self.session.controls.take_motion()
        self.session.controls.take_wheel()

    def _follow_round(self) -> None:
        if self.session.round is not self._round:
            self._round, self.calls, self._pressed = self.session.round, Calls(), set()
            self._activities = [kind(self) for kind in ACTIVITIES]
            self._by_doing = {doing: one for one in self._activities for doing in one.doings}
            self.timeline.close()

    # What the buttons do

    def press(self, action: str) -> None:
        self._pressed.add(action)

    def remember(self, **choices: object) -> None:
        self.choices |= choices
        self.session.memory.keep(choices)

    def choose(self, **choices: object) -> None:
        self.remember(**choices)
        self.session.home(self.first_setup())

    def learn(self, lesson: int) -> None:
        """The title then offers the next lesson, or a match after the last."""
        if self.session.player == "person":
            self.session.memory.keep({f"learnt.{lesson}": True})
            left = [n for n in menus.LESSON_NUMBERS if not self.learnt(n)]
            self.remember(**({"lesson": left[0]} if left else {"company": "bot"}))

    def go_home(self) -> None:
        self._seed += 1
        self.session.home(self.first_setup())

    def watch(self) -> None:
        table = {"table": self.choices["table"], "tour": False}
        self.session.start(self.session.rules.setup(self._seed) | table, "bot")

    def option_switches(self, row: Rect) -> None:
        hud = self.session.hud
        for name, cell in zip(("guide", "close_ups"), row.columns(FILL, FILL, gap=24), strict=True):
            if (
                on := toggle(hud, name, cell, hud.text(f"option.{name}"), self.choices[name])
            ) != self.choices[name]:
                self.remember(**{name: on})
