"""One visit to a game: its screens and rounds. The operator feeds it events and frames, and draws its HUD."""

import gc
from collections.abc import Callable
from contextlib import ExitStack, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..core.files import write_atomic
from ..jobs.game import Game
from .assets import Assets
from .clock import LONGEST_FRAME
from .controls import Controls
from .desk import Desk
from .hud import screens
from .hud.hud import Hud
from .replay import SUFFIX, Replay
from .round import Playback, Round
from .rules import Event, Rules, Setup
from .sharing import Sharing
from .sound.cues import Sound
from .sound.mixer import Mixer
from .stage.spotlight import Spotlight
from .stage.stage import Stage
from .store import Memory, Settings, Store
from .texts import Translator
from .view import Screen, View

NOTICE_SECONDS = 6.0
_COMING, _COMPILING = "models.coming", "look.coming"
# An artist must see these, even without menus.
_ALWAYS_TOLD = ("problem.kept", "problem.found", _COMING, _COMPILING)
_BLINK = 0.4  # seconds: a shorter wait needs no words
_SEEK_JUMPS, _SEEK_LAST_SECONDS = 30, 3


@dataclass
class Notice:
    key: str  # of a text
    values: dict[str, Any]
    age: float = 0.0


class Session:
    def __init__(
        self,
        game: Game,
        slots: Path,
        store: Store | None = None,
        desk: Desk | None = None,
        replay: Replay | None = None,
        watch: bool = False,
        settings: Settings | None = None,
        live: bool = False,
    ) -> None:
        """With no store it is silent and keeps nothing. `replay` or `watch` skips the title screen."""
        self.game, self.slots, self.store, self.desk = game, slots, store, desk or Desk()
        self.rules: Rules = game.load("sim.rules").RULES
        self.view: View = game.load("view.view").VIEW
        self.settings = settings or (store.settings() if store else Settings())
        self.memory = Memory(self.settings, game.id)
        self._saved_settings = repr(self.settings)
        self.screen: Screen = "loading"
        self.round: Round | Playback | None = None
        self.player = "person"  # or "bot", or "replay"
        self.speed = 1.0
        self.held = False  # a director sets this to stop the round while the picture goes on
        self.best = store.record(game.id) if store else 0
        self.new_best = False
        self.filming = False  # a director then leaves out its buttons
        self.blind_for = 0.0  # seconds for which the window has had no picture, as its shaders compile
        self.notices: list[Notice] = []
        self.leaving = False
        self.featured = ""  # a slot: the visit then opens with a round, and that with a look at its model
        self.spotlight: Spotlight | None = None
        self._opening, self._watch = replay, watch
        self._over_for = 0.0
        self._rehearsed: tuple[str, float] | None = None
        self._kept = True
        self._swapped = False
        self._notes: list[tuple[str, dict[str, Any]]] = [("enter", {})]
        self.controls = Controls(self.settings.bindings(game.id, game.actions))
        self.text = Translator(self.view.texts, lambda: self.settings.language or self.desk.language)
        with ExitStack() as stack:
            self.assets = Assets(game, slots, live=live)
            stack.callback(self.assets.close)
            self.stage = Stage(game.title)
            stack.callback(self.stage.close)
            self.mixer = Mixer(self.view.cues if store else {}, self.settings)
            stack.callback(self.mixer.close)
            self.hud = Hud(self.view.theme, self.text, self.settings, self.mixer.play)
            self.show = self.view.show(self.stage, self.settings)
            self.director = self.view.director(self)
            self.sharing = Sharing(self)
            stack.callback(self.sharing.close)
            stack.callback(gc.unfreeze)
            stack.callback(self._keep_round)
            stack.callback(self._keep_settings)
            self._cleanup = stack.pop_all()

    def close(self) -> None:
        """Safe to call twice. Every part is closed even if one fails."""
        self._cleanup.close()

    # What a director's buttons do

    def home(self, setup: Setup | None = None) -> None:
        self._begin(self._round(setup or self._setup(), "person"), "person", "title")

    def start(self, setup: Setup | None = None, player: str = "person") -> None:
        """Without a setup, the same as the last. The player may also be "bot"."""
        if self.screen in ("pause", "result"):
            self.note("retry")
        played = self._round(setup or self._setup(), player)
        self._begin(played, player, "play")
        self._kept = False
        for kind, data in (*self._notes, ("start", {})):
            played.note(kind, **data)
        self._notes = []

    def watch(self, replay: Replay) -> None:
        self._begin(played := Playback(replay), "replay", "play")
        if replay.remark and not self.filming:
            self._seek(played, replay)
            self.tell("problem.found", reason=replay.remark)

    def pause(self) -> None:
        if self.screen == "play" and self.view.menus and self.round and not self.round.over:
            self.note("pause")
            self.mixer.play(Sound("ui.pause"))  # in a game that has such a cue
            self._go("pause")

    def resume(self) -> None:
        if self.screen == "pause":
            self._go("play")

    def leave(self) -> None:
        self.leaving = True

    def use_slot_models(self, wanted: bool) -> None:
        before, self.assets.use_slots = self.assets.current, wanted
        self.tell("models.built_in" if not wanted else "models.slots" if self.assets.own else "models.none")
        if self.assets.ready and self.assets.current != before:
            self._swap()

    def open_url(self, url: str) -> None:
        self.pause()
        self.note("link", url=url)
        self.desk.open_url(url)

    def save_replay(self) -> None:
        if self.store and self.round:
            path, data = (
                self.store.fresh_path("replays", self.game.id, SUFFIX),
                self.round.replay().to_bytes(),
            )
            if self.attempt(lambda: write_atomic(path, data)):
                self.note("share", what="replay")
                self.sharing.saved(path)

    def tell(self, key: str, **values: Any) -> None:
        """Shows a short message, in place of any other from the same group ("models.…")."""
        if self.view.menus or key in _ALWAYS_TOLD:
            group = key.partition(".")[0]
            others = [n for n in self.notices if group == "problem" or n.key.partition(".")[0] != group]
            self.notices = [*others[-2:], Notice(key, values)]

    def note(self, kind: str, **data: Any) -> None:
        """Keeps what the player did in the local replay. Nothing is sent anywhere."""
        if self.round and self.screen != "title":
            self.round.note(kind, **data)
        else:
            self._notes.append((kind, data))

    def attempt(self, write: Callable[[], object]) -> bool:
        """A full disk must not end the game."""
        try:
            write()
        except OSError as error:
            self.tell("problem.save", reason=error.strerror or str(error))
            return False
        return True

    # What the operator passes on

    def key(self, key: str, down: bool, shift: bool = False) -> None:
        """By Blender's name for the key or mouse button. Repeats of a held key must not be passed."""
        if down and self.spotlight:
            self.spotlight.release()
        if key == "LEFTMOUSE" and self.hud.pointer_button(down) and down:
            return
        if not down:
            self.controls.key(key, False)
            self.hud.key_up(key)
        elif key == "ESC" and (shift or not self.view.menus or self.screen == "loading"):
            self.leave()
        elif key in self.controls.bindings.get("pause", ()) and self.screen in ("play", "pause"):
            (self.pause if self.screen == "play" else self.resume)()
        elif self.hud.key(key, shift) or self._host_key(key):
            return
        elif self.screen == "play":
            self.controls.key(key, True)

    def _host_key(self, key: str) -> bool:
        if any(key in keys for keys in self.controls.bindings.values()) and self.screen == "play":
            return False
        if key == "ESC":
            actions = {"play": self.pause, "pause": self.resume, "result": self.home, "title": self.leave}
            actions[self.screen]()
        elif key == "M" and self.view.cues:
            self.settings.muted = not self.settings.muted
            self.tell("sound.off" if self.settings.muted else "sound.on")
        elif key in ("ONE", "TWO"):
            self.use_slot_models(key == "ONE")
        else:
            return False
        return True

    def point(self, x: float, y: float) -> None:
        """In pixels from the viewport's top left."""
        self.controls.pointer = x, y
        self.hud.pointer_move(x, y)

    def lose_focus(self) -> None:
        if self.player == "person":
            self.pause()
        self.controls.clear()
        self.controls.pointer = None
        self.hud.release()

    def frame(self, seconds: float, width: int, height: int, ui_scale: float = 1.0) -> list[Any]:
        """Moves everything on, and returns the HUD's shapes."""
        seconds = min(seconds, LONGEST_FRAME)
        self.stage.resize(width, height)
        self._poll(seconds)
        events = self._advance(seconds)
        self.hud.begin(self.screen, width, height, ui_scale, seconds)
        if self.blind_for or not (self.round or self.view.menus):
            self.hud.box(self.hud.area.inset(-2), self.view.theme.backdrop, 0)
        if self.round:
            passed = 0.0 if self.screen == "pause" else seconds
            self.stage.tempo = self.speed
            with self.spotlight.over_game(seconds) if self.spotlight else nullcontext():
                self.show.update(self.round.state, events, passed * self.speed, self.screen)
            for sound in self._sounds(self.round.state, events):
                self.mixer.play(sound)
            if not self._presenting:
                self.director.frame(self.hud, events, passed)
            else:
                self.hud.notices_aside = 10.0  # clear of the model
        elif self.view.menus:
            screens.loading(self.hud, self.game.title, self.assets.progress)
        screens.notices(self.hud, self.notices, NOTICE_SECONDS)
        shapes = self.hud.end() + self._rehearse()
        if self.screen == "play":
            self.controls.touch(self.hud.held, self.hud.pressed)
        self.mixer.update(paused=self.screen == "pause")
        if gc.get_count()[1] and self.screen == "play" and self.view.menus:
            gc.freeze()  # what has outlived one collection is not walked again until the next round
        return shapes

    # Inside

    @property
    def _presenting(self) -> bool:
        return bool(self.spotlight and self.spotlight.holding and self.screen == "play")

    def _rehearse(self) -> list[Any]:
        lettering = self.settings.language, self.hud.scale
        if self.filming or lettering == self._rehearsed or (self._rehearsed and self.screen == "play"):
            return []
        self._rehearsed = lettering
        return self.hud.rehearsal(self.view.shouts(self.text))

    def _setup(self) -> Setup:
        return self.round.setup if self.round and self.player != "replay" else self.director.first_setup()

    def _round(self, setup: Setup, player: str) -> Round:
        source = (lambda: self.director.inputs(self.controls.take())) if player == "person" else None
        return Round(self.game.id, self.rules, setup, self.assets.models, source, recorded=self.view.menus)

    def _begin(self, played: Round | Playback, player: str, screen: Screen) -> None:
        self._keep_round()
        self.round, self.player, self.speed = played, player, 1.0
        self._over_for, self.new_best = 0.0, False
        self.show.begin(played.setup)
        if screen == "play":
            # A full collection walks every object of every add-on, which mid-round would take two frames.
            gc.unfreeze()
            gc.collect()
            gc.freeze()
        self._sounds = self.view.sounds(played.setup)
        self.mixer.drop_held()
        self._go(screen)

    def _seek(self, played: Playback, replay: Replay) -> None:
        """The show sees every event on the way, and the last seconds at a pace that lets the dust settle."""
        near = max(0, replay.opens_at - _SEEK_LAST_SECONDS * replay.rate)
        stride = max(1, round(LONGEST_FRAME * replay.rate))
        far = range(0, near, max(stride, near // _SEEK_JUMPS))
        for step in (*far, *range(near, replay.opens_at, stride), replay.opens_at):
            events = played.skip_to(step)
            self.show.update(played.state, events, LONGEST_FRAME, "play")

    def _go(self, screen: Screen) -> None:
        self.screen = screen
        self.controls.clear()
        self.hud.release()
        self._keep_settings()

    def _swap(self) -> None:
        self.show.set_models(self.assets.current)
        self._swapped = True
        if self.round:
            self.round.swap(self.assets.models)

    def _poll(self, seconds: float) -> None:
        for notice in self.notices:
            notice.age += seconds
        self.notices = [notice for notice in self.notices if notice.age < NOTICE_SECONDS]
        self.sharing.poll()
        if self._swapped:  # a frame later, as the new model is awaited and the old one's going is not
            self._swapped = False
            self.stage.library.keep_only([*self.assets.built_in.values(), *self.assets.own.values()])
        if self.assets.pending or not self.round:
            if self.assets.poll() or (self.assets.ready and not self.round):
                self._swap()
            self.mixer.use_files(self.assets.files)
            self.stage.files = self.assets.files
        if self.assets.ready and not self.round and not (self.featured and self.assets.loading):
            self._open()
            if self.assets.loading and not self.filming:
                self.tell(_COMING)
        if self.blind_for > _BLINK and all(notice.key != _COMPILING for notice in self.notices):
            self.tell(_COMPILING)
        lasting = {_COMING: self.assets.loading, _COMPILING: self.blind_for}
        for notice in [notice for notice in self.notices if notice.key in lasting]:
            notice.age = min(notice.age, 1.0)  # it stays for as long as it is true
            if not lasting[notice.key]:
                self.notices.remove(notice)
        self.assets.failures += self.stage.library.failures
        self.stage.library.failures.clear()
        while self.assets.failures:
            slot, reason = self.assets.failures.pop(0)
            self.tell("problem.model", slot=slot, reason=reason)
        while self.assets.news:
            key, values = self.assets.news.pop(0)
            self.notices = [n for n in self.notices if n.values.get("slot") != values["slot"]]  # outdated
            self.tell(key, **values)
        while self.store and self.store.complaints:
            self.tell("problem.other", reason=self.store.complaints.pop(0))
        while self.mixer.complaints:
            key, values = self.mixer.complaints.pop(0)
            self.tell(key, **values)

    def _open(self) -> None:
        if self._opening:
            self.watch(self._opening)
        elif self.featured in self.assets.current:
            self.start(self.view.featuring(self, self.featured))
            self.spotlight = Spotlight(self.stage, self.assets, self.featured, self.settings.reduced_motion)
        elif self._watch or not self.view.menus:
            self.start(player="bot" if self._watch else "person")
        else:
            self.home()

    def _advance(self, seconds: float) -> list[Event]:
        if self.screen != "play" or self.held or self._presenting or not self.round:
            return []
        events = self.round.advance(seconds, self.speed)
        if self.round.over and self.view.menus:
            self._over_for += seconds
            if self._over_for >= self.view.linger:
                self._keep_round()
                self._go("result")
        return events

    def _keep_round(self) -> None:
        """The last round that a person played can always be watched again."""
        played, store = self.round, self.store
        if self._kept or not (
            played and played.steps and store and self.view.menus and self.player == "person"
        ):
            return
        self._kept = True
        score = played.summary.get("score", 0)
        played.note("result", outcome=played.outcome, score=score)
        if played.outcome and score > self.best:
            self.best, self.new_best = score, True
            self.attempt(lambda: store.add_score(self.game.id, score))
        last = store.folder / "replays" / f"{self.game.id}-last{SUFFIX}"
        self.attempt(lambda: write_atomic(last, played.replay().to_bytes()))

    def _keep_settings(self) -> None:
        if (store := self.store) and repr(self.settings) != self._saved_settings:
            self._saved_settings = repr(self.settings)
            self.attempt(lambda: store.save_settings(self.settings))
