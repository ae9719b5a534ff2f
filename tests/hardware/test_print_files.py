"""The files that go to a print service. These tests need no OpenSCAD."""

from collections import Counter

import numpy as np
import pytest

from hardware.prints import FOLDER, HEADER_BYTES, PARTS, header
from tests.hardware.meshes import pieces, triangles_of, volume

MILLIMETRES = {
    "tub": (82, 156, 32.4),
    "lid": (82, 156, 9),
    "clamp": (30, 10, 5.75),
    "plate": (130, 64, 72),
    "foot": (80, 70, 42),
}


def test_the_files_were_made_from_the_present_designs():
    headers = {path: path.read_bytes()[:HEADER_BYTES] for path in FOLDER.glob("print/*.stl")}
    assert headers == {part.path: header() for part in PARTS}, "run hardware/render.sh"


@pytest.mark.parametrize("part", PARTS, ids=lambda part: part.name)
def test_a_part_is_one_closed_solid_that_prints_without_supports(part):
    triangles = triangles_of(part)
    edges = Counter((tuple(t[i - 1]), tuple(t[i])) for t in triangles for i in range(3))
    assert all(count == edges[end, start] == 1 for (start, end), count in edges.items())
    assert pieces(edges) == 1
    assert volume(triangles) > 0  # or it is inside out
    assert triangles[..., 2].min() == 0
    size = np.ptp(triangles.reshape(-1, 3), axis=0)
    assert size == pytest.approx(MILLIMETRES[part.name], abs=0.02)

    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    areas = np.linalg.norm(normals, axis=1) / 2
    hanging = -normals[:, 2] > 2 * areas * np.sin(np.radians(46))
    assert areas[hanging & (triangles[..., 2].max(axis=1) > 0)].sum() < 0.1
