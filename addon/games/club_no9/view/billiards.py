"""Both tables in play: the balls, the cue, the marks on the cloth, and where to look from."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ....play.assets import Asset
from ....play.rules import Event, Setup, State
from ....play.stage.kept import kept
from ....play.stage.motion import Spring, clamp, nearest_turn
from ....play.stage.workshop import Workshop
from ..sim import numbers
from . import viewpoints
from .balls import NAMES, Balls, Spins, ball_shapes
from .camera import Viewpoint
from .cue import Cue
from .guide import Guide, Hand, Target
from .takes import FALL_SECONDS, LEAD_IN, TABLES, Fall, Place, Spot, Take

if TYPE_CHECKING:
    from .show import Show

STAY_DOWN = 0.4  # seconds after the strike
CLOSE_BEFORE, CLOSE_AFTER, CLOSE_SOONEST = 0.95, 0.6, 0.15  # round a pot; and after the strike
STEPS_A_FRAME = 8  # of the physics, so that a break is worked out over several frames
AGREEMENT = 0.02  # metres, besides a step's travel, within which a shot is the one that the states show
BESIDE = 0.3  # radians from the computer's line, from where it is watched
ABOVE_TIMELINE = 0.11, 0.16  # of the picture, by which a replay is moved up: standing, and down at the cue
LIFTED = 0.02  # the ball in hand


class Billiards:
    def __init__(self, show: "Show") -> None:
        self._show, self._replay, stage = show, show.replay, show.stage
        workshop, shapes = Workshop(stage), kept(ball_shapes)
        self.balls = {table: Balls(stage, workshop, table, shapes) for table in TABLES}
        self.cue, self.guide, self._target, self._hand = Cue(stage), Guide(stage), Target(stage), Hand(stage)
        self._keys = {table: [(name, f"ball.{table}.{name}") for name in NAMES[table]] for table in TABLES}

    def set_models(self, assets: Mapping[str, Asset]) -> None:
        self.cue.set_model(assets["cue"])

    def begin(self, setup: Setup) -> None:
        for balls in self.balls.values():
            balls.begin(setup["seed"])
        self.cue.begin()
        self._replay.close()
        self._replay.shots.clear()
        self._spots: dict[str, dict[str, Spot]] = {table: {} for table in TABLES}
        self._falls: dict[str, dict[str, tuple[Fall, float]]] = {table: {} for table in TABLES}
        self._take: Take | None = None  # the shot that is rolling
        self._replayed: tuple[Take, float, dict[str, Any]] | None = None  # its time, and the live turns
        self._lift, self._beside = Spring(), Spring(pace=3.5)
        self._watching, self._since, self._aim = False, 0.0, (0.0, 0.0, 0.0, 0.0)

    def update(self, state: State, events: list[Event], seconds: float, playing: bool) -> Viewpoint | None:
        at, doing = state["at"] if playing else "", state["doing"]
        self._aim = state.get("aim", self._aim)
        for kind, data in events:
            if kind == "strike":
                self._strike(data)
            elif kind in ("address", "rack") and self._take and self._take.table == data["table"]:
                self._take = None
        if self._replayed and self._replayed[0] is not self._replay.take:
            self.balls[self._replayed[0].table].turn_to(self._replayed[2])
            self._replayed = None
        if take := self._replay.take:
            return self._again(take, seconds)

        self._since = state["shot"][1]
        for table in TABLES:
            self._roll(table, state, events, seconds)
        white = self._spots[at].get("cue") if at in TABLES else None
        self._mark(state, at, white)
        if at not in TABLES:
            self.cue.withdraw(seconds)
            return None
        take = self._take if self._take and self._take.table == at else None
        if take and self._since < STAY_DOWN:
            self._hold(at, take.layout, take.aim, state["cue"], seconds)
        elif white and not take and doing != "place" and not state["thinking"] and self._in_play(state, at):
            self._hold(at, self._spots[at], self._aim, state["cue"], seconds)
        else:
            self.cue.withdraw(seconds)
        if any(kind == "address" for kind, _ in events):  # the cue has been turned
            self._show.camera.interrupt()
        return self._viewpoint(state, at, take, white, seconds)

    def seen(self) -> None:
        for balls in self.balls.values():
            balls.glint()

    # Objects

    def _strike(self, data: dict[str, Any]) -> None:
        shots = self._replay.shots
        if shots:
            shots[-1].forget()
        self._take = Take(data, self._aim)
        self._take.turns = dict(self.balls[data["table"]].turns)
        shots.append(self._take)

    def _in_play(self, state: State, table: str) -> bool:
        return state[f"frame.{table}"][2] < 0

    def _roll(self, table: str, state: State, events: list[Event], seconds: float) -> None:
        balls, before, falls = self.balls[table], self._spots[table], self._falls[table]
        spots = self._spots[table] = {name: state[key] for name, key in self._keys[table] if key in state}
        mine = [event for event in events if event.data.get("table") == table]
        for kind, data in mine:
            if kind == "pocket" and (name := data["names"][0]) in before:
                falls[name] = Fall.near(TABLES[table], before[name], data["speed"]), 0.0
        if before and any(kind == "rack" for kind, _ in mine):
            for n, name in enumerate(spots):
                balls.grow(name, 0.012 * n)
        elif before:
            for name in spots.keys() - before.keys():
                balls.grow(name)
        places: dict[str, Place] = {name: (x, y, 0.0) for name, (x, y) in spots.items()}
        for name, (fall, age) in list(falls.items()):
            if (age := age + seconds) < FALL_SECONDS and name not in spots:
                falls[name], places[name] = (fall, age), fall.place(age)
            else:
                del falls[name]
        spins = self._spins(table, spots)
        if state["at"] == table and "cue" in spots:
            lift = self._lift.step(state["doing"] == "place", seconds)
            places["cue"] = (*spots["cue"], LIFTED * lift)
            spins = {"cue": (0, 0, 0)} if lift and not spins else spins
        balls.show(places, spins, seconds, seconds)

    def _spins(self, table: str, spots: dict[str, Spot]) -> Spins:
        """None if the shot is not the one on show, as in a replay from before a change to the physics."""
        if not (take := self._take) or take.table != table or self._since >= take.duration:
            return {}
        shot = take.work(self._since + 2 * CLOSE_BEFORE, STEPS_A_FRAME)
        white, shown = shot.positions_at(self._since).get("cue"), spots.get("cue")
        astray = white and shown and math.dist(white, shown) > AGREEMENT + numbers.HARDEST * numbers.DT
        return {} if astray or shot.duration < self._since else shot.spins_at(self._since)

    def _hold(self, table: str, spots: dict[str, Spot], aim: Any, back: float, seconds: float) -> None:
        self.cue.hold(table, spots["cue"], aim, back, spots.values(), seconds)

    def _mark(self, state: State, at: str, white: Spot | None) -> None:
        time, doing = self._show.time, state["doing"]
        lesson = at in TABLES and state[f"frame.{at}"][0] == "lesson"
        shown = doing == "aim" or (lesson and doing == "watch" and not self._take and not state["thinking"])
        if white and shown and (lesson or self._show.options.guide) and self._in_play(state, at):
            self.guide.show(at, self._spots[at], self._aim)
        else:
            self.guide.hide()
        self._target.show(at, state.get("lesson.target") if lesson else None, time)
        if white and doing == "place":
            self._hand.show(at, white, state["hand"], time)
        else:
            self._hand.hide()

    def _again(self, take: Take, seconds: float) -> Viewpoint:
        self._replay.advance(seconds)
        balls, time = self.balls[take.table], self._replay.time - LEAD_IN
        before, live = self._replayed[1:] if self._replayed else (time, balls.turns)
        if time <= 0 or not self._replayed:
            balls.turn_to(take.turns)
        self._replayed = take, time, live
        start, end = clamp(before, 0, take.duration), clamp(time, 0, take.duration)
        balls.show(take.places(time), take.work().spins_at((start + end) / 2), end - start, seconds)
        self._mark({"doing": ""}, "", None)
        if time < STAY_DOWN:
            drawn = numbers.ADDRESS + numbers.BACKSWING * take.aim[1]
            swung, left = clamp(1 + time / numbers.SWING_TIME), clamp(1 - time / numbers.FOLLOW_TIME)
            back = drawn * (1 - swung**2) - numbers.FOLLOW_THROUGH * take.aim[1] * (1 - left**2)
            self._hold(take.table, take.layout, take.aim, back, seconds)
        else:
            self.cue.withdraw(seconds)
        if close := self._close_up(take, time):
            return close
        if time < STAY_DOWN:
            pose = viewpoints.behind_cue(take.table, take.layout["cue"], take.aim[0], self.cue.raised)
        else:
            pose = viewpoints.standing(take.table, take.aim[0])
        pose = pose._replace(pitch=pose.pitch - ABOVE_TIMELINE[time < STAY_DOWN] * math.radians(pose.degrees))
        return Viewpoint(("replay", take.number, time < STAY_DOWN), pose, 0.8 * (time >= STAY_DOWN))

    # The camera

    def _viewpoint(
        self, state: State, at: str, take: Take | None, white: Spot | None, seconds: float
    ) -> Viewpoint:
        doing, angle = state["doing"], self._aim[0]
        # A demonstration is seen as the pupil will play it.
        theirs = doing == "watch" and state[f"frame.{at}"][0] != "lesson" and self._in_play(state, at)
        watched, self._watching = self._watching, theirs or (doing == "roll" and self._watching)
        # A watched round stops with its frame, and would stay in the last close-up for good.
        if take and self._in_play(state, at) and (close := self._close_up(take, self._since)):
            return close
        if doing == "place":
            return Viewpoint(("overhead", at), viewpoints.overhead(at), 0.7)
        if self._watching:
            if not watched:
                self._beside.snap(math.pi - self._show.camera.pose.yaw)
            if state["thinking"] or not white or (take and self._since >= STAY_DOWN):
                return Viewpoint(("standing", at), viewpoints.standing(at, self._beside.value), 1.1)
            sides = (nearest_turn(angle + by, self._beside.value) for by in (BESIDE, -BESIDE))
            self._beside.step(min(sides, key=lambda side: abs(side - self._beside.value)), seconds)
            pose = viewpoints.at_shoulder(at, take.layout["cue"] if take else white, self._beside.value)
            return Viewpoint(("shoulder", at), pose, 1.0)
        if take and self._since < STAY_DOWN:
            white = take.layout["cue"]
        elif take or not white or not self._in_play(state, at):
            return Viewpoint(
                ("standing", at), viewpoints.standing(at, (take.aim if take else self._aim)[0]), 1.1
            )
        return Viewpoint(("aim", at), viewpoints.behind_cue(at, white, angle, self.cue.raised), 0.7)

    def _close_up(self, take: Take, time: float) -> Viewpoint | None:
        """Of a stroke's first pot. A break has too much else to see."""
        if not self._show.options.close_ups or self._show.settings.reduced_motion or take.opening:
            return None
        drop = next((drop for name, drop in take.drops.items() if name != "cue"), None)
        if not drop or drop.time < STAY_DOWN:  # it would be gone before the camera came
            return None
        if not max(drop.time - CLOSE_BEFORE, CLOSE_SOONEST) < time < drop.time + CLOSE_AFTER:
            return None
        pose = viewpoints.at_pocket(take.table, drop.fall.pocket, drop.angle)
        return Viewpoint(("pocket", take.number), pose, 0.6)
