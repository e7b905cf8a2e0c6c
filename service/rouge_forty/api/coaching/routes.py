"""Routes for hints, outlooks, solutions and reviews."""

from typing import Annotated

from fastapi import APIRouter, Query

from rouge_forty.api.coaching.models import Hint, Outlook, Review, Solution, show_review
from rouge_forty.api.games.parameters import At, GameId
from rouge_forty.api.games.serializers import show_step
from rouge_forty.api.http.allowance import Allowance
from rouge_forty.api.http.problems import problems
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.http.security import Anyone
from rouge_forty.api.http.service import Db, Solver
from rouge_forty.errors import Code
from rouge_forty.features.coaching import searches
from rouge_forty.features.games.read import find_game

router = APIRouter(prefix="/v1/games", tags=["Solver"], route_class=ApiRoute)

_REFUSALS = problems(Code.FORBIDDEN, Code.STILL_SECRET, Code.NO_SOLVER)

WithEntries = Annotated[bool, Query(description="Also give the line as entries to animate.")]


@router.get("/{id}/hint", response_description="The hint.", responses=_REFUSALS)
async def get_hint(
    database: Db, caller: Anyone, solver_pool: Solver, game_id: GameId, at: At = None
) -> Hint:
    """What to play next, judged only by the cards that the player has seen."""
    game = await find_game(database, game_id, caller.reader, at)
    moves = await searches.find_hint(solver_pool, game)
    return {"version": game.snapshot.version, "moves": moves}


@router.get("/{id}/outlook", response_description="The outlook.", responses=_REFUSALS)
async def get_outlook(
    database: Db, caller: Anyone, solver_pool: Solver, game_id: GameId, at: At = None
) -> Outlook:
    """Whether the game is at a dead end, and how to finish it once no card is hidden.

    At a dead end, moves remain but none leads anywhere. Both answers depend on seen cards alone,
    so they are given on a secret deal too.
    """
    game = await find_game(database, game_id, caller.reader, at)
    dead_end, finish = await searches.find_outlook(solver_pool, game)
    return {"version": game.snapshot.version, "dead_end": dead_end, "finish": finish}


@router.get("/{id}/solution", response_description="The verdict.", responses=_REFUSALS)
async def get_solution(
    database: Db,
    caller: Anyone,
    solver_pool: Solver,
    _: Allowance,
    game_id: GameId,
    at: At = None,
    entries: WithEntries = False,
) -> Solution:
    """Search for a win, knowing every card. Ask with `at=0` whether the deal could be won.

    The same position always gets the same answer. A hard one takes a few seconds.
    """
    game = await find_game(database, game_id, caller.reader, at)
    verdict, moves = await searches.find_solution(solver_pool, game)
    steps = await searches.steps_of_line(database, game, moves) if entries else None
    return {
        "version": game.snapshot.version,
        "verdict": verdict,
        "moves": moves,
        "entries": None if steps is None else [show_step(step) for step in steps],
    }


@router.get("/{id}/review", response_description="The review.", responses=_REFUSALS)
async def get_review(
    database: Db,
    caller: Anyone,
    solver_pool: Solver,
    _: Allowance,
    game_id: GameId,
    at: At = None,
) -> Review:
    """Where the game was lost, the chance of winning after each reveal, and the worst mistakes.

    The same history always gets the same review. That of a lost game can take several seconds.
    """
    game = await find_game(database, game_id, caller.reader, at)
    return show_review(await searches.review_game(database, solver_pool, game))
