"""An app's own bans, and what tells it that a player is off the boards."""

from itertools import product

from tests.support.apps import erase, moderate, moderate_user, new_app, overtaken_body, sign_in
from tests.support.client import bearer, ok, refused
from tests.support.contests import enter, new_tournament
from tests.support.leaderboards import RANKED


def test_an_apps_ban_stops_every_write_and_no_read(api):
    app = new_app(api, public=True)
    eve, tournament = sign_in(api, app, "eve", name="Eve"), new_tournament(api, app)
    games = [api.new_game(eve), api.new_game(eve, mode="ranked")]
    banned = moderate_user(api, app, eve, banned=True)
    assert (banned["banned"], banned["hidden"], banned["name"]) == (True, False, "Eve")
    again = sign_in(api, app, "eve")
    assert (again["id"], again["may_play"], again["listed"]) == (eve["id"], False, False)
    for reply in (
        *(api.submit(game, ["deal"], version=0) for game in games),
        enter(api, again, tournament),
        *(api.post(path, headers=bearer(again)) for path in ("/v1/games", "/v1/challenges")),
    ):
        assert "banned" in refused(reply, 403, "forbidden")["detail"]
    assert len(api.every("/v1/games", bearer(again))) == 2
    assert len(api.every("/v1/records", bearer(again))) == 1
    assert ok(api.get(f"/v1/players/{eve['id']}"))["name"] is None
    assert moderate_user(api, app, eve, banned=False)["may_play"]
    assert api.play(games[1], ["deal"], version=0)["version"] == 1


def test_the_two_bans_are_apart_and_everything_agrees_on_who_is_listed(api):
    app = new_app(api)
    user = sign_in(api, app, "1")
    api.ranked_game(user)
    for by_app, by_operator in product([{}, {"hidden": True}, {"banned": True}], repeat=2):
        lifted = {"hidden": False, "banned": False}
        decided = moderate(api, user, **lifted | by_operator)
        shown = moderate_user(api, app, user, **lifted | by_app)
        assert {name: shown[name] for name in lifted} == lifted | by_app
        assert {name: decided[name] for name in lifted} == lifted | by_operator
        signed_in = sign_in(api, app, "1")
        assert shown["may_play"] is signed_in["may_play"] is ("banned" not in by_app | by_operator)
        told = [
            *(shown, signed_in, moderate(api, user), ok(api.get(f"/v1/players/{user['id']}"))),
            *api.every("/v1/app/players", bearer(app)),
            *api.every("/v1/results", player_id=user["id"]),
        ]
        is_on_the_board = bool(api.every(RANKED, player_id=user["id"]))
        assert [each["listed"] for each in told] == [is_on_the_board] * 6
        assert is_on_the_board is not bool(by_app or by_operator)


def test_an_erased_player_is_not_listed(api):
    player = api.new_player()
    api.ranked_game(player)
    assert player["listed"]
    erase(api, player)
    [result] = api.every("/v1/results", player_id=player["id"])
    assert result["listed"] is ok(api.get(f"/v1/players/{player['id']}"))["listed"] is False


def test_a_request_that_an_apps_ban_overtakes_is_refused(api, monkeypatch):
    app = new_app(api)
    user = sign_in(api, app, "1")
    content = overtaken_body(
        monkeypatch, {"mode": "ranked"}, lambda: moderate_user(api, app, user, banned=True)
    )
    refused(api.post("/v1/games", content=content, headers=bearer(user)), 403, "forbidden")
