"""Chromium, for the tests that need a browser."""
import os
import shutil

import pytest

from conftest import needs

webdriver = pytest.importorskip("selenium.webdriver")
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
