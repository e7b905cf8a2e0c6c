"""Turning what the rules say of a client's moves and seeds into the service's refusals."""

from collections.abc import Sequence

from rouge_forty.errors import Code, Refusal, invalid
from rouge_forty.rules.catalog import VARIANTS
from rouge_forty.rules.errors import IllegalMove, MalformedInput, RefusedMove
from rouge_forty.rules.move_notation import parse_move


def check_piles(moves: Sequence[str], variant_id: str) -> None:
    """Refuse a move that names a pile which only other variants have."""
    pile_ids = VARIANTS[variant_id].index_of
    for move in dict.fromkeys(moves):
        try:
            parse_move(move, pile_ids)
        except MalformedInput as error:
            raise invalid(f"moves[{moves.index(move)}]", str(error)) from None


def seed_of(variant_id: str, seed: str) -> str:
    """Return a seed as this variant stores it, or refuse one that it cannot deal."""
    try:
        return VARIANTS[variant_id].parse_seed(seed)
    except MalformedInput as error:
        raise invalid("seed", str(error)) from None


def refusal_for(refused: RefusedMove) -> Refusal:
    reason = refused.reason if isinstance(refused, IllegalMove) else None
    return Refusal(Code(refused.code), str(refused), index=refused.index, reason=reason)
