import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from rouge_forty.store import results
from tests.support.client import Api, invalid_field, ok
from tests.support.databases import sql
from tests.support.servers import serve_on_thread, wait_for
from tests.support.streams import stream


def game_ids(items):
    return [item["game_id"] for item in items]


def test_the_feed_is_filtered_and_trusted_by_default(own_api):
    api, ann, bo = own_api, own_api.new_player(), own_api.new_player()
    challenge = api.new_challenge(variant="klondike")
    casual, ranked, attempt, imported = (
        api.finish(api.new_game(ann))["id"],
        api.ranked_game(ann)["id"],
        api.finish(api.new_game(bo, challenge_id=challenge["id"]))["id"],
        api.new_game(bo, moves=["resign"])["id"],
    )

    def feed(**params):
        return game_ids(api.every("/v1/results", limit=1, **params))

    assert feed() == [ranked, attempt]
    assert feed(mode=["imported", "Casual", "casual"]) == [casual, imported]
    assert feed(variant="klondike") == feed(challenge_id=challenge["id"]) == [attempt]
    assert (feed(player_id=ann["id"]), feed(player_id="nobody")) == ([ranked], [])
    assert feed(cursor=api.every("/v1/results")[0]["cursor"]) == [attempt]


def test_polling_an_empty_feed_gives_a_cursor_that_misses_nothing(own_api):
    cursor = ok(own_api.get("/v1/results"))["next_cursor"]
    game = own_api.ranked_game(own_api.new_player())
    page = ok(own_api.get("/v1/results", params={"cursor": cursor}))
    assert game_ids(page["items"]) == [game["id"]]
    again = ok(own_api.get("/v1/results", params={"cursor": page["next_cursor"]}))
    assert again == {"items": [], "next_cursor": page["next_cursor"]}


@pytest.mark.parametrize("cursor", [str(2**63), "999999999", "-1", "x"])
def test_bad_cursors(api, cursor):
    assert invalid_field(api.get("/v1/results", params={"cursor": cursor})) == "cursor"
    response = api.get("/v1/results/events", headers={"Last-Event-ID": cursor})
    assert invalid_field(response) == "Last-Event-ID"


def test_a_later_result_cannot_commit_before_an_earlier_one(
    own_api, database_url, backend, monkeypatch
):
    appended, release, append = threading.Event(), threading.Event(), results.append

    def stall_the_first(*arguments):
        numbered = append(*arguments)
        if not appended.is_set():
            appended.set()
            release.wait(30)
        return numbered

    with serve_on_thread(database_url) as url, Api(url) as other, ThreadPoolExecutor() as pool:
        first, second, third = (other.new_game(other.new_player(), mode="ranked") for _ in range(3))
        monkeypatch.setattr(results, "append", stall_the_first)
        slow = pool.submit(own_api.finish, first)
        appended.wait(30)
        if backend == "postgres":
            other.play(third, ["deal"], version=0)  # An ordinary move does not wait.
        quick = pool.submit(other.finish, second)
        if backend == "postgres":
            waiting = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
            wait_for(lambda: sql(database_url, f"{waiting} AND wait_event = 'advisory'"))
        page = ok(other.get("/v1/results"))
        release.set()
        assert (page["items"], slow.result()["id"], quick.result()["id"]) == (
            [],
            first["id"],
            second["id"],
        )
        later = other.every("/v1/results", cursor=page["next_cursor"])
        assert game_ids(later) == [first["id"], second["id"]]


def test_the_stream_starts_from_now_or_from_where_it_broke_off(own_api):
    api, player = own_api, own_api.new_player()
    before = api.ranked_game(player)
    with stream(api, "/v1/results/events") as events:
        api.finish(api.new_game(player))
        during = api.ranked_game(player)
        last_id, result = next(events)
    assert result == api.every("/v1/results")[1]
    assert (result["game_id"], result["cursor"]) == (during["id"], last_id)

    missed = api.ranked_game(player)
    with stream(api, "/v1/results/events", {"Last-Event-ID": last_id}, cursor="0") as events:
        assert next(events)[1]["game_id"] == missed["id"]
    with stream(api, "/v1/results/events", cursor="0") as events:
        assert next(events)[1]["game_id"] == before["id"]
