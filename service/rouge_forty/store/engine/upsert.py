"""Insert or replace, in either database's dialect."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from sqlalchemy import Connection, Executable, Table
from sqlalchemy.dialects import postgresql, sqlite


def upsert(connection: Connection, table: Table, rows: Iterable[dict[str, Any]]) -> None:
    if whole_rows := list(rows):
        connection.execute(_statement(table, connection.dialect.name), whole_rows)


@cache
def _statement(table: Table, dialect: str) -> Executable:
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    others = {each.name: insert.excluded[each.name] for each in table.c if not each.primary_key}
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=others)
