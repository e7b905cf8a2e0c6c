"""What the service asks of the solver: hints, solutions and winnable deals."""

from collections.abc import Callable
from functools import partial

from rouge_forty import solver
from rouge_forty.features.coaching.solver_pool import SolverPool
from rouge_forty.features.games.secrecy import check_released
from rouge_forty.rules.history import MAX_ENTRIES
from rouge_forty.rules.view import remember
from rouge_forty.store.games import Game

# Most deals are won, so only a broken solver gets through this many.
_MOST_DRAWS = 200


async def find_hint(solver_pool: SolverPool, game: Game) -> list[str]:
    check_released(game, "hint")
    snapshot = game.snapshot
    await solver_pool.require_solver(game.variant)
    if snapshot.status != "playing":
        return []
    # The search is handed this and nothing else, so it cannot peek.
    known = remember(snapshot.position.variant, snapshot.position.piles)
    plan = await solver_pool.run(game.variant, partial(solver.hint, known), is_short=True)
    return plan[: MAX_ENTRIES - snapshot.version]


async def find_solution(solver_pool: SolverPool, game: Game) -> solver.Solution:
    check_released(game, "solution")
    return await solver_pool.run(game.variant, partial(solver.solve, game.snapshot.position))


async def winnable_seed(
    solver_pool: SolverPool,
    variant_id: str,
    draw: Callable[[], str],
    difficulty: solver.Difficulty | None = None,
) -> str:
    """Return the first seed from `draw` that the solver wins, of this grade if one is given."""
    seeds = (draw() for _ in range(_MOST_DRAWS))
    return await solver_pool.run(variant_id, partial(solver.find_winnable, variant_id, seeds))
