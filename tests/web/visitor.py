"""A person at the web client: they act through the mouse and keys, and see what the page shows."""

import json
from contextlib import suppress
from urllib.parse import parse_qs, urlencode

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tests.support.client import bearer, ok
from tests.support.servers import wait_for

# This only keeps a broken test from hanging.
PATIENCE_MS = 60_000
MARKUP = "<img src=x onerror=alert(1)>"
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}

_SHOWN_PILES = """() => Object.fromEntries([...document.querySelectorAll(".slot")].map((slot) => [
    slot.dataset.pile,
    [...document.querySelectorAll(`.card[data-pile="${slot.dataset.pile}"]`)]
        .sort((a, b) => a.style.getPropertyValue("--layer") - b.style.getPropertyValue("--layer"))
        .map((card) => card.dataset.card ?? null),
]))"""

_SHOWN_ONCE_SAVED = f"""(version) =>
    document.querySelector(`.board[data-version="${{version}}"]:not([aria-busy="true"])`) &&
    JSON.stringify(({_SHOWN_PILES})())"""

# A point on the uncovered strip of the card that is `count` from the top, or in an empty place.
_POINT = """([pile, count]) => {
    const cards = [...document.querySelectorAll(`.card[data-pile="${pile}"]`)]
        .sort((a, b) => a.style.getPropertyValue("--layer") - b.style.getPropertyValue("--layer"));
    const element = cards.at(-count) ?? document.querySelector(`.slot[data-pile="${pile}"]`);
    const { x, y, width } = element.getBoundingClientRect();
    return [x + width / 2, y + width / 7];
}"""

OVERFLOWING = """() => [...document.querySelectorAll("a, button, input, select, td, .card")]
    .filter((element) => {
        const { left, right } = element.getBoundingClientRect();
        return left < 0 || right > innerWidth;
    })
    .map((element) => element.outerHTML.slice(0, 80))"""

_VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.flatMap(
    ({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`)
)"""

_AFTER_LAYOUT = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def lose_the_reply(route):
    assert route.fetch().ok
    route.abort()


def faces(game):
    """Each pile's cards, bottom first, with None for those that lie face down."""
    return {pile["id"]: [None] * pile["face_down"] + pile["cards"] for pile in game["piles"]}


class Visitor:
    def __init__(self, context, page_url, api):
        context.set_default_timeout(PATIENCE_MS)
        self.page, self.page_url, self.api = context.new_page(), page_url, api
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_error)
        self.toast = self.page.locator("#toast")
        self.connection = self.page.locator("#connection")
        self.unsent = self.page.locator(".unsent")
        self.dialog = self.page.get_by_role("dialog")
        self.rows = self.page.locator("tbody tr")
        self._player_key = f"rouge-forty {api.base_url.join('/')} player"

    def _note_error(self, message):
        # The browser logs each refusal and lost connection, which the client is built to meet.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self.errors.append(message.text)

    def open(self, screen="", **query):
        self.page.goto(f"{self.page_url}/#{screen}?{urlencode(query)}")

    def visit(self, screen, **query):
        """Opens a screen, and waits until it has taken the place of the one before."""
        self.page.evaluate("document.querySelector('main')?.replaceChildren()")
        self.open(screen, **query)
        self.page.wait_for_selector("main:not([inert]) h1")

    def become(self, player):
        """Takes on a player that was made through the API. Call it before opening anything."""
        stored = json.dumps({"id": player["id"], "token": player["token"]})
        self.page.add_init_script(
            "if (location.protocol === 'http:')"
            f" localStorage[{json.dumps(self._player_key)}] ??= {json.dumps(stored)}"
        )

    def sit_down(self, played=(), **body):
        """Opens a game of this visitor's in which some moves have been played already."""
        player = self.api.new_player()
        game = self.api.new_game(player, **body)
        if played:
            self.api.play(game, list(played))
        self.become(player)
        self.open("game", id=game["id"])
        self.wait_for_version(game["version"] + len(played))
        return game

    @property
    def player(self):
        return json.loads(self.page.evaluate("key => localStorage[key]", self._player_key))

    @property
    def game_id(self):
        return parse_qs(self.page.evaluate("location.hash").partition("?")[2])["id"][0]

    def game(self, suffix=""):
        """The open game as the service has it."""
        return ok(self.api.get(f"/v1/games/{self.game_id}{suffix}", headers=bearer(self.player)))

    def moves(self):
        return [entry["move"] for entry in self.game("/history?limit=500")["items"]]

    def shown(self):
        return self.page.evaluate(_SHOWN_PILES)

    def hold_next(self, url):
        """Holds up the next such request. Returns a function that waits for its route."""
        held = []
        self.page.route(url, lambda route: route.continue_() if held else held.append(route))
        # Playwright delivers routes only while one of its calls is under way.
        return lambda: wait_for(lambda: self.page.evaluate("0") or held, PATIENCE_MS / 1000)[0]

    def stop_clock(self):
        """Stops the page's time. Call `page.clock.install` before the page loads."""
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 60)

    def run_clock_until(self, locator):
        """Skips to the page's next refresh, and on to later ones, until something is seen."""
        # A skip also times out the requests under way, so each gets longer than the last.
        for patience_ms in (2000, 8000, 30_000):
            self.page.clock.fast_forward(21_000)
            with suppress(PlaywrightTimeout):
                return locator.wait_for(timeout=patience_ms)
        self.page.clock.fast_forward(21_000)
        return locator.wait_for()

    def audit(self):
        """Checks that what is on show passes axe-core and fits, both wide and on a phone."""
        wide = self.page.viewport_size
        for size in ({"width": 390, "height": 780}, wide):
            self.resize(**size)
            self._audit_as_it_is()

    def resize(self, **size):
        self.page.set_viewport_size(size)
        self.page.evaluate(_AFTER_LAYOUT)

    def _audit_as_it_is(self):
        # Loading axe-core costs more than running it, and so does passing all that it found.
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        assert self.page.evaluate(_VIOLATIONS) == []
        assert self.page.evaluate(OVERFLOWING) == []

    def wait_for_version(self, version):
        self.page.wait_for_selector(
            f'main:not([inert]) .board[data-version="{version}"]:not([aria-busy="true"])'
        )

    def wait_for_table(self, version):
        """Waits until a version is on show, whether or not the service has it."""
        self.page.wait_for_selector(f'main:not([inert]) .board[data-version="{version}"]')

    def cut_off(self):
        """Loses every request to the API, while the page's own files still load."""
        self.page.route("**/v1/**", lambda route: route.abort())

    def reconnect(self):
        self.page.unroute("**/v1/**")

    def tool(self, name):
        return self.page.locator(".tools").get_by_role("button", name=name, exact=True)

    def choose_settings(self, *labels):
        self.tool("Settings").click()
        for label in labels:
            self.dialog.get_by_label(label).check()
        self.button("Close").click()

    def wait_for_another_game(self, old_id):
        self.page.wait_for_url(lambda url: "#game?" in url and old_id not in url)
        self.wait_for_version(0)
        return self.game()

    def button(self, name):
        """In the dialog, if one is open."""
        scope = self.dialog if self.dialog.count() else self.page
        return scope.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def text(self, words):
        return self.page.locator("main").get_by_text(words)

    def slot(self, pile):
        return self.page.locator(f'.slot[data-pile="{pile}"]')

    def figure(self, label):
        return self.page.locator(f'.tally dt:text-is("{label}") + dd')

    def point(self, pile, count=1):
        return self.page.evaluate(_POINT, [pile, count])

    def click(self, pile, count=1):
        self.page.mouse.click(*self.point(pile, count))

    def tap(self, pile, count=1):
        self.page.touchscreen.tap(*self.point(pile, count))

    def drag(self, source, target, count=1):
        places = [[source, count], [target, 1]]
        start, end = self.page.evaluate(f"places => places.map({_POINT})", places)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end)
        self.page.mouse.up()

    def play_by_pointer(self, moves):
        """Plays each move, and checks that the table then shows just what the service has."""
        path, headers = f"/v1/games/{self.game_id}", bearer(self.player)
        game = ok(self.api.get(path, headers=headers))
        for move in moves:
            [legal] = [each for each in game["legal_moves"] if each["move"] == move]
            if legal["target"]:
                self.drag(legal["source"], legal["target"], legal["count"])
            else:
                self.click(legal["source"])
            shown = self.page.wait_for_function(_SHOWN_ONCE_SAVED, arg=game["version"] + 1)
            game = ok(self.api.get(path, headers=headers))
            assert json.loads(shown.json_value()) == faces(game), move

    def resign(self):
        self.button("Resign").click()
        self.button("Resign").click()
        self.expect_result("Resigned")

    def expect_result(self, heading):
        expect(self.dialog.get_by_role("heading")).to_have_text(heading)
