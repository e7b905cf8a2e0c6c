"""The route that creates a game."""

from dataclasses import replace

from fastapi import Response

from rouge_forty import ids
from rouge_forty.api.games import replies
from rouge_forty.api.games.allowance import cost_of_storing
from rouge_forty.api.games.parameters import TAG, read_game
from rouge_forty.api.games.requests import NewGame
from rouge_forty.api.games.serializers import show_created
from rouge_forty.api.http.idempotency import IdempotencyKey, idempotency_key
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import Routes, with_headers
from rouge_forty.errors import Code
from rouge_forty.features import idempotency
from rouge_forty.features.coaching.searches import winnable_seed
from rouge_forty.features.games import create, secret_games
from rouge_forty.features.games.create import Created
from rouge_forty.rules.catalog import DEFAULT_VARIANT
from rouge_forty.store.idempotency import Success

routes = Routes(*TAG)

_LOCATION = with_headers(Location="The game's URL.")


@routes.add(
    "POST /v1/games",
    "The new game.",
    refusals=[
        *(Code.NOT_FOUND, Code.CHALLENGE_NOT_OPEN, Code.CHALLENGE_CLOSED, Code.NO_SOLVER),
        *(Code.ILLEGAL_MOVE, Code.GAME_OVER, Code.HISTORY_FULL),
    ],
    rate_limited=True,
    status_code=201,
    responses={
        201: _LOCATION,
        200: {
            "description": "The caller's open ranked game, or their attempt at the challenge.",
            "model": replies.CreatedGame,
            **_LOCATION,
        },
    },
)
async def create_game(
    request: ApiRequest, body: NewGame, response: Response, key_header: IdempotencyKey = None
) -> replies.CreatedGame:
    """Deal a game. Without a token, a guest is made for it and the reply has their `token`.

    Post a record to import it, or a record with `moves` cut short to fork or restart a game.

    A ranked or challenge game needs a token. A player has one open ranked game for each variant and
    one attempt at each challenge: asking again returns that game with 200.
    """
    key = idempotency_key(request, key_header, body)
    start = _start_secret_game if body.wants_secret_deal else _start_open_game

    async def repeat(success: Success) -> Created:
        request.cost = 0
        return Created(await read_game(request, success.subject_id), is_new=success.was_new)

    created = await idempotency.once(
        request.database, key, lambda: start(request, body, key), repeat
    )
    response.status_code = 201 if created.is_new else 200
    response.headers["Location"] = f"/v1/games/{created.game.id}"
    return show_created(created)


async def _start_open_game(
    request: ApiRequest, body: NewGame, key: idempotency.Key | None
) -> Created:
    record = body.record()
    if body.winnable or body.difficulty:
        pool = request.service.solver_pool
        seed = await winnable_seed(pool, record.variant, ids.new_seed, body.difficulty)
        record = replace(record, seed=seed)

    def charge() -> None:
        request.cost = 1 + cost_of_storing(record.moves)

    return await create.create_game(
        request.database,
        request.caller,
        record,
        difficulty=body.difficulty,
        key=key,
        before_storing=charge,
    )


async def _start_secret_game(
    request: ApiRequest, body: NewGame, key: idempotency.Key | None
) -> Created:
    database, player = request.database, request.player
    body.check_secret_deal()
    if body.challenge_id is not None:
        created = await secret_games.join_challenge(
            database, player, body.challenge_id, body.variant, key
        )
    else:
        variant = body.variant or DEFAULT_VARIANT
        created = await secret_games.start_ranked(database, player, variant, key)
    if not created.is_new:
        request.cost = 0
        if key is not None:
            game_id = created.game.id
            await database.write(lambda batch: idempotency.remember(batch, key, game_id, False))
    return created
