"""Posting one message to a webhook's receiver, signed as Standard Webhooks says."""

import asyncio
from contextlib import suppress
from datetime import UTC
from email.utils import parsedate_to_datetime
from http import HTTPStatus

import httpx
from standardwebhooks.webhooks import Webhook as Signer

from rouge_forty import clock
from rouge_forty.background.proxies import CannotConnect, Proxy, new_transport, proxy_for
from rouge_forty.features.webhooks import delivery
from rouge_forty.features.webhooks.delivery import Failure
from rouge_forty.store.webhooks import Webhook

# A reply's body means nothing to us. It is read this far only so that the connection can be kept.
_MOST_REPLY_BYTES = 64 * 1024
_REPLY_SECONDS = 1


class WebhookClient:
    """Keeps connections open between posts, and nothing else: no cookie, no redirect.

    It uses httpx's transport, since its client logs each URL, which may hold a secret.
    """

    def __init__(self) -> None:
        self._transports: dict[Proxy | None, httpx.AsyncHTTPTransport] = {}
        self._opening = asyncio.Lock()

    async def close(self) -> None:
        for transport in self._transports.values():
            await transport.aclose()

    async def post(self, webhook: Webhook, message_id: int, body: bytes) -> Failure | None:
        """Post a message, and return what went wrong if anything did."""
        proxy = None
        try:
            url = httpx.URL(webhook.url)
            proxy = proxy_for(url)
            transport = await self._transport_for(proxy)
            headers = _signed_headers(webhook, message_id, body)
            request = httpx.Request("POST", url, content=body, headers=headers)
            if url.userinfo:
                request = next(httpx.BasicAuth(url.username, url.password).auth_flow(request))
            async with asyncio.timeout(delivery.ATTEMPT_SECONDS):
                reply = await transport.handle_async_request(request)
        except CannotConnect as cause:
            return Failure(str(cause))
        except TimeoutError:
            failure = Failure(f"no answer in {delivery.ATTEMPT_SECONDS} seconds")
        except Exception as error:
            # Whatever it was must show in `last_error`, but its text can quote a password.
            failure = Failure(type(error).__name__)
        else:
            await _discard_body(reply)
            if reply.is_success:
                return None
            is_gone = reply.status_code == HTTPStatus.GONE
            retry_after = parse_retry_after(reply.headers.get("retry-after", ""))
            failure = Failure(f"HTTP {reply.status_code}", is_gone, retry_after)
        via = f", through the proxy in {proxy.variable}" if proxy else ""
        return failure._replace(error=failure.error + via)

    async def _transport_for(self, proxy: Proxy | None) -> httpx.AsyncHTTPTransport:
        async with self._opening:
            if proxy not in self._transports:
                # Loading certificates takes a while, and most servers have no webhook.
                self._transports[proxy] = await asyncio.to_thread(new_transport, proxy)
        return self._transports[proxy]


def _signed_headers(webhook: Webhook, message_id: int, body: bytes) -> dict[str, str]:
    # The same on every retry, so that the receiver can drop a repeat.
    unique_id = f"{webhook.id}_{message_id}"
    now = clock.to_datetime(clock.now())
    return {
        "content-type": "application/json",
        "user-agent": "rouge-forty",
        "webhook-id": unique_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Signer(webhook.secret).sign(unique_id, now, body),
    }


async def _discard_body(reply: httpx.Response) -> None:
    try:
        with suppress(TimeoutError, httpx.HTTPError):
            async with asyncio.timeout(_REPLY_SECONDS):
                async for _ in reply.aiter_raw():
                    if reply.num_bytes_downloaded > _MOST_REPLY_BYTES:
                        break
    finally:
        await reply.aclose()


def parse_retry_after(header: str) -> int:
    """Return the wait that a `Retry-After` asks for, in seconds or by a date, or else 0."""
    with suppress(ValueError, OverflowError):
        return max(0, round(float(header) * clock.SECOND))
    with suppress(ValueError, OverflowError):
        date = parsedate_to_datetime(header)
        return max(0, clock.from_datetime(date.replace(tzinfo=date.tzinfo or UTC)) - clock.now())
    return 0
