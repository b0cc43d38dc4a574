"""What a pattern is, and the picture that comes of it."""
import numpy as np
import pytest

import oracle
from conftest import CORPUS, files_in, needs_shared


@pytest.mark.parametrize("words, expected", [
    (["r-pentomino"], dict(kind="settles", settles_at=1103, final_population=116, period=None)),
    (["pi-heptomino"], dict(settles_at=173, final_population=55)),
    (["acorn", "--start", 1000], dict(settles_at=5206, final_population=633)),
    (["diehard"], dict(kind="dies", settles_at=130, final_population=0)),
    (["gosper-gun"], dict(kind="gun", period=30, population=36, width=36, height=9)),
    (["simkin-gun", "--start", 999], dict(kind="gun", period=120)),
    (["copperhead"], dict(kind="spaceship", period=10, dx=0, dy=-1)),
    (["glider", "--grid", "8x6"], dict(kind="oscillator", period=96)),
    (["glider", "--grid", 8, "--topology", "plane"], dict(kind="settles", final_population=4)),
    (["--pattern", "2A$2B!", "--rule", "/2/3"], dict(kind="spaceship", period=1, dy=-1)),
    (["r-pentomino", "--search", 500], dict(kind="unknown", searched=500)),
    (["r-pentomino", "--no-search"], dict(kind="unknown", searched=0, population=5)),
    # Two gliders that look settled for a long time, and then destroy each other.
    (["--pattern", ["glider", {"name": "glider", "rotate": 180, "at": [900, 900]}]], dict(kind="dies")),
    # A gun with a glider on its way into it is no gun.
    (["--pattern", ["gosper-gun", {"name": "glider", "at": [-2000, -2000]}], "--search", 3000], dict(kind="unknown"))])
def test_info(lifegif, words, expected):
    info = lifegif.info(*words)
    assert {key: info[key] for key in expected} == expected


def test_info_in_words(lifegif):
    text = lifegif("info", "weekender", "r-pentomino").stdout.decode()
    assert "2c/7 orthogonal" in text and "settles at generation 1103 with 116 cells" in text


@pytest.mark.parametrize("seed", range(6))
def test_a_torus_settles_when_the_plain_stepper_says(lifegif, seed):
    seen, board = {}, oracle.soup(seed, 14, 11)
    while board.tobytes() not in seen:
        seen[board.tobytes()] = len(seen)
        board = oracle.step(board)
    info = lifegif.info("random", "--grid", "14x11", "--seed", seed)
    assert (info["settles_at"], info["final_population"]) == (seen[board.tobytes()], board.sum())
    period = len(seen) - seen[board.tobytes()]
    far = lifegif.frames("random", "--grid", "14x11", "--seed", seed, "--start", "1e18", "--generations", 1,
                         "--cell-size", 1, mode="L")
    assert np.array_equal(far[0] > 0, oracle.history(board, (10 ** 18 - len(seen)) % period + 1)[-1])


@pytest.mark.parametrize("words", [[], ["--gridlines", "--trail", 7], ["--size", "300x200", "--trail", 40]])
@pytest.mark.parametrize("name, period", [("pulsar", 3), ("glider", 4), ("loafer", 7), ("gosper-gun", 30),
                                          ("space-rake", 20), ("pufferfish", 12)])
def test_loops_have_no_seam(lifegif, name, period, words):
    """At a step of a period and one, the same camera takes each frame from a later lap."""
    loop = lifegif.frames(name, *words)
    assert len(loop) == period and np.array_equal(lifegif.frames(name, *words, "--step", period + 1), loop)
    assert np.array_equal(lifegif.frames(name, *words, "--start", 1000 * period), loop)


@needs_shared
@pytest.mark.bulk
def test_the_corpus_loops_have_no_seam(lifegif):
    """Each loop equals those that begin on two later laps in a row; the second begins where the first would go on."""
    infos = lifegif.lines("info", *sorted(CORPUS.iterdir()), "--search", 2500)
    loops = [info for info in infos if info["kind"] in ("oscillator", "spaceship", "gun")]
    assert len(loops) > 650
    for lap in range(3):
        renders = [{"pattern": info["input"], "start": lap and (20000 // info["period"] + lap) * info["period"]}
                   for info in loops]
        # From its start, a gun that ships build or disturb is a story, unless its loop is asked for.
        stories = ("_synth.rle", "/inlineinverter.rle", "/toggleablegun.rle", "/twinbeesshuttleinteractions.rle")
        for render in renders:
            if render["pattern"].endswith(stories):
                render["generations"] = "loop"
        lifegif(lifegif.write("laps.json", {"renders": renders}), "--gridlines", "--trail", 3, "--max-frames", 12,
                "--search", 2500, "--size", "400x300", "-o", f"{lap}/")
    first = files_in(lifegif.folder / "0")
    assert [name for lap in "12" for name, data in files_in(lifegif.folder / lap).items() if data != first[name]] == []


def test_a_spaceships_camera_glides_at_constant_speed(lifegif):
    frames = lifegif.frames("copperhead", "--gridlines", "--colors", {"grid": "red"})
    lines = [np.flatnonzero((frame == (255, 0, 0)).all(axis=(1, 2))) for frame in frames]
    cell = lines[0][1] - lines[0][0]
    assert [line[0] for line in lines] == [frame * cell // 10 for frame in range(10)] and cell % 10 == 0


def test_a_methuselah_is_framed_on_its_debris(lifegif):
    frames = lifegif.frames("r-pentomino", "--cell-size", 1, mode="L")
    assert len(frames) == 1104 and max(frames.shape[1:]) < 160
    assert (frames[-1] > 0).sum() == 116 - 6 * 5


def test_all_holds_every_cell_and_a_rectangle_just_its_own(lifegif):
    frames = lifegif.frames("glider", "--generations", 41, "--view", "all", "--margin", 0, "--cell-size", 1, mode="L")
    assert frames.shape == (41, 13, 13) and ((frames > 0).sum(axis=(1, 2)) == 5).all()
    part = lifegif.frames("glider", "--start", 4, "--generations", 36, "--step", 9, "--cell-size", 1,
                          "--view", {"x": 2, "y": 1, "width": 7, "height": 5}, mode="L")
    assert np.array_equal(part, frames[4:40:9, 1:6, 2:9])


@pytest.mark.parametrize("name, most", [("gosper-gun", 8), ("twin-bees-shuttle", 10), ("pi-heptomino", 50)])
def test_blinkers_blink_under_max_frames(lifegif, name, most):
    scene = [name, {"name": "blinker", "at": [-60, -40]}]
    blinker = lifegif.frames("--pattern", scene, "--max-frames", most, "--cell-size", 1, mode="L")[:, :6, :6]
    assert most / 2 <= len(blinker) <= most and (blinker[1:] != blinker[:-1]).any(axis=(1, 2)).all()
    assert name == "pi-heptomino" or (blinker[0] != blinker[-1]).any()


def test_what_never_repeats_cannot_loop(lifegif):
    assert "give a count" in lifegif("acorn", "--generations", "loop", "--search", 99, status=2).error
    assert '"loop"' in lifegif("gosper-gun", "--generations", "stable", status=2).error
    assert len(lifegif.frames("acorn", "--search", 99)) == 200
    assert len(lifegif.frames("r-pentomino", "--generations", "loop")) == 2
    assert len(lifegif.frames("diehard")) == 131 and len(lifegif.frames("block")) == 1
