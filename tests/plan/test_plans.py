"""Planning, by tables of what `--plan` prints. No test here looks at a pixel."""
import pytest


def panel_of(lifegif, *words):
    [panel] = lifegif.plan(*words)["panels"]
    return panel


@pytest.mark.parametrize("pattern, frames, loops", [
    ("block", 1, True), ("pulsar", 3, True), ("loafer", 7, True), ("gosper-gun", 30, True), ("space-rake", 20, True),
    ("diehard", 131, False), ("pi-heptomino", 174, False), ("random", 50, False)])
def test_the_automatic_length_follows_the_kind(lifegif, pattern, frames, loops):
    panel = panel_of(lifegif, pattern)
    assert (len(panel["generations"]), panel["loops"]) == (frames, loops)


@pytest.mark.parametrize("start, count, step, generations", [
    (0, 1, 1, [0]), (0, 4, 1, [0, 1, 2, 3]), (5, 10, 3, [5, 8, 11, 14]), (5, 9, 3, [5, 8, 11])])
@pytest.mark.parametrize("format", ["gif", "csv"])
def test_a_count_shows_each_step_that_begins_within_it(lifegif, format, start, count, step, generations):
    words = "blinker", "--start", start, "--generations", count, "--step", step, "--format", format
    assert panel_of(lifegif, *words)["generations"] == generations


@pytest.mark.parametrize("pattern, most", [
    ("gosper-gun", 8), ("twin-bees-shuttle", 10), ("figure-eight", 3), ("r-pentomino", 100)])
def test_under_max_frames_every_gap_is_odd(lifegif, pattern, most):
    generations = panel_of(lifegif, pattern, "--max-frames", most)["generations"]
    assert 2 <= len(generations) <= most
    assert all((after - before) % 2 for before, after in zip(generations, generations[1:]))


@pytest.mark.parametrize("step, frames", [(1, 15), (2, 15), (3, 5), (10, 3), (15, 1)])
def test_a_given_step_takes_as_many_laps_as_close_the_loop(lifegif, step, frames):
    assert lifegif.plan("pentadecathlon", "--step", step)["frames"] == frames


@pytest.mark.parametrize("pattern, length, cure", [("gosper-gun", "stable", 'use "loop"'),
                                                   ("acorn", "loop", "give a count")])
def test_a_length_that_the_pattern_lacks_is_refused(lifegif, pattern, length, cure):
    assert cure in lifegif(pattern, "--generations", length, "--search", 500, "--plan", status=2).error


@pytest.mark.parametrize("pattern, rule, view", [
    ("block", "Life", [-2, -2, 6, 6]), ("blinker", "Life", [-2, -3, 7, 7]), ("block", "Life:T9,7", [0, 0, 9, 7]),
    ("block", "Life:T0,7", [-2, 0, 6, 7])])
def test_the_default_view_holds_every_phase_and_the_margin(lifegif, pattern, rule, view):
    assert panel_of(lifegif, pattern, "--rule", rule)["views"][0] == view


@pytest.mark.parametrize("trail, first", [(0, 0), (1, 3), (3, 3), (4, 6)])
def test_a_loop_with_a_trail_begins_after_whole_periods_of_it(lifegif, trail, first):
    assert panel_of(lifegif, "pulsar", "--trail", trail)["generations"][0] == first


def test_the_camera_goes_with_a_ship(lifegif):
    views = panel_of(lifegif, "glider", "--generations", 9)["views"]
    assert [view[0] - views[0][0] for view in views[::4]] == [0, 1, 2]


def test_keyframes_are_met_and_the_zoom_between_them_eases_in_and_out(lifegif):
    path = [{"view": {"width": 8, "height": 6}},
            {"frame": 10, "generation": 1000, "view": {"width": 8192, "height": 6144}},
            {"frame": 14}]
    panel = panel_of(lifegif, "block", "--keyframes", path)
    assert [panel["generations"][frame] for frame in (0, 10, 14)] == [0, 1000, 1000]
    times = [min(frame / 10, 1) for frame in range(15)]
    assert panel["cell_sizes"] == pytest.approx([80 / 1024 ** (3 * t ** 2 - 2 * t ** 3) for t in times], rel=1e-5)


@pytest.mark.parametrize("words, field, value", [
    (["--gridlines", "--cell-size", 3], "gridlines", True), (["--gridlines", "--cell-size", 2], "gridlines", False),
    (["--gridlines", "--keyframes", [{}]], "gridlines", True), (["--trail", 5, "--keyframes", [{}]], "trail", 5),
    (["--trail", 5, "--margin", 3000], "trail", 0), (["--rule", "B2/S34H"], "polygons", True),
    (["--rule", "B2/S34H", "--cell-size", 3], "polygons", False), (["--label"], "caption", "generation {generation}"),
    (["--style", "book"], "colorings", ["envelope", "role"]), (["--color-by", "age"], "colorings", ["age"]),
    (["--color-by", "age", "--margin", 30000], "colorings", [])])
def test_a_panel_has_what_its_cells_are_large_enough_for(lifegif, words, field, value):
    assert panel_of(lifegif, "pi-heptomino", "--generations", 9, *words)[field] == value


@pytest.mark.parametrize("patterns, frames", [(["blinker", "pulsar"], 6), (["block", "diehard"], 131)])
def test_panels_play_on_one_timeline_at_one_cell_size(lifegif, patterns, frames):
    plan = lifegif.plan(*patterns, "--panels")
    assert plan["frames"] == frames
    assert len({panel["cell_sizes"][0] for panel in plan["panels"]}) == 1


@pytest.mark.parametrize("columns, rows", [(1, 4), (2, 2), (4, 1)])
def test_a_strip_has_a_slot_for_each_generation(lifegif, columns, rows):
    slots = lifegif.plan("glider", "--strip", "0,1,2,3", "--columns", columns)["slots"]
    assert (len({slot["x"] for slot in slots}), len({slot["y"] for slot in slots})) == (columns, rows)


@pytest.mark.parametrize("words, palette", [
    (["blinker"], ["#000000", "#ffffff"]), (["glider", "--gridlines"], ["#000000", "#ffffff", "#2a2a2a"]),
    (["glider"], ["#000000", "#ffffff", "#555555"]),
    (["blinker", "--colors", {"alive": "red"}], ["#000000", "#ff0000"])])
def test_the_palette_holds_only_the_colours_in_use(lifegif, words, palette):
    assert lifegif.plan(*words)["palette"] == palette


def test_panels_share_the_colours_that_they_have_in_common(lifegif):
    palette = lifegif.plan("--pattern", "block", "--panels", [{}, {"colors": {"alive": "red"}}])["palette"]
    assert len(set(palette)) == len(palette) and {"#000000", "#ffffff", "#ff0000"} <= set(palette)


@pytest.mark.parametrize("words, fps, hold", [
    (["pulsar"], 4, [0, 0]), (["diehard"], 30, [0, 0]), (["diehard", "--style", "book"], 30, [1, 2]),
    (["pulsar", "--style", "book"], 4, [0, 0]), (["pulsar", "--hold", 1, "--fps", 9], 9, [0, 1])])
def test_the_pace_follows_the_length(lifegif, words, fps, hold):
    plan = lifegif.plan(*words)
    assert (plan["fps"], plan["hold"]) == (fps, hold)


def test_a_plan_writes_no_file(lifegif):
    lifegif.plan("glider", "-o", "a.gif")
    assert not list(lifegif.folder.iterdir())
