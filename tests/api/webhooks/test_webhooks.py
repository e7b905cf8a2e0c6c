import socket

import pytest

from rouge_forty.clock import HOUR, SECOND
from rouge_forty.features.webhooks import delivery
from tests.support.client import ADMIN_TOKEN, OPERATOR, Api, bearer, invalid_field, ok, refused
from tests.support.receiver import WEBHOOKS, Receiver, add_webhook, state_of
from tests.support.servers import ServerProcess, serve_on_thread, wait_for


def test_only_the_operator_is_let_in(api):
    refused(api.get(WEBHOOKS), 401, "unauthenticated")
    refused(api.get(WEBHOOKS, headers=bearer("wrong")), 401, "unauthenticated")
    refused(api.post(WEBHOOKS, content="{", headers=bearer(api.new_player())), 403, "forbidden")
    assert api.get("/v1/variants", headers=OPERATOR).status_code == 200
    refused(api.get("/v1/players/me", headers=OPERATOR), 401, "unauthenticated")


def test_nobody_is_let_in_while_the_token_is_unset(database_url):
    with serve_on_thread(database_url) as url, Api(url) as api:
        for headers in ({}, OPERATOR, bearer(api.new_player())):
            refused(api.get(WEBHOOKS, headers=headers), 403, "forbidden")


@pytest.mark.parametrize(
    "url",
    [
        "",
        "ftp://127.0.0.1/",
        "127.0.0.1/hook",
        "http://",
        "http:127.0.0.1",
        "http://127.000.000.001/",
    ],
)
def test_bad_urls(api, url):
    assert invalid_field(api.post(WEBHOOKS, json={"url": url}, headers=OPERATOR)) == "url"


def test_matching_results_from_now_on_arrive_signed_and_in_order(own_api):
    api, player = own_api, own_api.new_player()
    api.ranked_game(player)
    with Receiver() as trusted, Receiver() as casual:
        webhook = add_webhook(api, trusted.url)
        other = add_webhook(api, casual.url, mode=["casual"], player_id=player["id"])
        api.finish(api.new_game())
        for _ in range(5):
            api.ranked_game(player)
        own = api.finish(api.new_game(player))

        assert [post.verified(webhook) for post in trusted.wait_for_posts(5)] == [
            {"type": "game.finished", "timestamp": result["finished_at"], "data": result}
            for result in api.every("/v1/results")[1:]
        ]
        assert casual.wait_for_posts(1)[0].verified(other)["data"]["game_id"] == own["id"]
        end = ok(api.get("/v1/results"))["next_cursor"]
        wait_for(lambda: state_of(api, webhook)["cursor"] == end)
        assert "secret" not in state_of(api, webhook)

        assert api.delete(f"{WEBHOOKS}/{webhook['id']}", headers=OPERATOR).status_code == 204
        refused(api.delete(f"{WEBHOOKS}/{webhook['id']}", headers=OPERATOR), 404, "not_found")
        api.ranked_game(player)
        api.finish(api.new_game(player))
        casual.wait_for_posts(2)
        assert len(trusted.posts) == 5


def test_retries_begin_within_ten_seconds_and_back_off_to_an_hour():
    delays = [delivery.backoff(failures) for failures in range(1, 1000)]
    assert delays == sorted(delays)
    assert (delays[0], delays[-1]) == (2 * SECOND, HOUR)


@pytest.mark.release
def test_delivery_survives_a_500_and_a_restart(database_url):
    with Receiver(500) as receiver:
        with ServerProcess(database_url, admin_token=ADMIN_TOKEN) as server, Api(server.url) as api:
            webhook = add_webhook(api, receiver.url)
            games = [api.ranked_game(api.new_player(name="山田 Zoë")) for _ in range(2)]
            wait_for(lambda: state_of(api, webhook)["last_error"] == "HTTP 500")
        failed = receiver.posts[0]
        receiver.status, receiver.posts = 204, []
        with ServerProcess(database_url, admin_token=ADMIN_TOKEN) as server, Api(server.url) as api:
            posts = receiver.wait_for_posts(2)
            wait_for(lambda: state_of(api, webhook)["failures"] == 0)
    results = [post.verified(webhook)["data"] for post in posts]
    assert [result["game_id"] for result in results] == [game["id"] for game in games]
    assert results[0]["player"]["name"] == "山田 Zoë"
    assert posts[0].headers["webhook-id"] == failed.headers["webhook-id"]
    assert posts[0].headers["webhook-timestamp"] > failed.headers["webhook-timestamp"]


@pytest.mark.ci
def test_bad_receivers_hold_up_nobody(own_api, monkeypatch):
    api = own_api
    monkeypatch.setattr(delivery, "ATTEMPT_SECONDS", 3)
    with (
        Receiver(None) as silent,
        Receiver(307) as moved,
        Receiver(410) as gone,
        Receiver() as good,
        socket.socket() as closed,
    ):
        closed.bind(("127.0.0.1", 0))
        refusing = f"http://ann:hunter2@127.0.0.1:{closed.getsockname()[1]}/"
        bad = [add_webhook(api, url) for url in (silent.url, moved.url, gone.url, refusing)]
        add_webhook(api, good.url)
        for count in (1, 2):
            api.ranked_game(api.new_player())
            good.wait_for_posts(count)
        wait_for(lambda: all(state_of(api, webhook)["failures"] for webhook in bad))
        assert [
            (each["last_error"], each["disabled"]) for each in (state_of(api, w) for w in bad)
        ] == [
            ("no answer in 3 seconds", False),
            ("HTTP 307", False),
            ("HTTP 410", True),
            ("ConnectError", False),
        ]
        moved.wait_for_posts(2)
        assert len({post.headers["webhook-id"] for post in moved.posts}) == len(gone.posts) == 1


@pytest.mark.release
def test_another_process_takes_over_when_a_lease_runs_out(database_url, time):
    with Receiver(None) as receiver:
        with ServerProcess(database_url, admin_token=ADMIN_TOKEN) as server, Api(server.url) as api:
            add_webhook(api, receiver.url)
            api.ranked_game(api.new_player())
            receiver.wait_for_posts(1)
            server.process.kill()
        receiver.status = 200
        with serve_on_thread(database_url):
            time.advance(120)
            lost, again = receiver.wait_for_posts(2)
    assert lost.headers["webhook-id"] == again.headers["webhook-id"]
