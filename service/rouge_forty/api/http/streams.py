"""Server-sent events."""

from collections.abc import AsyncGenerator
from contextlib import aclosing, nullcontext, suppress
from typing import Annotated, Any

from fastapi import Header
from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from rouge_forty.api.http.conventions import sent_method
from rouge_forty.api.http.responses import as_text, to_json
from rouge_forty.background.streams import Watcher
from rouge_forty.errors import Refusal

MEDIA_TYPE = "text/event-stream"
_PART_BYTES = 16 * 1024
KEEP_ALIVE = b": keep-alive\n\n"
# Firefox and Safari keep an id only from an event that has data. This one's is empty, and has no
# colon, so that a reader who takes each `data:` line for a result passes over it.
_POSITION = b"id: %d\nevent: position\ndata\n" + KEEP_ALIVE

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

    It counts as one of the caller's open streams. With `opens_at`, it begins with an empty event
    of that id, so that a client knows where to resume even before the first event.
    """

    def __init__(
        self, watcher: Watcher, events: AsyncGenerator[bytes], opens_at: int | None = None
    ) -> None:
        watcher.check_room()
        self._watcher, self._events = watcher, events
        self._parts = _parts(watcher, events, opens_at)
        # The second header tells nginx not to hold events back.
        headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
        super().__init__(self._parts, headers=headers, media_type=MEDIA_TYPE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if sent_method(scope) == "HEAD":
            await self._parts.aclose()
        with self._watcher.streams.holding():
            async with aclosing(self._events), aclosing(self._parts):
                await super().__call__(scope, receive, send)


async def _parts(
    watcher: Watcher, events: AsyncGenerator[bytes], opens_at: int | None
) -> AsyncGenerator[bytes]:
    """Yield events. A large one goes in parts, and counts as unread until the last is out."""
    if opens_at is not None:
        yield _POSITION % opens_at
    # It is too late for a 503, so a refusal ends the stream and its client resumes.
    with suppress(Refusal):
        async for text in events:
            with watcher.unread.holding(len(text)) if len(text) > _PART_BYTES else nullcontext():
                for start in range(0, len(text) or 1, _PART_BYTES):
                    yield text[start : start + _PART_BYTES] or KEEP_ALIVE
            # Or it would stay in memory until the next.
            del text
