"""SVG and PDF, by rsvg, poppler and qpdf."""
import gzip
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageFilter

from conftest import ROOT, frames_of, needs

FIGURES = ROOT / "configs" / "figures"
STILL = ["--generations", 1]
PICTURES = {
    "strip": [FIGURES / "rules.json"], "notes": [FIGURES / "gun-and-eater.json", *STILL],
    "round": ["pulsar", "--style", "readme-dark", "--gridlines", "--start", 5, *STILL],
    "hexagonal": ["acorn", "--rule", "B2/S34H", "--gridlines", "--theme", "paper", "--label", *STILL],
    "hexagons": ["acorn", "--rule", "B2/S34H", "--style", "book", "--start", 2, *STILL],
    "keyframes": ["acorn", "--style", "book", "--keyframes", [{}]],
    "plot": ["r-pentomino", "--style", "book", "--plot", "--rulers", "--generations", 3],
    "zoomed out": ["random", "--grid", 600, "--size", 200, *STILL],
    "clear": ["glider", "--colors", {"dead": "transparent", "alive": "red"}, *STILL]}
HOSTILE = "</text><script>alert(1)</script> ) \\ & Zoë"


def run(lifegif, *command):
    return subprocess.run(command, cwd=lifegif.folder, check=True, capture_output=True, text=True).stdout


def on_white(path):
    with Image.open(path) as image:
        image = image.convert("RGBA")
        return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def assert_alike(first, second):
    """But for anti-aliasing, which a blur evens out."""
    one, other = (np.asarray(on_white(path).filter(ImageFilter.BoxBlur(2))).astype(int) for path in (first, second))
    assert one.shape == other.shape
    assert np.abs(one - other).max() < 60 and np.abs(one - other).mean() < 1.5


@needs("rsvg-convert")
@pytest.mark.parametrize("name", PICTURES)
def test_an_svg_matches_the_png(lifegif, name):
    lifegif(*PICTURES[name], "-o", "a.png")
    lifegif(*PICTURES[name], "-o", "a.svg")
    run(lifegif, "rsvg-convert", "a.svg", "-o", "b.png")
    assert_alike(lifegif.folder / "a.png", lifegif.folder / "b.png")


@needs("pdftoppm", "qpdf")
@pytest.mark.parametrize("name", PICTURES)
def test_a_pdf_matches_the_png(lifegif, name):
    lifegif(*PICTURES[name], "-o", "a.png")
    lifegif(*PICTURES[name], "-o", "a.pdf")
    run(lifegif, "qpdf", "--check", "a.pdf")
    # At a pixel a point, poppler widens each thin line to two.
    run(lifegif, "pdftoppm", "-r", "576", "-png", "-singlefile", "a.pdf", "b")
    with Image.open(lifegif.folder / "b.png") as large:
        large.reduce(8).save(lifegif.folder / "c.png")
    assert_alike(lifegif.folder / "a.png", lifegif.folder / "c.png")


@needs("pdftoppm")
def test_a_pdf_has_a_page_for_each_frame(lifegif):
    frames = lifegif.frames("pulsar", "--cell-size", 8)
    lifegif("pulsar", "--cell-size", 8, "-o", "a.pdf")
    run(lifegif, "pdftoppm", "-r", "72", "-png", "a.pdf", "page")
    pages = np.concatenate([frames_of(path) for path in sorted(lifegif.folder.glob("page*"))])
    assert np.array_equal(pages[:, 4::8, 4::8], frames[:, 4::8, 4::8])


@pytest.fixture(params=["title", "note", "name"])
def hostile(request, lifegif):
    named = lifegif.write("named.rle", f"#N {HOSTILE}\nx = 2, y = 2\n2o$2o!")
    return [named, "--margin", 12,
            *{"title": ["--title", HOSTILE], "note": ["--notes", [{"text": HOSTILE, "at": [0, 4]}]],
              "name": ["--label", "{name}"]}[request.param]]


def test_text_arrives_as_typed_in_svg(lifegif, hostile):
    lifegif(*hostile, "-o", "a.svg")
    elements = list(ElementTree.parse(lifegif.folder / "a.svg").iter())
    assert [element.text for element in elements if element.tag.endswith("}text")] == [HOSTILE]
    assert not any(element.tag.endswith("script") for element in elements)


@needs("pdftotext")
def test_text_arrives_as_typed_in_pdf(lifegif, hostile):
    lifegif(*hostile, "-o", "a.pdf")
    assert run(lifegif, "pdftotext", "-raw", "a.pdf", "-").strip() == HOSTILE


def test_the_guns_svg_gzipped_is_smaller_than_its_gif(lifegif):
    svg, gif = (lifegif(ROOT / "configs/gosper-gun.json", "--format", name, "-o", "-").stdout
                for name in ("svg", "gif"))
    assert len(gzip.compress(svg)) < len(gif)


@pytest.mark.parametrize("name", ["a.svg", "a.pdf"])
def test_check_finds_a_stale_drawing(lifegif, name):
    lifegif("glider", "--title", "a", "-o", name)
    lifegif("glider", "--title", "a", "-o", name, "--check")
    lifegif("glider", "--title", "b", "-o", name, "--check", status=3)


@pytest.mark.parametrize("name", ["a.svg", "a.pdf"])
def test_max_bytes_is_met(lifegif, name):
    assert lifegif.lines("r-pentomino", "--max-bytes", "90kB", "-o", name)[0]["bytes"] <= 90000


@needs("rsvg-convert", "pdftoppm")
@pytest.mark.parametrize("ending", ["svg", "pdf"])
def test_a_field_of_shades_is_a_small_image_with_the_same_pixels(lifegif, ending):
    np.save(lifegif.folder / "field.npy", np.random.RandomState(1).random((1, 200, 200)))
    words = "field.npy", "--cell-size", 2, "--colormap", "viridis"
    lifegif(*words, "-o", f"a.{ending}")
    command = {"svg": "rsvg-convert a.svg -o seen.png", "pdf": "pdftoppm -r 288 -png -singlefile a.pdf seen"}[ending]
    subprocess.run(command.split(), cwd=lifegif.folder, check=True)
    seen = frames_of(lifegif.folder / "seen.png")[0]
    side = len(seen) // 200
    assert np.array_equal(seen[side // 2::side, side // 2::side], lifegif.frames(*words)[0][::2, ::2])
    assert (lifegif.folder / f"a.{ending}").stat().st_size < 200_000
