"""The route that creates a game."""

from dataclasses import replace
from functools import partial

from fastapi import APIRouter, Request, Response

from rouge_forty.api.games import replies
from rouge_forty.api.games.requests import NewGame
from rouge_forty.api.games.serializers import show_created
from rouge_forty.api.http.allowance import Allowance
from rouge_forty.api.http.idempotency import IdempotencyKey, idempotency_key
from rouge_forty.api.http.problems import problems
from rouge_forty.api.http.responses import rooted, with_headers
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.http.security import Visitor, require_player
from rouge_forty.api.http.service import Db, Running, Service
from rouge_forty.errors import Code
from rouge_forty.features import idempotency
from rouge_forty.features.coaching.searches import winnable_seed
from rouge_forty.features.games import create, secret_games
from rouge_forty.features.games.create import Created
from rouge_forty.features.games.read import find_game
from rouge_forty.features.players.callers import Caller
from rouge_forty.rules.catalog import DEFAULT_VARIANT
from rouge_forty.store.database import Database
from rouge_forty.store.idempotency import Success

router = APIRouter(prefix="/v1/games", tags=["Games"], route_class=ApiRoute)

_LOCATION = with_headers(Location="The game's URL.")


@router.post(
    "",
    response_description="The new game.",
    status_code=201,
    responses={
        201: _LOCATION,
        200: {
            "description": "The caller's open ranked game, or their attempt at the challenge.",
            "model": replies.CreatedGame,
            **_LOCATION,
        },
    }
    | problems(
        *(Code.NOT_FOUND, Code.CHALLENGE_NOT_OPEN, Code.CHALLENGE_CLOSED, Code.NO_SOLVER),
        *(Code.ILLEGAL_MOVE, Code.GAME_OVER, Code.HISTORY_FULL),
    ),
)
async def create_game(
    request: Request,
    service: Running,
    database: Db,
    caller: Visitor,
    bill: Allowance,
    body: NewGame,
    response: Response,
    key_header: IdempotencyKey = None,
) -> replies.CreatedGame:
    """Deal a game. Without a token, a guest is made for it and the reply has their `token`.

    Post a record to import it, or a record with `moves` cut short to fork a game.

    A ranked or challenge game needs a token, except in a series that admits guests. A player has
    one open ranked game for each variant and one attempt at each challenge: asking again returns
    that game with 200. A tournament or series with nothing to start is `challenge_not_open` if
    something is still to open, and else `challenge_closed`.
    """
    key = idempotency_key(caller.player, "create_game", key_header, body)

    async def start() -> Created:
        if body.wants_secret_deal:
            return await _start_secret_game(service, caller, body, key)
        return await _start_open_game(service, database, caller, body, key)

    async def repeat(success: Success) -> Created:
        bill.refund()
        game = await find_game(database, success.subject_id, caller.reader)
        return Created(game, is_new=success.was_new)

    created = await idempotency.once(database, key, start, repeat)
    if not created.is_new:
        bill.refund()
    response.status_code = 201 if created.is_new else 200
    response.headers["Location"] = rooted(request, f"/v1/games/{created.game.id}")
    return show_created(created)


async def _start_open_game(
    service: Service,
    database: Database,
    caller: Caller,
    body: NewGame,
    key: idempotency.Key | None,
) -> Created:
    record = body.record()
    if body.winnable or body.difficulty:
        draw = partial(create.new_casual_seed, record.variant)
        seed = await winnable_seed(service.solver_pool, record.variant, draw, body.difficulty)
        record = replace(record, seed=seed)

    return await create.create_game(
        database, service.pacer, caller, record, difficulty=body.difficulty, key=key
    )


async def _start_secret_game(
    service: Service, caller: Caller, body: NewGame, key: idempotency.Key | None
) -> Created:
    database = service.database
    if body.series_id is None:
        require_player(caller)
    body.check_secret_deal()
    if body.series_id is not None:
        created = await secret_games.enter_series(
            database, service.solver_pool, caller, body.series_id, body.variant, key
        )
    elif body.challenge_id is not None:
        created = await secret_games.join_challenge(
            database, caller, body.challenge_id, body.variant, key
        )
    elif body.tournament_id is not None:
        created = await secret_games.enter_tournament(
            database, caller, body.tournament_id, body.variant, key
        )
    else:
        created = await secret_games.start_ranked(
            database, caller, body.variant or DEFAULT_VARIANT, key
        )
    if not created.is_new and key is not None:
        await secret_games.remember_held_game(database, caller, key, created.game)
    return created
