"""Players who go by rules of thumb, in any variant. What they all do alike is no real choice."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from rouge_forty.rules import LegalMove, PileView, Position
from rouge_forty.rules.moves import DEAL
from rouge_forty.rules.piles import STOCK
from rouge_forty.rules.tableau import FACE, TAKES


def _next_move(position: Position, priorities: Sequence[str]) -> list[str]:
    piles = position.view()
    ranked = [
        (priorities.index(purpose), -piles[legal.source].face_down, legal.move)
        for legal in position.legal_moves()
        if (purpose := _purpose(legal, piles))
    ]
    return [min(ranked)[-1]] if ranked else []


def can_look_through_stock(position: Position) -> bool:
    """Say whether a deal would show a new card that can still be played on a later pass."""
    stock = position.piles[STOCK]
    return "waste" in position.variant.index_of and bool(stock.face_down) and not stock.seen


def _after_a_look_through_the_stock(position: Position) -> list[str]:
    return [DEAL] if can_look_through_stock(position) else PLAIN_PLAYERS[0](position)


def _purpose(legal: LegalMove, piles: Mapping[str, PileView]) -> str | None:
    """Name what a move is good for. None for one that could go in circles."""
    if legal.target is None:
        return "deal"
    source = piles[legal.source]
    if source.kind == "foundation":
        return None
    if legal.reveals:
        return "turn up"
    if piles[legal.target].kind == "foundation":
        return "home"
    if source.kind == "waste":
        return "build"
    lead, beneath = source.cards[-legal.count], source.cards[: -legal.count]
    is_in_place = TAKES.get(beneath[-1]) == FACE[lead] if beneath else lead[0] == "K"
    return None if is_in_place else "build"


PLAIN_PLAYERS: tuple[Callable[[Position], list[str]], ...] = (
    partial(_next_move, priorities=("turn up", "home", "build", "deal")),
    partial(_next_move, priorities=("home", "build", "turn up", "deal")),
    partial(_next_move, priorities=("turn up", "build", "home", "deal")),
    _after_a_look_through_the_stock,
)
