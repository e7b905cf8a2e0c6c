"""A person at the web client in WebKit, Safari's engine. Playwright cannot drive a stock one."""

import json
import os
import signal
import socket
import subprocess
from contextlib import contextmanager
from urllib.parse import parse_qs, urlencode

from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver import ActionChains, Remote, WebKitGTKOptions
from selenium.webdriver.common.by import By
from selenium.webdriver.common.utils import is_connectable
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.client import bearer, ok
from tests.support.servers import wait_for
from tests.web.visitor import PATIENCE_MS, faces

PROGRAMS = ("xvfb-run", "WebKitWebDriver")
# A question takes no click at first, so that a double click confirms nothing.
_NOT_YET = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)

_SHOWN_PILES = """return Object.fromEntries([...document.querySelectorAll(".slot")].map((slot) => [
    slot.dataset.pile,
    [...document.querySelectorAll(`.card[data-pile="${slot.dataset.pile}"]`)]
        .sort((a, b) => a.style.getPropertyValue("--layer") - b.style.getPropertyValue("--layer"))
        .map((card) => card.dataset.card ?? null),
]))"""
_IS_STILL = """return !document.querySelector("main[inert], [aria-busy=true]")
    && document.getAnimations().every((each) => each.playState !== "running")"""
_TOP_CARD = """return [...document.querySelectorAll(`.card[data-pile="${arguments[0]}"]`)]
    .sort((a, b) => a.style.getPropertyValue("--layer") - b.style.getPropertyValue("--layer"))
    .at(-1) ?? document.querySelector(`.slot[data-pile="${arguments[0]}"]`)"""


@contextmanager
def webkit_driver():
    """The address of a WebDriver server on a virtual screen."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x900x24"]
    command += ["WebKitWebDriver", f"--port={port}"]
    variables = os.environ | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "no_proxy": "*"}
    with subprocess.Popen(command, env=variables, process_group=0) as process:
        try:
            wait_for(lambda: is_connectable(port, "127.0.0.1") or process.poll() is not None)
            yield f"http://127.0.0.1:{port}"
        finally:
            os.killpg(process.pid, signal.SIGTERM)


class WebKitVisitor:
    """Each has a browser of its own, whose storage starts empty."""

    def __init__(self, driver_url, site, api):
        self.site, self.api = site, api
        self.browser = Remote(driver_url, options=WebKitGTKOptions())
        self.browser.set_window_size(1120, 800)

    def until(self, condition):
        waiting = WebDriverWait(self.browser, PATIENCE_MS / 1000, 0.1, _NOT_YET)
        return waiting.until(lambda _: condition())

    def open(self, screen="", **query):
        self.browser.get(f"{self.site}/#{screen}?{urlencode(query)}")

    def sit_down(self, **body):
        player = self.api.new_player()
        game = self.api.new_game(player, **body)
        self.browser.get(f"{self.site}/llms.txt")
        stored = json.dumps({"id": player["id"], "token": player["token"]})
        self.browser.execute_script("localStorage.setItem(...arguments)", self._player_key, stored)
        self.open("game", id=game["id"])
        return self.wait_for_version(game["version"])

    @property
    def _player_key(self):
        return f"rouge-forty {self.site}/ player"

    def game(self):
        """The open game as the service has it."""
        address = self.until(lambda: self.browser.current_url.partition("#game?")[2])
        stored = self.browser.execute_script("return localStorage[arguments[0]]", self._player_key)
        url = f"/v1/games/{parse_qs(address)['id'][0]}"
        return ok(self.api.get(url, headers=bearer(json.loads(stored))))

    def wait_for_version(self, version):
        """The game, once the service has reached a version and the table shows just that."""
        game = self.until(lambda: (found := self.game())["version"] == version and found)
        self.wait_until_shown(faces(game))
        return game

    def wait_until_shown(self, piles):
        self.until(lambda: self.browser.execute_script(_SHOWN_PILES) == piles)
        self.until(lambda: self.browser.execute_script(_IS_STILL))

    def wait_for_text(self, selector, words):
        def found():
            elements = self.browser.find_elements(By.CSS_SELECTOR, selector)
            return [each.get_property("textContent") for each in elements]

        self.until(lambda: any(words in text for text in found()))

    def choose(self, name):
        """Clicks a button or a link, in the dialog if one is open."""

        def found():
            dialogs = self.browser.find_elements(By.CSS_SELECTOR, "dialog[open]")
            controls = [self.browser, *dialogs][-1].find_elements(
                By.XPATH, f'.//*[self::button or self::a][normalize-space() = "{name}"]'
            )
            return next((each for each in controls if each.is_displayed()), None)

        self.until(lambda: (control := found()) and not control.click())

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def click(self, pile):
        ActionChains(self.browser, duration=0).click(self._top_card(pile)).perform()

    def drag(self, source, target):
        ends = self._top_card(source), self._top_card(target)
        ActionChains(self.browser, duration=0).drag_and_drop(*ends).perform()

    def _top_card(self, pile):
        return self.browser.execute_script(_TOP_CARD, pile)
