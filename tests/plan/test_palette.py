"""Given colours are exact, and ramps share the rest of the palette."""
import colorsys

import numpy as np
import pytest


def colors_in(pixels):
    return {"#%02x%02x%02x" % tuple(color) for color in np.unique(pixels.reshape(-1, 3), axis=0)}


def rainbow(count):
    hues = (colorsys.hsv_to_rgb(index / count, 1, 1) for index in range(count))
    return ["#%02x%02x%02x" % tuple(round(255 * part) for part in hue) for hue in hues]


@pytest.mark.parametrize("name", ["a.gif", "a.png"])
def test_two_colour_maps_are_both_as_they_are_alone(lifegif, name):
    np.save(lifegif.folder / "ramp.npy", np.tile(np.linspace(0, 1, 256), (1, 4, 1)))
    words = "--recording", "ramp.npy", "--cell-size", 2, "--no-label"
    panels = [{"colormap": "viridis"}, {"colormap": "magma"}]
    both = lifegif.frames(*words, "--panels", panels, "--columns", 1, "--gap", 0, "--padding", 0, name=name)[0]
    alone = np.concatenate([lifegif.frames(*words, "--colormap", panel["colormap"])[0] for panel in panels])
    assert np.abs(both.astype(int) - alone).max() <= 6


def test_each_panel_has_its_given_colour_among_many_trails(lifegif):
    given = rainbow(32)
    panels = [{"colors": {"alive": color}} for color in given]
    assert set(given) <= colors_in(lifegif.frames("glider", "--trail", 8, "--cell-size", 3, "--panels", panels))


def test_notes_and_text_keep_their_colours_over_a_rule_of_many_states(lifegif):
    notes = [{"cells": [[x, 0]], "color": color + "ff"} for x, color in enumerate(rainbow(12))]
    pixels = lifegif.frames("random", "--rule", "2/3/256", "--generations", 1, "--notes", [{"line": [[0, 9], [30, 9]],
                            "color": "#123456", "size": 9}, *notes], "--title", "MMM", "--font-size", 60,
                            "--colors", {"text": "#abcdef"})
    assert {"#123456", "#abcdef"} <= colors_in(pixels)


def test_more_given_colours_than_a_palette_holds_are_an_error(lifegif):
    given = rainbow(300)
    panels = [{"colors": {"alive": given[2 * index], "dead": given[2 * index + 1]}} for index in range(150)]
    assert "256 colours" in lifegif("block", "--cell-size", 1, "--panels", panels, status=2).error
