"""Visitors' jobs in a gallery: keeping one's place in 2,000 cards, looking closely, and searching."""
import functools
import http.server
import threading
import time

import numpy as np
import pytest

from browsing import Page, in_chromium, start_chromium, webdriver
from conftest import Lifegif

pytestmark = in_chromium
Keys = webdriver.Keys
WRAPPED = "www.conwaylife.com/wiki/index.php?title=Glider-producing_switch_eng"
FILES = {
    "a/glider.rle": "#N Glider\nbo$2bo$3o!", "a/deep/glider.rle": "#N Glider\nbo$2bo$3o!", "a/deep/滑翔机.rle": "3o$o$bo!",
    "b/noah.rle": f"#N Noah's ark\n#C {WRAPPED}\n#C ine\n2o$2o!", "b/pair.rle": "#N Period 7 and 8 oscillators\n3o!",
    "b/snark.rle": "#N The reflector\n2o$2o!", "b/high.rle": "#N High\nx = 3, y = 1, rule = B36/S23\n3o!",
    "b/night.rle": "#N Rocket\n#C A spaceship\nx = 2, y = 2, rule = B3678/S34678\n2o$2o!",
    "b/wire.rle": "#N Wire\nx = 300, y = 1, rule = WireWorld\nBA298C!",
    "b/range.rle": "#N Range\nx = 2, y = 2, rule = R2,C2,S5-9,B7-8,NM\n2o$2o!",
    "b/map.rle": "#N Map\nx = 2, y = 2, rule = MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAW"
                 "aH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAQ\n2o$2o!"}


@pytest.fixture(scope="module")
def browser():
    with start_chromium() as driver:
        yield driver


@pytest.fixture(scope="module")
def long_site(tmp_path_factory):
    """Its titles, authors and comments differ in length, as a real collection's do."""
    lifegif = Lifegif(tmp_path_factory.mktemp("long"))
    for n in range(2000):
        author, comment = "#O " + "Someone " * (n % 9) + "\n", "#C Words\n" * (n % 2)
        lifegif.write(f"in/n{n:04}.rle",
                      f"#N {'Long name ' * (n % 7)}{n}\n{author}{comment}{'3o!' if n % 3 else '2o$2o!'}")
    lifegif.write("in/bad.rle", "x = 1\n<")
    lifegif("gallery", "in", "-o", "site", status=1)
    return lifegif.folder / "site"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    lifegif = Lifegif(tmp_path_factory.mktemp("visits"))
    for name, text in FILES.items():
        lifegif.write(f"in/{name}", text)
    lifegif.write("dense.json", {"grid": 400})
    lifegif("gallery", "in", "dense.json", "acorn", "pulsar", "gosper-gun", "block", "--generations", 2, "--search",
            200,
            "-o", "site")
    return lifegif.folder / "site"


def visit(browser, site, screen="desktop"):
    page = Page(browser, site, screen)
    page.resize()
    page.visit()
    return page


@pytest.fixture(params=["desktop", "phone"])
def long(request, browser, long_site):
    return visit(browser, long_site, request.param)


@pytest.fixture
def page(browser, site):
    return visit(browser, site)


class SlowHandler(http.server.SimpleHTTPRequestHandler):
    """Holds back the acorn's script until the test lets it go, and has lost the pulsar's."""
    may_answer = threading.Event()

    def do_GET(self):
        if self.path.endswith("acorn.js"):
            self.may_answer.wait(30)
        if self.path.endswith("pulsar.js"):
            return self.send_error(404)
        return super().do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture
def served(site):
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(SlowHandler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/index.html"
        server.shutdown()


def settle(page):
    page.browser.execute_async_script("let left = 4; const next = () => left-- ? requestAnimationFrame(next) : "
                                      "arguments[0](); next()")


def top_of(page, selector):
    settle(page)
    return page.run("return document.querySelector(arguments[0]).getBoundingClientRect().top", selector)


def scroll_to(page, selector):
    page.run("document.querySelector(arguments[0]).scrollIntoView({block: 'center'})", selector)
    return top_of(page, selector)


def is_in_sight(page, selector):
    """Whether it is whole in the window, and nothing covers its middle."""
    return page.run("""const element = document.querySelector(arguments[0]), box = element.getBoundingClientRect();
        const seen = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
        return box.width > 0 && box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight && box.right <= innerWidth &&
            (element.contains(seen) || getComputedStyle(element).pointerEvents === "none")""", selector)


def focused_card(page):
    return page.run("return document.activeElement.closest('.card')?.id")


def test_the_failures_come_into_sight_and_the_view_stays(long):
    long.visit("#search=name")
    long.find("#to-failures").click()
    settle(long)
    assert is_in_sight(long, "#failures li") and long.state()[0][0] == "name"


def test_back_after_a_reload_returns_to_the_card(long):
    top = scroll_to(long, "#p-n1200")
    long.find("#p-n1200 h2 a").click()
    long.browser.refresh()
    long.browser.back()
    long.wait(lambda: focused_card(long) == "p-n1200")
    assert top_of(long, "#p-n1200") == pytest.approx(top, abs=2)


def test_closing_a_link_that_was_sent_shows_its_card(long):
    long.visit("#open=n1500")
    long.find("#leave").click()
    long.wait(lambda: focused_card(long) == "p-n1500")
    assert is_in_sight(long, "#p-n1500 h2")


def test_the_list_stays_where_it_was(long):
    top = pytest.approx(scroll_to(long, "#p-n1500"), abs=2)
    long.run("const menu = document.querySelector('#kind'); menu.value = 'still life'; "
             "menu.dispatchEvent(new Event('change'))")
    long.browser.back()
    long.wait(lambda: top_of(long, "#p-n1500") == top)
    long.browser.refresh()
    long.wait(lambda: top_of(long, "#p-n1500") == top)
    # On a phone the search stands at the top of the page.
    for key in [Keys.TAB, "/", Keys.TAB] if long.screen == "desktop" else [Keys.TAB]:
        long.press(key)
        assert top_of(long, "#p-n1500") == top


def test_end_reaches_the_end(long):
    height = long.run("return document.documentElement.scrollHeight")
    long.press(Keys.END)
    long.wait(lambda: long.run("return scrollY + innerHeight") > height - 1)
    assert top_of(long, "footer") > 0 and long.run("return document.documentElement.scrollHeight") == height


def test_an_idle_escape_does_nothing(long):
    top = scroll_to(long, "#p-n0900")
    long.press(Keys.ESCAPE)
    assert top_of(long, "#p-n0900") == top
    long.visit("#kind=still+life&open=n0900")
    long.press(Keys.ESCAPE)
    long.wait(lambda: focused_card(long) == "p-n0900")
    top = top_of(long, "#p-n0900")
    long.press(Keys.ESCAPE)
    assert top_of(long, "#p-n0900") == top and long.state()[0][1] == "still life"


def test_a_card_holds_all_its_rows(long):
    assert long.run("return [...document.querySelectorAll('#leading .card')].every((card) => "
                    "card.querySelector('.links').getBoundingClientRect().bottom <= "
                    "card.getBoundingClientRect().bottom)")


@pytest.mark.parametrize("name, cause", [("dense", "50,000 cells"), ("wire", "its rule"), ("range", "its rule")])
def test_what_cannot_run_can_be_explored(page, name, cause):
    page.visit(f"#open={name}")
    page.wait(page.find("#board").is_displayed)
    assert cause in page.find("#reason").text and not page.find("#play").is_displayed()
    assert page.find("#animation").is_displayed()
    assert page.find("#animation").get_property("src").endswith(f"{name}.gif")
    fitted = page.board()
    page.press("+" * 12)
    zoomed = page.board()
    page.press(Keys.ARROW_LEFT)
    assert not np.array_equal(fitted, zoomed) and np.array_equal(page.board()[9:-9, 60:-9], zoomed[9:-9, 12:-57])
    assert page.run("return player.board.scale") > 50 and len(np.unique(zoomed[9:-9, 9:-9])) > 1


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_the_camera_holds_a_growing_pattern_until_it_is_taken_over(browser, site, screen):
    page = visit(browser, site, screen)
    page.open("acorn")
    page.press("]]] ")
    page.wait(lambda: page.generation() > 500)
    page.press(" ")
    lit = page.board() > 220
    assert lit.any() and lit.sum() == lit[4:-4, 4:-4].sum()
    page.press("+")
    camera = "return [player.board.x, player.board.y, player.board.scale]"
    chosen = page.run(camera)
    page.press("nnnn")
    assert page.run(camera) == chosen


def test_from_a_file_the_pictures_link_says_what_it_does(page):
    page.open("block")
    assert page.find("#save-picture").text == "Open picture in a new tab"
    page.find("#save-picture").click()
    page.wait(lambda: len(page.browser.window_handles) == 2)
    assert page.browser.current_url.endswith("#open=block")
    own = page.browser.current_window_handle
    page.browser.switch_to.window(next(handle for handle in page.browser.window_handles if handle != own))
    page.browser.close()
    page.browser.switch_to.window(own)


@pytest.mark.parametrize("title", ["Glider", "滑翔机"])
def test_downloads_are_named_after_the_title(page, served, tmp_path, title):
    page.command("Page.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path)})
    page.browser.get(f"{served}#search={title}")
    page.find(".card:not([hidden]) a[download]").click()
    page.wait((tmp_path / f"{title}.rle").exists)
    page.find(".card:not([hidden]) h2 a").click()
    page.find("#save-picture").click()
    page.wait((tmp_path / f"{title}.gif").exists)


def test_reset_keeps_the_view_and_drops_the_notice(page):
    page.open("pulsar")
    page.press("+", Keys.ARROW_UP)
    chosen = page.drawn()
    page.press("n")
    page.find("#copy").click()
    page.wait(page.find("#notice").is_displayed)
    page.find("#reset").click()
    assert not page.find("#notice").is_displayed() and np.array_equal(page.drawn(), chosen)


@pytest.mark.parametrize("control", ["#copy", "#reset", '#speed option[value="60"]'])
def test_the_keys_work_after_any_control(page, control):
    page.open("pulsar")
    page.find(control).click()
    page.press("n")
    assert page.generation() == 1
    # Space belongs to the control while that has the focus.
    page.find("canvas").click()
    page.press(" ")
    page.wait(lambda: page.generation() > 3)


def test_a_wrapped_link_is_whole(page):
    page.open("noah")
    assert page.find("#close-comments a").get_property("href") == f"https://{WRAPPED}ine"


def test_a_slow_or_missing_script_gets_a_message_and_leaves_the_rle(page, served):
    SlowHandler.may_answer.clear()
    page.browser.get(served)
    page.find("#p-acorn h2 a").click()
    assert "Loading" in page.find("#notice").text and page.find("#save-rle").get_property("href").endswith("acorn.rle")
    SlowHandler.may_answer.set()
    page.wait(page.find("#board").is_displayed)
    page.browser.get(f"{served}#open=pulsar")
    page.wait(lambda: "missing" in page.find("#reason").text)
    assert page.find("#save-rle").text == "Download RLE" and page.find("#large").is_displayed()


@pytest.mark.parametrize("size", [(390, 720), (568, 280)])
def test_a_phone_has_all_in_sight_and_steady(page, size):
    page.resize(width=size[0], height=size[1], mobile=True)
    page.open("gosper-gun")
    controls = ["#board", "#play", "#step", "#reset", "#zoom-in", "#fit", "#speed", "#counter", "#leave"]
    places = [page.find(control).rect for control in controls]
    page.press("]]] ")
    page.wait(lambda: page.generation() > 1000)
    page.find("#copy").click()
    page.wait(lambda: page.find("#notice").text == "Copied.")
    assert places == [page.find(control).rect for control in controls]
    assert all(is_in_sight(page, control) for control in [*controls, "#notice"])
    assert places[0]["width"] * places[0]["height"] > 0.4 * size[0] * size[1]


def test_an_unknown_id_gets_a_message(page):
    page.visit("#open=<b>nothing")
    assert "no pattern “<b>nothing”" in page.find("#unknown").text
    page.find("#search").send_keys("g")
    assert not page.find("#unknown").is_displayed()


def test_a_double_click_closes_once(page):
    page.visit("#search=block")
    page.find("#p-block h2 a").click()
    webdriver.ActionChains(page.browser).double_click(page.find("#leave")).perform()
    page.wait(lambda: not page.state()[2])
    time.sleep(0.2)
    assert page.browser.current_url.endswith("index.html#search=block")


def search(page, text):
    page.run("const field = document.querySelector('#search'); field.value = arguments[0]; "
             "field.dispatchEvent(new Event('input'))", text)
    return page.shown()


def test_a_plural_finds_what_its_singular_does(page):
    for plural, singular in [("period 3 oscillators", "period 3 oscillator"), ("guns", "gun"),
                             ("still lifes", "still life"), ("still lives", "still life")]:
        assert search(page, plural) == search(page, singular) != []


def test_every_title_finds_its_card_first(page):
    titles = page.shown()
    assert len(titles) == len(FILES) + 5 and [search(page, title)[0] for title in titles] == titles


def test_a_search_may_be_typed_in_many_ways(page):
    for typed, title in [("Noah’s ark", "Noah's ark"), ('"glider"', "Glider"), ("“glider”", "Glider"),
                         ("S23/B36", "High"),
                         ("snark.rle", "The reflector"), ("Day & Night spaceship", "Rocket"), ("23/36", "High")]:
        assert search(page, typed)[:1] == [title], typed


def test_a_folder_holds_its_subfolders(page):
    page.choose("folder", "a")
    assert sorted(page.shown()) == ["Glider", "Glider", "滑翔机"]


def test_clear_clears_the_order(page):
    page.find("#reverse").click()
    page.find("#clear").click()
    assert search(page, "glider")[0] == "Glider"


@pytest.mark.parametrize("width", [1280, 320])
def test_menus_are_whole_and_name_the_rules(page, width):
    page.resize(width=width, mobile=width < 600)
    page.visit()
    assert page.find('#rule option[value="B36/S23"]').text == "B36/S23 HighLife (1)"
    assert page.run("return document.documentElement.scrollWidth") <= width
    cut = page.run("""const pen = document.createElement("canvas").getContext("2d"), ARROW_AND_PADDING = 36;
        return [...document.querySelectorAll("form option")].filter((option) => {
            pen.font = getComputedStyle(option.parentElement).font;
            return pen.measureText(option.text).width + ARROW_AND_PADDING > option.parentElement.clientWidth;
        }).map((option) => option.text)""")
    # No phone is wide enough for a MAP rule.
    assert [text for text in cut if width > 600 or not text.startswith("MAP")] == []


def test_a_rule_is_named_once(page):
    page.visit("#open=wire")
    assert page.find("#close-rule").text == "WireWorld"


def test_a_gallery_of_failures_shows_them(browser, lifegif):
    lifegif("gallery", lifegif.write("bad.rle", "x = 1\n<"), "-o", "site", status=1)
    page = visit(browser, lifegif.folder / "site")
    assert is_in_sight(page, "#failures li") and "No pattern matches" not in page.find("body").text
