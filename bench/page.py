"""Times a gallery's page in Chromium."""
import os
import shutil
import statistics
import time
from pathlib import Path

from selenium import webdriver

RUNS = 7
# The page prepares its search while it is idle.
IDLE_SECONDS = 0.5
LOADED = "return performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd"
# Each keystroke counts until its cards are laid out. The last clears the field.
TYPING = """
const field = document.getElementById("search");
const began = performance.now();
for (const text of ["g", "gl", "gli", "glid", "glide", "glider", ""]) {
  field.value = text;
  field.dispatchEvent(new Event("input"));
  document.body.offsetHeight;
}
return performance.now() - began;
"""


def time_pages(sites: list[Path]) -> list[tuple[float, float]]:
    """For each site, the median seconds to load and to type a word. The sites take turns."""
    options = webdriver.ChromeOptions()
    for flag in ("headless", "disable-gpu", "disable-background-networking", "window-size=1280,900"):
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    loads: dict[Path, list[float]] = {site: [] for site in sites}
    typings: dict[Path, list[float]] = {site: [] for site in sites}
    service = webdriver.chrome.service.Service(shutil.which("chromedriver") or "chromedriver")
    with webdriver.Chrome(service=service, options=options) as browser:
        for site in sites * RUNS:
            browser.get("about:blank")
            browser.get((site / "index.html").as_uri())
            loads[site].append(browser.execute_script(LOADED) / 1000)
            time.sleep(IDLE_SECONDS)
            typings[site].append(browser.execute_script(TYPING) / 1000)
    return [(statistics.median(loads[site]), statistics.median(typings[site])) for site in sites]
