from datetime import datetime, timedelta

import pytest

from tests.support.apps import is_known, new_token, no_content
from tests.support.client import Api, at_once, bearer, invalid_field, ok, refused
from tests.support.databases import sql
from tests.support.servers import serve_on_thread, wait_for

TOKENS = "/v1/players/me/tokens"


def end(api, caller, token):
    return api.delete(f"{TOKENS}/{token['id']}", headers=bearer(caller))


def current_token(api, holder):
    [token] = [each for each in api.every(TOKENS, bearer(holder)) if each["current"]]
    return {**token, "token": holder["token"]}


def test_every_token_plays_the_same_games(api, shared_database):
    player = api.new_player()
    game = api.new_game(player)
    phone = new_token(api, player, label=" Zoë's phone ")
    assert (phone["label"], phone["expires_at"], phone["current"]) == ("Zoë's phone", None, False)
    assert api.play({**game, "token": phone["token"]}, ["deal"])["version"] == 1
    assert api.play(game, ["deal"])["version"] == 2

    first, second = api.every(TOKENS, bearer(phone), limit=1)
    assert (first["label"], first["current"]) == (None, False)
    assert {**second, "token": phone["token"]} == {**phone, "current": True}
    rows = sql(shared_database, "SELECT * FROM tokens WHERE player_id = :id", id=player["id"])
    assert len(rows) == 2
    assert phone["token"][3:] not in str(rows)
    assert player["token"][3:] not in str(rows)


def test_a_token_comes_first_in_its_reply(api):
    player = api.new_player()
    assert next(iter(player)) == next(iter(new_token(api, player))) == "token"


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("expires_in", each) for each in (0, -1, 365 * 86400 + 1, 1.5, "60", True)),
        *(("label", each) for each in ("", " ", "a\0", "x" * 101, 7)),
    ],
)
def test_bad_fields(api, field, value):
    response = api.post(TOKENS, json={field: value}, headers=bearer(api.new_player()))
    assert invalid_field(response) == field


def test_a_session_token_is_refused_from_the_moment_it_expires(own_api, time):
    api, player = own_api, own_api.new_player()
    session = new_token(api, player, expires_in=60.0)
    began, ends = (datetime.fromisoformat(session[each]) for each in ("created_at", "expires_at"))
    assert ends - began == timedelta(seconds=60)
    game = api.new_game(session)
    time.advance(59.999)
    api.play(game, ["deal"])
    time.advance(0.001)
    refused(api.submit(game, ["deal"]), 401, "unauthenticated")
    assert not is_known(api, session)
    assert len(api.every(TOKENS, bearer(player))) == 1
    refused(end(api, player, session), 404, "not_found")


def test_expired_tokens_are_swept_away(database_url, time):
    with serve_on_thread(database_url) as url, Api(url) as api:
        player = api.new_player()
        for seconds in (60, 61):
            new_token(api, player, expires_in=seconds)
    time.advance(60)
    with serve_on_thread(database_url):
        wait_for(lambda: sql(database_url, "SELECT count(*) FROM tokens") == [(2,)])


def test_a_session_token_can_end_only_itself(api):
    player = api.new_player()
    session, other = (new_token(api, player, expires_in=3600) for _ in range(2))
    for token in (other, current_token(api, player), {"id": "nothing"}):
        refused(end(api, session, token), 403, "forbidden")
    no_content(end(api, session, session))
    assert [is_known(api, each) for each in (session, other, player)] == [False, True, True]


def test_a_token_is_changed_safely_by_adding_one_and_ending_the_old(api):
    game = api.new_game()
    old, new = current_token(api, game), new_token(api, game)
    no_content(end(api, new, old))
    refused(api.submit(game, ["deal"]), 401, "unauthenticated")
    refused(end(api, new, old), 404, "not_found")
    assert api.play({**game, "token": new["token"]}, ["deal"])["version"] == 1


def test_nobody_ends_the_token_of_another(api):
    token = new_token(api, api.new_player())
    refused(end(api, api.new_player(), token), 404, "not_found")
    assert is_known(api, token)


def test_the_last_lasting_token_stays(api):
    player = api.new_player()
    new_token(api, player, expires_in=3600)
    first = current_token(api, player)
    assert "last" in refused(end(api, player, first), 403, "forbidden")["detail"]

    second = new_token(api, player)
    racing = at_once(lambda: end(api, first, first), lambda: end(api, second, second))
    assert sorted(response.status_code for response in racing) == [204, 403]
    assert is_known(api, first) != is_known(api, second)


def test_replacing_a_token_ends_all_the_others(api):
    player = api.new_player()
    phone, session = new_token(api, player, label="Phone"), new_token(api, player, expires_in=3600)
    new = ok(api.post("/v1/players/me/token", headers=bearer(phone)))
    assert not any(is_known(api, each) for each in (player, phone, session))
    [only] = api.every(TOKENS, bearer(new))
    assert (only["label"], only["expires_at"]) == ("Phone", None)


def replace(api, holder, key=None, address="192.0.2.1"):
    headers = (
        bearer(holder) | {"X-Forwarded-For": address} | ({"Idempotency-Key": key} if key else {})
    )
    return api.post("/v1/players/me/token", headers=headers)


@pytest.mark.sql
@pytest.mark.parametrize(
    ("first", "repeat", "thieves"),
    [
        ({}, {}, [{"address": "192.0.2.9"}, {"key": "guess"}]),
        ({"key": "k"}, {"key": '"k"', "address": "192.0.2.9"}, [{}, {"key": "guess"}]),
    ],
)
def test_a_replacement_whose_reply_was_lost_can_be_repeated(api, first, repeat, thieves):
    old = api.new_player()
    other = new_token(api, old)
    replies = at_once(*[lambda: ok(replace(api, old, **first))] * 3)
    assert not is_known(api, old)
    refused(replace(api, other, **first), 401, "unauthenticated")
    for thief in thieves:
        refused(replace(api, old, **thief), 401, "unauthenticated")
    new = ok(replace(api, old, **repeat))
    assert replies == [new] * 3
    assert len(api.every(TOKENS, bearer(new))) == 1
    refused(replace(api, old, **repeat), 401, "unauthenticated")


def test_a_replacement_can_be_repeated_for_ten_minutes(own_api, time):
    api, old = own_api, own_api.new_player()
    new = ok(replace(api, old))
    time.advance(599)
    assert ok(replace(api, old)) == new
    time.advance(1)
    refused(replace(api, old), 401, "unauthenticated")
    assert is_known(api, new)


def test_a_player_has_at_most_a_hundred_live_tokens(own_api, time):
    api, player = own_api, own_api.new_player()
    new_token(api, player, expires_in=1)
    for _ in range(97):
        new_token(api, player)
    racing = at_once(*[lambda: api.post(TOKENS, headers=bearer(player))] * 3)
    assert sorted(response.status_code for response in racing) == [201, 409, 409]
    assert len(api.every(TOKENS, bearer(player))) == 100

    code = ok(api.post("/v1/players/me/link-code", headers=bearer(player)), 201)["code"]
    refused(api.post("/v1/players/link", json={"code": code}), 409, "too_many_tokens")
    time.advance(1)
    ok(api.post("/v1/players/link", json={"code": code}), 201)
