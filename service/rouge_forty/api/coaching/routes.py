"""Routes for hints and solutions."""

from typing_extensions import TypeAliasType

from rouge_forty import solver
from rouge_forty.api.games.parameters import SECRET, At, GameId, read_game
from rouge_forty.api.http.fields import Reply
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import Routes
from rouge_forty.errors import Code
from rouge_forty.features.coaching import searches

routes = Routes("Solver", "Hints that do not peek, and solutions that know every card.")

_REFUSALS = (*SECRET, Code.NO_SOLVER)

Verdict = TypeAliasType("Verdict", solver.Verdict)


class Hint(Reply):
    """The best play that can be seen from one version."""

    version: int
    """Submit the moves with this version."""
    moves: list[str]
    """Up to and including the next reveal or the win. Empty when there is no way forward."""


class Solution(Reply):
    """What a search that knows every card found from one version."""

    version: int
    verdict: Verdict
    """`unwinnable` only after a complete search, and `unknown` if the search gave up."""
    moves: list[str]
    """With `winnable`, a line that wins from this version. Otherwise empty."""


@routes.add("GET /v1/games/{id}/hint", "The hint.", refusals=_REFUSALS)
async def get_hint(request: ApiRequest, game_id: GameId, at: At = None) -> Hint:
    """What to play next, judged only by the cards that the player has seen."""
    game = await read_game(request, game_id, at)
    moves = await searches.find_hint(request.service.solver_pool, game)
    return {"version": game.snapshot.version, "moves": moves}


@routes.add("GET /v1/games/{id}/solution", "The verdict.", refusals=_REFUSALS, rate_limited=True)
async def get_solution(request: ApiRequest, game_id: GameId, at: At = None) -> Solution:
    """Search for a win, knowing every card. Ask with `at=0` whether the deal could be won.

    The same position always gets the same answer. A hard one takes a few seconds.
    """
    game = await read_game(request, game_id, at)
    verdict, moves = await searches.find_solution(request.service.solver_pool, game)
    return {"version": game.snapshot.version, "verdict": verdict, "moves": moves}
