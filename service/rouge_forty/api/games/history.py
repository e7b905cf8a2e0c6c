"""The route that lists a game's history."""

from fastapi import APIRouter, Request, Response
from msgspec import Raw

from rouge_forty.api.games import replies
from rouge_forty.api.games.parameters import SECRET, GameId
from rouge_forty.api.games.serializers import encode_steps
from rouge_forty.api.http.parameters import DEFAULT_LIMIT, Cursor, Limit
from rouge_forty.api.http.responses import JsonResponse, to_json
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.http.security import Anyone
from rouge_forty.api.http.service import Db, Service, service_of
from rouge_forty.features.games.read import find_game, read_entries
from rouge_forty.features.games.steps import each_step_after
from rouge_forty.features.pagination import parse_number_cursor
from rouge_forty.store.database import Database
from rouge_forty.store.games import Game

router = APIRouter(prefix="/v1/games", tags=["Games"], route_class=ApiRoute)


@router.get(
    "/{id}/history",
    response_description="A page of the history.",
    response_model=replies.EntryList,
    responses=SECRET,
)
async def get_history(
    request: Request,
    database: Db,
    caller: Anyone,
    game_id: GameId,
    limit: Limit = DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> Response:
    """Everything that happened in a game, oldest first, with enough to animate it."""
    after = parse_number_cursor(cursor)
    game = await find_game(database, game_id, caller.reader)
    last = min(after + limit, game.snapshot.version)
    service = service_of(request)
    items = (
        Raw(await _encoded_entries(service, database, game, after, last)) if after < last else []
    )
    next_cursor = str(last) if last < game.snapshot.version else None
    return JsonResponse({"items": items, "next_cursor": next_cursor})


async def _encoded_entries(
    service: Service, database: Database, game: Game, after: int, last: int
) -> bytes:
    """Return entries as a JSON list. They never change and name no player, so the list is kept."""
    kept, key = service.history_pages, (database.epoch, game.id, after, last)
    if (encoded := kept.get(key)) is None:
        start, *entries = await read_entries(database, game, after, last)
        steps = each_step_after(start.snapshot, entries)
        encoded = kept[key] = to_json(await encode_steps(service.pacer, steps))
    return encoded
