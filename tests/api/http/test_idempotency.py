"""`Idempotency-Key` makes a creation safe to repeat."""

import time as real_time

import pytest

from rouge_forty import lifespan
from tests.support.client import Api, at_once, bearer, invalid_field, ok, refused
from tests.support.commands import succeeds
from tests.support.databases import sql
from tests.support.servers import serve_on_thread, wait_for

pytestmark = pytest.mark.sql

CREATIONS = [
    ("/v1/games", {}),
    ("/v1/games", {"seed": "42", "moves": ["deal", "undo"] * 20}),
    ("/v1/games", {"mode": "ranked"}),
    ("/v1/challenges", {"name": "Club"}),
    ("/v1/tournaments", {"rounds": 2}),
]


def send(api, caller, path, body, key="once"):
    headers = (bearer(caller) if caller else {}) | {"Idempotency-Key": key}
    return api.post(path, json=body, headers=headers)


@pytest.mark.parametrize(("path", "body"), CREATIONS)
def test_a_repeat_gets_the_same_status_and_thing(api, path, body):
    player = api.new_player()
    first, again = (send(api, player, path, body, key) for key in ("a-1", '"a-1"'))
    assert ok(first, 201) == ok(again, 201)
    assert first.headers["Location"] == again.headers["Location"]
    assert len(api.every(path, bearer(player))) == 1
    assert ok(send(api, api.new_player(), path, body, "a-1"), 201)["id"] != first.json()["id"]


def test_twins_on_two_servers_make_one_thing(database_url):
    with (
        serve_on_thread(database_url) as one,
        serve_on_thread(database_url) as other,
        Api(one) as api,
    ):
        for path, body in CREATIONS:
            player = api.new_player()
            twins = [
                lambda url=url + path, p=player, b=body: ok(send(api, p, url, b), 201)["id"]
                for url in (one, other) * 3
            ]
            assert len(set(at_once(*twins))) == 1
            assert len(api.every(path, bearer(player))) == 1


def test_a_repeat_shows_the_thing_as_it_now_stands(api):
    player, ranked = api.new_player(), {"mode": "ranked"}
    game = {**ok(send(api, player, "/v1/games", ranked), 201), "token": player["token"]}
    assert ok(send(api, player, "/v1/games", ranked, "held"))["id"] == game["id"]
    api.finish(game)
    for key, status in (("once", 201), ("held", 200)):
        now = ok(send(api, player, "/v1/games", ranked, key), status)
        assert (now["id"], now["status"]) == (game["id"], "resigned")


def test_another_request_under_the_key_is_refused(api):
    player = api.new_player()
    game = ok(send(api, player, "/v1/games", {"seed": "42"}), 201)
    assert ok(send(api, player, "/v1/games", {"variant": None, "seed": 42}), 201) == game
    for path, body in (("/v1/games", {"seed": "43"}), ("/v1/challenges", {})):
        assert invalid_field(send(api, player, path, body)) == "Idempotency-Key"


def test_only_a_success_is_remembered(api):
    player = api.new_player()
    refused(send(api, player, "/v1/games", {"seed": 1, "moves": ["undo"]}), 409, "illegal_move")
    ok(send(api, player, "/v1/games", {"seed": 1}), 201)


@pytest.mark.parametrize("key", ["", '""', "k" * 129])
def test_a_key_has_1_to_128_characters_and_is_ignored_without_a_token(api, key):
    player = api.new_player()
    assert invalid_field(send(api, player, "/v1/games", {}, key)) == "Idempotency-Key"
    ok(send(api, player, "/v1/games", {}, '"' + "k" * 128 + '"'), 201)
    made = {ok(send(api, None, "/v1/games", {}, each), 201)["id"] for each in (key, "k", "k")}
    assert len(made) == 3


def test_a_key_outlasts_a_restart_and_its_game_but_not_a_day(database_url, time, monkeypatch):
    monkeypatch.setattr(lifespan, "_TIDYING_SECONDS", 0.05)
    body = {"seed": "typed seed"}
    time.instant = int((real_time.time() - 3600) * 1e6)
    with serve_on_thread(database_url) as url, Api(url) as api:
        player = api.new_player()
        game = ok(send(api, player, "/v1/games", body, "typed key"), 201)
    assert "typed" not in str(sql(database_url, "SELECT * FROM idempotency_keys"))
    with serve_on_thread(database_url) as url, Api(url) as api:
        time.advance(24 * 3600 - 1)
        assert ok(send(api, player, "/v1/games", body, "typed key"), 201) == game
        succeeds("prune", "--older-than", "1min", database_url=database_url)
        refused(send(api, player, "/v1/games", body, "typed key"), 404, "not_found")
        time.advance(1)
        wait_for(lambda: not sql(database_url, "SELECT * FROM idempotency_keys"))
        assert ok(send(api, player, "/v1/games", body, "typed key"), 201)["id"] != game["id"]
