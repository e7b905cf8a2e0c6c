"""What a release wrote opens in every later one, and says the same."""

import json
import re

import pytest

from rouge_forty import clock
from tests.support.client import ADMIN_TOKEN, Api, bearer, ok
from tests.support.commands import succeeds
from tests.support.databases import sql
from tests.support.releases import RELEASES, answers, restore
from tests.support.servers import serve_on_thread

pytestmark = pytest.mark.sql

OF_PRIVATE_APPS = """SELECT c.id FROM challenges c LEFT JOIN tournaments t ON t.id = c.tournament_id
    JOIN apps ON apps.id = coalesce(c.app_id, t.app_id) WHERE NOT apps.public"""


def as_then(now, then):
    """A reply without the fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_then(value, then[name]) for name, value in now.items() if name in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [as_then(*pair) for pair in zip(now, then, strict=True)]
    return now


def as_now_private(then, private_challenges):
    """A stranger's reply without the names of an app's users, or the results of its contests."""
    if "items" in then:
        then["items"] = [
            it for it in then["items"] if it.get("challenge_id") not in private_challenges
        ]
    return json.loads(re.sub(r'"name": "User \d"', '"name": null', json.dumps(then)))


@pytest.mark.parametrize("release", RELEASES)
def test_a_released_database_opens_whole_and_play_goes_on(release, database_url, monkeypatch):
    recorded = answers(release)
    restore(release, database_url)
    monkeypatch.setattr(clock, "now", lambda: recorded["now"])
    with serve_on_thread(database_url, admin_token=ADMIN_TOKEN) as url, Api(url) as api:
        modes = sql(database_url, "SELECT DISTINCT mode FROM games")
        assert set(modes) >= {("casual",), ("imported",), ("ranked",), ("challenge",)}
        private = {row[0] for row in sql(database_url, OF_PRIVATE_APPS)}
        for asked in recorded["asked"]:
            token, then = asked["token"], asked["reply"]
            if token is None:
                then = as_now_private(then, private)
            elif not token.startswith("rf_"):
                token = ADMIN_TOKEN
            reply = ok(api.get(asked["path"], headers=token and bearer(token)))
            assert as_then(reply, then) == then, asked["path"]

        events = api.every("/v1/events", bearer(ADMIN_TOKEN), type="game.finished")
        results = [each["data"] for each in events]
        assert [it for it in results if it["challenge_id"] not in private] == api.every(
            "/v1/results"
        )
        assert len(api.every("/v1/results", bearer(ADMIN_TOKEN))) == len(results)
        barred = sql(database_url, "SELECT name FROM players WHERE banned_by_app")
        assert barred == ([] if release < "2" else [("Bea",)])

        for asked in recorded["asked"]:
            game = {**asked["reply"], "token": asked["token"]}
            if game.get("status") == "playing" and "?" not in asked["path"]:
                moves = ["undo"] * game["can_undo"] + ["resign"]
                assert api.play(game, moves, version=game["version"])["status"] == "resigned"
        assert sql(database_url, "SELECT id FROM games WHERE finished_at IS NULL") == []

        for asked in recorded["asked"]:
            if asked["path"].endswith("/record"):
                imported = api.new_game(**asked["reply"])
                game = asked["path"].removesuffix("/record")
                then = ok(api.get(game, params={"at": imported["version"]}))
                assert imported["piles"] == then["piles"]
    succeeds("check", database_url=database_url)
