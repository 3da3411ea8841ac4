import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from playset.addon.core import measure, pose, transforms
from playset.addon.core.model import Clip, Model, Node, Track
from support.models import biped, crate

angles = st.floats(-3.1, 3.1)


@given(angles, angles, angles, st.floats(0.01, 100), st.booleans())
def test_a_matrix_comes_apart_and_together_again(x, y, z, size, mirrored):
    matrix = transforms.compose((1, 2, 3), transforms.euler(x, y, z), (size, -1 if mirrored else 1, 2))
    assert np.allclose(transforms.compose(*transforms.decompose(matrix)), matrix, atol=1e-7)


def test_tracks_interpolate_as_gltf_says():
    times, at = np.array([0.0, 2.0]), np.array([-1, 0.5, 1, 3])

    def sampled(values, interpolation):
        return pose.sample(
            Track(Node(""), "weights", times, np.array(values, float)[:, None], interpolation), at
        )

    assert sampled([0, 4], "LINEAR").ravel().tolist() == [0, 1, 2, 4]
    assert sampled([0, 4], "STEP").ravel().tolist() == [0, 0, 0, 4]
    assert sampled([0, 0, 0, 12, 8, 0], "CUBICSPLINE").ravel().tolist() == [0, 0.125, 1, 8]  # t cubed


def test_rotation_takes_the_short_way():
    ends = np.array([[0, 0, 0, 1], -transforms.turn((0, 1, 0), 1.0)])
    half = pose.sample(Track(Node(""), "rotation", np.array([0.0, 1.0]), ends), np.array([0.25]))
    assert np.allclose(half, transforms.turn((0, 1, 0), 0.25))


def test_skinned_vertices_follow_their_bones():
    model = biped()
    surface = pose.Surface(model)
    foot = surface.part(model.node("foot.L"))
    assert np.isclose(surface.at(model.clip("run"), 0.6)[foot, 1].min(), 0.2, atol=1e-5)


@given(st.integers(0, 999))
def test_the_ground_reach_misses_no_vertex_at_any_moment(seed):
    model, random = biped(), np.random.default_rng(seed)
    times = np.linspace(0, 0.5, random.integers(2, 40))
    turns = (transforms.unit(random.normal(size=(len(times), 4))) for _ in model.bones)
    clip = Clip("flail", [Track(bone, "rotation", times, next(turns)) for bone in model.bones])
    surface, round_ = pose.Surface(model), np.linspace(0, 2 * np.pi, measure.FOOTPRINT_SIDES, endpoint=False)
    points = surface.through(clip, pose.frames(clip, 120.0)).reshape(-1, 3)
    farthest = (points[:, ::2] @ [np.cos(round_), np.sin(round_)]).max(axis=0)
    assert np.allclose(measure.ground_reach(surface, [clip]), farthest, atol=1e-5)


def test_a_footprint_is_the_outline_on_the_ground():
    outline = measure.footprint(pose.Surface(crate((2, 1, 4))), ())
    assert np.allclose(measure.lane_needs(outline, 0), (2, np.hypot(2, 4)))


@given(
    st.lists(st.sampled_from(["LINEAR", "STEP", "CUBICSPLINE"]), min_size=1, max_size=6), st.integers(0, 99)
)
def test_tracks_sampled_together_move_as_each_does_alone(interpolations, seed):
    random, at = np.random.default_rng(seed), np.linspace(-0.2, 1.2, 7)
    tracks = []
    for interpolation in interpolations:
        values = transforms.unit(random.normal(size=(9 if interpolation == "CUBICSPLINE" else 3, 4)))
        times = np.array([0, random.choice([0.3, 0.6]), 1])
        tracks.append(Track(Node(""), "rotation", times, values, interpolation))
    matrices = pose.world_matrices(Model([track.node for track in tracks]), Clip("", tracks), at)
    for i, track in enumerate(tracks):
        assert np.allclose(matrices[:, i, :3, :3], transforms.rotation_matrix(pose.sample(track, at)))


@given(st.integers(0, 99), st.integers(1, 40))
def test_chosen_vertices_are_posed_as_in_the_whole(seed, count):
    surface = pose.Surface(model := biped())
    only = np.random.default_rng(seed).permutation(surface.vertex_count)[:count]
    whole = surface.through(model.clips[0], [0.1, 0.4])
    assert np.allclose(surface.through(model.clips[0], [0.1, 0.4], only), whole[:, only], atol=1e-6)
