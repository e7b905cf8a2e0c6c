"""The move `deal`."""

from typing import TYPE_CHECKING

from rouge_forty.rules.errors import IllegalMove, Reason, in_a_list
from rouge_forty.rules.piles import STOCK, WASTE, Pile, Piles

if TYPE_CHECKING:
    from rouge_forty.rules.variant import Variant


def count_to_deal(variant: "Variant", piles: Piles) -> int:
    """Count the cards that a deal would move. It is 0 if the deal would be refused."""
    if not (deal := variant.description.deal):
        return 0
    left = len(piles[STOCK].face_down)
    if deal.to == "waste":
        return min(left, deal.draw) or (len(piles[WASTE].face_up) if deal.redeal else 0)
    if deal.needs_filled_piles and _piles_to_fill(variant, piles):
        return 0
    return min(left, len(variant.opening))


def after_deal(variant: "Variant", piles: Piles, count: int) -> Piles:
    """Return the piles after a legal deal of `count` cards."""
    stock, after = piles[STOCK], list(piles)
    if not stock.face_down:
        after[STOCK], after[WASTE] = Pile(piles[WASTE].face_up[::-1], seen=True), Pile()
        return tuple(after)
    left, dealt = stock.face_down[:-count], stock.face_down[-count:][::-1]
    after[STOCK] = Pile(left, seen=stock.seen and bool(left))
    if variant.group_of[WASTE].kind == "waste":
        after[WASTE] = piles[WASTE].topped_with(dealt)
    else:
        for index, card in enumerate(dealt, start=variant.tableau.start):
            after[index] = piles[index].topped_with((card,))
    return tuple(after)


def refusal_to_deal(variant: "Variant", piles: Piles) -> IllegalMove:
    if not (deal := variant.description.deal):
        return IllegalMove(Reason.STOCK_EMPTY, f"{variant.name} has no stock, and so no deal")
    if piles[STOCK].face_down:
        empty = in_a_list(_piles_to_fill(variant, piles), "and")
        return IllegalMove(Reason.EMPTY_PILE, f"a deal needs a card on every pile; fill {empty}")
    if deal.redeal:
        return IllegalMove(Reason.STOCK_EMPTY, "the stock and the waste are both empty")
    return IllegalMove(Reason.STOCK_EMPTY, "the stock is empty, and there is no redeal")


def _piles_to_fill(variant: "Variant", piles: Piles) -> list[str]:
    """Return the ids of the empty tableau piles, unless there are too few cards to fill them."""
    columns = variant.named(piles, variant.tableau)
    empty = [pile_id for pile_id, pile in columns if not pile.face_up]
    if empty and sum(len(pile.face_down + pile.face_up) for _, pile in columns) < len(columns):
        return []
    return empty
