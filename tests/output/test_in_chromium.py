"""Our pictures and videos, in Chromium."""
import base64
import io
import time

import numpy as np
import pytest
from PIL import Image

from browsing import in_chromium, start_chromium
from conftest import frames_of, needs

pytestmark = in_chromium


@pytest.fixture(scope="module")
def browser():
    with start_chromium() as driver:
        yield driver


DECODE = """
const [data, type, done] = arguments;
(async () => {
  const decoder = new ImageDecoder({data: Uint8Array.from(atob(data), (c) => c.charCodeAt(0)), type});
  await decoder.tracks.ready;
  await decoder.completed;
  const frames = [];
  for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
    const {image} = await decoder.decode({frameIndex});
    const canvas = new OffscreenCanvas(image.displayWidth, image.displayHeight).getContext("2d");
    canvas.drawImage(image, 0, 0);
    frames.push([...canvas.getImageData(0, 0, image.displayWidth, image.displayHeight).data]);
  }
  return frames;
})().then(done, (error) => done(String(error)));
"""


@pytest.mark.parametrize("kind", ["gif", "png", "webp"])
@pytest.mark.parametrize("words", [["random", "--grid", "400x300", "--cell-size", 1, "--generations", 2],
                                   ["toad", "--trail", 2, "--gridlines", "--cell-size", 5],
                                   ["glider", "--colors", {"dead": "transparent"}, "--cell-size", 4]])
def test_chromiums_decoder(lifegif, browser, kind, words):
    lifegif(*words, "-o", "%d.png")
    lifegif(*words, "-o", f"a.{kind}")
    expected = np.concatenate([frames_of(path, "RGBA") for path in sorted(lifegif.folder.glob("[0-9].png"))])
    browser.get(lifegif.write("blank.html", "").as_uri())
    data = base64.b64encode((lifegif.folder / f"a.{kind}").read_bytes()).decode()
    frames = np.reshape(browser.execute_async_script(DECODE, data, f"image/{kind}"), expected.shape)
    assert np.array_equal(frames, np.where(expected[..., 3:] > 0, expected, 0))


def screenshots(lifegif, browser, seconds):
    """Of a.svg in an <img>, taken for that long."""
    browser.get(lifegif.write("a.html", '<body style="margin: 0"><img src="a.svg">').as_uri())
    began = time.monotonic()
    while time.monotonic() - began < seconds:
        shot = browser.find_element("tag name", "img").screenshot_as_png
        yield np.asarray(Image.open(io.BytesIO(shot)).convert("RGB"))


def test_an_svg_plays_its_frames_in_an_img(lifegif, browser):
    words = ["pulsar", "--cell-size", 8, "--gridlines", "--fps", 3]
    frames = {frame.tobytes() for frame in lifegif.frames(*words)}
    lifegif(*words, "-o", "a.svg")
    seen = set()
    for shot in screenshots(lifegif, browser, 60):
        seen.add(shot.tobytes())
        if len(seen) >= len(frames):
            break
    assert seen == frames


def test_an_svg_with_text_looks_like_its_png(lifegif, browser):
    words = ["glider", "--style", "book", "--strip", "0,2", "--title", "A glider", "--label"]
    frame = lifegif.frames(*words, name="a.png")[0]
    lifegif(*words, "-o", "a.svg")
    shot = next(screenshots(lifegif, browser, 60))
    assert np.abs(shot.astype(int) - frame).mean() < 1.5


TIMING = """
const [data, done] = arguments;
(async () => {
  const decoder = new ImageDecoder({data: Uint8Array.from(atob(data), (c) => c.charCodeAt(0)), type: "image/webp"});
  await decoder.tracks.ready;
  const times = [];
  for (const frameIndex of [0, 1, 2]) times.push((await decoder.decode({frameIndex})).image.duration);
  return [times, decoder.tracks.selectedTrack.repetitionCount];
})().then(done, (error) => done(String(error)));
"""


def test_chromium_reads_a_webps_timing_and_looping(lifegif, browser):
    data = lifegif("pulsar", "--fps", 8, "--hold", 1, "--plays", 3, "--format", "webp", "-o", "-").stdout
    browser.get(lifegif.write("blank.html", "").as_uri())
    assert browser.execute_async_script(TIMING, base64.b64encode(data).decode()) == [[125000, 125000, 1125000], 2]


@needs("ffmpeg")
@pytest.mark.parametrize("ending", ["mp4", "webm"])
@pytest.mark.parametrize("width, height", [(640, 480), (1280, 720)])
def test_a_videos_colours_are_the_palettes(lifegif, browser, ending, width, height):
    alive, dead = (61, 220, 106), (160, 32, 64)
    lifegif("block", "--size", f"{width}x{height}", "--colors", {"alive": "#3ddc6a", "dead": "#a02040"},
            "--duration", 1, "-o", f"a.{ending}")
    browser.set_window_size(1400, 1000)
    browser.get(lifegif.write("a.html", f"<video src=a.{ending} muted autoplay loop></video>").as_uri())
    browser.execute_async_script("document.querySelector(`video`).requestVideoFrameCallback(() => arguments[0]())")
    shot = Image.open(io.BytesIO(browser.find_element("tag name", "video").screenshot_as_png)).convert("RGB")
    seen = [shot.getpixel((width // 2, height // 2)), shot.getpixel((10, 10))]
    assert np.abs(np.subtract(seen, [alive, dead])).max() <= 3
