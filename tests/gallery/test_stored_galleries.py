"""The galleries that earlier releases stored are brought up to date in place, with nothing lost."""
import json
import shutil

import pytest

from conftest import ROOT, files_in

# The command that each release made its stored gallery with, in a copy of tests/inputs.
GALLERY = ["gallery", "block", "pulsar", "gosper-gun", "clock.rle", "ring.rle", "toad.cells", "brain.mcl", "absent.rle",
           "--max-frames", 8, "--cell-size", 2]
FACTS = ("id", "name", "author", "description", "rule", "population", "kind", "period", "error")


@pytest.fixture(params=[1, 2, 3], ids=["release 1", "release 2", "release 3"])
def stored(request):
    return ROOT / f"tests/stored/gallery-{request.param}"


@pytest.fixture
def site(lifegif, stored):
    shutil.copytree(ROOT / "tests/inputs", lifegif.folder, dirs_exist_ok=True)
    return shutil.copytree(stored, lifegif.folder / "site")


def cards(folder):
    manifest = json.loads((folder / "manifest.json").read_text())
    return [{name: value for name, value in item.items() if name in FACTS} for item in manifest["items"]]


def test_a_stored_gallery_is_stale_and_check_leaves_it_alone(lifegif, stored, site):
    assert "index.html is stale" in lifegif(*GALLERY, "-o", "site", "--check", status=1).error
    assert files_in(site) == files_in(stored)


def test_a_stored_gallery_loses_no_file_and_no_fact(lifegif, stored, site):
    lifegif.write("site/CNAME", "the user's own")
    lifegif(*GALLERY, "-o", "site", status=1)
    assert files_in(site).keys() >= files_in(stored).keys() | {"CNAME"}
    assert all(old.items() <= new.items() for old, new in zip(cards(stored), cards(site), strict=True))


def test_a_stored_gallery_becomes_what_a_fresh_run_makes(lifegif, site):
    # Only a run that lacks no input removes the files that an item no longer has.
    lifegif(*(word for word in GALLERY if word != "absent.rle"), "-o", "site", status=None)
    lifegif(*GALLERY, "-o", "site", status=1)
    lifegif(*GALLERY, "-o", "fresh", status=1)
    assert files_in(site) == files_in(lifegif.folder / "fresh")
    result = lifegif(*GALLERY, "-o", "site", "--check", status=1)
    assert "7 up to date, 0 stale" in result.error and "is stale" not in result.error
