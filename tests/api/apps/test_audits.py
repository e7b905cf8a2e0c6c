"""Audits, of games that are played as cheats and honest players would play them."""

import random

import pytest

from benchmarks import audit_players as players
from rouge_forty import ids
from rouge_forty.rules import deal
from tests.support.apps import erase, new_app, play_slowly, sign_in
from tests.support.client import ADMIN_TOKEN, OPERATOR, Api, bearer, ok, refused
from tests.support.contests import attempt, close
from tests.support.servers import serve_on_thread

SEED = "3"


@pytest.fixture
def api(own_api):
    return own_api


@pytest.fixture
def app(api, time, monkeypatch):
    monkeypatch.setattr(ids, "new_secret_seed", lambda: SEED)
    return new_app(api)


def audit(api, game, headers):
    return api.get(f"/v1/games/{game['id']}/audit", headers=headers)


@pytest.mark.ci
@pytest.mark.parametrize(
    ("variant", "player", "flags"),
    [
        ("klondike", players.every_hint, ["follows_hints"]),
        ("klondike", players.padded_line, ["follows_solution"]),
        ("klondike", players.example_bot, []),
        ("klondike", players.strong_searcher, []),
        ("rouge-forty", players.solvers_line, ["follows_solution"]),
        ("rouge-forty", players.quick_player, []),
    ],
    ids=lambda each: getattr(each, "__name__", None),
)
def test_a_player_in_an_open_contest(api, app, time, compiled_solver, variant, player, flags):
    opening = deal(variant, seed=SEED)
    game = attempt(api, sign_in(api, app, "1"), api.new_challenge(app, variant=variant))
    ended = play_slowly(api, time, game, opening, player(opening, random.Random(0)))
    found = ok(audit(api, game, bearer(app)))
    assert (found["flags"], found["ms_per_move"]) == (flags, 2000)
    assert found["decisions"] >= 10
    assert (found["hint_agreement"] == 1) == ("follows_hints" in flags)
    assert (found["solution_agreement"] == 1) == ("follows_solution" in flags)
    assert (found["solution_agreement"] is None) == (ended["status"] != "won")


def test_a_lost_game_is_held_against_the_solvers_line_only_once_its_seed_is_out(api, app, time):
    opening, challenge = deal("klondike", seed=SEED), api.new_challenge(app, variant="klondike")
    game = attempt(api, sign_in(api, app, "1"), challenge)
    refused(audit(api, game, bearer(app)), 409, "still_playing")
    refused(audit(api, game, bearer(new_app(api))), 404, "not_found")
    play_slowly(api, time, game, opening, players.solvers_line(opening, None)[:3])
    before = ok(audit(api, game, bearer(app)))
    ok(close(api, app, challenge))
    after = ok(audit(api, game, OPERATOR))
    assert (before["solution_agreement"], before["flags"]) == (None, [])
    assert after == before | {"solution_agreement": 1}


@pytest.mark.ci
@pytest.mark.parametrize(
    ("moves", "seconds", "flags"), [(20, 0.199, ["too_fast"]), (20, 0.2, []), (19, 0.001, [])]
)
def test_speed(api, app, time, moves, seconds, flags):
    game = api.new_game(sign_in(api, app, "1"), mode="ranked", variant="klondike")
    play_slowly(api, time, game, deal("klondike", seed=SEED), ["deal"] * moves, seconds)
    found = ok(audit(api, game, bearer(app)))
    assert (found["ms_per_move"], found["flags"]) == (round(1000 * seconds), flags)


def test_games_with_nothing_to_time_or_judge(api, app, time):
    user = sign_in(api, app, "1", expires_in=9 * 86400)
    imported = api.new_game(user, variant="klondike", seed=SEED, moves="deal " * 24 + "resign")
    assert ok(audit(api, imported, bearer(app)))["flags"] == []
    abandoned = api.new_game(user, mode="ranked", variant="klondike")
    time.advance(86400)
    assert ok(audit(api, abandoned, bearer(app))) == {
        "decisions": 0,
        "hint_agreement": None,
        "solution_agreement": 0,
        "ms_per_move": None,
        "flags": [],
    }
    erase(api, user)
    refused(audit(api, abandoned, bearer(app)), 404, "not_found")
    ok(audit(api, abandoned, OPERATOR))


def test_each_app_has_an_allowance_for_audits_alone(database_url, compiled_solver):
    with (
        serve_on_thread(database_url, admin_token=ADMIN_TOKEN, rate_limit="2/hour") as url,
        Api(url) as api,
    ):
        for app in (new_app(api), new_app(api)):
            game = api.finish(api.new_game(sign_in(api, app, "1"), variant="klondike", seed=SEED))
            replies = [audit(api, game, bearer(app)) for _ in range(3)]
            assert [each.status_code for each in replies] == [200, 200, 429]
            assert ";r=1;" in replies[0].headers["RateLimit"]
            for _ in range(3):
                api.new_challenge(app)
                ok(audit(api, game, OPERATOR))
