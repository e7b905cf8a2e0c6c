"""Webhooks: making them, and keeping account of their delivery.

A process delivers a webhook only while it holds the lease, which it renews with each result. If it
dies the lease runs out, and another carries on from the cursor.
"""

import secrets
from base64 import b64encode
from typing import Any

from rouge_forty import clock, ids
from rouge_forty.clock import HOUR, SECOND
from rouge_forty.errors import not_found
from rouge_forty.features.pagination import Page, page_of, parse_time_cursor, time_cursor
from rouge_forty.store import results, webhooks
from rouge_forty.store.engine.batch import Batch
from rouge_forty.store.engine.database import Database
from rouge_forty.store.results import Filter
from rouge_forty.store.webhooks import Webhook

ATTEMPT_SECONDS = 10
LEASE = 2 * ATTEMPT_SECONDS * SECOND
_FIRST_RETRY = 2 * SECOND


async def create_webhook(database: Database, url: str, wanted: Filter) -> Webhook:
    secret = f"whsec_{b64encode(secrets.token_bytes(32)).decode()}"

    def create(batch: Batch) -> Webhook:
        webhook = Webhook(
            id=ids.new_id("webhook"),
            url=url,
            secret=secret,
            modes=" ".join(wanted.modes),
            variant=wanted.variant,
            challenge_id=wanted.challenge_id,
            player_id=wanted.player_id,
            created_at=clock.now(),
            cursor=results.last_id(batch.lock_all_servers()),
        )
        webhooks.add(batch.lock_all_servers(), webhook)
        return webhook

    return await database.write(create)


async def list_webhooks(database: Database, cursor: str | None, limit: int) -> Page[Webhook]:
    found = await database.read(webhooks.oldest_first, parse_time_cursor(cursor), limit + 1)
    return page_of(found, limit, lambda webhook: time_cursor(webhook.created_at, webhook.id))


async def delete_webhook(database: Database, webhook_id: str) -> None:
    if not ids.is_id(webhook_id) or not await database.write(
        lambda batch: webhooks.remove(batch.lock_all_servers(), webhook_id)
    ):
        raise not_found("webhook")


async def due_webhooks(database: Database) -> list[str]:
    return await database.read(webhooks.due, clock.now())


async def claim(database: Database, webhook_id: str) -> Webhook | None:
    def take_lease(batch: Batch) -> Webhook | None:
        connection, now = batch.lock_all_servers(), clock.now()
        return webhooks.claim(connection, webhook_id, now, ids.new_id("lease"), now + LEASE)

    return await database.write(take_lease)


async def _change(database: Database, webhook: Webhook, **values: Any) -> Webhook | None:
    return await database.write(
        lambda batch: webhooks.change_leased(batch.lock_all_servers(), webhook, **values)
    )


async def note_delivery(database: Database, webhook: Webhook, result_id: int) -> Webhook | None:
    """None if the caller must stop: the webhook was deleted, or its lease was lost."""
    now = clock.now()
    return await _change(
        database,
        webhook,
        cursor=result_id,
        failures=0,
        last_error=None,
        last_delivered_at=now,
        wait_until=now + LEASE,
    )


def retry_delay(failures: int) -> int:
    return min(HOUR, _FIRST_RETRY << min(failures - 1, 20))


async def note_failure(database: Database, webhook: Webhook, error: str, gone: bool) -> None:
    failures = webhook.failures + 1
    await _change(
        database,
        webhook,
        failures=failures,
        last_error=error,
        disabled=gone,
        wait_until=clock.now() + retry_delay(failures),
        lease=None,
    )


async def release(database: Database, webhook: Webhook, **progress: int) -> None:
    await _change(database, webhook, wait_until=0, lease=None, **progress)
