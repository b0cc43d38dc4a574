"""A recording in text is read in one way from its first frame to its last."""
import numpy as np
import pytest

GLIDER = np.zeros((6, 7), int)
GLIDER[[2, 3, 4, 4, 4], [3, 4, 2, 3, 4]] = 1
DEAD, FULL = np.zeros_like(GLIDER), np.ones_like(GLIDER)
HISTORIES = {"dies": [GLIDER, DEAD], "first empty": [DEAD, GLIDER], "fills": [DEAD, FULL, np.roll(GLIDER, 1, 1)]}


def drawn(dead, alive, separator=""):
    return lambda row: separator.join(alive if cell else dead for cell in row)


WRITINGS = {"O and X": (drawn("O", "X"), []), "named signs": (drawn("O", "X"), ["--live-chars", "X"]),
            "letters": (drawn("a", "b", " "), ["--live-chars", "b"]), "emoji": (drawn("⬛", "🟩"), []),
            "spaces": (drawn(" ", "#"), []), "dots": (drawn(".", "#"), []), "numbers": (drawn("0", "1", " "), []),
            "csv": (drawn("0", "1", ","), []), "empty fields": (drawn("", "x", ","), []),
            "printed rows": (lambda row: str(row.tolist()), []), "digits": (drawn("0", "1"), [])}


def played(lifegif, recording, *words):
    return lifegif.frames("--recording", recording, "--cell-size", 1, *words, mode="L") // 255


@pytest.mark.parametrize("history", HISTORIES)
@pytest.mark.parametrize("writing", WRITINGS)
@pytest.mark.parametrize("files", ["one", "several"])
def test_a_frame_of_one_sign_is_read_like_the_others(lifegif, history, writing, files):
    write_row, words = WRITINGS[writing]
    texts = ["".join(write_row(row) + "\n" for row in board) for board in HISTORIES[history]]
    if files == "one":
        recording = lifegif.write("run.txt", "\n".join(texts)).name
    else:
        recording = [lifegif.write(f"{index}.txt", text).name for index, text in enumerate(texts)]
    assert np.array_equal(played(lifegif, recording, *words), HISTORIES[history])


def test_frames_of_spaces_that_have_lost_their_padding_are_refused(lifegif):
    text = "\n".join("".join(drawn(" ", "#")(row).rstrip() + "\n" for row in np.roll(GLIDER, shift, 0))
                     for shift in range(2))
    assert "spaces are the dead cells" in lifegif("--recording", lifegif.write("run.txt", text), status=2).error


def test_frames_that_leave_out_their_last_dead_cells_get_the_size_of_the_largest(lifegif):
    lifegif.write("run.txt", ".O\nO\n\n..O\n.O\nO\n")
    assert played(lifegif, "run.txt").tolist() == [[[0, 1, 0], [1, 0, 0], [0, 0, 0]], [[0, 0, 1], [0, 1, 0], [1, 0, 0]]]


@pytest.mark.parametrize("row", ["[1, 1, 1, 1]", "[1 1 1 1]", "(1, 1, 1, 1)", "{1,1,1,1}"])
def test_a_full_board_in_brackets_keeps_every_column(lifegif, row):
    facts = lifegif.info(lifegif.write("a.txt", f"{row}\n" * 3))
    assert (facts["population"], facts["width"], facts["height"]) == (12, 4, 3)


def test_a_file_of_pairs_is_read_as_the_key_pattern_reads_them(lifegif):
    block = lifegif.write("block.json", "[[0, 0], [1, 0], [0, 1], [1, 1]]")
    assert "the places of cells, or the rows of a board" in lifegif(block, status=2).error
    blinker = [[5, 6], [6, 6], [7, 6]]
    for words in [lifegif.write("a.json", str(blinker))], ["--pattern", blinker]:
        table = lifegif(*words, "--grid", 20, "--generations", 1, "--format", "csv", "-o", "-").stdout.decode()
        assert table.splitlines()[1] == "0,3,5,6,3,1"
