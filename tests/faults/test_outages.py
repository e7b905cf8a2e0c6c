"""A database that cannot be used: 503 in bounded time, and service again with no restart."""

import resource
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from rouge_forty.settings import parse_database_url
from rouge_forty.store.database import DEADLINE_SECONDS
from tests.support.client import Api, at_once, bearer, ok, refused
from tests.support.crowd import Crowd
from tests.support.databases import empty_database, sql
from tests.support.proxy import PostgresProxy
from tests.support.servers import ServerProcess, wait_for

pytestmark = pytest.mark.release


def ride_out(server, database_url, outage, *, reads_work):
    with Api(server.url) as api, Crowd(server.url) as crowd:
        game = api.new_game(seed="42")
        path, move = f"/v1/games/{game['id']}", {"moves": ["deal"], "version": 0}
        crowd.wait_for_moves()
        api.timeout = 2 * DEADLINE_SECONDS
        with outage:
            # What had passed the point of failure when the outage began may still succeed.
            wait_for(lambda: crowd.refusals)
            moved, ready, alive, read = at_once(
                lambda: api.post(f"{path}/moves", json=move, headers=bearer(game)),
                lambda: api.get("/readyz"),
                lambda: api.get("/healthz"),
                lambda: api.get(path),
            )
        for reply in (moved, ready):
            refused(reply, 503, "unavailable")
            assert int(reply.headers["Retry-After"]) >= 1
        assert (alive.status_code, read.status_code) == (200, 200 if reads_work else 503)

        wait_for(lambda: api.get("/readyz").is_success)
        assert ok(api.post(f"{path}/moves", json=move, headers=bearer(game)))["version"] == 1
        crowd.wait_for_moves()
    assert "Traceback" not in server.log
    crowd.check_nothing_is_lost(server.url, database_url)


@pytest.fixture
def postgres_url():
    with empty_database("postgres") as url:
        yield url


@pytest.mark.parametrize("fault", ["down", "frozen"])
def test_postgres_restarts_or_stops_answering(postgres_url, fault):
    with PostgresProxy(postgres_url) as proxy, ServerProcess(proxy.url) as server:
        ride_out(server, postgres_url, getattr(proxy, fault)(), reads_work=False)


def test_a_postgres_restart_between_requests_goes_unnoticed(postgres_url):
    with (
        PostgresProxy(postgres_url) as proxy,
        ServerProcess(proxy.url) as server,
        Api(server.url) as api,
    ):
        game = api.new_game()
        for version in range(1, 4):
            proxy.cut_connections()
            assert api.play(game, ["deal"])["version"] == api.read(game)["version"] == version


@contextmanager
def writes_fail(url, condition):
    """Postgres raises the real error, though nothing is really the matter with it."""
    sql(
        url,
        "CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS "
        f"$$ BEGIN RAISE {condition}; END $$",
    )
    for table in ("history", "heartbeat"):
        sql(url, f"CREATE TRIGGER fail BEFORE INSERT ON {table} EXECUTE FUNCTION fail()")
    yield
    for table in ("history", "heartbeat"):
        sql(url, f"DROP TRIGGER fail ON {table}")


@pytest.mark.parametrize("condition", ["disk_full", "read_only_sql_transaction"])
def test_postgres_takes_no_writes(postgres_url, condition):
    with ServerProcess(postgres_url) as server:
        ride_out(server, postgres_url, writes_fail(postgres_url, condition), reads_work=True)


@contextmanager
def locked(file):
    with closing(sqlite3.connect(file, isolation_level=None, timeout=60)) as intruder:
        intruder.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def no_room(server):
    """The kernel refuses the server's writes to any file, as a full disk would."""
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)


def test_sqlite_is_locked_by_another_process():
    with empty_database("sqlite") as url, ServerProcess(url) as server:
        ride_out(server, url, locked(Path(parse_database_url(url).database)), reads_work=True)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit another process")
def test_sqlite_has_no_room_on_the_disk():
    with empty_database("sqlite") as url, ServerProcess(url) as server:
        ride_out(server, url, no_room(server), reads_work=True)
