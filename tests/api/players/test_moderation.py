import pytest

from rouge_forty import ids
from rouge_forty.features.players import changes
from tests.support.apps import moderate, overtaken_body
from tests.support.client import OPERATOR, bearer, invalid_field, ok, refused


def totals(api, seeds):
    return [ok(api.get("/v1/leaderboards/seeds", params={"seed": each}))["total"] for each in seeds]


def test_a_decision_changes_only_what_it_names(api):
    player = api.new_player(name="Rude")
    for body, expected in [
        ({}, ("Rude", False, False)),
        ({"hidden": True}, ("Rude", True, False)),
        ({"name": "Polite", "banned": True}, ("Polite", True, True)),
        ({"name": None, "hidden": False, "banned": None}, (None, False, True)),
    ]:
        decided = moderate(api, player, **body)
        assert (decided["name"], decided["hidden"], decided["banned"]) == expected
        assert ok(api.get("/v1/players/me", headers=bearer(player)))["name"] == decided["name"]


@pytest.mark.parametrize(("field", "value"), [("name", ""), ("banned", 1), ("erased", True)])
def test_bad_decisions(api, field, value):
    path = f"/v1/admin/players/{api.new_player()['id']}"
    assert invalid_field(api.patch(path, json={field: value}, headers=OPERATOR)) == field


def test_a_ban_stops_play_until_it_is_lifted(api):
    player = api.new_player()
    games = [api.new_game(player), api.new_game(player, challenge_id=api.new_challenge()["id"])]
    moderate(api, player, banned=True)
    for game in games:
        assert (
            "banned" in refused(api.submit(game, ["deal"], version=0), 403, "forbidden")["detail"]
        )
    assert len(api.every("/v1/games", bearer(player))) == 2
    moderate(api, player, banned=False)
    assert [api.play(game, ["deal"], version=0)["version"] for game in games] == [1, 1]


def test_a_ban_has_reached_every_board_by_its_reply(api, monkeypatch):
    monkeypatch.setattr(changes, "ROWS_AT_A_TIME", 2)
    player, seeds = api.new_player(), [ids.new_seed() for _ in range(6)]
    for seed in seeds:
        api.finish(api.new_game(player, seed=seed))
    moderate(api, player, banned=True)
    assert totals(api, seeds) == [0] * 6
    moderate(api, player, banned=False)
    assert totals(api, seeds) == [1] * 6


def test_a_renaming_that_a_ban_overtakes_is_refused(api, monkeypatch):
    player = api.new_player(name="Rude")
    content = overtaken_body(
        monkeypatch, {"name": "Ruder"}, lambda: moderate(api, player, name=None, banned=True)
    )
    refused(api.patch("/v1/players/me", content=content, headers=bearer(player)), 403, "forbidden")
