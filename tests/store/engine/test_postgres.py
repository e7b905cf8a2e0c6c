"""Postgres connections, direct and through a pooler, on a database with unkind defaults."""

from contextlib import ExitStack

import pytest
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from rouge_forty.settings import parse_database_url
from rouge_forty.store import tokens
from rouge_forty.store.engine import connections, postgres
from rouge_forty.store.engine.migrations import migrate
from tests.support.client import at_once
from tests.support.daemons import pgbouncer
from tests.support.databases import empty_database, sql
from tests.support.servers import wait_for

pytestmark = [pytest.mark.ci, pytest.mark.sql]

IDLE = "idle_in_transaction_session_timeout"


def set_default(url, name, value):
    sql(url, f"ALTER DATABASE {parse_database_url(url).database} SET {name} = '{value}'")


@pytest.fixture
def direct_url():
    with empty_database("postgres") as url:
        set_default(url, "synchronous_commit", "off")
        set_default(url, "default_transaction_isolation", "repeatable read")
        set_default(url, "statement_timeout", "10min")
        yield url


@pytest.fixture(params=["direct", "pooled"])
def url(request, direct_url):
    with ExitStack() as stack:
        is_direct = request.param == "direct"
        yield direct_url if is_direct else stack.enter_context(pgbouncer(direct_url))


@pytest.fixture
def connect(url):
    with ExitStack() as stack:

        def connect(writes=True, patient=False):
            engine = connections.open_engine(
                parse_database_url(url), writes=writes, patient=patient
            )
            stack.callback(engine.dispose)
            return stack.enter_context(engine.connect())

        yield connect


def shown(connection, *names):
    return [connection.scalar(text(f"SHOW {name}")) for name in names]


def test_a_write_is_durable_bounded_and_sees_what_others_commit(connect):
    connection = connect()
    assert shown(connection, "synchronous_commit", "transaction_isolation") == [
        "on",
        "read committed",
    ]
    assert shown(connection, "lock_timeout", "statement_timeout", IDLE) == ["4s", "5s", "3s"]


def test_a_snapshot_is_bounded(connect):
    connection = connect(writes=False)
    assert shown(connection, "transaction_isolation") == ["repeatable read"]
    assert shown(connection, "lock_timeout", "statement_timeout", IDLE) == ["4s", "5s", "15s"]


def test_maintenance_is_durable_and_takes_its_time(connect):
    connection = connect(patient=True)
    assert shown(connection, "synchronous_commit", "statement_timeout") == ["on", "0"]


def test_a_stricter_durability_is_kept(direct_url, connect):
    set_default(direct_url, "synchronous_commit", "remote_apply")
    connection = connect()
    assert shown(connection, "synchronous_commit") == ["remote_apply"]


def test_statements_are_prepared_only_in_a_session_of_ones_own(direct_url, url, connect):
    connection = connect()
    for number in range(10):
        connection.scalar(text("SELECT :number"), {"number": number})
    prepared = connection.scalar(text("SELECT count(*) FROM pg_prepared_statements"))
    assert prepared == (1 if url == direct_url else 0)


def test_a_frozen_writer_loses_its_lock_and_wakes_to_an_outage(connect):
    frozen, waiting = connect(), connect(patient=True)
    for connection in (frozen, waiting):
        connections.advisory_lock(connection, 1)
    with pytest.raises(DBAPIError) as waking:
        frozen.scalar(text("SELECT 1"))
    assert connections.is_outage(waking.value)
    assert postgres.IDLE_WRITER_SECONDS < postgres.LOCK_SECONDS < postgres.ANSWER_SECONDS


def test_a_lone_read_that_is_given_up_stops_in_the_database(direct_url, connect, monkeypatch):
    connection = connect(writes=False)
    monkeypatch.setattr(postgres, "ANSWER_SECONDS", 0.2)
    with pytest.raises(DBAPIError, match="no answer"):
        connection.scalar(text("SELECT pg_sleep(300)"))
    asleep = "FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'"
    wait_for(lambda: not sql(direct_url, f"SELECT {asleep}"))


def test_libpqs_own_variable_sets_the_time_to_connect(direct_url, monkeypatch):
    def timeout():
        engine = connections.open_engine(parse_database_url(direct_url), writes=False)
        with engine.connect() as connection:
            parameters = connection.connection.driver_connection.info.get_parameters()
        engine.dispose()
        return parameters["connect_timeout"]

    assert timeout() == "3"
    monkeypatch.setenv("PGCONNECT_TIMEOUT", "30")
    assert timeout() == "30"


def test_servers_that_start_together_all_start(url):
    at_once(*[lambda: migrate(parse_database_url(url))] * 4)
    assert len(sql(url, "SELECT * FROM alembic_version")) == 1


def test_of_several_hosts_one_that_takes_writes_is_used(direct_url, tmp_path):
    url = parse_database_url(direct_url)
    hosts = {"host": f"{tmp_path},{url.host}", "port": f"1,{url.port or 5432}"}
    several = url._replace(host=None, port=None, query=hosts).render_as_string(hide_password=False)
    assert sql(several, "SELECT current_database()") == [(url.database,)]
    set_default(direct_url, "default_transaction_read_only", "on")
    with pytest.raises(DBAPIError, match="session is read-only"):
        sql(several, "SELECT 1")


@pytest.mark.parametrize("writes", [False, True])
def test_a_table_is_not_scanned_while_it_is_small_since_the_plan_outlasts_that(url, writes):
    migrate(parse_database_url(url))
    sql(url, "ANALYZE")
    scans = text("SELECT sum(seq_scan) FROM pg_stat_xact_user_tables")
    engine = connections.open_engine(parse_database_url(url), writes=writes)
    with engine.begin() as connection:
        before = connection.scalar(scans)
        assert tokens.holders_by_hash(connection, ["a", "b"]) == {}
        assert connection.scalar(scans) == before
    engine.dispose()
