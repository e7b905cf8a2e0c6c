"""A review in words that a player understands, with the chance of winning as a chart."""

import textwrap
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from rouge_forty.rules import Position
from rouge_forty.rules.effects import effects_between
from rouge_forty.rules.history import Snapshot
from rouge_forty.rules.moves import DEAL, EXPIRE, RESIGN, UNDO
from rouge_forty.solver.mistakes import Mistake
from rouge_forty.solver.reviews import Chance, Review

_WIDTH = 80
_CHART_COLUMNS = 60
_CHART_LEVELS = (100, 80, 60, 40, 20)
_MOST_MOVES_TOLD = 6


class _Parting(NamedTuple):
    """Where the game leaves a line of the solver's."""

    position: Position
    # What was played from there, and the rest of the line.
    played: list[Snapshot]
    line: list[str]


def review_text(review: Review, history: Sequence[Snapshot]) -> str:
    """Write out the review of a history. Moves are numbered as `move_count` counts them."""
    last = history[-1]
    variant, made = last.position.variant, last.move_count
    state = "in play" if last.status == "playing" else last.status
    won = review.last_winnable
    loss = None if won is None else _parting(history, won, review.line)
    losing_move = loss.played[0].move_count if loss and loss.played else None
    chances = [(history[version].move_count, chance) for version, chance in review.chances]
    paragraphs = [
        f"{variant.name}, {state} after {made} {'move' if made == 1 else 'moves'}, "
        f"with {last.position.score} of {52 * variant.decks} cards home.",
        textwrap.fill(" ".join(_verdict(review, history, loss)), _WIDTH, break_on_hyphens=False),
    ]
    if chances:
        paragraphs.append("\n".join(_chart(chances, made, losing_move)))
        paragraphs.append("\n".join(_mistakes(review, history)))
    return "\n\n".join(paragraphs)


def _parting(history: Sequence[Snapshot], version: int, line: list[str]) -> _Parting:
    """Follow the moves that stand after a version for as long as they keep to a line."""
    standing: list[Snapshot] = []
    for snapshot in history[1:]:
        if snapshot.move == UNDO:
            standing.pop()
        elif snapshot.move not in (RESIGN, EXPIRE):
            standing.append(snapshot)
    position, played = history[version].position, [at for at in standing if at.version > version]
    shared = 0
    while shared < min(len(played), len(line)) and played[shared].move == line[shared]:
        position, shared = played[shared].position, shared + 1
    return _Parting(position, played[shared:], line[shared:])


def _verdict(review: Review, history: Sequence[Snapshot], loss: _Parting | None) -> Iterator[str]:
    lost = review.first_unwinnable
    if history[-1].status == "won":
        yield "You won."
    elif lost == 0:
        yield "This deal could not be won, even knowing every card."
    elif loss is None:
        yield "The solver finds no win for this deal, even knowing every card."
    elif not loss.played:
        yield "Knowing every card, the game can still be won from its last position:"
        yield f"{_in_words(loss.position, loss.line)}."
    else:
        losing = loss.played[0]
        yield f"Knowing every card, the game could still be won until move {losing.move_count}:"
        yield f"{_in_words(loss.position, [str(losing.move)])}."
        yield f"The solver's win goes instead: {_in_words(loss.position, loss.line)}."
        if lost is None:
            yield "It finds no win after your move, but has not proved that there is none."
    if lost:
        yield f"After move {history[lost].move_count}, no win was possible."


def _chart(chances: list[tuple[int, float]], made: int, losing_move: int | None) -> Iterator[str]:
    """Draw the chance as it stood at evenly spaced moves, in characters that any terminal has."""
    moves = [move for move, _ in chances]
    columns = [column * (made + 1) // _CHART_COLUMNS for column in range(_CHART_COLUMNS - 1)]
    columns.append(made)
    heights = [100 * chances[bisect_right(moves, move) - 1][1] for move in columns]
    first, last = chances[0][1], chances[-1][1]
    yield f"Chance of winning by the hints: {first:.0%} at first, {last:.0%} at the last reveal."
    for level in _CHART_LEVELS:
        row = "".join(
            "#" if height >= level - 5 else "." if height >= level - 15 else " "
            for height in heights
        )
        yield f"{level:>4}% |{row}".rstrip()
    mark = "" if losing_move is None else "-" * bisect_left(columns, losing_move) + "X"
    yield f"      +{mark:-<{_CHART_COLUMNS}}"
    legend = "X is the losing move" if mark else ""
    yield f"       {'opening':<15}{legend:^{_CHART_COLUMNS - 30}}{f'move {made}':>15}"


def _mistakes(review: Review, history: Sequence[Snapshot]) -> Iterator[str]:
    if not review.mistakes:
        yield "Judged on the cards that you could see, you made no costly mistake."
        return
    yield "Your costliest choices, judged on the cards that you could see:"
    for mistake in review.mistakes:
        position, later, better = _parting(history, mistake.version, mistake.better)
        played = mistake.played[len(mistake.better) - len(better) :]
        when = f"At move {later[0].move_count}" if played else "By stopping"
        cost = f"{when}, you gave up {100 * mistake.cost:.0f} points of chance"
        yield f"\n{cost}{_luck(review.chances, mistake)}."
        for label, moves in (("Played", played), ("Better", better)):
            yield textwrap.fill(
                f"{_in_words(position, moves) or 'nothing'}.",
                _WIDTH,
                initial_indent=f"  {label}: ",
                subsequent_indent=" " * 10,
            )


def _luck(chances: list[Chance], mistake: Mistake) -> str:
    """Explain why the chart falls by much less than a mistake cost, where it does."""
    for before, after in pairwise(chances):
        if before.version <= mistake.version < after.version:
            if after.chance >= before.chance:
                return ", but luck made up for it"
            if before.chance - after.chance < mistake.cost / 2:
                return ", but luck made up for most of it"
    return ""


def _in_words(position: Position, moves: Sequence[str]) -> str:
    """Tell the first few moves by their cards, such as "7H to Tableau 5"."""
    labels = {place.id: place.label for place in position.variant.places}
    steps = []
    for move in moves:
        before, position = position, position.play(move)
        transfer = effects_between(before, position).transfers[0]
        steps.append(DEAL if move == DEAL else f"{transfer.cards[0]} to {labels[transfer.target]}")
    repeats = [(step, len(list(same))) for step, same in groupby(steps)]
    told = [f"{step} {times} times" if times > 1 else step for step, times in repeats]
    if left_out := sum(times for _, times in repeats[_MOST_MOVES_TOLD:]):
        told[_MOST_MOVES_TOLD:] = [f"and {left_out} more"]
    return ", ".join(told)
