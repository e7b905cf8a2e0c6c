from contextlib import ExitStack

import pytest

from rouge_forty.background import streams as watching
from rouge_forty.features.games.updates import MAX_STEPS
from tests.support.boards import animate
from tests.support.client import Api, bearer, invalid_field, refused
from tests.support.contract import validator
from tests.support.servers import serve_on_thread, wait_for
from tests.support.sockets import connect
from tests.support.streams import stream
from tests.support.vectors import WIN_42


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
