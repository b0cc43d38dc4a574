"""What visitors take for granted in a gallery's page: its camera, its search, its history and its keys."""
import time

import pytest

from browsing import Page, in_chromium, start_chromium, webdriver
from conftest import Lifegif

pytestmark = in_chromium
Keys = webdriver.Keys
LONG = "https://example.org/wiki/index.php?title=A_name_that_is_long_enough_to_be_"
LINKS = {f"See it at {LONG}\n#C cut_in_two, for example.": f"{LONG}cut_in_two",
         "(https://example.org/a_(b_(c)))": "https://example.org/a_(b_(c))",
         "https://example.org/?list[]=a[1].": "https://example.org/?list[]=a[1]"}
FILES = {
    "guns/p106.rle": "#N Period-106 glider gun\n2o$2o!", "guns/sub/galaxy.rle": "#N Kok's galaxy\n#O John Conway\n3o!",
    "ships/sub/links.rle": "".join(f"#C {line}\n" for line in LINKS) + "#C More\n" * 60 + "2o$2o!",
    "ships/long.rle": "#C More\n" * 60 + "2o$2o!", "ships/bad.rle": "x = 1\n<",
    "ships/sparse.rle": "x = 100002, y = 100002\n2o$2o99999$100000b2o$100000b2o!",
    "ships/growth.rle": "6bo$4bob2o$4bobo$4bo$2bo$obo!"}


@pytest.fixture(scope="module")
def browser():
    with start_chromium() as driver:
        yield driver


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    lifegif = Lifegif(tmp_path_factory.mktemp("habits"))
    for name, text in FILES.items():
        lifegif.write(name, text)
    lifegif("gallery", "guns/", "ships/", "gosper-gun", "pulsar", "spacefiller", "space-rake", "--max-frames", 4,
            "-o", "site", status=1)
    return lifegif.folder / "site"


def visit(browser, site, screen="desktop"):
    page = Page(browser, site, screen)
    page.resize()
    page.visit()
    return page


@pytest.fixture
def page(browser, site):
    return visit(browser, site)


def advance(page, generations):
    page.run("for (let i = 0; i < arguments[0]; i++) { player.advance(); player.show(); }", generations)


def changing_cells_in_view(page):
    return page.run("""
      const { board, stepper } = player, later = new Stepper(stepper.live);
      later.cells = stepper.cells;
      for (let i = 0; i < 2; i++) later.step();
      const isSeen = ({ x, y }) => Math.abs(x - board.x) * board.scale < board.canvas.clientWidth / 2
        && Math.abs(y - board.y) * board.scale < board.canvas.clientHeight / 2;
      return [...stepper.cells.keys()].filter((key) => !later.cells.has(key) && isSeen(placeOf(key))).length""")


@pytest.mark.parametrize("name", ["growth", "space-rake"])
def test_an_engine_stays_in_view_and_its_output_may_go(page, name):
    page.open(name)
    for _ in range(8):
        advance(page, 100)
        assert changing_cells_in_view(page) > 0
    assert page.run("return player.board.scale") > 3


def test_a_gun_stays_whole_in_a_narrower_window(page):
    page.open("gosper-gun")
    advance(page, 600)
    page.resize(width=800, height=900)
    page.wait(lambda: page.run("return player.board.canvas.clientWidth") < 500)
    page.wait(lambda: 36 <= page.run("return player.board.canvas.clientWidth / player.board.scale") < 80)


@pytest.mark.parametrize("query, title", [("period 106 glider gun", "Period-106 glider gun"),
                                          ("oscillators, period 3", "Pulsar"), ("J. Conway", "Kok's galaxy"),
                                          ("J.Conway", "Kok's galaxy"), ("galaxies", "Kok's galaxy")])
def test_a_search_as_people_type_it_finds_the_card(page, query, title):
    page.find("#search").send_keys(query)
    assert title in page.shown() and len(page.shown()) <= 3


def test_each_input_folder_is_offered_by_its_own_name(page):
    values = page.run("return [...document.querySelectorAll('#folder option')].map((option) => option.value)")
    assert values == ["", "guns", "guns/sub", "ships", "ships/sub"]


def test_escape_in_the_search_clears_only_the_search(page):
    page.choose("kind", "oscillator")
    page.find("#search").send_keys("pulsar", Keys.ESCAPE)
    assert page.state()[0][:2] == ["", "oscillator"]


def test_back_from_the_failures_leads_to_the_place_before(page):
    page.find("#to-failures").click()
    assert page.run("return scrollY") > 0
    page.browser.back()
    page.wait(lambda: page.run("return location.protocol == 'file:' && scrollY == 0"))


@pytest.mark.parametrize("between", [[Keys.CONTROL, "a", Keys.NULL], [Keys.BACKSPACE] * 3, [Keys.ESCAPE]], ids=str)
def test_back_from_a_second_search_leads_to_the_first(page, between):
    page.find("#search").send_keys("gun", *between, "pulsx", Keys.BACKSPACE, "ar")
    for _ in range(2 if between == [Keys.ESCAPE] else 1):
        page.browser.back()
    page.wait(lambda: page.state()[0][0] == "gun")


def test_space_presses_a_focused_button(page):
    page.open("pulsar")
    page.run("document.querySelector('#step').focus()")
    page.press(" ")
    time.sleep(0.3)
    assert page.generation() == 1


def test_a_second_patterns_text_begins_at_its_top(browser, site):
    page = visit(browser, site, "phone")
    page.open("links")
    assert page.run("const about = document.querySelector('#about'); about.scrollTop = 300; return about.scrollTop")
    page.run("location.hash = 'open=long'")
    page.wait(lambda: page.find("#close-title").text == "long")
    assert page.run("return document.querySelector('#about').scrollTop") == 0


def test_plus_on_a_sparse_giant_zooms_toward_cells(page):
    page.open("sparse")
    page.run("document.querySelector('#board').focus()")
    page.press("+" * 20)
    assert (page.board()[9:-9, 9:-9] > 220).sum() > 100


def test_links_in_comments_are_whole(page):
    page.open("links")
    assert page.run("return [...document.querySelectorAll('#close-comments a')].map((a) => a.textContent)") == \
        list(LINKS.values())


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_an_unknown_patterns_facts_are_whole(browser, site, screen):
    page = visit(browser, site, screen)
    card = page.find("#p-max")
    page.run("arguments[0].scrollIntoView()", card)
    assert "no period or end" in page.wait(lambda: card.text)
    assert page.run("""const card = arguments[0], facts = card.querySelector('.facts');
        return facts.scrollWidth <= facts.clientWidth && card.scrollHeight <= card.clientHeight""", card)
