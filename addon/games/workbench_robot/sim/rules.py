"""Workbench Robot as the host runs it. The rule book is game.py, and its figures are in numbers.py.

Inputs: "grab" held and pressed, and values["ray"], the origin and direction under the pointer, if any.

State:
  robot.*     the body's own keys (body.py)
  cells       0 to 5
  glow        five floats from 0 to 1, for cell.1 to cell.5; cell.1 is the last to go out
  charging    whether it stands on the pad and takes charge
  ball, crate.0 to crate.2, bolt.N
              (x, y, z, qx, qy, qz, qw): where the model's origin is, and its rotation. A bolt's key, with N
              under numbers.BOLTS, is there only while that bolt is out of the jar.
  hover       what a press would act on: one of PROMPTS, or ""
  dragging    what the hand is doing: one of PROMPTS, or ""
  hand        (x, y, z) that the pointer is over, or () when it is off the bench
  doing       the robot's present activity, such as "fetch"; for tests and films, never shown

Prompts:
  jar         drag: take a bolt (hover only; the drag is then "bolt")
  bolt        drag: move it; let go: drop it
  crate       drag: move it; let go: set it down
  ball        drag, and let go while moving: roll it
  scratch     on the back panel. Rub to and fro: scratch; drag up: lift
  robot       anywhere else on it. Push sideways: shove; drag up: lift
  carry       on a robot with no charge, drag: carry it to the pad; as `dragging`, any robot in the hand

Events: "job" {job}, "done" {job}, "shove", "cell" {cells}.
"""

from ....play.rules import Rules
from .bot import Bot
from .game import Game
from .numbers import LONGEST, RATE

RULES = Rules(RATE, Game, Bot, setup=lambda seed: {"seed": seed}, longest=LONGEST, endless=True)
PROMPTS = ("jar", "bolt", "crate", "ball", "scratch", "robot", "carry")
