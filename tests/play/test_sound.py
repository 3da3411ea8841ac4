"""The synthesis kit, the mixer, sound slots and a film's track."""

import json
import os
import subprocess
import sys
import wave
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from playset.addon.core.findings import Refusal
from playset.addon.play.sound import files, synth
from playset.addon.play.sound.cues import LOUDEST, PEAK, Cue, Sound, variants
from playset.addon.play.sound.mixer import _CENTRE, FULL, Mixer
from playset.addon.play.sound.synth import RATE, count, tone
from playset.addon.play.sound.track import soundtrack, write_wav
from playset.addon.play.store import Settings
from support.tools import blender, need_sound

CUES = {
    "beep": Cue(lambda rng: tone(rng.uniform(400, 800), 0.5), variants=3, voices=3),
    # So low that its level takes it to the highest peak that a cue may have.
    "boom": Cue(lambda _: synth.struck(tone(70, 1.0), fall=20), voices=8),
}
AUD = files.audio()


def pitch_of(signal):
    return np.abs(np.fft.rfft(signal)).argmax() * RATE / len(signal)


# The kit


def test_notes_and_tunes_are_in_tune_and_in_time():
    assert [round(synth.note(name)) for name in ("A4", "C4", "F#5", "Bb3", "B3")] == [440, 262, 740, 233, 247]
    played = synth.tune("A4:2 - A5", 0.1, tone)
    first, rest, last = np.split(played, [count(0.2), count(0.3)])
    assert (pitch_of(first), rest.any(), pitch_of(last)) == (440, False, 880)


def test_a_bright_high_tone_does_not_alias():
    spectrum = np.abs(np.fft.rfft(tone(7000, 1.0, synth.saw(30))))
    assert np.flatnonzero(spectrum > 0.003 * spectrum.max()).tolist() == [7000, 14000, 21000]


@pytest.mark.parametrize(("hertz", "gain"), [(50, 1 / 16), (200, 0.707), (900, 1), (4000, 0.707)])
def test_a_band_falls_off_on_both_sides(hertz, gain):
    passed = synth.band(tone(hertz, 0.4), 200, 4000)[count(0.1) : count(0.3)]
    assert passed.std() * 2**0.5 == pytest.approx(gain, rel=0.02)


@given(st.integers(0, 99), st.integers(1, 5000), st.floats(0.01, 50))
def test_the_limiter_holds_any_peak_and_leaves_quiet_sound_alone(seed, length, size):
    signal = size * np.random.default_rng(seed).standard_normal(length) ** 5
    assert np.abs(synth.limit(signal, 0.9)).max() <= 0.9 + 1e-9
    assert np.array_equal(synth.limit(signal, np.abs(signal).max()), signal)


# The mixer, on a device that keeps what it is given


class Failure(Exception):
    pass


class Buffer:
    def __init__(self, samples, _rate=RATE):
        self.samples = samples.ravel()

    def delay(self, seconds):
        return Buffer(np.pad(self.samples, (count(seconds), 0)))


class Handle:
    def __init__(self, samples):
        self.samples, self.at, self.pitch, self.volume = samples, 0.0, 1.0, 1.0
        self.status, self.paused = True, False

    def stop(self):
        self.status = False

    def pause(self):
        self.paused = True
        return self.status

    def resume(self):
        self.paused = False


class Device:
    rate, channels = RATE, 1

    def __init__(self):
        self.handles, self.now, self.locks = [], 0.0, 0

    def lock(self):
        self.locks += 1

    def unlock(self):
        self.locks -= 1

    def play(self, buffer):
        assert self.locks, "it would start at full volume"
        self.handles.append(Handle(buffer.samples))
        return self.handles[-1]

    def listen(self, seconds):
        heard = np.zeros(count(seconds))
        for handle in (handle for handle in self.handles if handle.status and not handle.paused):
            at = handle.at + handle.pitch * np.arange(len(heard))
            heard += handle.volume * np.interp(at, np.arange(len(handle.samples)), handle.samples, right=0)
            handle.at += handle.pitch * len(heard)
            handle.status = handle.at < len(handle.samples)
        self.now += seconds
        return heard


def fail(*_):
    raise Failure


def fake_aud(patch, device):
    """Files are still read by the real one."""

    def read(path):
        return AUD.Sound(path)

    if not AUD:
        need_sound()
    read.buffer = Buffer
    fake = SimpleNamespace(Device=device, Sound=read, error=(Failure, AUD.error))
    patch.setattr(files, "audio", lambda: fake)


def start(patch):
    device, settings = Device(), Settings(volume=1.0)
    fake_aud(patch, lambda: device)
    mixer = Mixer(CUES, settings, lambda: device.now).wait()
    mixer.update()
    return mixer, device, settings


@pytest.fixture
def rig(monkeypatch):
    made = start(monkeypatch)
    yield made
    made[0].close()


def test_variants_all_play_and_never_twice_running(rig):
    mixer, device, _ = rig
    for _ in range(60):
        mixer.play(Sound("beep"))
        device.listen(0.03)
    pitches = [pitch_of(handle.samples) for handle in device.handles]
    assert len(pitches) == 60 and len(set(pitches)) == 3 and np.diff(pitches).all()
    assert [handle.status for handle in device.handles] == [False] * 57 + [True] * 3


def test_a_crowd_of_one_cue_plays_once_unless_it_is_spread_out(rig):
    mixer, device, _ = rig
    for sound in [Sound("beep")] * 16 + [Sound("beep", pitch=2.0, delay=0.6)]:
        mixer.play(sound)
    first, gap, second = (device.listen(seconds) for seconds in (0.5, 0.1, 0.25))
    assert np.allclose(first, FULL * device.handles[0].samples) and not gap.any()
    assert np.allclose(second, FULL * device.handles[1].samples[-count(0.5) :: 2])


requests = st.builds(
    Sound, st.sampled_from([*CUES, "ui.click"]), st.floats(0.5, 2), st.floats(0.5, 2), st.floats(0, 0.2)
)


@given(st.lists(st.tuples(st.lists(requests, max_size=8), st.booleans()), max_size=10))
def test_nothing_that_is_asked_for_can_clip(frames):
    with pytest.MonkeyPatch.context() as patch:
        mixer, device, _ = start(patch)
        for sounds, paused in [*frames, *[([], False)] * 12]:
            for sound in sounds:
                mixer.play(sound)
            mixer.update(paused)
            assert np.abs(device.listen(0.04)).max() < 1
        mixer.close()
    timed = [(0.04 * n, sound) for n, (sounds, _) in enumerate(frames) for sound in sounds]
    assert np.abs(soundtrack(CUES, timed, 0.7)).max() <= PEAK + 1e-6


def test_the_level_comes_back_after_a_crowded_moment(rig):
    mixer, device, _ = rig
    for n in range(6):
        mixer.play(Sound("boom", delay=0.03 * n))
    assert device.handles[0].volume < FULL / 1.5
    for _ in range(15):
        device.listen(0.1)
        mixer.update()
    mixer.play(Sound("boom"))
    assert device.handles[-1].volume == FULL


def test_volume_and_mute_reach_a_sound_that_is_playing(rig):
    mixer, device, settings = rig
    mixer.play(Sound("beep", volume=0.5))
    settings.volume = 0.5
    mixer.update()
    assert device.handles[0].volume == FULL / 4
    settings.muted = True
    mixer.update()
    mixer.play(Sound("boom"))
    assert not device.listen(0.1).any()


def test_a_pause_holds_the_game_but_not_the_menus(rig):
    mixer, device, settings = rig
    mixer.play(Sound("beep"))
    mixer.play(Sound("ui.click"))
    mixer.update(paused=True)
    beep, click = device.handles
    device.listen(3)
    assert beep.at == 0 and not click.status
    settings.volume = 0.5
    mixer.update(paused=True)
    mixer.update()
    assert np.allclose(device.listen(0.5), FULL / 2 * beep.samples)


def test_a_round_that_is_given_up_is_not_heard_again(rig):
    mixer, device, _ = rig
    mixer.play(Sound("beep"))
    mixer.update(paused=True)
    mixer.drop_held()
    mixer.update()
    assert not device.listen(0.1).any()


def test_closing_stops_its_own_sounds_and_no_others(rig):
    mixer, device, _ = rig
    device.handles.append(Handle(tone(440, 1)))
    mixer.play(Sound("beep"))
    mixer.update(paused=True)
    mixer.play(Sound("ui.click"))
    mixer.close()
    mixer.play(Sound("beep"))
    assert [handle.status for handle in device.handles] == [True, False, False]


def test_a_device_that_fails_in_play_is_left_unlocked(rig):
    mixer, device, _ = rig
    device.play = fail
    mixer.play(Sound("beep"))
    mixer.update()
    assert device.locks == 0


@pytest.mark.parametrize("lack", ["module", "device", "real null device"])
def test_without_sound_it_says_so_once(monkeypatch, tmp_path, lack):
    if lack == "module":
        monkeypatch.setitem(sys.modules, "aud", None)
    else:
        fake_aud(monkeypatch, fail if lack == "device" else lambda: AUD.Device("None"))
    mixer = Mixer(CUES, Settings())
    for _ in range(2):
        mixer.use_files({"sounds/beep": tmp_path / "beep.wav"})
        mixer.play(Sound("beep"))
        mixer.update()
    mixer.close()
    assert mixer.complaints == [("sound.none", {})]


def test_a_game_without_cues_never_looks_for_audio(monkeypatch):
    monkeypatch.setattr(files, "audio", fail)
    mixer = Mixer({}, Settings())
    mixer.play(Sound("ui.click"))
    mixer.update()
    mixer.close()
    assert mixer.complaints == []


def test_aud_gives_each_of_two_speakers_no_more_than_the_mixer_allows_for():
    assert need_sound().Sound.buffer(np.ones((99, 1), np.float32), RATE).rechannel(2).data().max() <= _CENTRE


IN_BLENDER = """
import json, sys, time
sys.path.insert(0, sys.argv[-1])
from addon.play.sound import cues, files, mixer, synth
from addon.play.store import Settings

if aud := files.audio():
    device = aud.Device("OpenAL")
    aud.Device = lambda: device
hum, music = cues.Cue(lambda _: synth.tone(440, 9)), cues.Cue(lambda _: synth.tone(440, 0.1), loop=True)
played = mixer.Mixer({"hum": hum, "music": music}, Settings(volume=0.5)).wait()
played.update()
played.play(cues.Sound("hum", pitch=1.5, delay=0.01))
handles = [voice.handle for voice in played._voices.live]
played.update(paused=True)
played.update()
time.sleep(0.3)  # longer than the music
seen = [[round(handle.volume, 3), handle.pitch, bool(handle.status)] for handle in handles]
played.close()
print("RESULT", json.dumps([bool(aud), played.complaints, seen, [bool(handle.status) for handle in handles]]))
"""


@pytest.mark.install
def test_in_a_real_blender_with_openal_or_without_aud():
    root = Path(__file__).parents[2]
    command = [blender(), "-b", "--factory-startup", "--python-expr", IN_BLENDER, "--", root]
    done = subprocess.run(
        command, env=os.environ | {"ALSOFT_DRIVERS": "null"}, capture_output=True, text=True, timeout=120
    )
    assert "RESULT" in done.stdout, done.stderr
    has_aud, *result = json.loads(done.stdout.partition("RESULT")[2].splitlines()[0])
    assert result == (
        [[], [[0.35, 1, True], [0.35, 1.5, True]], [False, False]]
        if has_aud
        else [[["sound.none", {}]], [], []]
    )


# Sound slots


def save(path, signal, rate=RATE, channels=1):
    with wave.open(str(path), "wb") as file:
        file.setparams((channels, 2, rate, 0, "NONE", ""))
        file.writeframes(np.repeat(signal * 32767, channels).astype(np.int16).tobytes())
    return path


@pytest.mark.parametrize(("rate", "channels", "size"), [(8000, 1, 0.01), (44100, 2, 1.0), (96000, 6, 0.3)])
def test_a_file_keeps_its_pitch_loses_its_silence_and_matches_the_cue(tmp_path, rate, channels, size):
    need_sound()
    signal = np.pad(size * np.sin(2 * np.pi * 1000 * np.arange(rate // 2) / rate), rate // 4)
    heard = files.read(save(tmp_path / "砰 é.wav", signal, rate, channels), CUES["beep"])
    assert len(heard) / RATE == pytest.approx(0.5, abs=0.002)
    assert pitch_of(heard) == pytest.approx(1000, abs=3)
    assert synth.loudness(heard) == pytest.approx(LOUDEST, rel=0.01)


BAD = {
    "missing": (lambda path: None, "damaged"),
    "empty": (lambda path: path.write_bytes(b""), "damaged"),
    "text": (lambda path: path.write_text("not a sound"), "damaged"),
    "no samples": (lambda path: save(path, np.zeros(0)), "damaged"),
    "an absurd rate": (lambda path: save(path, tone(440, 0.1), rate=719_147_298), "damaged"),
    "silence": (lambda path: save(path, np.zeros(9000)), "silent"),
    "a constant": (lambda path: save(path, np.full(9000, 0.5)), "silent"),
    "long": (lambda path: save(path, tone(440, 2), rate=8000), "longer than 10 seconds"),
}


@pytest.mark.parametrize(("make", "reason"), BAD.values(), ids=BAD)
def test_a_bad_file_keeps_the_cue_and_is_named_once(rig, tmp_path, make, reason):
    mixer, device, _ = rig
    make(path := tmp_path / "boom.wav")
    for _ in range(3):
        mixer.use_files({"sounds/boom": path})
    mixer.wait().play(Sound("boom"))
    ((key, values),) = mixer.complaints
    assert (key, values["slot"]) == ("problem.sound", "sounds/boom") and reason in values["reason"]
    assert np.array_equal(device.handles[0].samples, variants(CUES["boom"])[0])
    timed = [(0.0, Sound("boom"))]
    assert np.array_equal(soundtrack(CUES, timed, 1, {"sounds/boom": path}), soundtrack(CUES, timed, 1))


def test_a_slot_follows_its_file_as_it_is_filled_changed_and_emptied(rig, tmp_path):
    mixer, device, _ = rig

    def heard(slots):
        mixer.use_files(slots)
        mixer.wait().play(Sound("ui.click"))
        return pitch_of(device.listen(1))

    before, path = heard({}), tmp_path / "click.wav"
    assert heard({"sounds/ui_click": save(path, tone(2000, 0.2))}) == pytest.approx(2000, abs=2)
    assert heard({"sounds/ui_click": save(path, tone(3000, 0.3))}) == pytest.approx(3000, abs=2)
    assert heard({}) == before


# A film's track


def test_a_track_places_pitches_and_cuts_sounds_without_aud(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "aud", None)
    timed = [
        (1.5, Sound("boom", pitch=2.0)),
        (0.25, Sound("beep", volume=0.5, delay=0.25)),
        (9, Sound("beep")),
    ]
    track = soundtrack(CUES, timed, 1.9)
    quiet, beep, gap, boom = np.split(track, [count(0.5), count(1), count(1.5)])
    assert (track.dtype, len(track)) == (np.float32, count(1.9))
    assert not quiet.any() and not gap.any() and track[-1] == 0
    assert synth.loudness(beep) == pytest.approx(LOUDEST / 2, rel=0.01) and pitch_of(boom) == 140
    write_wav(path := tmp_path / "track.wav", track)
    with wave.open(str(path)) as file:
        assert file.getframerate() == RATE
        assert np.allclose(np.frombuffer(file.readframes(RATE * 2), np.int16) / 32767, track, atol=1e-4)
    with pytest.raises(Refusal, match="cannot read"):
        files.read(path, CUES["beep"])


def test_a_track_uses_slot_files(tmp_path):
    need_sound()
    slots = {"sounds/boom": save(tmp_path / "boom.wav", tone(2000, 0.5))}
    assert pitch_of(soundtrack(CUES, [(0.0, Sound("boom"))], 1, slots)) == 2000


# Music

MUSIC = {"music": Cue(lambda _: tone(440, 0.5), level=-6, voices=1, loop=True)}


def test_music_starts_by_itself_once_waits_out_a_pause_and_gives_way_to_a_long_file(monkeypatch, tmp_path):
    device = Device()
    fake_aud(monkeypatch, lambda: device)
    mixer = Mixer(MUSIC, Settings(volume=1.0), lambda: device.now).wait()
    for paused in (False, False, True, True, False):
        mixer.update(paused)
        assert [(handle.loop_count, handle.paused) for handle in device.handles] == [(-1, paused)]
    mixer.use_files({"sounds/music": save(tmp_path / "music.wav", 0.5 * tone(880, 12))})
    mixer.wait().update()
    assert pitch_of(device.listen(0.25)) == 880 and not mixer.complaints
    assert [handle.status for handle in device.handles] == [False, True]
    mixer.close()


def test_music_runs_under_a_film_without_a_seam():
    track = soundtrack(MUSIC, [], 3.0)[count(0.1) : count(2.0)]
    assert synth.peaks(track, count(0.005)) == pytest.approx(track.max(), rel=0.01)
    assert 0 < np.abs(np.diff(track)).max() < 1.01 * track.max() * 2 * np.pi * 440 / RATE
