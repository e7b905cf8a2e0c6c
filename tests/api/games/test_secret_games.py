"""Ranked play, and the rules that every secret deal shares."""

from datetime import datetime, timedelta
from hashlib import sha256

import pytest

from rouge_forty.background import loops
from tests.support.client import Api, at_once, bearer, invalid_field, ok, refused
from tests.support.databases import sql
from tests.support.servers import serve_on_thread, wait_for


def ask_ranked(api, player, **body):
    return api.post("/v1/games", json={"mode": "ranked", **body}, headers=bearer(player))


def test_the_seed_is_committed_to_and_then_released(api):
    game = api.new_game(api.new_player(), mode="ranked")
    assert (game["seed"], api.read(game)["piles"]) == (None, game["piles"])
    lifetime = datetime.fromisoformat(game["expires_at"]) - datetime.fromisoformat(
        game["created_at"]
    )
    assert lifetime == timedelta(hours=24)
    refused(api.get(f"/v1/games/{game['id']}/record", headers=bearer(game)), 403, "still_secret")

    seed = api.finish(game)["seed"]
    assert len(bytes.fromhex(seed)) == 16
    assert sha256(seed.encode()).hexdigest() == game["commitment"]
    assert api.new_game(seed=seed)["piles"] == game["piles"]
    opening = api.read(game, at=0)
    assert (opening["seed"], opening["status"], opening["finished_at"]) == (seed, "playing", None)
    assert api.read(game, "/record")["seed"] == seed


def test_a_secret_game_needs_a_token_first_of_all(api):
    refused(api.post("/v1/games", json={"mode": "ranked", "seed": "1"}), 401, "unauthenticated")
    refused(api.post("/v1/games", json={"challenge_id": "x"}), 401, "unauthenticated")


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"seed": "1"}, "seed"),
        ({"deck": ["AS"]}, "deck"),
        ({"moves": ["deal"]}, "moves"),
        ({"challenge_id": "x"}, "mode"),
        ({"mode": "challenge"}, "mode"),
        ({"mode": "casual", "challenge_id": "x"}, "mode"),
    ],
)
def test_a_secret_deal_cannot_be_chosen(api, body, field):
    assert invalid_field(ask_ranked(api, api.new_player(), **body)) == field


def test_a_player_has_one_open_ranked_game_for_each_variant(api):
    player = api.new_player()
    responses = at_once(*[lambda: ask_ranked(api, player, moves=[])] * 8)
    assert sorted(response.status_code for response in responses) == [200] * 7 + [201]
    [game_id] = {response.json()["id"] for response in responses}
    assert ok(ask_ranked(api, player, variant="klondike"), 201)["id"] != game_id
    api.play({"id": game_id, "token": player["token"]}, ["resign"], version=0)
    assert ok(ask_ranked(api, player), 201)["id"] != game_id


def test_a_reveal_is_final_but_other_moves_are_not(api, known_deal):
    game = api.new_game(api.new_player(), mode="ranked")
    assert invalid_field(api.submit(game, ["deal"])) == "version"
    assert not api.play(game, ["deal"], version=0)["can_undo"]
    assert api.play(game, ["t1-a1"], version=1)["can_undo"]
    assert not api.play(game, ["undo"], version=2)["can_undo"]
    problem = refused(api.submit(game, ["undo"], version=3), 409, "illegal_move")
    assert problem["reason"] == "undo_past_reveal"


def test_a_batch_cannot_test_a_hidden_card(api, known_deal):
    game = api.new_game(api.new_player(), mode="ranked")
    # t8-t5 turns up QH, after which some of these moves are legal and some are not.
    followers = ["t5-t8", "t8-t1", "t8-a1", "deal", "undo", "resign"]
    [text] = {api.submit(game, ["t8-t5", move], version=0).text for move in followers}
    problem = refused(api.submit(game, ["t8-t5", "deal"], version=0), 409, "batch_past_reveal")
    assert (problem["index"], "QH" in text, api.read(game)["version"]) == (0, False, 0)


def test_a_game_expires_with_nobody_looking(own_api, database_url, time):
    game = own_api.new_game(own_api.new_player(), mode="ranked")
    own_api.play(game, ["deal"], version=0)
    time.advance(25 * 3600)
    results = wait_for(lambda: sql(database_url, "SELECT status, duration_ms FROM results"))
    assert results == [("expired", 24 * 3600 * 1000)]

    now = own_api.read(game)
    assert (now["status"], now["finished_at"], now["version"]) == ("expired", game["expires_at"], 2)
    last = own_api.read(game, "/history")["items"][-1]
    assert (last["move"], last["at"], last["transfers"]) == ("expire", game["expires_at"], [])
    assert own_api.read(game, "/record")["moves"] == ["deal"]
    assert own_api.play(game, ["deal"], version=0)["replayed"]


def test_the_deadline_holds_before_the_sweep_comes(database_url, time, monkeypatch):
    async def never(_):
        pass

    monkeypatch.setattr(loops, "_repeat", never)
    with serve_on_thread(database_url) as url, Api(url) as api:
        player = api.new_player()
        game = api.new_game(player, mode="ranked")
        other = api.new_game(player, mode="ranked", variant="klondike")
        time.advance(24 * 3600 - 0.001)
        api.play(game, ["deal"], version=0)
        time.advance(0.001)
        for move in ("deal", "resign"):
            refused(api.submit(game, [move], version=1), 409, "game_over")
        assert sql(database_url, "SELECT * FROM results") == []
        assert ok(ask_ranked(api, player), 201)["id"] != game["id"]
        assert api.read(other)["status"] == "expired"
