"""The inserts that differ between the two databases: of many rows, and of rows that may exist."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from operator import itemgetter
from typing import Any

import msgspec
from sqlalchemy import Connection, Executable, Table
from sqlalchemy.dialects import postgresql, sqlite

_ROWS_A_STATEMENT = 100


def insert_many(connection: Connection, table: Table, rows: Sequence[dict[str, Any]]) -> None:
    """Insert whole rows of plain text and integers, in few statements.

    `executemany` would run Python, and wait for the GIL, once for each row.
    """
    names = table.c.keys()
    into, columns = f"INSERT INTO {table.name}", ", ".join(names)
    if connection.dialect.name == "sqlite":
        values_of, marks = itemgetter(*names), f"({', '.join('?' * len(names))})"
        for first in range(0, len(rows), _ROWS_A_STATEMENT):
            some = rows[first : first + _ROWS_A_STATEMENT]
            values = tuple(chain.from_iterable(map(values_of, some)))
            listed = ", ".join([marks] * len(some))
            connection.exec_driver_sql(f"{into} ({columns}) VALUES {listed}", values)
    elif rows:
        source = f"SELECT * FROM json_populate_recordset(NULL::{table.name}, %s::json)"
        connection.exec_driver_sql(f"{into} {source}", (msgspec.json.encode(rows).decode(),))


def upsert(connection: Connection, table: Table, rows: Iterable[dict[str, Any]]) -> None:
    if whole_rows := list(rows):
        connection.execute(_statement(table, connection.dialect.name), whole_rows)


@cache
def _statement(table: Table, dialect: str) -> Executable:
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    others = {each.name: insert.excluded[each.name] for each in table.c if not each.primary_key}
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=others)
