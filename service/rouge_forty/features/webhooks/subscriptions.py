"""Creating, listing and deleting webhooks."""

import secrets
from base64 import b64encode

from rouge_forty import clock, ids
from rouge_forty.errors import not_found
from rouge_forty.features.pagination import Page, page_of, parse_time_cursor, time_cursor
from rouge_forty.store import feed, webhooks
from rouge_forty.store.batch import Batch
from rouge_forty.store.database import Database
from rouge_forty.store.webhooks import Subscription, Webhook


async def create_webhook(database: Database, url: str, wanted: Subscription) -> Webhook:
    """Create a webhook that starts at the end of the feed."""
    secret = f"whsec_{b64encode(secrets.token_bytes(32)).decode()}"

    def create(batch: Batch) -> Webhook:
        connection = batch.locked_connection()
        webhook = Webhook(
            id=ids.new_id("webhook"),
            url=url,
            secret=secret,
            wanted=wanted,
            created_at=clock.now(),
            cursor=feed.last_id(connection),
        )
        webhooks.add(connection, webhook)
        return webhook

    return await database.write(create)


async def list_webhooks(database: Database, cursor: str | None, limit: int) -> Page[Webhook]:
    found = await database.read(webhooks.oldest_first, parse_time_cursor(cursor), limit + 1)
    return page_of(found, limit, lambda webhook: time_cursor(webhook.created_at, webhook.id))


async def delete_webhook(database: Database, webhook_id: str) -> None:
    if not ids.is_id(webhook_id) or not await database.write(
        lambda batch: webhooks.remove(batch.locked_connection(), webhook_id)
    ):
        raise not_found("webhook")
