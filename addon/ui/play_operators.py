"""Play, Watch, Open Replay, Bake to Timeline and Recover Unsaved Work."""

import gc
from pathlib import Path
from typing import TYPE_CHECKING, Any

import bpy
from bpy.props import BoolProperty, FloatProperty, IntProperty, StringProperty
from bpy.types import Event, Operator

from ..core.refusal import Refusal
from ..play import BAKE_FPS
from . import playing, task
from .preferences import browsing_start, player_folder, slots_folder
from .session import listing, session, show
from .task import Task, TaskOperator
from .untyped import ARGUMENT, Context, blender

if TYPE_CHECKING:
    from ..jobs.game import Game
    from ..play.host.recovery import Copy

TICK_SECONDS = 1 / 250  # the display's refresh sets the real pace
GUARD_SECONDS = 0.1


def game_named(name: str) -> "Game":
    from ..games import GAMES

    for game in GAMES:
        if game.id == name:
            return game
    raise Refusal(f'There is no game "{name}" to play.', f"The games are: {', '.join(g.id for g in GAMES)}.")


def _can_play(cls: Any, context: Context) -> bool:
    if bpy.app.background or not context.window_manager.windows:
        cls.poll_message_set("Play needs a window")
    elif playing.visit:
        cls.poll_message_set("A game is already being played")
    elif bpy.app.is_job_running("RENDER") or bpy.app.is_job_running("OBJECT_BAKE"):
        cls.poll_message_set("Wait for the render or bake to end")
    else:
        return True
    return False


class PLAYSET_OT_play(Operator):
    """Play in the viewport. Shift+Esc returns to your file, which stays as it is"""

    bl_idname = "playset.play"
    bl_label = "Play"

    game: StringProperty(name="Game", options=ARGUMENT)
    slot: StringProperty(name="Slot", description="Start with a look at its model", options=ARGUMENT)
    watch: BoolProperty(name="Watch", description="The game's bot plays", options=ARGUMENT)
    replay: StringProperty(name="Replay", description="A replay file to show", options=ARGUMENT)
    picked: StringProperty(description="A file or folder that the game asked for", options=ARGUMENT)
    guard: BoolProperty(description="Only keep shortcuts from firing in another window", options=ARGUMENT)

    @classmethod
    def description(cls, context: Context, properties: Any) -> str:
        if properties.slot:
            return "Start a round with this model in front of the camera. Shift+Esc returns to your file"
        return "Watch the game's bot play a round" if properties.watch else cls.__doc__ or ""

    @classmethod
    def poll(cls, context: Context) -> bool:
        return bool(playing.visit) or _can_play(cls, context)  # execute refuses a second game

    def execute(self, context: Context) -> set[Any]:
        if self.guard and playing.visit:
            return self._listen(context.window, GUARD_SECONDS)
        windows = list(context.window_manager.windows)
        window = next(w for w in (context.window, *windows) if w and not w.screen.is_temporary)
        gc.freeze()  # until play ends: loading a game would walk every add-on's objects several times
        try:
            self._begin(window)
        except Exception as error:
            gc.unfreeze()
            self.report({"ERROR"}, playing.explain("The game", error))
            return {"CANCELLED"}
        for other in windows:
            if other != window:
                with blender.context.temp_override(window=other):
                    blender.ops.playset.play(guard=True)
        return self._listen(window, TICK_SECONDS)

    def _begin(self, window: Any) -> None:
        if playing.visit:
            raise Refusal("A game is already being played.")
        from ..games import GAMES
        from ..play.host.visit import Visit
        from ..play.replay import read_replay
        from ..play.store import Store

        replay = read_replay(Path(bpy.path.abspath(self.replay))) if self.replay else None
        chosen = self.game or next((game.id for game in GAMES if game.id == listing().game), GAMES[0].id)
        game = game_named(replay.game if replay else chosen)
        picked = Path(bpy.path.abspath(self.picked)).absolute() if self.picked else None
        store = Store(player_folder())
        playing.visit = Visit(window, game, slots_folder(), store, replay, self.watch, picked)
        playing.visit.session.featured = self.slot

    def _listen(self, window: Any, seconds: float) -> set[Any]:
        manager = blender.context.window_manager
        self._visit, self._timer = playing.visit, manager.event_timer_add(seconds, window=window)
        playing.timers.append(self._timer)
        with blender.context.temp_override(window=window):
            manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> set[Any]:
        visit = self._visit
        if not visit or visit.closed:
            playing.drop_timer(self._timer)
            return {"FINISHED", "PASS_THROUGH"}
        try:
            if not self.guard or event.type == "ESC":
                visit.take(event)
            if visit.session.leaving:
                from .baking import take_over

                take_over(visit.session.sharing.hand_over())
                self._end()
                _go_on(visit)
                return {"FINISHED"}
        except Exception as error:
            self.report({"ERROR"}, playing.explain(visit.session.game.title, error))
            self._end()
            return {"CANCELLED"}
        # Blender's own timers end its reports and animations. Nothing else gets past.
        return {
            "PASS_THROUGH" if event.type.startswith("TIMER") and event.type != "TIMER" else "RUNNING_MODAL"
        }

    def cancel(self, context: Context) -> None:
        if self.guard:  # another window was closed
            playing.drop_timer(self._timer)
        else:
            self._end()

    def _end(self) -> None:
        playing.drop_timer(self._timer)
        if playing.visit is self._visit:
            playing.leave()


def _go_on(visit: Any) -> None:
    """Opens the file browser that the player left for."""
    if not visit.next:
        return
    (what, detail), game = visit.next, visit.session.game.id
    with blender.context.temp_override(window=visit.window, area=visit.window.screen.areas[0]):
        playing.expect_return(game)
        if what == "fill":
            show(game, detail)
            blender.ops.playset.fill_from_file("INVOKE_DEFAULT", game=game, slot=detail, then_play=True)
        elif what == "pick":
            blender.ops.playset.pick_file("INVOKE_DEFAULT", label=detail)
        else:
            blender.ops.playset.open_replay("INVOKE_DEFAULT", then_play=True)


class PLAYSET_OT_pick_file(Operator):
    """Go back to the game with this file, or with the open folder if no file is selected"""

    bl_idname = "playset.pick_file"
    bl_label = "Open in Game"
    bl_options = {"INTERNAL"}

    filepath: StringProperty(subtype="FILE_PATH", options=ARGUMENT)
    label: StringProperty(description="What the game asks for", options=ARGUMENT)

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        layout.label(text=self.label, translate=False)
        layout.label(text="Select no file to open the folder.")

    def invoke(self, context: Context, event: Event) -> set[Any]:
        self.filepath = browsing_start()
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def execute(self, context: Context) -> set[Any]:
        playing.come_back(self.filepath)
        return {"FINISHED"}

    def cancel(self, context: Context) -> None:
        playing.come_back()


def _browse_replays(operator: Any, context: Context) -> set[Any]:
    from ..play.replay import SUFFIX

    operator.filter_glob = f"*{SUFFIX}"
    folder = player_folder() / "replays"
    operator.directory = str(folder) if folder.is_dir() else browsing_start()
    context.window_manager.fileselect_add(operator)
    return {"RUNNING_MODAL"}


class PLAYSET_OT_open_replay(Operator):
    """Watch a saved round"""

    bl_idname = "playset.open_replay"
    bl_label = "Open Replay"

    filepath: StringProperty(subtype="FILE_PATH", options=ARGUMENT)
    directory: StringProperty(subtype="DIR_PATH", options=ARGUMENT)
    filter_glob: StringProperty(options=ARGUMENT)
    then_play: BoolProperty(description="Go back to the game if no file is chosen", options=ARGUMENT)

    @classmethod
    def poll(cls, context: Context) -> bool:
        return _can_play(cls, context)

    def invoke(self, context: Context, event: Event) -> set[Any]:
        return self.execute(context) if self.filepath else _browse_replays(self, context)

    def execute(self, context: Context) -> set[Any]:
        try:
            blender.ops.playset.play(replay=self.filepath)
        except RuntimeError as error:
            self.report({"ERROR"}, str(error).removeprefix("Error: ").strip())
            return {"CANCELLED"}
        return {"FINISHED"}

    def cancel(self, context: Context) -> None:
        if self.then_play:
            playing.come_back()


class PLAYSET_OT_bake(TaskOperator, Operator):
    """Turn a round into a new scene of ordinary keyframes, with its camera and lights"""

    bl_idname = "playset.bake"
    bl_label = "Bake to Timeline"

    filepath: StringProperty(subtype="FILE_PATH", options=ARGUMENT)
    directory: StringProperty(subtype="DIR_PATH", options=ARGUMENT)
    filter_glob: StringProperty(options=ARGUMENT)
    game: StringProperty(description="Its bot plays a round, in place of a replay", options=ARGUMENT)
    seed: IntProperty(name="Seed", description="Of the bot's round", default=1, options={"SKIP_SAVE"})
    start: FloatProperty(name="Start", description="In seconds", min=0, options={"SKIP_SAVE"})
    end: FloatProperty(
        name="End", description="In seconds. 0 is the round's end", min=0, options={"SKIP_SAVE"}
    )
    fps: IntProperty(name="Frame Rate", default=BAKE_FPS, min=4, max=120)

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        layout.use_property_split = True
        for name in ("seed", "start", "end", "fps")[not self.game :]:
            layout.prop(self, name)
        layout.label(text="Times are in seconds. End 0 takes it all.")

    def invoke(self, context: Context, event: Event) -> set[Any]:
        from .baking import from_play

        if self.filepath or from_play:
            return self.execute(context)
        if self.game:
            self.seed = session().seed
            return context.window_manager.invoke_props_dialog(self, confirm_text="Bake")
        return _browse_replays(self, context)

    def task(self, context: Context) -> Task:
        from .baking import bake_task

        return bake_task(self.game, self.filepath, self.seed, self.start, self.end or None, self.fps)


def recovery_copies() -> list["Copy"]:
    from ..play.host.recovery import copies

    return copies(player_folder() / "recovery")


class PLAYSET_OT_recover(Operator):
    """Open unsaved work as it was before a game, as a new file beside the original"""

    bl_idname = "playset.recover"
    bl_label = "Recover Unsaved Work"

    copy: StringProperty(description="The name of its folder. If empty, the newest", options=ARGUMENT)
    discard: BoolProperty(description="Go on although the open file has unsaved work", options=ARGUMENT)

    @classmethod
    def poll(cls, context: Context) -> bool:
        return not playing.visit

    def _found(self) -> tuple["Copy", Path] | None:
        from ..play.host.recovery import destination

        for copy in recovery_copies():
            if self.copy in ("", copy.folder.name):
                return copy, destination(copy, player_folder() / "recovered")
        return None

    def invoke(self, context: Context, event: Event) -> set[Any]:
        from ..play.host.recovery import unsaved

        if not (found := self._found()):
            return self.execute(context)
        self.discard = unsaved()
        return context.window_manager.invoke_confirm(
            self,
            event,
            title=f"Recover it as {found[1].name}?",
            message="The open file's unsaved changes will be lost." if self.discard else str(found[1].parent),
            confirm_text="Discard and Recover" if self.discard else "Recover",
            icon="WARNING" if self.discard else "QUESTION",
        )

    def execute(self, context: Context) -> set[Any]:
        from ..play.host import recovery

        try:
            if not (found := self._found()):
                raise Refusal("There is no such recovery copy.")
            if recovery.unsaved() and not self.discard:
                raise Refusal("The open file has unsaved work.", "Save it first.")
            recovery.reopen(*found)
        except Refusal as refusal:
            self.report({"ERROR"}, str(refusal))
            return {"CANCELLED"}
        paint = " Its painted images are not saved yet." if found[0].images else ""
        self.report({"INFO"}, f"Recovered as {found[1]}.{paint}")
        task.redraw()
        return {"FINISHED"}


CLASSES = (PLAYSET_OT_play, PLAYSET_OT_pick_file, PLAYSET_OT_open_replay, PLAYSET_OT_bake, PLAYSET_OT_recover)
