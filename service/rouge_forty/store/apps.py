"""Apps and the hashes of their keys."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    ScalarSelect,
    insert,
    select,
    tuple_,
    update,
)

from rouge_forty.clock import Instant
from rouge_forty.store import decisions
from rouge_forty.store.engine.planning import is_among
from rouge_forty.store.tables.apps import apps


class App(NamedTuple):
    id: str
    name: str
    created_at: Instant
    # Whether strangers may see who its players are.
    public: bool = False


_SELECT = select(*apps.c[App._fields])
_BY_KEYS = _SELECT.add_columns(apps.c.key_hash).where(is_among(apps.c.key_hash, "hashes"))


def is_public(app_id: ColumnElement[Any]) -> ScalarSelect[bool]:
    """Return a column for another table's query: whether its app is public, or NULL with none."""
    return select(apps.c.public).where(apps.c.id == app_id).correlate_except(apps).scalar_subquery()


def find(connection: Connection, app_id: str) -> App | None:
    row = connection.execute(_SELECT.where(apps.c.id == app_id)).first()
    return App(*row) if row else None


def by_id(connection: Connection, app_ids: Collection[str]) -> dict[str, App]:
    return {row.id: App(*row) for row in connection.execute(_SELECT.where(apps.c.id.in_(app_ids)))}


def by_key_hash(connection: Connection, hashes: Collection[str]) -> dict[str, App]:
    rows = connection.execute(_BY_KEYS, {"hashes": list(hashes)}).all()
    return {key_hash: App(*fields) for *fields, key_hash in rows}


def listed(connection: Connection, after: tuple[Instant, str] | None, limit: int) -> list[App]:
    """Return apps, oldest first."""
    query = _SELECT.order_by(apps.c.created_at, apps.c.id).limit(limit)
    if after is not None:
        query = query.where(tuple_(apps.c.created_at, apps.c.id) > after)
    return [App(*row) for row in connection.execute(query).all()]


def add(connection: Connection, app: App, key_hash: str) -> None:
    connection.execute(insert(apps), {**app._asdict(), "key_hash": key_hash})


def change(connection: Connection, app_id: str, values: Mapping[str, Any]) -> None:
    if values:
        connection.execute(update(apps).where(apps.c.id == app_id).values(**values))
        decisions.record(connection, apps, values, app_id)
