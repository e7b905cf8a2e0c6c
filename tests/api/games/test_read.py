import pytest

from rouge_forty.rules import VARIANT_IDS
from tests.support.boards import animate
from tests.support.client import bearer, invalid_field, ok, refused
from tests.support.vectors import WIN_42


def test_the_history_animates_through_every_past_position(api):
    game = api.new_game(seed="42")
    moves = [*WIN_42[:40], *["undo"] * 25, "deal", "resign"]
    applied = api.play(game, moves)["applied"]
    history = api.every(f"/v1/games/{game['id']}/history", limit=7)
    assert history == applied
    assert [(each["version"], each["move"]) for each in history] == list(enumerate(moves, 1))
    piles = game["piles"]
    for entry in history:
        piles = animate(piles, entry)
        assert api.read(game, at=entry["version"])["piles"] == piles


def test_a_past_version_is_the_game_as_it_stood(api):
    game = api.new_game(seed="42")
    seen = [api.read(game)]
    for move in ("t6-a1", "undo", "deal", "resign"):
        api.play(game, [move])
        seen.append(api.read(game))
    assert [api.read(game, at=version) for version in range(5)] == seen
    assert [each["status"] for each in seen[-2:]] == ["playing", "resigned"]


def test_an_etag_holds_until_anything_in_the_body_changes(api):
    game = api.new_game()
    url = f"/v1/games/{game['id']}"

    def status(etag):
        return api.get(url, headers={"If-None-Match": etag}).status_code

    etag = api.get(url).headers["ETag"]
    assert [status(etag), status(f'"other", W/{etag}'), status('"other"')] == [304, 304, 200]
    ok(api.patch("/v1/players/me", json={"name": "Ann"}, headers=bearer(game)))
    assert status(etag) == 200


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("?at=1", "at"),
        ("?at=-1", "at"),
        (f"?at={2**63}", "at"),
        (f"/history?cursor={2**63}", "cursor"),
        ("/history?cursor=%00", "cursor"),
        ("/history?limit=0", "limit"),
        ("/history?limit=501", "limit"),
    ],
)
def test_bad_parameters(api, path, field):
    assert invalid_field(api.get(f"/v1/games/{api.new_game()['id']}{path}")) == field


@pytest.mark.parametrize("id", ["nope", "%00", "%ED%A0%BD", "g_" + "a" * 24])
@pytest.mark.parametrize("path", ["games/{}", "games/{}/history", "games/{}/record", "players/{}"])
def test_unknown_ids(api, path, id):
    refused(api.get("/v1/" + path.format(id)), 404, "not_found")


def test_a_player_lists_their_own_games_newest_first(api):
    player = api.new_player()
    bodies = [{}, {"variant": "rouge-et-noir"}, {"moves": ["resign"]}, {}, {}]
    ids = [api.new_game(player, **body)["id"] for body in bodies]
    api.new_game()

    def listed(**params):
        return [game["id"] for game in api.every("/v1/games", bearer(player), **params)]

    assert listed(limit=2) == ids[::-1]
    assert listed(variant=" Rouge-Et-Noir") == [ids[1]]
    assert listed(status="resigned") == listed(mode="imported") == [ids[2]]
    assert ok(api.get("/v1/games?limit=5", headers=bearer(player)))["next_cursor"] is None
    refused(api.get("/v1/games"), 401, "unauthenticated")
    for query in ("status=lost", f"cursor={2**63}", f"cursor={2**63}.{ids[0]}"):
        response = api.get(f"/v1/games?{query}", headers=bearer(player))
        assert invalid_field(response) == query.split("=")[0]


def test_variants_describe_the_piles_of_their_games(api):
    variants = api.every("/v1/variants", limit=2)
    assert tuple(variant["id"] for variant in variants) == VARIANT_IDS
    for variant in variants:
        places, piles = variant["piles"], api.new_game(variant=variant["id"])["piles"]
        assert [(p["id"], p["kind"]) for p in places] == [(p["id"], p["kind"]) for p in piles]
        assert len({(place["row"], place["column"]) for place in places}) == len(places)
        cards = sum(pile["face_down"] + len(pile["cards"]) for pile in piles)
        assert cards == variant["winning_score"]
