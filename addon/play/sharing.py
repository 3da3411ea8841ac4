"""Score cards and films of a round. Workers render them, so play goes on meanwhile."""

from __future__ import annotations

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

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
        self.last: Path | None = None  # the file saved most recently

    @property
    def progress(self) -> float | None:
        """Of the oldest card or film in the making."""
        return self._jobs[0].order.progress if self._jobs else None

    def card(self) -> None:
        if self._session.view.card:
            self._start("card")

    def film(self) -> None:
        self._start("film")

    def saved(self, path: Path) -> None:
        self.last = path
        self._session.tell("share.saved", name=path.name)

    def cancel(self) -> None:
        for job in self._jobs:
            job.order.cancel()

    def poll(self) -> None:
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

    def close(self) -> None:
        self.cancel()
        self._threads.shutdown()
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
        choices = {"language": session.text.language, "look": session.stage.look, "pad": False}
        order = Order(
            kind,
            game=session.game.module,
            slots=session.slots,
            use_slots=session.assets.use_slots,
            settings=asdict(session.settings) | choices,
            replay=replay,
        )
        self._jobs.append(_Job(order, played, replay, self._threads.submit(self._make, order, store)))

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
