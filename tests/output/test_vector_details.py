"""What other programs need of an SVG or a PDF."""
import re
import subprocess
from pathlib import Path

import pytest

from conftest import ROOT, needs

FONTS = Path("/usr/share/fonts/truetype/dejavu")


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
