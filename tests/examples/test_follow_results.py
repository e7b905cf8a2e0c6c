"""The example that follows the feed, run as its readers would run it."""

import subprocess
import sys

import pytest

from tests.support.apps import erase
from tests.support.client import bearer, ok
from tests.support.databases import sql
from tests.support.servers import wait_for
from tests.support.vectors import ROOT


@pytest.fixture
def command(own_api, tmp_path):
    program = ROOT / "examples" / "follow_results.py"
    url = str(own_api.base_url)
    return [sys.executable, program, "--url", url, "--store", tmp_path / "results.db"]


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


def verdicts(command):
    printed = subprocess.check_output([*command, "--once"], encoding="utf-8", timeout=120)
    return [tuple(line.split(": ")) for line in printed.splitlines()]


@pytest.mark.release
def test_it_resumes_after_a_kill_and_waits_for_a_seed(own_api, command, time, known_deal):
    api, player = own_api, own_api.new_player()
    attempt = api.finish(api.new_game(player, challenge_id=api.new_challenge()["id"]))
    won = api.ranked_game(player, won=True)
    api.finish(api.new_game(player))
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as follower:
        try:
            assert follower.stdout.readline() == f"{won['id']}: verified\n"
        finally:
            follower.kill()

    more = [api.ranked_game(player) for _ in range(55)]
    assert sorted(verdicts(command)) == sorted((game["id"], "verified") for game in more)
    assert verdicts(command) == []

    left = api.new_game(player, mode="ranked")
    now = api.play(left, ["deal"], version=0)
    quiet = next(each["move"] for each in now["legal_moves"] if not each["reveals"])
    api.play(left, [quiet, "undo"], version=1)
    time.advance(26 * 3600)
    assert api.read(left)["status"] == "expired"
    assert set(verdicts(command)) == {(attempt["id"], "verified"), (left["id"], "verified")}


@pytest.mark.ci
def test_it_catches_a_server_that_lies(own_api, command, database_url, time):
    api, player = own_api, own_api.new_player()
    attempt = api.finish(api.new_game(player, challenge_id=api.new_challenge()["id"]))
    assert verdicts(command) == []
    inflated, illegal = api.ranked_game(player), api.ranked_game(player)
    for game, statement in (
        (attempt, "UPDATE games SET seed = 'an easier deal' WHERE id = :id"),
        (inflated, "UPDATE results SET score = 104 WHERE game_id = :id"),
        (illegal, "UPDATE history SET move = 't1-t1' WHERE game_id = :id AND version = 1"),
    ):
        sql(database_url, statement, id=game["id"])
    time.advance(26 * 3600)
    assert dict(verdicts(command)) == {
        attempt["id"]: "the seed is not the one that was committed to",
        inflated["id"]: "the moves lead to another result",
        illegal["id"]: "a move is illegal",
    }


@pytest.mark.ci
def test_it_verifies_a_tournament_as_its_rounds_end(own_api, command, database_url, time):
    api, maker = own_api, own_api.new_player()
    made = api.post("/v1/tournaments", json={"rounds": 501}, headers=bearer(maker))
    path = f"/v1/tournaments/{ok(made, 201)['id']}"
    first, *_, last = api.every(f"{path}/rounds", limit=500)
    honest, inflated, early = (
        api.finish(api.new_game(api.new_player(), challenge_id=each["id"]))
        for each in (last, last, first)
    )
    slow = api.new_game(api.new_player(), challenge_id=first["id"])
    sql(database_url, "UPDATE results SET score = 104 WHERE game_id = :id", id=inflated["id"])
    assert verdicts(command) == []
    ok(api.post(f"{path}/close", headers=bearer(maker)))
    assert dict(verdicts(command)) == {
        honest["id"]: "verified",
        inflated["id"]: "the moves lead to another result",
    }
    api.finish(slow)
    assert dict(verdicts(command)) == {early["id"]: "verified", slow["id"]: "verified"}


@pytest.mark.release
def test_the_released_follower_goes_on_through_an_erasure(own_api, command, time):
    api, stays, leaves = own_api, own_api.new_player(), own_api.new_player(name="Ann")
    released = [command[0], ROOT / "tests" / "fixtures" / "follow_results_1_0_0.py", *command[2:]]
    waiting = api.finish(api.new_game(leaves, challenge_id=api.new_challenge(leaves)["id"]))
    seen = api.ranked_game(leaves)
    api.finish(api.new_game(leaves))  # Its id is the follower's bookmark.
    assert verdicts(released) == [(seen["id"], "verified")]

    unseen, in_play = api.ranked_game(leaves), api.new_game(leaves, mode="ranked")
    erase(api, leaves)
    wait_for(lambda: not api.every("/v1/results", mode="casual"))
    wait_for(lambda: api.read(in_play)["status"] == "resigned")
    later = api.ranked_game(stays)
    time.advance(26 * 3600)
    games = (waiting, unseen, in_play, later)
    assert dict(verdicts(released)) == {game["id"]: "verified" for game in games}
    # And today's takes over its file.
    newest = api.ranked_game(stays)
    assert verdicts(command) == [(newest["id"], "verified")]
