"""Encodings, and text in any script."""
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from conftest import frames_of, needs

RLE = "#N Zoë’s\nx = 3, y = 3\nbo$2bo$3o!\n"


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", [RLE, '{"pattern": "glider", "title": "Zoë’s"}'])
def test_an_encoding_that_is_not_read_is_refused_with_its_cure(lifegif, encoding, text):
    error = lifegif(lifegif.write("a.txt", text.encode(encoding)), status=2).error
    assert "a.txt" in error and "UTF-8" in error


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1"])
def test_a_name_keeps_its_letters(lifegif, encoding):
    assert lifegif.info(lifegif.write("a.rle", RLE.replace("’", "'").encode(encoding)))["name"] == "Zoë's"


def width_of(lifegif, text):
    svg = lifegif("block", "--title", text, "--font-size", 100, "--format", "svg", "-o", "-").stdout.decode()
    return float(re.search(r'textLength="([\d.]+)"', svg)[1])


def test_letters_are_kerned(lifegif):
    assert width_of(lifegif, "AV") < width_of(lifegif, "A") + width_of(lifegif, "V") - 3


def test_arabic_letters_join(lifegif):
    assert width_of(lifegif, "ببب") < 0.8 * 3 * width_of(lifegif, "ب")


def ink_of(lifegif, text):
    frame = lifegif.frames("block", "--title", text, "--font", "mono", "--size", "400x300", "--font-size", 40)[0]
    return frame.max(axis=-1) > 127


def test_a_number_among_words_that_run_leftward_keeps_its_order(lifegif):
    def left_half(text):
        return ink_of(lifegif, text)[:, :200]

    # The Arabic word stands on the right, so the number's first digit is the line's leftmost sign.
    assert np.array_equal(left_half("جيل 1200")[:, :130], left_half("1200 xyz")[:, :130])
    assert not np.array_equal(left_half("جيل 1200")[:, :130], left_half("0021 xyz")[:, :130])


@needs("pdffonts", "pdftotext")
def test_a_pdf_embeds_subsets_whose_text_can_be_copied(lifegif):
    lifegif("glider", "--title", "A fine Иван", "--label", "Zoë", "--generations", 1, "-o", "a.pdf")
    rows = subprocess.check_output(["pdffonts", "a.pdf"], cwd=lifegif.folder, text=True).splitlines()[2:]
    assert len(rows) == 2
    assert all(re.search(r"^[A-Z]{6}\+DejaVu.*CID TrueType +Identity-H +yes yes yes", row) for row in rows)
    text = subprocess.check_output(["pdftotext", "a.pdf", "-"], cwd=lifegif.folder, text=True)
    assert "A fine Иван" in text and "Zoë" in text
    assert (lifegif.folder / "a.pdf").stat().st_size < 60_000


def test_a_comment_in_a_windows_code_page_does_no_harm(lifegif):
    file = lifegif.write("a.rle", "#C glider – a sample\nx = 3, y = 3\nbo$2bo$3o!".encode("cp1252"))
    assert lifegif.info(file)["apgcode"] == "xq4_153"


def system_font(name):
    path = next(Path("/usr/share/fonts").rglob(name), None)
    if not path:
        pytest.skip(f"the font {name} is not installed")
    return path


def title_ink(path):
    """What lies above the block, cropped."""
    ink = frames_of(path, "L")[0][:90] > 127
    return np.asarray(Image.fromarray(ink).crop(Image.fromarray(ink).getbbox())) if ink.any() else ink[:0]


def draw_title(lifegif, text, *words, name="a.png"):
    lifegif("block", "--generations", 1, "--size", "600x200", "--font-size", 36, "--title", text, *words, "-o", name)
    return lifegif.folder / name


def looks_alike(first, second):
    if abs(first.shape[1] - second.shape[1]) > 4:
        return False
    one, other = (np.asarray(Image.fromarray(ink).convert("L").resize((40, 4), Image.BOX)) / 255
                  for ink in (first, second))
    return np.abs(one - other).mean() < 0.06


@pytest.mark.parametrize("before, word, font, side", [("שלום ", "مرحبا", None, "left"),
                                                      ("Life ", "क्रिया", "NotoSansDevanagari-Regular.ttf", "right")])
def test_a_word_is_shaped_in_its_own_script_after_another(lifegif, before, word, font, side):
    words = ["--font", system_font(font)] if font else []
    alone = title_ink(draw_title(lifegif, word, *words))
    both = title_ink(draw_title(lifegif, before + word, *words))
    part = both[:, :alone.shape[1]] if side == "left" else both[:, -alone.shape[1]:]
    assert looks_alike(alone, part[part.any(axis=1)])


@needs("rsvg-convert")
def test_an_svg_has_its_words_in_the_order_of_the_png(lifegif):
    text = "גליידר (Glider) 12"
    subprocess.run(["rsvg-convert", draw_title(lifegif, text, name="a.svg"), "-o", "b.png"], cwd=lifegif.folder)
    assert looks_alike(title_ink(draw_title(lifegif, text)), title_ink(lifegif.folder / "b.png"))


PDF_READERS = {"mutool": ["mutool", "draw", "-q", "-o", "b.png", "a.pdf"],
               "gs": ["gs", "-q", "-sDEVICE=png16m", "-dGraphicsAlphaBits=4", "-dTextAlphaBits=4", "-o", "b.png",
                      "a.pdf"],
               "pdftoppm": ["pdftoppm", "-r", "72", "-png", "-singlefile", "a.pdf", "b"]}


def cjk_subset(lifegif):
    """Its glyphs have other numbers than their CIDs."""
    subset = pytest.importorskip("fontTools.subset")
    subset.main([str(system_font("NotoSansCJK-Regular.ttc")), "--font-number=0", "--text=生命游戏", "--layout-features=",
                 f"--output-file={lifegif.folder}/font.otf"])
    return "生命游戏", "font.otf"


def restricted_font(lifegif):
    font = pytest.importorskip("fontTools.ttLib").TTFont(system_font("DejaVuSansMono.ttf"))
    font["OS/2"].fsType = 2
    font.save(lifegif.folder / "font.ttf")
    return "Not yours", "font.ttf"


@needs(*PDF_READERS, "pdftotext", "pdffonts")
@pytest.mark.parametrize("make", [cjk_subset, restricted_font, lambda _: ("Zoë's Life", "sans")],
                         ids=["cjk", "restricted", "built in"])
def test_a_pdfs_title_shows_in_every_reader_and_can_be_copied(lifegif, make):
    text, font = make(lifegif)
    wanted = title_ink(draw_title(lifegif, text, "--font", font))
    draw_title(lifegif, text, "--font", font, name="a.pdf")
    for reader, command in PDF_READERS.items():
        subprocess.run(command, cwd=lifegif.folder, check=True, capture_output=True)
        assert looks_alike(wanted, title_ink(lifegif.folder / "b.png")), reader
    assert subprocess.check_output(["pdftotext", "a.pdf", "-"], cwd=lifegif.folder, text=True).strip() == text
    assert not re.search("Mono|Noto", subprocess.check_output(["pdffonts", "a.pdf"], cwd=lifegif.folder, text=True))


@needs("pdftotext", "mutool")
@pytest.mark.parametrize("command", [["pdftotext", "a.pdf", "-"], ["mutool", "draw", "-q", "-F", "txt", "a.pdf"]])
def test_a_letter_is_copied_without_the_mark_that_it_has_elsewhere(lifegif, command):
    draw_title(lifegif, "x̄ and x max", name="a.pdf")
    assert subprocess.check_output(command, cwd=lifegif.folder, text=True).strip() == "x̄ and x max"


@pytest.mark.parametrize("layout", [[], ["--layout", "matplotlib"]])
def test_a_name_has_soft_edges_between_its_colour_and_the_board(lifegif, layout):
    colors = {"alive": "#f00", "dead": "#0f0", "text": "#00f"}
    [frame] = lifegif.frames("block", "--names", "--margin", 10, "--colors", colors, *layout)
    blends = {(green, blue) for red, green, blue in frame.reshape(-1, 3).tolist() if red == 0 and green and blue}
    assert len(blends) >= 4
