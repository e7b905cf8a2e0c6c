"""The same promises with two workers and a separate server on one database."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import cycle, islice

import pytest

from tests.support.client import ADMIN_TOKEN, OPERATOR, Api, at_once, bearer, ok
from tests.support.databases import empty_database, sql
from tests.support.receiver import WEBHOOKS, Receiver, add_webhook, wait_until_delivered
from tests.support.servers import ServerProcess, wait_for
from tests.support.streams import stream

pytestmark = pytest.mark.ci


@contextmanager
def two_servers(url):
    one = ServerProcess(url, workers=2, admin_token=ADMIN_TOKEN)
    two = ServerProcess(url, admin_token=ADMIN_TOKEN)
    with one, two, Api(one.url) as first, Api(two.url) as second:
        yield first, second
        assert "ERROR" not in one.log + two.log


@pytest.fixture(scope="module")
def cluster(backend):
    with empty_database(backend) as url, two_servers(url) as apis:
        yield url, *apis


@pytest.mark.release
def test_concurrent_finishes_reach_every_follower_once_and_in_one_order(cluster):
    _, first, second = cluster
    start = ok(first.get("/v1/results", params={"player_id": "nobody"}))["next_cursor"]

    def poll():
        seen, cursor = [], start

        def has_all():
            nonlocal cursor
            page = ok(second.get("/v1/results", params={"cursor": cursor, "limit": 7}))
            seen.extend(page["items"])
            cursor = page["next_cursor"]
            return len(seen) >= 80

        wait_for(has_all)
        return seen

    def play(api):
        player = api.new_player()
        return [api.ranked_game(player)["id"] for _ in range(10)]

    with Receiver() as receiver, ThreadPoolExecutor(12) as pool:
        webhook = add_webhook(first, receiver.url)
        with stream(first, "/v1/results/events") as events:
            polling = pool.submit(poll)
            played = [id for ids in pool.map(play, [first, second] * 4) for id in ids]
            streamed = [result for _, result in islice(events, 80)]
        posted = [post.verified(webhook)["data"] for post in receiver.wait_for_posts(80)]
        first.delete(f"{WEBHOOKS}/{webhook['id']}", headers=OPERATOR)
    assert polling.result() == streamed == posted
    assert sorted(result["game_id"] for result in streamed) == sorted(played)
    board = first.every("/v1/leaderboards/ranked")
    assert [row["played"] for row in board] == [10] * 8


def test_racing_finishes_add_up_on_a_tournaments_board_before_it_is_announced(cluster):
    _, first, second = cluster
    maker, players = first.new_player(), [first.new_player() for _ in range(3)]
    tournament = ok(first.post("/v1/tournaments", json={"rounds": 4}, headers=bearer(maker)), 201)
    path = f"/v1/tournaments/{tournament['id']}"
    rounds = first.every(f"{path}/rounds")
    games = [first.new_game(one, challenge_id=each["id"]) for one in players for each in rounds]
    events = ["game.finished", "challenge.final", "tournament.final"]
    with Receiver() as receiver:
        webhook = add_webhook(first, receiver.url, events=events, tournament_id=tournament["id"])
        ok(second.post(f"{path}/close", headers=bearer(maker)))
        at_once(
            *(
                partial(api.finish, game)
                for api, game in zip(cycle((first, second)), games, strict=False)
            )
        )
        wait_until_delivered(first, webhook)
        first.delete(f"{WEBHOOKS}/{webhook['id']}", headers=OPERATOR)
    posted = [post.verified(webhook) for post in receiver.posts]
    assert (len(posted), posted[-1]["type"]) == (12 + 4 + 1, "tournament.final")
    for each in rounds:
        of_round = [
            body["type"]
            for body in posted
            if each["id"] in (body["data"].get("challenge_id"), body["data"].get("id"))
        ]
        assert of_round == ["game.finished"] * 3 + ["challenge.final"]
    board = ok(second.get(f"/v1/leaderboards/tournaments/{tournament['id']}"))
    assert (board["final"], [row["played"] for row in board["items"]]) == (True, [4] * 3)


def test_a_stream_sees_the_moves_of_another_server(cluster):
    _, first, second = cluster
    game = first.new_game()
    with stream(first, f"/v1/games/{game['id']}/events") as events:
        for version in range(3):
            assert next(events)[0] == str(version)
            second.play(game, ["deal"])


def test_one_attempt_each_and_one_expiry_each(cluster):
    url, first, second = cluster
    players = [first.new_player() for _ in range(5)]
    challenge = first.new_challenge()

    def join(api, player):
        body = {"challenge_id": challenge["id"]}
        return lambda: api.post("/v1/games", json=body, headers=bearer(player)).status_code

    statuses = at_once(*[join(api, player) for api in (first, second) * 2 for player in players])
    assert sorted(statuses) == [200] * 15 + [201] * 5

    # Brought forward here, so that the test need not race a real deadline while joining.
    soon = int((datetime.now(UTC) + timedelta(seconds=1)).timestamp() * 10**6)
    sql(url, "UPDATE games SET expires_at = :soon WHERE mode = 'challenge'", soon=soon)
    wait_for(lambda: len(sql(url, "SELECT 1 FROM results WHERE status = 'expired'")) == 5)
    assert sql(url, "SELECT count(*) FROM history WHERE move = 'expire'") == [(5,)]


@pytest.mark.release
def test_a_new_daily_asked_for_at_once_is_one_deal_for_good(cluster, compiled_solver):
    url, first, second = cluster
    dailies = at_once(*[lambda api=api: ok(api.get("/v1/daily")) for api in (first, second) * 4])
    date = dailies[0]["date"]
    with ServerProcess(url) as restarted, Api(restarted.url) as api:
        again = ok(api.get("/v1/daily", params={"date": date}))
    assert all(daily == again for daily in dailies if daily["date"] == date)


@pytest.mark.release
@pytest.mark.parametrize("workers", [1, 2])
def test_open_streams_delay_neither_a_move_nor_a_shutdown(database_url, workers):
    server = ServerProcess(database_url, workers=workers)
    with server, Api(server.url) as api, ExitStack() as held:
        game = api.new_game()
        paths = [f"/v1/games/{game['id']}/events", "/v1/results/events"] * 50
        streams = [held.enter_context(stream(api, path)) for path in paths]
        api.play(game, ["deal"])
        server.process.terminate()
        server.process.wait(5)
        for events in streams:
            list(events)  # It raises unless the stream was ended properly.
        assert "ERROR" not in server.log
