"""A game's stream of events."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Annotated
from weakref import WeakKeyDictionary

from fastapi import Query, Response

from rouge_forty.api.games.parameters import SECRET, GameId, read_game
from rouge_forty.api.games.serializers import show_update
from rouge_forty.api.http.fields import Version
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import Routes
from rouge_forty.api.http.streams import KEEP_ALIVE, EventStream, LastEventId, event, stream_of
from rouge_forty.errors import invalid
from rouge_forty.features.games.updates import GameUpdate, update_since
from rouge_forty.features.pagination import parse_number_cursor

routes = Routes("Watching", "Follow a game as it is played.")

# The spectators of a game share its changes, so each is written out only once.
_written: WeakKeyDictionary[GameUpdate, bytes] = WeakKeyDictionary()


@routes.add(
    "GET /v1/games/{id}/events",
    "Server-sent events, each with a `GameEvent` as its data.",
    refusals=SECRET,
    response_class=Response,
    responses={200: stream_of("GameEvent"), 204: {"description": "The client has seen the end."}},
)
async def watch_game(
    request: ApiRequest,
    game_id: GameId,
    after: Annotated[Version | None, Query(description="The last version already seen.")] = None,
    last_event_id: LastEventId = None,
) -> Response:
    """A game as it changes. Each event's `id` is the game's version, and the first comes at once.

    Quick moves may share an event. The stream closes when the game ends.
    """
    field = "after"
    if last_event_id:
        field = "Last-Event-ID"
        after = parse_number_cursor(last_event_id, field)
    game = await read_game(request, game_id)
    version = game.snapshot.version
    if after is not None and after > version:
        raise invalid(field, f"the game has only reached version {version}")
    if after == version and game.finished_at is not None:
        return Response(status_code=204)
    first = await update_since(request.database, game, version if after is None else after)
    watcher = request.service.watcher
    return EventStream(watcher, _events(watcher.follow_game(first, version)))


async def _events(changes: AsyncGenerator[GameUpdate | None]) -> AsyncGenerator[bytes]:
    async with aclosing(changes):
        async for change in changes:
            if change is not None and change not in _written:
                _written[change] = event(change.game.snapshot.version, show_update(change))
            yield KEEP_ALIVE if change is None else _written[change]
