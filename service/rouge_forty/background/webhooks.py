"""Posting results to webhooks: in order, at least once, and signed as Standard Webhooks says."""

import asyncio
import logging
from collections.abc import Callable
from http import HTTPStatus

import httpx
from standardwebhooks.webhooks import Webhook as Signer

from rouge_forty import clock
from rouge_forty.background.loops import cancel, survive
from rouge_forty.features import webhooks
from rouge_forty.features.results import last_cursor, read_feed
from rouge_forty.store.engine.database import Database
from rouge_forty.store.results import Result
from rouge_forty.store.webhooks import Webhook

POLL_SECONDS = 0.5
_RESULTS_A_PAGE = 100

log = logging.getLogger(__name__)


class WebhookSender:
    """Runs a task for each webhook with something to deliver, so that none waits for another."""

    def __init__(self, database: Database, payload_of: Callable[[Result], bytes]) -> None:
        self._database = database
        self._payload_of = payload_of
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._client: httpx.AsyncClient | None = None

    async def poll(self) -> None:
        self._tasks = {key: task for key, task in self._tasks.items() if not task.done()}
        for webhook_id in await webhooks.due_webhooks(self._database):
            # Loading certificates takes a while, and most servers have no webhook.
            self._client = client = self._client or await asyncio.to_thread(_new_client)
            if webhook_id not in self._tasks:
                self._tasks[webhook_id] = asyncio.create_task(
                    survive(self._run(client, webhook_id))
                )

    async def close(self) -> None:
        await cancel(self._tasks.values())
        if self._client:
            await self._client.aclose()

    async def _run(self, client: httpx.AsyncClient, webhook_id: str) -> None:
        if webhook := await webhooks.claim(self._database, webhook_id):
            try:
                await self._deliver_backlog(client, webhook)
            except asyncio.CancelledError:
                # So that the next process need not wait for the lease to run out.
                await webhooks.release(self._database, webhook)
                raise

    async def _deliver_backlog(self, client: httpx.AsyncClient, webhook: Webhook) -> None:
        database, cursor = self._database, webhook.cursor
        last = await last_cursor(database)
        while cursor < last:
            found, cursor = await read_feed(database, webhook.filter, cursor, last, _RESULTS_A_PAGE)
            for result in found:
                status, error = await self._post(client, webhook, result)
                if error:
                    log.warning("Webhook %s was not delivered: %s", webhook.id, error)
                    await webhooks.note_failure(database, webhook, error, status == HTTPStatus.GONE)
                    return
                if not (renewed := await webhooks.note_delivery(database, webhook, result.id)):
                    return
                webhook = renewed
        await webhooks.release(database, webhook, cursor=cursor)

    async def _post(
        self, client: httpx.AsyncClient, webhook: Webhook, result: Result
    ) -> tuple[int | None, str | None]:
        """The receiver's status if it gave one, and what went wrong if anything did."""
        body = self._payload_of(result)
        # The same on every retry, so that the receiver can drop a repeat.
        message_id = f"{webhook.id}_{result.id}"
        now = clock.to_datetime(clock.now())
        headers = {
            "content-type": "application/json",
            "webhook-id": message_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": Signer(webhook.secret).sign(message_id, now, body),
        }
        try:
            # Streamed, so that a reply's body is never read, however long it is.
            async with (
                asyncio.timeout(webhooks.ATTEMPT_SECONDS),
                client.stream("POST", webhook.url, content=body, headers=headers) as reply,
            ):
                return reply.status_code, None if reply.is_success else f"HTTP {reply.status_code}"
        except TimeoutError:
            return None, f"no answer in {webhooks.ATTEMPT_SECONDS} seconds"
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            # Only its kind: its text can quote the URL, which may hold a password.
            return None, type(error).__name__


def _new_client() -> httpx.AsyncClient:
    return httpx.AsyncClient(
        headers={"user-agent": "rouge-forty"},
        follow_redirects=False,
        timeout=None,
        limits=httpx.Limits(max_connections=None),
    )
