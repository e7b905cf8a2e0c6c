"""Server-sent events."""

from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import Annotated, Any

from fastapi import Header
from pydantic_core import to_json
from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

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
    """A stream's part of the spec. OpenAPI 3.1 has no word for its events, so an extension says."""
    response = as_text(MEDIA_TYPE)
    response["content"][MEDIA_TYPE]["x-event-data"] = {
        "$ref": f"#/components/schemas/{schema_name}"
    }
    return response


def event(event_id: int, data: object) -> bytes:
    return b"id: %d\ndata: %s\n\n" % (event_id, to_json(data))


class EventStream(StreamingResponse):
    """Counts as one of the watcher's open streams while it is being sent."""

    def __init__(self, watcher: Watcher, events: AsyncGenerator[bytes]) -> None:
        watcher.check_room()
        # The second header tells nginx not to hold events back.
        headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
        super().__init__(_until_refused(events), headers=headers, media_type=MEDIA_TYPE)
        self._watcher, self._events = watcher, events

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._watcher.open_streams += 1
        try:
            async with aclosing(self._events):
                await super().__call__(scope, receive, send)
        finally:
            self._watcher.open_streams -= 1


async def _until_refused(events: AsyncGenerator[bytes]) -> AsyncGenerator[bytes]:
    """It is too late for a 503, so an outage ends the stream and its client resumes."""
    with suppress(Refusal):
        async for each in events:
            yield each
