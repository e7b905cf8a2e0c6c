"""The web client's main jobs in WebKit. Seed 42 opens with TH on t8, JS on t5 and 3H on t9."""

import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler

import pytest
from selenium.webdriver import Keys

from tests.support.vectors import WIN_42
from tests.web.login_proxy import serve
from tests.web.visitor import faces
from tests.web.webkit import PROGRAMS, WebKitVisitor, webkit_driver

pytestmark = pytest.mark.release


@pytest.fixture(scope="module")
def driver_url(compiled_solver):
    if not all(map(shutil.which, PROGRAMS)):
        pytest.skip("install webkit2gtk-driver and xvfb to test the web client in WebKit")
    with webkit_driver() as url:
        yield url


@pytest.fixture
def visitor(driver_url, site, api):
    visitor = WebKitVisitor(driver_url, site, api)
    with visitor.browser:
        yield visitor


def test_a_first_visit_starts_a_game_and_a_return_resumes_it(visitor):
    visitor.open()
    started = visitor.wait_for_version(0)
    visitor.click("stock")
    visitor.wait_for_version(1)
    visitor.browser.get("about:blank")
    visitor.open()
    assert visitor.wait_for_version(1)["id"] == started["id"]


def test_cards_are_dragged_refused_undone_and_redone(visitor):
    game = visitor.sit_down(seed="42")
    visitor.drag("t9", "t5")
    visitor.wait_for_text("#toast", "needs a black 4")
    visitor.wait_for_version(0)
    visitor.drag("t8", "t5")
    visitor.wait_for_version(1)
    visitor.choose("Undo")
    visitor.wait_for_version(2)
    visitor.choose("Redo")
    visitor.wait_for_version(3)
    assert visitor.api.read(game, "/record")["moves"] == ["t8-t5", "undo", "t8-t5"]


def test_the_keyboard_alone_plays(visitor):
    game = visitor.sit_down(seed="42")
    left = Keys.ARROW_LEFT
    visitor.press(Keys.TAB, Keys.END, left, left, Keys.ENTER, left, left, left, Keys.SPACE)
    visitor.wait_for_version(1)
    visitor.wait_for_text("#narration", "10 of hearts to Tableau 5")
    visitor.press("d")
    visitor.wait_for_version(2)
    assert visitor.api.read(game, "/record")["moves"] == ["t8-t5", "deal"]


def test_a_game_is_finished_with_one_click(visitor):
    visitor.sit_down(seed="42", moves=WIN_42[:-3])
    visitor.choose("Finish")
    assert visitor.until(lambda: visitor.game()["status"] == "won")
    visitor.wait_for_text("dialog h2", "won")


def test_a_secret_deal_is_played_and_resigned(visitor):
    visitor.sit_down(mode="ranked", variant="klondike")
    visitor.click("stock")
    visitor.wait_for_version(1)
    visitor.choose("Resign")
    visitor.wait_for_text("dialog", "Resign this game?")
    visitor.choose("Resign")
    visitor.wait_for_text("dialog h2", "Resigned")
    assert visitor.until(lambda: visitor.game()["status"] == "resigned")


def test_the_other_screens_load_when_asked_for(visitor):
    game = visitor.sit_down(seed="42")
    for section in ("Compete", "Leaderboards", "Daily"):
        visitor.choose(section)
        visitor.wait_for_text("main:not([inert]) h1", section)
    visitor.choose("Play")
    assert visitor.wait_for_version(0)["id"] == game["id"]


def test_a_guest_of_another_site_plays_and_comes_back(visitor, site, tmp_path):
    (tmp_path / "index.html").write_text(
        f'<!doctype html><script type="module" src="{site}/embed.js"></script>'
        "<script>addEventListener('rouge-forty-change', (e) => window.game = e.detail)</script>"
        '<rouge-forty-table variant="klondike"></rouge-forty-table>'
    )
    browser = visitor.browser

    def enter_the_table_at(version):
        browser.switch_to.default_content()
        heard = f"return window.game?.version === {version} && game"
        game = visitor.until(lambda: browser.execute_script(heard))
        table = "document.querySelector('rouge-forty-table').shadowRoot"
        browser.switch_to.frame(browser.execute_script(f"return {table}.querySelector('iframe')"))
        visitor.wait_until_shown(faces(game))
        return game

    with serve(partial(SimpleHTTPRequestHandler, directory=tmp_path)) as host:
        # To a browser, this is another site than 127.0.0.1.
        browser.get(host.replace("127.0.0.1", "localhost"))
        started = enter_the_table_at(0)
        visitor.click("stock")
        enter_the_table_at(1)
        browser.refresh()
        assert enter_the_table_at(1)["id"] == started["id"]
