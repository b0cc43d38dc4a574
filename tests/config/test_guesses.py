"""Configs and command lines as people guess them. What has one reading works, and the rest is explained."""
import json
import re

import pytest

GLIDER = {"rows": [".O.", "..O", "OOO"]}

# What was typed, and the documented config that it means.
WORKING = [
    ({"gridSize": 50, "seed": 42, "pattern": "random"}, {"grid": "50x50", "seed": 42}),
    ({"grid_size": [30, 20], "pattern": "glider", "cellSize": 4},
     {"grid": "30x20", "pattern": "glider", "cell_size": 4}),
    ({"grid": {"rows": 20, "cols": 30}, "seed": 1}, {"grid": "30x20", "seed": 1}),
    ({"grid": {"rows": 20, "columns": 30}, "seed": None, "pattern": None}, {"grid": "30x20"}),
    ({"grid": "30 x 30", "pattern": "Glider", "theme": "dark"}, {"grid": 30, "pattern": "glider", "theme": "gray"}),
    ({"pattern": "Gosper Glider Gun", "theme": "light"}, {"pattern": "gosper-gun", "theme": "paper"}),
    ({"grid": 9, "pattern": [[0, 1, 0], [0, 0, 1], [1, 1, 1]]}, {"grid": 9, "pattern": GLIDER}),
    ({"grid": 9, "pattern": [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]},
     {"grid": 9, "pattern": {**GLIDER, "at": [0, 0]}}),
    ({"grid": 9, "pattern": [" # ", "  #", "###"]}, {"grid": 9, "pattern": GLIDER}),
    ({"grid": 9, "pattern": [". O .", ". . O", "O O O"]}, {"grid": 9, "pattern": GLIDER}),
    ({"grid": 9, "pattern": [[1, 1], [1, 1]]}, {"grid": 9, "pattern": "block"}),
    ({"grid": 20, "pattern": {"name": "glider", "x": 2, "y": 5}},
     {"grid": 20, "pattern": {"name": "glider", "at": [2, 5]}}),
    ({"rule": {"birth": [3, 6], "survival": [2, 3]}, "seed": 5}, {"rule": "B36/S23", "seed": 5}),
    ({"pattern": "toad", "colors": {"background": "navy", "alive": None}},
     {"pattern": "toad", "colors": {"dead": "navy"}}),
]


def written(lifegif, config):
    return lifegif.write("a.json", json.dumps(config, indent=1))


def lines_to_write(error):
    return re.findall(r"write (?:just )?(.*) in its place", error)


@pytest.mark.parametrize("typed, meant", WORKING)
def test_what_has_one_reading_works(lifegif, typed, meant):
    result = lifegif(written(lifegif, typed), "-o", "-")
    assert "warning" not in result.error
    assert result.stdout == lifegif(written(lifegif, meant), "-o", "-").stdout


def test_mistakes_within_values_and_entries_are_all_listed(lifegif):
    error = lifegif(written(lifegif, {
        "patterns": [{"nmae": "glider"}, {"name": "block", "rotat": 90}], "rule": "hihglife", "size": 40,
        "colors": {"alife": "red"}, "steps": 1, "ticks": 2, "renders": [{"stpe": 2}, {"panels": [{"fsp": 1}]}]}),
                    status=2).error
    for cure in ['to "name"', 'to "rotate"', '"HighLife"', 'to "alive"', '"fps": 1', '"steps" and "ticks"', '"step": 2',
                 '"grid": "40x40"']:
        assert cure in error, error


def test_a_list_too_long_for_one_error_says_so(lifegif):
    lines = lifegif(written(lifegif, {f"key number {n}": n for n in range(200)}), status=2).error.splitlines()
    assert len(lines) > 20 and "there are more problems" in lines[-1]


def test_a_key_cannot_add_a_line_to_the_list(lifegif):
    assert len(lifegif(written(lifegif, {"a\nb": 1, "c\nd": 2}), status=2).error.splitlines()) == 2


def test_a_duration_that_looks_like_a_delay_gets_a_hint(lifegif):
    assert lines_to_write(lifegif(written(lifegif, {"pattern": "toad", "duration": 100})).error) == ['"fps": 10']


@pytest.mark.parametrize("pairs, rule", [([[0, 1], [1, 0]], "life"), ([[1, 1], [2, 2]], "B2/S/C3")])
def test_pairs_that_could_be_a_bitmap_get_both_forms(lifegif, pairs, rule):
    error = lifegif(written(lifegif, {"pattern": pairs, "rule": rule}), status=2).error
    forms = [json.loads(form) for form in re.findall(r"\{.*?\}", error)]
    assert forms == [{"cells": pairs}, {"rows": pairs}]
    populations = [lifegif.info("--pattern", form, "--rule", rule)["population"] for form in forms]
    assert populations == [2, sum(state > 0 for row in pairs for state in row)]


def test_null_undoes_a_lower_layer(lifegif):
    config = {"pattern": "toad", "style": "book", "theme": "ember", "fps": 2, "renders": [{"theme": None, "fps": None}]}
    assert lifegif(written(lifegif, config), "-o", "-").stdout == lifegif("toad", "--style", "book", "-o", "-").stdout


def test_the_short_help_fits_a_screen_and_names_real_options(lifegif):
    short, whole = lifegif("-h").stdout.decode(), lifegif("--help").stdout.decode()
    assert len(short.splitlines()) <= 23 and max(map(len, short.splitlines())) <= 80
    assert lifegif("help").stdout.decode() == short
    assert set(re.findall(r"--[a-z-]+", short)) < set(re.findall(r"--[a-z-]+", whole))


@pytest.mark.parametrize("command, own, foreign",
                         [("info", "--objects", "--fps"), ("gallery", "--page-title", "--objects"),
                          ("list", "--json", "--rule"), ("schema", "Schema", "--json")])
def test_a_command_has_its_own_help(lifegif, command, own, foreign):
    text = lifegif(command, "--help").stdout.decode()
    assert own in text and foreign not in text
    assert text == lifegif("help", command).stdout.decode() == lifegif(command, "-h").stdout.decode()
