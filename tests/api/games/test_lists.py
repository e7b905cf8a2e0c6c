"""A player's games and records."""

import pytest

from rouge_forty.features.games import records
from rouge_forty.store import history
from tests.support.client import bearer, invalid_field, ok, refused

pytestmark = pytest.mark.sql


def listed(api, player, **params):
    return [game["id"] for game in api.every("/v1/games", bearer(player), limit=2, **params)]


def test_filters_combine_and_page_in_order(api):
    player = api.new_player()
    bodies = [{"seed": "a"}, {"variant": "klondike"}, {"seed": "a", "moves": ["resign"]}] * 3
    games = [api.new_game(player, **body) for body in [*bodies, {"mode": "ranked"}]][::-1]

    def having(**wanted):
        return [g["id"] for g in games if all(g[name] in wanted[name] for name in wanted)]

    for params in (
        {"status": ["playing"]},
        {"variant": ["rouge-forty"]},
        {"mode": ["imported", "ranked"]},
        {"mode": ["casual", "casual"], "variant": ["klondike"], "status": ["playing"]},
        {"seed": ["a"]},
        {"seed": ["a"], "mode": ["imported"], "status": ["resigned"], "variant": ["rouge-forty"]},
    ):
        assert listed(api, player, **params) == having(**params) != []
    assert listed(api, player, status="won") == listed(api, player, seed="A") == []
    assert listed(api, player, seed=" a ") == having(seed=["a"])
    assert invalid_field(api.get("/v1/games?seed=", headers=bearer(player))) == "seed"


def test_a_secret_seed_matches_and_is_exported_only_once_it_is_released(own_api, known_deal, time):
    api, player = own_api, own_api.new_player()
    challenge = api.new_challenge()
    attempt = api.new_game(player, challenge_id=challenge["id"])
    time.advance(1)
    ranked = api.new_game(player, mode="ranked")

    def released():
        exported = [each["game_id"] for each in api.every("/v1/records", bearer(player))]
        assert listed(api, player, seed="42") == exported[::-1]
        return exported

    assert listed(api, player, challenge_id=challenge["id"]) == [attempt["id"]]
    assert released() == []
    api.finish(attempt)
    api.finish(ranked)
    assert released() == [ranked["id"]]
    time.advance(26 * 3600)
    assert ok(api.get(f"/v1/challenges/{challenge['id']}"))["seed"] == "42"
    assert released() == [attempt["id"], ranked["id"]]


def test_records_come_oldest_first_in_pages_that_end_early(api, monkeypatch):
    monkeypatch.setattr(records, "MOVES_A_PAGE", 5)
    player = api.new_player()
    lines = [["deal"] * 6, ["deal", "undo"], ["deal", "resign"], ["deal", "deal"], []]
    games = [api.new_game(player, seed="42", moves=moves) for moves in lines]
    pages, cursor = [], {}
    while cursor is not None:
        page = ok(api.get("/v1/records", params=cursor, headers=bearer(player)))
        pages.append(page["items"])
        cursor = page["next_cursor"] and {"cursor": page["next_cursor"]}
    assert [len(page) for page in pages] == [1, 2, 2]
    shared = ("mode", "status", "created_at", "finished_at")
    assert [item for page in pages for item in page] == [
        {"game_id": g["id"], "record": api.read(g, "/record")} | {name: g[name] for name in shared}
        for g in games
    ]
    assert api.every("/v1/records", bearer(api.new_player())) == []


def test_a_game_deleted_while_it_is_read_is_gone_and_not_empty(api, monkeypatch):
    game = api.new_game(seed="42", moves=["deal"])
    monkeypatch.setattr(history, "moves", lambda *_: [])
    monkeypatch.setattr(history, "entries", lambda *_: [])
    for suffix in ("/record", "/history", "?at=0"):
        refused(api.get(f"/v1/games/{game['id']}{suffix}"), 404, "not_found")


def test_legal_moves_of_a_past_version(api):
    game = api.new_game(seed="42")
    api.play(game, ["deal", "resign"])
    assert api.read(game, "/legal-moves", at=0) == {
        "version": 0,
        "legal_moves": game["legal_moves"],
    }
    assert invalid_field(api.get(f"/v1/games/{game['id']}/legal-moves?at=3")) == "at"
