"""Routes that move in a game."""

from rouge_forty.api.games.parameters import GameId
from rouge_forty.api.games.replies import PlayedGame
from rouge_forty.api.games.requests import AtVersion, Submission
from rouge_forty.api.games.serializers import show_played
from rouge_forty.api.http.access import Access
from rouge_forty.api.http.express import ExpressRoute
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import Routes
from rouge_forty.errors import Code
from rouge_forty.features.games import play
from rouge_forty.rules.moves import RESIGN, UNDO

routes = Routes(
    "Moves", "Play, undo and resign. Send `version` to make a retry safe.", ExpressRoute
)

_RETURNS = "The game, with the entries that the request added."
_REFUSALS = [Code.FORBIDDEN, Code.STILL_SECRET, Code.VERSION_CONFLICT, Code.GAME_OVER]
_MOVE_REFUSALS = [*_REFUSALS, Code.ILLEGAL_MOVE, Code.HISTORY_FULL]


async def _submit(
    request: ApiRequest, game_id: str, moves: list[str], version: int | None
) -> PlayedGame:
    token = request.require_token()
    return show_played(await play.submit_moves(request.database, game_id, token, moves, version))


@routes.add(
    "POST /v1/games/{id}/moves",
    _RETURNS,
    Access.GAME_OWNER,
    [*_MOVE_REFUSALS, Code.BATCH_PAST_REVEAL],
)
async def submit_moves(request: ApiRequest, game_id: GameId, body: Submission) -> PlayedGame:
    """Play a batch of moves, wholly or not at all. 200 means that it is committed to disk.

    With `version`, the request is safe to repeat: if the history after that version begins with
    exactly these moves, the reply has `replayed: true`, even when the game has ended since. Any
    other mismatch is `version_conflict`.

    On a secret deal, only the last move of a batch may reveal, and such a move cannot be undone.
    """
    return await _submit(request, game_id, body.moves, body.version)


@routes.add("POST /v1/games/{id}/undo", _RETURNS, Access.GAME_OWNER, _MOVE_REFUSALS)
async def undo(request: ApiRequest, game_id: GameId, body: AtVersion) -> PlayedGame:
    """Take back the latest move not yet taken back. Short for submitting the move `undo`."""
    return await _submit(request, game_id, [UNDO], body.version)


@routes.add("POST /v1/games/{id}/resign", _RETURNS, Access.GAME_OWNER, _REFUSALS)
async def resign(request: ApiRequest, game_id: GameId, body: AtVersion) -> PlayedGame:
    """End the game for good. Short for submitting the move `resign`."""
    return await _submit(request, game_id, [RESIGN], body.version)
