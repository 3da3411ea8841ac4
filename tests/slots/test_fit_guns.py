"""Cannons and hulls that are made apart, and put together by a game."""

import numpy as np
import pytest
from playset.addon.core import transforms
from playset.addon.core.measure import bounds, standing
from playset.addon.core.model import Node
from playset.addon.core.pose import Surface
from playset.addon.slots.fit.move import place
from playset.addon.slots.fit.run import Fit
from playset.addon.slots.spec import Sidecar, Spec
from support.models import box, objects, ships_gun

CANNON = Spec("c", length=6, forward="+X", shape="cannon", pivot="joint", sockets=("muzzle",))
HULL = Spec("h", length=9, forward="+X", shape="hull", pivot="ground", sockets=("mount",))


def strewn(model, quarters):
    place(model, transforms.turn((0, 1, 0), quarters * np.pi / 2), (7, 2, -5))
    return model


def socket(fit, name):
    return fit.model.node(name).world_matrix()[:3, 3]


def warned(fit):
    return {finding.check for finding in fit.findings if finding.level == "warning"}


def plain_gun():
    return objects(a=box((1, 1, 1), (0, 0, 0)), b=box((0.4, 0.4, 5), (0, 0, 3)))


def tank(gun):
    return objects(
        a=box((6, 2, 9), (0, 1, 0)),
        b=box((3, 1, 3), (0, 2.5, -1)),
        antenna=box((0.05, 4, 0.05), (0.5, 5, -1)),
        **{gun: box((0.4, 0.4, 7), (0, 2.5, 4))},
    )


@pytest.mark.parametrize("quarters", range(4))
def test_a_cannon_faces_the_way_of_its_bore_and_not_of_its_knob_or_its_ball(quarters):
    fit = Fit(strewn(ships_gun(), quarters), CANNON).run()
    assert socket(fit, "muzzle") == pytest.approx((4.2, 0, 0), abs=1e-4)
    assert fit.model.node("knob").mesh and not fit.model.node("ball").mesh
    surface = Surface(fit.model)
    knob = next(piece for piece in surface.pieces if piece.node.name == "knob")
    assert standing(surface)[knob.vertices, 0].max() < 0
    assert warned(fit) == {"fit.loose", "fit.joint", "fit.socket"}


@pytest.mark.parametrize("quarters", range(4))
def test_a_cannon_with_no_bore_faces_the_way_of_its_thinner_end(quarters):
    fit = Fit(strewn(plain_gun(), quarters), CANNON).run()
    points = standing(Surface(fit.model))
    assert socket(fit, "muzzle") == pytest.approx((5, 0, 0), abs=1e-4)
    assert np.abs(points[points[:, 0] > 1, 1]).max() == pytest.approx(0.2, abs=1e-4)


@pytest.mark.parametrize(("raised", "askew"), [(7, 0), (35, 0), (20, 30), (-15, 160)])
def test_a_cannon_saved_raised_is_laid_level(raised, askew):
    place(model := ships_gun(), transforms.euler(*np.radians([-raised, askew, 0])))
    fit = Fit(model, CANNON).run()
    assert model.node("breech").world_matrix()[:3, 2] == pytest.approx((1, 0, 0), abs=0.03)
    assert socket(fit, "muzzle") == pytest.approx((4.2, 0, 0), abs=0.1)


def test_a_level_cannon_is_not_laid_along_its_trail():
    model = plain_gun()
    model.nodes += objects(trail=box((0.6, 0.6, 8), (0, 0, -4))).nodes
    model.node("trail").rotation = transforms.turn((1, 0, 0), -0.5)
    Fit(model, CANNON).run()
    assert model.node("b").world_matrix()[1, 2] == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("name", ["joint", "Pivot.001", "Socket_Hinge"])
def test_a_marked_joint_goes_to_the_origin(name):
    model = plain_gun()
    model.nodes.append(Node(name, translation=np.array([0, -0.5, 0.25])))
    fit = Fit(strewn(model, 2), CANNON).run()
    assert socket(fit, "muzzle") == pytest.approx((5.25, 0.5, 0), abs=1e-4)
    assert "fit.joint" not in warned(fit)


def test_an_origin_in_the_breech_is_the_artists_joint():
    fit = Fit(plain_gun(), CANNON).run()
    assert socket(fit, "muzzle") == pytest.approx((5.5, 0, 0), abs=1e-4)
    assert "fit.joint" not in warned(fit)


@pytest.mark.parametrize("quarters", range(4))
def test_a_hull_loses_its_own_gun_and_gets_a_mount_on_its_turret(quarters):
    fit = Fit(strewn(tank("Main_Gun"), quarters), HULL).run()
    assert socket(fit, "mount") == pytest.approx((-1, 3, 0), abs=0.2)
    assert np.allclose(bounds(standing(Surface(fit.model))), [(-4.5, 0, -3), (4.5, 7, 3)], atol=1e-4)
    assert warned(fit) == {"fit.gun", "fit.socket"}


def test_a_hull_keeps_an_oil_barrel_and_a_gun_that_is_asked_for():
    model = tank("c")
    model.nodes += objects(barrel=box((1, 1.4, 1), (2, 2.7, -3))).nodes
    assert Fit(model, HULL).run().model.node("barrel").mesh
    assert Fit(tank("gun"), HULL, Sidecar(drop=())).run().model.node("gun").mesh


def test_a_button_keeps_what_was_left_out():
    for model, spec, check in ((ships_gun, CANNON, "fit.loose"), (lambda: tank("gun"), HULL, "fit.gun")):
        [cure] = [finding.remedy for finding in Fit(model(), spec).run().findings if finding.check == check]
        assert (cure["key"], cure["choices"]) == ("drop", {"": []})
        assert Fit(model(), spec, Sidecar(drop=())).run().model.triangle_count == model().triangle_count


def test_findings_name_their_axes_and_give_the_whole_scale():
    spec = Spec("t", width=3, max_length=3, shape="barrel", pivot="ground", sockets=("muzzle",))
    fit = Fit(strewn(tank("gun"), 1), spec).run()
    said = {finding.check: finding.message for finding in fit.findings}
    assert said["fit.forward"].endswith("turned to face -Y in Blender (+Z in glTF).")
    assert said["fit.scale"] == f"Scaled by {fit.spec.width / 6:.4g}: width 6 to {fit.spec.width:.4g}."
    assert fit.spec.width == pytest.approx(1.5, rel=0.01)
    x, y, z = (f"{value + 0.0:.3g}" for value in socket(fit, "muzzle").round(3))
    assert said["fit.socket"].endswith(f"[{x}, -{z}, {y}] in Blender ([{x}, {y}, {z}] in glTF).")
