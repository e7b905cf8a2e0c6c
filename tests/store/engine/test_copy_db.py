"""Copies and backups hold every table, whichever tables there are."""

from datetime import date

import pytest
from sqlalchemy import URL, BigInteger, insert, inspect, select

from rouge_forty.modes import Mode
from rouge_forty.settings import parse_database_url
from rouge_forty.store.engine import copy_db, maintenance
from rouge_forty.store.engine.backup import back_up
from rouge_forty.store.engine.migrations import migrate
from rouge_forty.store.tables import metadata
from rouge_forty.store.tables.schema import ModeText
from tests.support.commands import no_progress

pytestmark = pytest.mark.sql

ROWS = 3


def value(column, number):
    """Alike in all columns of a type, so that each row refers to the rows with its number."""
    if isinstance(column.type, ModeText):
        return Mode.CASUAL
    if isinstance(column.type, BigInteger) and not (column.primary_key or column.foreign_keys):
        return 2**40 + number
    values = {str: f"Ünï'{number}", bytes: bytes([number, 255]), int: number, bool: number == 1}
    values[date] = date(2027, 1, 1 + number)
    return values[column.type.python_type]


def fill(url):
    with maintenance.opened(url, writes=True) as connection, connection.begin():
        for table in metadata.sorted_tables:
            for number in range(ROWS):
                connection.execute(insert(table), {c.name: value(c, number) for c in table.c})


def contents(url):
    """The rows of each table that the database has."""
    with maintenance.opened(url) as connection:
        names = set(inspect(connection).get_table_names()) - {"alembic_version"}
        return {name: set(connection.execute(select(metadata.tables[name]))) for name in names}


def copy(source, target):
    return copy_db.copy_database(source, target, no_progress)


def test_every_row_survives_a_copy_there_and_back_and_a_backup(database_url, tmp_path, monkeypatch):
    monkeypatch.setattr(copy_db, "_ROWS_AT_A_TIME", ROWS - 1)
    source, back, kept = (URL.create("sqlite", database=str(tmp_path / name)) for name in "abc")
    migrate(source)
    # A row that a migration put into an empty database would make copy-db refuse every target.
    assert not any(contents(source).values())
    fill(source)
    expected = contents(source)
    there = parse_database_url(database_url)
    assert copy(source, there) == ROWS * len(expected)
    copy(there, back)
    back_up(there, tmp_path / "c", no_progress)
    assert contents(there) == contents(back) == contents(kept) == expected
