"""A challenge's close, final result and end: stored once, and never undone by a clock."""

import asyncio
import json

import pytest

from rouge_forty.features.contests import endings
from rouge_forty.features.games import expire, secret_games
from rouge_forty.rules import commitment
from tests.support.client import OPERATOR, Api, at_once, bearer, ok, refused
from tests.support.contests import (
    announced,
    attempt,
    close,
    join,
    new_tournament,
    reread,
    rounds_of,
    times_of,
)
from tests.support.databases import sql
from tests.support.receiver import Receiver
from tests.support.releases import answers, restore
from tests.support.servers import ServerProcess, serve_on_thread, wait_for

NOON = "2027-03-01T12:00:00Z"
PAST_THE_END = 26 * 3600


@pytest.fixture
def api(unswept_api):
    return unswept_api


def first_of(api, path, headers=None, **params):
    return ok(api.get(path, params=params, headers=headers))["items"][0]


WAYS_TO_A_SEED = {
    "challenge": lambda api, game: ok(api.get(f"/v1/challenges/{game['challenge_id']}")),
    "challenges": lambda api, game: first_of(api, "/v1/challenges", bearer(game)),
    "game": lambda api, game: api.read(game),
    "games": lambda api, game: first_of(api, "/v1/games", bearer(game)),
    "record": lambda api, game: api.read(game, "/record"),
    "attempt again": lambda api, game: ok(join(api, game, {"id": game["challenge_id"]})),
    "feed": lambda api, game: first_of(api, "/v1/results", challenge_id=game["challenge_id"]),
}


@pytest.mark.parametrize("way", WAYS_TO_A_SEED)
def test_a_seed_that_was_shown_ends_its_challenge_for_good(api, noon, known_deal, way):
    challenge = api.new_challenge()
    done, playing = (attempt(api, api.new_player(), challenge) for _ in range(2))
    api.finish(done)
    api.play(playing, ["deal"], version=0)
    assert api.play(playing, ["t1-a1"], version=1)["can_undo"]

    noon.advance(PAST_THE_END)
    assert WAYS_TO_A_SEED[way](api, done)["seed"] == "42"
    noon.set(NOON)

    for move in ("deal", "undo", "resign"):
        response = api.submit(playing, [move], version=2)
        assert response.status_code == 409
        assert response.json()["code"] in ("game_over", "version_conflict")
    refused(join(api, api.new_player(), challenge), 409, "challenge_closed")
    assert (api.read(playing)["status"], api.read(playing)["version"]) == ("expired", 3)
    assert (reread(api, challenge)["seed"], reread(api, challenge)["final"]) == ("42", True)


@pytest.mark.release
def test_an_ending_holds_on_a_server_with_a_slower_clock(database_url, time):
    with serve_on_thread(database_url) as url, Api(url) as fast:
        challenge = fast.new_challenge()
        done, playing = (attempt(fast, fast.new_player(), challenge) for _ in range(2))
        fast.finish(done)
        time.advance(PAST_THE_END)
        seed = fast.read(done)["seed"]
    assert commitment(seed) == challenge["commitment"]

    with ServerProcess(database_url) as server, Api(server.url) as slow:
        assert wait_for(lambda: announced(database_url)) == [challenge["id"]]
        refused(join(slow, slow.new_player(), challenge), 409, "challenge_closed")
        assert (slow.read(playing)["status"], reread(slow, challenge)["seed"]) == ("expired", seed)


def test_the_sweep_expires_attempts_whatever_its_own_clock_says(own_api, database_url):
    challenge = own_api.new_challenge()
    attempt(own_api, own_api.new_player(), challenge)
    # As a server whose clock is a day ahead leaves it.
    sql(database_url, "UPDATE challenges SET closed = true, ended = true, due_at = NULL")
    assert wait_for(lambda: announced(database_url)) == [challenge["id"]]
    assert sql(database_url, "SELECT status FROM results") == [("expired",)]


def test_a_final_challenge_takes_no_newcomer_when_the_clock_steps_back(api, noon):
    challenge = api.new_challenge()
    noon.advance(24 * 3600)
    assert (reread(api, challenge)["final"], reread(api, challenge)["seed"]) == (True, None)
    noon.set(NOON)
    refused(join(api, api.new_player(), challenge), 409, "challenge_closed")


def test_closing_ends_a_challenge_with_its_last_attempt(api, unswept_database, noon):
    creator = api.new_player()
    challenge = api.new_challenge(creator)
    first, last = (attempt(api, api.new_player(), challenge) for _ in range(2))
    refused(close(api, first, challenge), 403, "forbidden")

    noon.advance(60)
    closed = ok(close(api, creator, challenge))
    assert closed == challenge | {"status": "closed", "closes_at": "2027-03-01T12:01:00Z"}
    refused(join(api, creator, challenge), 409, "challenge_closed")
    noon.advance(60)
    api.finish(first)
    assert ok(close(api, creator, challenge)) == closed
    refused(api.get(f"/v1/games/{first['id']}"), 403, "still_secret")
    assert api.play(last, ["deal"], version=0)["expires_at"] == challenge["ends_at"]
    assert challenge["id"] not in announced(unswept_database)

    noon.advance(60)
    api.play(last, ["resign"], version=1)
    noon.advance(60)
    ended = reread(api, challenge)
    assert times_of(ended) == (NOON, "2027-03-01T12:01:00Z", "2027-03-01T12:03:00Z")
    assert (ended["final"], commitment(ended["seed"])) == (True, challenge["commitment"])
    assert api.read(first, "/record")["seed"] == ended["seed"]
    feed = api.every("/v1/results", challenge_id=challenge["id"])
    assert [result["seed"] for result in feed] == [ended["seed"]] * 2
    assert ok(close(api, creator, challenge)) == ended
    assert announced(unswept_database).count(challenge["id"]) == 1


@pytest.mark.parametrize(
    ("closed_at", "times"),
    [
        ("02T09", ("02T09", "02T09", "02T09")),
        ("03T11", ("03T10", "03T11", "03T11")),
        ("03T13", ("03T10", "03T12", "03T13")),
        ("03T15", ("03T10", "03T12", "03T14")),
    ],
)
def test_closing_moves_times_only_earlier(api, unswept_database, noon, closed_at, times):
    at = "2027-03-{}:00:00Z".format
    creator = api.new_player()
    challenge = api.new_challenge(
        creator, opens_at=at("03T10"), closes_at=at("03T12"), ends_at=at("03T14")
    )
    noon.set(at(closed_at))
    closed = ok(close(api, creator, challenge))
    assert times_of(closed) == tuple(map(at, times))
    assert (closed["final"], commitment(closed["seed"])) == (True, challenge["commitment"])
    assert announced(unswept_database).count(challenge["id"]) == 1
    refused(join(api, creator, challenge), 409, "challenge_closed")


def test_an_abandoned_attempt_keeps_a_closed_challenge_until_its_deadline(api, noon):
    creator = api.new_player()
    challenge = api.new_challenge(creator)
    game = attempt(api, creator, challenge)
    ok(close(api, creator, challenge))
    noon.advance(PAST_THE_END)
    ended = reread(api, challenge)
    assert (ended["ends_at"], ended["final"]) == (challenge["ends_at"], True)
    assert api.read(game)["finished_at"] == challenge["ends_at"]


def test_a_start_that_a_close_overtakes_is_refused(api, monkeypatch):
    creator = api.new_player()
    challenge, find, seeds = api.new_challenge(creator), secret_games.find_challenge, []

    async def find_and_be_overtaken(*arguments):
        found = await find(*arguments)
        seeds.append(ok(await asyncio.to_thread(close, api, creator, challenge))["seed"])
        return found

    monkeypatch.setattr(secret_games, "find_challenge", find_and_be_overtaken)
    refused(join(api, creator, challenge), 409, "challenge_closed")
    assert commitment(seeds[0]) == challenge["commitment"]


def test_no_attempt_is_in_play_once_a_close_has_shown_the_seed(api):
    creator, *players = (api.new_player() for _ in range(5))
    for _ in range(10):
        challenge = api.new_challenge(creator)
        starts = [lambda p=player, c=challenge: join(api, p, c) for player in players]
        *responses, closed = at_once(*starts, lambda c=challenge: close(api, creator, c))
        assert {response.status_code for response in responses} <= {201, 409}
        has_attempts = any(response.is_success for response in responses)
        assert (ok(closed)["seed"] is None, ok(closed)["final"]) == (has_attempts, not has_attempts)


def test_finals_are_delivered_after_their_results_with_no_request(own_api, noon, monkeypatch):
    api = own_api
    monkeypatch.setattr(expire, "_AT_A_TIME", 2)
    with Receiver() as receiver:
        events = ["game.finished", "challenge.final", "tournament.final"]
        body = {"url": receiver.url, "events": events}
        ok(api.post("/v1/admin/webhooks", json=body, headers=OPERATOR), 201)
        tournament = new_tournament(api, rounds=2, round_seconds=600)
        first, second = rounds_of(api, tournament)
        for _ in range(3):
            attempt(api, api.new_player(), first)
        noon.advance(1200)
        bodies = [json.loads(post.body) for post in receiver.wait_for_posts(6)]

    # Round 2 has no attempts, so it can be final at any point before the tournament is.
    [unplayed] = [body for body in bodies if body["data"].get("id") == second["id"]]
    *results, played, whole = [body for body in bodies if body is not unplayed]
    assert (unplayed["data"]["final"], unplayed["data"]["seed"]) == (True, None)
    assert (played["type"], played["data"]) == ("challenge.final", reread(api, first))
    assert [body["data"]["seed"] for body in results] == [played["data"]["seed"]] * 3
    assert (whole["type"], whole["data"]) == (
        "tournament.final",
        tournament | {"status": "final", "final": True},
    )
    assert bodies[-1] is whole


@pytest.mark.release
def test_each_final_is_announced_once_across_an_outage_a_kill_and_a_race(
    database_url, time, monkeypatch
):
    monkeypatch.setattr(endings, "AT_A_TIME", 20)
    time.advance(-PAST_THE_END)
    with serve_on_thread(database_url) as url, serve_on_thread(database_url), Api(url) as api:
        overdue = new_tournament(api, rounds=1000)
        future = new_tournament(api, rounds=300, round_seconds=3600, opens_at=overdue["ends_at"])
        rounds = {each["id"]: rounds_of(api, each) for each in (overdue, future)}
        attempt(api, api.new_player(), rounds[overdue["id"]][500])

        # These two are a day behind. A third starts on the true time, and finds rounds overdue.
        with ServerProcess(database_url) as server:
            wait_for(lambda: announced(database_url))
            server.process.kill()
        time.advance(400 * 3600)
        wait_for(lambda: rounds.keys() <= set(announced(database_url)))

    order = announced(database_url)
    assert len(order) == len(set(order)) == 1302
    for tournament_id, its_rounds in rounds.items():
        assert {each["id"] for each in its_rounds} <= set(order[: order.index(tournament_id)])


def test_an_upgrade_announces_only_what_was_not_final_yet(database_url, time):
    time.instant = answers("1.0.0")["now"]
    restore("1.0.0", database_url)
    playing = "SELECT challenge_id FROM games WHERE finished_at IS NULL AND mode = 'challenge'"
    waiting = f"SELECT id FROM challenges WHERE closes_at > :now OR id IN ({playing})"
    not_final = sorted(row[0] for row in sql(database_url, waiting, now=time.instant))
    assert 0 < len(not_final) < len(sql(database_url, "SELECT id FROM challenges"))

    with serve_on_thread(database_url):
        time.advance(100 * 24 * 3600)
        unsettled = "SELECT id FROM challenges WHERE NOT (final AND ended)"
        wait_for(lambda: not sql(database_url, unsettled))
    assert sorted(announced(database_url)) == not_final
