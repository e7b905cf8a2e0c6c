import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import combinations

import pytest

from rouge_forty.modes import Mode
from rouge_forty.store import results
from tests.support.apps import erase, new_app, sign_in
from tests.support.client import OPERATOR, Api, bearer, invalid_field, ok
from tests.support.databases import sql
from tests.support.servers import serve_on_thread, wait_for
from tests.support.streams import stream

pytestmark = pytest.mark.sql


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


@pytest.mark.parametrize("cursor", [str(2**63), str(2**53), "-1", "x"])
def test_bad_cursors(api, cursor):
    assert invalid_field(api.get("/v1/results", params={"cursor": cursor})) == "cursor"
    response = api.get("/v1/results/events", headers={"Last-Event-ID": cursor})
    assert invalid_field(response) == "Last-Event-ID"


def test_a_later_result_cannot_commit_before_an_earlier_one(
    own_api, database_url, backend, monkeypatch
):
    appended, release, append = threading.Event(), threading.Event(), results.add

    def stall_the_first(*arguments):
        append(*arguments)
        if not appended.is_set():
            appended.set()
            release.wait(30)

    with serve_on_thread(database_url) as url, Api(url) as other, ThreadPoolExecutor() as pool:
        first, second, third = (other.new_game(other.new_player(), mode="ranked") for _ in range(3))
        monkeypatch.setattr(results, "add", stall_the_first)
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


@pytest.mark.ci
@pytest.mark.parametrize("short_span", [0, 500], ids=["by index", "near the end"])
def test_filters_repeat_and_combine(own_api, monkeypatch, short_span):
    monkeypatch.setattr(results, "_SHORT_SPAN", short_span)
    api, app = own_api, new_app(own_api, public=True)
    ann, bo, guest = sign_in(api, app, "ann"), api.new_player(), api.new_player()
    one, two = api.new_challenge(), api.new_challenge(variant="klondike")
    tournament = ok(api.post("/v1/tournaments", json={"rounds": 2}, headers=bearer(bo)), 201)
    rounds = api.every(f"/v1/tournaments/{tournament['id']}/rounds")
    before_joining = api.ranked_game(guest)["id"]
    joined = sign_in(api, app, "guest", guest_token=guest["token"])
    for challenge in (one, *rounds, two):
        for player in (ann, bo, joined):
            api.finish(api.new_game(player, challenge_id=challenge["id"]))
            api.finish(api.new_game(player))
    everything = api.every("/v1/results", mode=list(Mode))
    assert [each["tournament_id"] for each in everything] == [
        tournament["id"] if each["challenge_id"] in (rounds[0]["id"], rounds[1]["id"]) else None
        for each in everything
    ]

    def value(result, name):
        player_id = result["player"]["id"]
        in_app = player_id != bo["id"] and result["game_id"] != before_joining
        return (result | {"player_id": player_id, "app_id": in_app and app["id"]})[name]

    filters = {
        "player_id": [bo["id"], guest["id"]],
        "challenge_id": [two["id"], one["id"], rounds[1]["id"]],
        "tournament_id": [tournament["id"]],
        "app_id": [app["id"]],
        "variant": ["rouge-forty"],
        "mode": ["casual", "challenge"],
    }
    for names in (*combinations(filters, 1), *combinations(filters, 2), filters):
        asked = {name: filters[name] for name in names}
        wanted = {"mode": ["ranked", "challenge"]} | asked
        expected = [r for r in everything if all(value(r, n) in wanted[n] for n in wanted)]
        assert api.every("/v1/results", limit=4, **asked) == expected != [], names


def test_a_hundred_ids_at_most(api):
    for name in ("player_id", "challenge_id"):
        assert api.every("/v1/results", **{name: [*range(100), 0]}) == []
        assert invalid_field(api.get("/v1/results", params={name: [*range(101)]})) == name


def test_only_its_app_and_the_operator_see_an_external_id(own_api):
    api, club, other = own_api, new_app(own_api), new_app(own_api)
    ann = sign_in(api, club, "ann-at-club")
    readers = [bearer(club), None, bearer(ann), bearer(other), OPERATOR]
    with ExitStack() as held:
        streams = [held.enter_context(stream(api, "/v1/results/events", each)) for each in readers]
        api.ranked_game(ann)
        streamed = [next(events)[1] for events in streams]
    assert streamed == [api.every("/v1/results", headers)[0] for headers in readers]
    seen = [result["player"]["external_id"] for result in streamed]
    assert seen == ["ann-at-club", None, None, None, "ann-at-club"]


def test_a_stream_opened_with_a_key_ends_with_that_key(own_api):
    api, app = own_api, new_app(own_api)
    ann = sign_in(api, app, "ann-at-club")
    with stream(api, "/v1/results/events", bearer(app)) as events:
        api.post(f"/v1/admin/apps/{app['id']}/key", headers=OPERATOR).raise_for_status()
        api.ranked_game(ann)
        assert list(events) == []


def test_the_stream_opens_with_its_id_so_that_a_break_before_any_result_misses_none(own_api):
    api, player = own_api, own_api.new_player()
    api.ranked_game(player)
    with stream(api, "/v1/results/events") as events:
        opening = next(events.blocks)
    assert (opening["event"], opening["data"]) == ("position", "")
    with api.stream("GET", "/v1/results/events") as response:
        # Readers of earlier releases take each such line for a result.
        assert "data:" not in next(response.iter_text())
    missed = api.ranked_game(player)
    with stream(api, "/v1/results/events", {"Last-Event-ID": opening["id"]}) as events:
        assert next(events)[1]["game_id"] == missed["id"]


def test_cursors_outlive_erased_results_whose_ids_are_never_used_again(own_api):
    api, stays, leaves = own_api, own_api.new_player(), own_api.new_player()
    first = api.finish(api.new_game(stays))
    for _ in range(2):
        api.finish(api.new_game(leaves))
    cursors = [each["cursor"] for each in api.every("/v1/results", mode="casual")]
    erase(api, leaves)
    wait_for(lambda: game_ids(api.every("/v1/results", mode="casual")) == [first["id"]])
    later = api.finish(api.new_game(stays))
    for cursor in cursors:
        assert game_ids(api.every("/v1/results", mode="casual", cursor=cursor)) == [later["id"]]


def test_a_result_erased_while_its_page_is_read_hides_no_other(own_api, database_url, monkeypatch):
    games = [own_api.finish(own_api.new_game())["id"] for _ in range(3)]
    find_many = results.find_many

    def erase_the_first(*arguments):
        sql(database_url, "DELETE FROM results WHERE game_id = :id", id=games[0])
        return find_many(*arguments)

    monkeypatch.setattr(results, "find_many", erase_the_first)
    # The page is read as of one moment, which is before that.
    assert game_ids(own_api.every("/v1/results", mode="casual", limit=2)) == games
    assert game_ids(own_api.every("/v1/results", mode="casual", limit=2)) == games[1:]
