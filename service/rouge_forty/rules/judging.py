"""Judging one move, and making it."""

from rouge_forty.rules import stock
from rouge_forty.rules.fitting import admits, liftable, space_limit
from rouge_forty.rules.moves import DEAL, LegalMove, deal_move, pile_move, split_move
from rouge_forty.rules.piles import Piles
from rouge_forty.rules.refusals import check_piles, misfit, too_long, wrong_count
from rouge_forty.rules.variant import Variant


def judge(variant: Variant, piles: Piles, move: str) -> LegalMove:
    """Return `deal` or a move between piles as it is listed. Raises `IllegalMove`."""
    if move == DEAL:
        if dealt := stock.count_to_deal(variant, piles):
            return deal_move(dealt)
        raise stock.refusal_to_deal(variant, piles)

    source_id, target_id, asked = split_move(move)
    source, target = variant.index_of[source_id], variant.index_of[target_id]
    check_piles(variant, piles, source, target)
    face_down, cards, _ = piles[source]
    built = piles[target].face_up
    leads = variant.accepts[target][built[-1] if built else None]
    fitting = [
        count
        for count in range(liftable(variant.group_of[source], cards), 0, -1)
        if cards[-count] in leads and admits(variant, piles, cards, count, target)
    ]
    if not fitting:
        raise misfit(variant, piles, source, target)
    limit = space_limit(variant, piles, target)
    allowed = [count for count in fitting if count <= limit]
    if not allowed or (asked and asked in fitting and asked > limit):
        raise too_long(asked if asked and asked in fitting else fitting[-1], limit, target_id)
    count = asked or allowed[0]
    if count not in allowed:
        raise wrong_count(source_id, target_id, count, allowed)
    reveals = count == len(cards) and bool(face_down)
    return pile_move(source_id, target_id, count, reveals, count < allowed[0])


def after_move(variant: Variant, piles: Piles, legal: LegalMove) -> Piles:
    """Return the piles after a move that was judged or listed for them."""
    if legal.target is None:
        return stock.after_deal(variant, piles, legal.count)
    source, target = variant.index_of[legal.source], variant.index_of[legal.target]
    after = list(piles)
    after[source] = piles[source].without_top(legal.count)
    after[target] = piles[target].topped_with(piles[source].face_up[-legal.count :])
    return tuple(after)
