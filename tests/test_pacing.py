import asyncio
from contextlib import AsyncExitStack
from itertools import count

import pytest

from rouge_forty import pacing, sharing
from rouge_forty.api.http import json_body
from rouge_forty.pacing import Pacer
from tests.support.client import Api, bearer
from tests.support.servers import serve_on_thread, wait_for
from tests.support.sockets import connect, head, read_reply


def test_callers_alternate_and_each_piece_is_followed_by_a_rest_as_long(monkeypatch):
    now, story, sleep = [0.0], [], asyncio.sleep

    async def rest(seconds):
        if seconds > 0:
            story.append(seconds)
            now[0] += seconds
        await sleep(0)

    monkeypatch.setattr(pacing, "perf_counter", lambda: now[0])
    monkeypatch.setattr(asyncio, "sleep", rest)

    async def work(line, who, seconds):
        sharing.caller.set(who)
        async with line.turn():
            story.append(who)
        # After the block, as validation is.
        now[0] += seconds

    async def scenario():
        line = Pacer(lambda: False)
        pieces = [("a", 0.125), ("a", 0.25), ("a", 0), ("a", 0), ("b", 9)]
        await asyncio.gather(*(work(line, *piece) for piece in pieces))

    asyncio.run(scenario())
    assert story == ["a", 0.125, "a", 0.25, "b", 0.5, "a", "a"]


@pytest.mark.parametrize(
    ("is_busy", "jobs", "rest"), [(False, 3, 0), (True, 0, 0.001), (True, 3, 0.003)]
)
def test_long_work_rests_between_items_and_longer_the_more_jobs_there_are(
    monkeypatch, is_busy, jobs, rest
):
    story, ticks = [], count()

    async def sleep(seconds):
        story.append(seconds)

    async def scenario():
        pacer = Pacer(lambda: is_busy)
        async with AsyncExitStack() as stack:
            for _ in range(jobs):
                await stack.enter_async_context(pacer.slot())
            async for item in pacer.paced("abcd"):
                story.append(item)

    # Every second item uses up the slice.
    monkeypatch.setattr(pacing, "perf_counter", lambda: 0.0003 * next(ticks))
    monkeypatch.setattr(asyncio, "sleep", sleep)
    asyncio.run(scenario())
    assert story == ["a", rest, "b", "c", rest, "d"]


@pytest.fixture
def held_line(monkeypatch):
    """While `held` has anything in it, whoever has the turn keeps it. `queued` counts arrivals."""
    held, queued, turn = [True], [], Pacer.turn

    class HeldTurn:
        def __init__(self, line):
            self.turn = turn(line)

        async def __aenter__(self):
            queued.append(self)
            await self.turn.__aenter__()
            while held:
                await asyncio.sleep(0.01)

        async def __aexit__(self, *error):
            return await self.turn.__aexit__(*error)

    monkeypatch.setattr(Pacer, "turn", lambda line: HeldTurn(line))
    return held, queued


def test_large_bodies_take_turns_across_callers_and_small_ones_do_not_wait(
    tmp_path, monkeypatch, held_line
):
    (held, queued), parsed, parse_object = held_line, [], json_body.parse_object

    def noting(raw):
        parsed.append(sharing.caller.get()[-1])
        return parse_object(raw)

    with serve_on_thread(f"sqlite:///{tmp_path}/db") as url, Api(url) as api:
        game, connections = api.new_game(), []
        monkeypatch.setattr(json_body, "parse_object", noting)
        request = head(f"POST /v1/games/{game['id']}/moves", **bearer(game), Content_Length=9000)
        for caller in "222223":
            connections.append(connect(url, f"127.0.0.{caller}"))
            connections[-1].sendall(request + b'{"moves": "deal undo"}'.ljust(9000))
            wait_for(lambda: len(queued) == len(connections))
        api.play(game, ["deal"])
        held.clear()
        for connection in connections:
            with connection:
                assert read_reply(connection)[0] == 200
    assert "".join(parsed) == "1223222"
