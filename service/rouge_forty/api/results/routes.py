"""The feed of results, polled or streamed."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Annotated

from fastapi import Depends, Query, Response

from rouge_forty.api.http.fields import AnyId, ModeName
from rouge_forty.api.http.parameters import DEFAULT_LIMIT, Cursor, Limit, VariantFilter
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import Routes
from rouge_forty.api.http.streams import KEEP_ALIVE, EventStream, LastEventId, event, stream_of
from rouge_forty.api.results.models import ResultList, feed_filter, show_result
from rouge_forty.features.results import check_cursor, last_cursor, read_feed
from rouge_forty.store.results import Filter, Result

routes = Routes("Results", "Every finished game, in order, with no gaps and no repeats.")


async def _filter(
    mode: Annotated[
        list[ModeName] | None,
        Query(description="It may repeat. `ranked` and `challenge` unless sent."),
    ] = None,
    variant: VariantFilter = None,
    challenge_id: Annotated[AnyId | None, Query(description="Only this challenge.")] = None,
    player_id: Annotated[AnyId | None, Query(description="Only this player.")] = None,
) -> Filter:
    return feed_filter(mode, variant, challenge_id, player_id)


Wanted = Annotated[Filter, Depends(_filter)]


@routes.add("GET /v1/results", "A page of results.")
async def list_results(
    request: ApiRequest, wanted: Wanted, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None
) -> ResultList:
    """Results, oldest first: by default those that can be trusted, whose deals were secret."""
    last = await last_cursor(request.database)
    page = await read_feed(request.database, wanted, check_cursor(cursor, last), last, limit)
    return {"items": [show_result(each) for each in page.results], "next_cursor": str(page.cursor)}


@routes.add(
    "GET /v1/results/events",
    "Server-sent events, each with a `Result` as its data.",
    response_class=Response,
    responses={200: stream_of("Result")},
)
async def watch_results(
    request: ApiRequest, wanted: Wanted, cursor: Cursor = None, last_event_id: LastEventId = None
) -> Response:
    """Results as they happen, from a cursor or else from now. Each event's `id` is its cursor."""
    after = last = await last_cursor(request.database)
    if last_event_id:
        after = check_cursor(last_event_id, last, "Last-Event-ID")
    elif cursor is not None:
        after = check_cursor(cursor, last)
    watcher = request.service.watcher
    return EventStream(watcher, _events(watcher.follow_results(wanted, after)))


async def _events(runs: AsyncGenerator[list[Result]]) -> AsyncGenerator[bytes]:
    async with aclosing(runs):
        async for results in runs:
            yield b"".join(event(each.id, show_result(each)) for each in results) or KEEP_ALIVE
