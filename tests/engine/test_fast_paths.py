"""The quick ways of stepping give the cells of the plain ones."""
import json

import numpy as np
import pytest


@pytest.mark.threads
@pytest.mark.parametrize("rule, topology, grid", [("B3/S23", "torus", "4094x513"), ("B3/S23", "plane", "4031x530"),
                                                  ("B013/S13", "plane", "4096x520"), ("B36/S23", "torus", "4000x530")])
def test_bands_on_threads_step_as_single_generations_do(lifegif, rule, topology, grid):
    words = ["random", "--grid", grid, "--topology", topology, "--rule", rule, "--format", "rle", "-o", "-"]
    lifegif.write("15.rle", lifegif(*words, "--start", 15, "--generations", 1).stdout)
    lifegif.write("30.rle", lifegif.rle("15.rle", start=15))
    banded = lifegif(*words, "--start", 37, "--generations", 1, "-j", 2).stdout.decode()
    # The first line may hold the generation.
    assert banded.partition("\n")[2] == lifegif.rle("30.rle", start=7).partition("\n")[2]


@pytest.mark.parametrize("rule", ["Bosco", "Waffle", "R2,C5,S5-9,12,B7-8", "R7,C2,S0-224,B100-224", "Globe",
                                  "R4,C3,S10-20,B12-16,NC"])
@pytest.mark.parametrize("grid", ["16x40", "61x47"])
def test_wide_rules_step_the_same_without_vectors(lifegif, rule, grid):
    words = ["random", "--grid", grid if rule != "Globe" else "61x47", "--rule", rule]
    assert lifegif.rle(*words, start=3) == lifegif.rle(*words, start=3, env={"LIFEGIF_SIMD": "off"})


@pytest.mark.parametrize("rule", ["/2/3", "345/2/4", "012345678/3/18"])
@pytest.mark.parametrize("density", [0.01, 0.4])
@pytest.mark.parametrize("grid", ["32x9", "200x47"])
def test_generations_step_the_same_in_narrower_vectors(lifegif, rule, density, grid):
    words = ["--pattern", {"random": grid}, "--density", density, "--rule", rule]
    assert lifegif.rle(*words, start=3) == lifegif.rle(*words, start=3, env={"LIFEGIF_SIMD": "off"})


@pytest.mark.parametrize("size", ["170x130", "41x37", "9x7"])
def test_a_zoomed_out_frame_is_the_same_after_others_as_alone(lifegif, size):
    words = ["random", "--grid", "500x400", "--size", size]
    last = lifegif.frames(*words, "--generations", 4)[-1]
    assert np.array_equal(last, lifegif.frames(*words, "--start", 3, "--generations", 1)[0])


@pytest.mark.threads
@pytest.mark.parametrize("rule", ["R7,C2,S0-224,B100-224", "R9,C3,S100-200,B75-170,NC", "B456/S4567L"])
def test_threads_step_a_large_grid_of_bytes_as_one_thread_does(lifegif, rule):
    words = ["random", "--grid", "700x602", "--rule", rule, "--engine", "bytes"]
    assert lifegif.rle(*words, "-j", 3, start=3) == lifegif.rle(*words, "-j", 1, start=3)


@pytest.mark.threads
def test_a_second_thread_finds_the_same_late_settling(lifegif):
    # The glider needs 120,000 generations to reach the block, which is past the search by single steps.
    pulsars = [{"name": "pulsar", "at": [100 + 20 * index, 0]} for index in range(40)]
    lifegif.write("far.json", json.dumps({"pattern": ["glider", {"name": "block", "at": [30000, 30000]}, *pulsars]}))
    alone, together = (lifegif.info("far.json", "-j", threads) for threads in (1, 2))
    assert alone == together
    assert alone["kind"] == "settles" and alone["searched"] <= 60000 < alone["settles_at"]


def test_the_search_gives_up_on_a_runaway_but_not_on_a_methuselah(lifegif):
    runaway = lifegif.info("acorn", "--rule", "B2/S")
    assert runaway["kind"] == "unknown" and runaway["searched"] < 1000
    assert lifegif.info("acorn")["settles_at"] == 5206
