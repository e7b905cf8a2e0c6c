"""How closely a game followed the hints, and how closely the solver's line.

A game is cut into stretches, each of which ends when an unseen card is shown. Only where a stretch
ends is compared, so neither the order of its moves nor idle moves among them make a difference.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache, partial, reduce
from typing import NamedTuple, TypeAlias

from rouge_forty.proportions import wilson_interval
from rouge_forty.rules import Position
from rouge_forty.rules.moves import DEAL
from rouge_forty.rules.piles import STOCK
from rouge_forty.rules.view import remember
from rouge_forty.solver.answers import hint, solve
from rouge_forty.solver.fill_unseen import fill_unseen
from rouge_forty.solver.interrupt import stop_if_asked
from rouge_forty.solver.plain_players import PLAIN_PLAYERS, can_look_through_stock
from rouge_forty.solver.reviews import line_that_stands

# Given a position, it returns its next moves, or none.
Player: TypeAlias = Callable[[Position], Sequence[str]]

# Set by `benchmarks.audits`. The first takes 8 decisions of 8, 18 of 20, or 28 of 34.
_SURE_SHARE_OF_HINTS = 0.65
_SURE_SHARE_OF_SOLUTION = 0.7
# Looking through the stock before playing is one habit, however many cards the stock has.
_MOST_LOOKS_COUNTED = 6


class Agreement(NamedTuple):
    agreed: int = 0
    judged: int = 0

    @property
    def share(self) -> float:
        return self.agreed / self.judged if self.judged else 0.0

    @property
    def sure_share(self) -> float:
        """The least share that the count makes likely, so that a short game proves little."""
        return wilson_interval(self.agreed, self.judged)[0] if self.judged else 0.0


def follows_hints(agreement: Agreement) -> bool:
    return agreement.sure_share >= _SURE_SHARE_OF_HINTS


def follows_solution(agreement: Agreement) -> bool:
    return agreement.sure_share >= _SURE_SHARE_OF_SOLUTION


class _Stretch(NamedTuple):
    start: Position
    moves: list[str]
    end: Position


def hint_agreement(opening: Position, history: Sequence[str]) -> Agreement:
    """Count the decisions that came out as the hint's did. Only seen cards are looked at."""
    agreed = judged = looks = 0
    hinted_moves = cache(_hinted_moves)
    for stretch in _stretches(opening, history):
        start = fill_unseen(remember(opening.variant, stretch.start.piles))
        outcome_of = partial(_outcome_when_played, start)
        hinted = outcome_of(hinted_moves)
        if hinted is None or all(outcome_of(each) == hinted for each in PLAIN_PLAYERS):
            continue
        played = _outcome(reduce(Position.play, stretch.moves, start))
        agrees = played == hinted or _asked_at_every_move(start, stretch.moves, hinted_moves)
        is_look = agrees and stretch.moves == [DEAL] and can_look_through_stock(start)
        looks += is_look
        if not is_look or looks <= _MOST_LOOKS_COUNTED:
            judged += 1
            agreed += agrees
    return Agreement(agreed, judged)


def solution_agreement(opening: Position, history: Sequence[str]) -> Agreement:
    """Count the stretches that end on the solver's line for the whole deal."""
    on_the_line = {_outcome(each.end) for each in _stretches(opening, solve(opening).moves)}
    ends = [_outcome(each.end) for each in _stretches(opening, history)]
    return Agreement(sum(end in on_the_line for end in ends), len(ends))


def _stretches(opening: Position, history: Sequence[str]) -> Iterator[_Stretch]:
    """Yield the stretches of the moves that were not taken back."""
    start, moves = opening, []
    for stop in line_that_stands(opening, history)[1:]:
        moves.append(stop.move)
        if _unseen(stop.position) < _unseen(start):
            yield _Stretch(start, moves, stop.position)
            start, moves = stop.position, []


def _hinted_moves(position: Position) -> list[str]:
    stop_if_asked()
    return hint(remember(position.variant, position.piles))


def _asked_at_every_move(position: Position, moves: Sequence[str], adviser: Player) -> bool:
    """Say whether each move opened the hint of its moment, which can stray from the first plan."""
    for move in moves:
        if move not in adviser(position)[:1]:
            return False
        position = position.play(move)
    return True


def _outcome_when_played(start: Position, player: Player) -> Hashable | None:
    """Return where a player's stretch ends, or None if they show no card."""
    position, visited = start, set()
    while position not in visited:
        visited.add(position)
        for move in player(position):
            position = position.play(move)
            if _unseen(position) < _unseen(start):
                return _outcome(position)
    return None


def _outcome(position: Position) -> Hashable:
    """Describe a position, whichever of its piles is which and wherever a seen stock stands."""
    variant, piles = position.variant, position.piles
    return _unseen(position), *sorted(piles[variant.foundations]), *sorted(piles[variant.tableau])


def _unseen(position: Position) -> int:
    stock = position.piles[STOCK]
    face_down = sum(len(pile.face_down) for pile in position.piles)
    return face_down - stock.seen * len(stock.face_down)
