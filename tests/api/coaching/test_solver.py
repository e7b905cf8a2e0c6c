"""Hints, solutions and winnable deals, as routes. `tests/solver` has the searches themselves."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from rouge_forty import clock, solver
from rouge_forty.features.coaching import solver_pool
from rouge_forty.rules import VARIANT_IDS, deal
from tests.support.client import Api, bearer, invalid_field, ok, refused
from tests.support.databases import sql
from tests.support.servers import serve_on_thread, wait_for
from tests.support.vectors import WIN_42


@pytest.mark.parametrize("variant", VARIANT_IDS)
def test_a_winnable_game_is_won_by_its_solution(api, variant):
    game = api.new_game(variant=variant, winnable=True)
    assert game["mode"] == "casual"
    solution = api.read(game, "/solution")
    assert (solution["version"], solution["verdict"]) == (0, "winnable")
    assert api.play(game, solution["moves"])["status"] == "won"
    assert api.read(game, "/solution", at=0) == solution
    end = {"version": len(solution["moves"]), "moves": []}
    assert api.read(game, "/solution") == {**end, "verdict": "winnable", "entries": None}
    assert api.read(game, "/hint") == end


def test_a_deal_that_is_not_won_is_passed_over(own_api, monkeypatch):
    lost = next(
        seed
        for seed in map(str, range(100))
        if solver.solve(deal("klondike-draw-3", seed=seed), 10_000).verdict == "unwinnable"
    )
    draws = iter([lost, *map(str, range(100, 200))])
    monkeypatch.setattr("rouge_forty.ids.new_seed", lambda: next(draws))
    assert int(own_api.new_game(variant="klondike-draw-3", winnable=True)["seed"]) >= 100
    game = own_api.new_game(variant="klondike-draw-3", seed=lost)
    assert own_api.read(game, "/solution") == {
        "version": 0,
        "verdict": "unwinnable",
        "moves": [],
        "entries": None,
    }


@pytest.mark.ci
@pytest.mark.parametrize("variant", ["rouge-forty", "klondike-draw-3"])
def test_every_hint_is_accepted_until_there_is_none(api, variant):
    game = now = api.new_game(variant=variant, seed="7")
    while (hint := api.read(game, "/hint"))["moves"]:
        assert hint["version"] == now["version"]
        now = api.play(game, hint["moves"], version=hint["version"])
    assert now["version"] > 10


def test_a_resigned_game_has_no_hint_but_can_still_be_solved(api):
    game = api.new_game(seed="42", moves=[*WIN_42[:-5], "resign"])
    assert api.read(game, "/hint")["moves"] == []
    line = api.read(game, "/solution")["moves"]
    assert api.new_game(seed="42", moves=[*WIN_42[:-5], *line])["status"] == "won"
    assert invalid_field(api.get(f"/v1/games/{game['id']}/solution?at=9999")) == "at"


def test_a_full_history_gets_no_hint_that_would_be_refused(api):
    game = api.new_game(seed="42", moves=["deal", "undo"] * 5000)
    assert api.read(game, "/hint") == {"version": 10_000, "moves": []}


def test_a_secret_deal_is_not_solved_until_it_is_released(api):
    player = api.new_player()
    ranked = api.new_game(player, mode="ranked")
    attempt = api.new_game(player, challenge_id=api.new_challenge()["id"])
    api.finish(attempt)
    for game in (ranked, attempt):
        for route in ("hint", "solution"):
            reply = api.get(f"/v1/games/{game['id']}/{route}", headers=bearer(player))
            refused(reply, 403, "still_secret")
    api.finish(ranked)
    assert api.read(ranked, "/solution", at=0)["version"] == 0


@pytest.mark.parametrize(
    "body", [{"seed": "42"}, {"deck": ["AS"]}, {"mode": "ranked"}, {"challenge_id": "c_any"}]
)
def test_winnable_contradicts_any_other_choice_of_deal(api, body):
    reply = api.post("/v1/games", json={**body, "winnable": True}, headers=bearer(api.new_player()))
    assert invalid_field(reply) == "winnable"


def test_winnable_false_means_absent(api):
    assert api.new_game(seed="42", winnable=False)["seed"] == "42"
    assert api.new_game(api.new_player(), mode="ranked", winnable=False)["mode"] == "ranked"
    assert api.new_challenge(winnable=False)["winnable"] is False


@pytest.mark.parametrize("variant", VARIANT_IDS)
def test_winnable_challenges_and_dailies_are_won(api, shared_database, variant):
    daily = ok(api.get("/v1/daily", params={"variant": variant}))
    for challenge in (daily, api.new_challenge(variant=variant, winnable=True)):
        assert (challenge["winnable"], challenge["seed"]) == (True, None)
        query = "SELECT seed FROM challenges WHERE id = :id"
        [(seed,)] = sql(shared_database, query, id=challenge["id"])
        assert len(seed) == 32
        assert solver.solve(deal(variant, seed=seed)).verdict == "winnable"


def test_dailies_are_picked_unasked_and_tomorrows_stay_hidden(database_url):
    with serve_on_thread(database_url, warm_up=True) as url, Api(url) as api:
        query = "SELECT date FROM challenges WHERE winnable ORDER BY date"
        wait_for(
            lambda: len(sql(database_url, query)) == 2 * len(solver.TUNED_VARIANT_IDS), seconds=600
        )
        tomorrow = str(clock.date_of(clock.now() + clock.DAY))
        refused(api.get("/v1/daily", params={"date": tomorrow}), 404, "not_found")


def test_a_busy_solver_refuses_the_excess_and_holds_up_no_move(
    database_url, compiled_solver, monkeypatch
):
    def held(position):
        running.append(position)
        go_on.wait(60)
        return solve(position)

    solve, running, go_on = solver.solve, [], threading.Event()
    monkeypatch.setattr(solver, "solve", held)
    monkeypatch.setattr(solver_pool, "WAITING_PER_SEARCH", 1)
    monkeypatch.setattr(solver_pool, "WAITING_SECONDS", 60)
    with serve_on_thread(database_url) as url, Api(url) as api, ThreadPoolExecutor(7) as pool:
        game = api.new_game(seed="42")
        asked = [pool.submit(api.get, f"/v1/games/{game['id']}/solution") for _ in range(7)]
        wait_for(lambda: sum(each.done() for each in asked) == 3 and len(running) == 2)
        api.play(game, ["deal"])
        assert len(running) == 2
        go_on.set()
        assert sorted(each.result().status_code for each in asked) == [200] * 4 + [503] * 3


def test_a_solver_that_is_still_compiling_says_so(own_api, monkeypatch):
    compiled = threading.Event()
    monkeypatch.setattr(solver, "warm", lambda *_: compiled.wait())
    monkeypatch.setattr(solver, "is_warm", lambda _: compiled.is_set())
    monkeypatch.setattr(solver_pool, "COMPILING_SECONDS", 0.1)
    path = f"/v1/games/{own_api.new_game()['id']}/hint"
    assert "compiled" in refused(own_api.get(path), 503, "unavailable")["detail"]
    compiled.set()
    assert ok(own_api.get(path))["moves"]


def test_a_hint_at_a_past_version_is_the_one_given_then(api):
    game = api.new_game(seed="42")
    first = api.read(game, "/hint")
    api.play(game, [*first["moves"], "resign"])
    assert api.read(game, "/hint", at=0) == first
    assert invalid_field(api.get(f"/v1/games/{game['id']}/hint?at=999")) == "at"
