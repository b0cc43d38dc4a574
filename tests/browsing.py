"""Chromium, for the tests that need a browser."""
import io
import os
import shutil

import numpy as np
import pytest
from PIL import Image

from conftest import needs

webdriver = pytest.importorskip("selenium.webdriver")
WebDriverWait = pytest.importorskip("selenium.webdriver.support.wait").WebDriverWait
SCREENS = {"desktop": {"width": 1280, "height": 800, "deviceScaleFactor": 1, "mobile": False},
           "phone": {"width": 375, "height": 667, "deviceScaleFactor": 2, "mobile": True}}
in_chromium = [needs("chromium", "chromedriver"), pytest.mark.bulk]


def start_chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                 "disable-component-update", "disable-sync", "force-color-profile=srgb",
                 "blink-settings=primaryPointerType=4"] + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    service = webdriver.chrome.service.Service(shutil.which("chromedriver"))
    return webdriver.Chrome(service=service, options=options)


class Page:
    def __init__(self, browser, site, screen):
        self.browser, self.site, self.screen = browser, site, screen
        self.run = browser.execute_script
        self.command = browser.execute_cdp_cmd

    def resize(self, **changes):
        self.command("Emulation.setDeviceMetricsOverride", {**SCREENS[self.screen], **changes})

    def visit(self, address=""):
        self.browser.get("about:blank")
        self.browser.get((self.site / "index.html").as_uri() + address)

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def wait(self, condition):
        return WebDriverWait(self.browser, 30, 0.02).until(lambda _: condition())

    def shown(self):
        return self.run("return [...document.querySelectorAll('.card:not([hidden]) h2')].map((h) => h.textContent)")

    def choose(self, menu, value):
        self.find(f'#{menu} option[value="{value}"]').click()

    def press(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def open(self, name):
        """Leaves it paused at generation 0."""
        self.visit(f"#open={name}")
        self.wait(self.find("#board").is_displayed)
        self.find("#reset").click()
        self.run("document.querySelector('#board').focus()")

    def generation(self):
        return int(self.find("#counter").text.split(", ")[0].split()[1].replace(",", ""))

    def board(self):
        """The canvas, in levels of grey."""
        return np.asarray(Image.open(io.BytesIO(self.find("#board").screenshot_as_png)).convert("L"))

    def drawn(self):
        """The left, top and width of the cells on the canvas, in CSS pixels."""
        left, top, right, _ = Image.fromarray(self.board() > 220).getbbox()
        return np.array([left, top, right - left]) / SCREENS[self.screen]["deviceScaleFactor"]

    def state(self):
        values = [self.find(f"#{name}").get_property("value") for name in ("search", "kind", "rule", "sort")]
        return values, self.shown(), self.find("dialog").get_property("open")
