"""Ways to write a condition so that both databases choose the index that the query was made for."""

from sqlalchemy import BigInteger, BindParameter, Boolean, ColumnElement, bindparam, false, func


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
