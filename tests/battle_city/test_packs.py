"""Stage packs as people save them, and as they break them."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playset.addon.core.findings import Refusal
from playset.addon.games.battle_city.sim import classic, packs
from playset.addon.games.battle_city.sim.packs import read_pack
from playset.addon.games.battle_city.sim.reach import safe_gates
from playset.addon.games.battle_city.sim.referee import Referee
from playset.pipeline.cli import main

PLANS = classic.stages()
ROWS = [*PLANS[2].rows]
QUICK = settings(max_examples=60, deadline=None, derandomize=True)


def as_text(rows):
    return "\n".join(rows).translate(str.maketrans("BSWTI", "#@~%-")) + "\n"


def as_json(**second):
    return json.dumps({"stages": [{"rows": ROWS}, {"rows": ROWS} | second]})


def changed(row, line):
    return [*ROWS[: row - 1], line, *ROWS[row:]]


def read(path, text):
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_pack(path)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("packs")


def test_a_json_pack_keeps_everything_or_is_given_what_it_lacks(folder):
    assert read(folder / "all.json", json.dumps({"stages": [p.to_json() for p in PLANS]})) == [*PLANS]
    first, second = read(folder / "few.txt", as_json(wave="19 Fast, heavy", name=" A\n\ud800{b} "))
    assert (first.name, first.biome, len(first.wave)) == ("few 1", "grass", 20)
    assert (second.name, second.biome, second.wave) == ("A {b}", "snow", ("fast",) * 19 + ("heavy",))


def test_the_manuals_example_is_read_in_blocks(folder):
    manual = (Path(__file__).parents[2] / "docs/stage_packs.md").read_text(encoding="utf-8")
    (plan,) = read(folder / "ford.json", re.search(r"```json(.*?)```", manual, re.DOTALL)[1])
    assert plan.rows[16:18] == (".......BBB..SS..BBB.......", ".......BBB......BBB.......")
    assert plan.rows[23][10:16] == ".BBBB." and plan.wave[11:13] == ("basic", "fast")


@QUICK
@given(
    st.sampled_from(PLANS),
    st.sampled_from(["", "\ufeff", "\n \n"]),
    st.sampled_from(["\n", "\r\n", "\r", " \t\n", "\n\n", "\u00a0\n  "]),
    st.sampled_from([as_text, "\n".join, lambda rows: "\n".join(rows).lower()]),
)
def test_a_text_stage_is_the_same_however_it_is_saved(folder, plan, start, ending, write):
    (found,) = read(folder / "one.txt", start + write(plan.rows).replace("\n", ending))
    assert (found.name, found.rows) == ("one", plan.rows)


def test_a_folder_is_read_in_natural_order_past_its_litter(tmp_path):
    names = ["1", "2.txt", "10", "boss.TXT", "Stage 9.map", "stage 10.txt"]
    for name, plan in zip(names, PLANS, strict=False):
        (tmp_path / name).write_text(as_text(plan.rows))
    for name in ".DS_Store", "._1", "Thumbs.db", "desktop.ini", "1~", "2.txt.bak", "1.png", "README2.txt":
        (tmp_path / name).write_bytes(b"\0\xff")
    (tmp_path / "todo.txt").write_text(f"To do\n{'-' * 26}\nMore ice\n")
    (tmp_path / "old 1").mkdir()
    assert [plan.rows for plan in read_pack(tmp_path)] == [plan.rows for plan in PLANS[:6]]
    (tmp_path / "3").write_text("")
    with pytest.raises(Refusal, match="3, stage 3, row 1: the stage has 0 rows"):
        read_pack(tmp_path)


BAD = {
    "stage 2, row 7: it has 25 cells, not 26": as_json(rows=changed(7, "." * 25)),
    "stage 2, row 1: it has 13 cells, not 26": as_json(rows=changed(1, "." * 13)),
    "stage 2, row 4, column 2: 'x' is not a tile": as_json(rows=changed(4, ".x" * 13)),
    "stage 2, row 5: a row is a string": as_json(rows=changed(5, None)),
    "stage 2, row 14: the stage has 13 rows, not 26": as_json(rows=ROWS[:13]),
    "stage 2, row 27: the stage has 27 rows": as_json(rows=[*ROWS, ROWS[0]]),
    "stage 2, row 2, column 13: this is the place of an enemy gate": as_json(
        rows=changed(2, "S".center(26, "."))
    ),
    "stage 2: its wave has 19 enemies": as_json(wave=["basic"] * 19),
    "stage 2: entry 2 of the wave is 'boss'": as_json(wave="19 basic, 1 boss"),
    "stage 2: the biome is 'moon'": as_json(biome="moon"),
    'stage 2: it has no list of "rows"': as_json(rows=3),
    "line 1, column 13: this is not valid JSON": '{"stages": [',
    "has no stages": "{}",
    "newer Playset": '{"version": 2}',
    "is not a stage pack": "[" * 100_000,
    "is not UTF-8": as_json().encode("utf-16"),
    "has 1,001 stages": json.dumps([{}] * 1001),
    "larger than 4 MB": " " * (packs.MOST_BYTES + 1),
}


@pytest.mark.parametrize("message", BAD)
def test_a_malformed_pack_is_refused_with_the_place(folder, message):
    with pytest.raises(Refusal, match=rf"^bad\.json.*{re.escape(message)}"):
        read(folder / "bad.json", BAD[message])


@pytest.mark.parametrize(
    ("walls", "safe"),
    [
        ({12: "B" * 26}, []),
        ({12: "W" * 26}, []),
        ({12: "." + "S" * 25}, []),  # a slit to shoot through
        ({12: "." + "S" * 25, 13: "S" * 25 + "."}, [1, 13, 25]),
        ({0: "." * 23 + "S..", 1: "." * 23 + "S..", 2: "." * 23 + "SSS"}, [25]),
    ],
)
def test_a_gate_must_be_within_reach_of_a_tank_or_its_shots(walls, safe):
    assert [x for x, _ in safe_gates([walls.get(row, "." * 26) for row in range(26)])] == safe


def test_a_stage_that_cannot_be_won_still_opens_and_a_playtest_says_why(folder):
    plan = read(folder / "walled.json", as_json(rows=changed(12, "S" * 26)))[1]
    problems = Referee().problems({"tiles": plan.tiles, "seconds": 0.0}, {}, set())
    assert [problem.kind for problem in problems] == ["unreachable"] * 3


def test_nothing_to_read_is_refused(tmp_path):
    with pytest.raises(Refusal, match="gone cannot be read"):
        read_pack(tmp_path / "gone")
    with pytest.raises(Refusal, match="holds no text stages"):
        read_pack(tmp_path)


ANY = st.recursive(st.none() | st.floats() | st.integers() | st.text(max_size=4), st.lists, max_leaves=4)


@QUICK
@given(st.sampled_from(["rows", "wave", "biome", "name"]), ANY, st.integers(0, 700), st.binary(max_size=2))
def test_any_damage_gives_a_whole_stage_or_a_refusal(folder, key, value, at, junk):
    text = as_text(ROWS).encode()
    for name, content in ("a.json", as_json(**{key: value})), ("a.txt", text[:at] + junk + text[at + 1 :]):
        try:
            plan = read(folder / name, content)[-1]
        except Refusal as refusal:
            assert str(refusal).startswith(name)
        else:
            assert [len(row) for row in plan.rows] == [26] * 26 and {*plan.tiles} <= {*".BSWTI"}
            assert len(plan.wave) == 20 and plan.name.isprintable()


def test_playtest_plays_a_pack_and_refuses_a_bad_one_or_the_wrong_game(tmp_path, capsys):
    path = tmp_path / "pack.json"
    call = ["--stages", str(path), "--slots", str(tmp_path), "--json"]
    path.write_text(as_json(rows=[]))
    assert main(["playtest", "battle_city", *call]) == 1 and "stage 2, row 1" in capsys.readouterr().err
    assert main(["playtest", "monster_block", *call]) == 2 and "no stage pack" in capsys.readouterr().err
    path.write_text(json.dumps([{"rows": ["." * 26] * 26}] * 2))  # with no walls, the rounds are short
    assert main(["playtest", "battle_city", *call]) == 0
    rounds = json.loads(capsys.readouterr().out)["rounds"]
    assert [(r["campaign"], r["stage"], "plan" in r) for r in rounds] == [("pack", n, False) for n in (1, 2)]
