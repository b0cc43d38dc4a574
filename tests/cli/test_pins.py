"""What users made with release 1 stays: its pictures, and its galleries."""
import json
import shutil

import pytest

from conftest import BINARY, ROOT, files_in
from pins import pins

COMMANDS = pins.commands()
RECORDS = pins.records()
STORED = ROOT / "tests/pins/gallery"
# The command that release 1 made the stored gallery with, in a copy of tests/inputs.
GALLERY = ["gallery", "block", "pulsar", "gosper-gun", "clock.rle", "ring.rle", "toad.cells", "brain.mcl", "absent.rle",
           "--max-frames", 8, "--cell-size", 2, "-o", "site"]


@pytest.mark.bulk
@pytest.mark.parametrize("name", COMMANDS)
def test_a_pinned_command_gives_what_release_1_gave(name):
    absent = pins.absent_folders(COMMANDS[name])
    if absent:
        pytest.skip(f"the patterns in {absent[0]} are absent")
    expected = RECORDS[name]
    found = {"name": name} | pins.observe(BINARY, COMMANDS[name])
    # `info` may gain fields.
    found["info"] = {field: found["info"][field] for field in expected["info"]}
    assert found == expected


@pytest.fixture
def site(lifegif):
    shutil.copytree(ROOT / "tests/inputs", lifegif.folder, dirs_exist_ok=True)
    return shutil.copytree(STORED, lifegif.folder / "site")


def test_release_1s_gallery_passes_check(lifegif, site):
    result = lifegif(*GALLERY, "--check", status=1)
    assert "7 up to date, 0 stale, 1 failed" in result.error and "is stale" not in result.error


def test_release_1s_gallery_loses_no_file_and_no_fact(lifegif, site):
    def cards(folder):
        manifest = json.loads((folder / "manifest.json").read_text())
        return [{name: value for name, value in item.items() if name not in ("fingerprint", "files", "bytes")}
                for item in manifest["items"]]

    lifegif(*GALLERY, status=1)
    assert files_in(site).keys() >= files_in(STORED).keys()
    assert all(old.items() <= new.items() for old, new in zip(cards(STORED), cards(site), strict=True))
    for path in (STORED / "items").iterdir():
        assert pins.digest_of([site / "items" / path.name]) == pins.digest_of([path]), path.name


def test_release_1s_gallery_gains_the_close_view_in_place(lifegif, site):
    lifegif(*GALLERY, status=1)
    assert "<dialog" in (site / "index.html").read_text() and (site / "items/pulsar.js").exists()
    assert "7 up to date, 0 stale" in lifegif(*GALLERY, "--check", status=1).error


def test_release_1s_page_is_stale_once_an_item_is_gone(lifegif, site):
    assert "index.html is stale" in lifegif(*(word for word in GALLERY if word not in ("block", "absent.rle")),
                                            "--check", status=3).error
