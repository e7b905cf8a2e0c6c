"""The batching writer, against real databases."""

import asyncio
import gc
import threading
from functools import partial
from unittest import mock

import pytest
from sqlalchemy import event, text
from sqlalchemy.exc import IntegrityError

from rouge_forty.errors import Refusal
from rouge_forty.features.players.profiles import new_guest
from rouge_forty.rules.position import Position
from rouge_forty.store.engine import writer
from tests.support.client import refused
from tests.support.databases import sql
from tests.support.writes import in_one_batch, new_game, submit_moves

pytestmark = pytest.mark.sql


def test_many_moves_cost_one_select_one_insert_and_one_update(on_database):
    async def scenario(database):
        created = [await new_game(database) for _ in range(20)]
        statements = []
        event.listen(
            database._writer._plain._engine,
            "before_cursor_execute",
            lambda _connection, _cursor, statement, *_: statements.append(statement.split()[0]),
        )
        moves = [submit_moves(database, c, ["deal"], 0) for c in created]
        played = await in_one_batch(database, *moves)
        assert [each.game.snapshot.version for each in played] == [1] * 20
        assert [each for each in statements if not each.startswith("BEGIN")] == [
            "SELECT",
            "INSERT",
            "UPDATE",
        ]

    on_database(scenario)


def test_jobs_in_a_batch_see_each_others_moves_and_survive_a_refusal(on_database, database_url):
    async def scenario(database):
        created = await new_game(database)
        requests = [("deal", 0), ("deal", 0), ("t1-t1", 1), ("deal", 1), ("undo", 2), ("undo", 3)]
        return await in_one_batch(
            database,
            *(submit_moves(database, created, [m], v) for m, v in requests),
        )

    first, repeat, illegal, *_ = on_database(scenario)
    assert (first.replayed, repeat.replayed, illegal.reason) == (False, True, "same_pile")
    stored = sql(database_url, "SELECT move, position FROM history ORDER BY version")
    assert [move for move, _ in stored] == [None, "deal", "deal", "undo", "undo"]
    assert sql(database_url, "SELECT version, position FROM games") == [(4, stored[0][1])]


def test_a_failing_statement_fails_only_its_own_job_and_quotes_no_parameter(
    on_database, database_url
):
    twice, other = new_guest(name="Secret"), new_guest()

    async def scenario(database):
        jobs = (twice.add_to, twice.add_to, other.add_to)
        return await in_one_batch(database, *map(database.write, jobs))

    first, second, third = on_database(scenario)
    assert (first, third) == (None, None)
    assert isinstance(second, IntegrityError)
    assert "Secret" not in str(second)
    assert len(sql(database_url, "SELECT id FROM players")) == 2


def test_a_full_queue_is_refused(on_database, monkeypatch):
    monkeypatch.setattr(writer, "MAX_QUEUED", 2)

    async def scenario(database):
        writes = (database.write(lambda _: "done") for _ in range(3))
        return await asyncio.gather(*writes, return_exceptions=True)

    *queued, extra = on_database(scenario)
    assert queued == ["done", "done"]
    assert isinstance(extra, Refusal)
    assert (extra.code, extra.retry_after) == ("unavailable", 1)


def test_commits_are_durable(on_database, backend):
    checks = {
        "sqlite": {"PRAGMA journal_mode": "wal", "PRAGMA synchronous": 2, "PRAGMA foreign_keys": 1},
        "postgres": {"SHOW synchronous_commit": "on"},
    }[backend]

    def ask(transaction):
        return {query: transaction.locked_connection().scalar(text(query)) for query in checks}

    assert on_database(lambda database: database.write(ask)) == checks


def test_a_failed_commit_is_never_a_success(own_api, database_url, backend):
    game = own_api.new_game()
    # Each move now leaves behind a row that breaks a constraint checked only at the commit.
    sql(
        database_url,
        "CREATE TABLE trap (id TEXT REFERENCES players (id) DEFERRABLE INITIALLY DEFERRED)",
    )
    spring = "BEGIN INSERT INTO trap VALUES ('nobody');"
    if backend == "postgres":
        function = f"RETURNS trigger LANGUAGE plpgsql AS $$ {spring} RETURN NULL; END $$"
        sql(database_url, f"CREATE FUNCTION spring() {function}")
    action = "EXECUTE FUNCTION spring()" if backend == "postgres" else f"{spring} END"
    sql(database_url, f"CREATE TRIGGER spring AFTER UPDATE ON games FOR EACH ROW {action}")

    refused(own_api.submit(game, ["deal"], version=0), 503, "unavailable")
    assert own_api.read(game)["version"] == 0
    sql(database_url, "DROP TRIGGER spring" + " ON games" * (backend == "postgres"))
    assert not own_api.play(game, ["deal"], version=0)["replayed"]


def test_refused_jobs_leave_no_positions_for_the_cycle_collector(on_database):
    async def scenario(database):
        created = await new_game(database)
        moves = ["deal", "undo", "t1-t1"]
        gc.collect()
        gc.set_debug(gc.DEBUG_SAVEALL)
        try:
            for _ in range(5):
                with pytest.raises(Refusal):
                    await submit_moves(database, created, moves, 0)
            gc.collect()
            return [each for each in gc.garbage if isinstance(each, Position | Refusal)]
        finally:
            gc.set_debug(0)
            gc.garbage.clear()

    assert on_database(scenario) == []


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_job_that_has_begun_outlasts_one_deadline_but_not_two(on_database, monkeypatch):
    has_begun, release, timers = threading.Event(), threading.Event(), []

    def call_later(_seconds, *call):
        timers.append(partial(*call))
        return mock.Mock()

    async def scenario(database):
        monkeypatch.setattr(asyncio.get_running_loop(), "call_later", call_later)
        writing = asyncio.create_task(database.write(lambda _: has_begun.set() or release.wait(60)))
        await asyncio.to_thread(has_begun.wait, 60)
        timers.pop()()
        await asyncio.sleep(0)
        assert not writing.done()
        timers.pop()()
        with pytest.raises(Refusal, match="not answering in time"):
            await writing
        release.set()

    on_database(scenario)
