"""Routes that read games."""

from typing import Annotated

from fastapi import Query, Response
from msgspec.json import encode as to_json
from pydantic import AfterValidator

from rouge_forty.api.games import replies
from rouge_forty.api.games.parameters import SECRET, TAG, At, GameId, read_game
from rouge_forty.api.games.serializers import (
    show_game,
    show_game_record,
    show_legal_moves,
    show_record,
)
from rouge_forty.api.http.access import Access
from rouge_forty.api.http.etags import CONDITIONAL, IfNoneMatch, conditional
from rouge_forty.api.http.fields import FORGIVING, AnyId, ModeName, Status
from rouge_forty.api.http.parameters import DEFAULT_LIMIT, Cursor, Limit, VariantFilter
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import Routes
from rouge_forty.features.games import read, records
from rouge_forty.rules.seeds import parse_seed
from rouge_forty.store import game_lists

routes = Routes(*TAG)

SeedFilter = Annotated[
    Annotated[str, AfterValidator(parse_seed)] | None,
    Query(description="Only this seed. A seed that is still secret matches nothing."),
]
StatusName = Annotated[Status, FORGIVING]


@routes.add("GET /v1/games", "A page of the caller's games.", Access.PLAYER)
async def list_games(
    request: ApiRequest,
    status: Annotated[StatusName | None, Query(description="Only this status.")] = None,
    variant: VariantFilter = None,
    mode: Annotated[
        list[ModeName] | None, Query(description="Only this mode. It may repeat.")
    ] = None,
    challenge_id: Annotated[AnyId | None, Query(description="Only this challenge.")] = None,
    seed: SeedFilter = None,
    limit: Limit = DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> replies.GameList:
    """The caller's games, newest first."""
    wanted = game_lists.Filter(status, variant, tuple(mode or ()), challenge_id, seed)
    page = await read.list_games(request.database, request.player, wanted, cursor, limit)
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
    return conditional(to_json(show_game(game, request.reader)), "application/json", if_none_match)


@routes.add("GET /v1/games/{id}/legal-moves", "The legal moves.", refusals=SECRET)
async def get_legal_moves(
    request: ApiRequest, game_id: GameId, at: At = None
) -> replies.LegalMoves:
    """Every move that the rules allow now, or did at a past version. A finished game has none."""
    snapshot = (await read_game(request, game_id, at)).snapshot
    return {"version": snapshot.version, "legal_moves": show_legal_moves(snapshot)}


@routes.add("GET /v1/games/{id}/record", "The record.", refusals=SECRET)
async def get_record(request: ApiRequest, game_id: GameId) -> replies.Record:
    """The deal and the moves, to import elsewhere or check with `rouge-forty verify`."""
    game = await read_game(request, game_id)
    return show_record(await records.export_record(request.database, game))


@routes.add("GET /v1/records", "A page of records.", Access.PLAYER)
async def list_records(
    request: ApiRequest, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None
) -> replies.GameRecordList:
    """The caller's games whose seeds are released, oldest first, each with its record."""
    page = await records.list_records(request.database, request.player, cursor, limit)
    items = [show_game_record(game, record) for game, record in page.items]
    return {"items": items, "next_cursor": page.next_cursor}
