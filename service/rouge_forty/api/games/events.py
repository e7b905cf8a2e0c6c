"""A game's stream of events."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Response

from rouge_forty.api.games.parameters import SECRET, GameId
from rouge_forty.api.games.serializers import encode_steps, show_game
from rouge_forty.api.http.fields import Version
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.http.security import Anyone
from rouge_forty.api.http.service import Db, Running
from rouge_forty.api.http.streams import EventStream, LastEventId, event, stream_of
from rouge_forty.errors import invalid
from rouge_forty.features.games.read import find_game
from rouge_forty.features.games.secrecy import is_private
from rouge_forty.features.games.updates import GameUpdate
from rouge_forty.features.pagination import parse_number_cursor
from rouge_forty.features.players.readers import PUBLIC, Reader
from rouge_forty.pacing import Pacer

router = APIRouter(prefix="/v1/games", tags=["Watching"], route_class=ApiRoute)


@router.get(
    "/{id}/events",
    response_description="Server-sent events, each with a `GameEvent` as its data.",
    response_class=Response,
    responses={200: stream_of("GameEvent"), 204: {"description": "The client has seen the end."}}
    | SECRET,
)
async def watch_game(
    service: Running,
    database: Db,
    caller: Anyone,
    game_id: GameId,
    after: Annotated[Version | None, Query(description="The last version already seen.")] = None,
    last_event_id: LastEventId = None,
) -> Response:
    """A game as it changes. Each event's `id` is the game's version, and the first comes at once.

    Quick moves may share an event. The stream closes when the game ends or is deleted, and on
    a game that not everyone may see as it is, when the token that opened it ends.
    """
    field = "after"
    if last_event_id:
        field = "Last-Event-ID"
        after = parse_number_cursor(last_event_id, field)
    game = await find_game(database, game_id, caller.reader)
    version = game.snapshot.version
    if after is not None and after > version:
        raise invalid(field, f"the game has only reached version {version}")
    if after == version and game.finished_at is not None:
        return Response(status_code=204)
    watcher, reader = service.watcher, caller.stream_reader
    if game.player.app_is_public or game.player.app_id != reader.member_of:
        reader = reader._replace(member_of=None)
    credential = caller.credential if is_private(game) or reader != PUBLIC else None
    start = version if after is None else after
    write = partial(_write, service.pacer)
    return EventStream(watcher, watcher.game_events(game, start, write, reader, credential))


async def _write(pacer: Pacer, update: GameUpdate, reader: Reader) -> bytes:
    applied = await encode_steps(pacer, update.steps)
    return event(
        update.game.snapshot.version, {**show_game(update.game, reader), "applied": applied}
    )
