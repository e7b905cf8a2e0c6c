import json

import pytest

from rouge_forty.rules import VARIANT_IDS, shuffle
from tests.support.client import bearer, invalid_field, ok, refused
from tests.support.databases import sql
from tests.support.vectors import POSITIONS, WIN_42, label


def test_a_newcomer_gets_a_game_and_a_token(api):
    response = api.post("/v1/games")
    game = ok(response, 201)
    assert ok(api.get(response.headers["Location"])) | {"token": game["token"]} == game
    assert (game["variant"], game["mode"], game["version"]) == ("rouge-forty", "casual", 0)
    assert ok(api.get("/v1/players/me", headers=bearer(game)))["id"] == game["player"]["id"]
    assert api.new_game(seed=game["seed"])["piles"] == game["piles"]
    assert api.new_game()["seed"] != game["seed"]


def test_a_known_player_gets_no_new_token(api):
    player = api.new_player(name="Zoë")
    game = ok(api.post("/v1/games", headers=bearer(player)), 201)
    assert (game["token"], game["player"]) == (
        None,
        {"id": player["id"], "name": "Zoë", "bot": False, "external_id": None},
    )


def test_null_and_empty_moves_mean_absent(api):
    nulls = dict.fromkeys(["variant", "seed", "deck", "record_version", "mode"])
    assert api.new_game(**nulls, moves=[])["mode"] == "casual"


@pytest.mark.parametrize("vector", POSITIONS, ids=label)
def test_position_vectors(api, vector):
    game = api.read(
        api.new_game(variant=vector["variant"], seed=vector["seed"], moves=vector["after"])
    )
    piles = {pile["id"]: [pile["face_down"], " ".join(pile["cards"])] for pile in game["piles"]}
    assert piles == vector["piles"]
    assert {legal["move"]: legal["count"] for legal in game["legal_moves"]} == vector["legal"]


def test_a_huge_number_is_the_same_seed_as_its_text(api):
    number, text = api.new_game(seed=9007199254740993), api.new_game(seed="9007199254740993")
    assert (number["seed"], number["piles"]) == ("9007199254740993", text["piles"])


@pytest.mark.parametrize(
    ("seed", "status"),
    [
        ("NaN", 400),
        ("1e999", 422),
        ("true", 422),
        ("4.5", 422),
        ('"a\\u0000"', 422),
        ('"\\ud83d"', 400),
    ],
)
def test_bad_seeds(api, seed, status):
    assert api.post("/v1/games", content=f'{{"seed": {seed}}}').json()["status"] == status


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"sead": "42"}, "sead"),
        ({"variant": "snap"}, "variant"),
        ({"seed": "1", "deck": shuffle("1")}, "deck"),
        ({"deck": []}, "deck"),
        ({"deck": ["AC", "1X"]}, "deck[1]"),
        ({"mode": "imported"}, "mode"),
        ({"mode": "casual", "seed": "1", "moves": ["deal"]}, "mode"),
        ({"moves": ["deal", "t1-t11"]}, "moves[1]"),
        ({"moves": "deal expire"}, "moves[1]"),
        ({"record_version": True}, "record_version"),
    ],
)
def test_invalid_bodies_name_their_field(api, body, field):
    assert invalid_field(api.post("/v1/games", json=body)) == field


def test_a_newer_record_is_refused_by_its_version(api):
    response = api.post("/v1/games", json={"record_version": 2, "seed": "1"})
    assert "not version 2" in refused(response, 422, "invalid_request")["detail"]


def test_a_wrong_deck_is_refused_with_its_cards_named(api):
    response = api.post("/v1/games", json={"deck": ["KS", *shuffle("42")[1:]]})
    assert "missing: JH; surplus: KS" in refused(response, 422, "invalid_request")["detail"]


def test_a_custom_deck_is_imported_and_exported(api):
    typed = ",\r\n".join(shuffle("42")).lower().replace("t", "10")
    game = api.new_game(deck=typed)
    assert (game["mode"], game["seed"]) == ("imported", None)
    assert game["piles"] == api.new_game(seed="42")["piles"]
    assert api.read(game, "/record")["deck"] == list(shuffle("42"))


@pytest.mark.parametrize("variant", VARIANT_IDS)
def test_a_record_imports_as_the_same_game(api, variant):
    game = api.new_game(variant=variant.upper())
    move = game["legal_moves"][-1]["move"] if game["legal_moves"] else None
    moves = [move, "undo", move, "resign"] if move else ["resign"]
    api.play(game, moves)
    record = api.read(game, "/record")
    assert record == {
        "record_version": 1,
        "variant": variant,
        "seed": game["seed"],
        "deck": None,
        "moves": moves,
    }
    original, copy = api.read(game), api.new_game(**record)
    for field in ("status", "version", "move_count", "undo_count", "piles"):
        assert copy[field] == original[field]
    assert (copy["mode"], api.read(copy, "/record")) == ("imported", record)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_saved_on_windows_imports(api, encoding):
    text = json.dumps({"seed": "Noël", "moves": ["deal"]}, indent=4, ensure_ascii=False)
    game = ok(api.post("/v1/games", content=text.replace("\n", "\r\n").encode(encoding)), 201)
    assert (game["seed"], game["version"]) == ("Noël", 1)


def test_an_imported_win_has_one_result(api, shared_database):
    game = api.new_game(seed="42", moves=WIN_42)
    assert (game["status"], game["finished_at"]) == ("won", game["created_at"])
    query = "SELECT mode, status, score FROM results WHERE game_id = :id"
    assert sql(shared_database, query, id=game["id"]) == [("imported", "won", 104)]


def test_a_refused_import_leaves_neither_game_nor_guest(own_api, database_url):
    response = own_api.post("/v1/games", json={"seed": "42", "moves": "t6-a1 t9-t5"})
    problem = refused(response, 409, "illegal_move")
    assert (problem["index"], problem["reason"]) == (1, "wrong_rank")
    assert sql(database_url, "SELECT id FROM players UNION SELECT id FROM games") == []
