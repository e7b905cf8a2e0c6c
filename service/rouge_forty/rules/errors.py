"""The errors that the rules raise. No message here ever names a hidden card."""

from collections.abc import Iterable
from enum import StrEnum
from typing import ClassVar


class MalformedInput(ValueError):
    """Text that is no card, deck, seed, move or variant at all, whatever the position."""


def quote(text: str) -> str:
    """Make somebody's input short and printable enough to repeat in a message."""
    return repr(text if len(text) <= 40 else text[:40] + "...")


def in_a_list(items: Iterable[object], conjunction: str) -> str:
    """Join items as a sentence does: `1, 2 or 3`."""
    *rest, last = map(str, items)
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


class Reason(StrEnum):
    """The stable code for why a well-formed move is illegal."""

    SAME_PILE = "same_pile"
    EMPTY_SOURCE = "empty_source"
    NOT_A_SOURCE = "not_a_source"
    NOT_A_TARGET = "not_a_target"
    WRONG_RANK = "wrong_rank"
    WRONG_COLOR = "wrong_color"
    WRONG_SUIT = "wrong_suit"
    KING_REQUIRED = "king_required"
    ACE_REQUIRED = "ace_required"
    COLOR_TAKEN = "color_taken"
    INCOMPLETE_RUN = "incomplete_run"
    FOUNDATION_FULL = "foundation_full"
    BETWEEN_FOUNDATIONS = "between_foundations"
    STOCK_EMPTY = "stock_empty"
    NOTHING_TO_UNDO = "nothing_to_undo"
    UNDO_PAST_REVEAL = "undo_past_reveal"
    CELL_FULL = "cell_full"
    NOT_A_RUN = "not_a_run"
    RUN_TOO_LONG = "run_too_long"
    WRONG_COUNT = "wrong_count"
    EMPTY_PILE = "empty_pile"


class RefusedMove(Exception):
    """A well-formed move that cannot be played now. `index` is its place in a batch, from 0."""

    code: ClassVar[str]
    index: int = 0


class IllegalMove(RefusedMove):
    """A move against the rules: `reason` is a stable code, and `str()` a sentence for a player."""

    code = "illegal_move"

    def __init__(self, reason: Reason, sentence: str) -> None:
        # Both go to the base class so that the exception survives pickling between processes.
        super().__init__(reason, sentence)
        self.reason = reason

    def __str__(self) -> str:
        return str(self.args[1])


class GameOver(RefusedMove):
    code = "game_over"


class HistoryFull(RefusedMove):
    code = "history_full"


class BatchPastReveal(RefusedMove):
    code = "batch_past_reveal"
