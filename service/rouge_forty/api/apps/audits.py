"""The route that audits a finished game."""

from fastapi import APIRouter

from rouge_forty.api.games.parameters import GameId
from rouge_forty.api.http.allowance import AuditAllowance
from rouge_forty.api.http.fields import Reply
from rouge_forty.api.http.problems import problems
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.http.security import AppOrOperator
from rouge_forty.api.http.service import Db, Solver
from rouge_forty.errors import Code
from rouge_forty.features.apps.audits import audit_game

router = APIRouter(prefix="/v1/games", tags=["Apps"], route_class=ApiRoute)


class Audit(Reply):
    """How a finished game was played. It shows no card and no seed."""

    decisions: int
    """How many choices were judged. A choice is all the moves up to the next unseen card, and one
    that the hint and simple rules of thumb make alike is left out. 0 without a solver.
    """
    hint_agreement: float | None
    """The share of those that came out as the hint's did, whatever the order of the moves. `null`
    if there were none.
    """
    solution_agreement: float | None
    """The share of the game that follows the solver's line for the whole deal. `null` unless the
    game was won or its seed is released, and without a solver.
    """
    ms_per_move: float | None
    """The duration over the moves made. `null` if there were none."""
    flags: list[str]
    """Evidence, not proof. Today `follows_hints`, `follows_solution`, and `too_fast` for a game of
    20 moves or more at under 200 ms each that was not imported. A relaxed contest allows hints,
    so its games never get the first.
    """


@router.get(
    "/{id}/audit", response_description="The audit.", responses=problems(Code.STILL_PLAYING)
)
async def get_audit(
    database: Db, caller: AppOrOperator, _: AuditAllowance, solver_pool: Solver, game_id: GameId
) -> Audit:
    """How closely one of your users followed the solver, and how fast they moved.

    It answers while the contest is still open, and can take a few seconds. Each app has a rate
    allowance for audits alone.
    """
    hints, solution, ms_per_move, flags = await audit_game(database, solver_pool, caller, game_id)
    return {
        "decisions": hints.judged,
        "hint_agreement": round(hints.share, 3) if hints.judged else None,
        "solution_agreement": None if solution is None else round(solution.share, 3),
        "ms_per_move": None if ms_per_move is None else round(ms_per_move, 1),
        "flags": flags,
    }
