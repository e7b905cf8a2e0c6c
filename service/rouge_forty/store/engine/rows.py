"""Selecting several named tuples in one query, and reading each back by its fields' names."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import itemgetter
from typing import Any, Protocol, TypeVar

from sqlalchemy import ColumnElement, FromClause, Select, select


class _NamedTuple(Protocol):
    @property
    def _fields(self) -> tuple[str, ...]: ...


Row = Sequence[Any]
T = TypeVar("T", bound=_NamedTuple)


class Selection:
    """The columns of a query, gathered together with the functions that read them."""

    def __init__(self) -> None:
        self._columns: list[ColumnElement[Any]] = []

    def column(self, column: ColumnElement[Any]) -> Callable[[Row], Any]:
        """Select one column, and return what reads it from a row."""
        return itemgetter(self._add(column))

    def fields(
        self, kind: type[T], table: FromClause, **others: ColumnElement[Any] | Callable[[Row], Any]
    ) -> Callable[[Row], T]:
        """Select every field of a named tuple, and return what reads one from a row.

        A field comes from the table's column of that name, unless `others` gives it another column
        or a reader. A field with neither is an error as the module is imported.
        """
        indexes: list[int] = []
        readers: list[tuple[int, Callable[[Row], Any]]] = []
        for position, name in enumerate(kind._fields):  # type: ignore[arg-type, var-annotated]
            source = others.pop(name) if name in others else table.c[name]
            if isinstance(source, ColumnElement):
                indexes.append(self._add(source))
            else:
                readers.append((position, source))
        if others:
            raise TypeError(f"{kind.__name__} has no field {min(others)}")

        # Two more, so that the getter gives a tuple however few the columns are.
        pick, count = itemgetter(*indexes, 0, 0), len(indexes)
        make: Callable[[Sequence[Any]], T] = partial(tuple.__new__, kind)  # type: ignore[type-var]

        def read(row: Row) -> T:
            values = [*pick(row)[:count]]
            for position, reader in readers:
                values.insert(position, reader(row))
            return make(values)

        return read

    def select(self) -> Select[*tuple[Any, ...]]:
        return select(*(column.label(f"c{index}") for index, column in enumerate(self._columns)))

    def _add(self, column: ColumnElement[Any]) -> int:
        self._columns.append(column)
        return len(self._columns) - 1
