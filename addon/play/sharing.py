"""Score cards, films and baked scenes of a round. Workers make them, so play goes on meanwhile."""

from __future__ import annotations

import json
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.files import write_atomic
from ..core.findings import Refusal
from ..jobs.workers import Cancelled
from .film.order import Order
from .replay import SUFFIX
from .store import Store

if TYPE_CHECKING:
    from .session import Session

_PLACES = {"card": ("cards", ".png"), "film": ("films", ".mp4")}


@dataclass
class _Job:
    order: Order
    round: object
    replay: bytes
    saved: Future[Path]


class Sharing:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._jobs: list[_Job] = []
        self._threads = ThreadPoolExecutor(2)  # so that a card need not wait for a film
        self._baker = ThreadPoolExecutor(1)
        self._bakes: dict[tuple[object, int | None], tuple[Order, Future[bytes]]] = {}  # by round and shot
        self._baking: list[tuple[object, int | None]] = []  # those not yet seen to end
        self.last: Path | None = None  # the file saved most recently

    @property
    def progress(self) -> float | None:
        """Of the oldest card, film or scene in the making."""
        return next((order.progress for order in self._orders()), None)

    def card(self) -> None:
        if self._session.view.card:
            self._start("card")

    def film(self) -> None:
        self._start("film")

    def bake(self, shot: int | None = None) -> None:
        """The round, or one shot of it counted from 1. The scene is added once play has been left."""
        if not (played := self._session.round):
            return
        if (wanted := (played, shot)) not in self._bakes:
            order = self._order("bake", replay=played.replay().to_bytes(), shot=shot)
            self._bakes[wanted] = order, self._baker.submit(order.run)
            self._baking.append(wanted)
        elif wanted not in self._baking:
            self._session.tell("share.baked")

    def hand_over(self) -> list[tuple[Order, Future[bytes]]]:
        """The bakes, finished or not, which `close` then leaves alone."""
        bakes, self._bakes, self._baking = self._bakes, {}, []
        return list(bakes.values())

    def saved(self, path: Path) -> None:
        self.last = path
        self._session.tell("share.saved", name=path.name)

    def cancel(self) -> None:
        for order in self._orders():
            order.cancel()

    def poll(self) -> None:
        for wanted in [wanted for wanted in self._baking if self._bakes[wanted][1].done()]:
            self._baking.remove(wanted)
            if not (error := self._bakes[wanted][1].exception()):
                self._session.tell("share.baked")
                continue
            del self._bakes[wanted]
            if not isinstance(error, Cancelled):
                self._session.tell("share.failed", reason=str(error))
        for job in [job for job in self._jobs if job.saved.done()]:
            self._jobs.remove(job)
            try:
                path = job.saved.result()
            except Cancelled:
                continue
            except (Refusal, OSError) as error:
                self._keep_replay(job)
                self._session.tell("share.failed", reason=str(error))
            else:
                self._session.note("share", what=job.order.kind)
                self.saved(path)
                for slot, reason in job.order.fallbacks:
                    self._session.tell("problem.model", slot=slot, reason=reason)

    def close(self) -> None:
        self.cancel()
        self._threads.shutdown()
        self._baker.shutdown(wait=bool(self._baking))
        jobs, self._jobs = self._jobs, []
        for job in jobs:
            if job.saved.exception():
                self._keep_replay(job)

    def _start(self, kind: str) -> None:
        session = self._session
        played, store = session.round, session.store
        if not (played and store) or any(j.order.kind == kind and j.round is played for j in self._jobs):
            return
        replay = played.replay().to_bytes()
        order = self._order(kind, replay=replay)
        self._jobs.append(_Job(order, played, replay, self._threads.submit(self._make, order, store)))

    def _orders(self) -> list[Order]:
        return [job.order for job in self._jobs] + [self._bakes[wanted][0] for wanted in self._baking]

    def _order(self, kind: str, **details: Any) -> Order:
        session = self._session
        choices = {"language": session.text.language, "look": session.stage.look, "pad": False}
        # A file that was broken during play has left its last good model there, and only play knows of that.
        played = json.loads(
            json.dumps({n: vars(asset) for n, asset in session.assets.own.items()}, default=str)
        )
        return Order(
            kind,
            game=session.game.module,
            slots=session.slots,
            use_slots=session.assets.use_slots,
            played=None if session.assets.loading else played,
            settings=asdict(session.settings) | choices,
            **details,
        )

    def _make(self, order: Order, store: Store) -> Path:
        data = order.run()
        folder, suffix = _PLACES[order.kind]
        path = store.fresh_path(folder, self._session.game.id, suffix)
        write_atomic(path, data)
        return path

    def _keep_replay(self, job: _Job) -> None:
        """What was not made can still be made from this."""
        if store := self._session.store:
            name = self._session.game.id
            self._session.attempt(lambda: write_atomic(store.fresh_path("replays", name, SUFFIX), job.replay))
