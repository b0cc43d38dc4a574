"""Parts give the cells that they stand for."""
import io
import re

import numpy as np
import pytest
from PIL import Image

import oracle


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


def test_the_library_has_the_usual_names_and_credits(lifegif):
    entries = {entry["name"]: entry for entry in lifegif.lines("list", "patterns")}
    assert [lifegif.info(name)["census"][0]["name"] for name in ("bi-loaf", "half-bakery")] == ["Bi-loaf"] * 2
    assert (entries["eureka"]["title"], entries["eureka"]["discoverer"]) == ("Eureka v2", "David Buckingham")
    assert entries["tanners-p46-gun"]["discoverer"] == "David Bell"
    assert len({name for entry in entries.values()
                for name in re.findall(r"\w+ Okrasinski", entry["discoverer"] or "")}) == 1
