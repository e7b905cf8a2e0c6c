"""A review of a game: where it was lost, the chances along the way, and the worst choices."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from rouge_forty.rules import Position
from rouge_forty.rules.effects import effects_between
from rouge_forty.rules.moves import DEAL, EXPIRE, RESIGN, UNDO
from rouge_forty.rules.view import Knowledge, remember
from rouge_forty.solver.chances import chance
from rouge_forty.solver.families import is_rated
from rouge_forty.solver.interrupt import stop_if_asked
from rouge_forty.solver.mistakes import Mistake, Stretch, find_mistakes
from rouge_forty.solver.turning_point import find_turning_point


class Chance(NamedTuple):
    version: int
    chance: float


class Review(NamedTuple):
    version: int
    last_winnable: int | None
    line: list[str]
    first_unwinnable: int | None
    chances: list[Chance]
    mistakes: list[Mistake]


class Stop(NamedTuple):
    """A position on the line that stands. Undoing can give it several versions."""

    position: Position
    # The move that led here.
    move: str
    reached: int
    left: int


def review(opening: Position, moves: Sequence[str]) -> Review:
    """Review a legal history, whose canonical moves may include `undo` and an ending.

    A variant that is not rated gets no chances and no mistakes.
    """
    stops = line_that_stands(opening, moves)
    won, line, lost = find_turning_point([stop.position for stop in stops])
    return Review(
        len(moves),
        # So the entry after `last_winnable` is always the move that is meant.
        None if won is None else stops[won].left,
        line,
        None if lost is None else stops[lost].reached,
        *(_judge(stops) if is_rated(opening.variant_id) else ([], [])),
    )


def line_that_stands(opening: Position, moves: Sequence[str]) -> list[Stop]:
    """Return the opening, and the position after each move that was not taken back."""
    stops = [Stop(opening, "", 0, 0)]
    for version, move in enumerate(moves, 1):
        if move == UNDO:
            stops.pop()
        elif move not in (RESIGN, EXPIRE):
            stops.append(Stop(stops[-1].position.play(move), move, version, version))
        stops[-1] = stops[-1]._replace(left=version)
    return stops


def _judge(stops: list[Stop]) -> tuple[list[Chance], list[Mistake]]:
    """Find the chances and mistakes. Their searches are handed only what the player knew."""

    @cache
    def chance_at(knowledge: Knowledge) -> float:
        stop_if_asked()
        return chance(knowledge)

    # A long game repeats its positions, which then share their memory.
    know = cache(lambda position: remember(position.variant, position.piles))
    known = [know(stop.position) for stop in stops]
    starts = [
        0,
        *(at for at in range(1, len(stops)) if _reveals(stops[at - 1].position, stops[at])),
    ]
    stretches = [
        Stretch(
            stops[start].reached,
            known[start:end],
            [stop.move for stop in stops[start + 1 : end + 1]],
            ends_in_reveal=start != starts[-1],
        )
        for start, end in zip(starts, [*starts[1:], len(stops) - 1], strict=True)
        if start < end
    ]
    chances = [Chance(stops[at].reached, round(chance_at(known[at]), 3)) for at in starts]
    return chances, find_mistakes(stretches, chance_at)


def _reveals(before: Position, stop: Stop) -> bool:
    return stop.move == DEAL or bool(effects_between(before, stop.position).turned_up)
