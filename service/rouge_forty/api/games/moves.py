"""Routes that move in a game."""

from collections.abc import Sequence

from fastapi import APIRouter, Request, Response

from rouge_forty.api.games.etags import precondition_of
from rouge_forty.api.games.parameters import GameId
from rouge_forty.api.games.replies import PlayedGame
from rouge_forty.api.games.requests import AtVersion, Submission
from rouge_forty.api.games.serializers import encode_steps, show_game, show_step
from rouge_forty.api.http.problems import problems
from rouge_forty.api.http.responses import JsonResponse
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.http.security import MovingPlayer
from rouge_forty.api.http.service import Db, service_of
from rouge_forty.errors import Code
from rouge_forty.features.games import submit
from rouge_forty.features.games.long_batches import submit_long_batch
from rouge_forty.features.games.play import Played
from rouge_forty.features.players.callers import Caller
from rouge_forty.pacing import Pacer
from rouge_forty.rules.moves import RESIGN, UNDO
from rouge_forty.store.database import SHORT_JOB, Database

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
    request: Request, database: Db, caller: MovingPlayer, game_id: GameId, body: Submission
) -> Response:
    """Play a batch of moves, wholly or not at all. 200 means that it is committed to disk.

    With `version`, the request is safe to repeat: if the history after that version begins with
    exactly these moves, the reply has `replayed: true`, even when the game has ended since. Any
    other mismatch is `version_conflict`. `If-Match` is obeyed too, with the `ETag` of the game or
    of any of its pictures.

    On a secret deal, only the last move of a batch may reveal, and such a move cannot be undone.
    A batch may go on after a `deal` that shows only cards that have been seen.
    """
    sent = submit.Moves(game_id, body.moves, precondition_of(request, body.version))
    return await _play(service_of(request).pacer, database, caller, sent)


@router.post(
    "/{id}/undo",
    response_model=PlayedGame,
    response_description=_PLAYED,
    responses=problems(*_MOVE_REFUSALS),
)
async def undo(
    request: Request, database: Db, caller: MovingPlayer, game_id: GameId, body: AtVersion
) -> Response:
    """Take back the latest move not yet taken back. Short for submitting the move `undo`."""
    sent = submit.Moves(game_id, [UNDO], precondition_of(request, body.version))
    return await _play(service_of(request).pacer, database, caller, sent)


@router.post(
    "/{id}/resign",
    response_model=PlayedGame,
    response_description=_PLAYED,
    responses=problems(*_REFUSALS),
)
async def resign(
    request: Request, database: Db, caller: MovingPlayer, game_id: GameId, body: AtVersion
) -> Response:
    """End the game for good. Short for submitting the move `resign`."""
    sent = submit.Moves(game_id, [RESIGN], precondition_of(request, body.version))
    return await _play(service_of(request).pacer, database, caller, sent)


async def _play(pacer: Pacer, database: Database, caller: Caller, sent: submit.Moves) -> Response:
    if len(sent.moves) <= SHORT_JOB:
        played = await submit.submit_moves(database, caller, sent)
        return _reply(caller, played, [show_step(step) for step in played.steps()])
    async with pacer.slot():
        played = await submit_long_batch(database, pacer, caller, sent)
        return _reply(caller, played, await encode_steps(pacer, played.steps()))


def _reply(caller: Caller, played: Played, applied: Sequence[object]) -> Response:
    game = show_game(played.game, caller.reader)
    return JsonResponse({**game, "replayed": played.replayed, "applied": applied})
