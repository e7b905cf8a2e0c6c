"""Outlooks, solutions as entries, and reviews, as routes."""

from itertools import count

import pytest

from benchmarks.solver_yardsticks import greedy_game
from rouge_forty import ids, solver
from rouge_forty.rules import VARIANT_IDS, deal, shuffle
from rouge_forty.solver.grades import has_grade
from tests.support.boards import animate
from tests.support.client import bearer, invalid_field, ok, refused
from tests.support.vectors import WIN_42


@pytest.fixture
def seeds_in_turn(monkeypatch):
    """New casual deals are seeds 1, 2, 3 and so on, so that picking one always does the same."""
    monkeypatch.setattr(ids, "new_seed", map(str, count(1)).__next__)


def test_the_outlook_tells_when_a_stock_is_dead(api):
    game = api.new_game(variant="klondike-draw-3", seed="345")
    assert api.read(game, "/outlook") == {"version": 0, "dead_end": False, "finish": None}
    assert api.play(game, ["deal"] * 8)["stuck"] is False
    assert api.read(game, "/outlook") == {"version": 8, "dead_end": True, "finish": None}
    assert api.read(game, "/outlook", at=7) == {"version": 7, "dead_end": False, "finish": None}


def test_a_secret_game_has_an_outlook_for_whoever_may_read_it_and_no_review(api):
    player = api.new_player()
    ranked = api.new_game(player, mode="ranked")
    attempt = api.new_game(player, challenge_id=api.new_challenge()["id"])
    assert api.read(ranked, "/outlook") == {"version": 0, "dead_end": False, "finish": None}
    refused(api.get(f"/v1/games/{attempt['id']}/outlook"), 403, "still_secret")
    assert ok(api.get(f"/v1/games/{attempt['id']}/outlook", headers=bearer(player)))["version"] == 0
    for game in (ranked, attempt):
        refused(
            api.get(f"/v1/games/{game['id']}/review", headers=bearer(player)), 403, "still_secret"
        )
    api.finish(ranked)
    assert api.read(ranked, "/review")["version"] == 1


@pytest.mark.parametrize("variant", ["rouge-forty", "klondike"])
def test_a_solutions_entries_are_those_that_playing_it_gives(own_api, time, variant):
    api = own_api
    game = api.new_game(variant=variant, seed="42")
    time.advance(60)
    start = api.play(game, api.read(game, "/solution")["moves"][:3])
    time.advance(60)
    api.play(game, ["deal", "undo"])
    solution = api.read(game, "/solution", at=3, entries=True)
    assert api.read(game, "/solution", at=3) == solution | {"entries": None}
    assert api.read(game)["version"] == 5

    twin = api.new_game(
        variant=variant, seed="42", moves=[each["move"] for each in start["applied"]]
    )
    won = api.play(twin, solution["moves"])
    asked_about = start["applied"][-1]["at"]
    assert solution["entries"] == [entry | {"at": asked_about} for entry in won["applied"]]
    piles = start["piles"]
    for entry in solution["entries"]:
        piles = animate(piles, entry)
    assert piles == won["piles"]


def test_with_no_win_there_are_no_entries(api):
    game = api.new_game(variant="klondike-draw-3", seed="345")
    assert api.read(game, "/solution", entries=True)["entries"] == []


def test_a_review_agrees_with_the_routes_that_it_sums_up(api):
    moves = ["deal", "undo", *greedy_game(deal("klondike", seed=10)), "resign"]
    game = api.new_game(variant="klondike", seed="10", moves=moves)
    review = api.read(game, "/review")
    assert review == api.read(game, "/review")
    assert review["version"] == len(moves)
    won, lost = review["last_winnable"], review["first_unwinnable"]
    assert api.read(game, "/solution", at=won)["moves"] == review["line"] != []
    assert api.read(game, "/solution", at=won + 1)["verdict"] != "winnable"
    assert api.read(game, "/solution", at=lost)["verdict"] == "unwinnable"
    assert review["mistakes"]
    for mistake in review["mistakes"]:
        assert api.read(game, "/hint", at=mistake["version"])["moves"] == mistake["better"]
    assert api.read(game, "/review", at=won)["last_winnable"] == won


def test_a_custom_deck_is_reviewed_like_its_seed(api):
    from_seed = api.new_game(seed="42", moves=WIN_42[:10])
    from_deck = api.new_game(deck=list(shuffle("42")), moves=WIN_42[:10])
    assert api.read(from_deck, "/review") == api.read(from_seed, "/review")


def test_a_full_history_is_reviewed(api):
    game = api.new_game(variant="klondike", seed="42", moves=["deal"] * 10_000)
    review = api.read(game, "/review")
    assert (review["last_winnable"], len(review["chances"])) == (10_000, 10_001)


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
@pytest.mark.parametrize("variant", VARIANT_IDS)
def test_a_game_of_a_difficulty_is_winnable_and_of_that_grade(
    api, variant, difficulty, seeds_in_turn
):
    game = api.new_game(variant=variant, difficulty=difficulty)
    assert api.read(game)["difficulty"] == difficulty
    opening = deal(variant, seed=game["seed"])
    grades = [grade for grade in ("easy", "medium", "hard") if has_grade(opening, grade)]
    assert (grades, solver.solve(opening).verdict) == ([difficulty], "winnable")


def test_a_difficulty_is_read_as_people_type_it(api, seeds_in_turn):
    assert api.new_game(variant="klondike", difficulty=" Easy ")["difficulty"] == "easy"
    assert invalid_field(api.post("/v1/games", json={"difficulty": "tough"})) == "difficulty"
