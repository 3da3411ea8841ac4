"""At either table: aiming, placing the cue ball, and watching the balls run."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from .....play.hud.hud import Hud
from .....play.hud.moments import Moments, PopUp
from .....play.hud.pen import LEFT, RIGHT
from .....play.hud.rect import FILL, Rect
from .....play.hud.shapes import Point
from .....play.hud.widgets import button
from .....play.rules import Event, Inputs, State
from ...sim.layout import TABLES
from ...sim.physics import POOL, SNOOKER
from ..theme import BRASS
from . import gauges, lesson_card, scoreboard
from .activity import Activity, Steered, lean
from .drawings import LEFT_BUTTON, MOUSE, WHEEL, Hint, card, hint_strip, prompt
from .table_texts import TABLE_TEXTS
from .verdicts import EXERCISES, verdict
from .walking import WALK_KEYS

if TYPE_CHECKING:
    from ..director import Director

AIM, KEY_AIM = 0.0014, 0.12  # radians for each unit that the mouse moves, and a second by the arrows
PLACE, KEY_PLACE = 0.0022, 0.5  # metres, likewise
WHEEL_POWER, KEY_POWER = 0.01, 0.3  # a click, and a second
COACHED_STROKES = 2
RESULT, RESULT_DELAY = "frame", 1.4  # the dialog's name, and the seconds before it
_BADGE_ROOM = 54  # above the power meter
_BEDS = {"pool": POOL, "snooker": SNOOKER}
_ANY_TIME = frozenset({"back", "rerack", "mode", "confirm", "next"})


class Cueing(Activity):
    doings = ("aim", "place", "roll", "watch")
    texts = TABLE_TEXTS

    def __init__(self, director: Director) -> None:
        super().__init__(director)
        self._aim, self._place, self._moments = Steered(), Steered(), Moments()
        self._settled: State = {}  # the last in which no ball rolled, so that the board tells no tales
        self._pocket: Sequence[float] = (0.0, 0.0)  # where a ball last dropped
        self._why = ""  # the frame was decided; empty once its card has been shown
        self._reason = ""  # the same, for as long as the card is open
        self._charging = False
        self._aimed, self._charged, self._strokes = 0.0, False, 0

    # The controls

    def inputs(self, actions: Inputs, state: State) -> Inputs:
        director, doing, table = self.director, state["doing"], state["at"]
        (across, down), (right, up) = director.take_motion(), director.arrows()
        clicks, pressed = self.session.controls.take_wheel(), actions.pressed
        values: dict[str, Any] = {}
        # The click that put the ball down, or one held since the balls ran, is not a charge.
        self._charging = doing == "aim" and "charge" in (actions.held if self._charging else pressed)
        if state[f"frame.{table}"][0] == "lesson" and "use" in pressed:
            pressed = pressed - {"use"} | {"next"}
        if self.session.hud.dialog:
            return Inputs(pressed & _ANY_TIME, pressed & _ANY_TIME)
        if doing == "aim":
            turn = across * AIM + right * KEY_AIM
            if aim := self._aim.move((state["aim"][0], 0), (turn, 0), (math.inf, 0)):
                values["aim"] = aim[0]
            if power := clicks * WHEEL_POWER + up * KEY_POWER:
                values["power"] = power
            values["spin"] = lean(actions)
            self._aimed += abs(turn)
            self._charged = self._charged or self._charging or bool(power)
        elif doing == "place":
            keys, step = lean(actions), KEY_PLACE / self.session.rules.rate
            aside = across * PLACE + right * KEY_PLACE + keys[0] * step
            ahead = -down * PLACE + up * KEY_PLACE + keys[1] * step
            bed, shown = _BEDS[table], state.get(f"ball.{table}.cue", (0.0, 0.0))
            if spot := self._place.move(shown, self._on_table(aside, ahead), (bed.width / 2, bed.length / 2)):
                values["place"] = spot
        return Inputs(pressed | {"charge"} if self._charging else pressed, pressed, values)

    def _on_table(self, aside: float, ahead: float) -> Point:
        """From the screen's right and up."""
        x, _, z = (float(number) for number in self.session.stage.axes[0])
        return aside * x + ahead * z, ahead * x - aside * z

    def notice(self, state: State, events: list[Event], seconds: float) -> None:
        self._aim.wait(seconds)
        self._place.wait(seconds)
        self._moments.advance(seconds, 0)
        if state["doing"] != "roll" or self._settled.get("at") != state["at"]:
            self._settled = state
        hud, frame = self.session.hud, state.get(f"frame.{state['at']}")
        if hud.dialog == RESULT and (not frame or frame[2] < 0):  # a key has racked again, or walked off
            hud.open("")
        told = {kind: data for kind, data in events if data.get("table") == state["at"]}
        for kind, data in events:
            if kind == "lesson" and data["passed"] >= EXERCISES:
                self.director.learn(data["lesson"])
        if not told or state["at"] not in TABLES:
            return
        for kind in told:
            self._moments.mark(kind)
        if "address" in told:
            self._aim.forget()
        if "strike" in told:
            self.director.calls.say(None)
            if self._settled["doing"] == "aim":
                self._strokes, self._charged = self._strokes + 1, False
        if "pocket" in told:
            self._pocket = told["pocket"]["point"]
        if "points" in told:
            point = TABLES[state["at"]].world(self._pocket[0], self._pocket[1])
            self._moments.pop(PopUp(f"+{told['points']['points']}", point, 34, BRASS, 1.2, 20))
        if "frame" in told:
            self._why = told["frame"]["why"]
        if call := verdict(self.director, told, state[f"frame.{state['at']}"][0]):
            self.director.calls.say(call)

    # The picture

    def draw(self, hud: Hud, state: State, room: Rect) -> None:
        director, table = self.director, state["at"]
        mode, _, winner, *_ = state[f"frame.{table}"]
        if winner < 0:
            self._why = ""
        elif self._why and director.playing and self._moments.since("frame") > RESULT_DELAY:
            self._why, self._reason = "", self._why
            hud.open(RESULT)
            return
        if hud.dialog == RESULT:
            self._result(hud, state)
            return
        top = room.place(scoreboard.WIDTH, scoreboard.HEIGHT + scoreboard.STATUS_HEIGHT + 5, down=0)
        if mode == "lesson":
            lesson_card.lesson_card(hud, top, director.keys(*WALK_KEYS), *state["lesson"][:2])
        else:
            known = self._settled
            facts = known[f"frame.{table}"], known[f"score.{table}"], known["groups.pool"], len(known)
            director.parts.draw(self._board, top, table, facts)
        free = Rect(room.x, top.bottom + 6, room.width, room.bottom - top.bottom - 6)
        hud.notices_aside = free.y + _BADGE_ROOM  # clear of the board and of the line of aim
        if (combo := state[f"combo.{table}"]) > 1 and mode != "lesson":
            scoreboard.flames(hud, free.place(free.width, 30, down=0), combo, self._moments.pulse("points"))
        self._moments.draw_pop_ups(hud, self.session.stage.project, free.y + 30)
        middle = free
        if state["doing"] in ("aim", "watch") and winner < 0:
            self._gauges(hud, state, free)
            right = gauges.POWER_SIZE[0] if room.width < 700 else gauges.DIAL_SIZE[0]
            middle = free.columns(gauges.DIAL_SIZE[0], FILL, right, gap=10)[1]
        above, foot = middle.rows(FILL, 42, gap=8)
        advice = self._advice(state) if director.playing else None
        if advice:
            hud.stamp(prompt, foot, advice[0], hud.text(advice[1]))
        elif state["thinking"]:
            hud.stamp(hint_strip, foot.inset(0, 6), (((), hud.text("thinking")),))
        director.call_room, director.badge_room = above, free

    def _board(self, rect: Rect, table: str, facts: object) -> None:
        """Laid out again only when the facts change."""
        scoreboard.board(self.director, rect, self._settled, table)

    def _advice(self, state: State) -> Hint | None:
        """The next thing to do. A stroke is explained only the first few times."""
        if asking := state["asking"]:
            return self.director.keys(asking), f"ask.{asking}"
        if state[f"frame.{state['at']}"][2] >= 0:
            return None if self._why else (self.director.keys("rerack"), "again")
        if state["doing"] == "place":
            return (LEFT_BUTTON,), "coach.place"
        if state["doing"] != "aim" or self._strokes >= COACHED_STROKES:
            return None
        if self._charged:
            return (
                ((LEFT_BUTTON,), "coach.release")
                if self._charging
                else (self.director.keys("shoot"), "action.shoot")
            )
        return ((MOUSE,), "coach.aim") if self._aimed < 0.03 else ((LEFT_BUTTON,), "coach.charge")

    def _gauges(self, hud: Hud, state: State, room: Rect) -> None:
        _, power, side, top = state["aim"]
        meter = room.rows(_BADGE_ROOM, FILL)[1].place(*gauges.POWER_SIZE, RIGHT, 1)
        dial = room.place(*gauges.DIAL_SIZE, LEFT, 1)
        mine = state["doing"] == "aim" and self.director.playing
        hud.stamp(gauges.power_plate, meter, hud.text("power"))
        hud.stamp(gauges.power_level, meter, round(power * 100))
        hud.stamp(gauges.dial_plate, dial, self.director.keys(*WALK_KEYS) if mine else ())
        gauges.dial_tip(hud, dial, side, top)
        kinds = (top > 0.1, "top"), (top < -0.1, "back"), (side < -0.1, "left"), (side > 0.1, "right")
        if words := " + ".join(hud.text(f"spin.{kind}") for given, kind in kinds if given):
            hud.stamp(gauges.dial_words, Rect(dial.x, dial.y - 26, dial.width + 8, 22), words)

    def _result(self, hud: Hud, state: State) -> None:
        director = self.director
        hud.hush = 0.4
        with card(hud, 380, 230) as inside:
            board, again, others = inside.rows(FILL, 52, 36, gap=10)
            scoreboard.result_board(director, board, state, state["at"], self._reason)
            if button(hud, "again", again, hud.text("again"), "retry", "main", 20, main=True):
                director.press("confirm")
                hud.open("")
            replay, away, home = others.columns(FILL, FILL, FILL, gap=6)
            if button(hud, "last", replay, hud.text("replay"), "film", size=13):
                director.timeline.open()
                hud.open("")
            if button(hud, "away", away, hud.text("action.back"), "leave", size=13):
                director.press("back")
                hud.open("")
            if button(hud, "home", home, hud.text("home"), "home", size=13):
                director.go_home()

    def hints(self, state: State) -> Sequence[Hint]:
        keys, text, doing = self.director.keys, self.session.text, state["doing"]
        mode = state[f"frame.{state['at']}"][0]

        def named(*actions: str) -> list[Hint]:
            return [(keys(action), text(f"action.{action}")) for action in actions]

        if state["asking"]:
            return [(keys(state["asking"]), text("ask.yes")), (keys("back"), text("cancel"))]
        skip = [(keys("use"), text("action.skip"))] * (mode == "lesson")
        if doing == "place":
            return [((MOUSE,), text("action.move")), (("Shift",), text("action.fine")), *named("back")]
        if doing != "aim":
            return [*skip, *named("replay", "back")]
        in_hand = state["hand"] or mode == "practice"
        return [
            ((LEFT_BUTTON,), text("action.charge")),
            *named("shoot"),
            (("Shift",), text("action.fine")),
            *named("back", *["hand"] * bool(in_hand)),
            *skip,
            *named("replay"),
            ((WHEEL,), text("action.trim")),
            *named("reset", *["guide", "rerack", "mode"] * (mode != "lesson")),
        ]
