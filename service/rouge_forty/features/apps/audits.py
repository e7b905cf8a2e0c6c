"""Audits: how a finished game was played, for whoever has to decide whether it counts."""

from typing import NamedTuple

from rouge_forty.errors import Code, Refusal, not_found
from rouge_forty.features.coaching.solver_pool import SolverPool
from rouge_forty.features.games.expire import expire_if_overdue
from rouge_forty.features.games.finish import outcome_of
from rouge_forty.features.games.read import read_opening_and_moves, stored_game
from rouge_forty.features.games.secrecy import is_secret
from rouge_forty.features.players.callers import Caller
from rouge_forty.modes import Mode
from rouge_forty.solver import audits, is_rated
from rouge_forty.solver.audits import Agreement
from rouge_forty.store.database import Database
from rouge_forty.store.games import Game

# Five moves a second, over a whole game. It leaves room for a frontend that plays the last ones.
FASTEST_MS_PER_MOVE = 200
FEWEST_MOVES_TO_TIME = 20


class Audit(NamedTuple):
    hints: Agreement
    # None if the deal is still secret and the player has not seen all of it, or if it is not rated.
    solution: Agreement | None
    ms_per_move: float | None
    flags: list[str]


async def audit_game(
    database: Database, solver_pool: SolverPool, caller: Caller, game_id: str
) -> Audit:
    """Audit a game for the operator, or for its player's app. Raises `Refusal`."""
    game = await stored_game(database, game_id)
    if caller.app and caller.app.id != game.player.app_id:
        raise not_found("game")
    game = await expire_if_overdue(database, game)
    if game.finished_at is None:
        raise Refusal(Code.STILL_PLAYING, "a game can be audited once it has ended")
    hints, solution = await _agreements(database, solver_pool, game)
    moves, duration_ms = game.snapshot.move_count, outcome_of(game, game.finished_at).duration_ms
    # An imported game's moves were made elsewhere.
    is_timed = moves >= FEWEST_MOVES_TO_TIME and game.mode is not Mode.IMPORTED
    raised = {
        "follows_hints": not game.relaxed and audits.follows_hints(hints),
        "follows_solution": solution is not None and audits.follows_solution(solution),
        "too_fast": is_timed and duration_ms < FASTEST_MS_PER_MOVE * moves,
    }
    flags = [flag for flag, is_raised in raised.items() if is_raised]
    return Audit(hints, solution, duration_ms / moves if moves else None, flags)


async def _agreements(
    database: Database, solver_pool: SolverPool, game: Game
) -> tuple[Agreement, Agreement | None]:
    if not (is_rated(game.variant) and await solver_pool.has_solver(game.variant)):
        return Agreement(), None
    opening, moves = await read_opening_and_moves(database, game)
    # The solver's line depends on every card, which a winner has seen.
    may_solve = game.snapshot.status == "won" or not is_secret(game)

    def search() -> tuple[Agreement, Agreement | None]:
        hints = audits.hint_agreement(opening, moves)
        return hints, audits.solution_agreement(opening, moves) if may_solve else None

    return await solver_pool.run(game.variant, search)
