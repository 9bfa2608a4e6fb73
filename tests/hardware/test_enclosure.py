import json
import subprocess

import pytest

from oddsbox.boards import Button
from tests.support import ROOT, needs

MODEL = ROOT / "hardware" / "enclosure" / "oddsbox.scad"

each_panel = pytest.mark.parametrize("chip", ["ssd1306", "ssd1309"])


def openscad(output, **values):
    """Renders to `output`, and says whether there was anything to draw."""
    settings = [f"-D{name}={json.dumps(value)}" for name, value in values.items()]
    done = subprocess.run(
        [needs("openscad"), *settings, "-o", output, MODEL], capture_output=True, text=True
    )
    # A broken model draws nothing too, which must not pass for a sound one.
    assert "ERROR" not in done.stderr, done.stderr
    assert "WARNING" not in done.stderr, done.stderr
    assert done.returncode == 0 or "top level object is empty" in done.stderr, done.stderr
    return done.returncode == 0


def triangles(stl):
    lines = (line.split() for line in stl.read_text().splitlines())
    points = [tuple(map(float, words[1:])) for words in lines if words[:1] == ["vertex"]]
    return list(zip(points[::3], points[1::3], points[2::3], strict=True))


def count_pieces(mesh):
    leader = {}

    def find(point):
        while leader.setdefault(point, point) != point:
            leader[point] = leader[leader[point]]
            point = leader[point]
        return point

    for a, b, c in mesh:
        leader[find(b)] = find(a)
        leader[find(c)] = find(a)
    return len({find(point) for point in list(leader)})


@each_panel
@pytest.mark.parametrize(("part", "pieces"), [("shell", 1), ("base", 1), ("clamps", 2)])
@pytest.mark.slow
def test_a_printed_part_is_watertight_and_lies_on_the_bed(tmp_path, part, pieces, chip):
    assert openscad(tmp_path / "part.stl", part=part, chip=chip)
    mesh = triangles(tmp_path / "part.stl")
    edges = {edge for a, b, c in mesh for edge in ((a, b), (b, c), (c, a))}
    assert edges == {(b, a) for a, b in edges}
    assert count_pieces(mesh) == pieces
    assert min(z for triangle in mesh for _, _, z in triangle) == pytest.approx(0, abs=0.001)


@each_panel
@pytest.mark.slow
def test_no_two_parts_want_the_same_room(tmp_path, chip):
    assert not openscad(tmp_path / "clashes.stl", part="clashes", chip=chip)


@pytest.mark.parametrize(
    "mistake",
    [
        {"button_pitch": 17, "solids": ["odd buttons", "even buttons"]},
        {"front_height": 22, "solids": ["clamps", "pi"]},
        {"button_depth": 35, "solids": ["base", "odd buttons"]},
        {"outputs_at": [18, 75], "solids": ["clamps", "outputs"]},
    ],
    ids=["crowded buttons", "low roof", "long buttons", "buzzer by the panel"],
)
def test_the_check_finds_a_clash(tmp_path, mistake):
    assert openscad(tmp_path / "clashes.stl", part="clashes", **mistake, **{"$fn": 8})


@each_panel
def test_the_legends_are_clear_of_everything(tmp_path, chip):
    assert not openscad(tmp_path / "clashes.svg", part="legend_clashes", chip=chip)
    assert openscad(tmp_path / "clashes.svg", part="legend_clashes", chip=chip, buttons_at=38)


def test_the_face_names_the_buttons_in_their_order():
    names = json.dumps([button.name for button in Button])
    assert f"taps = {names};" in MODEL.with_name("dimensions.scad").read_text(encoding="utf-8")
