import asyncio
import re
import socket
from contextlib import ExitStack, aclosing

import pytest

from rouge_forty import sharing
from rouge_forty.background import streams as watching
from rouge_forty.errors import unavailable
from rouge_forty.features.games.updates import MAX_STEPS
from rouge_forty.features.players.readers import PUBLIC
from tests.support.apps import erase, moderate, new_app, new_token, no_content, sign_in
from tests.support.boards import animate
from tests.support.client import ADMIN_TOKEN, OPERATOR, Api, bearer, invalid_field, ok, refused
from tests.support.contract import validator
from tests.support.servers import serve_on_thread, wait_for
from tests.support.sockets import connect, head
from tests.support.streams import stream
from tests.support.vectors import WIN_42
from tests.support.writes import new_game


def path(game):
    return f"/v1/games/{game['id']}/events"


def versions(event):
    return [entry["version"] for entry in event["applied"]]


def test_a_spectator_sees_every_move_once_and_then_the_end(api):
    game = api.new_game(seed="42")
    with stream(api, path(game)) as events:
        assert next(events) == ("0", api.read(game) | {"applied": []})
        api.play(game, WIN_42[:1])
        seen = [next(events)]
        for batch in (WIN_42[1:3], WIN_42[3:4], WIN_42[4:]):
            api.play(game, batch)
        seen += events
    piles = game["piles"]
    for event_id, event in seen:
        validator("#/components/schemas/GameEvent").validate(event)
        for entry in event["applied"]:
            piles = animate(piles, entry)
        assert (event_id, piles) == (str(event["version"]), event["piles"])
    assert [entry["move"] for _, event in seen for entry in event["applied"]] == WIN_42
    assert seen[-1][1]["status"] == "won"


def test_a_stream_resumes_and_says_when_there_is_no_more(api):
    game = api.new_game(moves=["deal", "deal", "resign"])
    with stream(api, path(game), after=1) as events:
        assert [versions(event) for _, event in events] == [[2, 3]]
    with stream(api, path(game), {"Last-Event-ID": "2"}, after=0) as events:
        assert [versions(event) for _, event in events] == [[3]]
    with stream(api, path(game)) as events:
        assert [(event_id, versions(event)) for event_id, event in events] == [("3", [])]
    assert api.get(path(game), headers={"Last-Event-ID": "3"}).status_code == 204
    assert api.get(path(game), params={"after": 3}).status_code == 204


@pytest.mark.parametrize("position", ["1", "-1", str(2**63), "x"])
def test_bad_positions(api, position):
    game = api.new_game()
    assert invalid_field(api.get(path(game), params={"after": position})) == "after"
    assert (
        invalid_field(api.get(path(game), headers={"Last-Event-ID": position})) == "Last-Event-ID"
    )


def test_a_player_can_watch_their_own_attempt(api):
    game = api.new_game(api.new_player(), challenge_id=api.new_challenge()["id"])
    with stream(api, path(game), bearer(game)) as events:
        api.play(game, ["deal"], version=0)
        api.play(game, ["resign"], version=1)
        assert [version for _, event in events for version in versions(event)] == [1, 2]


@pytest.mark.release
def test_a_stalled_reader_is_left_behind_and_catches_up_in_bounded_events(own_api, monkeypatch):
    api, game = own_api, own_api.new_game()
    produced, catch_up = [], watching.catch_up

    async def counting(*arguments):
        produced.append(await catch_up(*arguments))
        return produced[-1]

    monkeypatch.setattr(watching, "catch_up", counting)
    with stream(api, path(game)) as stalled, stream(api, path(game)) as lively:
        api.play(game, ["deal", "undo"] * 2000 + ["resign"])
        assert list(lively)[-1][1]["status"] == "resigned"
        assert max(len(change.steps) for change in produced) == MAX_STEPS
        assert [v for _, event in stalled for v in versions(event)] == list(range(1, 4002))


def test_unread_events_share_a_bound_and_those_past_it_end(tmp_path, monkeypatch):
    monkeypatch.setattr(watching, "MAX_UNREAD_BYTES", 1024 * 1024)
    serving = serve_on_thread(f"sqlite:///{tmp_path}/db", admin_token=ADMIN_TOKEN)
    with serving as url, Api(url) as api, ExitStack() as held:
        game = api.new_game(seed="42", moves=["deal", "undo"] * 1500)
        stalled = [held.enter_context(connect(url, "127.0.0.2")) for _ in range(10)]
        for connection in stalled:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            connection.sendall(head(f"GET {path(game)}?after=0"))
        for connection in stalled:
            assert connection.recv(12) == b"HTTP/1.1 200"

        def open_streams():
            metrics = api.get("/metrics", headers=OPERATOR).text
            return float(re.search(r"\nrouge_forty_open_streams (.+)", metrics)[1])

        wait_for(lambda: open_streams() < 10)
        assert open_streams() > 0
        with stream(api, path(game), after=2500) as events:
            _, event = next(events)
        validator("#/components/schemas/GameEvent").validate(event)
        assert versions(event) == list(range(2501, 3001))


def test_quiet_streams_send_keep_alives(api, monkeypatch):
    monkeypatch.setattr(watching, "KEEP_ALIVE_SECONDS", 0.05)
    for url in (path(api.new_game()), "/v1/results/events?player_id=nobody"):
        with stream(api, url) as events:
            next(events.blocks)
            assert [next(events.blocks), next(events.blocks)] == [{"comment": "keep-alive"}] * 2


def test_streams_hold_no_connection_and_one_caller_cannot_have_them_all(database_url):
    settings = {"read_connections": 1, "max_streams": 5}
    with serve_on_thread(database_url, **settings) as url, Api(url) as api, ExitStack() as held:
        game = api.new_game()
        streams = [held.enter_context(stream(api, path(game), after=0)) for _ in range(4)]
        refused(api.get(path(game)), 503, "unavailable")
        with connect(url, source="127.0.0.2") as rude:
            rude.sendall(f"GET {path(game)} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
            assert rude.recv(100).startswith(b"HTTP/1.1 200")
            with connect(url, source="127.0.0.3") as late:
                late.sendall(b"GET /v1/results/events HTTP/1.1\r\nHost: x\r\n\r\n")
                assert late.recv(100).startswith(b"HTTP/1.1 503")
        api.play(game, ["deal"])
        assert [(next(each)[0], next(each)[0]) for each in streams] == [("0", "1")] * 4

        def has_room():
            with connect(url, source="127.0.0.3") as late:
                late.sendall(f"GET {path(game)} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
                return late.recv(100).startswith(b"HTTP/1.1 200")

        wait_for(has_room)


def test_a_private_stream_closes_with_its_token_and_tells_nothing_more(api):
    player = api.new_player()
    game = api.new_game(player, challenge_id=api.new_challenge()["id"])
    public, device = api.new_game(player), new_token(api, player)
    with (
        stream(api, path(game), bearer(device)) as ended,
        stream(api, path(game), bearer(player)) as kept,
        stream(api, path(public), bearer(device)) as open_to_all,
    ):
        assert [next(each)[0] for each in (ended, kept, open_to_all)] == ["0"] * 3
        no_content(api.delete(f"/v1/players/me/tokens/{device['id']}", headers=bearer(player)))
        api.play(game, ["deal"], version=0)
        api.play(public, ["deal"])
        assert list(ended) == []
        assert [next(each)[0] for each in (kept, open_to_all)] == ["1"] * 2


def test_an_external_id_goes_only_to_its_app_and_only_while_the_key_holds(api):
    app = new_app(api)
    game = api.new_game(sign_in(api, app, "ann"), moves=["deal"], seed="42")
    with ExitStack() as stack:
        readers = (bearer(app), None, bearer(new_app(api)), bearer(game), OPERATOR)
        streams = [stack.enter_context(stream(api, path(game), each, after=0)) for each in readers]
        # Catching up, a move that all share, and catching up again.
        for moves in (["deal"], ["undo", "deal"] * 20, ["undo"]):
            seen = [next(each)[1]["player"]["external_id"] for each in streams]
            assert seen == ["ann", None, None, None, "ann"]
            api.play(game, moves)
        ok(api.post(f"/v1/admin/apps/{app['id']}/key", headers=OPERATOR))
        api.play(game, ["resign"])
        assert all(event["status"] == "playing" for _, event in streams[0])
        assert list(streams[1])[-1][1]["status"] == "resigned"


def test_a_new_stream_does_not_get_a_name_from_an_event_written_before_it_was_cleared(api):
    player = api.new_player(name="Rude")
    game = api.new_game(player)
    with stream(api, path(game)) as earlier:
        next(earlier)
        api.play(game, ["deal"])
        assert next(earlier)[1]["player"]["name"] == "Rude"
        moderate(api, player, name=None)
        with stream(api, path(game), after=0) as later:
            assert next(later)[1]["player"]["name"] is None


def test_a_stream_ends_when_its_game_is_deleted(api):
    player = api.new_player()
    with stream(api, path(api.new_game(player))) as events:
        next(events)
        erase(api, player)
        assert list(events) == []


def test_one_failed_read_ends_one_stream_and_is_not_remembered(own_api, monkeypatch):
    failures, read_feed = [unavailable("the database cannot be read")], watching.read_feed

    async def failing_once(*arguments):
        if failures:
            raise failures.pop()
        return await read_feed(*arguments)

    monkeypatch.setattr(watching, "read_feed", failing_once)
    game = own_api.new_game(moves=["resign"], seed="42")
    wanted = {"cursor": 0, "mode": game["mode"]}
    with stream(own_api, "/v1/results/events", **wanted) as events:
        assert list(events) == []
    with stream(own_api, "/v1/results/events", **wanted) as events:
        assert next(events)[1]["game_id"] == game["id"]


def test_streams_far_behind_take_turns_across_callers_and_share_what_is_read(
    on_database, monkeypatch
):
    reads, catch_up = [], watching.catch_up

    async def noting(database, game, after):
        reads.append((sharing.caller.get(), after))
        return await catch_up(database, game, after)

    async def write(update, _):
        return b"%d" % update.after

    async def first_event(watcher, game, who, after):
        sharing.caller.set(who)
        events = watcher.game_events(game, after, write, PUBLIC, None)
        async with aclosing(events):
            return int(await anext(events))

    async def scenario(database):
        watcher = watching.Watcher(database, 100)
        game = (await new_game(database, ["deal", "undo"] * 30)).game
        asked = [("greedy", after) for after in (0, 0, 0, 1, 2, 3)] + [("other", 3)]
        found = await asyncio.gather(*(first_event(watcher, game, *each) for each in asked))
        assert found == [after for _, after in asked]

    monkeypatch.setattr(watching, "catch_up", noting)
    on_database(scenario)
    assert reads == [("greedy", 0), ("other", 3), ("greedy", 1), ("greedy", 2)]
