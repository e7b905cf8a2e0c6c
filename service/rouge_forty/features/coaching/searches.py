"""What the service asks of the solver: hints, outlooks, solutions, reviews and winnable deals."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from rouge_forty import solver
from rouge_forty.errors import Code, Refusal
from rouge_forty.features.coaching.solver_pool import SolverPool
from rouge_forty.features.games.read import read_entries, read_opening_and_moves
from rouge_forty.features.games.secrecy import check_released, is_secret
from rouge_forty.features.games.steps import Step, steps_after
from rouge_forty.rules.finishing import find_finish
from rouge_forty.rules.history import MAX_ENTRIES, Snapshot
from rouge_forty.rules.view import Knowledge, remember
from rouge_forty.store.database import Database
from rouge_forty.store.games import Game
from rouge_forty.store.history import Entry

# Even the rarest grade is a few deals in a hundred, so only a broken solver gets through this many.
_MOST_DRAWS = 2000


class Outlook(NamedTuple):
    # No moves can turn up an unseen card or win.
    dead_end: bool
    finish: list[str] | None


async def find_hint(solver_pool: SolverPool, game: Game) -> list[str]:
    if not game.relaxed:
        check_released(game, "hint")
    await solver_pool.require_solver(game.variant)
    if game.snapshot.status != "playing":
        return []
    plan = await solver_pool.run(game.variant, partial(solver.hint, _known(game)), is_short=True)
    return plan[: MAX_ENTRIES - game.snapshot.version]


async def find_outlook(solver_pool: SolverPool, game: Game) -> Outlook:
    """Judge where the game can go, by seen cards alone. That gives no secret away."""
    snapshot, position = game.snapshot, game.snapshot.position

    def search() -> Outlook:
        finish = find_finish(position) if snapshot.status == "playing" else None
        if finish is None and is_secret(game) and not position.variant.description.hides_cards:
            # Every move can be undone, so a proof at each would lead the player to the win.
            return Outlook(not position.is_won and not position.legal_moves(), None)
        if finish is None:
            return Outlook(solver.is_dead_end(_known(game)), None)
        return Outlook(False, finish if snapshot.version + len(finish) <= MAX_ENTRIES else None)

    return await solver_pool.run(game.variant, search, is_short=True)


async def find_solution(solver_pool: SolverPool, game: Game) -> solver.Solution:
    check_released(game, "solution")
    return await solver_pool.run(game.variant, partial(solver.solve, game.snapshot.position))


async def steps_of_line(database: Database, game: Game, line: list[str]) -> list[Step]:
    """Return the steps that a line would add to the game, all dated as the version it starts at."""

    def entries(snapshot: Snapshot) -> Iterator[Entry]:
        for move in line:
            snapshot = Snapshot(snapshot.position.play(move), snapshot.version + 1, move)
            yield Entry(snapshot, start.at)

    [start] = await read_entries(database, game, game.snapshot.version, game.snapshot.version)
    return steps_after(start.snapshot, entries(start.snapshot))


async def review_game(database: Database, solver_pool: SolverPool, game: Game) -> solver.Review:
    check_released(game, "review")
    await solver_pool.require_solver(game.variant)
    opening, moves = await read_opening_and_moves(database, game)
    return await solver_pool.run(game.variant, partial(solver.review, opening, moves))


async def winnable_seed(
    solver_pool: SolverPool,
    variant_id: str,
    draw: Callable[[], str],
    difficulty: solver.Difficulty | None = None,
) -> str:
    """Return the first seed from `draw` that the solver wins, of this grade if one is given."""
    if difficulty and not solver.is_graded(variant_id):
        raise Refusal(Code.NO_SOLVER, f"{variant_id} has no grades of difficulty")
    seeds = (draw() for _ in range(_MOST_DRAWS))
    search = partial(solver.find_winnable, variant_id, seeds, difficulty)
    return await solver_pool.run(variant_id, search, is_short=True)


def _known(game: Game) -> Knowledge:
    """Return what the player has seen. A search that is handed only this cannot peek."""
    position = game.snapshot.position
    return remember(position.variant, position.piles)
