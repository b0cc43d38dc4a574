"""A warning or a hint is given where it helps, and is true."""
import json

import pytest

BLACK_CELLS = {"alive": "#000"}


@pytest.mark.parametrize("words, idle", [
    (["glider"], ["--seed", 1]), (["glider"], ["--topology", "plane"]), (["random"], ["--margin", 1]),
    (["random"], ["--max-frames", 9]), (["glider", "--cell-size", 2], ["--gridlines"]),
    (["glider"], ["--colors", {"grid": "red"}]), (["glider", "--keyframes", [{}]], ["--start", 3]),
    (["glider", "--format", "sheet"], ["--fps", 3]), (["glider", "--format", "rle"], ["--theme", "paper"]),
    (["gosper-gun", "--format", "rle"], ["--margin", 300]), (["gosper-gun", "--format", "rle"], ["--view", "all"]),
    (["gosper-gun", "--format", "rle"], ["--size", "4000x50"]), (["glider", "--format", "y4m"], ["--effort", "max"]),
    (["random", "--keyframes", [{}]], ["--margin", 9])])
def test_a_key_that_is_called_idle_changes_nothing(lifegif, words, idle):
    result = lifegif(*words, *idle, "-o", "-")
    assert "has no effect" in result.error
    assert result.stdout == lifegif(*words, "-o", "-").stdout


def test_what_max_bytes_takes_away_is_not_called_idle(lifegif):
    error = lifegif("random", "--generations", 5, "--gridlines", "--max-bytes", "2kB").error
    assert "gridlines is left out to fit max_bytes" in error and "has no effect" not in error


def test_a_hold_that_takes_frames_from_a_duration_is_not_called_idle(lifegif):
    words = "r-pentomino", "--duration", 2, "--format", "pdf"
    assert lifegif.plan(*words, "--hold", 1)["frames"] < lifegif.plan(*words)["frames"]
    assert "no effect" not in lifegif(*words, "--hold", 1).error


def test_round_cells_too_small_for_a_rule_of_polygons_are_said_to_give_squares(lifegif):
    words = "block", "--rule", "B456/S34L", "--cell-size", 4, "--generations", 1
    assert "cell_shape gives squares: round cells need 5" in lifegif(*words, "--cell-shape", "round").error
    round_cells, squares = (lifegif.frames(*words, "--cell-shape", shape) for shape in ("round", "square"))
    assert (round_cells == squares).all()


TIMED_TEXT = {"text": "now", "during": ["0.1s", "0.5s"]}


@pytest.mark.parametrize("timed", [{"notes": [TIMED_TEXT | {"at": "center"}]}, {"label": [TIMED_TEXT]},
                                   {"label": [TIMED_TEXT], "panels": [{"label": "a"}, {"label": "b"}]}])
def test_an_fps_that_times_a_text_is_not_called_idle(lifegif, timed):
    config = lifegif.write("timed.json", {"pattern": "glider", "generations": 8, "format": "sheet"} | timed)
    slow, fast = (lifegif(config, "--fps", fps, "-o", "-") for fps in (4, 20))
    assert slow.stdout != fast.stdout
    assert "no effect" not in slow.error


def test_a_hold_that_adds_numbered_frames_is_not_called_idle(lifegif):
    words = ["glider", "--generations", 4, "--direction", "bounce", "--fps", 4, "--hold", 1]
    assert "has no effect" not in lifegif(*words, "-o", "frames/%02d.png").error
    assert len(list((lifegif.folder / "frames").iterdir())) == 6 + 4


@pytest.mark.parametrize("idle", [["--cell-size", 7], ["--strip", "0,1"]])
def test_a_key_that_a_tour_leaves_idle_does_not_displace_a_scripts_size(lifegif, idle):
    scripted = lifegif.write("scripted.rle", "#C [[ WIDTH 480 HEIGHT 240 ]]\nx = 3, y = 3\nbo$2bo$3o!\n")
    words = [scripted, "--script", "--view", "tour", "--generations", 9, "-o", "-"]
    result = lifegif(*words, *idle)
    assert "has no effect" in result.error and result.stdout == lifegif(*words).stdout


def test_a_view_that_changes_the_picture_is_not_called_idle(lifegif):
    error = lifegif("glider", "--grid", 30, "--view", "follow", "--generations", 4).error
    assert "has no effect" not in error and "does not follow" in error


def test_a_percent_sign_in_a_folders_name_numbers_no_gif(lifegif):
    lifegif("glider", "-o", "50%d/")
    assert (lifegif.folder / "50%d" / "glider.gif").read_bytes().startswith(b"GIF")


def test_quiet_silences_warnings(lifegif):
    assert lifegif("glider", "--seed", 1, "-q").error == ""


@pytest.mark.parametrize("key", [["--cell-size", 3], ["--layout", "matplotlib"], ["--step", 2]])
def test_what_keyframes_replace_is_blamed_on_them(lifegif, key):
    assert "has no effect: keyframes" in lifegif("glider", "--keyframes", [{}], *key).error


@pytest.mark.parametrize("words", [
    ["--pattern", ["glider", "block"]], ["--pattern", ["pulsar", "block"], "--grid", 30],
    ["--pattern", ["block", {"name": "block", "at": [1, 1]}]],
    ["--pattern", {"cells": [[1, 1], [2, 1]]}, "--grid", 20]])
def test_parts_that_are_not_where_they_were_meant_get_a_warning_that_names_at(lifegif, words):
    assert '"at"' in lifegif(*words, "--generations", 1).error


@pytest.mark.parametrize("words", [
    ["--pattern", ["gosper-gun", {"name": "block", "at": [0, 0]}]],
    ["--pattern", {"cells": [[1, 1], [2, 1]], "at": [1, 1]}, "--grid", 20]])
def test_parts_that_were_placed_get_none(lifegif, words):
    assert "warning" not in lifegif(*words, "--generations", 1).error


@pytest.mark.parametrize("words", [["--colors", BLACK_CELLS], ["--colors", {"dead": "#fefefe"}],
                                   ["--colors", {"states": ["white"]}, "--theme", "paper"],
                                   ["--colors", BLACK_CELLS | {"states": ["white"]}, "--rule", "/2/3", "--size", 3,
                                    "--grid", "infinite"]])
def test_cells_in_the_colour_of_the_ground_get_a_warning(lifegif, words):
    assert "cannot be seen" in lifegif("glider", *words).error


def test_black_cells_on_a_clear_ground_get_none(lifegif):
    assert "warning" not in lifegif("glider", "--colors", BLACK_CELLS | {"dead": "transparent"}).error


@pytest.mark.parametrize("fps, warned", [(90, False), (91, True), (100, True)])
def test_an_apng_too_fast_for_browsers_gets_a_warning(lifegif, fps, warned):
    assert ("browsers" in lifegif("glider", "--fps", fps, "-o", "a.png").error) == warned


@pytest.mark.parametrize("words", [["glider", "--reverse"], ["glider", "--state", 1], ["glider", "--rule", "Quux"],
                                   ["zebra"], ["glider", "--theme", "park"]])
def test_a_word_that_is_near_nothing_gets_no_guess(lifegif, words):
    assert "did you mean" not in lifegif(*words, status=2).error


@pytest.mark.parametrize("words, meant", [(["gospe"], "gosper-gun"), (["glider", "--gener", 3], "--generations"),
                                          (["pentadecathalon"], "pentadecathlon"), (["Gilder"], "glider")])
def test_a_slip_or_a_beginning_gets_its_word(lifegif, words, meant):
    assert f'did you mean "{meant}"' in lifegif(*words, status=2).error


GLIDE_PAST_THE_EDGE = {"pattern": "glider", "grid": 12,
                       "keyframes": [{"frame": 2, "view": {"x": -4, "y": -4, "width": 30, "height": 30}}]}
CRAMPED_TOUR = {"pattern": "pufferfish", "view": "tour", "max_frames": 12, "style": "readme-light", "size": [150, 138],
                "label": True, "rulers": True}


@pytest.mark.parametrize("config, key, value", [
    (GLIDE_PAST_THE_EDGE, "view", {"x": 0, "y": 0, "width": 9, "height": 9}),
    (CRAMPED_TOUR, "cell_size", 3)])
def test_a_key_that_a_glide_replaces_changes_nothing(lifegif, tmp_path, config, key, value):
    (tmp_path / "plain.json").write_text(json.dumps(config))
    (tmp_path / "idle.json").write_text(json.dumps(config | {key: value}))
    lifegif("plain.json", "--search", 40, "-o", "plain.gif")
    assert f"{key} has no effect" in lifegif("idle.json", "--search", 40, "-o", "idle.gif").error
    assert (tmp_path / "idle.gif").read_bytes() == (tmp_path / "plain.gif").read_bytes()


@pytest.mark.parametrize("lines", ["--gridlines", "--hairlines"])
def test_lines_that_only_an_inset_has_room_for_get_no_warning(lifegif, lines):
    words = "gosper-gun", "--generations", 1, "--cell-size", 2, lines
    assert "has no effect" in lifegif(*words).error
    assert "warning" not in lifegif(*words, "--notes", [{"inset": "block"}]).error
