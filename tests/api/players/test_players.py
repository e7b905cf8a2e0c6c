import json
from functools import partial

import pytest

from tests.support.client import at_once, bearer, invalid_field, ok, refused
from tests.support.databases import sql

FAMILY = "👨\u200d👩\u200d👧\u200d👦"


def update(api, player, **body):
    return api.patch("/v1/players/me", json=body, headers=bearer(player))


def test_a_player_is_public_but_their_token_is_kept_nowhere(api, shared_database):
    response = api.post("/v1/players", json={"name": " Ann ", "bot": True})
    player = ok(response, 201)
    token = player.pop("token")
    assert (player["name"], player["bot"]) == ("Ann", True)
    assert ok(api.get(response.headers["Location"])) == player
    assert ok(api.get("/v1/players/me", headers=bearer(token))) == player
    [row] = sql(shared_database, "SELECT * FROM players WHERE id = :id", id=player["id"])
    assert token[3:] not in str(row)


@pytest.mark.parametrize(
    "name", ["Zoë", "Zoe\u0308", "山田", FAMILY, "<img src=x>", "=1+1", "é" * 32]
)
def test_names_are_kept_whole(api, name):
    assert ok(api.get(f"/v1/players/{api.new_player(name=name)['id']}"))["name"] == name


@pytest.mark.parametrize(
    "name",
    ["", " ", "\u200b", "\u3164", "\u0301", "a\u202eb", "a\u2066", "a\0", "a\nb", "x" * 33, 7],
)
def test_bad_names(api, name):
    assert invalid_field(api.post("/v1/players", json={"name": name})) == "name"


def test_half_a_surrogate_pair_is_not_json(api):
    refused(api.post("/v1/players", content=json.dumps({"name": "\ud83d"})), 400, "malformed_json")


def test_an_update_changes_only_what_it_names(api):
    player = api.new_player(name="Ann")
    assert ok(update(api, player))["name"] == "Ann"
    assert ok(update(api, player, bot=True))["name"] == "Ann"
    assert invalid_field(update(api, player, name="Bo", bot=False)) == "bot"
    assert ok(api.get("/v1/players/me", headers=bearer(player)))["name"] == "Ann"
    cleared = ok(update(api, player, name=None))
    assert (cleared["name"], cleared["bot"]) == (None, True)


def test_a_new_token_ends_the_old_one(api):
    game = api.new_game()
    new = ok(api.post("/v1/players/me/token", headers=bearer(game)))
    refused(api.submit(game, ["deal"]), 401, "unauthenticated")
    assert api.play({**game, "token": new["token"]}, ["deal"])["version"] == 1


def test_a_token_can_be_replaced_only_once(api):
    headers = bearer(api.new_player())
    rivals = (headers | {"Idempotency-Key": key} for key in "abcd")
    responses = at_once(*(partial(api.post, "/v1/players/me/token", headers=it) for it in rivals))
    assert sorted(response.status_code for response in responses) == [200, 401, 401, 401]


@pytest.mark.parametrize(
    "line", ["GET /v1/variants", "POST /v1/games", "GET /v1/games/x", "GET /v1/x"]
)
def test_an_unknown_token_is_refused_even_where_none_is_needed(api, line):
    response = api.request(*line.split(), headers=bearer("rf_unknown"))
    refused(response, 401, "unauthenticated")
    assert response.headers["WWW-Authenticate"] == "Bearer"
