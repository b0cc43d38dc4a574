"""--split on Markdown pages, whose fences pair up as in CommonMark."""
import pytest

from conftest import needs, unsanitized

FIRST = "```rle first\n3o!\n```\n"
LAST = "```rle last\n2o$2o!\n```\n"


@pytest.mark.parametrize("between", [
    "[Code of conduct](x.md)\n", "[code](x.md) and `[code]`\n", "```inline``` code\n", "Use [code] for patterns.\n",
    "````md\n```rle inner\no!\n```\n````\n", "~~~sh\n```\n~~~\n", "```java\nx = 3;\n```\n", "```rust\n0\n1\n```\n",
    "- ```sh\n  ls\n  ```\n", "    ```\n\nText\n", "```sh\n```rle\n```\n", "```\nls -l\n```\n"])
def test_nothing_between_two_patterns_hides_one_or_adds_one(lifegif, between):
    page = lifegif.write("page.md", f"x = 3 is the width.\n\n{FIRST}\n{between}\n{LAST}")
    found = [(line["name"], line["population"]) for line in lifegif.lines("info", page, "--split")]
    assert found == [("first", 3), ("last", 4)]


def test_a_labelled_fence_that_holds_no_pattern_is_an_error(lifegif):
    page = lifegif.write("page.md", FIRST + "```rle second\nto do\n```\n")
    assert "line 5" in lifegif("info", page, "--split", status=1).error


def test_an_rle_above_the_fences_hides_none(lifegif):
    page = lifegif.write("page.md", "x = 1, y = 1\no!\n\n" + FIRST)
    assert [line["population"] for line in lifegif.lines("info", page, "--split")] == [1, 3]


@unsanitized
@needs("time")
def test_splitting_takes_memory_in_step_with_the_page(lifegif):
    page = lifegif.write("page.md", "".join(f"Text.\n\n```rle p{number}\n3o!\n```\n" for number in range(5000)))
    assert lifegif.peak_memory("info", page, "--split", "--max-memory", "50MB") < 50e6
