import functools

import numpy as np
import pytest
from playset.addon.games.battle_city.view.biomes import sky
from playset.addon.play.stage import kept as keeping
from playset.addon.play.stage.kept import kept


@pytest.fixture
def make(tmp_path, monkeypatch):
    """Stands in for one of a game's functions, and lists its calls."""
    monkeypatch.setenv("PLAYSET_CACHE", str(tmp_path))

    @functools.wraps(sky)
    def make(n):
        make.calls.append(n)
        return np.arange(n)

    make.calls = []
    return make


def test_it_is_made_once_for_each_argument_and_each_version_of_the_code(make, monkeypatch):
    assert [len(kept(make, n)) for n in (3, 3, 4, 4)] == [3, 3, 4, 4]
    monkeypatch.setattr(keeping, "code_digest", lambda *_: "edited")
    kept(make, 4)
    assert make.calls == [3, 4, 4]


def test_many_arguments_fill_few_files_and_never_give_anothers_answer(make, tmp_path):
    assert all(len(kept(make, n)) == n for n in [*range(60)] * 2)
    assert len(list((tmp_path / "views").iterdir())) <= 16


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-9], lambda data: data[:-1] + b"x"])
def test_a_damaged_file_is_made_again(make, tmp_path, damage):
    kept(make, 5)
    (file,) = (tmp_path / "views").iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert kept(make, 5).tolist() == [0, 1, 2, 3, 4]
    assert make.calls == [5, 5]


def test_a_cache_that_cannot_be_written_only_costs_time(make, tmp_path):
    (tmp_path / "views").write_text("in the way")
    assert len(kept(make, 2)) == 2
