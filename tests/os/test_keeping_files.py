"""lifegif replaces or removes only what it made, or what the user named as the output."""
import json
import shutil

import pytest

from conftest import ROOT, files_in, needs


@pytest.fixture
def site(lifegif):
    lifegif.write("a.json", {"each": {"pattern": ["toad", "beacon"]}})
    lifegif("gallery", "glider", "block", "a.json", "-o", "site")
    return lifegif.folder / "site"


def ids_in(site):
    return [item["id"] for item in json.loads((site / "manifest.json").read_text())["items"]]


def test_a_typo_for_the_only_input_leaves_a_gallery_as_it_was(lifegif, site):
    before = files_in(site)
    lifegif("gallery", "gilder", "-o", "site", status=1)
    assert files_in(site) == before


def test_a_run_with_a_missing_input_keeps_every_card(lifegif, site):
    before = files_in(site / "items")
    lifegif("gallery", "pulsar", "absent/", "-o", "site", status=1)
    assert before.items() <= files_in(site / "items").items()
    assert {"glider", "block", "toad", "beacon", "pulsar"} <= set(ids_in(site))


def test_a_run_with_a_missing_input_keeps_a_file_of_another_format(lifegif, site):
    lifegif("gallery", "glider", "absent/", "-o", "site", "--format", "apng", status=1)
    assert (site / "items/glider.gif").exists() and (site / "items/glider.apng").exists()


def test_the_next_whole_run_clears_away_what_was_kept(lifegif, site):
    lifegif("gallery", "glider", "absent/", "-o", "site", "--format", "apng", status=1)
    lifegif("gallery", "glider", "-o", "site", "--format", "apng")
    assert list(files_in(site / "items")) == ["glider.apng", "glider.js", "glider.png", "glider.rle"]


def test_a_config_that_breaks_keeps_the_cards_of_all_its_items(lifegif, site):
    lifegif.write("a.json", '{"each": ')
    lifegif("gallery", "glider", "a.json", "-o", "site", status=1)
    assert {path.stem for path in (site / "items").iterdir()} == {"glider", "toad", "beacon"}


def test_an_item_that_fails_keeps_its_files_until_it_works_again(lifegif, site):
    before = files_in(site)
    words = "gallery", "glider", "block", "a.json", "-o", "site"
    lifegif(*words, "--max-bytes", 10, status=1)
    assert files_in(site / "items") == {name[6:]: data for name, data in before.items() if name.startswith("items/")}
    lifegif(*words)
    assert files_in(site) == before


def test_a_file_that_the_user_changed_is_not_cleared_away(lifegif, site):
    lifegif.write("site/items/block.rle", "#C my notes\n2o$2o!")
    lifegif("gallery", "glider", "-o", "site")
    assert list(files_in(site / "items")) == ["block.rle", "glider.gif", "glider.js", "glider.png", "glider.rle"]


@pytest.mark.parametrize("flags", [[], ["--force"]])
@pytest.mark.parametrize("name", ["index.md", "index.html", "items/glider.gif", "items/glider.png"])
def test_a_gallery_refuses_to_replace_the_users_file(lifegif, name, flags):
    lifegif.write(f"docs/{name}", "mine")
    assert f"docs/{name}" in lifegif("gallery", "glider", "-o", "docs", *flags, status=2).error
    assert files_in(lifegif.folder / "docs") == {name: b"mine"}


def test_a_download_does_not_replace_the_users_file(lifegif):
    mine = lifegif.write("docs/items/glider.rle", "mine")
    for _ in range(2):
        assert "docs/items/glider.rle" in lifegif("gallery", "glider", "-o", "docs", status=1).error
    assert mine.read_text() == "mine"


def test_a_file_named_like_a_journal_stays(lifegif):
    mine = lifegif.write("site/lifegif-journal-notes.txt", "mine")
    lifegif("gallery", "glider", "-o", "site")
    assert mine.exists()


def test_a_gallery_whose_manifest_was_lost_is_rebuilt(lifegif, site):
    before = files_in(site)
    (site / "manifest.json").unlink()
    lifegif("gallery", "glider", "block", "a.json", "-o", "site")
    assert files_in(site) == before


@pytest.mark.parametrize("source", ["s/items", "s/items/a.rle"])
def test_inputs_where_a_gallery_writes_are_refused(lifegif, source):
    for name in "ab":
        lifegif.write(f"s/items/{name}.rle", "3o!")
    before = files_in(lifegif.folder)
    assert "a.rle" in lifegif("gallery", source, "-o", "s", status=2).error
    assert files_in(lifegif.folder) == before


def test_a_gallery_passes_over_another_gallerys_folder(lifegif):
    lifegif.write("a.rle", "3o!")
    lifegif("gallery", ".", "-o", "light")
    assert [line["input"] for line in lifegif.lines("gallery", ".", "-o", "dark")] == ["a.rle"]


@pytest.mark.parametrize("words", [[], ["--rule", "highlife"], ["--grid", 12], ["--rule", "life"]])
def test_a_cards_download_gives_its_picture(lifegif, words):
    lifegif.write("in/a.cells", "..OOO\n.O..O\nO...O\nO..O\nOOO\n")
    lifegif("gallery", "in", "-o", "site", "--generations", 20, *words)
    (download,) = (path for path in (lifegif.folder / "site/items").iterdir() if path.suffix in (".rle", ".cells"))
    lifegif("gallery", download, "-o", "again", "--generations", 20)
    assert (lifegif.folder / "again/items/a.gif").read_bytes() == (lifegif.folder / "site/items/a.gif").read_bytes()


@pytest.mark.parametrize("source, output",
                         [("f/0.png", "f/%d.png"), ("f/001.png", "f/%03d.png"), ("1/a.png", "%d/a.png")])
def test_a_frame_does_not_replace_the_image_that_it_is_made_from(lifegif, source, output):
    lifegif.write(source, (ROOT / "tests/inputs/dots.png").read_bytes())
    before = files_in(lifegif.folder)
    result = lifegif("--pattern", {"image": source}, "--generations", 3, "-o", output, status=2)
    assert "also an input" in result.error and files_in(lifegif.folder) == before


@pytest.mark.parametrize("rule", ["Spread", "Spread.rule:T9,9"])
def test_an_output_does_not_replace_its_rule_file(lifegif, rule):
    shutil.copy(ROOT / "tests/inputs/Spread.rule", lifegif.folder)
    before = files_in(lifegif.folder)
    result = lifegif("block", "--rule", rule, "--generations", 1, "--format", "rle", "-o", "Spread.rule", status=2)
    assert "also an input" in result.error and files_in(lifegif.folder) == before


@needs("strace")
@pytest.mark.bulk
def test_a_manifest_reaches_the_disk_before_it_replaces_the_old_one(lifegif):
    lifegif("gallery", "glider", "-o", "site")
    lifegif("gallery", "glider", "block", "-o", "site",
            before=["strace", "-f", "-o", "calls", "-e", "trace=/^(fsync|rename)"])
    calls = (lifegif.folder / "calls").read_text().splitlines()
    renaming = next(index for index, call in enumerate(calls) if "manifest.json" in call)
    assert renaming > 0 and "fsync(" in calls[renaming - 1]


def test_a_gallery_redraws_a_picture_that_was_left_empty(lifegif):
    lifegif("gallery", "glider", "-o", "site")
    picture = lifegif.write("site/items/glider.gif", "")
    lifegif("gallery", "glider", "-o", "site")
    assert picture.read_bytes().startswith(b"GIF")


def test_a_readme_with_a_mark_in_front_is_no_pattern(lifegif):
    lifegif.write("in/a.rle", "3o!")
    lifegif.write("in/_README_.txt", "These are my patterns, and this is prose.")
    assert [line["input"] for line in lifegif.lines("gallery", "in", "-o", "site")] == ["a.rle"]
