"""A visit to the club: one walks about, and steps up to one activity at a time (activity.py).

Setup: "seed", "table" ("pool", "snooker"), "mode" ("match", "practice", "lesson"), "opponent" ("bot",
"friend"), "level" (1 to 3), "lesson" (0 to 3; on the pool table), "walk" (start at the door) and
"one_frame" (the outcome is "frame" once the frame on "table" is decided). With "tour", a bot that starts
at the door plays each bar game first. Only "seed" is needed.

Inputs:
  walking    values "walk" (right, forward) and "look" (yaw, pitch; up is positive); "use" steps up
  aiming     values "aim" (an angle), "power" (a change) and "spin" (side, top: rates of SPIN_RATE);
             "charge" raises the power from 0 while held; "shoot"; "reset" centres the tip and the power;
             "hand" takes the cue ball up, in practice or while it is in hand
  placing    value "place" (x, y); "hand", "use", "charge", "shoot" or "confirm" puts the ball down
  any time   "back"; "rerack" and "mode", which mid-match set `asking` until "confirm" or the same key
             again says yes, or "back" no; "confirm" racks again after a frame; "next" skips an exercise

State:
  doing          "walk", "aim", "place", "roll" (from the swing on) or "watch" (the computer's turn, a
                 demonstration, or a decided frame)
  at, near       the activity one is at, and the one that "use" would start; or ""
  you            x, z, yaw, pitch
  ball.T.NAME    x, y on table T; absent once potted
  frame.T        mode, player, winner (-1 until decided), in hand (0 or 1), and what is on: "break", "open",
                 "solids", "stripes", "black"; "red", "colour" or a colour's name; "any" outside a match
  score.T        two scores (8-ball: balls left; practice: potted, left), the run, and frames won by each
  combo.T        scoring strokes in a row
  groups.pool    each player's "solids" or "stripes", or ""
  badges         the names earned on this visit (referee.BADGES)
  shot           the last stroke's number (0 before any), seconds into it
  At a table:
  aim            angle, power, side, top. The sim turns the cue as a turn starts: see the event `address`
  cue            metres between tip and ball; negative in the follow-through
  hand           where the ball in hand may go: "table", "kitchen", "d", or ""
  thinking       1 while the computer plans
  asking         "rerack", "mode" or ""
  lesson         lesson, exercise (0 is the demonstration), tries, exercises passed in this lesson
  lesson.target  x, y, radius

Events; all but `step` have "table", and a point is [x, y] on it:
  approach, leave    on leaving, `you` jumps to behind the cue, and "look" should go on from there
  step      point (x, z), foot (0 or 1)
  rack      mode
  address   angle, player: a stroke is to be played, and the cue has been turned to a ball that is on
  place     point: the ball in hand is put down
  strike    number, layout, velocity, spin, duration, player, power, opening (it is the break)
  ball, cushion, pocket    speed, point, names
  points    player, points, run, combo, names
  foul      player, points, why: "in_off", "no_hit", "wrong_ball", "wrong_pot", "no_cushion", "weak_break"
  groups    groups, player
  respot    name, point, tie (it is the black, after a tie)
  turn      player, in_hand, computer
  frame     winner, why: "black", "early_black", "foul_on_black", "points" or "cleared" (practice)
  badge     name, player: each once a visit, but those for a break, which come every time
  refused   what ("hand": the ball is not in hand)
  exercise  passed, why, lesson, exercise
  lesson    lesson, passed (a count), last (no lesson follows, and the table goes over to practice)

The bar games (bar/) each describe their own inputs, state and events. There "table" is the game's name.

A bot may read `game.doing`, `.at`, `.walker` (x, z, yaw) and `.tables[name]`: its `.frame` (frames.Frame),
`.cue` (angle, power, side, top) and `.strokes`. referee.py has `legal_targets(frame)` and
`judge(frame, shot)`, racks.py `placed(frame, point)`, numbers.py `stroke_speed(power)` and `power_for`.
"""

import math
from typing import Any

from ....play.rules import Event, Inputs, Models, Setup, State
from . import layout
from . import numbers as n
from .activity import Activity, Stance
from .bar.games import BAR_GAMES
from .table_play import Strokes, TablePlay
from .walking import Walker

USUAL = {"table": "pool", "mode": "match", "opponent": "bot", "level": 2, "lesson": 0, "walk": False}


class Game:
    def __init__(self, setup: Setup, models: Models) -> None:
        setup = USUAL | setup
        self._last = Strokes()
        self.tables = {name: TablePlay(name, setup, self._last) for name in layout.TABLES}
        self.bar = {kind.name: kind(setup, models) for kind in BAR_GAMES}
        self.activities: dict[str, Activity] = {**self.tables, **self.bar}
        self.first = self.tables["pool" if setup["mode"] == "lesson" else setup["table"]]
        self._one_frame = bool(setup.get("one_frame"))
        self.tour = bool(setup.get("tour"))
        self._badges: tuple[str, ...] = ()
        self.at = "" if setup["walk"] else self.first.name
        self.walker = Walker(self.first.leave() if self.at else Stance(*layout.START), models)
        self.near = self._nearest()
        if self.at:
            self.first.enter()

    @property
    def doing(self) -> str:
        return self.activities[self.at].doing if self.at else "walk"

    @property
    def outcome(self) -> str | None:
        return "frame" if self._one_frame and self.first.finished else None

    def step(self, inputs: Inputs) -> list[Event]:
        at, events = self.at, []
        if not at:
            events += self.walker.step(inputs)
            self.near = self._nearest()
            if self.near and "use" in inputs.pressed:
                self.at, self.near = self.near, ""
                events.append(Event("approach", {"table": self.at}))
                self.activities[self.at].enter()
        for name, activity in self.activities.items():
            for event in activity.step(inputs if name == at else None):
                if event.kind == "leave":
                    self.walker.stand(activity.leave())
                    self.at = ""
                    self.near = self._nearest()
                if event.kind != "badge" or self._awarded(event.data["name"]):
                    events.append(event)
        return events

    def _awarded(self, badge: str) -> bool:
        if badge in self._badges:
            return badge in n.BREAK_BADGES
        self._badges += (badge,)
        return True

    def _nearest(self) -> str:
        if self.at:
            return ""
        stance = self.walker.stance
        gap, name = min((activity.distance(stance), name) for name, activity in self.activities.items())
        return name if gap < math.inf else ""

    def swap(self, models: Models) -> None:
        """Tables are fitted to the physics, so only the room and the bar games' props matter."""
        self.walker.furnish(models)
        for game in self.bar.values():
            game.swap(models)

    def state(self) -> State:
        walker = self.walker
        state: State = {
            "doing": self.doing,
            "at": self.at,
            "near": self.near,
            "you": (walker.x, walker.z, walker.yaw, walker.pitch),
            "shot": (self._last.number, self._last.seconds),
            "badges": self._badges,
        }
        for name, activity in self.activities.items():
            state |= activity.state(name == self.at)
        return state

    def summary(self) -> dict[str, Any]:
        """The first table's result, and the other activities' by name. The score is the longest run."""
        results = {name: activity.summary() for name, activity in self.activities.items()}
        score = max(results[name]["best_run"] for name in self.tables)
        return results.pop(self.first.name) | results | {"score": score, "badges": list(self._badges)}

    def problems(self) -> list[str]:
        return [problem for part in (self.walker, *self.activities.values()) for problem in part.problems()]
