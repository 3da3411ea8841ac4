"""Writing a key into a sidecar that a person keeps."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playset.addon.ui.toml_text import changed, parsed


@pytest.mark.parametrize(
    ("before", "changes", "after"),
    [
        ("", {"reduce": True}, "reduce = true\n"),
        ("\ufeff# Ana's\r\n", {"reduce": True}, "\ufeff# Ana's\r\nreduce = true\r\n"),
        ("a = 1\r\nb = 2", {"reduce": True}, "a = 1\r\nb = 2\r\nreduce = true"),
        ("Forward\xa0=\t'+x'  # was #2\n", {"forward": "-Y"}, 'Forward\xa0=\t"-Y"  # was #2\n'),
        ('# moves\n[clips]\nrun = "a"\n', {"reduce": True}, 'reduce = true\n# moves\n[clips]\nrun = "a"\n'),
        ('[Clips]\nRun = "a#" # b\n', {"clips.run": "c"}, '[Clips]\nRun = "c" # b\n'),
        ("[clips] # b\n\n[data]\n", {"clips.run": "c"}, '[clips] # b\nrun = "c"\n\n[data]\n'),
        ('clips = {idle="a"} # b\n', {"clips.run": "c"}, 'clips = { idle = "a", run = "c" } # b\n'),
        ('Clips.idle = "a"\n', {"clips.run": "c"}, 'Clips.idle = "a"\nClips.run = "c"\n'),
        ("", {"sockets.hand.L": [1.0, 2.0, 3.0]}, 'sockets."hand.L" = [1.0, 2.0, 3.0]\n'),
        ("[data]\nreduce = 1\n", {"reduce": True}, "reduce = true\n[data]\nreduce = 1\n"),
        ('a = """\nup = 1\n"""\nup = "+Z" # b\n', {"up": None}, 'a = """\nup = 1\n"""\n# up = "+Z" # b\n'),
        ('[clips]\nrun = "a"\n', {"clips": None}, '[clips]\n# run = "a"\n'),
        ("joint = [\n 1, # x\n 2, 3] # b\n", {"joint": [0, 0, 0]}, "joint = [0, 0, 0] # b\n"),
    ],
)
def test_only_the_key_changes(before, changes, after):
    assert changed(before, changes) == after


@given(
    st.lists(st.sampled_from(["# = [x]", "", "author = 'Zoë # 1'", "data.a = [\n1]"]), unique=True),
    st.sampled_from(["", "clips = {}", "clips.run = 'a'", "[clips]", "[ clips ]\n'run'='a'", "[sockets]"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.text(),
)
def test_any_name_is_read_back_and_other_keys_stay(lines, clips, newline, name):
    text = "\n".join([*lines, clips]).replace("\n", newline)
    assert parsed(changed(text, {"clips.run": name})) == parsed(text) | {"clips": {"run": name}}
