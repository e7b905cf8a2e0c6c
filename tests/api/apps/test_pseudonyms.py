"""An app's user who is erased, and signs in again."""

import pytest

from rouge_forty import lifespan
from tests.support.apps import erase, moderate, moderate_user, new_app, sign_in
from tests.support.client import ok, refused
from tests.support.contests import attempt, close, enter, join, new_tournament, rounds_of
from tests.support.databases import sql
from tests.support.servers import wait_for

pytestmark = pytest.mark.sql


def test_they_get_no_second_attempt_however_often(api):
    app = new_app(api)
    challenge, tournament = api.new_challenge(), new_tournament(api, app, rounds=2)
    user, rounds = sign_in(api, app, "ann"), rounds_of(api, tournament)
    for each in (challenge, rounds[0]):
        attempt(api, user, each)
    for _ in range(2):
        erase(api, user)
        user = sign_in(api, app, "ann")
        refused(join(api, user, challenge), 403, "forbidden")
    assert ok(enter(api, user, tournament), 201)["challenge_id"] == rounds[1]["id"]
    for other in (sign_in(api, app, "bob"), sign_in(api, new_app(api), "ann")):
        attempt(api, other, challenge)


def test_the_operators_ban_stays_until_it_is_lifted_and_the_apps_goes(api):
    app = new_app(api)
    moderate(api, sign_in(api, app, "ann"), banned=True)
    moderate_user(api, app, sign_in(api, app, "bob"), banned=True)

    def return_as(name):
        erase(api, sign_in(api, app, name))
        return sign_in(api, app, name)

    assert [return_as(name)["may_play"] for name in ("ann", "bob", "ann")] == [False, True, False]
    moderate(api, sign_in(api, app, "ann"), banned=False)
    assert return_as("ann")["may_play"]


def test_only_a_digest_is_kept_and_only_while_it_matters(request, database_url, monkeypatch):
    monkeypatch.setattr(lifespan, "_TIDYING_SECONDS", 0.05)
    api = request.getfixturevalue("own_api")
    app = new_app(api)
    challenge = api.new_challenge(app)
    idle, entrant = (sign_in(api, app, f"{name}@example.com") for name in ("idle", "entrant"))
    attempt(api, entrant, challenge)
    for user in (idle, entrant):
        erase(api, user)
    [kept] = sql(database_url, "SELECT * FROM pseudonyms")
    assert kept[0] == entrant["id"]
    assert "example.com" not in str(kept)
    ok(close(api, app, challenge, grace_seconds=0))
    wait_for(lambda: not sql(database_url, "SELECT * FROM pseudonyms"))
