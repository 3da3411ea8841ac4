"""One table, as an activity: the frame on it, whose hands the cue is in, and the stroke under way."""

import math
import random
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ....play.rules import Event, Inputs, Setup, State
from . import layout
from . import numbers as n
from .activity import Stance, clamped, pair
from .course import Course
from .frames import CUE, Balls, Frame, Point
from .physics import Shot, simulate, strike
from .planner import Planner, Stroke
from .racks import placed, racked
from .referee import badges, frame_problems, judge, misplaced
from .scoreboard import OBJECT_BALLS, board, call_out
from .stick import Cue, eased, natural_aim, shares, turned

COMPUTER = 1  # which player it is
_PUTS_DOWN = frozenset({"hand", "use", "charge", "shoot", "confirm"})
_ENDED: Any = object()


class Strokes:
    """The last stroke on either table."""

    number, seconds = 0, 0.0


class TablePlay:
    def __init__(self, name: str, setup: Setup, last: Strokes) -> None:
        self.name, self.cue, self._last = name, Cue(), last
        self._place, self._chance = layout.TABLES[name], random.Random(f"{setup['seed']} {name}")
        self._against_computer, self._level = setup["opponent"] == "bot", setup["level"]
        self._keys = {ball: f"ball.{name}.{ball}" for ball in (CUE, *OBJECT_BALLS[name])}
        self._events: list[Event] = []
        self._won, self._best_run, self._fouls, self._breaker = [0, 0], 0, 0, 0
        self.strokes = self.finished = 0  # the latter counts frames and courses
        self.asking, self._asked_for = "", 0.0
        self._checked: tuple[Frame | None, list[str]] = None, []
        lesson = setup["mode"] == "lesson"
        self.course = Course(setup["lesson"], self._tell) if lesson and name == "pool" else None
        self._set_up("practice" if lesson else setup["mode"])
        self._events.clear()  # the balls were racked before anyone came in

    # As an activity

    @property
    def doing(self) -> str:
        if self._stroke:
            return "roll"
        if self._computer or self.frame.winner >= 0:
            return "watch"
        return "place" if self._placing else "aim"

    def distance(self, stance: Stance) -> float:
        (x, z), (half_x, half_z) = self._place.centre, self._place.half
        dx, dz = x - stance.x, z - stance.z
        gap = math.hypot(dx - clamped(dx, -half_x, half_x), dz - clamped(dz, -half_z, half_z))
        facing = dx * math.sin(stance.yaw) + dz * math.cos(stance.yaw) > 0
        return gap if gap <= n.REACH and facing else math.inf

    def enter(self) -> None:
        if self.doing in ("aim", "place"):
            self._tell("address", angle=self.cue.angle, player=self.frame.player)

    def leave(self) -> Stance:
        """Straight back from the cue ball, along the cue."""
        self.asking = ""
        x, _, z = self._place.world(*self.frame.balls[CUE])
        yaw = math.pi - self.cue.angle
        ways = math.sin(yaw), math.cos(yaw)
        back = min(
            (half + n.STAND_OFF + (at - centre) * math.copysign(1, way)) / abs(way)
            for at, way, centre, half in zip((x, z), ways, self._place.centre, self._place.half, strict=True)
            if way
        )
        return Stance(x - back * ways[0], z - back * ways[1], yaw)

    def step(self, inputs: Inputs | None) -> list[Event]:
        """The balls roll on with no one there, but the computer waits for its audience."""
        if inputs is not None:
            free = self._commands(inputs.pressed)
            doing = self.doing if free else ""
            self.cue.feel(inputs, doing == "aim")
            if doing == "aim":
                self._aim(inputs.pressed)
            elif doing == "place":
                self._carry(inputs)
            elif doing == "watch" and self._computer and next(self._computer, _ENDED) is _ENDED:
                self._computer, self._stroke = None, self._playing()
        if (stroke := self._stroke) and next(stroke, _ENDED) is _ENDED:
            self._stroke = None
        events, self._events = self._events, []
        return events

    def state(self, here: bool) -> State:
        state = self._board | self._balls
        if here:
            cue = self.cue
            state["aim"], state["cue"] = (cue.angle, cue.power, cue.side, cue.top), cue.gap
            state["thinking"], state["asking"] = int(self._thinking), self.asking
            state["hand"] = self.frame.in_hand
            if self.course:
                state |= self.course.state()
        return state

    def summary(self) -> dict[str, Any]:
        return {
            "winner": self.frame.winner,
            "scores": list(self._board[f"score.{self.name}"][:2]),
            "frames": list(self._won),
            "strokes": self.strokes,
            "fouls": self._fouls,
            "best_run": self._best_run,
        }

    def problems(self) -> list[str]:
        if self._checked[0] is not self.frame:
            self._checked = self.frame, frame_problems(self.frame)
        rolling = misplaced(self.frame.table, self._lying) if self._stroke else []
        return [f"On the {self.name} table: {problem}" for problem in self._checked[1] + rolling]

    # The frame

    def _tell(self, kind: str, **data: Any) -> None:
        self._events.append(Event(kind, {"table": self.name, **data}))

    def _show(self, balls: Balls) -> None:
        self._lying, self._balls = balls, {self._keys[name]: point for name, point in balls.items()}

    def _take(self, frame: Frame) -> None:
        self.frame, self._board = frame, board(frame, self._won)
        self._show(frame.balls)

    def _is_computer(self, player: int) -> bool:
        return self._against_computer and player == COMPUTER

    def _set_up(self, mode: str) -> None:
        """A new rack, or the exercise's layout."""
        if self.course and self.course.over:
            self.course, mode, self.finished = None, "practice", self.finished + 1
        breaker = self._breaker if mode == "match" else 0
        frame = self.course.frame() if self.course else racked(self.name, mode, self._chance, breaker)
        self._tell("rack", mode=frame.mode)
        self.resume(frame)

    def resume(self, frame: Frame) -> None:
        """Plays on from this position. Whatever was under way is dropped."""
        self._stroke: Iterator[None] | None = None
        self._passed = False
        self._take(frame)
        self._address()

    def _address(self) -> None:
        frame, course = self.frame, self.course
        self._placing, self._thinking = bool(frame.in_hand) and not frame.opening, False
        self._computer: Iterator[None] | None = None
        self.cue.reset(self._usual_power)
        if frame.winner >= 0:
            return
        if course and course.demonstrating:
            self._computer = self._performing(course.exercise.solution, n.READING_TIME)
        elif self._is_computer(frame.player):
            self._computer = self._planning()
        self.cue.turn(course.exercise.facing if course else natural_aim(frame))
        self._tell("address", angle=self.cue.angle, player=frame.player)

    @property
    def _usual_power(self) -> float:
        return n.BREAK_POWER[self.name] if self.frame.opening else n.FIRST_POWER

    # The person

    def _commands(self, pressed: frozenset[str]) -> bool:
        """Whether play goes on in this step."""
        self._asked_for += n.DT
        command = next((name for name in ("rerack", "mode") if name in pressed), "")
        if "back" in pressed:
            if not self.asking:
                self._tell("leave")
            self.asking = ""
        elif command and command != self.asking and "confirm" not in pressed and self._would_lose(command):
            self.asking, self._asked_for = command, 0.0
        elif command or ("confirm" in pressed and (self.asking or self.frame.winner >= 0)):
            self._start_again((command or self.asking) == "mode")
        elif self.course and "next" in pressed:
            self.course.go_on()
            self._set_up("lesson")
        elif self.asking and self._asked_for >= n.ASK_TIME:
            self.asking = ""
        else:
            return not self.asking
        return False

    def _would_lose(self, command: str) -> bool:
        if self.course:
            return command == "mode"
        begun = bool(self._stroke) or not self.frame.opening
        return self.frame.mode == "match" and begun and self.frame.winner < 0

    def _start_again(self, other_mode: bool) -> None:
        self.asking, mode = "", self.frame.mode
        if other_mode:
            self.course, mode = None, "match" if mode == "practice" else "practice"
        elif self.course and self._passed:
            self.course.go_on()
        self._set_up(mode)

    def _aim(self, pressed: frozenset[str]) -> None:
        if "reset" in pressed:
            self.cue.reset(self._usual_power)
        elif "shoot" in pressed:
            self._stroke = self._playing()
        elif "hand" in pressed and self.frame.mode == "practice":
            self._placing = True
            self._take(replace(self.frame, in_hand="table"))
        elif "hand" in pressed and self.frame.in_hand:
            self._placing = True
        elif "hand" in pressed:
            self._tell("refused", what="hand")

    def _carry(self, inputs: Inputs) -> None:
        if wanted := pair(inputs, "place"):
            self._move_cue_ball(wanted)
        if inputs.pressed & _PUTS_DOWN:
            self._put_down()
            self.cue.turn(natural_aim(self.frame))
            self.enter()

    def _move_cue_ball(self, wanted: Point) -> None:
        if (point := placed(self.frame, wanted)) != self.frame.balls[CUE]:
            self._take(replace(self.frame, balls={**self.frame.balls, CUE: point}))

    def _put_down(self) -> None:
        self._placing = False
        self._tell("place", point=list(self.frame.balls[CUE]))

    # The computer

    def _planning(self) -> Iterator[None]:
        planner = Planner(self.frame.table, self.frame, self._level, self._chance.getrandbits(32))
        self._thinking = True
        while (stroke := planner.step()) is None:
            if planner.leaning is not None:
                self.cue.angle = turned(self.cue.angle, planner.leaning)
            yield
        self._thinking = False
        yield from self._performing(stroke, 0.0)

    def _performing(self, stroke: Stroke, pause: float) -> Iterator[None]:
        yield from _waiting(pause)
        if stroke.place and self.frame.in_hand:
            (x, y), (to_x, to_y) = self.frame.balls[CUE], stroke.place
            for share in shares(n.PLACE_TIME):
                self._move_cue_ball((eased(x, to_x, share), eased(y, to_y, share)))
                yield
        if self._placing or stroke.place:
            self._put_down()
        yield from self.cue.lining_up(stroke)

    # The stroke

    def _playing(self) -> Iterator[None]:
        cue, frame, last = self.cue, self.frame, self._last
        yield from cue.swinging()
        velocity, spin = strike(frame.table, cue.angle, n.stroke_speed(cue.power), cue.side, cue.top)
        shot = simulate(frame.table, frame.balls, velocity, spin)
        self.strokes += 1
        number = last.number = last.number + 1
        self._tell(
            "strike",
            number=number,
            layout={name: list(point) for name, point in frame.balls.items()},
            velocity=list(velocity),
            spin=list(spin),
            duration=shot.duration,
            player=frame.player,
            power=cue.power,
            opening=frame.opening,
        )
        coming = shot.events[::-1]
        for step in range(math.ceil((shot.duration + n.SETTLE_TIME) * n.RATE)):
            seconds = step * n.DT
            if last.number == number:
                last.seconds = min(seconds, shot.duration)
            cue.follow_through(seconds)
            self._show(shot.positions_at(seconds))
            while coming and coming[-1].time <= seconds:
                contact = coming.pop()
                facts = {"speed": contact.speed, "point": list(contact.point), "names": list(contact.names)}
                self._tell(contact.kind, **facts)
            yield
        if self.course:
            self._passed = self.course.mark(shot)
            yield from _waiting(n.RESULT_TIME)
            self._start_again(other_mode=False)
        else:
            self._conclude(shot)

    def _conclude(self, shot: Shot) -> None:
        before, verdict = self.frame, judge(self.frame, shot)
        after, match = verdict.frame, before.mode == "match"
        call_out(before, shot, verdict, self._tell)
        self._fouls += bool(verdict.foul)
        if not self._is_computer(before.player):
            self._best_run = max(self._best_run, before.run + verdict.points)
            for name in badges(before, shot, verdict):
                self._tell("badge", name=name, player=before.player)
        if after.winner >= 0:
            self.asking, self.finished = "", self.finished + 1
            if match:
                self._won[after.winner] += 1
                self._breaker = 1 - self._breaker
                if not self._is_computer(after.winner):
                    self._tell("badge", name="winner", player=after.winner)
        elif after.player != before.player or verdict.why == "tie":
            computer = self._is_computer(after.player)
            self._tell("turn", player=after.player, in_hand=bool(after.in_hand), computer=computer)
        self._take(after)
        self._address()


def _waiting(seconds: float) -> Iterator[None]:
    return (None for _ in shares(seconds))
