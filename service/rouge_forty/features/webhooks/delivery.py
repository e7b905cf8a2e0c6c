"""Keeping account of each webhook's delivery: who is sending it, how far it got, when to retry.

A process delivers a webhook only while it holds the lease, which it renews with each message. If it
dies the lease runs out, and another carries on from the cursor.
"""

import random
from typing import Any, NamedTuple

from rouge_forty import clock
from rouge_forty.clock import DAY, HOUR, SECOND
from rouge_forty.store import webhooks
from rouge_forty.store.database import Database
from rouge_forty.store.transaction import WriteTransaction
from rouge_forty.store.webhooks import Webhook

ATTEMPT_SECONDS = 15
LEASE = 2 * ATTEMPT_SECONDS * SECOND
LONGEST_RETRY_AFTER = DAY
_FIRST_RETRY = 2 * SECOND


class Failure(NamedTuple):
    """Why a message was not delivered."""

    error: str
    # The receiver wants no more.
    is_gone: bool = False
    # How long the receiver asked to be left alone, in the clock's units.
    retry_after: int = 0


async def due_webhooks(database: Database) -> list[str]:
    return await database.read(webhooks.due, clock.now())


async def claim(database: Database, webhook_id: str, lease: str) -> Webhook | None:
    """Take a webhook's lease under a new name, or return None if it is no longer due."""

    def take_lease(transaction: WriteTransaction) -> Webhook | None:
        connection, now = transaction.locked_connection(), clock.now()
        return webhooks.claim(connection, webhook_id, now, lease, now + LEASE)

    return await database.write(take_lease)


async def _change(
    database: Database, webhook_id: str, lease: str | None, /, **values: Any
) -> Webhook | None:
    return await database.write(
        lambda transaction: webhooks.change_leased(
            transaction.locked_connection(), webhook_id, lease, **values
        )
    )


async def note_delivery(database: Database, webhook: Webhook, message_id: int) -> Webhook | None:
    """Move the cursor past a message and renew the lease.

    Returns None if the caller must stop: the webhook was deleted, or its lease was lost.
    """
    now = clock.now()
    return await _change(
        database,
        webhook.id,
        webhook.lease,
        cursor=message_id,
        failures=0,
        last_error=None,
        last_delivered_at=now,
        wait_until=now + LEASE,
    )


def backoff(failures: int) -> int:
    """Return the wait after so many failures in a row, before jitter."""
    return min(HOUR, _FIRST_RETRY << min(failures - 1, 20))


def retry_delay(failures: int, retry_after: int) -> int:
    """Return how long to wait, with jitter so that webhooks that failed together retry apart."""
    ours = backoff(failures) * random.uniform(0.75, 1)
    theirs = min(retry_after, LONGEST_RETRY_AFTER) * random.uniform(1, 1.1)
    return round(max(ours, theirs))


async def note_failure(database: Database, webhook: Webhook, failure: Failure) -> None:
    """Give up the lease until it is time to retry."""
    failures = webhook.failures + 1
    await _change(
        database,
        webhook.id,
        webhook.lease,
        failures=failures,
        last_error=failure.error,
        disabled=failure.is_gone,
        wait_until=clock.now() + retry_delay(failures, failure.retry_after),
        lease=None,
    )


async def note_caught_up(database: Database, webhook: Webhook, cursor: int) -> None:
    """Give up the lease with nothing left to retry, even if what last failed was since erased."""
    rested = {"failures": 0, "last_error": None, "wait_until": 0}
    await _change(database, webhook.id, webhook.lease, cursor=cursor, lease=None, **rested)


async def release(database: Database, webhook_id: str, lease: str) -> None:
    """Give up a lease if it is held, so that any process may go on at once."""
    await _change(database, webhook_id, lease, wait_until=0, lease=None)
