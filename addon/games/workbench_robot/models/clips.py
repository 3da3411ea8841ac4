"""The robot's clips: recordings of the same Body that the game plays with."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ....core.model import Clip, Model, Track
from ....play.rules import State, blend
from ..sim.body import Body, Intent
from ..sim.motion import ease, inverse, times
from ..sim.skeleton import LEGS, pose

RATE = 120  # of the recording
SETTLING = 4.0
SEED = 3
# Metres ahead. Standing square, its near legs would hide the far ones from the side and at three-quarters.
STANCE = {"FL": -0.025, "FR": 0.027, "BL": -0.027, "BR": 0.025}
_PLACED = ("robot.at", "robot.body", *(f"robot.{leg}" for leg in LEGS))


def clips(model: Model) -> list[Clip]:
    """For a robot whose bones rest unturned. Every clip keys the same channels."""
    places = {node.name: node.world_matrix()[:3, 3].tolist() for node in model.nodes}
    bones = {bone.name: places[bone.name] for bone in model.bones}
    measures = {"bones": bones, "sockets": {"mouth": places["mouth"]}}
    takes = {
        # Sockets are measured in the first frame of "idle", so above the legs that is the rest pose.
        "idle": _offset(*_held(measures, Intent(skill=1.0), 8.0, 0.0)),
        "walk": _cycle(measures, Intent(velocity=(0.0, 9.0), skill=1.0)),
        "run": _cycle(measures, Intent(velocity=(0.0, 9.0), run=True, skill=1.0)),
        "sit": _held(measures, Intent(posture="sit", skill=1.0), 6.0, SETTLING),
        "sleep": _held(measures, Intent(posture="fold", cells=0), 1.0, 2 * SETTLING),
    }
    return [_clip(model, bones, name, *take) for name, take in takes.items()]


def _record(body: Body, intent: Intent, seconds: float, frames: int) -> list[State]:
    """Both ends included, and with the ground's passing taken out."""
    steps = max(1, round(seconds * RATE / frames))
    states = [body.state()]
    for _ in range(frames):
        for _ in range(steps):
            body.step(intent, seconds / frames / steps)
        states.append(body.state())
    for state in states:
        gone = state["robot.at"][2]
        state |= {key: (*state[key][:2], state[key][2] - gone, *state[key][3:]) for key in _PLACED}
    return states


def _held(measures: dict[str, Any], intent: Intent, seconds: float, settling: float) -> tuple[Any, ...]:
    """A posture, which eases back to its first frame through its last second."""
    body = Body(measures, 0.0, 0.0, 0.0, SEED)
    for _ in range(round(settling * RATE)):
        body.step(intent, 1 / RATE)
    frames = round(seconds * 20)
    states = _record(body, intent, seconds, frames)
    states = [blend(state, states[0], ease(1 - (frames - n) / 20)) for n, state in enumerate(states)]
    return states, seconds, {}


def _offset(states: list[State], *rest: Any) -> tuple[Any, ...]:
    for state in states:
        for leg, ahead in STANCE.items():
            x, y, z, *more = state[f"robot.{leg}"]
            state[f"robot.{leg}"] = x, y, z + ahead, *more
    return states, *rest


def _cycle(measures: dict[str, Any], intent: Intent) -> tuple[Any, ...]:
    """One stride of each pair, once the gait has become regular."""
    body = Body(measures, 0.0, 0.0, 0.0, SEED)
    _record(body, intent, SETTLING, 1)
    seconds, frames = body.cycle, 36
    _record(body, intent, 2 * seconds, 2 * frames)  # to settle at the recording's own step
    states = _record(body, intent, seconds, frames)
    return [*states[:-1], states[0]], seconds, {"speed": round(body.speed, 4)}


def _clip(
    model: Model, bones: Mapping[str, Any], name: str, states: list[State], seconds: float, extras: Any
) -> Clip:
    poses = [pose(bones, state) for state in states]
    keys = np.linspace(0, seconds, len(poses), dtype=np.float32)
    tracks = []
    for bone in model.bones:
        parent = bone.parent.name if bone.parent and bone.parent.name in bones else None
        if parent:
            turns = [times(inverse(each[parent][1]), each[bone.name][1]) for each in poses]
        else:
            turns = [each[bone.name][1] for each in poses]
            tracks.append(Track(bone, "translation", keys, np.array([p[bone.name][0] for p in poses], "f4")))
        tracks.append(Track(bone, "rotation", keys, np.array(turns, "f4")))
    for track in tracks:
        if np.ptp(track.values, axis=0).max() < 1e-5:
            track.times, track.values = track.times[[0, -1]], track.values[[0, 0]]
    return Clip(name, tracks, extras)
