"""Leaderboards as JSON."""

from functools import partial

from fastapi import APIRouter

from rouge_forty.api.contests.parameters import PRIVATE, TournamentId
from rouge_forty.api.http.parameters import DEFAULT_LIMIT, ChallengeId, Limit
from rouge_forty.api.http.problems import problems
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.http.security import Anyone
from rouge_forty.api.http.service import Db
from rouge_forty.api.leaderboards.models import (
    ChallengeBoard,
    RankedBoard,
    SeedBoard,
    TournamentBoard,
    show_game_row,
    show_paging,
    show_ranked_row,
    show_tournament_row,
)
from rouge_forty.api.leaderboards.parameters import ChosenGroup, ChosenRanked, ChosenSeed, PageStart
from rouge_forty.errors import Code
from rouge_forty.features.contests.challenges import find_challenge
from rouge_forty.features.contests.tournaments import find_tournament
from rouge_forty.features.leaderboards.pages import read_page
from rouge_forty.store.leaderboards import BestGame, Leaderboard, Totals

router = APIRouter(prefix="/v1/leaderboards", tags=["Leaderboards"], route_class=ApiRoute)

_RETURNS = "A page of the board."


@router.get("/challenges/{id}", response_description=_RETURNS, responses=PRIVATE)
async def get_challenge_board(
    database: Db,
    caller: Anyone,
    challenge_id: ChallengeId,
    group: ChosenGroup,
    start: PageStart,
    limit: Limit = DEFAULT_LIMIT,
) -> ChallengeBoard:
    """Finished attempts: highest score, fewest moves, shortest time, then who finished first."""
    window = start.window(limit)
    # Read before the board, so that a page that says it is final has every attempt.
    challenge = await find_challenge(database, challenge_id, caller.reader)
    page = await read_page(database, Leaderboard(BestGame, challenge.id, group), window)
    items = [show_game_row(rank, row, caller.reader) for rank, row in page.rows.items()]
    return {"items": items, **show_paging(page), "final": challenge.final}


@router.get("/tournaments/{id}", response_description=_RETURNS, responses=PRIVATE)
async def get_tournament_board(
    database: Db,
    caller: Anyone,
    tournament_id: TournamentId,
    group: ChosenGroup,
    start: PageStart,
    limit: Limit = DEFAULT_LIMIT,
) -> TournamentBoard:
    """Players by their finished rounds: most wins, highest score, fewest moves, shortest time.

    A tie goes to whoever got there first.
    """
    window = start.window(limit)
    tournament = await find_tournament(database, tournament_id, caller.reader)
    page = await read_page(database, Leaderboard(Totals, tournament.id, group), window)
    show = partial(show_tournament_row, rounds=tournament.rounds)
    items = [show(rank, row, caller.reader) for rank, row in page.rows.items()]
    return {"items": items, **show_paging(page), "final": tournament.final}


@router.get("/seeds", response_description=_RETURNS, responses=problems(Code.NOT_FOUND))
async def get_seed_board(
    database: Db, caller: Anyone, board: ChosenSeed, start: PageStart, limit: Limit = DEFAULT_LIMIT
) -> SeedBoard:
    """Each player's best casual game on a seed. It proves nothing, since the seed is known."""
    page = await read_page(database, board, start.window(limit))
    items = [show_game_row(rank, row, caller.reader) for rank, row in page.rows.items()]
    return {"items": items, **show_paging(page)}


@router.get("/ranked", response_description=_RETURNS, responses=problems(Code.NOT_FOUND))
async def get_ranked_board(
    database: Db,
    caller: Anyone,
    board: ChosenRanked,
    start: PageStart,
    limit: Limit = DEFAULT_LIMIT,
) -> RankedBoard:
    """Players by their finished ranked games. A tie goes to whoever got there first.

    A game belongs to the period in which it began.
    """
    page = await read_page(database, board, start.window(limit))
    items = [show_ranked_row(rank, row, caller.reader) for rank, row in page.rows.items()]
    return {"items": items, **show_paging(page)}
