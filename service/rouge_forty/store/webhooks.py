"""Webhooks: each is a cursor into the results, and the state of its delivery."""

from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, select, tuple_, update

from rouge_forty.clock import Instant
from rouge_forty.store import feed
from rouge_forty.store.results import Filter
from rouge_forty.store.tables.webhooks import webhooks


class Webhook(NamedTuple):
    id: str
    url: str
    secret: str
    modes: str
    variant: str | None
    challenge_id: str | None
    player_id: str | None
    created_at: Instant
    cursor: int
    failures: int = 0
    last_error: str | None = None
    last_delivered_at: Instant | None = None
    disabled: bool = False
    wait_until: Instant = 0
    lease: str | None = None

    @property
    def filter(self) -> Filter:
        return Filter(tuple(self.modes.split()), self.variant, self.challenge_id, self.player_id)


_COLUMNS = webhooks.c[Webhook._fields]


def add(connection: Connection, webhook: Webhook) -> None:
    connection.execute(insert(webhooks), webhook._asdict())


def remove(connection: Connection, webhook_id: str) -> bool:
    return connection.execute(delete(webhooks).where(webhooks.c.id == webhook_id)).rowcount > 0


def oldest_first(
    connection: Connection, after: tuple[Instant, str] | None, limit: int
) -> list[Webhook]:
    order = (webhooks.c.created_at, webhooks.c.id)
    query = select(*_COLUMNS).order_by(*order).limit(limit)
    if after is not None:
        query = query.where(tuple_(*order) > after)
    return [Webhook(*row) for row in connection.execute(query)]


def _is_due(now: Instant) -> list[ColumnElement[bool]]:
    last_result = feed.LAST_ID.scalar_subquery()
    return [~webhooks.c.disabled, webhooks.c.wait_until <= now, webhooks.c.cursor < last_result]


def due(connection: Connection, now: Instant) -> list[str]:
    return list(connection.scalars(select(webhooks.c.id).where(*_is_due(now))))


def claim(
    connection: Connection, webhook_id: str, now: Instant, lease: str, until: Instant
) -> Webhook | None:
    """The webhook, leased to the caller, if it is still due."""
    return _update(connection, webhook_id, _is_due(now), {"lease": lease, "wait_until": until})


def change_leased(connection: Connection, webhook: Webhook, **values: Any) -> Webhook | None:
    """None, and no change, if the webhook is gone or its lease has passed to another process."""
    return _update(connection, webhook.id, [webhooks.c.lease == webhook.lease], values)


def _update(
    connection: Connection,
    webhook_id: str,
    conditions: list[ColumnElement[bool]],
    values: dict[str, Any],
) -> Webhook | None:
    statement = update(webhooks).where(webhooks.c.id == webhook_id, *conditions).values(values)
    row = connection.execute(statement.returning(*_COLUMNS)).first()
    return Webhook(*row) if row else None
