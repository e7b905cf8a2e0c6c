"""Creating, listing, changing and deleting webhooks."""

import secrets
from base64 import b64encode
from collections.abc import Mapping
from typing import Any

from rouge_forty import clock, ids
from rouge_forty.errors import not_found
from rouge_forty.features.pagination import Page, page_of, parse_time_cursor, time_cursor
from rouge_forty.features.results import check_cursor
from rouge_forty.store import feed, webhooks
from rouge_forty.store.database import Database
from rouge_forty.store.transaction import WriteTransaction
from rouge_forty.store.webhooks import Subscription, Webhook


async def create_webhook(
    database: Database, url: str, wanted: Subscription, cursor: str | None = None
) -> Webhook:
    """Create a webhook that starts at a cursor, or else at the end of the feed."""
    secret = f"whsec_{b64encode(secrets.token_bytes(32)).decode()}"

    def create(transaction: WriteTransaction) -> Webhook:
        connection = transaction.locked_connection()
        last = feed.last_id(connection)
        webhook = Webhook(
            id=ids.new_id("webhook"),
            url=url,
            secret=secret,
            wanted=wanted,
            created_at=clock.now(),
            cursor=last if cursor is None else check_cursor(cursor, last),
        )
        webhooks.add(connection, webhook)
        return webhook

    return await database.write(create)


async def list_webhooks(database: Database, cursor: str | None, limit: int) -> Page[Webhook]:
    found = await database.read(webhooks.oldest_first, parse_time_cursor(cursor), limit + 1)
    return page_of(found, limit, lambda webhook: time_cursor(webhook.created_at, webhook.id))


async def update_webhook(
    database: Database, webhook_id: str, changes: Mapping[str, Any]
) -> Webhook:
    """Change a webhook, and end its wait and its lease, so that no old attempt can disable it."""
    values = {**changes, "wait_until": 0, "lease": None}
    if not changes.get("disabled"):
        values |= {"failures": 0, "last_error": None}

    def update(transaction: WriteTransaction) -> Webhook | None:
        return webhooks.change(transaction.locked_connection(), webhook_id, values)

    if not (webhook := await database.write(update) if ids.is_id(webhook_id) else None):
        raise not_found("webhook")
    return webhook


async def delete_webhook(database: Database, webhook_id: str) -> None:
    if not ids.is_id(webhook_id) or not await database.write(
        lambda transaction: webhooks.remove(transaction.locked_connection(), webhook_id)
    ):
        raise not_found("webhook")
