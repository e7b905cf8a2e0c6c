"""Routes that create and read games."""

from typing import Annotated

from fastapi import Query, Response
from pydantic_core import to_json

from rouge_forty.api.games import replies
from rouge_forty.api.games.parameters import SECRET, At, GameId, read_game
from rouge_forty.api.games.requests import NewGame
from rouge_forty.api.games.serializers import show_game, show_legal_moves, show_record, show_step
from rouge_forty.api.http.access import Access
from rouge_forty.api.http.etags import CONDITIONAL, IfNoneMatch, conditional
from rouge_forty.api.http.fields import FORGIVING, ModeName, Status
from rouge_forty.api.http.parameters import DEFAULT_LIMIT, Cursor, Limit, VariantFilter
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import Routes, with_headers
from rouge_forty.errors import Code
from rouge_forty.features.games import create, read, secret_games
from rouge_forty.features.pagination import parse_number_cursor
from rouge_forty.rules.catalog import DEFAULT_VARIANT

routes = Routes("Games", "Create games, and read them as they are or as they were.")

StatusName = Annotated[Status, FORGIVING]
_LOCATION = with_headers(Location="The game's URL.")


@routes.add(
    "POST /v1/games",
    "The new game.",
    refusals=[
        *(Code.FORBIDDEN, Code.NOT_FOUND, Code.CHALLENGE_CLOSED),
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
    request: ApiRequest, body: NewGame, response: Response
) -> replies.CreatedGame:
    """Deal a game. Without a token, a guest is made for it and the reply has their `token`.

    Post a record to import it, or a record with `moves` cut short to fork or restart a game.

    A ranked or challenge game needs a token. A player has one open ranked game for each variant and
    one attempt at each challenge: asking again returns that game with 200.
    """
    created = await _create(request, body)
    response.status_code = 201 if created.is_new else 200
    response.headers["Location"] = f"/v1/games/{created.game.id}"
    return {**show_game(created.game), "token": created.token}


async def _create(request: ApiRequest, body: NewGame) -> create.Created:
    if not body.wants_secret_deal:
        record = body.record()
        if body.winnable:
            record = await create.on_a_winnable_deal(request.service.solver_pool, record)
        return await create.create_game(request.database, request.caller, record)
    player = request.player
    body.check_secret_deal()
    if body.challenge_id is not None:
        return await secret_games.join_challenge(
            request.database, player, body.challenge_id, body.variant
        )
    return await secret_games.start_ranked(
        request.database, player, body.variant or DEFAULT_VARIANT
    )


@routes.add("GET /v1/games", "A page of the caller's games.", Access.PLAYER)
async def list_games(
    request: ApiRequest,
    status: Annotated[StatusName | None, Query(description="Only this status.")] = None,
    variant: VariantFilter = None,
    mode: Annotated[ModeName | None, Query(description="Only this mode.")] = None,
    limit: Limit = DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> replies.GameList:
    """The caller's games, newest first."""
    filters = {"status": status, "variant": variant, "mode": mode}
    page = await read.list_games(request.database, request.player, filters, cursor, limit)
    return {"items": [show_game(game) for game in page.items], "next_cursor": page.next_cursor}


@routes.add(
    "GET /v1/games/{id}",
    "The game.",
    refusals=SECRET,
    response_model=replies.Game,
    responses=CONDITIONAL,
)
async def get_game(
    request: ApiRequest, game_id: GameId, at: At = None, if_none_match: IfNoneMatch = None
) -> Response:
    """A game as it stands, or as it stood at an earlier version."""
    game = await read_game(request, game_id, at)
    return conditional(to_json(show_game(game)), "application/json", if_none_match)


@routes.add("GET /v1/games/{id}/legal-moves", "The legal moves.", refusals=SECRET)
async def get_legal_moves(request: ApiRequest, game_id: GameId) -> replies.LegalMoves:
    """Every move that the rules allow now. A finished game has none."""
    snapshot = (await read_game(request, game_id)).snapshot
    return {"version": snapshot.version, "legal_moves": show_legal_moves(snapshot)}


@routes.add("GET /v1/games/{id}/history", "A page of the history.", refusals=SECRET)
async def get_history(
    request: ApiRequest, game_id: GameId, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None
) -> replies.EntryList:
    """Everything that happened in a game, oldest first, with enough to animate it."""
    after = parse_number_cursor(cursor)
    game = await read_game(request, game_id)
    page = await read.read_steps(request.database, game, after, limit)
    return {"items": [show_step(step) for step in page.items], "next_cursor": page.next_cursor}


@routes.add("GET /v1/games/{id}/record", "The record.", refusals=SECRET)
async def get_record(request: ApiRequest, game_id: GameId) -> replies.Record:
    """The deal and the moves, to import elsewhere or check with `rouge-forty verify`."""
    game = await read_game(request, game_id)
    return show_record(await read.export_record(request.database, game))
