"""Encodings, and text in any script."""
import re
import subprocess

import numpy as np
import pytest

from conftest import needs

RLE = "#N Zoë’s\nx = 3, y = 3\nbo$2bo$3o!\n"


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32", "cp1252"])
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
