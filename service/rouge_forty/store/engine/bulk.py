"""Statements that take all their rows as one JSON parameter.

A driver's `executemany` does work in Python, and gives up the GIL, for every row.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from msgspec.json import encode as to_json
from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Executable,
    Subquery,
    Text,
    bindparam,
    cast,
    func,
    select,
)
from sqlalchemy import literal_column as sql
from sqlalchemy.dialects.postgresql import JSONB


class BulkStatement:
    """`build` is given the rows as a subquery. Their values can be text, integers or null."""

    def __init__(
        self, columns: Sequence[Column[Any]], build: Callable[[Subquery], Executable]
    ) -> None:
        self._in_dialect = cache(lambda dialect: build(_rows(columns, dialect)))

    def run(self, connection: Connection, rows: Sequence[Sequence[object]]) -> None:
        if rows:
            statement = self._in_dialect(connection.dialect.name)
            connection.execute(statement, {"rows": to_json(rows).decode()})


def _rows(columns: Sequence[Column[Any]], dialect: str) -> Subquery:
    text = bindparam("rows", type_=Text)
    values: list[ColumnElement[Any]]
    if dialect == "sqlite":
        row = func.json_each(text).table_valued("value").c.value
        values = [func.json_extract(row, sql(f"'$[{n}]'")) for n in range(len(columns))]
    else:
        row = func.jsonb_array_elements(cast(text, JSONB)).table_valued("value").c.value
        values = [cast(row.op("->>")(sql(str(n))), each.type) for n, each in enumerate(columns)]
    return select(
        *(value.label(each.name) for value, each in zip(values, columns, strict=True))
    ).subquery()
