"""A review in words that a player understands, with the chance of winning as a chart."""

import textwrap
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby

from rouge_forty.rules import Position
from rouge_forty.rules.effects import effects_between
from rouge_forty.rules.history import Snapshot
from rouge_forty.rules.moves import DEAL
from rouge_forty.solver.reviews import Chance, Review

_WIDTH = 80
_CHART_COLUMNS = 60
_CHART_LEVELS = (100, 80, 60, 40, 20)
_MOST_MOVES_TOLD = 6


def review_text(review: Review, history: Sequence[Snapshot]) -> str:
    """Write out the review of a history. Moves are numbered by their place in the record."""
    last = history[-1]
    variant = last.position.variant
    state = "in play" if last.status == "playing" else last.status
    paragraphs = [
        f"{variant.name}, {state} after {last.version} {'move' if last.version == 1 else 'moves'}, "
        f"with {last.position.score} of {52 * variant.decks} cards home.",
        "\n".join(_chart(review.chances, last.version)),
        textwrap.fill(" ".join(_turning_point(review, history)), _WIDTH, break_on_hyphens=False),
        "\n".join(_mistakes(review, history)),
    ]
    return "\n\n".join(paragraphs)


def _chart(chances: list[Chance], last_version: int) -> Iterator[str]:
    """Draw the chance as it stood at evenly spaced moves, in characters that any terminal has."""
    versions = [each.version for each in chances]
    heights = [
        100
        * chances[bisect_right(versions, column * (last_version + 1) // _CHART_COLUMNS) - 1].chance
        for column in range(_CHART_COLUMNS - 1)
    ] + [100 * chances[-1].chance]
    first, last = chances[0].chance, chances[-1].chance
    yield f"Chance of winning by the hints: {first:.0%} at first, {last:.0%} at the last reveal."
    for level in _CHART_LEVELS:
        row = "".join(
            "#" if height >= level - 5 else "." if height >= level - 15 else " "
            for height in heights
        )
        yield f"{level:>4}% |{row}".rstrip()
    yield f"      +{'-' * _CHART_COLUMNS}"
    yield "       opening" + f"move {last_version}".rjust(_CHART_COLUMNS - len("opening"))


def _turning_point(review: Review, history: Sequence[Snapshot]) -> Iterator[str]:
    won, lost = review.last_winnable, review.first_unwinnable
    if history[-1].status == "won":
        yield "You won."
    elif lost == 0:
        yield "This deal could not be won, even knowing every card."
    elif won is None:
        yield "The solver finds no win for this deal, even knowing every card."
    elif won == review.version:
        yield "Knowing every card, the game can still be won from its last position:"
        yield f"{_in_words(history[won].position, review.line)}."
    else:
        position = history[won].position
        played = _in_words(position, [str(history[won + 1].move)])
        yield f"Knowing every card, the game could still be won until move {won + 1}: {played}."
        yield f"The solver's win goes instead: {_in_words(position, review.line)}."
    if lost:
        yield f"After move {lost}, no win was possible."
    elif won is not None and won < review.version:
        yield "It finds no win after your move, but has not proved that there is none."


def _mistakes(review: Review, history: Sequence[Snapshot]) -> Iterator[str]:
    if not review.mistakes:
        yield "Judged on the cards that you could see, you made no costly mistake."
        return
    yield "Your costliest choices, judged on the cards that you could see:"
    for version, played, better, cost in review.mistakes:
        when = f"After move {version}" if version else "At the opening"
        yield f"\n{when}, you gave up {100 * cost:.0f} points of chance."
        for label, moves in (("Played", played), ("Better", better)):
            told = _in_words(history[version].position, moves)
            yield textwrap.fill(
                f"{told}.", _WIDTH, initial_indent=f"  {label}: ", subsequent_indent=" " * 10
            )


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
