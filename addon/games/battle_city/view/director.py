"""Battle City's screens, and what its keys and the pointer mean."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, cast

from ....core.findings import Refusal
from ....play.hud import screens
from ....play.hud.hud import Hud
from ....play.hud.shapes import Point
from ....play.rules import Event, Inputs, Setup
from ..sim.field import CLASSIC_STAGES, Plan, plan_for
from ..sim.rules import next_setup
from . import guide, home, menus, stage_picker, terrain
from .choices import Choices, afresh
from .feedback import Feedback
from .model_switch import ModelSwitch
from .pins import Pins
from .playing import playing
from .steering import Steering

if TYPE_CHECKING:
    from ....play.session import Session
    from .camera import Camera
    from .show import Show


class Director:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.choices = Choices(session.memory)
        self.switch = ModelSwitch(session)
        self.pins = Pins()
        self._round: object = None  # the one that the next three are for
        self._plan: Plan
        self.feedback: Feedback
        self._steering: Steering
        self._dragged: Point | None = None  # where the pointer last was, in a drag that began off the HUD
        self._complaints: list[str] = []  # they wait until loading is over
        self._picked = picked = session.desk.picked
        if picked:
            self.choices.set(campaign="pack")
            self._open_pack(picked)
        self._recall_pack()

    @property
    def camera(self) -> Camera:
        return cast("Show", self.session.show).camera

    @property
    def setup(self) -> Setup:
        return self.session.round.setup if self.session.round else self.first_setup()

    @property
    def plan(self) -> Plan:
        self._follow_round()  # a button may have begun another in this very frame
        return self._plan

    def first_setup(self) -> Setup:
        return self.choices.setup()

    def inputs(self, actions: Inputs) -> Inputs:
        self._follow_round()
        if "camera" in actions.pressed:
            self.camera.toggle()
        session = self.session
        return self._steering.inputs(actions, session.controls.history, session.hud.stick, self.camera.yaw)

    def frame(self, hud: Hud, events: list[Event], seconds: float) -> None:
        session, played = self.session, self.session.round
        if played is None:
            return
        self._follow_round()
        self._steer_camera()
        self._look_ahead(events)
        while self._complaints:
            session.tell("problem.other", reason=self._complaints.pop(0))
        if session.screen == "play":
            self.feedback.take(played.state, events, seconds)
            playing(self, played.state)
        elif session.filming:
            menus.end_title(self, played.summary)
        elif hud.dialog == screens.SETTINGS:
            screens.settings_dialog(session)
        elif hud.dialog == guide.GUIDE:
            guide.guide_dialog(session)
        elif hud.dialog == stage_picker.STAGES:
            stage_picker.stages_dialog(self)
        elif session.screen == "title":
            home.home(self)
        elif session.screen == "pause":
            menus.pause(self, played.state)
        else:
            menus.result(self, played.summary)
        self.switch.end_frame()

    def _follow_round(self) -> None:
        if (played := self.session.round) and played is not self._round:
            self._round, self._plan = played, plan_for(played.setup)
            self.feedback = Feedback(played.state["score"])
            self._steering = Steering(played.setup.get("players", 1))

    def _steer_camera(self) -> None:
        controls = self.session.controls
        pointer = controls.pointer if controls.is_down("LEFTMOUSE") else None
        if pointer and self._dragged and pointer != self._dragged:
            scale = self.session.hud.scale
            self.camera.orbit(*((a - b) / scale for a, b in zip(pointer, self._dragged, strict=True)))
        self._dragged = pointer
        if (clicks := controls.take_wheel()) and self.session.screen == "play":
            self.camera.zoom(clicks)
        # No step takes the keys of someone who only watches.
        if self.session.player != "person" and "camera" in controls.take().pressed:
            self.camera.toggle()

    def _open_pack(self, path: Path) -> None:
        try:
            self.choices.open_pack(path)
        except Refusal as refusal:
            self._complaints.append(str(refusal))

    def _recall_pack(self) -> None:
        """The pack of an earlier visit is read only when it is wanted."""
        choices = self.choices
        path = Path(choices.pack_file)
        if choices.campaign == "pack" and choices.pack_file and not choices.pack and path != self._picked:
            self._open_pack(path)

    def name_of(self, plan: Plan) -> str:
        """A pack's names are its maker's words, which stay as they are."""
        return plan.name if self.setup["campaign"] == "pack" else self.session.text(plan.name)

    @property
    def at_last_stage(self) -> bool:
        last = {"classic": CLASSIC_STAGES, "pack": len(self.choices.pack)}.get(self.setup["campaign"])
        return last is not None and self.setup["stage"] >= last

    @property
    def can_go_on(self) -> bool:
        """A replay carries one stage of its pack, and the pack that is open may be another."""
        return self.setup["campaign"] != "pack" or self.plan in self.choices.pack

    def _next_setup(self) -> Setup | None:
        played = self.session.round
        if not played or self.at_last_stage or not self.can_go_on:
            return None
        setup = next_setup(played.setup, played.summary)
        if setup["campaign"] == "pack":
            setup["plan"] = self.choices.pack[setup["stage"] - 1].to_json()
        return setup

    def _look_ahead(self, events: list[Event]) -> None:
        """The next stage is modelled during the cheering, or its button would hold the picture."""
        cleared = any(kind == "end" and data["outcome"] == "cleared" for kind, data in events)
        if cleared and self.session.player == "person" and (setup := self._next_setup()):
            terrain.prepare(plan_for(setup), setup["seed"])

    # What the buttons do

    def choose(self, **choices: object) -> None:
        self.choices.set(**choices)
        self._recall_pack()
        self.go_home()

    def pick_pack(self) -> None:
        self.session.desk.pick_file(self.session.text("pack.open"))

    def play(self, player: str = "person") -> None:
        self.session.start(self.first_setup(), player)

    def go_home(self) -> None:
        self.session.home(self.first_setup())

    def retry(self) -> None:
        """The stage on show, as it began. The score of the bot or of a replay is not the player's to keep."""
        self.session.start(self.setup if self.session.player == "person" else afresh(self.setup))

    def next_stage(self) -> None:
        if setup := self._next_setup():
            if setup["campaign"] == self.choices.campaign != "endless":
                self.choices.set_stage(setup["stage"])
            self.session.start(setup)

    def start_over(self) -> None:
        self.choices.set(campaign=self.setup["campaign"])
        self.choices.set_stage(1)
        self.play()
