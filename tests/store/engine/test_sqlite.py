"""The SQLite file, and the library's versions."""

import asyncio
import os
import sqlite3
import stat
import threading
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import URL

from rouge_forty.errors import CannotRun
from rouge_forty.store.database import Database
from rouge_forty.store.engine import maintenance, sqlite
from tests.support.databases import is_open

pytestmark = pytest.mark.sql


@pytest.fixture
def url(tmp_path):
    usual = os.umask(0o022)
    yield URL.create("sqlite", database=str(tmp_path / "cards.db"))
    os.umask(usual)


def modes_while_open(url, folder):
    with maintenance.opened(url, writes=True) as connection:
        connection.exec_driver_sql("CREATE TABLE secrets (seed)")
        return {each.name: stat.S_IMODE(each.stat().st_mode) for each in folder.iterdir()}


def test_a_new_file_and_its_log_are_their_owners_alone(url, tmp_path):
    names = ("cards.db", "cards.db-wal", "cards.db-shm")
    assert modes_while_open(url, tmp_path) == dict.fromkeys(names, 0o600)


def test_a_file_made_through_a_link_is_private_too(url, tmp_path):
    (tmp_path / "cards.db").symlink_to("elsewhere.db")
    assert modes_while_open(url, tmp_path)["elsewhere.db"] == 0o600


@pytest.mark.parametrize(("before", "after"), [(0o644, 0o640), (0o666, 0o660), (0o600, 0o600)])
def test_others_lose_their_access_to_an_existing_file_and_its_log(url, tmp_path, before, after):
    with closing(sqlite3.connect(url.database)) as earlier:
        earlier.executescript("PRAGMA journal_mode = WAL; CREATE TABLE earlier (id)")
        for each in tmp_path.iterdir():
            each.chmod(before)
        assert list(modes_while_open(url, tmp_path).values()) == [after] * 3


def test_a_file_that_cannot_be_made_private_is_not_written_to(url, tmp_path, monkeypatch):
    def not_ours(*_):
        raise PermissionError(1, "Operation not permitted")

    (tmp_path / "cards.db").touch(0o644)
    monkeypatch.setattr(Path, "chmod", not_ours)
    with pytest.raises(CannotRun, match="have its owner run chmod o="):
        modes_while_open(url, tmp_path)


def test_what_is_deleted_is_gone_from_the_file(url, tmp_path):
    with maintenance.opened(url, writes=True) as connection:
        for statement in ("CREATE TABLE names AS SELECT 'Zo' || 'ltan'", "DELETE FROM names"):
            connection.exec_driver_sql(statement)
            connection.commit()
        assert connection.exec_driver_sql("PRAGMA secure_delete").scalar() == 1
    assert b"Zoltan" not in (tmp_path / "cards.db").read_bytes()


def test_the_log_shrinks_after_a_large_write(url, tmp_path):
    log = tmp_path / "cards.db-wal"
    with maintenance.opened(url, writes=True) as connection:
        connection.exec_driver_sql(f"CREATE TABLE big AS SELECT zeroblob({sqlite.WAL_BYTES})")
        connection.commit()
        assert log.stat().st_size > sqlite.WAL_BYTES
        connection.exec_driver_sql("CREATE TABLE small (id)")
        connection.commit()
        assert log.stat().st_size <= sqlite.WAL_BYTES


def test_commits_ask_macos_to_flush_the_drive(url):
    with maintenance.opened(url, writes=True) as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_too_old_a_library_is_named_and_makes_no_file(url, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with (
        pytest.raises(CannotRun, match=r"3\.35 or newer is needed"),
        maintenance.opened(url, writes=True),
    ):
        pass
    assert list(tmp_path.iterdir()) == []


def test_a_read_that_outlasts_the_service_leaves_the_file_closed(url):
    has_begun, release, kept = threading.Event(), threading.Event(), []

    def slowly(connection):
        # Or collecting it might close it.
        kept.append(connection.connection.driver_connection)
        has_begun.set()
        release.wait(60)

    async def close_during_a_read():
        database = Database(url, 1)
        reading = asyncio.create_task(database.read(slowly))
        await asyncio.to_thread(has_begun.wait, 60)
        database.close()
        assert is_open(url.database)
        release.set()
        await reading

    asyncio.run(close_during_a_read())
    assert not is_open(url.database)
