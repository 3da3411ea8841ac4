"""Drives Club No.9's sim, and makes up shots for its rule books."""

import math
from types import SimpleNamespace

from playset.addon.games.club_no9.sim.frames import Frame
from playset.addon.games.club_no9.sim.game import Game
from playset.addon.games.club_no9.sim.physics import Event
from playset.addon.games.club_no9.sim.referee import frame_problems, judge
from playset.addon.play.rules import Inputs


def made_up(frame, first="", potted=(), cushions=None, moved=None):
    """A shot in which just this happened. Unless told otherwise, the ball first hit reaches a cushion."""
    events = [Event(0.1, "ball", ("cue", first), 1.0, (0.0, 0.0))] if first else []
    cushions = [first or "cue"] if cushions is None else cushions
    events += [Event(0.2, "cushion", (name,), 1.0, (0.0, 0.0)) for name in cushions]
    events += [Event(0.3, "pocket", (name,), 1.0, (0.0, 0.0)) for name in potted]
    final = {name: point for name, point in (frame.balls | (moved or {})).items() if name not in potted}
    return SimpleNamespace(events=events, potted=list(potted), final=final)


def verdict_on(frame, *args, **kwargs):
    verdict = judge(frame, made_up(frame, *args, **kwargs))
    assert not frame_problems(verdict.frame)
    return verdict


def straight_pot(table, name, pocket=2):
    """The cue ball and one other in line with a corner pocket, and the aim along that line."""
    x, y = table.pockets[pocket].mouth
    dx, dy = math.copysign(math.sqrt(0.5), x), math.copysign(math.sqrt(0.5), y)
    balls = {"cue": (x - 0.6 * dx, y - 0.6 * dy), name: (x - 0.3 * dx, y - 0.3 * dy)}
    return balls, math.atan2(dx, dy)


class Visit:
    """Two friends at the pool table, unless the setup says otherwise."""

    def __init__(self, **setup):
        self.game = Game({"seed": 1, "opponent": "friend"} | setup, {})
        self.events = []

    def __getitem__(self, key):
        return self.game.state()[key]

    @property
    def table(self):
        return self.game.tables[self.game.at]

    def lay(self, balls, **fields):
        self.table.resume(Frame(self.game.at, balls, **fields))

    def step(self, *pressed, held=(), steps=1, **values):
        for _ in range(steps):
            self.events += self.game.step(Inputs(frozenset((*held, *pressed)), frozenset(pressed), values))

    def wait(self, *doings, most=6000):
        for _ in range(most):
            if self.game.doing not in doings:
                return
            self.step()
        raise AssertionError(f"Still at {self.game.doing}.")

    def shoot(self, angle, power, side=0.0, top=0.0):
        self.table.cue.side, self.table.cue.top = side, top
        self.step("shoot", aim=angle, power=power - self["aim"][1])
        self.wait("roll")

    def told(self, kind):
        return [event.data for event in self.events if event.kind == kind]
