"""Far generations. The populations are bgolly's."""
import numpy as np
import pytest

import oracle
from conftest import needs, unsanitized


def golly_file(name):
    return next((oracle.GOLLY / "Patterns").rglob(name), None) or pytest.skip("Golly's patterns are not installed")


@pytest.mark.parametrize("name, start, population", [
    ("metapixel-galaxy.mc.gz", "2^20", 6_835_194), ("Turing-Machine-3-state.rle", "2^30", 36_606),
    ("metacatacryst.mc", "2^30", 6_493_591_742), ("iwona.rle", "2^30", 3091),
    pytest.param("small-JvN-self-replicator.rle", 65536, 30_939, marks=pytest.mark.bulk)])
def test_populations(lifegif, name, start, population):
    assert lifegif.info(golly_file(name), "--start", start, "--no-search")["population"] == population


def test_a_gun_at_a_billion(lifegif):
    assert lifegif.info("gosper-gun", "--start", "1e9", "--no-search")["population"] == 166_666_713
    assert "lifegif info" in lifegif("gosper-gun", "--start", "1e9", "--generations", 1, "-o", "a.rle", status=1).error


def test_populations_do_not_wrap(lifegif):
    """Rule 90 draws Pascal's triangle modulo 2, whose first 2^n rows hold 3^n odd numbers."""
    assert lifegif.info("o!", "--rule", "W90", "--start", 2 ** 60 - 1, "--no-search")["population"] == 3 ** 60


@unsanitized
@needs("time")
def test_a_quarter_of_the_memory_gives_the_same_answer(lifegif):
    words = "info", golly_file("metacatacryst.mc"), "--start", "2^30", "--no-search"
    cap = lifegif.peak_memory(*words) // 4
    assert lifegif.peak_memory(*words, "--max-memory", cap) < cap + 5e6
    assert lifegif.lines(*words, "--max-memory", cap)[0]["population"] == 6_493_591_742


def test_what_cannot_fit_or_finish_stops_with_a_message(lifegif):
    chaos = "info", "random", "--grid", "infinite", "--rule", "B2/S", "--start", "1e9", "--no-search"
    assert "raise max_memory" in lifegif("info", "--pattern", {"random": 3000}, "--engine", "hashlife", "--max-memory",
                                         "6MB", status=1).error
    assert "timeout of 0.3 seconds" in lifegif(*chaos, "--engine", "hashlife", "--timeout", 0.3, status=1).error


@pytest.mark.bulk
@pytest.mark.parametrize("rule", ["B3/S23", "B2/S"], ids=["slow ships", "the speed of light"])
def test_a_large_soup_is_the_same_in_a_box_as_in_tiles(lifegif, rule):
    words = ["--pattern", {"random": 1500, "at": [-777, 13]}, "--rule", rule, "--start", 700]
    assert lifegif.rle(*words) == lifegif.rle(*words, "--engine", "tiles")


@pytest.mark.parametrize("name", ["acorn", "rabbits", "breeder", "space-rake"])
def test_the_study_finds_the_same_by_forecasts_as_by_steps(lifegif, name):
    assert lifegif.info(name, "--search", 4000) == lifegif.info(name, "--search", 4000, "--engine", "tiles")


@pytest.mark.parametrize("words", [[], ["--trail", 5], ["--label", "{population}"], ["--direction", "bounce"],
                                   ["--style", "book"], ["--size", "60x40"]])
def test_a_close_view_of_a_large_pattern_is_the_same_from_its_light_cone(lifegif, words):
    """With little memory, the whole pattern is stepped."""
    rows = ["".join(row) for row in np.random.default_rng(1).choice(list("..O"), (900, 900))]
    soup = lifegif.write("soup.cells", "\n".join(rows) + "\n")
    view = {"x": 400, "y": 400, "width": 120, "height": 80}
    close = [soup, "--grid", "infinite", "--view", view, "--generations", 50, *words]
    assert np.array_equal(lifegif.frames(*close), lifegif.frames(*close, "--max-memory", "120MB"))
