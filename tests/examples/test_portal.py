"""The example portal, started as docs/sites.md says, in front of a real server."""

import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from playwright.sync_api import expect

from benchmarks.audit_players import bots_move, played_out
from rouge_forty import ids
from rouge_forty.rules import deal
from rouge_forty.solver import solve
from tests.support.apps import is_known, moderate, moderate_user, new_app, no_content, play_slowly
from tests.support.client import ADMIN_TOKEN, OPERATOR, Api, bearer, ok
from tests.support.contests import close, enter
from tests.support.databases import empty_database
from tests.support.servers import serve_on_thread, wait_for
from tests.support.vectors import ROOT
from tests.web.conftest import browser  # noqa: F401

COMMAND = (sys.executable, ROOT / "examples" / "portal" / "portal.py")
PASSWORD = "correct horse"
SEED = "3"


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
def portal(api, app, tmp_path, monkeypatch):
    """The portal's URL."""
    monkeypatch.setattr(ids, "new_secret_seed", lambda: SEED)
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


def this_week(portal):
    def latest():
        return ok(httpx.get(f"{portal}/api/weeks", timeout=300, trust_env=False))

    wait_for(latest)
    return latest()[0]


def wait_for_table(portal, *names):
    wait_for(lambda: tuple(row["name"] for row in this_week(portal)["table"]) == names)


def test_a_week_with_a_cheat_bans_a_renaming_and_an_erasure(api, app, time, portal):
    tournament = {"id": this_week(portal)["tournament_id"], "rounds": 7}
    opening = deal("klondike", seed=SEED)
    honest = played_out(opening, bots_move)
    lines = {"eve": solve(opening).moves, "ann": honest, "bo": ["deal"], "cy": ["deal"] * 2}
    with ExitStack() as stack:
        users = {name: stack.enter_context(visitor(portal, "join", name)) for name in lines}
        sessions = {name: ok(user.post("/api/session")) for name, user in users.items()}
        assert app["key"] not in str(sessions)
        for name, line in lines.items():
            game = ok(enter(api, sessions[name], tournament), 201)
            play_slowly(api, time, {**game, "token": sessions[name]["token"]}, opening, line)
        wait_for_table(portal, "eve", "ann", "bo", "cy")
        players = {each["name"]: each for each in api.every("/v1/app/players", bearer(app))}

        moderate_user(api, app, players["ann"], name="Anna")
        moderate(api, players["bo"], banned=True)
        wait_for_table(portal, "eve", "Anna", "cy")
        moderate(api, players["bo"], banned=False)
        ok(users["cy"].delete("/api/account"))
        wait_for_table(portal, "eve", "Anna", "bo")
        assert this_week(portal)["winner"] is None

        ok(close(api, app, tournament, grace_seconds=0))
        wait_for(lambda: this_week(portal)["winner"], seconds=600)
        assert this_week(portal)["winner"] == "Anna"
        moderate_user(api, app, players["eve"], banned=True)
        wait_for_table(portal, "Anna", "bo")
        board = api.every(f"/v1/leaderboards/tournaments/{tournament['id']}", bearer(app))
        assert this_week(portal)["table"] == [
            {"name": row["player"]["name"]} | {n: row[n] for n in ("played", "won", "score")}
            for row in board
        ]

        ok(users["bo"].post("/api/logout"))
        assert [users[name].post("/api/session").status_code for name in ("bo", "cy")] == [401] * 2
    assert [is_known(api, sessions[name]) for name in ("ann", "bo", "cy")] == [True, False, False]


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
        table = page.frame_locator("rouge-forty-table iframe")
        table.get_by_role("button", name="Play", exact=True).click()
        table.locator('.slot[data-pile="stock"]').press("Enter")
        table.locator('.board[data-version="1"][aria-busy="false"]').wait_for()

        [player] = api.every("/v1/app/players", bearer(app))
        no_content(api.delete(f"/v1/app/players/{player['id']}/tokens", headers=bearer(app)))
        table.get_by_role("button", name="Resign").click()
        table.get_by_role("dialog").get_by_role("button", name="Resign").click()
        expect(table.get_by_role("dialog").get_by_role("heading")).to_have_text("Resigned")
        expect(page.locator("#weeks td")).to_have_text(["1", "ann", "1", "0", "0"])

        page.once("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="Delete my account").click()
        expect(page.locator("#weeks td")).to_have_count(0)
        expect(page.get_by_role("button", name="Log in")).to_be_visible()
        expect(page.locator("#problem")).to_be_empty()
