"""Routes that move in a game."""

from functools import partial

from fastapi import APIRouter, Request, Response

from rouge_forty.api.games.parameters import GameId
from rouge_forty.api.games.replies import PlayedGame
from rouge_forty.api.games.requests import AtVersion, Submission
from rouge_forty.api.games.serializers import encode_steps, show_game
from rouge_forty.api.http.compression import without_gzip_mark
from rouge_forty.api.http.problems import problems
from rouge_forty.api.http.responses import JsonResponse, is_among, tag_of, to_json
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.http.security import PlayerToken, storage_of
from rouge_forty.api.http.service import Db, service_of
from rouge_forty.errors import Code
from rouge_forty.features.games import submit
from rouge_forty.features.players.readers import PUBLIC, Reader
from rouge_forty.rules.moves import RESIGN, UNDO
from rouge_forty.store.database import Database
from rouge_forty.store.games import Game

router = APIRouter(prefix="/v1/games", tags=["Moves"], route_class=ApiRoute)

_PLAYED = "The game, with the entries that the request added."
_STALE = (Code.VERSION_CONFLICT, Code.PRECONDITION_FAILED)
_REFUSALS = (Code.FORBIDDEN, Code.STILL_SECRET, *_STALE, Code.GAME_OVER)
_MOVE_REFUSALS = (*_REFUSALS, Code.ILLEGAL_MOVE, Code.HISTORY_FULL, Code.RATE_LIMITED)


@router.post(
    "/{id}/moves",
    response_model=PlayedGame,
    response_description=_PLAYED,
    responses=problems(*_MOVE_REFUSALS, Code.BATCH_PAST_REVEAL),
)
async def submit_moves(
    request: Request, database: Db, token: PlayerToken, game_id: GameId, body: Submission
) -> Response:
    """Play a batch of moves, wholly or not at all. 200 means that it is committed to disk.

    With `version`, the request is safe to repeat: if the history after that version begins with
    exactly these moves, the reply has `replayed: true`, even when the game has ended since. Any
    other mismatch is `version_conflict`. An `If-Match` header with the game's `ETag` is obeyed too.

    On a secret deal, only the last move of a batch may reveal, and such a move cannot be undone.
    A batch may go on after a `deal` that shows only cards that have been seen.
    """
    return await _play(request, database, submit.Moves(game_id, token, body.moves, body.version))


@router.post(
    "/{id}/undo",
    response_model=PlayedGame,
    response_description=_PLAYED,
    responses=problems(*_MOVE_REFUSALS),
)
async def undo(
    request: Request, database: Db, token: PlayerToken, game_id: GameId, body: AtVersion
) -> Response:
    """Take back the latest move not yet taken back. Short for submitting the move `undo`."""
    return await _play(request, database, submit.Moves(game_id, token, [UNDO], body.version))


@router.post(
    "/{id}/resign",
    response_model=PlayedGame,
    response_description=_PLAYED,
    responses=problems(*_REFUSALS),
)
async def resign(
    request: Request, database: Db, token: PlayerToken, game_id: GameId, body: AtVersion
) -> Response:
    """End the game for good. Short for submitting the move `resign`."""
    return await _play(request, database, submit.Moves(game_id, token, [RESIGN], body.version))


async def _play(request: Request, database: Database, sent: submit.Moves) -> Response:
    # Read here, since a declared header would cost every move its parsing.
    tags = ",".join(request.headers.getlist("if-match"))
    was_seen = partial(_has_one_of, tags) if tags else None
    pacer, sent = (
        service_of(request).pacer,
        sent._replace(storage=storage_of(request), was_seen=was_seen),
    )
    async with submit.submitted(database, pacer, sent) as played:
        applied = await encode_steps(pacer, played.steps())
    game = show_game(played.game, Reader.of(played.game.player))
    return JsonResponse({**game, "replayed": played.replayed, "applied": applied})


def _has_one_of(tags: str, game: Game) -> bool:
    """Say whether the game would be read with one of the tags, by its player or with no token."""
    bodies = (to_json(show_game(game, reader)) for reader in (Reader.of(game.player), PUBLIC))
    return any(is_among(tag_of(body), without_gzip_mark(tags)) for body in bodies)
