"""Klondike, the classic Solitaire, drawing one card or three."""

from dataclasses import dataclass

from rouge_forty.rules import tableau
from rouge_forty.rules.cards import ACE, DECK, KING, RANK, Card, Cards
from rouge_forty.rules.errors import IllegalMove, Reason
from rouge_forty.rules.foundations import check_ace
from rouge_forty.rules.moves import LegalMove, deal_move, pile_move
from rouge_forty.rules.piles import STOCK, Pile, Piles, Place
from rouge_forty.rules.tableau import FACE
from rouge_forty.rules.variant import Variant

_WASTE = 1
_ACES = tuple(card for card in DECK if RANK[card] == ACE)
_FOUNDATION_IDS = ("f1", "f2", "f3", "f4")
# For each suit: the two of the other color, then the other one of its own.
_OTHER_SUITS = {"C": "DHS", "D": "CSH", "H": "CSD", "S": "DHC"}
_NEXT_IN_SUIT = {card: DECK[number + 1] for number, card in enumerate(DECK) if RANK[card] < KING}


@dataclass(frozen=True, eq=False, repr=False)
class Klondike(Variant):
    draw: int

    def legal_moves(self, piles: Piles) -> list[LegalMove]:
        stock, waste = piles[STOCK].face_down, piles[_WASTE].face_up
        foundations, columns = self.named(piles, self.foundations), self.named(piles, self.tableau)
        openings = tableau.find_openings(columns)
        moves = self._moves_to_foundations([("waste", piles[_WASTE]), *columns], foundations)
        moves += tableau.run_moves(columns, openings)
        for source, pile in (("waste", piles[_WASTE]), *foundations):
            if pile.face_up:
                for target in openings.get(FACE[pile.face_up[-1]], ()):
                    moves.append(pile_move(source, target, 1, False))
        if stock or waste:
            moves.append(deal_move(min(len(stock), self.draw) or len(waste)))
        return moves

    def _moves_to_foundations(
        self, sources: list[tuple[str, Pile]], foundations: list[tuple[str, Pile]]
    ) -> list[LegalMove]:
        wanted: dict[str | None, list[str]] = {}
        for target, pile in foundations:
            for card in (_NEXT_IN_SUIT.get(pile.face_up[-1]),) if pile.face_up else _ACES:
                wanted.setdefault(card, []).append(target)
        return [
            pile_move(source, target, 1, tableau.uncovers(pile, 1))
            for source, pile in sources
            if pile.face_up
            for target in wanted.get(pile.face_up[-1], ())
        ]

    def safe_moves(self, piles: Piles, legal_moves: list[LegalMove]) -> list[str]:
        by_source: dict[str, str] = {}
        for legal in legal_moves:
            # Taking a card from the waste regroups a stock that is drawn in threes.
            if legal.target in _FOUNDATION_IDS and (legal.source != "waste" or self.draw == 1):
                card = piles[self.index_of[legal.source]].face_up[-1]
                if _is_safe(card, piles[self.foundations]):
                    by_source.setdefault(legal.source, legal.move)
        return list(by_source.values())

    def finishing_moves(self, piles: Piles) -> list[LegalMove]:
        moves = super().finishing_moves(piles)
        # A finish builds on no tableau card, so it has nothing to gain by keeping one.
        return [legal for legal in moves if legal.source not in ("stock", "waste")][:1] or moves

    def after_deal(self, piles: Piles) -> Piles:
        stock, waste, *rest = piles
        if stock.face_down:
            left, drawn = stock.face_down[: -self.draw], stock.face_down[-self.draw :]
            stock = Pile(left, seen=stock.seen and bool(left))
            return (stock, waste.topped_with(drawn[::-1]), *rest)
        if waste.face_up:
            return (Pile(waste.face_up[::-1], seen=True), Pile(), *rest)
        raise IllegalMove(Reason.STOCK_EMPTY, "the stock and the waste are both empty")

    def foundation_count(self, piles: Piles, run: Cards, target: int) -> int:
        card, target_id, built = run[-1], self.pile_ids[target], piles[target].face_up
        if not built:
            check_ace(card, target_id)
        elif card != (needed := _NEXT_IN_SUIT[built[-1]]):
            raise IllegalMove(
                Reason.WRONG_SUIT if RANK[card] == RANK[needed] else Reason.WRONG_RANK,
                f"{target_id} shows {built[-1]} and needs the next card of that suit, not {card}",
            )
        return 1


def _is_safe(card: Card, foundations: Piles) -> bool:
    """Say whether every card that could be built on this one can go to a foundation instead."""
    heights = {built[0][1]: len(built) for _, built, _ in foundations if built}
    first, second, same_color = (heights.get(suit, 0) for suit in _OTHER_SUITS[card[1]])
    return RANK[card] <= min(first + 2, second + 2, same_color + 3)


def _variant(id: str, name: str, draw: int, drawing: str) -> Klondike:
    places = (
        Place("stock", "stock", "Stock", 0, 0),
        Place("waste", "waste", "Waste", 0, 1, fan="right", fan_limit=draw),
        *(Place(f"f{n}", "foundation", f"Foundation {n}", 0, n + 2, base="A") for n in range(1, 5)),
        *tableau.tableau_places(7),
    )
    rules = (
        "Move all 52 cards to the foundations. The game opens with piles of one to seven cards, "
        "the top one face up.",
        tableau.IN_WORDS,
        "Start each of the four foundations with an Ace and build up to the King in its suit. "
        "Their top cards may return to the tableau.",
        f"Deal to turn {drawing} from the stock onto the waste, whose top card can be played. "
        "When the stock is empty, dealing turns the waste back over, as often as you like.",
    )
    opening = tuple((size, size - 1) for size in range(1, 8))
    other_names = tuple(
        f"Klondike {verb} {number}"
        for verb in ("", "draw", "turn")
        for number in (draw, drawing.split()[0])
    )
    return Klondike(
        id, name, rules, decks=1, places=places, opening=opening, draw=draw, other_names=other_names
    )


VARIANTS = (
    _variant("klondike", "Klondike", 1, "one card"),
    _variant("klondike-draw-3", "Klondike, Draw 3", 3, "three cards"),
)
