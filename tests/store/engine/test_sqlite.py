"""The SQLite file, and the library's versions."""

import os
import sqlite3
import stat

import pytest
from sqlalchemy import URL

from rouge_forty.errors import CannotRun
from rouge_forty.store.engine import connections, maintenance, sqlite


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


def test_an_existing_file_keeps_its_mode(url, tmp_path):
    (tmp_path / "cards.db").touch(0o640)
    assert set(modes_while_open(url, tmp_path).values()) == {0o640}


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


@pytest.mark.parametrize(
    ("versions", "is_warned"),
    [
        ([(3, 40, 1), (3, 44, 5), (3, 45, 0), (3, 50, 6), (3, 51, 2)], True),
        ([(3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 53, 0)], False),
    ],
)
def test_workers_are_warned_of_the_wal_reset_bug(url, monkeypatch, versions, is_warned):
    for version in versions:
        monkeypatch.setattr(sqlite3, "sqlite_version_info", version)
        assert bool(connections.warnings_for(url, workers=2)) == is_warned
        assert connections.warnings_for(url, workers=1) == []
        assert connections.warnings_for(URL.create("postgresql"), workers=2) == []
