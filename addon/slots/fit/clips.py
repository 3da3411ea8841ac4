"""Matches a file's clips to the ones that its slot asks for."""

import copy
import re
from dataclasses import replace

from ...core.findings import Finding, Refusal, remedy
from ...core.model import Clip, Model
from ..spec import Spec
from ..tables import nearest
from .names import letters, words

# What may serve for a clip, best first. "hit" is left out: it usually means being hit.
_ATTACKS = ("attack", "slash", "claw", "swipe", "punch", "melee", "strike", "bite", "smash", "kick")
_KIN = {
    "idle": ("breathe", "survey", "wait", "rest", "stand", "hover", "fly"),
    "run": ("sprint", "jog", "gallop", "walk", "move", "fly", "swim"),
    "walk": ("move", "jog", "run"),
    "slash": _ATTACKS,
    "attack": _ATTACKS,
    "death": ("die", "dead"),
}
# "idle_to_run", "walk_jump" and "run_back" are other moves than idle, walk and run.
_OTHER_MOVES = {
    *("to", "start", "stop", "end", "jump", "fall", "land", "death", "die", "hit", "react", "turn"),
    *("back", "backward", "backwards", "strafe", "crouch", "sit", "up", "down"),
}


def _stem(word: str) -> str:
    """So that "running", "runs" and "run" agree, as do "moving" and "move"."""
    return re.sub(r"(.)\1$", r"\1", re.sub(r"(?<=...)(ing|s|e)$", "", word))


def _stems(name: str) -> list[str]:
    return [_stem(word) for word in letters(name)]


def _best(wanted: str, clips: list[Clip], others: tuple[str, ...]) -> tuple[Clip, bool] | None:
    """The clip for a name, and whether it is that very move rather than a kindred one."""
    for same in (lambda name: name, words):
        if exact := [clip for clip in clips if same(clip.name) == same(wanted)]:
            return exact[0], True
    unwanted = {_stem(word) for word in _OTHER_MOVES} - set(_stems(wanted))
    numbers = {int(word) for word in words(wanted) if word.isdecimal()}
    for move in (wanted, *_KIN.get(wanted.lower(), ())):
        found = [
            clip
            for clip in clips
            if (stems := set(_stems(clip.name))) >= set(_stems(move)) != set()
            and not stems & unwanted
            and numbers <= {int(word) for word in words(clip.name) if word.isdecimal()}
            and not (move == wanted and any(words(clip.name) == words(other) for other in others))
        ]
        if found:
            return min(found, key=lambda clip: (not clip.duration, len(words(clip.name)))), move == wanted
    return None


def _chosen(wanted: str, name: str, clips: list[Clip]) -> Clip:
    for same in (lambda text: text, words):
        if found := [clip for clip in clips if same(clip.name) == same(name)]:
            return found[0]
    names = [clip.name for clip in clips]
    close = nearest(name, names)
    fix = f'Did you mean "{close}"?' if close else f"The file has: {', '.join(names) or 'no clips'}."
    raise Refusal(f'clips.{wanted} names "{name}", which is not in the file.', fix, "toml.value")


def offer_clips(finding: Finding, spec: Spec, in_file: list[str]) -> Finding:
    """Where a finding is about which clip plays, any of the file's may be chosen instead."""
    for name in spec.clips if in_file else ():
        if f"clips.{name} =" in finding.fix or finding.message.startswith(f'"{name}" is the file'):
            choices = {own: own for own in in_file}
            return replace(finding, remedy=remedy(f"Choose {name}", f"clips.{name}", choices))
    return finding


def match_clips(model: Model, spec: Spec, choices: dict[str, str]) -> list[Finding]:
    names = {name.casefold(): name for name in spec.clips}
    for name in choices:
        if name.casefold() not in names:
            fix = f"It asks for: {', '.join(spec.clips) or 'no clips'}."
            raise Refusal(f'clips names "{name}", which the slot does not ask for.', fix, "toml.key")
    choices = {names[name.casefold()]: choice for name, choice in choices.items()}
    findings, matched, renamed = [], [], set()
    for wanted in spec.clips:
        found = (
            (_chosen(wanted, choices[wanted], model.clips), True)
            if wanted in choices
            else _best(wanted, model.clips, spec.clips)
        )
        if found is None:
            continue
        clip, same_move = found
        matched.append(Clip(wanted, [copy.copy(track) for track in clip.tracks], dict(clip.extras)))
        if same_move or spec.extra_clips == "drop":
            renamed.add(clip)
        if clip.name != wanted:
            fix = (
                "" if wanted in choices else f'For another, set clips.{wanted} = "NAME" in the slot\'s .toml.'
            )
            findings.append(Finding("note", "fit.clip", f'"{wanted}" is the file\'s "{clip.name}".', fix=fix))
    extra = [clip for clip in model.clips if clip not in renamed]
    if extra and spec.extra_clips == "drop":
        message = f"Left out the clips that the slot does not ask for: {', '.join(c.name for c in extra)}."
        findings.append(Finding("note", "fit.extra_clips", message))
        extra = []
    model.clips = matched
    for clip in extra:
        base, number = clip.name, 1
        while model.clip(clip.name):  # engines look clips up by name
            number += 1
            clip.name = f"{base}.{number}"
        model.clips.append(clip)
    return findings
