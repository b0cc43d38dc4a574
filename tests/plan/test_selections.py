"""Notes that point at objects, against plain models; legends, summaries and print."""
import itertools
import random
import re
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from conftest import ROOT, frames_of, needs
from life import LIBRARY, after, as_part, box_of, cells_of, moved, scene_cells, turned, widened

RED, BLUE, WHITE, BLACK = (255, 0, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)
LEFT, TOP = -70, -70
BOARD = ["--view", {"x": LEFT, "y": TOP, "width": 260, "height": 200}, "--cell-size", 1]
SOLID_BLUE = {"color": "#0000ffff"}
SNARKS_GLIDER = {(x, y) for x, y in cells_of("snark") if x < 6 and y > 18}
SNARK = cells_of("snark") - SNARKS_GLIDER


def cells_in(frame, color):
    return {(x + LEFT, y + TOP) for y, x in zip(*np.nonzero((frame == color).all(axis=-1)))}


def course_of(cells, count):
    return list(itertools.accumulate(range(count - 1), lambda now, _: after(now, 1), initial=cells))


def draw(lifegif, pattern, notes, generations=1, *words):
    return lifegif.frames("--pattern", pattern, "--notes", notes, "--generations", generations, *BOARD, *words)


def pieces_of(cells):
    pieces, rest = [], set(cells)
    while rest:
        piece, front = set(), {rest.pop()}
        while front:
            piece |= front
            front = widened(front) & rest
            rest -= front
        pieces.append(piece)
    return pieces


def hull_of(cells):
    """The least octagon around them."""
    axes = [(1, 0), (0, 1), (1, 1), (1, -1)]
    ends = [(min(a * x + b * y for x, y in cells), max(a * x + b * y for x, y in cells)) for a, b in axes]
    return {(x, y) for x in range(ends[0][0], ends[0][1] + 1) for y in range(ends[1][0], ends[1][1] + 1)
            if all(least <= a * x + b * y <= most for (a, b), (least, most) in zip(axes, ends))}


def assert_joins_closely(tint, machine):
    """The tint, with the cells that lie on it, is one shape that holds the machine and keeps within its outline."""
    assert widened(machine) <= tint <= widened(hull_of(machine)) and len(pieces_of(tint)) == 1


def widest_run(cells):
    rows = itertools.groupby(sorted(cells, key=lambda cell: cell[::-1]), lambda cell: cell[1])
    return max(len(list(run)) for _, row in rows
               for _, run in itertools.groupby(enumerate(row), lambda pair: pair[1][0] - pair[0]))


@pytest.mark.parametrize("seed", range(8))
def test_highlights_and_paint_agree_with_a_model_and_change_no_cell(lifegif, seed):
    chance = random.Random(seed)
    names = ["glider", "lwss", "pulsar", "eater", "pentadecathlon", "beacon", "loafer", "buckaroo"]
    tinted, painted = chance.sample(names, 2)
    parts = [(name, course_of(moved(turned(after(cells_of(name), chance.randrange(30)), chance.randrange(8)),
                                    60 * (index % 3), 80 * (index // 3)), 30))
             for index, name in enumerate([tinted, painted, tinted, painted, "boat", "toad"])]
    notes = [{"highlight": tinted} | SOLID_BLUE, {"paint": painted, "color": "#f00"}]
    frames = draw(lifegif, as_part(set().union(*(course[0] for _, course in parts))), notes, 12)
    travels = LIBRARY[tinted]["kind"] == "spaceship"
    for generation, frame in enumerate(frames):
        live = set().union(*(course[generation] for _, course in parts))
        copies = [course[generation] if travels else set().union(*course) for name, course in parts if name == tinted]
        most = set().union(*(copy if travels else hull_of(copy) for copy in copies))
        assert widened(set().union(*copies)) - live <= cells_in(frame, BLUE) <= widened(most) - live
        assert cells_in(frame, RED) == set().union(*(course[generation] for name, course in parts if name == painted))
        assert cells_in(frame, RED) | cells_in(frame, WHITE) == live


@pytest.mark.parametrize("what, cells", [
    ("snark", SNARK), ("catalyst", SNARK), (1, SNARK), ("1", SNARK), ({"at": [30, 0]}, SNARK), ("input", SNARKS_GLIDER),
    ("xq4_153", SNARKS_GLIDER), ("bo$2bo$3o!", SNARKS_GLIDER), ("ship.rle", SNARKS_GLIDER),
    ([1, [2]], cells_of("snark")),
    ({"at": [3, 21]}, SNARKS_GLIDER), ({"x": 0, "y": 19, "width": 6, "height": 6}, SNARKS_GLIDER),
    ({"polygon": [[2, 20], [4, 20], [4, 22], [2, 21]]}, SNARKS_GLIDER),
    ("block", {(6, 0), (7, 0), (6, 1), (7, 1), (9, 10), (10, 10), (9, 11), (10, 11)}),
])
def test_each_kind_of_selection(lifegif, what, cells):
    lifegif.write("ship.rle", "x = 3, y = 3\n3o$o$bo!")
    assert cells_in(draw(lifegif, "snark", [{"paint": what, "color": "#f00"}])[0], RED) == cells


def test_debris_inherits_no_paint(lifegif):
    scene = ["glider", {"name": "glider", "meets": 0, "distance": 3, "leaves": "pond"}]
    painted = [len(cells_in(frame, RED)) for frame in draw(lifegif, scene, [{"paint": "glider", "color": "#f00"}], 40)]
    assert painted[:8] == [10] * 8 and painted[20:] == [0] * 20


def places_of_flight(glider, dx, dy, steps):
    """Where a glider has been and will be, if it goes so far every four generations."""
    phases = set().union(*course_of(glider, 4))
    return {(x, y) for step in steps for x, y in moved(phases, step * dx, step * dy)
            if LEFT <= x < LEFT + 260 and TOP <= y < TOP + 200}


def test_a_lone_gliders_lane_is_narrow_and_reaches_both_edges(lifegif):
    frame = draw(lifegif, "glider", [{"highlight": {"lane": "glider"}} | SOLID_BLUE])[0]
    lane = cells_in(frame, BLUE) | cells_of("glider")
    assert lane == places_of_flight(cells_of("glider"), 1, 1, range(-100, 200))
    assert widest_run(lane) <= 5 and {y for _, y in lane} == set(range(TOP, TOP + 200))


def test_a_lane_through_a_snark_is_two_bands_without_the_debris(lifegif):
    bystander = {"name": "glider", "at": [-50, -20], "heading": "south-west"}
    frame = draw(lifegif, ["snark", bystander], [{"highlight": {"lane": "input"}} | SOLID_BLUE])[0]
    reflected = after(cells_of("snark"), 120) - SNARK
    tint = cells_in(frame, BLUE) | SNARKS_GLIDER
    assert places_of_flight(SNARKS_GLIDER, 1, -1, range(-100, 6)) | places_of_flight(reflected, 1, 1, range(-16, 200)) \
        <= tint <= places_of_flight(SNARKS_GLIDER, 1, -1, range(-100, 20)) | places_of_flight(reflected, 1, 1,
                                                                                              range(-30, 200))


@pytest.mark.parametrize("ship, size", [("glider", 1), ("glider", 9), ("lwss", 2)])
def test_size_is_a_lanes_width_in_cells(lifegif, ship, size):
    lane = cells_in(draw(lifegif, ship, [{"highlight": {"lane": ship}, "size": size} | SOLID_BLUE])[0], BLUE)
    assert len({cell for cell in lane if cell[ship == "glider"] == -40}) == size


def test_a_guns_lane_begins_at_the_gun_and_ends_at_its_eater(lifegif):
    scene = ["gosper-gun", {"name": "eater", "meets": 0, "distance": 30}]
    frame = draw(lifegif, scene, [{"highlight": {"lane": "glider"}} | SOLID_BLUE], 1, "--start", 100)[0]
    rows = {y for _, y in cells_in(frame, BLUE)}
    assert 0 < min(rows) < 9 and 30 < max(rows) < max(y for _, y in scene_cells(lifegif, scene))


def test_a_lane_does_not_go_on_as_the_ship_that_is_built(lifegif):
    gliders = "4bo6bo$5bo3b2o$3b3o4b2o3$3o$2bo$bo!"  # Three make an MWSS, as in Johnston and Greene's book.
    lane = cells_in(draw(lifegif, gliders, [{"highlight": {"lane": "input"}} | SOLID_BLUE])[0], BLUE)
    far = {(x, y) for x, y in lane if max(abs(x), abs(y)) > 25}
    assert len(pieces_of(far)) == 3 and widest_run(far) == 4


def test_the_gliders_inside_a_larger_ship_add_no_lane(lifegif):
    glider = {"name": "glider", "at": [100, -40]}
    lanes = [cells_in(draw(lifegif, scene, [{"highlight": {"lane": "glider"}} | SOLID_BLUE])[0], BLUE)
             for scene in ([glider], [glider, "2-engine-cordership"])]
    assert lanes[0] == lanes[1]


def test_a_lane_does_not_go_back_through_what_stands_in_its_way(lifegif):
    scene = ["block", {"name": "glider", "at": [20, 20]}]
    lane = cells_in(draw(lifegif, scene, [{"highlight": {"lane": "glider"}} | SOLID_BLUE])[0], BLUE)
    assert 0 < min(y for _, y in lane) < 5


def test_a_regions_tint_has_the_shape_of_its_activity(lifegif):
    frame = draw(lifegif, "gosper-gun", [{"highlight": {"x": -5, "y": -5, "width": 25, "height": 30}} | SOLID_BLUE])[0]
    activity = {(x, y) for x, y in set().union(*course_of(cells_of("gosper-gun"), 60)) if x < 20}
    assert_joins_closely(cells_in(frame, BLUE) | (cells_of("gosper-gun") & widened(activity)), activity)


def test_a_busy_machine_is_highlighted_too(lifegif):
    notes = [{"highlight": "snark"} | SOLID_BLUE]
    busy = after(cells_of("snark"), 36)
    tint = cells_in(draw(lifegif, as_part(SNARK), notes)[0], BLUE) | SNARK
    assert_joins_closely(tint, SNARK)
    assert cells_in(draw(lifegif, as_part(busy), notes)[0], BLUE) == tint - busy


@pytest.mark.parametrize("what", ["catalyst", {"x": -9, "y": -9, "width": 60, "height": 60}], ids=str)
def test_a_conduits_highlight_leaves_out_what_passes_through(lifegif, what):
    course = course_of(cells_of("r64"), 65)
    conduit = course[0] & course[64] & course[10]
    tint = cells_in(draw(lifegif, "r64", [{"highlight": what} | SOLID_BLUE])[0], BLUE)
    assert len(pieces_of(tint | conduit)) == 1 and widened(conduit) - course[0] <= tint
    assert len(set().union(*course) - tint - course[0]) > 60


@pytest.mark.parametrize("generations", [1, 20])
def test_an_active_objects_highlight_covers_only_what_is_shown_of_it(lifegif, generations):
    frame = draw(lifegif, "r-pentomino", [{"highlight": 1} | SOLID_BLUE], generations)[0]
    course = course_of(cells_of("r-pentomino"), generations)
    assert cells_in(frame, BLUE) == widened(set().union(*course)) - course[0]


def test_a_name_selects_its_variants(lifegif):
    scene = ["snark", {"name": "snark-b", "at": [60, 0]}]
    assert len(cells_in(draw(lifegif, scene, [{"paint": "snark", "color": "#f00"}])[0], RED)) == 52 + 49
    assert len(cells_in(draw(lifegif, scene, [{"paint": "snark-b", "color": "#f00"}])[0], RED)) == 49


def test_blocks_inside_a_ship_are_found_in_each_phase(lifegif):
    frames = draw(lifegif, "10-engine-cordership", [{"paint": "block", "color": "#f00"}], 97)
    blocks = [cells_in(frame, RED) for frame in frames]
    assert all(cells and len(cells) % 4 == 0 and after(cells, 1) == cells for cells in blocks)
    assert blocks[96] == moved(blocks[0], int(LIBRARY["10-engine-cordership"]["dx"]),
                               int(LIBRARY["10-engine-cordership"]["dy"]))


@pytest.mark.parametrize("generation", [12, 80])
def test_a_ghost_is_where_its_object_will_be(lifegif, generation):
    frame = draw(lifegif, "snark", [{"ghost": "input", "generation": generation} | SOLID_BLUE])[0]
    assert cells_in(frame, BLUE) == after(cells_of("snark"), generation) - SNARK - SNARKS_GLIDER


def test_a_ghost_may_be_of_a_generation_before_the_start(lifegif):
    frame = draw(lifegif, "snark", [{"ghost": "input", "generation": 4} | SOLID_BLUE], 1, "--start", 100)[0]
    assert cells_in(frame, BLUE) == after(SNARKS_GLIDER, 4)


def test_a_summary_has_the_start_the_envelope_and_the_outputs(lifegif):
    colors = {"input": "#0f0", "output": "#f00", "envelope": "#00f"}
    frame, = lifegif.frames("r64", "--summary", "--colors", colors, *BOARD)
    course = course_of(cells_of("r64"), 65)
    conduit = course[0] & course[64] & course[10]
    assert len(cells_in(frame, (0, 255, 0))) == 7 and cells_in(frame, WHITE) == conduit
    assert cells_in(frame, RED) <= course[64] - conduit and len(cells_in(frame, RED)) == 7 + 5
    assert set().union(*course) <= cells_in(frame, BLUE) | cells_in(frame, RED) | course[0]
    assert cells_in(frame, BLUE) <= widened(set().union(*course))


def test_a_view_holds_its_selection_and_travels_with_a_ship(lifegif):
    scene = ["pulsar", {"name": "lwss", "at": [40, 40], "heading": "east"}]
    still = lifegif.plan("--pattern", scene, "--view", {"of": "pulsar"}, "--margin", 0, "--generations", 3)
    assert still["panels"][0]["views"] == [list(box_of(set().union(*course_of(cells_of("pulsar"), 3))))] * 3
    frames = lifegif.frames("--pattern", scene, "--view", {"of": "lwss"}, "--generations", 41, "--cell-size", 2)
    assert np.array_equal(frames[0], frames[40]) and (frames[0] == WHITE).all(axis=-1).sum() == 9 * 4
    keyframes = [{"view": {"of": "pulsar"}}, {"frame": 1, "generation": 400, "view": {"of": "lwss"}}]
    left, _, width, _ = lifegif.plan("--pattern", scene, "--keyframes", keyframes)["panels"][0]["views"][1]
    assert left < 240 and 245 < left + width < 260


def test_an_inset_is_its_cells_magnified(lifegif):
    scene = ["gosper-gun", {"name": "glider", "at": [-20, 30], "heading": "south-west"}]
    notes = [{"inset": {"at": [-20, 30]}}, {"paint": {"at": [-20, 30]}, "color": "#f00"}]
    words = ["--pattern", scene, "--notes", notes, "--generations", 9, "--cell-size", 3, "--view", "all"]
    plan = lifegif.plan(*words)
    board_end = plan["slots"][0]["x"] + plan["panels"][0]["board"][2]
    for frame, glider in zip(lifegif.frames(*words), course_of({cell for cell in scene_cells(lifegif, scene)
                                                                if cell[1] > 20}, 9)):
        ys, xs = np.nonzero((frame[:, board_end:] == RED).all(axis=-1))
        side = (xs.max() - xs.min() + 1) // 3
        assert side >= 6 and len(xs) == 5 * side * side
        assert {((x - xs.min()) // side, (y - ys.min()) // side) for x, y in zip(xs, ys)} == moved(
            glider, -box_of(glider)[0], -box_of(glider)[1])


@pytest.mark.parametrize("cell_size", [2, 12, 30])
def test_an_inset_always_magnifies_and_shows_the_notes_in_it(lifegif, cell_size):
    notes = [{"inset": "beehive"}, {"box": "beehive", "color": "#f00", "size": 2}]
    words = ["--pattern", ["beehive", {"name": "boat", "at": [9, 0]}], "--notes", notes, "--cell-size", cell_size]
    plan = lifegif.plan(*words)
    board_end = plan["slots"][0]["x"] + plan["panels"][0]["board"][2]
    inset = lifegif.frames(*words)[0][:, board_end:]
    assert (inset == WHITE).all(axis=-1).sum() >= 6 * (2 * cell_size - 2) ** 2 and (inset == RED).all(axis=-1).any()


@pytest.mark.parametrize("mark", [
    {"box": 1, "size": 5}, {"circle": 1, "size": 5}, {"line": [[0, 4], [5, 4]], "size": 5},
    {"arrow": [[0, 4], [5, 4]], "size": 5}, {"badge": "A", "at": [4, 4]}, {"text": "I", "at": [4, 4], "size": 60},
    {"cells": [[4, 4]]}, {"highlight": 1},
], ids=lambda mark: next(iter(mark)))
def test_every_mark_takes_a_strength(lifegif, mark):
    frame = lifegif.frames("block", "--notes", [mark | {"color": "#ff000080"}], "--cell-size", 20, "--margin", 4)[0]
    reds = frame[..., 0][(frame[..., 1] == 0) & (frame[..., 2] == 0)]
    assert reds.max() == pytest.approx(128, abs=1)


@pytest.mark.parametrize("theme, color", [("paper", "white"), ("gray", "black")])
def test_a_text_in_the_grounds_colour_has_a_halo_that_contrasts(lifegif, theme, color):
    notes = [{"text": "here", "at": [10, 0], "color": color}]
    frame = lifegif.frames("block", "--theme", theme, "--notes", notes, "--cell-size", 10, mode="L")[0]
    assert np.ptp(frame[:, frame.shape[1] // 2:]) > 200


def test_a_text_keeps_off_a_lane(lifegif):
    words = ROOT / "configs/figures/circuit.json", "--generations", 1, "--no-legend"
    notes = [{"highlight": {"lane": "glider"}} | SOLID_BLUE, {"text": "Simkin gun", "to": "simkin-gun"}]
    without, labelled = (lifegif.frames(*words, "--notes", some)[0] for some in (notes[:1], notes))
    assert np.array_equal((without == BLUE).all(axis=-1), (labelled == BLUE).all(axis=-1))
    assert not np.array_equal(without, labelled)


def test_a_box_goes_around_each_object_and_can_be_dashed(lifegif):
    def outline(**members):
        frame = lifegif.frames("--pattern", ["block", {"name": "block", "at": [20, 0]}], "--cell-size", 10, "--notes",
                               [{"box": "block", "color": "#f00", "size": 2} | members])[0]
        return (frame == RED).all(axis=-1)
    solid, dashed = outline(), outline(dashed=True)
    assert list(np.nonzero(solid[30])[0]) == [9, 10, 49, 50, 209, 210, 249, 250]
    assert not (dashed & ~solid).any() and 0.3 < dashed.sum() / solid.sum() < 0.7


EVERYTHING = ["snark", "--style", "book", "--legend", "--ids", "--notes", [
    {"highlight": "snark", "label": "<b>&amp; Zoë"}, {"highlight": {"lane": "glider"}}, {"paint": "eater"},
    {"ghost": "input", "generation": 16}, {"inset": "block"}, {"badge": "<Q", "at": [18, 5]},
    {"circle": "glider", "dashed": True}, {"text": "in", "to": "input"}]]
CAMERAS = [["--generations", 1], ["--strip", "0,60"], ["--view", {"of": "output"}, "--generations", 1, "--margin", 20]]


@needs("rsvg-convert", "pdftoppm", "pdffonts", "pdftotext")
@pytest.mark.parametrize("camera", CAMERAS)
def test_every_format_shows_the_same_figure_and_keeps_its_text(lifegif, camera):
    for ending in ("gif", "png", "svg", "pdf"):
        lifegif(*EVERYTHING, *camera, "-o", f"figure.{ending}")
    folder = lifegif.folder
    subprocess.run(["rsvg-convert", "figure.svg", "-o", "svg.png"], cwd=folder, check=True)
    subprocess.run(["pdftoppm", "-r", "72", "-png", "-singlefile", "figure.pdf", "pdf"], cwd=folder, check=True)
    pixels = frames_of(folder / "figure.png")
    assert np.array_equal(pixels, frames_of(folder / "figure.gif"))
    for name in ("svg.png", "pdf.png"):
        differs = np.abs(frames_of(folder / name).astype(int) - pixels).max(axis=-1) > 48
        assert differs.mean() < 0.025, name
    texts = {node.text for node in ElementTree.parse(folder / "figure.svg").iter("{http://www.w3.org/2000/svg}text")}
    assert {"<b>&amp; Zoë", "<Q", "input", "1"} <= texts
    printed = subprocess.run(["pdftotext", folder / "figure.pdf", "-"], capture_output=True, text=True).stdout
    assert "<b>&amp; Zoë" in printed and "<Q" in printed
    assert b"Type 3" not in subprocess.run(["pdffonts", folder / "figure.pdf"], capture_output=True).stdout


def test_a_highlight_zooms_with_keyframes(lifegif):
    keyframes = [{"view": {"x": -4, "y": -4, "width": 10, "height": 10}},
                 {"frame": 1, "view": {"x": -9, "y": -9, "width": 20, "height": 20}}]
    frames = lifegif.frames("block", "--keyframes", keyframes, "--size", 200,
                            "--notes", [{"highlight": 1} | SOLID_BLUE])
    assert list((frames == BLUE).all(axis=-1).sum(axis=(1, 2))) == [12 * 20 * 20, 12 * 10 * 10]


def legend_of(lifegif, *words):
    lifegif(*words, "--legend", "-o", "legend.svg")
    return re.findall(r">([^<]+)</text>", (lifegif.folder / "legend.svg").read_text())


@pytest.mark.parametrize("words, entries", [
    (["r64", "--summary"], ["input", "output, 64 generations on", "cells that take part"]),
    (["gosper-gun", "--color-by", "role", "--max-frames", 1], ["output"]),
    (["blinker", "--color-by", "change", "--generations", 1], ["will be born", "will survive", "will die"]),
    (["block", "--color-by", "age"], ["age 1", "2", "3-4", "5-8", "9-16", "17-32", "33 or more"]),
    (["--pattern", {"name": "block", "color": "red", "label": "bait"}], ["bait", "bait"]),
    (["block", "tub", "--panels", "--no-label", "--notes", [{"highlight": 1, "label": "it"}]], ["it"]),
])
def test_a_legend_names_each_colour_that_means_something(lifegif, words, entries):
    assert legend_of(lifegif, *words) == entries


# Machado, Oliveira and Fernandes (2009): normal sight, protanopia, deuteranopia and tritanopia, on linear RGB.
SIGHTS = [np.eye(3),
          [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
          [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.011820, 0.042940, 0.968881]],
          [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.303900]]]


def cielab(color, sight):
    level = np.array(color) / 255
    light = np.where(level <= 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)
    linear = np.clip(np.array(sight) @ light, 0, 1)
    xyz = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]]) @ linear
    xyz /= [0.9505, 1, 1.089]
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("theme", ["readme-light", "readme-dark"])
@pytest.mark.parametrize("kind, count", [("highlight", 8), ("paint", 6)])
def test_automatic_colours_differ_for_colour_blind_readers(lifegif, theme, kind, count):
    blocks = [{"name": "block", "at": [8 * index, 0]} for index in range(count + 1)]
    frame = lifegif.frames("--pattern", blocks, "--theme", theme, "--notes",
                           [{kind: index + 1} for index in range(count)])[0]
    colors = np.unique(frame.reshape(-1, 3), axis=0)
    assert len(colors) == count + 2
    # A difference of about 2.3 can just be seen.
    for sight, (one, other) in itertools.product(SIGHTS, itertools.combinations(colors, 2)):
        assert np.linalg.norm(cielab(one, sight) - cielab(other, sight)) > 8, (one, other)


@needs("pdfinfo")
@pytest.mark.parametrize("width, points", [("12cm", 340.16), ("3.4in", 244.8), ("240pt", 240), ("85 mm", 240.94)])
def test_print_width_is_the_width_on_paper(lifegif, width, points):
    for ending in ("pdf", "svg", "png"):
        words = ["r64", "--style", "book", "--summary", "--legend", "--print-width", width]
        assert "warning" not in lifegif(*words, "-o", f"paper.{ending}").error
    page = subprocess.run(["pdfinfo", lifegif.folder / "paper.pdf"], capture_output=True, text=True).stdout
    assert float(re.search(r"Page size: +([\d.]+)", page)[1]) == pytest.approx(points, abs=0.01)
    svg = ElementTree.parse(lifegif.folder / "paper.svg").getroot()
    assert float(svg.get("width").removesuffix("pt")) == pytest.approx(points, abs=0.01)
    size = float(next(svg.iter("{http://www.w3.org/2000/svg}text")).get("font-size"))
    assert size * points / float(svg.get("viewBox").split()[2]) == pytest.approx(9, abs=0.01)
    with Image.open(lifegif.folder / "paper.png") as image:
        assert image.width == round(points / 72 * 300) and image.info["dpi"][0] == pytest.approx(300, abs=0.3)


@pytest.mark.parametrize("style", ["book", "wiki", "slides", "readme-light", "readme-dark"])
def test_a_style_keeps_cells_of_four_pixels_apart(lifegif, style):
    frame = lifegif.frames("block", "--style", style, "--cell-size", 4, "--colors", {"alive": "#f00"}, "--color-by",
                           "state", "--generations", 1)[0]
    assert (frame == RED).all(axis=-1).sum() == 4 * 3 * 3


@pytest.mark.parametrize("words, error", [
    (["--notes", [{"highlight": "pulsar"}]],
     '"pulsar" selects nothing; the pattern has 3 objects: Snark (1), Glider (2)'),
    (["--notes", [{"paint": 4}]], "4 selects nothing"),
    (["--notes", [{"highlight": "snork"}]], 'did you mean "snark"'),
    (["--notes", [{"highlight": {"x": -50, "y": -50, "width": 3, "height": 3}}]], "selects nothing"),
    (["--notes", [{"ghost": "output", "generation": 3}]], "selects nothing at generation 3"),
    (["--notes", [{"ghost": 2}]], '"generation": 30'),
    (["--notes", [{"highlight": []}]], "1 to 1,000 selections"),
    (["--notes", [{"highlight": [1] * 1001}]], "1 to 1,000 selections"),
    (["--notes", [{"highlight": {"width": 5000, "height": 5000}}]], "2^24 cells"),
    (["--notes", [{"highlight": {"polygon": [[0, 0], [1e9, 0], [0, 1e9]]}}]], "2^24 cells"),
    (["--notes", [{"highlight": {"polygon": [[0, 0], [1, 1]]}}]], "3 to 256 corners"),
    (["--notes", [{"highlight": {"at": [0, 0], "lane": 1}}]], "just one of"),
    (["--notes", [{"highlight": 1, "dashed": True}]], "only a line or an outline"),
    (["--notes", [{"inset": 1}] * 9], "8 insets"),
    (["--notes", [{"badge": "a whole sentence", "at": [0, 0]}]], 'longer words go in a "text"'),
    (["--view", {"of": "lwss"}], "selects nothing"),
    (["--print-width", "12"], '"12cm"'),
    (["--print-width", "100cm", "--dpi", 2400, "-o", "a.png"], "16,384"),
])
def test_a_bad_selection_or_size_gets_its_cause(lifegif, words, error):
    assert error in lifegif("snark", *words, status=2).error


@pytest.mark.parametrize("words, warning", [
    (["--legend"], "legend has no effect"), (["--print-width", "5cm"], "print_width has no effect"),
    (["--dpi", 100], "dpi has no effect"), (["--notes", [{"highlight": 1, "label": "a"}]], "without a legend"),
    (["--summary", "--generations", 9], "a summary is one still"), (["--objects"], "it is for `lifegif info`"),
])
def test_what_has_no_effect_gets_a_warning(lifegif, words, warning):
    assert warning in lifegif("snark", *words).error


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S34H"])
def test_a_view_of_a_region_beyond_the_grid_shows_that_region(lifegif, rule):
    region = {"x": 2, "y": -9, "width": 21, "height": 2}
    words = ["random", "--rule", rule, "--generations", 1, "--cell-size", 2]
    frames = lifegif.frames(*words, "--view", {"of": region}, "--margin", 0)
    assert frames.shape[1] == 4 and frames.shape[2] >= 42
