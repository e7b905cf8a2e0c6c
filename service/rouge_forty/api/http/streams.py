"""Server-sent events."""

from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import Annotated, Any

from fastapi import Header
from pydantic_core import to_json
from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from rouge_forty.api.http.buffers import FREE_BYTES
from rouge_forty.api.http.conventions import sent_method
from rouge_forty.api.http.routing import as_text
from rouge_forty.background.streams import Watcher
from rouge_forty.errors import Refusal

MEDIA_TYPE = "text/event-stream"
KEEP_ALIVE = b": keep-alive\n\n"

LastEventId = Annotated[
    str | None,
    Header(
        alias="Last-Event-ID",
        description="The `id` of the last event received. It outranks the query's own position.",
    ),
]


def stream_of(schema_name: str) -> dict[str, Any]:
    """Return a stream's part of the spec. An extension names its events, as OpenAPI 3.1 cannot."""
    response = as_text(MEDIA_TYPE)
    response["content"][MEDIA_TYPE]["x-event-data"] = {
        "$ref": f"#/components/schemas/{schema_name}"
    }
    return response


def event(event_id: int, data: object) -> bytes:
    return b"id: %d\ndata: %s\n\n" % (event_id, to_json(data))


class EventStream(StreamingResponse):
    """A reply that sends events, and a keep-alive for each empty one.

    It counts as one of the caller's open streams. With `opens_at`, it begins with that id and no
    data, so that a client knows where to resume even before the first event.
    """

    def __init__(
        self, watcher: Watcher, events: AsyncGenerator[bytes], opens_at: int | None = None
    ) -> None:
        watcher.check_room()
        self._watcher, self._events, self._opens_at = watcher, events, opens_at
        # The second header tells nginx not to hold events back.
        headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
        super().__init__(self._chunks(), headers=headers, media_type=MEDIA_TYPE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if sent_method(scope) == "HEAD":
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            return
        with self._watcher.streams.holding():
            async with aclosing(self._events):
                await super().__call__(scope, receive, send)

    async def _chunks(self) -> AsyncGenerator[bytes]:
        if self._opens_at is not None:
            yield b"id: %d\n%s" % (self._opens_at, KEEP_ALIVE)
        # It is too late for a 503, so an outage ends the stream and its client resumes.
        with suppress(Refusal):
            async for text in self._events:
                yield text or KEEP_ALIVE
                if len(text) > FREE_BYTES:
                    # Sending nothing waits for the reader, and holds no event in the meantime.
                    del text
                    yield b""
