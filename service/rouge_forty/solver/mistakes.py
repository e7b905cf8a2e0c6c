"""The choices in a line of play that gave up most, judged on seen cards alone."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from rouge_forty.rules.view import Knowledge, remember
from rouge_forty.solver.answers import hint
from rouge_forty.solver.chances import chance
from rouge_forty.solver.fill_unseen import fill_unseen
from rouge_forty.solver.interrupt import stop_if_asked

MOST_MISTAKES = 5
LEAST_COST = 0.05
# A quick look picks the stretches that get a careful one: the worst few, if they seem to cost this.
_MOST_SUSPECTS = 12
_LEAST_SUSPICION = 0.02


class Stretch(NamedTuple):
    """The moves from the opening or a reveal up to the next reveal, or else to the end of play."""

    version: int
    # What the player knew before each move. It never holds what the last one turned up.
    known: list[Knowledge]
    moves: list[str]
    ends_in_reveal: bool


class Mistake(NamedTuple):
    version: int
    played: list[str]
    better: list[str]
    cost: float


def find_mistakes(
    stretches: Sequence[Stretch], chance_at: Callable[[Knowledge], float]
) -> list[Mistake]:
    """Return the costliest stretches first. `chance_at` gives the chance where one begins."""

    @cache
    def suspicion(start: Knowledge, last: Knowledge, move: str, reveals: bool) -> float:
        stop_if_asked()
        before = chance_at(start)
        if before < _LEAST_SUSPICION:
            return 0
        return before - (chance(last, move) if reveals else chance(_after(last, [move])))

    suspects = sorted(
        (-suspicion(each.known[0], each.known[-1], each.moves[-1], each.ends_in_reveal), index)
        for index, each in enumerate(stretches)
    )
    judged = [
        _judge(stretches[index])
        for gain, index in suspects[:_MOST_SUSPECTS]
        if -gain >= _LEAST_SUSPICION
    ]
    mistakes = [mistake for mistake in judged if mistake]
    return sorted(mistakes, key=lambda mistake: (-mistake.cost, mistake.version))[:MOST_MISTAKES]


def _judge(stretch: Stretch) -> Mistake | None:
    """Compare a stretch with the hint where it began, each up to just before its cards are seen."""
    stop_if_asked()
    start, last, move = stretch.known[0], stretch.known[-1], stretch.moves[-1]
    hint_at = cache(hint)
    if not (better := hint_at(start)):
        return None
    kept = (
        chance(last, move, careful=True)
        if stretch.ends_in_reveal
        else chance(_after(last, [move]), careful=True)
    )
    cost = round(chance(_after(start, better[:-1]), better[-1], careful=True) - kept, 3)
    if cost < LEAST_COST or _follows_hints(stretch, hint_at):
        return None
    return Mistake(stretch.version, stretch.moves, better, cost)


def _follows_hints(stretch: Stretch, hint_at: Callable[[Knowledge], list[str]]) -> bool:
    """Say whether every move came from a hint, however much of each was played."""
    covered = 0
    for index, known in enumerate(stretch.known):
        stop_if_asked()
        for ahead, (hinted, played) in enumerate(
            zip(hint_at(known), stretch.moves[index:], strict=False), index + 1
        ):
            if hinted != played:
                break
            covered = max(covered, ahead)
        if covered in (index, len(stretch.moves)):
            break
    return covered == len(stretch.moves)


def _after(knowledge: Knowledge, moves: list[str]) -> Knowledge:
    """Return what is known after moves that reveal nothing."""
    position = fill_unseen(knowledge)
    for move in moves:
        position = position.play(move)
    return remember(position.variant, position.piles)
