"""The route that lists a game's history."""

from fastapi import Response
from msgspec.json import encode as to_json

from rouge_forty.api.games import replies
from rouge_forty.api.games.parameters import SECRET, TAG, GameId, read_game
from rouge_forty.api.games.serializers import encode_steps
from rouge_forty.api.http.parameters import DEFAULT_LIMIT, Cursor, Limit
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import Routes
from rouge_forty.features.games.read import read_entries
from rouge_forty.features.games.steps import each_step_after
from rouge_forty.features.pagination import parse_number_cursor
from rouge_forty.store.engine.database import Database
from rouge_forty.store.games import Game

routes = Routes(*TAG)


@routes.add(
    "GET /v1/games/{id}/history",
    "A page of the history.",
    refusals=SECRET,
    response_model=replies.EntryList,
)
async def get_history(
    request: ApiRequest, game_id: GameId, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None
) -> Response:
    """Everything that happened in a game, oldest first, with enough to animate it."""
    after = parse_number_cursor(cursor)
    game = await read_game(request, game_id)
    last = min(after + limit, game.snapshot.version)
    items = await _encoded_entries(request.database, game, after, last) if after < last else b"[]"
    next_cursor = to_json(str(last) if last < game.snapshot.version else None)
    body = b'{"items":%s,"next_cursor":%s}' % (items, next_cursor)
    return Response(body, media_type="application/json")


async def _encoded_entries(database: Database, game: Game, after: int, last: int) -> bytes:
    """Return entries as a JSON list. They never change and name no player, so the list is kept."""
    kept, key = database.unchanging, (game.id, after, last)
    if (encoded := kept.get(key)) is None:
        start, *entries = await read_entries(database, game, after, last)
        steps = each_step_after(start.snapshot, entries)
        encoded = kept[key] = await encode_steps(database.long_work.paced(steps))
    return encoded
