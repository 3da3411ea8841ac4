import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playset.addon.core.files import ROOT
from playset.addon.core.findings import Refusal
from playset.addon.slots.find import Source
from playset.addon.slots.sheet import Sheet
from playset.addon.slots.spec import FinishLimits, Playfield, PocketLimits, Sidecar, Silhouette, Spec
from playset.addon.slots.tables import keys_of, typed
from support.cli import save

HERO = '[hero]\nheight = 1.8\ntriangles = 5000\nclips = ["idle", "run"]\n'


def sheet(folder, *texts):
    return Sheet([save(folder / str(i) / "slots.toml", text) for i, text in enumerate(texts)])


@pytest.mark.parametrize(
    "text",
    [
        HERO,
        HERO.replace(" ", "\xa0"),
        "\ufeff" + HERO.replace("\n", "\r\n"),
        "format = 1\n" + HERO.replace("height", "Height").replace("5000", "5_000.0"),
    ],
)
def test_the_smallest_sheet_however_it_is_saved(tmp_path, text):
    assert sheet(tmp_path, text).named == {
        "hero": Spec("hero", height=1.8, triangles=5000, clips=("idle", "run"))
    }


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[hero]\nhieght = 2", 'unknown key "hieght". Did you mean "height"'),
        ('["props/*"]\ntriangels = 2', 'Did you mean "triangles"'),
        ("[hero.silhouette]\nfil = [0, 1]", 'Did you mean "fill"'),
        ('[hero]\nheight = "2"', "without quotes"),
        ("[hero]\nheight = -2", "above 0"),
        ("[hero]\nheight = nan", "a number"),
        ("[hero]\nheight = 1,8", "line 2.*height = 1,8"),
        ("[hero]\ntriangles = 5.5", "whole number"),
        ('[hero]\npivot = "feet"', '"keep" or "ground"'),
        ('[hero]\nclips = "idle, run"', "a list of names"),
        ("[hero]\nproportions = { height = [2, 1] }", "lowest, highest"),
        ('[hero]\nin_place = ["run"]', "not in clips"),
        ('[hero]\nsilhouette.unlike = ["villain"]', "no slot"),
        ("height = 2", "outside any slot"),
        ("[hero]\n[Hero]", "twice"),
        ('["../hero"]', "cannot have a slot named"),
        ('["source/hero"]', "cannot have a slot named"),
        ("format = 2", "Update Playset"),
        (HERO.encode("utf-16"), "not UTF-8"),
        pytest.param("#" * 2**21, "limit is 1 MB", id="huge"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, said):
    with pytest.raises(Refusal, match=said) as caught:
        sheet(tmp_path, text)
    assert "slots.toml" in str(caught.value)


def test_named_slots_and_variants_inherit(tmp_path):
    text = (
        '["**"]\ntexture = 64\n["props/*"]\ntriangles = 9\n["props/car"]\nlength = 2\nvariants.van.height = 3'
    )
    slots = sheet(tmp_path, text)
    assert slots.globbed("Props/Barrel") == Spec("Props/Barrel", texture=64, triangles=9)
    assert slots.globbed("props/deep/barrel").triangles is None
    assert slots.named["props/car.van"] == Spec(
        "props/car.van", "props/car", height=3, texture=64, triangles=9
    )


def test_a_users_sheet_lies_over_the_games(tmp_path):
    hero = sheet(tmp_path, HERO, "[HERO]\ntriangles = 7").named["hero"]
    assert (hero.height, hero.triangles) == (1.8, 7)


def test_a_sidecar_as_people_type_it(tmp_path):
    path = save(tmp_path / "hero.toml", 'Forward = "x"\nlicense = "CC0"\n[clips]\nrun = "Dash"')
    assert Source(sidecar_file=path).sidecar() == Sidecar(forward="+X", licence="CC0", clips={"run": "Dash"})


values = st.recursive(
    st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["fill", "side", "a"]), inner)
    ),
    max_leaves=5,
)


@given(st.sampled_from([(kind, key) for kind in (Spec, Sidecar) for key in keys_of(kind)]), values)
def test_any_value_is_taken_or_refused(target, value):
    kind, key = target
    with contextlib.suppress(Refusal):
        made = typed(kind, {key: value}, "here", **({"name": "a"} if kind is Spec else {}))
        assert getattr(made, key) is not None


def test_every_key_is_documented():
    manual = (ROOT / "docs" / "slots.md").read_text(encoding="utf-8")
    keys = {
        key
        for kind in (Spec, Sidecar, Silhouette, FinishLimits, Playfield, PocketLimits)
        for key in keys_of(kind)
    }
    assert [key for key in sorted(keys) if f"`{key}`" not in manual] == []
