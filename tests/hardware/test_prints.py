"""The printed parts, as OpenSCAD builds them."""

import re
import shutil
import subprocess

import numpy as np
import pytest

from hardware.prints import FOLDER, PARTS
from tests.hardware.meshes import triangles_of, volume

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("openscad"), reason="needs openscad"),
]
BOX, STAND = "button-box", "camera-stand"


@pytest.fixture
def build(tmp_path):
    """Gives the triangles of some OpenSCAD code that uses a design's modules."""

    def run(design, code):
        source = tmp_path / "part.scad"
        mesh = tmp_path / "part.stl"
        source.write_text(f"use <{FOLDER / design}.scad>\n{code}")
        log = subprocess.run(["openscad", "-o", mesh, source], capture_output=True, text=True)
        assert "ERROR" not in log.stderr and "Ignoring" not in log.stderr, log.stderr
        if "top level object is empty" in log.stderr:
            return np.empty((0, 3, 3))
        corners = re.findall(r"vertex (\S+) (\S+) (\S+)", mesh.read_text())
        return np.array(corners, float).reshape(-1, 3, 3)

    return run


@pytest.mark.parametrize("part", PARTS, ids=lambda part: part.name)
def test_a_parts_file_holds_what_its_design_builds(build, part):
    built = build(part.design, f"{part.name}();")
    assert volume(triangles_of(part)) == pytest.approx(volume(built), rel=0.002)


def clash(build, design, first, second):
    """Cubic millimetres that two things share; surfaces that only touch share none."""
    return abs(
        volume(build(design, f"intersection() {{ union() {{ {first} }} union() {{ {second} }} }}"))
    )


@pytest.mark.parametrize(
    "first, second",
    [
        ("tub();", "lid_in_place(); clamp_in_place(); buttons(); leads();"),
        ("buttons();", "lid_in_place(); clamp_in_place(); leads();"),
        ("clamp_in_place();", "leads();"),
    ],
)
def test_the_box_goes_together(build, first, second):
    assert clash(build, BOX, first, second) < 0.1


def test_the_clamp_squeezes_the_leads_when_tightened(build):
    assert clash(build, BOX, "clamp_in_place(-0.5);", "leads();") > 10


def test_the_camera_fits_its_plate(build):
    assert clash(build, STAND, "plate(); led();", "camera();") < 0.1


@pytest.mark.parametrize("back", [22, 58])
def test_a_webcam_fits_at_either_end_of_its_slot_and_does_not_see_the_stand(build, back):
    webcam = f"webcam({back}); webcam_screw({back}); webcam_view({back});"
    assert clash(build, STAND, "plate(); led();", webcam) < 0.1


@pytest.mark.parametrize("part, shift", [("webcam", -0.5), ("webcam_screw", 0.5)])
def test_the_screw_clamps_the_shelf_against_the_webcam(build, part, shift):
    assert clash(build, STAND, "plate();", f"translate([0, {shift}, 0]) {part}();") > 100


def test_the_lamp_fits_its_hole(build):
    assert clash(build, STAND, "plate();", "led();") < 0.1


@pytest.mark.parametrize("tilt", [-30, 0, 30])
def test_the_head_tilts_freely(build, tilt):
    head = f"on_plate({tilt}) {{ plate(); camera(); led(); webcam(58); webcam_screw(58); }}"
    assert clash(build, STAND, head, "foot(); bolts();") < 0.1


def test_the_head_meets_the_foot_if_tilted_too_far(build):
    assert clash(build, STAND, "on_plate(-90) plate();", "foot();") > 1
