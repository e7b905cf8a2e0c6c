"""Easthaven, a variant that exists only in the tests. It is written as a file of `rules/`."""

from rouge_forty.rules import tableau
from rouge_forty.rules.cards import RANK, Cards
from rouge_forty.rules.errors import IllegalMove, Reason
from rouge_forty.rules.piles import STOCK, Pile, Piles, Place
from rouge_forty.rules.variant import Variant

_WIDTH = 7


class Easthaven(Variant):
    def after_deal(self, piles: Piles) -> Piles:
        stock = piles[STOCK].face_down
        if not stock:
            raise IllegalMove(Reason.STOCK_EMPTY, "the stock is empty, and there is no redeal")
        after = [Pile(stock[:-_WIDTH]), *piles[1:]]
        for index, card in enumerate(reversed(stock[-_WIDTH:]), start=self.tableau.start):
            after[index] = piles[index].topped_with((card,))
        return tuple(after)

    def foundation_count(self, piles: Piles, run: Cards, target: int) -> int:
        card, built, home = run[-1], piles[target].face_up, self.pile_ids[target]
        if RANK[card] != len(built) + 1:
            raise IllegalMove(Reason.WRONG_RANK, f"{card} is not next on {home}")
        if built and card[1] != built[0][1]:
            raise IllegalMove(Reason.WRONG_SUIT, f"{card} is not of the suit on {home}")
        return 1

    def tableau_count(self, piles: Piles, run: Cards, target: int) -> int:
        return super().tableau_count(piles, run, target) if piles[target].face_up else len(run)


VARIANTS = (
    Easthaven(
        id="easthaven",
        name="Easthaven",
        rules=(
            "Build each of the four homes up in one suit, from Ace to King.",
            "On the tableau, build down in alternating colors. Any whole run fills an empty pile.",
            "Deal to put one card on every tableau pile. There is no redeal.",
        ),
        decks=1,
        places=(
            Place("stock", "stock", "Stock", 0, 0),
            *(Place(f"h{n}", "foundation", f"Home {n}", 0, n + 2, base="A") for n in range(1, 5)),
            *tableau.tableau_places(_WIDTH, base=None),
        ),
        opening=((3, 2),) * _WIDTH,
    ),
)
