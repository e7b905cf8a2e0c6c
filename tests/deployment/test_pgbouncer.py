"""The service behind a real pooler in transaction mode, with no setting that says so."""

from contextlib import ExitStack

import psycopg
import pytest

from tests.support.client import Api, at_once, ok
from tests.support.commands import succeeds
from tests.support.crowd import Crowd
from tests.support.daemons import POOL_SIZE, pgbouncer
from tests.support.databases import empty_database, sql
from tests.support.servers import COMMAND, ServerProcess
from tests.support.streams import stream
from tests.support.vectors import WIN_42

pytestmark = pytest.mark.release

LEFT_BEHIND = """
    SELECT name FROM pg_settings WHERE source = 'session'
    UNION ALL SELECT statement FROM pg_prepared_statements
    UNION ALL SELECT 'a lock' FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()
    UNION ALL SELECT pg_listening_channels()
    UNION ALL SELECT relname FROM pg_class WHERE relnamespace = pg_my_temp_schema()
"""


@pytest.fixture
def pooled_url():
    with empty_database("postgres") as direct_url, pgbouncer(direct_url) as url:
        yield url


def left_behind(pooled_url):
    """What other clients find in the pool's sessions. Each stays in one, so that all are seen."""
    with ExitStack() as stack:
        clients = [stack.enter_context(psycopg.connect(pooled_url)) for _ in range(POOL_SIZE)]
        return [row[0] for client in clients for row in client.execute(LEFT_BEHIND)]


def test_what_a_client_leaves_in_a_session_is_noticed(pooled_url):
    sql(pooled_url, "SET statement_timeout = '1h'")
    assert left_behind(pooled_url) == ["statement_timeout"]


def compete(api):
    """A little of everything but plain moves, often enough for statements to be prepared."""
    for _ in range(7):
        player = api.new_player()
        challenge = api.new_challenge(player)
        api.finish(api.new_game(player, challenge_id=challenge["id"]))
        assert ok(api.get(f"/v1/leaderboards/challenges/{challenge['id']}"))["total"] == 1
        ok(api.get("/readyz"))


def watch_a_win(api):
    game = api.new_game(seed="42")
    with stream(api, f"/v1/games/{game['id']}/events", after=0) as events:
        api.play(game, WIN_42)
        assert [int(version) for version, _ in events][-1] == len(WIN_42)


def test_two_workers_migrate_and_play_and_leave_nothing_behind(pooled_url):
    with ServerProcess(pooled_url, workers=2) as server, Api(server.url) as api:
        with Crowd(server.url) as crowd:
            at_once(lambda: compete(api), lambda: compete(api), lambda: watch_a_win(api))
            crowd.wait_for_moves(200)
        assert crowd.refusals == 0
        crowd.check_nothing_is_lost(server.url, pooled_url)
        assert len(server.workers()) == 2
        assert " ERROR " not in server.log
    assert left_behind(pooled_url) == []


def test_commands_migrate_together_and_copy_through_it(pooled_url, tmp_path):
    source = f"sqlite:///{tmp_path}/source.db"
    with ServerProcess(source) as server, Api(server.url) as api:
        api.play(api.new_game(seed="42"), WIN_42)
    at_once(*[lambda: succeeds("migrate", database_url=pooled_url, command=COMMAND)] * 2)
    succeeds("copy-db", source, pooled_url)
    assert sql(pooled_url, "SELECT version FROM games") == [(len(WIN_42),)]
    assert left_behind(pooled_url) == []
