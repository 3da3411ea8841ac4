"""The guide's pictures: a generated monster, taken from its file into play in a real Blender window.

uv run docs/pictures/guide.py    (needs Xvfb and ImageMagick)
"""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bpy

WINDOW = (1100, 900)
FILE = "Plum.glb"
CROPS = {  # the part of each screenshot to keep
    "slots": "252x508+626+234",
    "choose": "732x358+10+236",
    "checked": "252x526+626+265",
    "play": "1100x690+0+134",
}
PATIENCE = 600  # seconds: with an empty cache, the whole game is modelled first


def plum() -> bytes:
    """As a generator would give it: one mesh of any size, with no rig."""
    from playset.addon.core.glb import to_glb
    from playset.addon.modelling.assembly import assemble
    from playset.addon.modelling.clay import blob, limb
    from playset.addon.modelling.palette import Palette
    from playset.addon.modelling.shape import join
    from playset.addon.modelling.solids import ball

    trunk = blob((0, 1.0, 0), (0.36, 0.42, 0.3)).add(blob((0, 1.62, 0.04), (0.36, 0.28, 0.3)), 0.06)
    leg = limb([(0.19, 0.72, 0), (0.24, 0.12, 0)], [0.14, 0.11])
    foot = blob((0.25, 0.08, 0.1), (0.13, 0.08, 0.22))
    arm = limb([(0.3, 1.24, 0), (0.6, 1.04, 0), (0.8, 0.84, 0.05)], [0.1, 0.08, 0.11])
    body = trunk.add(leg.add(foot, 0.05).add(arm, 0.01).mirror(), 0.05).shape(0.04).paint("plum")
    body = body.paint("cream", blob((0, 0.98, 0.28), (0.23, 0.28, 0.2)))
    body = body.paint("ink", blob((0, 1.51, 0.32), (0.17, 0.035, 0.12)))
    horn = limb([(0.2, 1.8, 0), (0.33, 1.92, 0), (0.33, 2.06, 0)], [0.07, 0.05, 0.025]).shape(0.02)
    eye = ball(0.085).paint("white") + ball(0.045).move(z=0.055).paint("ink")
    whole = join(body, (horn.paint("gold") + eye.move(0.13, 1.68, 0.28)).mirror())
    paints = Palette("plum", plum="#9a5fd0", cream="#ffe6c4", ink="#2a1838", white="#ffffff", gold="#ffc93c")
    return to_glb(assemble(paints, {"Plum": whole}))


def walk_through(window: Any, folder: str) -> Iterator[Any]:
    """Runs inside Blender."""
    state, task = window.module("addon.ui.session"), window.module("addon.ui.task")
    with window.context():
        bpy.data.batch_remove(list(bpy.data.objects))
        bpy.ops.wm.save_as_mainfile(filepath=str(Path(folder, "work.blend")))
    yield from window.choose("Playset Show Slots")
    yield from window.until(lambda: state.listing().rows["bolt"].entry, PATIENCE)
    yield from window.steps(5)
    yield from window.shot("slots")
    yield from window.move(260, 620)
    with window.context():
        bpy.ops.wm.drop_import_file("INVOKE_DEFAULT", directory=folder, files=[{"name": FILE}])
    yield from window.steps()
    yield from window.tap("P")
    yield from window.steps(5)
    yield from window.shot("choose")
    yield from window.tap("ONE")
    yield from window.until(lambda: task.last and state.listing().rows["munch"].entry, PATIENCE)
    yield from window.steps(5)
    yield from window.shot("checked")
    with window.context():
        bpy.ops.playset.play(game="monster_block", slot="munch")
    visit = window.module("addon.ui.playing").visit
    visit.session.settings.look = "fast"
    yield from window.until(lambda: visit.session.spotlight and visit.session.spotlight.copy, PATIENCE)
    visit.session.notices.clear()  # such as that there is no loudspeaker
    yield from window.shot("play")
    visit.session.leave()
    yield from window.until(lambda: visit.closed)


def take_pictures(out: Path) -> None:
    sys.path.append(str(Path(__file__).parents[2] / "tests"))
    from support.window import Profile

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, FILE).write_bytes(plum())
        profile = Profile(Path(folder))
        profile.window(Path(__file__).absolute(), "walk_through", WINDOW, PATIENCE, folder=folder)
        crop(profile.shots, out)


def crop(shots: Path, out: Path) -> None:
    for name, part in CROPS.items():
        options = ["-crop", part, "-resize", "732x>", "-quality", "85"]
        subprocess.run(["convert", shots / f"{name}.png", *options, out / f"guide_{name}.jpg"], check=True)


if __name__ == "__main__":
    take_pictures(Path(__file__).absolute().parent)
