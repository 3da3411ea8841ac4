"""Crazy Tanks' screens, and what its keys and the pointer mean."""

from __future__ import annotations

import math
import random
from typing import TYPE_CHECKING, cast

from ....play.hud import screens
from ....play.hud.hud import Hud
from ....play.hud.parts import Parts
from ....play.hud.rect import Rect
from ....play.hud.shapes import Point
from ....play.hud.widgets import key_names
from ....play.rules import Event, Inputs, Setup, State
from ..sim.numbers import NAMES, SKILLS, USUAL_SKILL
from . import guide, menus
from .callouts import Callouts
from .deck import Deck
from .gunnery import Gunnery, rivals
from .sights import Sights, bubble
from .status import Status

if TYPE_CHECKING:
    from ....play.session import Session
    from .camera import Camera
    from .show import Show

SEEDS = range(1, 10_000)  # short enough to tell a friend
SKIP_SPEED = 6.0
LESSONS = 2  # the shots of a visit that come with hints
ON_RIVAL = 9.0  # metres between the ring and a tank that it covers


def featuring(session: Session, slot: str) -> Setup:
    """The person takes the tank that the slot is a part of."""
    setup, tank = session.director.first_setup(), slot.partition("-")[0]
    if tank in NAMES[1:]:
        setup["players"] = ["person" if name == tank else "ai" for name in NAMES]
    return setup


class Director:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.tanks: int = session.memory.recall("tanks", 3, (2, 3))
        self.rivals: str = session.memory.recall("rivals", "ai", ("ai", "person"))
        self.skill: str = session.memory.recall("skill", USUAL_SKILL, SKILLS)
        self.seed: int = session.memory.recall("seed", random.choice(SEEDS), SEEDS)
        self.parts, self.gunnery = Parts(session.hud), Gunnery()
        self._status, self._deck, self._sights = Status(self), Deck(self), Sights(session.stage)
        self._callouts: Callouts
        self._round: object = None  # the one that the gunnery and callouts are for
        self._clears = session.controls.clears
        self._tapped: set[str] = set()  # keys that steps have taken, and that the next frame answers
        self._dragged: Point | None = None  # where the pointer last was, in a drag that began off the HUD
        self._field = session.hud.area  # the room between the panels
        self._card = ""  # the explaining card for which play was paused
        self._card_shown = False
        self._shots = 0

    @property
    def show(self) -> Show:
        return cast("Show", self.session.show)

    @property
    def camera(self) -> Camera:
        return self.show.camera

    @property
    def setup(self) -> Setup:
        return self.session.round.setup if self.session.round else self.first_setup()

    @property
    def players(self) -> list[str]:
        """As the screens name them: the tanks that the bot plays are nobody's."""
        players = self.setup["players"]
        return ["ai"] * len(players) if self.session.player == "bot" else players

    @property
    def right(self) -> Point:
        """The screen's right, as x and z on the ground."""
        x, _, z = self.session.stage.axes[0]
        return x, z

    @property
    def novice(self) -> bool:
        return self._shots < LESSONS

    def gunner_up(self, state: State) -> bool:
        """Whether the game is waiting for the person at the keys."""
        mine = self.session.player == "person" and self.players[state["active"]] == "person"
        return mine and state["phase"] in ("aim", "charge")

    def first_setup(self) -> Setup:
        players = ["person", *[self.rivals] * (self.tanks - 1)]
        return {"seed": self.seed, "players": players, "skill": self.skill}

    def inputs(self, actions: Inputs) -> Inputs:
        session, played = self.session, self.session.round
        if played is None:
            return Inputs()
        self._follow_round()
        self._tapped |= actions.pressed
        if self._clears != session.controls.clears:
            # A pause or a loss of focus dropped the keys, which is not letting go of Fire.
            self._clears, cancel = session.controls.clears, frozenset({"cancel"})
            session.controls.touch((), actions.pressed)
            self._tapped.clear()
            return Inputs(cancel, cancel)
        if session.speed != 1:  # the steps of this frame may run on into the person's turn
            return Inputs()
        held = {"fire"} if "fire" in actions.held or session.hud.holds("fire") else ()
        values = self.gunnery.values(actions, played.state, self.right)
        return Inputs(frozenset(held), actions.pressed & {"fire"}, values)

    def frame(self, hud: Hud, events: list[Event], seconds: float) -> None:
        session, played = self.session, self.session.round
        if played is None:
            return
        self._follow_round()
        self._steer_camera()
        if self._card and self._card_shown and not hud.dialog:
            session.resume()
        if session.screen == "play":
            self._callouts.take(played.state, events, seconds)
            self._play(hud, played.state, events)
        elif session.filming:
            menus.end_title(self, played.state, played.summary)
        elif (card := self._card or hud.dialog) in (guide.HELP, guide.WIND_CARD):
            if not hud.dialog:
                hud.open(card)
            self._card_shown = True
            (guide.help_dialog if card == guide.HELP else guide.wind_dialog)(session)
        elif hud.dialog == screens.SETTINGS:
            screens.settings_dialog(session)
        elif session.screen == "title":
            menus.title(self)
        elif session.screen == "pause":
            menus.pause(self)
        else:
            menus.result(self, played.state, played.summary)

    def _play(self, hud: Hud, state: State, events: list[Event]) -> None:
        session, up = self.session, self.gunner_up(state)
        self._card = ""
        self._shots += sum(
            kind == "release" and self.players[data["tank"]] == "person" for kind, data in events
        )
        if up or state["phase"] == "over":
            session.speed = 1.0
        if state["phase"] in ("aim", "charge") and (up or session.player != "person"):
            points, landing = self.show.arc
            self._sights.draw(hud, points, landing)
            if up and state["barred"]:
                self._hint(hud, state[f"tank.{state['active']}"][:3], "coach.barred")
            elif up and not self._shots and state["phase"] == "aim" and self.camera.mode == "trajectory":
                self._coach(hud, state, landing)
        self._callouts.draw(hud, state, self._field)
        top = self._status.draw(state)
        bottom = hud.area.height if session.filming or state["phase"] == "over" else self._deck.draw(state)
        self._field = Rect(0, top, hud.area.width, bottom - top)
        self.camera.free = top * hud.scale, (hud.area.height - bottom) * hud.scale
        self._answer_keys(up)

    def _coach(self, hud: Hud, state: State, landing: tuple[float, ...]) -> None:
        """Until the first shot, a hint at the ring says what to do next."""
        near = any(math.dist(state[f"tank.{n}"][:3], landing) < ON_RIVAL for n in rivals(state))
        keys = key_names(
            hud, self.session.controls.bindings, "aim.left", "aim.right", "power.down", "power.up"
        )
        self._hint(hud, landing, "coach.fire" if near else "coach.aim", keys=" ".join(keys))

    def _hint(self, hud: Hud, point: tuple[float, ...], key: str, **values: str) -> None:
        if spot := self.session.stage.project(point):
            x, y = hud.from_pixels(spot)
            if self._field.inset(20, 0).holds((x, y)) and y + 48 < self._field.bottom:
                bubble(hud, (round(x), round(y) + 14), hud.text(key, **values), self._field.inset(8))

    def _answer_keys(self, up: bool) -> None:
        session, tapped, self._tapped = self.session, self._tapped, set()
        if session.player != "person":  # no step takes the keys of someone who only watches
            tapped = session.controls.take().pressed
        if "camera" in tapped:
            self.camera.cycle()
        if "skip" in tapped and not up:
            self.toggle_skip()
        if "help" in tapped:
            self.explain(guide.HELP)

    def _follow_round(self) -> None:
        session = self.session
        if session.round is not self._round:
            self._round, self.gunnery = session.round, Gunnery()
            self._callouts = Callouts(session.stage, session.text, self.players)

    def _steer_camera(self) -> None:
        controls, hud = self.session.controls, self.session.hud
        pointer = controls.pointer if controls.is_down("LEFTMOUSE") else None
        if pointer and self._dragged and pointer != self._dragged:
            self.camera.orbit(*((a - b) / hud.scale for a, b in zip(pointer, self._dragged, strict=True)))
        # A press that just misses a control on a panel must not swing the view.
        on_field = pointer and self._field.holds(hud.from_pixels(pointer))
        self._dragged = pointer if self._dragged or on_field else None
        if (clicks := controls.take_wheel()) and self.session.screen == "play":
            self.camera.zoom(clicks)

    # What the buttons do

    def choose(self, **choices: object) -> None:
        for name, value in choices.items():
            setattr(self, name, value)
        self.session.memory.keep(choices)
        self.go_home()

    def new_island(self) -> None:
        self.choose(seed=(self.seed + random.randrange(len(SEEDS) - 1)) % len(SEEDS) + 1)  # never the same

    def go_home(self) -> None:
        self.session.home(self.first_setup())

    def explain(self, card: str) -> None:
        """Pauses for as long as the card is open."""
        self.session.pause()
        if self.session.screen == "pause":
            self._card, self._card_shown = card, False

    def toggle_skip(self) -> None:
        self.session.speed = SKIP_SPEED if self.session.speed == 1 else 1.0

    def skip_text(self, state: State) -> str:
        if self.session.speed != 1:
            return "skip.stop"
        people = sum(who == "person" and state[f"tank.{n}"][8] for n, who in enumerate(self.players))
        return (
            "skip.end"
            if self.session.player != "person" or not people
            else "skip"
            if people == 1
            else "skip.next"
        )
