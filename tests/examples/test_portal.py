"""The example portal, started as docs/sites.md says, in front of a real server."""

import math
import os
import subprocess
import sys
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.apps import is_known, moderate, moderate_user, new_app, no_content
from tests.support.client import ADMIN_TOKEN, OPERATOR, Api, bearer, ok
from tests.support.contests import play_today, try_day
from tests.support.databases import empty_database
from tests.support.servers import serve_on_thread, wait_for
from tests.support.vectors import ROOT
from tests.web.conftest import browser, skip_ahead  # noqa: F401
from tests.web.hosting import button, deal, resign, wait_for_version

pytestmark = pytest.mark.ci

COMMAND = (sys.executable, ROOT / "examples" / "portal" / "portal.py")
PASSWORD = "correct horse"


@pytest.fixture(scope="module")
def api(compiled_solver):
    with (
        empty_database("sqlite") as database_url,
        serve_on_thread(database_url, admin_token=ADMIN_TOKEN) as url,
        Api(url) as client,
    ):
        yield client


@pytest.fixture
def app(api):
    return new_app(api)


@contextmanager
def running(api, app, folder):
    """Yields the portal's URL."""
    with subprocess.Popen(
        [*COMMAND, "--url", str(api.base_url), "--port", "0", "--time-zone", "america/new_york"],
        env=os.environ | {"PORTAL_APP_KEY": app["key"], "no_proxy": "127.0.0.1"},
        cwd=folder,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.kill()


class Browser(httpx.Client):
    """Someone at the portal's routes, with no page."""

    def __init__(self, portal):
        super().__init__(base_url=f"{portal}/api", timeout=300, trust_env=False)

    def join(self, name, **session):
        ok(self.post("/join", json={"name": name, "password": PASSWORD}))
        self.headers["Shown-User"] = ok(self.get("/page"))["user"]["id"]
        return ok(self.post("/session", json=session))

    def wait_for_board(self, *names):
        wait_for(lambda: tuple(row[0] for row in ok(self.get("/page"))["board"]) == names)


@pytest.mark.ci
def test_its_own_results_follow_sign_ins_bans_renames_and_erasures(api, app, tmp_path):
    with running(api, app, tmp_path) as portal, Browser(portal) as ann, Browser(portal) as bo:
        series = ok(ann.get("/page"))["series"]
        assert series["time_zone"] == "America/New_York"
        guest = ok(play_today(api, None, series), 201)
        api.finish(guest)
        ann.wait_for_board(None)
        sessions = [
            each.join(name, guest_token=guest["token"]) for each, name in ((ann, "ann"), (bo, "bo"))
        ]
        api.finish(ok(play_today(api, sessions[1], series), 201) | sessions[1])
        wait_for(lambda: len(ok(ann.get("/page"))["board"]) == 2)
        board = api.every(f"/v1/leaderboards/challenges/{guest['challenge_id']}", bearer(app))
        ann.wait_for_board(*(row["player"]["name"] for row in board))

        moderate_user(api, app, guest["player"], name="Anna")
        ok(bo.delete("/account"))
        ann.wait_for_board("Anna")
        moderate(api, guest["player"], banned=True)
        ann.wait_for_board()
        moderate(api, guest["player"], banned=False)
        login = {"name": "ANN", "password": "another one"}
        assert [bo.post(path, json=login).status_code for path in ("/join", "/login")] == [409, 401]
        ok(ann.post("/logout"))
        assert [is_known(api, each) for each in sessions] == [False, False]

    with running(api, app, tmp_path) as portal, Browser(portal) as cy:
        cy.wait_for_board("Anna")
        assert api.every("/v1/series", bearer(app)) == [series]
        cy.join("cy")
        ok(api.post(f"/v1/admin/apps/{app['id']}/key", headers=OPERATOR))
        assert [cy.delete("/account").status_code, cy.post("/session").status_code] == [502, 502]


def join(page, name):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Join").click()
    expect(page.locator("#greeting")).to_contain_text(name)


@pytest.mark.release
@pytest.mark.parametrize("name", ["localhost", "127.0.0.1"])
def test_its_page_outlives_outages_midnight_and_other_tabs(
    api,
    app,
    tmp_path,
    browser,  # noqa: F811
    skip_ahead,  # noqa: F811
    name,
):
    with (
        running(api, app, tmp_path) as portal,
        browser.new_context(reduced_motion="reduce") as context,
    ):
        portal = portal.replace("127.0.0.1", name)
        page = context.new_page()
        for address in ("**/api/page", "**/embed.js*"):
            page.route(address, lambda route: route.abort(), times=1)
        page.goto(portal)
        table = page.frame_locator("rouge-forty-table iframe")
        button(table, "Play").click()
        wait_for_version(table, 0)
        deal(table)
        wait_for_version(table, 1)
        join(page, "ann")
        [series] = api.every("/v1/series", bearer(app))
        wait_for(lambda: page.evaluate("document.querySelector('rouge-forty-table').token"))
        wait_for_version(table, 1)

        [player] = api.every("/v1/app/players", bearer(app))
        no_content(api.delete(f"/v1/app/players/{player['id']}/tokens", headers=bearer(app)))
        day = ok(try_day(api, app, series))
        time_left = datetime.fromisoformat(day["closes_at"]) - datetime.now(UTC)
        skip_ahead(math.ceil(time_left / timedelta(hours=1)))
        resign(table)
        expect(table.get_by_role("dialog").get_by_role("heading")).to_have_text("Resigned")
        expect(page.locator("#board td")).to_have_text(["1", "ann", "0", "1"])
        button(table, "Continue").click()
        button(table, "Play").wait_for()
        page.get_by_label("earlier day").fill(series["starts_on"])
        wait_for_version(table, 0)

        # This tab hears nothing while another logs out, and joins as someone else.
        page.route("**/api/page*", lambda route: route.abort())
        other = context.new_page()
        other.goto(portal)
        other.get_by_role("button", name="Log out").click()
        join(other, "bo")
        expect(page.locator("#outage")).not_to_be_empty()
        page.once("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="Delete my account").click()
        expect(page.locator("#problem")).to_contain_text("nothing was done")
        page.unroute("**/api/page*")
        expect(page.locator("#greeting")).to_contain_text("bo")
        other.get_by_role("button", name="Log out").click()
        expect(page.get_by_role("button", name="Log in")).to_be_visible()
        wait_for_version(table, 0)
        expect(page.locator("#outage")).to_be_empty()
        assert not any(each["erased"] for each in api.every("/v1/app/players", bearer(app)))
