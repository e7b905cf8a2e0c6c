"""Routes for hints, outlooks, solutions and reviews."""

from typing import Annotated

from fastapi import Query

from rouge_forty.api.coaching.models import Hint, Outlook, Review, Solution, show_review
from rouge_forty.api.games.parameters import SECRET, At, GameId, read_game
from rouge_forty.api.games.serializers import show_step
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import Routes
from rouge_forty.errors import Code
from rouge_forty.features.coaching import searches

routes = Routes("Solver", "Hints that do not peek, solutions that know every card, and reviews.")

_REFUSALS = (*SECRET, Code.NO_SOLVER)

WithEntries = Annotated[bool, Query(description="Also give the line as entries to animate.")]


@routes.add("GET /v1/games/{id}/hint", "The hint.", refusals=_REFUSALS)
async def get_hint(request: ApiRequest, game_id: GameId, at: At = None) -> Hint:
    """What to play next, judged only by the cards that the player has seen."""
    game = await read_game(request, game_id, at)
    moves = await searches.find_hint(request.service.solver_pool, game)
    return {"version": game.snapshot.version, "moves": moves}


@routes.add("GET /v1/games/{id}/outlook", "The outlook.", refusals=_REFUSALS)
async def get_outlook(request: ApiRequest, game_id: GameId, at: At = None) -> Outlook:
    """Whether the game is at a dead end, where moves remain but none leads anywhere.

    It depends on seen cards alone, so it answers on a secret deal too.
    """
    game = await read_game(request, game_id, at)
    dead_end = await searches.is_dead_end(request.service.solver_pool, game)
    return {"version": game.snapshot.version, "dead_end": dead_end}


@routes.add("GET /v1/games/{id}/solution", "The verdict.", refusals=_REFUSALS, rate_limited=True)
async def get_solution(
    request: ApiRequest, game_id: GameId, at: At = None, entries: WithEntries = False
) -> Solution:
    """Search for a win, knowing every card. Ask with `at=0` whether the deal could be won.

    The same position always gets the same answer. A hard one takes a few seconds.
    """
    game = await read_game(request, game_id, at)
    verdict, moves = await searches.find_solution(request.service.solver_pool, game)
    steps = await searches.steps_of_line(request.database, game, moves) if entries else None
    return {
        "version": game.snapshot.version,
        "verdict": verdict,
        "moves": moves,
        "entries": None if steps is None else [show_step(step) for step in steps],
    }


@routes.add("GET /v1/games/{id}/review", "The review.", refusals=_REFUSALS, rate_limited=True)
async def get_review(request: ApiRequest, game_id: GameId, at: At = None) -> Review:
    """Where the game was lost, the chance of winning after each reveal, and the worst mistakes.

    The same history always gets the same review. That of a lost game can take several seconds.
    """
    game = await read_game(request, game_id, at)
    return show_review(
        await searches.review_game(request.database, request.service.solver_pool, game)
    )
