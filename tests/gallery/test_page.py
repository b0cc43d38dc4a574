"""A gallery's page as a visitor uses it, at a desktop's size and a phone's."""
import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from browsing import SCREENS, Page, in_chromium, start_chromium, webdriver
from conftest import ROOT, Lifegif, needs

pytestmark = in_chromium
Keys = webdriver.Keys
NASTY = "<script>alert(1)</script>\"><img src=x onerror=alert(2)> | [a](b) {{cards}}"
LINKS = "See https://example.invalid/wiki/Conway_(rule). Not javascript:alert(3) or www.conwaylife.com/x"
AXE = ROOT / "tests/page/node_modules/axe-core/axe.min.js"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    lifegif = Lifegif(tmp_path_factory.mktemp("page"))
    lifegif.write("in/one/<b>.rle", f"#N {NASTY}\n#O {NASTY}\n#C {NASTY} Zoë\nx = 3, y = 1, rule = B36/S23\n3o!")
    lifegif.write("in/one/night.rle", "#N night.rle\nx = 2, y = 2, rule = B3678/S34678:T20,10\n2o$2o!")
    lifegif.write("in/two/linked.cells", f"!Name: Linked\n!{LINKS}\nOO\nOO\n")
    lifegif.write("in/two/marked.rle", "#N Marked\n#O John Conway\nx = 3, y = 1, rule = LifeHistory\n3A!")
    lifegif.write("in/<i>bad.rle", "x = 1\n<")
    lifegif.write("soup.json", {"grid": 30, "generations": 4, "each": {"seed": [1, 2]}})
    lifegif("gallery", "gosper-gun", "pulsar", "glider", lifegif.folder / "in", "soup.json", "--search", 200,
            lifegif.folder / "absent.rle", "--page-title", "Zoo <&>", "-o", "site", status=1)
    return lifegif.folder / "site"


@pytest.fixture(scope="module")
def browser():
    with start_chromium() as driver:
        yield driver


@pytest.fixture(params=SCREENS)
def page(request, browser, site):
    page = Page(browser, site, request.param)
    page.resize()
    page.command("Emulation.setEmulatedMedia", {"features": []})
    page.visit()
    yield page
    assert browser.get_log("browser") == []


def test_the_page_has_its_title(page):
    assert page.browser.title == page.find("h1").text == "Zoo <&>"


def test_titles_are_plain_and_tell_a_sweep_apart(page):
    assert page.shown()[1:] == ["Pulsar", "Glider", NASTY, "night", "Linked", "Marked", "soup (1)", "soup (2)"]


def test_a_long_list_is_sorted_to_its_end(browser, lifegif):
    lifegif("gallery", "random", "--grid", 8, "--generations", 1, "--each", {"seed": list(range(60))}, "-o", "site")
    page = Page(browser, lifegif.folder / "site", "desktop")
    page.visit()
    given = page.shown()
    page.find("#reverse").click()
    assert len(given) == 60 and page.wait(lambda: page.shown() == given[::-1])


def test_a_card_names_its_grid(page):
    assert page.find("#p-night code").get_property("textContent") == "B3678/S34678:T20,10"


def test_unknown_is_explained(page):
    facts = page.find("[data-kind=unknown] .facts").get_property("textContent")
    assert facts == "unknown no period or end found in 200 generations"


@pytest.mark.parametrize("name", ["index.html", "index.md"])
def test_failures_are_listed_without_their_folders(site, name):
    text = (site / name).read_text()
    assert "&lt;i&gt;bad.rle" in text and "absent.rle" in text and site.parent.name not in text


def test_markdown_holds_no_markup_of_the_users(site):
    assert "<" not in (site / "index.md").read_text()


def test_without_scripts_the_patterns_are_listed(page):
    page.command("Emulation.setScriptExecutionDisabled", {"value": True})
    try:
        page.visit()
        assert page.find("#p-pulsar img").is_displayed() and not page.find("#controls").is_displayed()
    finally:
        page.command("Emulation.setScriptExecutionDisabled", {"value": False})


@pytest.mark.parametrize("typed, names", [
    ("period 3", ["Pulsar"]), ("p3", ["Pulsar"]), ("Conway pulsar", ["Pulsar"]), ("conway linked", []),
    ("glider", ["Glider", "Gosper glider gun"]), ("day & night", ["night"]), ("b36s23", [NASTY]), ("zoe", [NASTY]),
    ("GUY c/4", ["Glider"]), ("(((", [])])
def test_search_understands_and_ranks(page, typed, names):
    page.find("#search").send_keys(typed)
    assert page.shown() == names


def test_a_new_search_starts_at_the_top_with_its_count(page):
    page.run("document.querySelector('#search').focus(); scrollTo(0, 600)")
    page.press("e")
    assert page.run("return scrollY") == 0 and page.find("#shown").rect["y"] < 400
    assert page.find("#shown").text.endswith("9 patterns")


def test_sorting_goes_both_ways(page):
    page.choose("kind", "oscillator")
    page.choose("sort", "period")
    assert page.shown()[-1] == "Pulsar"
    page.find("#reverse").click()
    assert page.shown()[0] == "Pulsar"


def test_folders_are_a_filter(page):
    page.choose("folder", "two")
    assert page.shown() == ["Linked", "Marked"]


def test_a_button_clears_the_filters(page):
    page.visit("#search=zzz&kind=gun")
    page.find("#clear").click()
    assert len(page.shown()) == 9


def test_a_link_a_reload_and_back_give_the_same_view(page):
    page.find("#search").send_keys("conway")
    page.choose("kind", "oscillator")
    page.choose("sort", "name")
    listed = page.state()
    page.find("#p-pulsar h2 a").click()
    opened = page.state()
    assert opened[2] and not listed[2]
    page.browser.refresh()
    assert page.state() == opened
    page.browser.back()
    page.wait(lambda: page.state() == listed)
    page.browser.back()
    page.browser.back()
    page.wait(lambda: page.state()[0] == ["conway", "", "", ""])
    page.visit("#search=conway&kind=oscillator&sort=name&open=pulsar")
    assert page.state() == opened


def test_slash_goes_to_the_search_but_not_from_a_menu(page):
    page.press("/")
    assert page.browser.switch_to.active_element == page.find("#search")
    page.find("#rule").send_keys("B36/S")
    assert page.shown() == [NASTY]


def test_the_bar_never_covers_the_focus(page):
    page.run("document.querySelector('.card:last-child a').focus()")
    for _ in range(20):
        webdriver.ActionChains(page.browser).key_down(Keys.SHIFT).send_keys(Keys.TAB).key_up(Keys.SHIFT).perform()
        page.wait(lambda: page.run("const box = document.activeElement.getBoundingClientRect();"
                                   "return box.top >= document.querySelector('form').getBoundingClientRect().bottom"))


def test_a_phone_has_large_links_and_no_talk_of_keys(page):
    page.visit("#search=zzz")
    assert "Clear" in page.find("#empty").text and "Escape" not in page.find("#empty").text
    page.visit()
    assert (page.find(".links a").rect["height"] >= 44) == (page.screen == "phone")


def test_a_click_on_a_picture_opens_a_view_that_fills_the_window(page):
    webdriver.ActionChains(page.browser).click(page.find(".card img")).perform()
    assert page.find("dialog").size == {key: SCREENS[page.screen][key] for key in ("width", "height")}
    assert page.find("#close-facts").text == "gun period 30"


def test_escape_closes_the_view_and_keeps_the_search(page):
    page.visit("#search=glider&open=glider")
    page.press(Keys.ESCAPE)
    page.wait(lambda: page.browser.current_url.endswith("#search=glider"))


def test_only_web_addresses_become_links(page):
    page.open("linked")
    assert page.run("return [...document.querySelectorAll('#close-comments a')].map((a) => a.href)") == [
        "https://example.invalid/wiki/Conway_(rule)", "https://www.conwaylife.com/x"]


def test_users_text_stays_text_in_the_close_view(page):
    page.open("_b_")
    assert page.find("#close-title").text == NASTY and page.find("#close-comments").text == f"{NASTY} Zoë"


def test_copy_gives_rle(page):
    page.open("linked")
    page.find("#copy").click()
    page.wait(lambda: page.find("#notice").text == "Copied.")
    page.visit()
    page.find("#search").send_keys(Keys.CONTROL, "v")
    assert "2o$2o!" in page.find("#search").get_property("value")


def test_the_rle_downloads_under_its_name(page, tmp_path):
    page.command("Page.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path)})
    page.open("linked")
    page.find("#save-rle").click()
    page.wait(lambda: (tmp_path / "Linked.rle").exists() and "2o$2o!" in (tmp_path / "Linked.rle").read_text())


def test_the_picture_is_offered_under_its_name(page):
    page.open("linked")
    link = page.find("#save-picture")
    assert link.get_attribute("download") == "Linked.gif" and link.get_property("href").endswith("items/linked.gif")


def test_it_plays_pauses_steps_and_resets(page):
    page.open("glider")
    page.find("#play").click()
    page.wait(lambda: page.generation() > 2)
    page.find("#play").click()
    paused = page.generation()
    page.find("#step").click()
    assert page.generation() == paused + 1
    page.find("#reset").click()
    assert page.generation() == 0


def test_keys_step_speed_up_and_play(page):
    page.open("pulsar")
    page.find("#board").click()
    page.press("nn")
    assert page.generation() == 2
    page.press("]]] ")
    assert page.find("#speed").get_property("value") == "1000"
    page.wait(lambda: page.generation() > 600)


def test_the_camera_goes_along_with_a_ship(page):
    page.open("glider")
    before = page.drawn()
    page.find("#board").click()
    page.press("nnnnnnnn")
    assert page.generation() == 8 and np.allclose(page.drawn(), before, atol=1)


def test_keys_zoom_and_pan(page):
    page.open("linked")
    before = page.drawn()
    page.find("#board").click()
    page.press(Keys.ARROW_LEFT)
    assert np.allclose(page.drawn() - before, [48, 0, 0], atol=1)
    page.press("+")
    assert page.drawn()[2] == pytest.approx(1.5 * before[2], abs=2)


def test_the_mouse_drags_and_zooms(page):
    page.open("linked")
    before = page.drawn()
    webdriver.ActionChains(page.browser).drag_and_drop_by_offset(page.find("#board"), 30, -20).perform()
    assert np.allclose(page.drawn() - before, [30, -20, 0], atol=1)
    page.command("Input.dispatchMouseEvent", {"type": "mouseWheel", "x": 150, "y": 200, "deltaX": 0, "deltaY": 200})
    page.wait(lambda: page.drawn()[2] < 0.9 * before[2])


def test_two_fingers_zoom(page):
    page.open("linked")
    before = page.drawn()
    for kind, gap in ("touchStart", 120), ("touchMove", 60):
        points = [{"x": 100, "y": 200, "id": 0}, {"x": 100 + gap, "y": 200, "id": 1}]
        page.command("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.command("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait(lambda: page.drawn()[2] == pytest.approx(before[2] / 2, abs=2))


def test_reduced_motion_shows_posters(page):
    page.command("Emulation.setEmulatedMedia", {"features": [{"name": "prefers-reduced-motion", "value": "reduce"}]})
    page.visit()
    assert page.wait(lambda: page.find(".card img").get_property("currentSrc")).endswith(".png")


@pytest.mark.skipif(not AXE.exists(), reason="not installed: axe-core")
@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("address", ["", "#open=linked", "#open=marked"])
def test_axe_finds_nothing_serious(page, address, scheme):
    page.command("Emulation.setEmulatedMedia", {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
    page.visit(address)
    page.wait(lambda: not address or page.find("#copy").is_displayed())
    page.run(AXE.read_text())
    found = page.browser.execute_async_script("axe.run().then((result) => arguments[0](result.violations))")
    assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == []


@needs("firefox-esr", "node")
@pytest.mark.skipif(not AXE.exists(), reason="not installed: puppeteer-core")
def test_the_main_path_in_firefox(site):
    words = ["node", ROOT / "tests/page/firefox.mjs", Path(shutil.which("firefox-esr")), (site / "index.html").as_uri()]
    seen = json.loads(subprocess.run(words, stdout=subprocess.PIPE, check=True, timeout=300).stdout)
    assert seen == {"first": "Glider", "counter": "Generation 1, 5 cells", "address": "#search=glider", "errors": []}
