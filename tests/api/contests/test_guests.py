"""Guests of an app, whom anyone can become."""

import pytest

from rouge_forty import ids
from tests.support.apps import is_known, moderate_user, new_app, no_content, sign_in, try_sign_in
from tests.support.client import ADMIN_TOKEN, Api, bearer, invalid_field, ok, refused
from tests.support.contests import join, new_series, path_of, play_today, summary, try_day
from tests.support.servers import serve_on_thread
from tests.support.vectors import WIN_42


@pytest.fixture
def api(unswept_api, noon):
    return unswept_api


@pytest.fixture
def app(api):
    return new_app(api)


@pytest.fixture
def series(api, app):
    return new_series(api, app, name="The Daily", guests=True)


def board(api, caller, day):
    return api.get(f"/v1/leaderboards/challenges/{day['id']}", headers=caller and bearer(caller))


def test_who_may_read_and_enter(api, app, series):
    day = ok(try_day(api, None, series))
    assert (day["name"], day["app_id"], day["series_id"]) == ("The Daily", None, series["id"])
    assert ok(try_day(api, app, series))["app_id"] == app["id"]
    guest, user = api.new_player(series_id=series["id"]), sign_in(api, app, "ann", name="Ann")
    for player in (guest, user):
        api.finish({**ok(play_today(api, player, series), 201), "token": player["token"]})
    for outsider in (api.new_player(), sign_in(api, new_app(api), "ann")):
        refused(play_today(api, outsider, series), 403, "forbidden")
        refused(board(api, outsider, day), 403, "forbidden")
    assert [row["player"]["name"] for row in ok(board(api, guest, day))["items"]] == [None, None]
    assert ok(board(api, user, day))["items"][1]["player"]["name"] == "Ann"

    for_users, challenge = new_series(api, app), api.new_challenge(app)
    for reply in (
        try_day(api, None, for_users),
        try_day(api, guest, for_users),
        play_today(api, None, for_users),
        play_today(api, guest, for_users),
        api.post("/v1/players", json={"series_id": for_users["id"]}),
        board(api, guest, ok(try_day(api, app, for_users))),
        join(api, guest, challenge),
        api.get(path_of(challenge), headers=bearer(guest)),
        api.get("/v1/results", params={"app_id": app["id"]}, headers=bearer(guest)),
    ):
        refused(reply, 403, "forbidden")
    assert api.every("/v1/challenges", bearer(guest), invited=True) == []
    ok(play_today(api, guest, new_series(api, app, guests=True)), 201)


@pytest.mark.sql
def test_a_guest_signs_in_with_their_days_and_streak(api, app, series, noon, monkeypatch):
    monkeypatch.setattr(ids, "secret_seed_from", lambda _: "42")
    game = ok(play_today(api, None, series), 201)
    api.finish(game, WIN_42)
    assert invalid_field(try_sign_in(api, new_app(api), "ann", guest_token=game["token"]))
    noon.advance(24 * 3600)
    user = sign_in(api, app, "ann", guest_token=game["token"])
    assert (user["id"], is_known(api, game)) == (game["player"]["id"], False)
    api.finish({**ok(play_today(api, user, series), 201), "token": user["token"]}, WIN_42)
    params = {"series_id": series["id"]}
    path = f"/v1/players/{user['id']}/dailies"
    assert ok(api.get(path, params=params, headers=bearer(app)))["current_streak"] == 2
    refused(api.get(path, params=params), 403, "forbidden")


def test_the_app_hears_of_audits_bans_and_erases_its_guest(api, app, series):
    game = ok(play_today(api, None, series), 201)
    guest = {"id": game["player"]["id"], "token": game["token"]}
    api.finish(game)
    [listed] = api.every("/v1/app/players", bearer(app))
    assert (listed["id"], listed["external_id"]) == (guest["id"], None)
    assert ok(api.get(f"/v1/games/{game['id']}/audit", headers=bearer(app)))["flags"] == []
    moderate_user(api, app, guest, banned=True)
    assert summary(api, app, game["challenge_id"])["started"] == 0
    refused(play_today(api, guest, new_series(api, app, guests=True)), 403, "forbidden")
    no_content(api.delete(f"/v1/app/players/{guest['id']}", headers=bearer(app)))
    assert not is_known(api, guest)
    heard = [each["type"] for each in api.every("/v1/events", bearer(app))]
    assert heard == ["game.finished", "player.deleted"]


def test_guests_share_their_addresss_limit(database_url):
    settings = {"admin_token": ADMIN_TOKEN, "rate_limit": "2/day"}
    with serve_on_thread(database_url, **settings) as url, Api(url) as api:
        app = new_app(api)
        series = new_series(api, app, guests=True)
        guest, _ = (api.new_player(series_id=series["id"]) for _ in range(2))
        refused(play_today(api, guest, series), 429, "rate_limited")
        ok(play_today(api, sign_in(api, app, "ann"), series), 201)
