"""The time to the web client's first cards on a phone's link.

Chromium emulates the link, over HTTP/1.1. A first visit has an empty cache and no player, and a
return visit resumes the first one's game.
"""

from functools import partial
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.measuring import Options, alternate, ratio, report
from benchmarks.release import released_source
from tests.support.databases import empty_database
from tests.support.servers import ServerProcess
from tests.web.chromium import launch_chromium

_BYTES_A_SECOND = 1_600_000 // 8
_LINK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": _BYTES_A_SECOND,
    "uploadThroughput": _BYTES_A_SECOND,
}
_NOTE_FIRST_CARD = """window.firstCard = new Promise((seenAt) => {
    const look = () => document.querySelector(".card[data-card]") && seenAt(performance.now());
    new MutationObserver(look).observe(document, { subtree: true, childList: true });
})"""


def run(options: Options) -> None:
    with (
        released_source() as source,
        empty_database("sqlite") as our_database,
        empty_database("sqlite") as their_database,
        ServerProcess(our_database) as ours,
        ServerProcess(their_database, env={"PYTHONPATH": source}) as theirs,
        sync_playwright() as playwright,
    ):
        visit = partial(_visit_twice, launch_chromium(playwright))
        rounds = alternate(
            options.rounds, {it.url: partial(visit, it.url) for it in (ours, theirs)}
        )
    for index, label in enumerate(("a first", "a return")):
        now, then = ([times[index] for times in found] for found in rounds.values())
        report(f"{label} visit: {median(now):,.0f} ms, against the release {ratio(now, then)}")


def _visit_twice(browser: Browser, url: str) -> list[float]:
    """The milliseconds from the start of each navigation until a face-up card is in the page."""
    with browser.new_context(viewport={"width": 390, "height": 780}) as context:
        page, times = context.new_page(), []
        page.add_init_script(_NOTE_FIRST_CARD)
        network = context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", _LINK)
        for _ in range(2):
            page.goto(url)
            page.wait_for_selector(".card[data-card]")
            times.append(page.evaluate("window.firstCard"))
            page.goto("about:blank")
        return times
