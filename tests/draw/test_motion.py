"""The camera under keyframes, looks at any zoom, blends, and texts on the screen."""
import numpy as np
import pytest

from conftest import durations_of, needs

LOOKS = [{}, {"gridlines": True}, {"hairlines": True}, {"cell_shape": "round"}, {"trail": 4}, {"color_by": "age"},
         {"color_by": "change"}, {"envelope": True}, {"rule": "/2/3"}, {"rule": "wireworld"}, {"neighbors": True},
         {"cell_shape": "round", "gridlines": True, "trail": 3, "color_by": "age"}, {"style": "readme-dark"},
         {"style": "book", "padding": 0}]


def view(x, y, width, height):
    return {"x": x, "y": y, "width": width, "height": height}


def camera_of(plan):
    """For each frame: the zoom in doublings, and the centre."""
    [panel] = plan["panels"]
    return np.log2(panel["cell_sizes"]), np.array(panel["centers"])


def assert_gentle(zoom, center, scale):
    """No speed changes in one frame by more than a part of the fastest, counting from rest and to rest."""
    pan = np.diff(center, axis=0) * np.sqrt(2 ** zoom[1:] * 2 ** zoom[:-1])[:, None]
    for speed in np.diff(zoom), pan[:, 0], pan[:, 1]:
        assert np.abs(np.diff(speed, prepend=0, append=0)).max() <= scale * np.abs(speed).max() + 1e-4


@pytest.mark.parametrize("seed", range(30))
def test_the_camera_eases_through_its_keyframes(lifegif, seed):
    random = np.random.default_rng(seed)
    sides = 3 * random.choice([4, 4, 9, 30, 100], 5)
    views = [view(*map(int, random.integers(-60, 60, 2)), int(side * 4 // 3), int(side)) for side in sides]
    keyframes = [{"frame": 100 * index, "view": each} for index, each in enumerate(views)]
    zoom, center = camera_of(lifegif.plan("block", "--keyframes", keyframes))
    assert_gentle(zoom, center, 0.2)
    for index, each in enumerate(views):
        assert zoom[100 * index] == pytest.approx(np.log2(480 / each["height"]))
        assert center[100 * index] == pytest.approx([each["x"] + each["width"] / 2, each["y"] + each["height"] / 2])
    for values in zoom, center[:, 0], center[:, 1]:
        for first in range(0, 400, 100):
            steps = np.diff(values[first:first + 101])
            assert steps.min() > -1e-6 or steps.max() < 1e-6


def test_the_camera_does_not_stop_at_a_keyframe_on_its_way(lifegif):
    keyframes = [{"frame": 50 * index, "view": view(100 * index, 0, 40, 30)} for index in range(3)]
    _, center = camera_of(lifegif.plan("block", "--keyframes", keyframes))
    assert np.diff(center[48:53, 0]) == pytest.approx(2, rel=0.1)


def test_a_tour_is_gentle_too(lifegif):
    zoom, center = camera_of(lifegif.plan("random", "--grid", 3000, "--view", "tour"))
    assert np.ptp(zoom) > 3
    assert_gentle(zoom, center, 0.35)


@pytest.mark.parametrize("pitch, look", [*((pitch, {}) for pitch in (4, 5, 7, 8, 13, 16, 30)), (8, {"theme": "paper"}),
                                         (7, {"cell_shape": "round"}), (8, {"gridlines": True}),
                                         (7, {"hairlines": True})], ids=str)
def test_a_zoom_out_of_still_lifes_has_no_step_in_brightness(lifegif, look, pitch):
    tile = np.zeros((pitch, pitch), bool)
    tile[:2, :2] = True
    np.save(lifegif.folder / "field.npy", np.tile(tile, (3400 // pitch,) * 2))
    keyframes = [{"view": view(1684, 1688, 32, 24)}, {"frame": 199, "view": view(100, 500, 3200, 2400)}]
    lifegif.write("zoom.json", {"pattern": "field.npy", "size": "320x240", "keyframes": keyframes} | look)
    lifegif("zoom.json", "-o", "zoom.y4m")
    frames = np.fromfile(lifegif.folder / "zoom.y4m", np.uint8)[-200 * (6 + 3 * 76800):].reshape(200, -1)
    brightness = frames[:, 6:6 + 76800].mean(axis=1) * 255 / 219
    assert np.abs(np.diff(brightness)).max() <= 3


@pytest.mark.parametrize("look", LOOKS, ids=str)
@pytest.mark.parametrize("size", [2, 5, 13])
def test_keyframes_at_rest_equal_the_fixed_view(lifegif, look, size):
    config = {"pattern": {"random": 60}, "size": [25 * size, 18 * size], "hold": 0} | look
    shown = view(7, 9, 25, 18)
    lifegif.write("fixed.json", config | {"view": shown, "generations": 5})
    lifegif.write("glide.json", config | {"keyframes": [
        {"view": shown}, {"frame": 4, "generation": 4}, {"frame": 9, "generation": 9, "view": view(0, 0, 37, 31)}]})
    assert np.array_equal(lifegif.frames("glide.json")[:5], lifegif.frames("fixed.json"))


@pytest.mark.parametrize("look", [{"rule": "B2/S34H"}, {"rule": "B2/S34H", "gridlines": True}, {"rule": "B4/S345L"},
                                  {"rule": "B2/S34H", "cell_shape": "round"}], ids=str)
def test_polygons_at_rest_equal_the_fixed_view(lifegif, look):
    shown = view(8, 10, 24, 18)
    lifegif.write("a.json", {"pattern": {"random": 60}} | look)
    fixed = lifegif.frames("a.json", "--view", shown, "--generations", 1, "--cell-size", 9)
    keyframes = [{"view": shown}, {"frame": 30, "view": view(8, 10, 25, 19)}]
    glide = lifegif.frames("a.json", "--size", [fixed.shape[2], fixed.shape[1]], "--keyframes", keyframes)
    assert np.array_equal(glide[0], fixed[0])
    assert np.abs(glide[1].astype(int) - glide[0]).mean() < glide[0].mean() / 8


@pytest.mark.parametrize("look, rest", [({"cell_shape": "round"}, 0.694), ({"hairlines": True}, (6.4 / 7.4) ** 2)],
                         ids=str)
def test_a_look_shows_between_whole_sizes(lifegif, look, rest):
    lifegif.write("a.json", {"pattern": {"rows": ["OO"] * 2}, "size": "74x74"} | look)
    [frame] = lifegif.frames("a.json", "--keyframes", [{"view": view(-4, -4, 10, 10)}])
    assert frame[..., 0].sum() / 255 / (4 * 7.4 ** 2) == pytest.approx(rest, abs=0.03)


def test_a_trail_has_the_colour_of_the_cell_that_died(lifegif):
    parts = [{"name": "glider", "color": "#ff0000"}, {"name": "glider", "color": "#0000ff", "at": [20, 0]}]
    frame = lifegif.frames("--pattern", parts, "--trail", 5, "--view", view(0, 0, 30, 9), "--generations", 12,
                           "--cell-size", 1)[-1]
    for half, channel in (frame[:, :15], 0), (frame[:, 15:], 2):
        assert len(np.unique(half[..., channel])) > 4 and not np.delete(half, channel, axis=2).any()


def test_a_trail_is_right_past_the_range_of_its_stamps(lifegif):
    words = "blinker", "--trail", 300, "--view", view(-2, -2, 7, 7), "--cell-size", 1, "--step", 200
    frames = lifegif.frames(*words, "--generations", 140000)
    assert (frames[1:] == frames[1]).all() and len(np.unique(frames[1])) == 3


@pytest.mark.parametrize("look", [{}, {"style": "readme-dark", "label": True}, {"rule": "B2/S34H"}, {"rule": "/2/3"},
                                  {"direction": "reverse", "color_by": "age"}, {"direction": "bounce"}], ids=str)
@pytest.mark.parametrize("ending", ["gif", "png", "webp"])
def test_a_blend_adds_frames_between_those_of_whole_generations(lifegif, look, ending):
    lifegif.write("a.json", {"grid": 20, "generations": 6, "fps": 5, "hold": 0, "cell_size": 8} | look)
    plain = lifegif.frames("a.json", name=f"plain.{ending}")
    blended = lifegif.frames("a.json", "--blend", name=f"blended.{ending}")
    assert np.array_equal(blended[::6][:len(plain)], plain)
    assert sum(durations_of(lifegif.folder / f"blended.{ending}") if ending != "webp" else [0]) == pytest.approx(
        sum(durations_of(lifegif.folder / f"plain.{ending}") if ending != "webp" else [0]), abs=1)
    halfway = (plain[1].astype(int) + plain[2]) / 2
    assert np.abs(blended[9] - halfway).mean() < np.abs(plain[1] - halfway).mean() / 2


@pytest.mark.parametrize("name", ["pulsar", "glider", "lwss", "gosper-gun"])
def test_a_blended_loop_has_no_seam(lifegif, name):
    frames = lifegif.frames(name, "--blend", "--fps", 5).astype(int)
    changes = np.abs(frames - np.roll(frames, 1, axis=0)).mean(axis=(1, 2, 3))
    assert len(frames) == 6 * lifegif.plan(name)["frames"] and 0 < changes[0] <= 1.2 * changes[1:].max()
    assert changes.max() < 2.5 * np.median(changes)


def test_under_keyframes_the_frames_that_repeat_a_generation_blend(lifegif):
    words = "blinker", "--size", "70x70", "--keyframes", [{"view": view(-2, -3, 7, 7)}, {"frame": 10, "generation": 2}]
    plain, blended = lifegif.frames(*words), lifegif.frames(*words, "--blend")
    assert len(blended) == len(plain) and np.array_equal(blended[::5], plain[::5])
    assert blended[:6, 35, 25, 0] == pytest.approx(255 - 51 * np.arange(6), abs=10)


@pytest.mark.parametrize("ending", ["svg", "pdf"])
def test_a_blend_has_no_effect_on_vectors(lifegif, ending):
    result = lifegif("pulsar", "--blend", "--format", ending, "-o", "-")
    assert result.stdout == lifegif("pulsar", "--format", ending, "-o", "-").stdout and "no effect" in result.error


@pytest.mark.parametrize("at, x, y", [("top", 1, 0), ("center", 1, 1), ("bottom", 1, 2), ("top-left", 0, 0),
                                      ("bottom-right", 2, 2)])
def test_a_text_keeps_its_place_on_the_screen(lifegif, at, x, y):
    keyframes = [{"view": view(50, 0, 9, 9)}, {"frame": 5, "view": view(90, 70, 99, 99)}]
    frames = lifegif.frames("block", "--size", "300x300", "--keyframes", keyframes,
                            "--notes", [{"text": "Life", "at": at}])
    rows, columns = np.nonzero(frames[0, ..., 0])
    assert (frames == frames[0]).all() and set(columns // 100) == {x} and set(rows // 100) == {y}


def test_during_takes_seconds(lifegif):
    notes = [{"text": "Life", "at": "top", "color": "red", "during": ["1s", "2.5s"]}]
    label = [{"text": "early", "during": ["0s", "2s"]}]
    frames = lifegif.frames("block", "--generations", 40, "--fps", 10, "--notes", notes, "--label", label).astype(int)
    red = (frames[..., 0] - frames[..., 1]).sum(axis=(1, 2))
    assert np.flatnonzero(red).tolist() == list(range(11, 25)) and red[11] < red[13] == red[20]
    assert np.flatnonzero(frames[:, -40:].any(axis=(1, 2, 3))).tolist() == list(range(20))
    assert "seconds" in lifegif("block", "--label", [{"text": "a", "during": [0, "2s"]}], status=2).error


@needs("ffmpeg")
@pytest.mark.bulk
@pytest.mark.parametrize("ending", ["mp4", "webm"])
@pytest.mark.parametrize("share", [0.8, 0.3])
def test_a_video_fits_max_bytes_and_uses_half_of_them(lifegif, ending, share):
    words = "random", "--grid", 60, "--trail", 3, "--cell-size", 5, "-o", f"a.{ending}"
    limit = int(share * lifegif.lines(*words)[0]["bytes"])
    assert "quality is lower" in lifegif(*words, "--max-bytes", limit).error
    assert limit / 2 <= (lifegif.folder / f"a.{ending}").stat().st_size <= limit
