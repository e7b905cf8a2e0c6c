"""The feed of results, polled or streamed."""

from fastapi import APIRouter, Response

from rouge_forty.api.http.parameters import DEFAULT_LIMIT, Cursor, Limit
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.http.security import Anyone
from rouge_forty.api.http.service import Db, Running
from rouge_forty.api.http.streams import EventStream, LastEventId, event, stream_of
from rouge_forty.api.results.models import ResultList, show_result
from rouge_forty.api.results.parameters import Wanted
from rouge_forty.features.players.readers import PUBLIC, Reader
from rouge_forty.features.results import check_cursor, last_cursor, read_feed
from rouge_forty.store.results import Result

router = APIRouter(prefix="/v1/results", tags=["Results"], route_class=ApiRoute)


@router.get("", response_description="A page of results.")
async def list_results(
    database: Db,
    caller: Anyone,
    wanted: Wanted,
    limit: Limit = DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> ResultList:
    """Results, oldest first: by default those whose deals were secret.

    Those of a private app's contests are left out for strangers.
    """
    last = await last_cursor(database)
    page = await read_feed(database, wanted, caller.reader, check_cursor(cursor, last), last, limit)
    items = [show_result(each, caller.reader) for each in page.results]
    return {"items": items, "next_cursor": str(page.cursor)}


@router.get(
    "/events",
    response_description="Server-sent events, each with a `Result` as its data.",
    response_class=Response,
    responses={200: stream_of("Result")},
)
async def watch_results(
    service: Running,
    database: Db,
    caller: Anyone,
    wanted: Wanted,
    cursor: Cursor = None,
    last_event_id: LastEventId = None,
) -> Response:
    """Results as they happen, from a cursor or else from now. Each event's `id` is its cursor.

    It opens with an empty `position` event, so that it can be resumed before its first result.
    """
    after = last = await last_cursor(database)
    if last_event_id:
        after = check_cursor(last_event_id, last, "Last-Event-ID")
    elif cursor is not None:
        after = check_cursor(cursor, last)
    watcher, reader = service.watcher, caller.stream_reader
    # Only a stream that shows more than strangers see needs to end with the token that opened it.
    credential = None if reader == PUBLIC else caller.credential
    events = watcher.feed_events(wanted, after, _as_events, reader, credential)
    return EventStream(watcher, events, opens_at=after)


def _as_events(results: list[Result], reader: Reader) -> bytes:
    return b"".join(event(each.id, show_result(each, reader)) for each in results)
