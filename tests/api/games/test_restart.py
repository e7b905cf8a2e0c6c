import pytest

from rouge_forty.rules import shuffle
from tests.support.client import Api, at_once, bearer, invalid_field, ok, refused
from tests.support.databases import sql
from tests.support.servers import serve_on_thread


def restart(api, game, key=None, player=None, **body):
    headers = bearer(player or game) | ({"Idempotency-Key": key} if key else {})
    return api.post(f"/v1/games/{game['id']}/restart", json=body, headers=headers)


def test_it_resigns_the_game_and_deals_the_same_cards(api):
    game = api.new_game(variant="klondike")
    api.play(game, ["deal"])
    reply = restart(api, game, version=1)
    new = ok(reply, 201)
    assert reply.headers["Location"] == f"/v1/games/{new['id']}"
    own = {"id": game["id"], "created_at": game["created_at"], "token": game["token"]}
    assert (new | own, new["token"]) == (game, None)
    assert api.read(game, "/record")["moves"] == ["deal", "resign"]
    [result] = api.every("/v1/results", player_id=game["player"]["id"], mode="casual")
    assert (result["game_id"], result["status"]) == (game["id"], "resigned")
    assert api.play(new | {"token": game["token"]}, ["deal"])["version"] == 1


@pytest.mark.parametrize(
    "body", [{"deck": shuffle("7", 2)}, {"seed": "7", "moves": ["deal", "resign"]}]
)
def test_an_import_stays_one_and_a_finished_game_stays_as_it_is(api, body):
    game = api.new_game(**body)
    new = ok(restart(api, game), 201)
    assert (new["mode"], new["seed"], new["version"]) == ("imported", game["seed"], 0)
    assert new["piles"] == api.read(game, at=0)["piles"]
    assert api.read(game)["version"] == max(game["version"], 1)


def test_the_difficulty_is_kept(api, shared_database):
    game = api.new_game()
    sql(shared_database, "UPDATE games SET difficulty = 'hard' WHERE id = :id", id=game["id"])
    assert ok(restart(api, game), 201)["difficulty"] == "hard"


def test_a_secret_deal_is_restarted_as_a_casual_game_once_its_seed_is_released(own_api, time):
    player = own_api.new_player()
    ranked = own_api.new_game(player, mode="ranked")
    attempt = own_api.new_game(player, challenge_id=own_api.new_challenge()["id"])
    own_api.finish(attempt)
    for game in (ranked, attempt):
        refused(restart(own_api, game, version=0), 403, "still_secret")
    assert own_api.read(ranked)["status"] == "playing"
    time.advance(40 * 86_400)
    for game in (ranked, attempt):
        new = ok(restart(own_api, game), 201)
        assert (new["mode"], new["piles"]) == ("casual", game["piles"])
        assert new["commitment"] is new["challenge_id"] is new["expires_at"] is None
    assert own_api.read(ranked)["status"] == "expired"


def test_a_refusal_changes_nothing(api):
    game = api.new_game()
    api.play(game, ["deal"])
    assert refused(restart(api, game, version=0), 409, "version_conflict")["current_version"] == 1
    refused(restart(api, game, player=api.new_player()), 403, "forbidden")
    refused(restart(api, game | {"id": "game_none"}), 404, "not_found")
    assert [each["status"] for each in api.every("/v1/games", bearer(game))] == ["playing"]


def test_a_key_makes_one_game_and_is_for_one_game(api):
    game = api.new_game()
    replies = at_once(*[lambda: restart(api, game, "k", version=0)] * 6)
    assert len({ok(reply, 201)["id"] for reply in replies}) == 1
    other = api.new_game(game)
    assert invalid_field(restart(api, other, "k", version=0)) == "Idempotency-Key"
    assert len(api.every("/v1/games", bearer(game))) == 3


def test_it_spends_as_a_creation_does(database_url):
    with serve_on_thread(database_url, rate_limit="2/hour") as url, Api(url) as api:
        game = api.new_game()
        new = ok(restart(api, game), 201)
        refused(restart(api, new, player=game), 429, "rate_limited")
        assert api.read(new)["status"] == "playing"
