"""Erasing a player who has 10,000 games, each on a board of its own."""

import asyncio
import signal
import sys
from collections import Counter
from contextlib import closing

import httpx
import pytest
from sqlalchemy import Engine, event

from benchmarks import filling
from rouge_forty.features.players import credentials
from rouge_forty.features.players.callers import Caller
from rouge_forty.features.players.cleanup import finish_erasures
from rouge_forty.features.players.erasure import erase_player
from rouge_forty.settings import parse_database_url
from rouge_forty.store.database import Database
from rouge_forty.store.engine import maintenance, sqlite
from rouge_forty.store.transaction import WriteTransaction
from tests.support.apps import erase, new_app, sign_in, wait_until_settled
from tests.support.client import ADMIN_TOKEN, OPERATOR, Api, ok
from tests.support.databases import empty_database, sql
from tests.support.servers import ServerProcess, wait_for

pytestmark = pytest.mark.ci

GAMES = 10_000
TABLES = ("games", "history", "results", "deal_standings", "player_stats")

# A server that is killed just as it would make a certain call of a certain function.
DOOMED_SERVER = """
import itertools, os, runpy, signal
from rouge_forty.features.players import changes, cleanup

calls, step = itertools.count(), {function}

def step_or_die(*arguments):
    if next(calls) == 20:
        os.kill(os.getpid(), signal.SIGKILL)
    return step(*arguments)

{function} = step_or_die
runpy.run_module("rouge_forty", run_name="__main__")
"""


def count(database_url, table):
    return sql(database_url, f"SELECT count(*) FROM {table}")[0][0]


def doomed_server(database_url, function):
    command = (sys.executable, "-c", DOOMED_SERVER.format(function=function))
    return ServerProcess(database_url, command=command, admin_token=ADMIN_TOKEN)


@pytest.fixture
def rows_per_commit():
    """How many rows each transaction of this process has changed."""
    changed, sizes = Counter(), []

    def note_rows(connection, cursor, statement, *_):
        if statement.startswith(("INSERT", "UPDATE", "DELETE")):
            changed[connection] += cursor.rowcount

    def note_commit(connection):
        sizes.append(changed.pop(connection, 0))

    listeners = (("after_cursor_execute", note_rows), ("commit", note_commit))
    for name, listener in listeners:
        event.listen(Engine, name, listener)
    yield sizes
    for name, listener in listeners:
        event.remove(Engine, name, listener)


@pytest.mark.release
def test_it_goes_in_small_steps_and_survives_two_kills(database_url, request):
    player = filling.add_busy_player(database_url, GAMES)
    with doomed_server(database_url, "changes._take_step") as server, Api(server.url) as api:
        with pytest.raises(httpx.TransportError):
            api.delete(f"/v1/admin/players/{player.id}", headers=OPERATOR)
        assert server.process.wait(600) == -signal.SIGKILL
    assert 0 < count(database_url, "deal_standings WHERE hidden") < GAMES

    server = doomed_server(database_url, "cleanup.delete_unchanged")
    try:
        assert server.process.wait(600) == -signal.SIGKILL
    finally:
        server.__exit__()
    assert count(database_url, "deal_standings WHERE hidden") == GAMES
    assert 0 < count(database_url, "games") < GAMES

    sizes = request.getfixturevalue("rows_per_commit")
    api = request.getfixturevalue("own_api")
    wait_until_settled(database_url)
    assert [count(database_url, table) for table in TABLES] == [0] * len(TABLES)
    assert ok(api.get(f"/v1/players/{player.id}"))["erased"]
    assert sum(sizes) > 3 * GAMES
    assert max(sizes) <= 500


def test_the_databases_work_grows_only_as_the_games_do(monkeypatch):
    steps, set_up = [], sqlite.set_up

    def count_steps(driver, _):
        driver.set_progress_handler(lambda: steps.append(1), 100)

    def counting(engine, *options):
        set_up(engine, *options)
        event.listen(engine, "connect", count_steps)

    async def work_to_erase(url, player):
        with closing(Database(parse_database_url(url), 1)) as database:
            steps.clear()
            await erase_player(database, Caller(is_operator=True), player.id)
            await finish_erasures(database)
        return len(steps)

    monkeypatch.setattr(sqlite, "set_up", counting)
    work = []
    for games in (500, 5000):
        with empty_database("sqlite") as url:
            work.append(asyncio.run(work_to_erase(url, filling.add_busy_player(url, games))))
            assert count(url, "deal_standings") == count(url, "unsettled_players") == 0
    assert 8 < work[1] / work[0] < 12


@pytest.mark.parametrize("backend", ["postgres"], indirect=True)
def test_it_waits_for_a_game_that_another_server_is_about_to_store(database_url, request):
    player = filling.add_busy_player(database_url, games=1)
    api = request.getfixturevalue("own_api")
    with maintenance.opened(parse_database_url(database_url), writes=True) as other_server:
        credentials.confirm_without_lock(WriteTransaction(other_server), Caller(player))
        # Neither change may wait for that server's lock on the player. This token is `filling`'s.
        erase(api, sign_in(api, new_app(api), "1", guest_token=player.id))
        # Erasures take turns, so one that came later and is over has seen this one wait.
        later = api.new_player()
        wait_for(lambda: count(database_url, "games") == 0)
        erase(api, later)
        wait_for(
            lambda: count(database_url, f"unsettled_players WHERE player_id = '{later['id']}'") == 0
        )
        filling.add_games(other_server, 1, lambda *_: filling.casual_game(player))
        other_server.commit()
    wait_until_settled(database_url)
    assert count(database_url, "games") == 0
