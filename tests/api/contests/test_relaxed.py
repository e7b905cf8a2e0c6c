"""Contests with undo and hints."""

from functools import partial

import pytest

from rouge_forty import ids, solver
from rouge_forty.cli.databases import find_faults
from rouge_forty.rules import deal
from rouge_forty.rules.view import remember
from rouge_forty.settings import parse_database_url
from rouge_forty.solver.playout import hinted_moves
from tests.support.apps import new_app, sign_in
from tests.support.client import bearer, ok, refused
from tests.support.contests import attempt, enter, join, new_series, new_tournament, play_today


def ask(api, caller, game, question):
    return api.get(f"/v1/games/{game['id']}/{question}", headers=bearer(caller))


@pytest.mark.parametrize("kind", ["challenge", "tournament", "series"])
def test_undo_and_hints_are_open_and_the_deal_is_not(api, kind):
    app = new_app(api)
    user, other = sign_in(api, app, "ann"), sign_in(api, app, "bob")
    contest, start = {
        "challenge": (api.new_challenge, join),
        "tournament": (partial(new_tournament, api, rounds=1), enter),
        "series": (partial(new_series, api), play_today),
    }[kind]
    assert contest(app)["relaxed"] is False
    relaxed = contest(app, relaxed=True)
    game = ok(start(api, user, relaxed), 201) | {"token": user["token"]}
    assert (relaxed["relaxed"], game["relaxed"], game["seed"]) == (True, True, None)
    assert ok(ask(api, user, game, "hint"))["moves"]
    refused(ask(api, other, game, "hint"), 403, "still_secret")
    refused(api.submit(game, ["deal", "undo"], version=0), 409, "batch_past_reveal")
    assert api.play(game, ["deal"], version=0)["can_undo"]
    undone = api.play(game, ["undo"], version=1)
    assert undone["piles"] == game["piles"]
    for question in ("solution", "review", "record"):
        refused(ask(api, user, game, question), 403, "still_secret")
    restart = api.post(f"/v1/games/{game['id']}/restart", headers=bearer(user))
    refused(restart, 403, "still_secret")
    api.play(game, ["resign"], version=2)
    [result] = api.every("/v1/results", bearer(app), player_id=user["id"])
    assert (result["relaxed"], result["move_count"]) == (True, undone["move_count"])
    assert result["move_count"] > 0


@pytest.mark.ci
def test_following_hints_is_not_flagged_and_the_game_checks(own_api, database_url, monkeypatch):
    monkeypatch.setattr(ids, "new_secret_seed", lambda: "42")
    api, opening = own_api, deal("rouge-forty", seed="42")
    app, moves = new_app(api), hinted_moves(opening)
    user = sign_in(api, app, "ann")
    for relaxed in (False, True):
        game = attempt(api, user, api.new_challenge(app, relaxed=relaxed))
        api.finish(game, moves, opening)
        assert ("follows_hints" in ok(ask(api, app, game, "audit"))["flags"]) != relaxed

    game = attempt(api, user, api.new_challenge(app, relaxed=True))
    for version, move in enumerate(["deal", "undo"]):
        api.play(game, [move], version=version)
    hinted = solver.hint(remember(opening.variant, opening.piles))
    assert ok(ask(api, user, game, "hint"))["moves"] == hinted
    assert find_faults(parse_database_url(database_url))[1:] == ([], [])
