"""Series. Their days are rows of `store.challenges`."""

from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import Connection, insert, select, tuple_, update

from rouge_forty.clock import Instant
from rouge_forty.store import decisions
from rouge_forty.store.apps import is_public
from rouge_forty.store.tables.contests import series


class Series(NamedTuple):
    """One challenge for each day of a time zone. `Series(variant)` is the public daily deal."""

    variant: str
    id: str | None = None
    app_id: str | None = None
    name: str | None = None
    time_zone: str = "UTC"
    starts_on: date = date.min
    ends_on: date | None = None
    # With None, a day is winnable if its variant has a solver.
    winnable: bool | None = None
    difficulty: str | None = None
    relaxed: bool = False
    guests: bool = False
    # What each day's id and seed follow from. With None, they are random.
    secret: str | None = None
    created_at: Instant = 0
    cut_off_at: Instant = 0
    # This is kept with the app.
    app_is_public: bool | None = None


_STORED = tuple(name for name in Series._fields if name in series.c)
_SELECT = select(*series.c[_STORED], is_public(series.c.app_id))
_AGE = series.c["created_at", "id"]


def find(connection: Connection, series_id: str) -> Series | None:
    row = connection.execute(_SELECT.where(series.c.id == series_id)).first()
    return Series(*row) if row else None


def of_app(
    connection: Connection, app_id: str, before: tuple[Instant, str] | None, limit: int
) -> list[Series]:
    """Return an app's series, newest first."""
    query = _SELECT.where(series.c.app_id == app_id).order_by(*(each.desc() for each in _AGE))
    if before is not None:
        query = query.where(tuple_(*_AGE) < before)
    return [Series(*row) for row in connection.execute(query.limit(limit)).all()]


def add(connection: Connection, new: Series) -> None:
    connection.execute(insert(series), {name: getattr(new, name) for name in _STORED})


def change(connection: Connection, series_id: str, values: Mapping[str, Any]) -> None:
    if values:
        connection.execute(update(series).filter_by(id=series_id).values(**values))
        decisions.record(connection, series, values, series_id)
