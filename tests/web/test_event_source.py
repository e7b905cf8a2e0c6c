"""The feed, as a browser's own `EventSource` follows it."""

import asyncio

import pytest

from rouge_forty.background.streams import Watcher
from tests.support.servers import wait_for
from tests.web.test_firefox import browser  # noqa: F401

pytestmark = pytest.mark.release

FOLLOW = """() => {
  window.seen = [];
  window.source = new EventSource("v1/results/events");
  source.onmessage = (event) => seen.push(JSON.parse(event.data).game_id);
}"""


def test_firefox_misses_nothing_if_it_reconnects_before_its_first_result(
    browser,  # noqa: F811
    site,
    api,
    monkeypatch,
):
    missed, feed_events = [], Watcher.feed_events

    async def nothing():
        missed.append((await asyncio.to_thread(api.ranked_game, player))["id"])
        yield b""

    player = api.new_player()
    monkeypatch.setattr(
        Watcher, "feed_events", lambda *given: feed_events(*given) if missed else nothing()
    )
    page = browser.new_context().new_page()
    page.goto(site)
    page.evaluate(FOLLOW)
    assert wait_for(lambda: page.evaluate("seen"), seconds=30) == missed
