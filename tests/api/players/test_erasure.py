import json

import pytest
from sqlalchemy import inspect

from rouge_forty.features.players import changes
from rouge_forty.rules import shuffle
from rouge_forty.settings import parse_database_url
from rouge_forty.store.engine import maintenance
from tests.support.apps import (
    erase,
    is_known,
    new_app,
    new_token,
    no_content,
    overtaken_body,
    sign_in,
    wait_until_settled,
)
from tests.support.client import OPERATOR, at_once, bearer, ok, refused
from tests.support.commands import succeeds
from tests.support.receiver import Receiver
from tests.support.streams import stream

pytestmark = pytest.mark.sql

EVERY_MODE = ["casual", "imported", "ranked", "challenge"]


def dump(database_url):
    """Every row of every table that the database has, whether or not the code knows of it."""
    with maintenance.opened(parse_database_url(database_url), "read") as connection:
        return "\n".join(
            f"{table}: {row}"
            for table in inspect(connection).get_table_names()
            for row in map(tuple, connection.exec_driver_sql(f"SELECT * FROM {table}"))
        )


def play_everything(api, player):
    """Finished and unfinished games of every mode, and contests, with `typed` in all their text."""
    challenge = api.new_challenge(player, name="typed challenge")
    series = {"name": "typed tournament", "rounds": 2}
    tournament = ok(api.post("/v1/tournaments", json=series, headers=bearer(player)), 201)
    rounds = api.every(f"/v1/tournaments/{tournament['id']}/rounds")
    deals = {
        "casual": [{"seed": "typed seed"}, {"seed": "typed too"}],
        "imported": [{"seed": "typed import", "moves": ["deal"]}, {"deck": list(shuffle("1", 2))}],
        "ranked": [{"mode": "ranked"}] * 2,
        "challenge": [{"challenge_id": each["id"]} for each in (rounds[0], challenge)],
    }
    games = {
        mode: [api.finish(api.new_game(player, **ended)), api.new_game(player, **in_play)]
        for mode, (ended, in_play) in deals.items()
    }
    headers = bearer(player) | {"Idempotency-Key": "typed key"}
    ok(api.post("/v1/games", json={"seed": "typed again"}, headers=headers), 201)
    boards = [
        "/v1/leaderboards/seeds?seed=typed seed",
        f"/v1/leaderboards/ranked?player_id={player['id']}",
        f"/v1/leaderboards/challenges/{rounds[0]['id']}",
        f"/v1/leaderboards/tournaments/{tournament['id']}",
    ]
    contests = [f"/v1/challenges/{each['id']}" for each in (challenge, *rounds)]
    return games, boards, [*contests, f"/v1/tournaments/{tournament['id']}"]


@pytest.fixture(autouse=True)
def tiny_steps(monkeypatch):
    """So that a few rows take several steps."""
    monkeypatch.setattr(changes, "ROWS_AT_A_TIME", 1)


@pytest.mark.ci
@pytest.mark.parametrize("by", ["themselves", "their app", "the operator"])
def test_an_erased_player_leaves_a_bare_id(own_api, database_url, by):
    api, app = own_api, new_app(own_api)
    player = api.new_player(name="typed name")
    second = new_token(api, player, label="typed label")
    if by != "themselves":
        player = sign_in(api, app, "typed id", guest_token=player["token"])
        second = sign_in(api, app, "typed id")
    games, boards, contests = play_everything(api, player)
    assert [ok(api.get(board))["total"] for board in boards] == [1] * 4
    assert all(f"typed {each}" in dump(database_url) for each in ("name", "seed", "tournament"))

    path, headers = {
        "themselves": ("/v1/players/me", bearer(player)),
        "their app": (f"/v1/app/players/{player['id']}", bearer(app)),
        "the operator": (f"/v1/admin/players/{player['id']}", OPERATOR),
    }[by]
    no_content(api.delete(path, headers=headers))

    def check_replies():
        assert not any(is_known(api, each) for each in (player, second))
        assert [ok(api.get(board))["total"] for board in boards] == [0] * 4
        assert [ok(api.get(contest))["name"] for contest in contests] == [None] * 4
        assert ok(api.get(f"/v1/players/{player['id']}", headers=OPERATOR)) == {
            **dict.fromkeys(("name", "external_id", "app_id")),
            **{field: player[field] for field in ("id", "bot", "created_at")},
            "listed": False,
            "erased": True,
            "stats": [],
        }
        feed = api.every("/v1/results", OPERATOR, mode=EVERY_MODE)
        assert {(each["player"]["name"], each["player"]["external_id"]) for each in feed} == {
            (None, None)
        }
        return feed

    check_replies()
    wait_until_settled(database_url)
    kept = [game["id"] for mode in ("ranked", "challenge") for game in games[mode]]
    assert sorted(result["game_id"] for result in check_replies()) == sorted(kept)
    for game in (*games["casual"], *games["imported"]):
        refused(api.get(f"/v1/games/{game['id']}"), 404, "not_found")
    assert [api.read(game, "/record")["moves"] for game in games["ranked"]] == [["resign"]] * 2
    assert "typed" not in dump(database_url)
    assert b"typed".hex() not in dump(database_url)
    api.finish(api.new_game(api.new_player(), challenge_id=contests[0].rpartition("/")[2]))
    if by == "themselves":
        succeeds("check", database_url=database_url)


def test_nothing_more_can_be_done_to_an_erased_player(api):
    app = new_app(api)
    user = sign_in(api, app, "1")
    erase(api, user)
    for side, headers in (("admin", OPERATOR), ("app", bearer(app))):
        path = f"/v1/{side}/players/{user['id']}"
        refused(api.patch(path, json={"name": "Ann"}, headers=headers), 404, "not_found")
        refused(api.delete(path, headers=headers), 404, "not_found")


def test_others_on_the_same_seed_keep_their_games_and_places(own_api, database_url):
    api, leaver, stayer = own_api, own_api.new_player(), own_api.new_player()
    games = [api.finish(api.new_game(each, seed="42")) for each in (leaver, stayer)]
    erase(api, leaver)
    wait_until_settled(database_url)
    [row] = api.every("/v1/leaderboards/seeds", seed="42")
    assert (row["rank"], row["game_id"]) == (1, games[1]["id"])
    assert ok(api.get("/v1/players/me", headers=bearer(stayer)))["stats"][0]["played"] == 1


def test_a_follower_of_the_feed_misses_nothing(own_api, database_url):
    api, leaver = own_api, own_api.new_player()
    api.finish(api.new_game(leaver))
    page = ok(api.get("/v1/results", params={"mode": "casual"}))
    erase(api, leaver)
    wait_until_settled(database_url)
    game = api.finish(api.new_game())
    [result] = api.every("/v1/results", mode="casual", cursor=page["next_cursor"])
    assert result["game_id"] == game["id"]


def test_an_erasure_is_announced_once(own_api):
    api, app = own_api, new_app(own_api)
    first, second = sign_in(api, app, "1"), sign_in(api, app, "2")
    with Receiver() as receiver:
        wanted = {"url": receiver.url, "events": ["player.deleted"], "app_id": app["id"]}
        ok(api.post("/v1/admin/webhooks", json=wanted, headers=OPERATOR), 201)
        path = f"/v1/app/players/{first['id']}"
        racing = at_once(*[lambda: api.delete(path, headers=bearer(app))] * 3)
        assert sorted(response.status_code for response in racing) == [204, 404, 404]
        erase(api, api.new_player())
        erase(api, second)
        assert [json.loads(post.body)["data"] for post in receiver.wait_for_posts(2)] == [
            {"id": each["id"], "app_id": app["id"]} for each in (first, second)
        ]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/v1/games", {"seed": "typed"}),
        ("/v1/games", {"mode": "ranked"}),
        ("/v1/challenges", {"name": "typed"}),
        ("/v1/tournaments", {"name": "typed"}),
        ("/v1/players/me/tokens", {"label": "typed"}),
    ],
)
def test_a_request_that_an_erasure_overtakes_stores_nothing(api, monkeypatch, path, body):
    player = api.new_player()
    content = overtaken_body(monkeypatch, body, lambda: erase(api, player))
    refused(api.post(path, content=content, headers=bearer(player)), 401, "unauthenticated")


def test_a_watcher_of_a_deleted_game_is_let_go(api):
    game = api.new_game()
    with stream(api, f"/v1/games/{game['id']}/events") as events:
        next(events)
        erase(api, game["player"])
        assert next(events, None) is None
