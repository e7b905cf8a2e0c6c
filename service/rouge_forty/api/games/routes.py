"""Routes that read games."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import AfterValidator

from rouge_forty.api.games import replies
from rouge_forty.api.games.etags import conditional_view
from rouge_forty.api.games.parameters import SECRET, At, GameId
from rouge_forty.api.games.serializers import (
    show_game,
    show_game_record,
    show_legal_moves,
    show_record,
)
from rouge_forty.api.http.fields import FORGIVING, AnyId, ModeName, Status
from rouge_forty.api.http.parameters import DEFAULT_LIMIT, Cursor, Limit, VariantFilter
from rouge_forty.api.http.responses import CONDITIONAL, IfNoneMatch, JsonResponse, to_json
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.http.security import Anyone, CurrentPlayer
from rouge_forty.api.http.service import Db
from rouge_forty.features.games import read, records
from rouge_forty.features.games.rule_errors import seed_of
from rouge_forty.rules.seeds import parse_seed
from rouge_forty.store import game_lists

router = APIRouter(prefix="/v1", tags=["Games"], route_class=ApiRoute)

SeedFilter = Annotated[
    Annotated[str, AfterValidator(parse_seed)] | None,
    Query(description="Only this seed. A seed that is still secret matches nothing."),
]
StatusName = Annotated[Status, FORGIVING]


@router.get(
    "/games/{id}",
    response_description="The game.",
    response_model=replies.Game,
    responses=CONDITIONAL | SECRET,
)
async def get_game(
    database: Db,
    caller: Anyone,
    game_id: GameId,
    at: At = None,
    if_none_match: IfNoneMatch = None,
) -> Response:
    """A game as it stands, or as it stood at an earlier version."""
    game = await read.find_game(database, game_id, caller.reader, at)
    body = to_json(show_game(game, caller.reader))
    return conditional_view(game, body, "application/json", if_none_match)


@router.get(
    "/games/{id}/legal-moves",
    response_description="The legal moves.",
    response_model=replies.LegalMoves,
    responses=SECRET,
)
async def get_legal_moves(database: Db, caller: Anyone, game_id: GameId, at: At = None) -> Response:
    """Every move that the rules allow now, or did at a past version. A finished game has none."""
    snapshot = (await read.find_game(database, game_id, caller.reader, at)).snapshot
    legal_moves = show_legal_moves(snapshot.legal_moves())
    return JsonResponse({"version": snapshot.version, "legal_moves": legal_moves})


@router.get("/games/{id}/record", response_description="The record.", responses=SECRET)
async def get_record(database: Db, caller: Anyone, game_id: GameId) -> replies.Record:
    """The deal and the moves, to import elsewhere or check with `rouge-forty verify`."""
    game = await read.find_game(database, game_id, caller.reader)
    return show_record(await records.export_record(database, game))


@router.get(
    "/games", response_description="A page of the caller's games.", response_model=replies.GameList
)
async def list_games(
    database: Db,
    caller: CurrentPlayer,
    status: Annotated[StatusName | None, Query(description="Only this status.")] = None,
    variant: VariantFilter = None,
    mode: Annotated[
        list[ModeName] | None, Query(description="Only this mode. It may repeat.")
    ] = None,
    challenge_id: Annotated[AnyId | None, Query(description="Only this challenge.")] = None,
    seed: SeedFilter = None,
    limit: Limit = DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> Response:
    """The caller's games, newest first."""
    if seed and variant:
        seed = seed_of(variant, seed)
    wanted = game_lists.Filter(status, variant, tuple(mode or ()), challenge_id, seed)
    page = await read.list_games(database, caller.holder.player, wanted, cursor, limit)
    items = [show_game(game, caller.reader) for game in page.items]
    return JsonResponse({"items": items, "next_cursor": page.next_cursor})


@router.get("/records", response_description="A page of records.")
async def list_records(
    database: Db, caller: CurrentPlayer, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None
) -> replies.GameRecordList:
    """The caller's games whose seeds are released, oldest first, each with its record."""
    page = await records.list_records(database, caller.holder.player, cursor, limit)
    items = [show_game_record(game, record) for game, record in page.items]
    return {"items": items, "next_cursor": page.next_cursor}
