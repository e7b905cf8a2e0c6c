"""Webhooks: what each wants to hear of, its cursor into the feed, and the state of its delivery."""

from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    RowMapping,
    delete,
    func,
    insert,
    or_,
    select,
    tuple_,
    update,
)

from rouge_forty.clock import DAY, Instant
from rouge_forty.modes import Mode
from rouge_forty.store import decisions, feed
from rouge_forty.store.events import EventType
from rouge_forty.store.results import Filter, one_or_any
from rouge_forty.store.tables.webhooks import webhooks

# A longer one was set by a clock that was ahead.
_LONGEST_WAIT = 2 * DAY


class Subscription(NamedTuple):
    """What a webhook wants to hear of."""

    events: tuple[EventType, ...]
    modes: tuple[Mode, ...]
    variant: str | None = None
    challenge_id: str | None = None
    tournament_id: str | None = None
    player_id: str | None = None
    app_id: str | None = None

    @property
    def filter(self) -> Filter:
        return Filter(
            player_id=one_or_any(self.player_id),
            challenge_id=one_or_any(self.challenge_id),
            tournament_id=one_or_any(self.tournament_id),
            app_id=one_or_any(self.app_id),
            variant=one_or_any(self.variant),
            mode=self.modes,
        )


class Webhook(NamedTuple):
    id: str
    url: str
    secret: str
    wanted: Subscription
    created_at: Instant
    cursor: int
    failures: int = 0
    last_error: str | None = None
    last_delivered_at: Instant | None = None
    disabled: bool = False
    wait_until: Instant = 0
    lease: str | None = None


def _webhook_in(row: RowMapping) -> Webhook:
    values = dict(row)
    values["events"] = tuple(map(EventType, row["events"].split()))
    values["modes"] = tuple(map(Mode, row["modes"].split()))
    wanted = Subscription(*map(values.pop, Subscription._fields))
    return Webhook(wanted=wanted, **values)


def add(connection: Connection, webhook: Webhook) -> None:
    wanted = webhook.wanted
    lists = {"events": " ".join(wanted.events), "modes": " ".join(wanted.modes)}
    values = webhook._asdict() | wanted._asdict() | lists
    del values["wanted"]
    connection.execute(insert(webhooks), values)


def remove(connection: Connection, webhook_id: str) -> bool:
    if not connection.execute(delete(webhooks).where(webhooks.c.id == webhook_id)).rowcount:
        return False
    decisions.record_deletions(connection, webhooks, {webhook_id: None})
    return True


def oldest_first(
    connection: Connection, after: tuple[Instant, str] | None, limit: int
) -> list[Webhook]:
    order = (webhooks.c.created_at, webhooks.c.id)
    query = select(webhooks).order_by(*order).limit(limit)
    if after is not None:
        query = query.where(tuple_(*order) > after)
    return [_webhook_in(row) for row in connection.execute(query).mappings()]


def count_failing(connection: Connection) -> int:
    is_failing = or_(webhooks.c.disabled, webhooks.c.failures > 0)
    return connection.scalar(select(func.count()).where(is_failing)) or 0


def change(connection: Connection, webhook_id: str, values: dict[str, Any]) -> Webhook | None:
    if changed := _update(connection, webhook_id, [], values):
        decisions.record(connection, webhooks, values, webhook_id)
    return changed


def _is_due(now: Instant) -> list[ColumnElement[bool]]:
    last_id = feed.LAST_ID.scalar_subquery()
    is_waiting = webhooks.c.wait_until.between(now + 1, now + _LONGEST_WAIT)
    return [~webhooks.c.disabled, ~is_waiting, webhooks.c.cursor < last_id]


def due(connection: Connection, now: Instant) -> list[str]:
    return list(connection.scalars(select(webhooks.c.id).where(*_is_due(now))))


def claim(
    connection: Connection, webhook_id: str, now: Instant, lease: str, until: Instant
) -> Webhook | None:
    """Lease a webhook to the caller and return it, if it is still due."""
    return _update(connection, webhook_id, _is_due(now), {"lease": lease, "wait_until": until})


def change_leased(
    connection: Connection, webhook_id: str, lease: str | None, /, **values: Any
) -> Webhook | None:
    """Change a webhook, or return None if it is gone or another process now has its lease."""
    return _update(connection, webhook_id, [webhooks.c.lease == lease], values)


def _update(
    connection: Connection,
    webhook_id: str,
    conditions: list[ColumnElement[bool]],
    values: dict[str, Any],
) -> Webhook | None:
    statement = update(webhooks).where(webhooks.c.id == webhook_id, *conditions).values(values)
    row = connection.execute(statement.returning(webhooks)).mappings().first()
    return _webhook_in(row) if row else None
