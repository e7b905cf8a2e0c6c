"""The example portal, as a process of its own in front of a real server."""

import os
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.apps import is_known, new_app, no_content, sign_in
from tests.support.client import ADMIN_TOKEN, OPERATOR, Api, bearer, ok
from tests.support.databases import empty_database
from tests.support.servers import serve_on_thread
from tests.support.vectors import ROOT
from tests.web.conftest import browser  # noqa: F401

COMMAND = (sys.executable, ROOT / "examples" / "portal" / "portal.py")
PASSWORD = "correct horse"


@pytest.fixture(scope="module")
def api():
    with (
        empty_database("sqlite") as database_url,
        serve_on_thread(database_url, admin_token=ADMIN_TOKEN) as url,
        Api(url) as client,
    ):
        yield client


@pytest.fixture
def app(api):
    return new_app(api)


@pytest.fixture
def portal(api, app, tmp_path):
    """The portal's URL."""
    with subprocess.Popen(
        [*COMMAND, "--url", str(api.base_url), "--port", "0"],
        env=os.environ | {"PORTAL_APP_KEY": app["key"], "no_proxy": "127.0.0.1"},
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.kill()


@contextmanager
def visitor(portal, door, name):
    with httpx.Client(base_url=portal, timeout=300, trust_env=False) as client:
        ok(client.post(f"/api/{door}", json={"name": name, "password": PASSWORD}))
        yield client


def resign_a_game(api, session):
    api.finish(api.new_game(session, mode="ranked", variant="klondike"))


def test_users_sign_in_play_and_leave(api, app, portal):
    for outsider in (api.new_player(), sign_in(api, new_app(api), "1")):
        resign_a_game(api, outsider)
    with visitor(portal, "join", "ann") as ann, visitor(portal, "join", "bo") as bo:
        assert ok(ann.get("/api/board")) == []
        sessions = [ok(each.post("/api/session")) for each in (ann, bo)]
        assert app["key"] not in str(sessions)
        assert api.delete("/v1/players/me", headers=bearer(sessions[0])).status_code == 403
        for session in sessions:
            resign_a_game(api, session)
        with visitor(portal, "login", "ann") as phone:
            resign_a_game(api, ok(phone.post("/api/session")))
            assert ok(bo.get("/api/board")) == [
                {"rank": 1, "name": "ann", "played": 2, "won": 0},
                {"rank": 2, "name": "bo", "played": 1, "won": 0},
            ]
            ok(phone.delete("/api/account"))
        assert ann.post("/api/session").status_code == 401
        assert ok(bo.get("/api/board")) == [{"rank": 1, "name": "bo", "played": 1, "won": 0}]
        ok(bo.post("/api/logout"))
        assert bo.post("/api/session").status_code == 401
    assert not any(is_known(api, session) for session in sessions)
    assert [each["name"] for each in api.every("/v1/app/players", bearer(app))] == ["bo"]


def test_what_the_portal_refuses(api, app, portal):
    with visitor(portal, "join", "ann") as ann:
        login = {"name": "ANN", "password": "another one"}
        assert ann.post("/api/join", json=login).status_code == 409
        assert ann.post("/api/login", json=login).status_code == 401
        ok(api.post(f"/v1/admin/apps/{app['id']}/key", headers=OPERATOR))
        assert ann.delete("/api/account").status_code == 502
        assert ann.post("/api/session").status_code == 502


def test_its_page_plays_and_outlives_its_token(api, app, portal, browser):  # noqa: F811
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(portal)
        page.get_by_label("Name").fill("ann")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Join").click()
        page.get_by_role("button", name="Play a ranked game").click()
        page.get_by_role("button", name="deal").click()
        expect(page.locator("#status")).to_contain_text("Moves: 1.")
        page.wait_for_function("document.getElementById('cards').naturalWidth > 0")

        [player] = api.every("/v1/app/players", bearer(app))
        no_content(api.delete(f"/v1/app/players/{player['id']}/tokens", headers=bearer(app)))
        page.get_by_role("button", name="resign").click()
        expect(page.locator("#board td")).to_have_text(["1", "ann", "1", "0"])

        page.once("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="Delete my account").click()
        expect(page.locator("#board td")).to_have_count(0)
        expect(page.get_by_role("button", name="Log in")).to_be_visible()
        expect(page.locator("#problem")).to_be_empty()
