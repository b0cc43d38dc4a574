"""The gallery's page, and our pictures, in Chromium."""
import base64
import io
import os
import shutil
import time

import numpy as np
import pytest
from PIL import Image

from conftest import frames_of, needs

webdriver = pytest.importorskip("selenium.webdriver")
pytestmark = [needs("chromium", "chromedriver"), pytest.mark.bulk]
NASTY = "<script>alert(1)</script>\"><img src=x onerror=alert(2)> | [a](b) {{cards}}"


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                 "disable-component-update", "disable-sync"] + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    service = webdriver.chrome.service.Service(shutil.which("chromedriver"))
    with webdriver.Chrome(service=service, options=options) as driver:
        yield driver


def shown(browser):
    return browser.execute_script("return [...document.querySelectorAll('.card:not([hidden]) h2')]"
                                  ".map((title) => title.textContent)")


def choose(browser, control, value):
    browser.find_element("css selector", f'#{control} option[value="{value}"]').click()


def test_the_page(lifegif, browser):
    lifegif.write("in/<b>.rle", f"#N {NASTY}\n#O {NASTY}\n#C {NASTY} Zoë\nx = 3, y = 1, rule = B36/S23\n3o!")
    lifegif.write("in/<i>bad.rle", "x = 1\n<")
    lifegif("gallery", "pulsar", "glider", "block", "in", "-o", "site", status=1)
    browser.get((lifegif.folder / "site/index.html").as_uri())
    assert shown(browser) == ["Pulsar", "Glider", "Block", NASTY]
    assert "<i>bad.rle" in browser.find_element("id", "failures").text
    assert "<" not in (lifegif.folder / "site/index.md").read_text()
    body = browser.find_element("tag name", "body")
    for typed, names in ("GUY c/4", ["Glider"]), ("zoe", [NASTY]), ("nothing", []):
        body.send_keys("/")
        browser.switch_to.active_element.send_keys(typed)
        assert shown(browser) == names
        browser.switch_to.active_element.send_keys(webdriver.Keys.ESCAPE)
        browser.execute_script("document.activeElement.blur()")
    choose(browser, "sort", "period")
    assert shown(browser) == ["Block", NASTY, "Pulsar", "Glider"]
    choose(browser, "kind", "oscillator")
    choose(browser, "rule", "B3/S23")
    assert shown(browser) == ["Pulsar"]
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia",
                            {"features": [{"name": "prefers-reduced-motion", "value": "reduce"}]})
    browser.refresh()
    assert browser.execute_async_script("const image = document.querySelector('.card:not([hidden]) img');"
                                        "image.decode().then(() => arguments[0](image.currentSrc))").endswith(".png")
    assert browser.get_log("browser") == []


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


@pytest.mark.parametrize("kind", ["gif", "png"])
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
