"""Copying every row of one database into an empty one, of either kind."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any, TypeAlias

from sqlalchemy import URL, Connection, Row, Table, delete, func, insert, select, tuple_

from rouge_forty.errors import CannotRun
from rouge_forty.store import tables
from rouge_forty.store.engine import connections, maintenance, migrations

# Given a name and a total, it yields a function that is told of each further amount done.
Progress: TypeAlias = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]

_ROWS_AT_A_TIME = 2000
# Those that others refer to come first.
_TABLES = tables.metadata.sorted_tables
TABLE_NAMES = ", ".join(table.name for table in _TABLES)


def copy_database(source_url: URL, target_url: URL, progress: Progress) -> int:
    """Copy every row as of one moment, or none, and return how many."""
    maintenance.check_exists(source_url)
    with maintenance.opened(source_url, "read") as source:
        migrations.check_current(source)
        return copy_into_empty(source, target_url, progress)


def copy_into_empty(source: Connection, target_url: URL, progress: Progress) -> int:
    migrations.migrate(target_url)
    with maintenance.opened(target_url, "copy into", writes=True) as target:
        _check_empty(target)
        rows = copy_rows(source, target, progress)
        target.commit()
    return rows


def copy_rows(source: Connection, target: Connection, progress: Progress) -> int:
    """Fill the target's empty tables, in its open transaction, and return how many rows it took."""
    totals = {table: _count(source, table) for table in _TABLES}
    for table, total in totals.items():
        with progress(table.name, total) as advance:
            for rows in _chunks(source, table):
                target.execute(insert(table), [row._asdict() for row in rows])
                advance(len(rows))
        if _count(target, table) != total:
            raise CannotRun(f"something else is writing to the target's {table.name}")
    # Without statistics, Postgres plans its first queries as if the tables were empty.
    if not connections.is_sqlite(target):
        target.exec_driver_sql(f"ANALYZE {TABLE_NAMES}")
    return sum(totals.values())


def delete_rows(target: Connection) -> None:
    """Empty a Postgres database's tables, in its open transaction.

    A reader whose moment is before the commit still sees the rows, as it would not after TRUNCATE.
    """
    # Each deleted row is looked for in the tables that refer to it, which would take a scan.
    referring = [key.parent for table in _TABLES for key in table.foreign_keys]
    unindexed = [each for each in referring if each is not next(iter(each.table.primary_key))]
    for number, column in enumerate(unindexed):
        target.exec_driver_sql(f"CREATE INDEX deleting_{number} ON {column.table} ({column.name})")
    for table in reversed(_TABLES):
        target.execute(delete(table))
    for number in range(len(unindexed)):
        target.exec_driver_sql(f"DROP INDEX deleting_{number}")


def _count(connection: Connection, table: Table) -> int:
    return connection.scalar(select(func.count()).select_from(table)) or 0


def _check_empty(target: Connection) -> None:
    for table in _TABLES:
        if target.execute(select(table).limit(1)).first():
            raise CannotRun(
                f"the database {connections.describe(target.engine.url)} has {table.name} already; "
                "copy into a new one, before any server has run on it"
            )


def _chunks(source: Connection, table: Table) -> Iterator[Sequence[Row[Any]]]:
    key = list(table.primary_key)
    query = first = select(table).order_by(*key).limit(_ROWS_AT_A_TIME)
    while rows := source.execute(query).all():
        yield rows
        query = first.where(tuple_(*key) > tuple(rows[-1]._mapping[column] for column in key))
