"""Routes that move in a game."""

from typing import Any

from fastapi import Response
from msgspec.json import encode as to_json

from rouge_forty import sharing
from rouge_forty.api.games.allowance import cost_of_storing
from rouge_forty.api.games.parameters import GameId
from rouge_forty.api.games.replies import PlayedGame
from rouge_forty.api.games.requests import AtVersion, Submission
from rouge_forty.api.games.serializers import encode_steps, show_played
from rouge_forty.api.http.access import Access
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import Routes
from rouge_forty.errors import Code
from rouge_forty.features.games import long_batches, play
from rouge_forty.rules.moves import RESIGN, UNDO
from rouge_forty.store.engine.database import SHORT_JOB

routes = Routes("Moves", "Play, undo and resign. Send `version` to make a retry safe.")

_REFUSALS = [Code.FORBIDDEN, Code.STILL_SECRET, Code.VERSION_CONFLICT, Code.GAME_OVER]
_MOVE_REFUSALS = [*_REFUSALS, Code.ILLEGAL_MOVE, Code.HISTORY_FULL]
_A_MOVE: dict[str, Any] = {
    "returns": "The game, with the entries that the request added.",
    "access": Access.GAME_OWNER,
    "response_model": PlayedGame,
}


@routes.add(
    "POST /v1/games/{id}/moves", refusals=[*_MOVE_REFUSALS, Code.BATCH_PAST_REVEAL], **_A_MOVE
)
async def submit_moves(request: ApiRequest, game_id: GameId, body: Submission) -> Response:
    """Play a batch of moves, wholly or not at all. 200 means that it is committed to disk.

    With `version`, the request is safe to repeat: if the history after that version begins with
    exactly these moves, the reply has `replayed: true`, even when the game has ended since. Any
    other mismatch is `version_conflict`.

    On a secret deal, only the last move of a batch may reveal, and such a move cannot be undone.
    """
    submit = _submit if len(body.moves) <= SHORT_JOB else _submit_long
    return await submit(request, game_id, body.moves, body.version)


@routes.add("POST /v1/games/{id}/undo", refusals=_MOVE_REFUSALS, **_A_MOVE)
async def undo(request: ApiRequest, game_id: GameId, body: AtVersion) -> Response:
    """Take back the latest move not yet taken back. Short for submitting the move `undo`."""
    return await _submit(request, game_id, [UNDO], body.version)


@routes.add("POST /v1/games/{id}/resign", refusals=_REFUSALS, **_A_MOVE)
async def resign(request: ApiRequest, game_id: GameId, body: AtVersion) -> Response:
    """End the game for good. Short for submitting the move `resign`."""
    return await _submit(request, game_id, [RESIGN], body.version)


async def _submit(
    request: ApiRequest, game_id: str, moves: list[str], version: int | None
) -> Response:
    token = request.require_token()
    played = await play.submit_moves(request.database, game_id, token, moves, version)
    return Response(to_json(show_played(played)), media_type="application/json")


async def _submit_long(
    request: ApiRequest, game_id: str, moves: list[str], version: int | None
) -> Response:
    database, token = request.database, request.require_token()
    await request.identify()
    sharing.caller.set(request.account or sharing.caller.get())

    def charge() -> None:
        request.cost = cost_of_storing(moves)

    submission = long_batches.Submission(game_id, request.caller, token, moves, version, charge)
    async with long_batches.submitted(database, submission) as played:
        applied = await encode_steps(database.long_work.paced(played.steps()))
    # They go in place of the empty list, which is the reply's last field.
    frame = to_json(show_played(played._replace(entries=())))
    body = b"%s%s}" % (frame.removesuffix(b"[]}"), applied)
    return Response(body, media_type="application/json")
