"""Ways to write a condition so that both databases choose the index that the query was made for."""

from collections.abc import Collection
from typing import Any

from msgspec.json import encode as to_json
from sqlalchemy import (
    BigInteger,
    BindParameter,
    Boolean,
    ColumnElement,
    Dialect,
    Text,
    TypeDecorator,
    bindparam,
    false,
    func,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


def unindexed(condition: ColumnElement[bool]) -> ColumnElement[bool]:
    """Return a condition in a form that no index serves, so that none is chosen for its sake."""
    return func.coalesce(condition, false(), type_=Boolean)


def equals_parameter(column: ColumnElement[str], name: str) -> ColumnElement[bool]:
    """Return `column = :name`, for a query ordered by that column first and so by its index.

    With a plain `=`, Postgres drops the column from the order, plans for the average value, and
    then scans for a rare one.
    """
    return column.in_([bindparam(name)] * 2)


def spelled_out(name: str) -> BindParameter[int]:
    """Return a parameter whose number is written into the SQL, for the end of a range.

    Postgres takes a range between two parameters to be short, and would gladly scan it.
    """
    return bindparam(name, type_=BigInteger, literal_execute=True)


def is_among(column: ColumnElement[str], name: str) -> ColumnElement[bool]:
    """Return `column IN :name`, for a collection of texts that is sent as one parameter.

    The SQL is then the same however many there are, so it is written and prepared only once.
    """
    return _IsAmong(column, bindparam(name, type_=_TextsAsJson)).as_comparison(1, 2)


class _TextsAsJson(TypeDecorator[Collection[str]]):
    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Collection[str] | None, dialect: Dialect) -> str:
        return to_json([*(value or ())]).decode()


class _IsAmong(FunctionElement[bool]):
    inherit_cache = True


@compiles(_IsAmong)
def _write_is_among(element: _IsAmong, compiler: SQLCompiler, **options: Any) -> str:
    column, texts = (compiler.process(each, **options) for each in element.clauses)
    if compiler.dialect.name == "sqlite":
        return f"{column} IN (SELECT value FROM json_each({texts}))"
    return f"{column} = ANY(ARRAY(SELECT json_array_elements_text(CAST({texts} AS json))))"
