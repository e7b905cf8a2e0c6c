"""The list of events, for those who poll in place of receiving webhooks."""

from typing import Annotated

from fastapi import APIRouter, Query

from rouge_forty.api.http.parameters import DEFAULT_LIMIT, Cursor, Limit
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.http.security import AppOrOperator
from rouge_forty.api.http.service import Db
from rouge_forty.api.results.parameters import Modes
from rouge_forty.api.webhooks.messages import EventList, show_event
from rouge_forty.api.webhooks.models import EventName
from rouge_forty.features.players.readers import Reader
from rouge_forty.features.results import check_cursor, last_cursor
from rouge_forty.features.webhooks.messages import read_messages
from rouge_forty.modes import SECRET_MODES
from rouge_forty.store.events import EventType
from rouge_forty.store.webhooks import Subscription

router = APIRouter(prefix="/v1/events", tags=["Apps"], route_class=ApiRoute)

Types = Annotated[
    list[EventName] | None, Query(alias="type", description="It may repeat. All unless sent.")
]


@router.get("", response_description="A page of events.")
async def list_events(
    database: Db,
    caller: AppOrOperator,
    types: Types = None,
    mode: Modes = None,
    limit: Limit = DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> EventList:
    """What a webhook with your `app_id` would be posted, in the same order.

    The operator gets what a webhook with no `app_id` would, so private names are `null`.
    """
    app_id = caller.reader.app_id
    wanted = Subscription(
        tuple(set(types or EventType)), tuple(set(mode or SECRET_MODES)), app_id=app_id
    )
    last = await last_cursor(database)
    page = await read_messages(database, wanted, check_cursor(cursor, last), last, limit)
    items = [show_event(each, Reader(app_id)) for each in page.messages]
    return {"items": items, "next_cursor": str(page.cursor)}
