"""Delivering each webhook's messages: in order, and at least once."""

import asyncio
import logging
from collections.abc import Callable

from rouge_forty.background.loops import cancel, survive
from rouge_forty.background.webhook_client import WebhookClient
from rouge_forty.features.players.readers import Reader
from rouge_forty.features.results import last_cursor
from rouge_forty.features.webhooks import delivery
from rouge_forty.features.webhooks.messages import Message, find_message, next_ids
from rouge_forty.ids import new_id
from rouge_forty.store.database import Database
from rouge_forty.store.webhooks import Webhook

POLL_SECONDS = 0.5

log = logging.getLogger(__name__)


class WebhookSender:
    """Runs a task for each webhook with something to deliver, so that none waits for another."""

    def __init__(self, database: Database, payload_of: Callable[[Message, Reader], bytes]) -> None:
        self._database = database
        self._payload_of = payload_of
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._client = WebhookClient()

    async def poll(self) -> None:
        self._tasks = {key: task for key, task in self._tasks.items() if not task.done()}
        for webhook_id in await delivery.due_webhooks(self._database):
            if webhook_id not in self._tasks:
                self._tasks[webhook_id] = asyncio.create_task(survive(self._run(webhook_id)))

    async def aclose(self) -> None:
        await cancel(self._tasks.values())
        await self._client.close()

    async def _run(self, webhook_id: str) -> None:
        # Named beforehand, since a claim that is cancelled may still be committed.
        lease = new_id("lease")
        try:
            if webhook := await delivery.claim(self._database, webhook_id, lease):
                await self._deliver_backlog(webhook)
        except asyncio.CancelledError:
            # So that the next process need not wait for the lease to run out.
            await delivery.release(self._database, webhook_id, lease)
            raise

    async def _deliver_backlog(self, webhook: Webhook) -> None:
        database, cursor = self._database, webhook.cursor
        reader = Reader(app_id=webhook.wanted.app_id)
        last = await last_cursor(database)
        while cursor < last:
            ids, cursor = await next_ids(database, webhook.wanted, cursor, last)
            for message_id in ids:
                if (message := await find_message(database, message_id)) is None:
                    continue
                body = self._payload_of(message, reader)
                if failure := await self._client.post(webhook, message_id, body):
                    log.warning("Webhook %s was not delivered: %s", webhook.id, failure.error)
                    await delivery.note_failure(database, webhook, failure)
                    return
                if not (renewed := await delivery.note_delivery(database, webhook, message_id)):
                    return
                webhook = renewed
        await delivery.note_caught_up(database, webhook, cursor)
