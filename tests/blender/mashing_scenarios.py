"""Random use of each game in a real window. This file runs inside Blender."""

import bpy
from support.mashing import Masher
from support.snapshot import changes, snapshot

FRAMES, BURST = 30, 12  # drawing is slow, so each frame gets the events of many


def each_game(window):
    """How many events each game got, and at which sizes."""
    playing, seen = window.module("addon.ui.playing"), {}
    before = snapshot()
    for seed, game in enumerate(window.module("addon.games").GAMES):
        with window.context():
            bpy.ops.playset.play(game=game.id)
        visit, masher, count, sizes = playing.visit, Masher(seed), 0, set()
        session = visit.session
        session.leave = session.open_url = session.sharing.bake = lambda *_: None
        session.desk.__dict__.update(dict.fromkeys(("open_folder", "fill_slot", "pick_file"), lambda _: None))
        yield from window.until(lambda session=session: session.round, seconds=600)
        session.start()
        for frame in range(FRAMES):
            if frame % 10 == 5:
                window.resize(masher.random.randint(320, 640), masher.random.randint(240, 480))
            for event in (event for _ in range(BURST) for event in masher.events(session)):
                window.pointer, count = (event.mouse_x, event.mouse_y), count + 1
                window.send(event.type, event.value, shift=event.shift)
            last = visit.frames
            yield from window.until(lambda visit=visit, last=last: visit.closed or visit.frames > last)
            assert not visit.closed, f"{game.title} ended"
            sizes.add((session.stage.width, session.stage.height))
            session.sharing.cancel()
        del session.leave
        yield from window.tap("ESC", shift=True)
        yield from window.until(lambda: not playing.visit and not playing.timers)
        yield from window.steps()
        assert changes(before, snapshot()) == [] and len(sizes) > 1
        seen[game.id] = count, sorted(sizes)
    return seen
