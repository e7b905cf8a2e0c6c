"""Moves in their canonical form: `deal`, `undo`, `resign`, or two piles such as `t8-t5`."""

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
def pile_move(source: str, target: str, count: int, reveals: bool) -> LegalMove:
    return LegalMove(f"{source}-{target}", source, target, count, reveals)


@cache
def deal_move(count: int) -> LegalMove:
    return LegalMove(DEAL, "stock", None, count, True)
