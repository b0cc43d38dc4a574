"""Default pictures follow the events: reactions, strips, dots, panels and the size of the file."""
import numpy as np
import pytest

from conftest import SHARED, needs_shared
import oracle

GLIDER = {"name": "glider"}
# One eater, and twenty gliders on its lane, 40 cells apart.
SALVO = [GLIDER, {"name": "eater", "meets": 0}, *(GLIDER | {"at": [-40 * i, -40 * i]} for i in range(1, 20))]
WHITE, DOT = (255, 255, 255), (85, 85, 85)


def textbook(name):
    return next((SHARED / "textbook" / "patterns").glob(f"*/{name}.txt"))


def panel_of(lifegif, *words):
    [panel] = lifegif.plan(*words)["panels"]
    return panel


def cells_in(view, cells):
    left, top, width, height = view
    return {(x, y) for x, y in cells if 0 <= x - left < width and 0 <= y - top < height}


def count(frame, color):
    return int((frame == color).all(axis=2).sum())


@pytest.mark.parametrize("conduit, delivery", [("fx77", 77), ("r64", 64), ("l112", 112)])
def test_a_conduit_ends_on_its_delivery(lifegif, conduit, delivery):
    assert panel_of(lifegif, conduit)["generations"][-1] == delivery


@needs_shared
def test_a_conduit_that_leaves_junk_still_ends_on_its_delivery(lifegif):
    assert panel_of(lifegif, textbook("2g_to_h_old_callahan"))["generations"][-1] == 95
    # Its B-heptaplet turns into a Herschel and a block, which is no junk of the conduit's.
    assert panel_of(lifegif, textbook("RF28B"))["generations"][-1] == 28
    # The pi-heptomino at generation 15 is a part of the machine.
    assert panel_of(lifegif, textbook("p46_heisenburp_constructed"))["generations"][-1] > 140


@needs_shared
@pytest.mark.parametrize("name, loops", [("inline_inverter", False), ("solution_back_space_rake_synth", False),
                                         ("tanners_p46_inline_inverter", False),
                                         ("ticker_tape_gun", True), ("p46_memory_cell", True)])
def test_an_engine_is_a_story_only_if_it_uses_up_its_inputs(lifegif, name, loops):
    panel = panel_of(lifegif, textbook(name))
    assert panel["loops"] == loops
    assert loops or panel["generations"][0] == 0


@needs_shared
@pytest.mark.parametrize("name, outputs", [("H_to_block", ["Block"]), ("RR56H", ["Herschel"]),
                                           ("solution_p42_gun", ["Glider"] * 3),
                                           ("HG_to_HB", ["Glider", "Herschel", "B-heptaplet"]),
                                           ("eater_constrained_done", []), ("diagonal_2c3_almost_elbow", [])])
def test_the_outputs_are_what_a_machine_is_for(lifegif, name, outputs):
    objects = lifegif.info(textbook(name), "--objects")["objects"]
    assert [thing["name"] for thing in objects if thing["role"] == "output"] == outputs


def test_the_summary_of_a_giant_is_its_start(lifegif):
    words = "random", "--grid", "500x500", "--cell-size", 1, "--no-envelope"
    assert b"only the start" in lifegif(*words, "--summary", "-o", "summary.png").stderr
    assert np.array_equal(lifegif.frames(*words, "--summary"), lifegif.frames(*words, "--generations", 1))


def test_a_reflected_glider_flies_clear_and_stays_in_view(lifegif):
    panel = panel_of(lifegif, "snark")
    cells, later = (oracle.cells_of(lifegif.rle("snark", start=panel["generations"][-1] + wait)) for wait in (0, 100))
    glider = cells.keys() - later.keys()
    assert len(glider) == 5 and cells_in(panel["views"][-1], cells) == set(cells)
    assert min(max(abs(x - u), abs(y - v)) for x, y in glider for u, v in cells.keys() - glider) > 3


def test_a_reaction_rests_on_its_last_frame_unless_a_hold_is_given(lifegif):
    assert [lifegif.plan("snark", *hold)["hold"] for hold in ([], ["--hold", 0])] == [[0, 1], [0, 0]]


@pytest.mark.parametrize("words", [[], ["--summary"], ["--strip"]])
def test_the_view_leaves_out_the_far_end_of_a_salvo(lifegif, words):
    view = panel_of(lifegif, "--pattern", SALVO, *words)["views"][0]
    eater = oracle.cells_of(lifegif.rle("--pattern", SALVO, start=5000))
    assert len(cells_in(view, eater)) == 7 and max(view[2:]) < 60


def test_a_summary_of_all_holds_the_whole_salvo(lifegif):
    assert panel_of(lifegif, "--pattern", SALVO, "--summary", "--view", "all")["views"][0][2] > 19 * 40


def test_time_passes_quickly_between_events_unless_a_step_is_given(lifegif):
    generations = panel_of(lifegif, "--pattern", SALVO)["generations"]
    gaps = np.diff(generations)
    assert generations[-1] > 19 * 160 and gaps.min() == 1 and gaps.max() >= 3 and (gaps[:-1] % 2).all()
    assert set(np.diff(panel_of(lifegif, "--pattern", SALVO, "--step", 5)["generations"])[:-1]) == {5}


@needs_shared
def test_the_camera_goes_along_with_a_climber(lifegif):
    path = textbook("34_7c_156_herschel_climber")
    panel = panel_of(lifegif, path)
    first, last = panel["views"][0], panel["views"][-1]
    assert last[0] - first[0] > first[2]
    assert lifegif.frames(path, "--no-gridlines").any(axis=(1, 2, 3)).all()


@needs_shared
def test_a_wire_that_its_signal_has_left_is_no_output(lifegif):
    roles = [each["role"] for each in lifegif.info(textbook("signal_sink"), "--objects")["objects"]]
    assert len(roles) == 2 and "output" not in roles


def test_the_summary_of_endless_growth_stays_near_the_pattern(lifegif):
    replicator = "x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!"
    assert max(panel_of(lifegif, replicator, "--summary")["views"][0][2:]) < 100


@pytest.mark.parametrize("pattern, moments", [
    ("block", [0]), ("gosper-gun", [0, 6, 12, 18, 24, 30]), ("fx77", [0, 25, 51, 77]),
    (["lwss", {"name": "glider", "at": [-9, 9]}], [0, 1, 2, 3, 4])])
def test_a_bare_strip_takes_a_period_or_the_events(lifegif, pattern, moments):
    assert panel_of(lifegif, "--pattern", pattern, "--strip")["generations"] == moments


def test_each_panel_of_a_strip_says_its_generation_and_a_new_row_keeps_its_arrow(lifegif):
    lifegif("acorn", "--strip", "0,120,300", "--columns", 2, "-o", "a.svg")
    svg = (lifegif.folder / "a.svg").read_text()
    assert all(f">generation {generation}<" in svg for generation in (0, 120, 300))
    assert ">+120<" in svg and ">+180<" in svg


def test_a_ship_passes_dots_unless_gridlines_is_given(lifegif):
    frames = lifegif.frames("glider")
    dots = [(frame == DOT).all(axis=2) for frame in frames]
    assert all(each.any() for each in dots) and len({each.tobytes() for each in dots}) == len(frames)
    plain = lifegif.frames("glider", "--no-gridlines")
    assert [count(frame, WHITE) for frame in frames] == [count(frame, WHITE) for frame in plain]
    assert not any(count(frame, DOT) for frame in (*plain, *lifegif.frames("glider", "--gridlines")))


@pytest.mark.parametrize("words, has_dots", [
    (["lwss"], True), (["space-rake"], True), (["glider", "--style", "slides"], True), (["pulsar"], False),
    (["lwss", "--gridlines", "--cell-size", 2], True),
    (["glider", "--view", "all"], False), (["glider", "--strip"], False), (["glider", "--generations", 1], False)])
def test_only_a_moving_camera_has_dots(lifegif, words, has_dots):
    assert bool(panel_of(lifegif, *words)["dot_spacing"]) == has_dots


def test_a_small_pattern_is_not_lost_on_a_large_ones_board(lifegif):
    beehive, gun = lifegif.plan("beehive", "gosper-gun", "--panels")["panels"]
    assert beehive["cell_sizes"][0] == gun["cell_sizes"][0] and 2 * beehive["views"][0][2] < gun["views"][0][2]


@pytest.mark.parametrize("words, has_envelope", [
    (["random"], False), (["random", "--envelope"], True), (["pi-heptomino"], True)])
def test_a_style_leaves_out_an_envelope_that_would_fill_the_board(lifegif, words, has_envelope):
    assert ("envelope" in panel_of(lifegif, *words, "--style", "book")["colorings"]) == has_envelope


def test_frames_are_left_out_of_a_default_picture_that_would_be_large(lifegif):
    words = "--pattern", {"random": "600x600"}, "--rule", "B2/S:T600,600"
    assert lifegif.lines(*words)[0]["bytes"] < 5e6
    assert lifegif.lines(*words, "--step", 1)[0]["bytes"] > 5e6


def block_pulls(count, gap):
    """Each glider pulls the block by (-2, -1)."""
    glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
    cells = [[x - 2 * index - 5 - gap * (index + 1), y - index - gap * (index + 1)]
             for index in range(count) for x, y in glider]
    return {"cells": [[0, 0], [1, 0], [0, 1], [1, 1], *cells]}


def holds(view, x, y):
    return view[0] <= x < view[0] + view[2] and view[1] <= y < view[1] + view[3]


@pytest.mark.parametrize("count, gap", [(60, 700), (100, 3000)])
def test_a_very_long_salvo_is_seen_at_its_building_site(lifegif, count, gap):
    views = panel_of(lifegif, "--pattern", block_pulls(count, gap))["views"]
    assert all(holds(view, 0, 0) and holds(view, -2 * count, -count) and view[2] < 400 for view in views)


def test_the_tour_of_a_salvo_begins_at_its_target(lifegif):
    assert holds(panel_of(lifegif, "--pattern", block_pulls(60, 700), "--view", "tour")["views"][0], 0, 0)


@pytest.mark.parametrize("pattern", ["4o$o3bo$o$bo!", "3o$o$bo3$9bo!"])
def test_what_soon_becomes_a_ship_is_seen_to_fly(lifegif, pattern):
    frames = lifegif.frames("--pattern", pattern, "--cell-size", 1, mode="L")
    first, last = (np.argwhere(frame > 127).mean(axis=0) for frame in (frames[2], frames[-1]))
    assert np.abs(last - first).max() >= 10 and (frames[-1] > 127).sum() in (5, 9, 12)


@needs_shared
def test_no_frame_of_a_small_reaction_in_a_large_machine_is_blank(lifegif):
    file = next((SHARED / "textbook/patterns").rglob("0e0p_timeline_141139967_small.txt"))
    assert (lifegif.frames(file, "--cell-size", 1, mode="L") > 127).any(axis=(1, 2)).all()


@pytest.mark.parametrize("words, frames", [(["--generations", 100], 100),
                                           (["--generations", 9000, "--duration", 2], 60)])
def test_a_given_length_does_not_make_a_long_wire_a_thin_line(lifegif, words, frames):
    lifegif.write("wire.rle", "x = 20000, y = 3, rule = WireWorld\n.BA3C$C5.19994C$.5C!")
    plan = lifegif.plan("wire.rle", "--size", "800x400", *words)
    assert plan["frames"] == frames and np.median([view[2] for view in plan["panels"][0]["views"]]) < 400
