"""Ways to write a condition so that both databases choose the index that the query was made for."""

from sqlalchemy import ColumnElement, Text, bindparam, cast


def unindexed(column: ColumnElement[str]) -> ColumnElement[str]:
    """Return a text column's value in a form that no index serves, so none is chosen for it."""
    return cast(column, Text) + ""


def equals_parameter(column: ColumnElement[str], name: str) -> ColumnElement[bool]:
    """Return `column = :name`, for a query ordered by that column first and so by its index.

    With a plain `=`, Postgres drops the column from the order, plans for the average value, and
    then scans for a rare one.
    """
    return column.in_([bindparam(name)] * 2)
