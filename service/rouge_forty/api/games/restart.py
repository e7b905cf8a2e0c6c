"""The route that restarts a game."""

from fastapi import APIRouter, Request, Response

from rouge_forty.api.games import replies
from rouge_forty.api.games.etags import precondition_of
from rouge_forty.api.games.parameters import GameId
from rouge_forty.api.games.requests import AtVersion
from rouge_forty.api.games.serializers import show_created
from rouge_forty.api.http.allowance import Allowance
from rouge_forty.api.http.idempotency import IdempotencyKey, idempotency_key
from rouge_forty.api.http.problems import problems
from rouge_forty.api.http.responses import rooted, with_headers
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.http.security import CurrentPlayer
from rouge_forty.api.http.service import Db
from rouge_forty.errors import Code
from rouge_forty.features import idempotency
from rouge_forty.features.games import restart
from rouge_forty.features.games.create import Created
from rouge_forty.features.games.read import find_game
from rouge_forty.store.games import Game
from rouge_forty.store.idempotency import Success

router = APIRouter(prefix="/v1/games", tags=["Games"], route_class=ApiRoute)


@router.post(
    "/{id}/restart",
    response_description="The new game.",
    status_code=201,
    responses={201: with_headers(Location="The new game's URL.")}
    | problems(Code.FORBIDDEN, Code.STILL_SECRET, Code.VERSION_CONFLICT, Code.PRECONDITION_FAILED),
)
async def restart_game(
    request: Request,
    database: Db,
    caller: CurrentPlayer,
    bill: Allowance,
    game_id: GameId,
    body: AtVersion,
    response: Response,
    key_header: IdempotencyKey = None,
) -> replies.CreatedGame:
    """Resign your game if it is in play, and start a new one at the opening of the same deal.

    Both happen or neither does. The new game keeps the `difficulty`, and is `imported` if the old
    one was, or else `casual`. A secret deal can be restarted once its seed is released.

    `version` or `If-Match` guards against resigning a game that has moved on. To repeat the request
    safely, send an `Idempotency-Key`.
    """
    key = idempotency_key(caller.player, f"restart_game {game_id}", key_header, body)

    async def start() -> Game:
        precondition = precondition_of(request, body.version)
        return await restart.restart_game(database, caller, game_id, precondition, key)

    async def repeat(success: Success) -> Game:
        bill.refund()
        return await find_game(database, success.subject_id, caller.reader)

    game = await idempotency.once(database, key, start, repeat)
    response.headers["Location"] = rooted(request, f"/v1/games/{game.id}")
    return show_created(Created(game))
