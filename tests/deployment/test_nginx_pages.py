"""The web client and `/docs` in a real browser, behind nginx with the manual's configuration."""

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.client import bearer, ok
from tests.support.daemons import nginx
from tests.support.databases import empty_database
from tests.support.servers import serve_on_thread
from tests.web import conftest as web
from tests.web.visitor import faces

pytestmark = pytest.mark.release

browser, new_visitor, visitor = web.browser, web.new_visitor, web.visitor


@pytest.fixture(scope="module", params=["", "/cards"], ids=["at the root", "under a prefix"])
def site(request):
    with (
        empty_database("sqlite") as database_url,
        serve_on_thread(database_url, root_path=request.param) as url,
        nginx(url, request.param) as proxied_url,
    ):
        yield proxied_url


@pytest.fixture(scope="module")
def api(site):
    with httpx.Client(base_url=site, timeout=60, trust_env=False) as client:
        yield client


@pytest.fixture
def page(visitor, site):
    """The visitor's page. Whatever it asks for must be under the site's path, and be there."""
    strays = []

    def note(reply):
        if reply.status >= 400 or not reply.url.startswith(site):
            strays.append(reply.url)

    visitor.page.on("response", note)
    yield visitor.page
    assert [url for url in strays if not url.endswith("/favicon.ico")] == []


def test_a_newcomer_is_dealt_a_game_and_plays(visitor, page, site, api):
    # As it would be typed, with no slash at the end.
    page.goto(site)
    visitor.wait_for_version(0)
    visitor.click("stock")
    visitor.wait_for_version(1)
    game = ok(api.get(f"/v1/games/{visitor.game_id}"))
    assert game["version"] == 1
    assert visitor.shown() == faces(game)


def test_a_watcher_sees_each_move_as_it_is_made(visitor, page, api):
    game = ok(api.post("/v1/games", json={"seed": "42"}), 201)
    visitor.open("watch", id=game["id"])
    expect(visitor.figure("Moves")).to_have_text("0")
    for version in (1, 2):
        move = {"moves": ["deal"]}
        ok(api.post(f"/v1/games/{game['id']}/moves", json=move, headers=bearer(game)))
        expect(visitor.figure("Moves")).to_have_text(str(version))


def test_the_api_page_calls_the_api(page, site):
    page.goto(f"{site}/docs")
    create_game = page.locator("#operations-Games-create_game")
    create_game.locator(".opblock-summary-control").click()
    create_game.get_by_role("button", name="Try it out").click()
    create_game.get_by_role("button", name="Execute").click()
    expect(create_game.locator(".live-responses-table")).to_contain_text('"legal_moves"')
    expect(create_game.locator(".request-url pre")).to_have_text(f"{site}/v1/games")
