"""What the robot does next. Every step the first thing that applies wins, and breaks off any other."""

from collections.abc import Callable

from ....play.rules import Event
from . import habits, jobs
from . import numbers as n
from .battery import Battery
from .hand import Hand
from .moves import Move, Moves
from .thing import Thing

JOBS = ("fetch", "stack", "chase")
_LOADS = {"bolt": 0.15, "ball": 0.4, "crate": 1.0}


class Mind:
    def __init__(self, do: Moves, hand: Hand, battery: Battery, practice: int) -> None:
        self.do, self._hand, self._battery = do, hand, battery
        self.doing = ""
        self.done: dict[str, int] = dict.fromkeys(JOBS, 0)
        self._practice = practice
        self._bolt: Thing | None = None
        self._move: Move[None] | None = None
        self._holding: Thing | None = None
        self._docked = False  # it went to the pad or was put there: walking across does not count

    @property
    def charging(self) -> bool:
        return self._docked

    def restart(self) -> None:
        """Whatever it was doing starts afresh."""
        self._move = None

    def step(self) -> list[Event]:
        do, hand, events = self.do, self._hand, []
        if self._holding and self._holding.holder == "hand":
            self.restart()
        doing, start = self._choose()
        if doing != self.doing or self._move is None:
            if do.sliding:
                do.drop()
            do.relax()
            self.doing, self._move = doing, start()
            events += [Event("job", {"job": doing})] * (doing in JOBS)
        do.intent.cells = self._battery.cells
        do.intent.skill = min((self._practice + sum(self.done.values())) / n.PRACTISED, 1.0)
        if next(self._move, True):
            self._docked = doing == "carried" or (self._docked and doing != "recharge")
            self.doing, self._move = "", None
        self._docked = (self._docked or self.doing == "recharge") and habits.on_pad(do)
        if do.finished:
            do.finished = False
            self.done[doing] += 1
            events.append(Event("done", {"job": doing}))
        held = self._holding = do.held
        do.intent.load = _LOADS[held.kind] if held else 0.0
        if held:
            do.intent.jaw = min(held.height * 12, 0.6)
        if self._battery.cells and doing in ("attend", "recharge", "carried"):
            do.intent.look = None if doing == "carried" else hand.sight or do.intent.look
        return events

    def _choose(self) -> tuple[str, Callable[[], Move[None]]]:
        do, hand, battery, doing = self.do, self._hand, self._battery, self.doing
        if hand.dragging == "carry" or doing == "carried":
            return "carried", lambda: habits.carried(do, hand)
        if not battery.cells and not habits.on_pad(do):
            return "asleep", lambda: habits.asleep(do)
        if hand.shove or doing == "stagger":
            return "stagger", lambda: habits.staggering(do, hand)
        if hand.scratching and battery.cells:
            return "scratched", lambda: habits.scratched(do, hand)
        # Even on its last cell it delivers what is already in its mouth.
        if (
            self._docked
            or doing == "recharge"
            or (battery.cells <= n.LOW and not (doing in JOBS and do.held))
        ):
            return "recharge", lambda: habits.recharge(do, battery)
        if job := self._job():
            return job
        if do.held or doing == "tidy":
            return "tidy", do.set_aside
        if hand.point and hand.still < n.ALONE:
            return "attend", lambda: habits.attend(do, hand)
        return "alone", lambda: habits.alone(do)

    def _job(self) -> tuple[str, Callable[[], Move[None]]] | None:
        do, things, doing = self.do, self.do.things, self.doing
        ball, crates, held = things.ball, things.crates, do.held
        bolts = [bolt for bolt in things.bolts if bolt.holder != "hand" and bolt.nest != things.layout.jar]
        if doing != "fetch":
            self._bolt = held if held in bolts else max(bolts, key=lambda bolt: bolt.y, default=None)
        bolt = self._bolt
        piled = any(things.storey(crate) == len(crates) for crate in crates)
        placed = all(crate.asked and crate.holder != "hand" for crate in crates)
        asked: dict[str, Callable[[], Move[None]]] = {}
        if (ball.asked or doing == "chase") and ball.holder != "hand":
            asked["chase"] = lambda: jobs.chase(do)
        if bolt and bolt.holder != "hand":
            asked["fetch"] = lambda: jobs.fetch(do, bolt)
        if placed and (not piled or doing == "stack"):
            asked["stack"] = lambda: jobs.stack(do)
        # It finishes what it has begun, but no job is as pressing as a rolling ball.
        first = [{"bolt": "fetch", "crate": "stack", "ball": "chase"}[held.kind]] if held else []
        order = [doing, *first] if held or ball.speed < 0.15 else ["chase", doing]
        return next(((job, asked[job]) for job in (*order, *asked) if job in asked), None)
