"""What one server is told about a player holds on another at once."""

import pytest

from tests.support.apps import (
    erase,
    new_app,
    new_token,
    no_content,
    sign_in,
    try_sign_in,
    wait_until_settled,
)
from tests.support.client import ADMIN_TOKEN, OPERATOR, Api, at_once, bearer, ok, refused
from tests.support.databases import sql
from tests.support.servers import ServerProcess
from tests.support.streams import stream

pytestmark = pytest.mark.ci


@pytest.fixture(scope="module")
def other(shared_database):
    """A client of a second process on the database that `api` serves."""
    with ServerProcess(shared_database, admin_token=ADMIN_TOKEN) as server, Api(server.url) as api:
        yield api


@pytest.mark.parametrize("how", ["ended", "replaced", "signed in", "erased", "expired"])
def test_an_ended_token_stops_moves_and_private_streams(api, other, shared_database, how):
    player = api.new_player()
    token = new_token(api, player, expires_in=3600)
    game = other.new_game(token, challenge_id=api.new_challenge()["id"])
    other.play(game, ["deal"], version=0)
    with stream(other, f"/v1/games/{game['id']}/events", bearer(token)) as events:
        next(events)
        if how == "ended":
            no_content(api.delete(f"/v1/players/me/tokens/{token['id']}", headers=bearer(player)))
        elif how == "replaced":
            player = ok(api.post("/v1/players/me/token", headers=bearer(player)))
        elif how == "signed in":
            player = sign_in(api, new_app(api), "1", guest_token=player["token"])
        elif how == "erased":
            erase(api, player)
        else:
            sql(shared_database, "UPDATE tokens SET expires_at = 1 WHERE id = :id", id=token["id"])
        refused(other.submit(game, ["deal"], version=1), 401, "unauthenticated")
        if how != "erased":
            api.play({**game, "token": player["token"]}, ["deal"], version=1)
        assert next(events, None) is None


def test_a_replaced_key_stops_the_stream_that_names_its_users(api, other):
    app = new_app(api)
    user = sign_in(api, app, "1")
    with stream(other, "/v1/results/events", bearer(app), app_id=app["id"]) as events:
        ok(api.post(f"/v1/admin/apps/{app['id']}/key", headers=OPERATOR))
        refused(try_sign_in(other, app, "1"), 401, "unauthenticated")
        api.ranked_game(user)
        assert next(events, None) is None


def test_racing_first_sign_ins_make_one_player(api, other):
    app = new_app(api)
    for user in range(5):
        racing = at_once(*(lambda s=s, n=user: try_sign_in(s, app, n) for s in (api, other) * 2))
        assert sorted(response.status_code for response in racing) == [200, 200, 200, 201]
    assert len(api.every("/v1/app/players", bearer(app))) == 5


def test_a_link_code_is_good_once(api, other):
    code = ok(api.post("/v1/players/me/link-code", headers=bearer(api.new_player())), 201)["code"]
    racing = at_once(
        *(lambda s=s: s.post("/v1/players/link", json={"code": code}) for s in (api, other) * 2)
    )
    assert sorted(response.status_code for response in racing) == [201, 404, 404, 404]


def test_a_player_can_change_while_another_server_stores_their_games(api, other, shared_database):
    def play(guest):
        for _ in range(20):
            body = {"seed": "42", "moves": ["resign"]}
            response = other.post("/v1/games", json=body, headers=bearer(guest))
            assert response.status_code in (201, 401), response.text

    app, guests = new_app(api), [api.new_player() for _ in range(6)]
    at_once(
        *(lambda each=each: play(each) for each in guests * 2),
        *(lambda each=each: erase(api, each) for each in guests[:3]),
        *(lambda g=g: sign_in(api, app, g["id"], guest_token=g["token"]) for g in guests[3:]),
    )
    wait_until_settled(shared_database)
    erased = [each["id"] for each in guests[:3]]
    assert api.every("/v1/results", mode="imported", player_id=erased) == []
