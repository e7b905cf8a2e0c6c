"""Ways to write a condition so that both databases plan its query well."""

from typing import Any

from sqlalchemy import (
    ARRAY,
    BigInteger,
    BindParameter,
    Boolean,
    ColumnElement,
    FunctionElement,
    Text,
    any_,
    bindparam,
    false,
    func,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler


class _EitherForm(FunctionElement[Any]):
    """One condition, written for SQLite and for Postgres."""

    inherit_cache = True


@compiles(_EitherForm)
def _compile_own_form(element: _EitherForm, compiler: SQLCompiler, **options: Any) -> str:
    for_sqlite, for_postgres = element.clauses
    return compiler.process(
        for_sqlite if compiler.dialect.name == "sqlite" else for_postgres, **options
    )


def is_among(column: ColumnElement[str], name: str) -> ColumnElement[bool]:
    """Return `column IN :name`. Postgres gets an array, so that one plan serves any length."""
    array = bindparam(name, type_=ARRAY(Text))
    return _EitherForm(column.in_(bindparam(name)), column == any_(array))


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
