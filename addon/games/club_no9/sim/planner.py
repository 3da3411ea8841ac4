"""The computer's thinking: it tries shots on the physics until it has one to play.

It sees pots by geometry, plays each in several ways to see where the cue ball ends, and looks for a safety or
an escape if none is worth the risk. The best ideas are then tried again with a slightly wrong hand, so that
it does not count on a fluke. What it finally plays has a real error in it, by its level.
"""

import itertools
import math
import random
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from . import numbers as n
from .frames import CUE, Frame, Point, Verdict
from .physics import Shot, Table, simulate, squirt, strike
from .physics.motion import GRAVITY
from .potting import Pot, aim, bearing, glancing, is_clear, lines, odds, pots
from .racks import placed
from .referee import judge, legal_targets


class Stroke(NamedTuple):
    place: Point | None  # where the ball in hand goes first
    angle: float
    power: float  # 0 to 1, as on the gauge
    side: float = 0.0
    top: float = 0.0


class Skill(NamedTuple):
    wobble: float  # radians: the usual error of aim, in a gentle stroke
    touch: float  # the usual error of speed, as a share
    top: float  # the most top or back spin that it uses
    side: float
    foresight: float  # how much it cares where the cue ball stops
    miss: float  # what it takes a missed pot to be worth; the bold play few safeties
    patience: int  # the most steps that it thinks for
    smash: float  # m/s, of its break at 8-ball


SKILLS = {
    1: Skill(0.0065, 0.15, 0.4, 0.0, 0.3, 0.05, 60, 6.5),
    2: Skill(0.003, 0.1, 0.8, 0.0, 1.0, -0.3, 110, 8.0),
    3: Skill(0.0009, 0.04, 0.9, 0.5, 1.0, -0.45, 170, 9.0),
}
RIVAL = 0.0014  # the wobble that it expects of an opponent
SNOOKER_HAND = 0.7  # of the wobble: a finer cue, and more care

# What a stroke is worth, beside the chance of the next pot, which is from 0 to 1.
WIN, LOSS, FOUL, POT, POINT, SNOOKERED, DISTANCE = 2.0, -5.0, -1.3, 0.3, 0.035, 0.2, 0.1

# Work is counted in the physics' steps, so that thinking is the same on every machine.
WORK = 36  # in one step of the game
SLICE, SETTING_UP, LOOKING = 8, 4, 10
POTTING, DEFENDING = 0.55, 0.8  # the shares of its patience by which each is over
ESCAPING = 170  # steps that any level will spend to avoid a foul
DOUBTS = ((1, 1), (-1, -1), (1, -1), (-1, 1))  # errors of aim and speed that an idea must stand
GOLDEN = math.pi * (3 - math.sqrt(5))  # turning by this never tries a direction twice

T = TypeVar("T")
Thought = Generator[int, None, T]  # yields the work that it has done


def play(table: Table, balls: dict[str, Point], stroke: Stroke, steps: int | None = None) -> Shot:
    sent = strike(table, stroke.angle, n.stroke_speed(stroke.power), stroke.side, stroke.top)
    return simulate(table, {**balls, CUE: stroke.place or balls[CUE]}, *sent, steps=steps)


@dataclass
class Idea:
    stroke: Stroke
    pot: Pot | None
    chance: float  # that the pot goes in; 1 for any other stroke
    risk: float = 0.0  # that a thin cut misses the ball altogether
    worths: list[float] = field(default_factory=list)  # as meant, and then with each doubt


class Planner:
    """Thinks about one shot at level 1, 2 or 3."""

    def __init__(self, table: Table, frame: Frame, level: int, seed: int) -> None:
        self.potting = ""  # the ball that the stroke is meant to pot, once it is decided
        self._table, self._frame, self._skill = table, frame, SKILLS[level]
        self._wobble = self._skill.wobble * (SNOOKER_HAND if frame.game == "snooker" else 1)
        self._balls, self._targets = dict(frame.balls), legal_targets(frame)
        self._random = random.Random(seed)
        self._ideas: list[Idea] = []
        self._leading: tuple[float, float] | None = None  # a score and an angle
        self._allowed = self._spent = 0
        self._thought = self._think()
        self._stroke: Stroke | None = None

    def step(self) -> Stroke | None:
        """A little more thought; the stroke, with the hand's error in it, once it is decided."""
        self._allowed += WORK
        while not self._stroke and self._spent < self._allowed:
            try:
                self._spent += next(self._thought)
            except StopIteration as end:
                self._stroke = self._off(end.value, self._random.gauss(0, 1), self._random.gauss(0, 1))
        return self._stroke

    @property
    def leaning(self) -> float | None:
        """The aim of the best idea so far, for a cue to drift towards. None while the ball is to be moved."""
        return self._leading[1] if self._leading and not self._frame.in_hand else None

    def _think(self) -> Thought[Stroke]:
        if self._frame.opening and self._frame.game == "pool":
            return self._smash()
        if self._frame.opening and self._frame.mode == "match":
            yield from self._try_all(self._break_offs(), POTTING)
        else:
            seen = yield from self._look()
            yield from self._try_all(self._pots(seen), POTTING)
            if not self._ideas or self._score(self._best()) < POT:
                yield from self._try_all(self._safeties(), DEFENDING)
        if not self._ideas or self._best().worths[0] <= FOUL:
            yield from self._escape()
        return (yield from self._choose())

    def _has_time(self, share: float) -> bool:
        return self._spent < share * self._skill.patience * WORK

    # Ideas

    def _stroke_from(self, cue: Point, angle: float, speed: float, side: float = 0, top: float = 0) -> Stroke:
        return Stroke(
            cue if self._frame.in_hand else None, angle, n.power_for(speed), float(side), float(top)
        )

    def _smash(self) -> Stroke:
        cue = placed(self._frame, (self._random.uniform(-0.3, 0.3), self._table.baulk))
        apex = min((self._balls[name] for name in self._targets), key=lambda point: point[1])
        return self._stroke_from(cue, bearing(cue, apex), self._skill.smash, top=-0.15)

    def _break_offs(self) -> Iterator[Idea]:
        """Thin off a back corner of the pack, and round the table to baulk."""
        uniform, hand = self._random.uniform, self._random.choice((-1, 1))
        corner = max((self._balls[name] for name in self._targets), key=lambda point: hand * point[0])
        while True:
            cue = placed(self._frame, (hand * uniform(0.1, 0.22), self._table.baulk))
            angle = glancing(self._table, cue, corner, hand * uniform(0.55, 0.85))
            side = hand * uniform(0, self._skill.side)
            yield Idea(self._stroke_from(cue, angle - squirt(side), uniform(1.7, 2.8), side, 0.3), None, 1)

    def _places(self) -> list[Point]:
        """Where the cue ball might be played from: in hand, behind the easiest balls, at a slight angle."""
        frame, table = self._frame, self._table
        if not frame.in_hand:
            return [self._balls[CUE]]
        if frame.in_hand != "table":
            half = table.d_radius or table.width / 2.4
            return [placed(frame, (half * third / 3, table.baulk)) for third in range(-3, 4)]
        easiest = sorted(
            (-line.slack, line)
            for name in self._targets
            for line in lines(table, self._balls[name])
            if is_clear(table, self._balls, self._balls[name], line.end, name)
        )
        behind = [(line.ghost, bearing(line.end, line.ghost)) for _, line in easiest[:4]]
        return [
            placed(frame, (x + 0.28 * math.sin(back + turn), y + 0.28 * math.cos(back + turn)))
            for (x, y), back in behind
            for turn in (-0.3, 0.3)
        ] or [self._balls[CUE]]

    def _look(self) -> Thought[list[Pot]]:
        """The few pots worth thinking about."""
        seen: list[Pot] = []
        for cue in self._places():
            seen += itertools.islice(pots(self._table, self._balls, self._targets, cue, self._wobble), 4)
            yield LOOKING + len(self._targets)
        seen.sort(reverse=True)
        return [pot for pot in seen[:6] if pot.chance > max(0.03, 0.7 * seen[0].chance)]

    def _pots(self, seen: list[Pot]) -> Iterator[Idea]:
        """Each pot plainly; then by turns in some new way, and in nearly the best way so far."""
        skill, uniform = self._skill, self._random.uniform
        for pot in seen:
            yield self._potting(pot, 1.2 * self._least_speed(pot), 0, 0.3)
        for pot in itertools.cycle(seen):
            for _ in range(2):
                least = self._least_speed(pot)
                speed = least * (max(1.5, 4.5 / least) ** uniform(0, 1))
                side = self._random.choice((0, 0, -1, 1)) * skill.side
                yield self._potting(pot, speed, side, uniform(-skill.top, skill.top))
            if (best := self._best()).pot:
                top = min(skill.top, max(-skill.top, best.stroke.top + uniform(-0.2, 0.2)))
                speed = max(
                    self._least_speed(best.pot), n.stroke_speed(best.stroke.power) * uniform(0.8, 1.2)
                )
                yield self._potting(best.pot, speed, best.stroke.side, top)

    def _least_speed(self, pot: Pot) -> float:
        """With enough in hand for a timid stroke. A ball keeps 5/7 of its speed when it starts to roll."""
        slowing = 2 * self._table.rolling * GRAVITY
        contact = 1.4 * math.sqrt(slowing * (pot.line.run + 0.12)) / pot.fullness
        return (1.25 + 2 * self._skill.touch) * math.sqrt(contact**2 + slowing * pot.reach)

    def _potting(self, pot: Pot, speed: float, side: float, top: float) -> Idea:
        speed, top = min(speed, n.HARDEST), top * math.sqrt(1 - side * side)
        angle = aim(self._table, pot, self._balls[pot.ball], speed, side, top)
        stroke = self._stroke_from(pot.cue, angle, speed, side, top)
        wobble, thickness = self._wobble_of(stroke), 1 - math.sqrt(max(0.0, 1 - pot.fullness**2))
        risk = math.erfc(2 * self._table.radius * thickness / (wobble * pot.reach * math.sqrt(2))) / 2
        return Idea(stroke, pot, odds(self._table, pot.line, pot.reach, pot.fullness, wobble), risk)

    def _safeties(self) -> Iterator[Idea]:
        """Off any part of a ball that can be seen, at any gentle pace."""
        table, cue, hits = self._table, self._places()[0], []
        for name in sorted(self._targets, key=lambda name: math.dist(cue, self._balls[name]))[:8]:
            far = math.dist(cue, self._balls[name])
            for offset in (-0.8, -0.5, 0, 0.5, 0.8):
                angle = glancing(table, cue, self._balls[name], offset)
                reach = far - 2 * table.radius * math.sqrt(1 - offset * offset)
                end = cue[0] + reach * math.sin(angle), cue[1] + reach * math.cos(angle)
                if is_clear(table, self._balls, cue, end, name):
                    hits.append((angle, far))
        self._random.shuffle(hits)
        for angle, far in hits * 3:
            speed = (0.45 + 0.25 * far) * 3 ** self._random.random()
            yield Idea(self._stroke_from(cue, angle, speed, top=0.3), None, 1)

    def _escape(self) -> Thought[None]:
        """Looks all round for ways off the cushions, following each only as far as the first ball."""
        cue, start = self._places()[0], self._random.uniform(0, math.tau)
        for turn in itertools.count():
            if not self._has_time(DEFENDING) and (self._ideas and self._best().worths[0] > FOUL):
                return
            if self._spent > ESCAPING * WORK:
                return
            speed = self._table.length * self._random.uniform(0.5, 0.9)
            stroke = self._stroke_from(cue, (start + turn * GOLDEN) % math.tau, speed, top=0.4)
            shot = play(self._table, self._balls, stroke, steps=0)
            while len(shot.events) < 4 and all(event.kind == "cushion" for event in shot.events):
                if shot.advance(events=1):
                    break
            yield SETTING_UP + shot.steps
            if shot.events and shot.events[-1].names[-1] in self._targets:
                for turned in (0.0, -0.006, 0.006):  # one of these is nearer the ball's middle
                    yield from self._try(Idea(stroke._replace(angle=stroke.angle + turned), None, 1))

    # Weighing them

    def _wobble_of(self, stroke: Stroke) -> float:
        """Force and spin both cost accuracy."""
        force = n.stroke_speed(stroke.power) / n.HARDEST
        return self._wobble * (0.8 + force + 0.6 * abs(stroke.side) + 0.15 * abs(stroke.top))

    def _off(self, stroke: Stroke, aim_error: float, speed_error: float) -> Stroke:
        """The stroke as a hand plays it that is out by so many of its usual errors."""
        speed = n.stroke_speed(stroke.power) * math.exp(speed_error * self._skill.touch)
        angle = stroke.angle + aim_error * self._wobble_of(stroke)
        return stroke._replace(angle=angle, power=n.power_for(speed))

    def _try_all(self, ideas: Iterator[Idea], share: float) -> Thought[None]:
        for idea in ideas:
            yield 2 * SETTING_UP if idea.pot else 1
            yield from self._try(idea)
            if not self._has_time(share):
                return

    def _try(self, idea: Idea) -> Thought[None]:
        idea.worths.append((yield from self._outcome(idea.stroke)))
        self._ideas.append(idea)
        self._leading = max(self._leading or (-math.inf, 0.0), (self._score(idea), idea.stroke.angle))

    def _outcome(self, stroke: Stroke) -> Thought[float]:
        shot = play(self._table, self._balls, stroke, steps=0)
        yield SETTING_UP
        while not shot.done:
            before = shot.steps
            shot.advance(steps=SLICE)
            yield shot.steps - before
        verdict = judge(self._frame, shot)
        worth = self._worth(verdict)
        yield LOOKING + (0 if verdict.foul else len(legal_targets(verdict.frame)) // 2)
        return worth

    def _worth(self, verdict: Verdict) -> float:
        after, table = verdict.frame, self._table
        if after.winner >= 0:
            # The last black is still there to be potted, even in a frame that is lost.
            return WIN if after.winner == self._frame.player else POT if verdict.points else LOSS
        if verdict.foul:
            return FOUL - POINT * verdict.penalty
        cue, targets = after.balls[CUE], legal_targets(after)
        if verdict.points:
            # It looks for easier pots than it needs, since the cue ball will not stop just where it should.
            left = itertools.islice(pots(table, after.balls, targets, cue, max(RIVAL, self._wobble)), 2)
            position = sum(share * _promise(pot) for share, pot in zip((0.9, 0.15), left, strict=False))
            foresight = self._skill.foresight
            return POT + POINT * verdict.points + foresight * position + (1 - foresight) / 2
        if best := next(pots(table, after.balls, targets, cue, RIVAL), None):
            return DISTANCE * (best.reach / table.length - 1) - 0.9 * best.chance
        seen = any(is_clear(table, after.balls, cue, after.balls[name], name) for name in targets)
        return 0.0 if seen else SNOOKERED

    def _score(self, idea: Idea) -> float:
        worth = sum(idea.worths) / len(idea.worths)
        if not idea.pot:  # a pot that was not meant is no plan
            return min(worth, SNOOKERED)
        if idea.worths[0] < POT:  # nor is a miss that happens to run safe
            return min(worth, self._skill.miss) - POT
        return idea.chance * worth + (1 - idea.chance) * min(worth, self._skill.miss) + idea.risk * FOUL

    def _best(self) -> Idea:
        return max(self._ideas, key=self._score)

    def _choose(self) -> Thought[Stroke]:
        """Doubts whichever idea is best, until one has stood every doubt and is still the best."""
        if not self._ideas:
            cue = self._places()[0]
            return self._stroke_from(cue, bearing(cue, self._balls[self._targets[0]]), 2.0)
        while len((best := self._best()).worths) <= len(DOUBTS) and self._has_time(1):
            aim_error, speed_error = DOUBTS[len(best.worths) - 1]
            # A pot's chance already counts the larger errors of aim.
            stroke = self._off(best.stroke, aim_error * (0.2 * best.chance if best.pot else 1.3), speed_error)
            best.worths.append((yield from self._outcome(stroke)))
        best = max(self._ideas, key=lambda idea: self._score(idea) + 0.04 * len(idea.worths))
        self.potting = best.pot.ball if best.pot else ""
        return best.stroke


def _promise(pot: Pot) -> float:
    """A pot with a little angle leaves a way to the ball after it."""
    return pot.chance * (1 - 0.8 * abs(pot.fullness - 0.92) ** 1.5 - 0.06 * (pot.fullness > 0.995))
