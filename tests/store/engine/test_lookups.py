"""Reads by key share a query, and are never older than their request."""

import asyncio
import threading

import pytest

from rouge_forty import sharing
from rouge_forty.errors import Refusal, unavailable
from rouge_forty.store import games
from rouge_forty.store.engine.lookups import MAX_KEYS
from tests.support.writes import new_game, submit_moves

pytestmark = [pytest.mark.parametrize("backend", ["sqlite"]), pytest.mark.sql]


def ask(database, query, keys):
    return asyncio.gather(*(database.look_up(query, key) for key in keys), return_exceptions=True)


def test_waiting_keys_share_queries_of_a_bounded_size(on_database):
    sizes, keys = [], [str(number) for number in range(MAX_KEYS + 6)]

    def all_but_one(_connection, asked):
        sizes.append(len(asked))
        return {key: int(key) for key in asked if key != "3"}

    async def scenario(database):
        return await ask(database, all_but_one, keys)

    found = on_database(scenario)
    assert found == [None if key == "3" else int(key) for key in keys]
    assert sizes == [MAX_KEYS, 6]


def test_a_latecomer_is_in_the_next_query(on_database):
    queries = []

    def noting(_connection, keys):
        queries.append(keys)
        return {}

    async def scenario(database):
        greedy = ask(database, noting, "g" * 3 * MAX_KEYS)
        sharing.caller.set("bystander")
        await asyncio.gather(greedy, ask(database, noting, "b"))

    on_database(scenario)
    assert queries[0][:3] == ["g", "b", "g"]


def test_a_request_never_joins_a_query_that_began_before_it(on_database):
    has_read, release = threading.Event(), threading.Event()

    def slowly(connection, game_ids):
        found = games.by_id(connection, game_ids)
        has_read.set()
        release.wait(60)
        return found

    async def scenario(database):
        game, *_ = created = await new_game(database)
        early = ask(database, slowly, [game.id])
        await asyncio.to_thread(has_read.wait, 60)
        await submit_moves(database, created, ["deal"], 0)
        late = ask(database, slowly, [game.id])
        await asyncio.sleep(0)
        release.set()
        return [each.snapshot.version for each in await early + await late]

    assert on_database(scenario) == [0, 1]


def test_a_bad_row_or_a_caller_who_leaves_fails_nobody_else(on_database):
    def reciprocals(_connection, keys):
        return {key: 1 / int(key) for key in keys}

    async def scenario(database):
        leaving = asyncio.create_task(database.look_up(reciprocals, "4"))
        staying = ask(database, reciprocals, "102")
        await asyncio.sleep(0)
        leaving.cancel()
        return await staying

    one, zero, two = on_database(scenario)
    assert (one, type(zero), two) == (1, ZeroDivisionError, 0.5)


def test_an_outage_is_met_once_by_all_who_wait(on_database):
    tries = []

    def down_at_first(_connection, keys):
        tries.append(len(keys))
        if len(tries) == 1:
            raise unavailable("down")
        return dict.fromkeys(keys, "up")

    async def scenario(database):
        return await ask(database, down_at_first, "k" * 200), await ask(
            database, down_at_first, "k"
        )

    during, after = on_database(scenario)
    assert ({type(each) for each in during}, after, tries) == ({Refusal}, ["up"], [MAX_KEYS, 1])
