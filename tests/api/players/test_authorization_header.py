import pytest

from tests.support.apps import new_app
from tests.support.client import OPERATOR, bearer, ok, refused

BASIC = ("Authorization", "Basic dXNlcjpwYXNz")


def test_a_basic_login_is_the_proxys_and_is_ignored(api):
    ok(api.get("/v1/variants", headers=[BASIC]))
    assert ok(api.post("/v1/games", headers=[BASIC]), 201)["token"]
    without = refused(api.get("/v1/players/me"), 401, "unauthenticated")
    assert refused(api.get("/v1/players/me", headers=[BASIC]), 401, "unauthenticated") == without


def test_a_token_is_found_beside_a_basic_login(api):
    player = api.new_player()
    [token] = bearer(player).items()
    for headers in ([BASIC, token], [token, BASIC]):
        assert ok(api.get("/v1/players/me", headers=headers))["id"] == player["id"]


@pytest.mark.parametrize("header", ["{}", "Token {}", "Digest {}", "Bearer: {}", "Bearer", ""])
def test_any_other_scheme_is_refused(api, header):
    headers = {"Authorization": header.format(api.new_player()["token"])}
    problem = refused(api.get("/v1/variants", headers=headers), 401, "unauthenticated")
    assert "Authorization: Bearer TOKEN" in problem["detail"]


def test_a_token_of_the_wrong_kind_is_told_whose_is_needed(api):
    game, app = api.new_game(), bearer(new_app(api))
    move = f"POST /v1/games/{game['id']}/resign"
    for line, body, headers, words in [
        ("GET /v1/players/me", None, OPERATOR, "a player's token, not the operator's"),
        ("POST /v1/games", {"mode": "ranked"}, OPERATOR, "a player's token, not the operator's"),
        (move, None, OPERATOR, "player's token, not the operator's"),
        ("GET /v1/players/me", None, app, "a player's token, not an app key"),
        (move, None, app, "a player's token, not an app key"),
        ("GET /v1/app/players", None, OPERATOR, "an app key, not the operator's"),
        ("GET /v1/app/players", None, bearer(game), "an app key, not a player's"),
        ("GET /v1/admin/apps", None, app, "the operator's, not an app's"),
    ]:
        assert words in api.request(*line.split(), json=body, headers=headers).json()["detail"]
