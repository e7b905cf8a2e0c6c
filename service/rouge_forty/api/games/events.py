"""A game's stream of events."""

from functools import partial
from typing import Annotated

from fastapi import Query, Response
from msgspec.json import encode as to_json

from rouge_forty.api.games.parameters import SECRET, GameId, read_game
from rouge_forty.api.games.serializers import encode_steps, show_update
from rouge_forty.api.http.fields import Version
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import Routes
from rouge_forty.api.http.streams import EventStream, LastEventId, encoded_event, event, stream_of
from rouge_forty.errors import invalid
from rouge_forty.features.games.secrecy import is_private
from rouge_forty.features.games.updates import SHARED_STEPS, GameUpdate
from rouge_forty.features.pagination import parse_number_cursor
from rouge_forty.features.players.readers import PUBLIC, Reader
from rouge_forty.store.engine.database import Database

routes = Routes("Watching", "Follow a game as it is played.")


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

    Quick moves may share an event. The stream closes when the game ends or is deleted, and on
    a game that only its player may see, when the token that opened it ends.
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
    watcher, reader = request.service.watcher, request.reader
    credential = request.credential if is_private(game) or reader != PUBLIC else None
    start = version if after is None else after
    write = partial(_write, request.database)
    return EventStream(watcher, watcher.game_events(game, start, write, reader, credential))


async def _write(database: Database, update: GameUpdate, reader: Reader) -> bytes:
    """Return an update as an event. A long one is written in slices, between other requests."""
    version = update.game.snapshot.version
    if len(update.steps) <= SHARED_STEPS:
        return event(version, show_update(update, reader))
    applied = await encode_steps(database.long_work.paced(update.steps))
    # They go in place of the empty list, which is the last field.
    frame = to_json(show_update(update._replace(steps=[]), reader))
    return encoded_event(version, b"%s%s}" % (frame.removesuffix(b"[]}"), applied))
