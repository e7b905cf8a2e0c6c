"""A real server and a real Chromium for each module of browser tests."""

from email.utils import formatdate, parsedate_to_datetime

import pytest
from playwright.sync_api import expect, sync_playwright

from rouge_forty import clock

pytest.register_assert_rewrite("tests.web.visitor")

from tests.support import chores  # noqa: E402
from tests.support.client import ADMIN_TOKEN, Api  # noqa: E402
from tests.support.databases import empty_database  # noqa: E402
from tests.support.servers import serve_on_thread, wait_for  # noqa: E402
from tests.web.chromium import CHROMIUM, launch_chromium  # noqa: E402
from tests.web.hosting import Host, hosting  # noqa: E402
from tests.web.visitor import PATIENCE_MS, Visitor  # noqa: E402

DESKTOP = {"viewport": {"width": 1120, "height": 700}, "reduced_motion": "reduce"}

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def site():
    with (
        empty_database("sqlite") as database_url,
        serve_on_thread(database_url, admin_token=ADMIN_TOKEN) as url,
    ):
        yield url


@pytest.fixture(scope="module")
def api(site):
    with Api(site) as client:
        yield client


# Not for the session: Playwright keeps an event loop on this thread, which breaks `asyncio.run`.
@pytest.fixture(scope="module")
def browser(request):
    if not CHROMIUM:
        pytest.skip("install chromium to test the web client")
    request.getfixturevalue("compiled_solver")
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def new_visitor(browser, site, api):
    """Makes visitors with browsers of their own. Any error in a page fails the test."""
    visitors = []

    def make(page_url=site, **options):
        context = browser.new_context(**DESKTOP | options)
        visitors.append(Visitor(context, page_url, api))
        return visitors[-1]

    yield make
    for each in visitors:
        each.page.context.close()
    assert [error for each in visitors for error in each.errors] == []


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()


@pytest.fixture
def host_name():
    return "localhost"


@pytest.fixture
def host_url(tmp_path, host_name):
    with hosting(tmp_path, host_name) as url:
        yield url


@pytest.fixture
def host(visitor, host_url, tmp_path, site):
    """Another site's page, in the visitor's browser."""
    return Host(visitor.page, host_url, tmp_path, site)


@pytest.fixture
def skip_ahead(api):
    """Moves the service's clock on by some hours, and with it the Date that pages go by."""

    def wait_for_date():
        def lag():
            date = parsedate_to_datetime(api.get("/healthz").headers["date"])
            return abs(clock.now() - clock.from_datetime(date))

        wait_for(lambda: lag() < 60 * clock.SECOND)

    def skip(hours):
        earlier = clock.now
        patch.setattr(clock, "now", lambda: earlier() + hours * clock.HOUR)
        patch.setattr(
            "uvicorn.server.formatdate",
            lambda *_, usegmt: formatdate(clock.now() / clock.SECOND, usegmt=usegmt),
        )
        wait_for_date()

    with chores.held(), pytest.MonkeyPatch.context() as patch:
        yield skip
    wait_for_date()
