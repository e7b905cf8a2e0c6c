"""One caller cannot take the database from the others."""

import asyncio
import threading

import pytest
from sqlalchemy import event, text

from rouge_forty import sharing
from rouge_forty.errors import Refusal
from rouge_forty.features.players.profiles import new_guest
from rouge_forty.settings import parse_database_url
from rouge_forty.store import database as database_module
from rouge_forty.store.engine import job_queue, maintenance, writer
from rouge_forty.store.transaction import WriteTransaction
from tests.support.databases import sql
from tests.support.writes import in_one_batch, new_game, submit_moves, writer_held

pytestmark = pytest.mark.sql


async def as_caller(name, work):
    sharing.caller.set(name)
    return await work


def commits_of(database, sizes):
    """Writes by caller and size, and the list that will hold the callers in each commit."""
    commits = {}

    def write(caller, size):
        def job(transaction):
            commits.setdefault(transaction, []).append(caller)

        return as_caller(caller, database.write(job, size=size))

    return [write(caller, size) for caller, size in sizes], commits.values()


def test_a_latecomer_is_in_the_next_commit_and_commits_are_bounded(on_database, monkeypatch):
    monkeypatch.setattr(job_queue, "MAX_COMMIT_SIZE", 4)

    async def scenario(database):
        writes, commits = commits_of(database, [("g", 1)] * 9 + [("b", 1)])
        await in_one_batch(database, *writes)
        return ["".join(each) for each in commits]

    assert on_database(scenario) == ["gbgg", "gggg", "gg"]


def test_a_large_job_is_committed_alone(on_database):
    async def scenario(database):
        writes, commits = commits_of(database, [("g", 5000)] * 3 + [("a", 1), ("b", 1)])
        await in_one_batch(database, *writes)
        return ["".join(each) for each in commits]

    assert on_database(scenario) == ["g", "ab", "g", "g"]


def test_the_caller_who_fills_the_queue_is_the_one_refused(on_database, monkeypatch):
    monkeypatch.setattr(writer, "MAX_QUEUED", 8)

    async def scenario(database):
        writes, _ = commits_of(database, [("g", 1)] * 10 + [("b", 1)])
        outcomes = await asyncio.gather(*writes, return_exceptions=True)
        assert database.waiting_writes == 0
        return [isinstance(each, Refusal) for each in outcomes]

    assert on_database(scenario) == [False] * 6 + [True] * 4 + [False]


def test_a_write_that_is_abandoned_or_overdue_is_never_made(on_database, database_url, monkeypatch):
    async def scenario(database):
        async with writer_held(database):
            database._writer._deadline_seconds = 0.01
            abandoned = asyncio.create_task(database.write(new_guest().add_to))
            await asyncio.sleep(0)
            abandoned.cancel()
            with pytest.raises(Refusal, match="not answering in time"):
                await database.write(new_guest().add_to)
        database._writer._deadline_seconds = database_module.DEADLINE_SECONDS
        await database.write(new_guest(name="Kept").add_to)

    on_database(scenario)
    assert sql(database_url, "SELECT name FROM players") == [("Kept",)]


def test_a_job_that_refuses_after_a_change_leaves_nothing(on_database, database_url):
    def careless(transaction):
        new_guest(name="Lost").add_to(transaction)
        raise Refusal("forbidden", "too late")

    async def scenario(database):
        jobs = (careless, new_guest(name="Kept").add_to)
        return await in_one_batch(database, *map(database.write, jobs))

    assert isinstance(on_database(scenario)[0], Refusal)
    assert sql(database_url, "SELECT name FROM players") == [("Kept",)]


def test_reads_and_the_probe_pass_a_caller_with_slow_reads(on_database):
    release, begun = threading.Event(), []

    def slow(_connection):
        begun.append(True)
        release.wait(60)

    async def scenario(database):
        greedy = asyncio.gather(*(as_caller("g", database.read(slow)) for _ in range(20)))
        while len(begun) < 3:
            await asyncio.sleep(0.01)
        try:
            one = database.read(lambda connection: connection.scalar(text("SELECT 1")))
            assert await asyncio.create_task(as_caller("b", one)) == 1
            await asyncio.create_task(as_caller("g", database.check()))
            assert len(begun) == 3
        finally:
            release.set()
        await greedy

    on_database(scenario)
    assert len(begun) == 20


def test_probes_at_one_time_share_a_write(on_database):
    async def scenario(database):
        statements = []
        event.listen(
            database._writer._plain._engine,
            "before_cursor_execute",
            lambda _connection, _cursor, statement, *_: statements.append(statement.split()[0]),
        )
        await asyncio.gather(*(database.check() for _ in range(50)))
        return statements.count("INSERT")

    assert on_database(scenario) == 1


@pytest.mark.parametrize("backend", ["postgres"])
def test_plain_moves_never_wait_for_another_servers_locks(on_database, database_url):
    async def scenario(database):
        held, ending, free = [await new_game(database) for _ in range(3)]

        def move(created, text):
            moving = submit_moves(database, created, [text], 0)
            return asyncio.create_task(moving)

        with maintenance.opened(parse_database_url(database_url), writes=True) as stalled:
            WriteTransaction(stalled, [held.game.id]).locked_connection()
            blocked = [move(held, "deal"), move(ending, "resign")]
            await asyncio.gather(move(free, "deal"), database.check())
            assert not any(task.done() for task in blocked)
            stalled.commit()
        return [played.game.snapshot.move for played in await asyncio.gather(*blocked)]

    assert on_database(scenario) == ["deal", "resign"]
    assert sql(database_url, "SELECT count(*) FROM results") == [(1,)]


def test_whoever_comes_during_a_large_commit_is_in_the_next():
    def job(caller, size):
        return job_queue.Job(print, (), None, size, caller, None)

    queue = job_queue.JobQueue()
    queue.put([job("greedy", 5000), job("greedy", 5000)])
    queue.take()
    queue.put([job("bystander", 1)])
    assert [each.caller for each in queue.take()] == ["bystander"]
