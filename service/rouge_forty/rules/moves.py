"""Moves in their canonical form: `deal`, `undo`, `resign`, `t8-t5`, or with a count `t8-t5:2`."""

from dataclasses import dataclass
from functools import cache

DEAL, UNDO, RESIGN = "deal", "undo", "resign"
WORDS = (DEAL, UNDO, RESIGN)
# Only the service writes this one, when a deadline passes.
EXPIRE = "expire"


@dataclass(frozen=True, slots=True)
class LegalMove:
    """A move that would be accepted. It `reveals` if it turns up a card or is a deal."""

    move: str
    source: str
    target: str | None
    count: int
    reveals: bool


# Listing moves is a bot's hot path and there are few distinct ones, so each is built only once.
@cache
def pile_move(
    source: str, target: str, count: int, reveals: bool, could_be_more: bool
) -> LegalMove:
    move = f"{source}-{target}:{count}" if could_be_more else f"{source}-{target}"
    return LegalMove(move, source, target, count, reveals)


@cache
def deal_move(count: int) -> LegalMove:
    return LegalMove(DEAL, "stock", None, count, True)


def split_move(move: str) -> tuple[str, str, int | None]:
    """Return the source and target of a move between piles, and its count if one is written."""
    piles, _, count = move.partition(":")
    source, _, target = piles.partition("-")
    return source, target, int(count) if count else None
