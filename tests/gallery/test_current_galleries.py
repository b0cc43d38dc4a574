"""A gallery is redrawn whenever it would differ, survives two runs at once, and publishes no private path."""
import fcntl
import json
import os
import shutil
import subprocess

import pytest

from conftest import ROOT, files_in

FONTS = "/usr/share/fonts/truetype/dejavu/"


def items_of(lifegif):
    return json.loads((lifegif.folder / "site/manifest.json").read_text())["items"]


def test_a_second_run_waits_for_the_first(lifegif):
    lifegif("gallery", "block", "-o", "site")
    before = files_in(lifegif.folder / "site")
    first = os.open(lifegif.folder / "site", os.O_RDONLY)
    fcntl.flock(first, fcntl.LOCK_EX)
    second = lifegif.start("gallery", "glider", "-o", "site", stderr=subprocess.PIPE)
    try:
        assert b"waiting for another run" in second.stderr.readline()
        assert files_in(lifegif.folder / "site") == before
    finally:
        os.close(first)
        second.communicate()
    assert second.returncode == 0 and [item["id"] for item in items_of(lifegif)] == ["glider"]


def test_a_folder_that_two_runs_left_stuck_recovers(lifegif):
    """The manifest of one run lies beside the files of both."""
    lifegif("gallery", "block", "glider", "-o", "site")
    lifegif("gallery", "block", "-o", "other")
    shutil.copy(lifegif.folder / "other/manifest.json", lifegif.folder / "site")
    lifegif("gallery", "block", "glider", "-o", "site")
    lifegif("gallery", "block", "glider", "-o", "site", "--check")


def test_a_styles_value_counts_anew_once_the_user_gives_it(lifegif):
    words = "gallery", "glider", "--style", "book", "-o", "site"
    lifegif(*words)
    lifegif(*words, "--hold", [1, 2], "--check", status=3)
    assert "1 rendered" in lifegif(*words, "--hold", [1, 2]).error


@pytest.mark.skipif(not os.path.isdir(FONTS), reason="DejaVu is not in Debian's folder")
def test_a_font_that_only_the_title_uses_counts(lifegif):
    lifegif.write("a.json", {"title": "Two", "font": "title.ttf",
                             "panels": [{"pattern": name, "font": "sans"} for name in ("block", "tub")]})
    shutil.copy(FONTS + "DejaVuSans.ttf", lifegif.folder / "title.ttf")
    lifegif("gallery", "a.json", "-o", "site")
    shutil.copy(FONTS + "DejaVuSansMono.ttf", lifegif.folder / "title.ttf")
    lifegif("gallery", "a.json", "-o", "site", "--check", status=3)


@pytest.mark.parametrize("spelling", ["{here}/private", "../private"])
def test_no_published_file_names_a_folder_outside(lifegif, spelling):
    lifegif.write("private/a.rle", "3o!")
    lifegif.write("private/bad.rle", "x = 1, y = 1\n?")
    work = lifegif.write("work/keep", "").parent
    folder = spelling.format(here=lifegif.folder)
    lifegif("gallery", f"{folder}/a.rle", f"{folder}/bad.rle", f"{folder}/gone/c.rle", "-o", "site", cwd=work, status=1)
    published = files_in(work / "site")
    assert "items/a.gif" in published and not [name for name, text in published.items() if b"private" in text]


def test_a_figures_card_has_its_title_and_no_single_patterns_facts(lifegif):
    lifegif("gallery", ROOT / "configs/figures/line-up.json", "-o", "site")
    [card] = items_of(lifegif)
    assert (card["name"], card["kind"], card["period"], card["rule"]) == ("Common objects", "figure", None, None)
    published = files_in(lifegif.folder / "site")
    assert "items/line-up.rle" not in published and b"2o$2o" not in published["items/line-up.js"]
    assert b'href=""' not in published["index.html"]
