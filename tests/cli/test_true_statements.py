"""What lifegif says is true, and what was asked for is drawn or is named in a warning."""
import io
import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import oracle
from conftest import CORPUS, ROOT, SHARED, needs, needs_shared

FONTS = Path("/usr/share/fonts/truetype/dejavu")
GUN_AND_EATER = ["gosper-gun", {"name": "eater", "at": [40, 26]}]


def svg_text(lifegif, *words):
    return " ".join(re.findall(r">([^<]*)</text>", lifegif(*words, "--format", "svg", "-o", "-").stdout.decode()))


def count_of(color, frame):
    return (frame == color).all(axis=-1).sum()


@pytest.mark.parametrize("name, start, end", [("r-pentomino", 2000, 1103), ("diehard", 200, 130)])
def test_a_late_start_gives_the_true_end(lifegif, name, start, end):
    assert lifegif.info(name, "--start", start)["settles_at"] == end
    assert f"at {end:,}" in svg_text(lifegif, name, "--start", start, "--generations", 1, "--label", "{nature}")


def test_an_end_that_was_not_looked_for_is_given_as_a_bound(lifegif):
    words = "diehard", "--grid", 60, "--start", 200
    info = lifegif.info(*words)
    assert (info["kind"], info["settles_at"], info["settled_by"]) == ("dies", None, 200)
    assert b"has died by generation 200" in lifegif("info", *words).stdout


def test_what_settles_into_a_machine_is_told_with_its_period(lifegif):
    assert b"period 30" in lifegif("info", "--pattern", GUN_AND_EATER).stdout
    assert "period 30" in svg_text(lifegif, "--pattern", GUN_AND_EATER, "--generations", 1, "--label", "{nature}")


@pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper", "LifeInvestigator", "B36/S23History"])
@pytest.mark.parametrize("pattern", ["2A7.A$2A8.A$8.3A!", "glider", "r-pentomino", "pulsar", "gosper-gun"])
def test_marks_change_no_fact_about_the_live_cells(lifegif, rule, pattern):
    base = "B36/S23" if rule.startswith("B36") else "Life"
    marked, plain = (lifegif.info("--pattern", pattern, "--rule", each, "--search", 3000) for each in (rule, base))
    assert marked | {"rule": None} == plain | {"rule": None}


@pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper"])
def test_a_gliders_marks_do_not_widen_the_view(lifegif, rule):
    marked, plain = (lifegif.lines("--pattern", "2A7.A$2A8.A$8.3A!", "--rule", each)[0] for each in (rule, "Life"))
    assert (marked["size"], marked["frames"]) == (plain["size"], plain["frames"])


def test_a_glider_beside_a_wall_is_no_puffer(lifegif):
    assert lifegif.info("--pattern", "F2A6.2A7.A$9.2A8.A$17.3A!", "--rule", "LifeHistory")["kind"] == "settles"


@pytest.mark.parametrize("name, start", [("space-rake", 400), ("gosper-gun", 300)])
def test_a_still_holds_its_cells(lifegif, name, start):
    [frame] = lifegif.frames(name, "--start", start, "--generations", 1, "--cell-size", 1)
    assert count_of(255, frame) == lifegif.info(name, "--start", start)["population"]


@needs_shared
def test_a_still_of_a_circuit_with_marks_holds_its_cells(lifegif):
    [path] = (SHARED / "textbook").rglob("solution_faster_trombone_slide.lh")
    [frame] = lifegif.frames(path, "--generations", 1, "--cell-size", 1)
    assert frame.any(axis=-1).sum() == lifegif.info(path)["population"]


@pytest.mark.parametrize("words", [[], ["--max-frames", 10]])
def test_max_frames_does_not_thin_a_table(lifegif, words):
    rows = lifegif("acorn", *words, "--format", "csv", "-o", "-").stdout.decode().splitlines()[1:]
    assert [int(row.split(",")[0]) for row in rows] == list(range(5207))


@pytest.mark.parametrize("rule", ["W110", "W30", "W105"])
def test_a_random_wolfram_pattern_is_one_top_row(lifegif, rule):
    frames = lifegif.frames("random", "--rule", rule, "--grid", "60x40", "--cell-size", 1, mode="L")
    assert np.array_equal(frames[0, 0] > 0, oracle.soup(0, 60, 1)[0]) and not frames[0, 1:].any()
    assert frames[-1, -1].any()


def test_a_text_part_has_its_own_letters(lifegif):
    def drawn(text):
        return frozenset(oracle.cells_of(lifegif.rle("--pattern", {"text": text})))

    assert len({drawn(text) for text in ("Иван", "Пётр", "????", "José", "Jose", "Josè")}) == 6
    assert "U+751F" in lifegif("--pattern", {"text": "生"}, status=2).error


def test_on_a_transparent_ground_what_is_opaque_lives(lifegif):
    picture, data = Image.new("RGBA", (4, 3)), io.BytesIO()
    picture.putpixel((1, 1), (255, 165, 0, 255))
    picture.putpixel((2, 1), (255, 255, 255, 200))
    picture.save(data, "PNG")
    image = {"image": str(lifegif.write("a.png", data.getvalue()))}
    assert set(oracle.cells_of(lifegif.rle("--pattern", image))) == {(1, 1), (2, 1)}


@pytest.mark.parametrize("words", [["--envelope"], ["--trail", 9], ["--trail", 9, "--cell-shape", "round"]])
def test_a_tint_lies_over_the_envelope_and_the_trail(lifegif, words):
    [frame] = lifegif.frames("r-pentomino", "--start", 10, "--generations", 1, "--cell-size", 8, *words,
                             "--notes", [{"cells": [[0, 0], [1, 1]], "color": "red"}])
    assert count_of((255, 0, 0), frame) == 2 * 8 * 8


def test_names_that_are_left_out_are_warned_of(lifegif):
    assert "names are left out" in lifegif("random", "--grid", 300, "--generations", 1, "--names").error


def test_age_makes_a_ramp_from_a_given_colour(lifegif):
    frames = lifegif.frames("block", "--generations", 40, "--color-by", "age", "--colors", {"alive": "green"})
    middles = [tuple(frame[len(frame) // 2, len(frame) // 2]) for frame in frames]
    assert middles[0] == (0, 128, 0) and len(set(middles)) == 7
    assert all(green > red == blue for red, green, blue in middles)


def test_panels_that_do_not_close_name_the_frames_that_would(lifegif):
    words = "pentadecathlon", "figure-eight", "--panels", "--cell-size", 1, "--json"
    assert "raise max_frames to 120" in lifegif(*words, "--max-frames", 100).error
    assert "warning" not in lifegif(*words, "--max-frames", 120).error


def test_a_far_envelope_has_the_last_generations(lifegif):
    words = "glider", "--start", 60000, "--generations", 1, "--envelope", "--colors", {"envelope": "red"}, "--view", {
        "x": 14900, "y": 14900, "width": 110, "height": 110}, "--cell-size", 1
    assert count_of((255, 0, 0), lifegif.frames(*words)[0]) > 300


def test_a_part_in_the_grounds_colour_is_warned_of(lifegif):
    assert "cannot be seen" in lifegif("--pattern", {"name": "block", "color": "black"}).error


def test_the_library_has_the_usual_names_and_credits(lifegif):
    entries = {entry["name"]: entry for entry in lifegif.lines("list", "patterns")}
    assert [lifegif.info(name)["census"][0]["name"] for name in ("bi-loaf", "half-bakery")] == ["Bi-loaf"] * 2
    assert (entries["eureka"]["title"], entries["eureka"]["discoverer"]) == ("Eureka v2", "David Buckingham")
    assert entries["tanners-p46-gun"]["discoverer"] == "David Bell"
    assert len({name for entry in entries.values()
                for name in re.findall(r"\w+ Okrasinski", entry["discoverer"] or "")}) == 1


def test_an_svgs_image_has_the_link_that_older_programs_know(lifegif):
    assert b'xlink:href="data:image/png' in lifegif("random", "--grid", 300, "--size", 100, "--generations", 1,
                                                    "--format", "svg", "-o", "-").stdout


def test_an_italic_font_is_italic_in_svg(lifegif):
    matplotlib = pytest.importorskip("matplotlib")
    fonts = [*Path(matplotlib.get_data_path()).rglob("DejaVuSans-Oblique.ttf"), *FONTS.glob("*Sans-Oblique.ttf")]
    assert b'font-style="italic"' in lifegif("block", "--label", "a", "--font", fonts[0], "--format", "svg", "-o",
                                             "-").stdout


@needs("pdfinfo")
def test_a_huge_pdf_page_is_scaled_to_fit(lifegif):
    assert "scaled to" in lifegif("block", "--size", "16000x100", "-o", "a.pdf").error
    info = subprocess.check_output(["pdfinfo", "a.pdf"], cwd=lifegif.folder, text=True)
    assert re.search(r"Page size: +14400 x 90 pts", info)


def test_the_fonts_licence_is_whole():
    licence = (ROOT / "docs/dejavu-license.txt").read_text()
    assert "Bitstream" in licence and "Tavmjong Bah" in licence


@pytest.mark.parametrize("words", [["--rulers"], ["--strip", "--plot"], ["--strip", "--plot", "--rulers", "--label"]])
def test_a_styles_own_layout_fits(lifegif, words):
    names = ["glider", "block", "lwss", "pulsar", "gosper-gun", "diehard", "queen-bee-shuttle", "copperhead"]
    lines = lifegif.lines(*names, "--style", "slides", *words, "--max-frames", 4, "-o", "out/")
    assert [line["size"] for line in lines] == ["1280x720"] * len(names)


def test_a_title_spans_its_strip_and_keeps_its_words_whole(lifegif):
    panels = [{"title": "Loneliness", "pattern": "2o!"}] * 4
    text = svg_text(lifegif, "--panels", panels, "--strip", "0,1", "--columns", 8, "--style", "slides", "--no-label")
    assert text.split().count("Loneliness") == 4


def test_a_strip_beside_a_tour_is_named_as_left_out(lifegif):
    result = lifegif("acorn", "--view", "tour", "--strip", "5,100", "--max-frames", 8)
    assert "warning: strip" in result.error and "8 frames" in result.error


def test_a_strip_may_begin_before_a_start_at_which_all_has_died(lifegif):
    assert svg_text(lifegif, "diehard", "--start", 200, "--strip", "0,1,end", "--label", "at {generation}") \
        .startswith("at 0 at 1 at 200")


def test_a_wrong_period_of_an_explosion_is_refused_within_bounded_work(lifegif):
    error = lifegif("gosper-gun", "--rule", "R1,C3,S2,B2-3,NW1219091a1,012", "--period", 12, "--search", 150,
                    "--timeout", 60, status=2).error
    assert "do not repeat" in error


@needs_shared
def test_the_threads_do_not_change_what_info_says(lifegif):
    words = "info", CORPUS / "flyingwing.rle", "block", "--max-memory", "100MB"
    assert lifegif.lines(*words, "-j", 1) == lifegif.lines(*words, "-j", 2)


def test_a_reader_that_stops_early_is_no_error(lifegif):
    reading, writing = os.pipe()
    os.close(reading)
    with lifegif.start("list", "patterns", stdout=writing, stderr=subprocess.PIPE) as process:
        os.close(writing)
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("config, is_valid", [
    ({"pattern": {"rows": [[0, 1], [1, 0]]}}, True), ({"theme": None, "renders": [{"grid": None}]}, True),
    ({"each": {"rule": ["life", None]}}, True), ({"shots": [{"pattern": "block", "fps": 2}]}, True),
    ({"shots": [{"pattern": "block", "size": 200}]}, False), ({"panels": [{"fps": 2}]}, False)], ids=str)
def test_the_schema_agrees_with_the_reader(lifegif, config, is_valid):
    validator = pytest.importorskip("jsonschema").Draft201909Validator(json.loads(lifegif("schema").stdout))
    assert validator.is_valid(config) == is_valid
    lifegif(lifegif.write("a.json", config), "--plan", status=0 if is_valid else 2)
