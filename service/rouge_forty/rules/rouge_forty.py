"""The two-deck family: Rouge Forty, its open form, and Rouge et Noir."""

from rouge_forty.rules import tableau
from rouge_forty.rules.cards import ACE, IS_RED, KING, RANK, RANK_NAMES, Card, Cards, color_name
from rouge_forty.rules.errors import IllegalMove, Reason
from rouge_forty.rules.foundations import check_ace
from rouge_forty.rules.moves import LegalMove, deal_move, pile_move
from rouge_forty.rules.piles import STOCK, Pile, Piles, Place
from rouge_forty.rules.tableau import FACE, Openings
from rouge_forty.rules.variant import Variant

_PLACES = (
    Place("stock", "stock", "Stock", 0, 0),
    *(
        Place(pile_id, "foundation", f"Foundation {pile_id.upper()}", 0, column, base=base)
        for column, (pile_id, base) in enumerate(
            zip(("a1", "a2", "b1", "b2", "c1", "c2", "c3", "c4"), "AAAAKKKK", strict=True), start=2
        )
    ),
    *tableau.tableau_places(10),
)
# Foundations A and B take one card at a time. Each pile's partner must have the other color.
_PARTNER = {1: 2, 2: 1, 3: 4, 4: 3}
# Foundation C takes whole runs.
_RUN_FOUNDATIONS = range(5, 9)
_WIDTH = 10


class RougeForty(Variant):
    def legal_moves(self, piles: Piles) -> list[LegalMove]:
        columns = self.named(piles, self.tableau)
        openings = tableau.find_openings(columns)
        moves = self._moves_to_foundations(piles, columns)
        moves += tableau.run_moves(columns, openings)
        for index in _PARTNER:
            if cards := piles[index].face_up:
                for target in openings.get(FACE[cards[-1]], ()):
                    moves.append(pile_move(self.pile_ids[index], target, 1, False))
        if stock := piles[STOCK].face_down:
            moves.append(deal_move(min(len(stock), _WIDTH)))
        return moves

    def _moves_to_foundations(
        self, piles: Piles, columns: list[tuple[str, Pile]]
    ) -> list[LegalMove]:
        openings = self._foundation_openings(piles)
        moves = []
        for source, pile in columns:
            if not (cards := pile.face_up):
                continue
            if (face := FACE[cards[-1]]) in openings:
                for target in openings[face]:
                    moves.append(pile_move(source, target, 1, tableau.uncovers(pile, 1)))
            if len(cards) >= KING and tableau.run_length(cards) == KING:
                moves += [
                    pile_move(source, self.pile_ids[index], KING, tableau.uncovers(pile, KING))
                    for index in _RUN_FOUNDATIONS
                    if not piles[index].face_up
                ]
        return moves

    def _foundation_openings(self, piles: Piles) -> Openings:
        openings: Openings = {}
        for index, partner in _PARTNER.items():
            pile_id = self.pile_ids[index]
            if cards := piles[index].face_up:
                face = FACE[cards[-1]] + 2
            elif partner_cards := piles[partner].face_up:
                face = 2 * ACE + (not IS_RED[partner_cards[0]])
            else:
                # Either Ace will do.
                face = 2 * ACE
                openings[face + 1] = (*openings.get(face + 1, ()), pile_id)
            openings[face] = (*openings[face], pile_id) if face in openings else (pile_id,)
        return openings

    def warnings(self, piles: Piles) -> dict[str, str]:
        leads = [IS_RED[run[0]] for index in _RUN_FOUNDATIONS if (run := piles[index].face_up)]
        if len(leads) < 2:
            return {}
        warnings = {}
        for legal in self._moves_to_foundations(piles, self.named(piles, self.tableau)):
            red = IS_RED[piles[self.index_of[legal.source]].face_up[-legal.count]]
            if legal.count == KING and leads.count(red) == 2:
                warnings[legal.move] = (
                    f"a third run led by a {color_name(red)} King leaves too few {color_name(red)} "
                    "Kings for Foundations A and B, so the game could never be won"
                )
        return warnings

    def finishing_moves(self, piles: Piles) -> list[LegalMove]:
        """List whole runs first, then low cards. List none if Foundation C could not be filled."""
        runs = sum(_count_whole_runs(pile.face_up) for pile in piles[self.tableau])
        if runs < sum(not piles[index].face_up for index in _RUN_FOUNDATIONS):
            return []
        fatal = self.warnings(piles)
        moves = self._moves_to_foundations(piles, self.named(piles, self.tableau))
        return sorted(
            (legal for legal in moves if legal.move not in fatal),
            key=lambda legal: (-legal.count, RANK[piles[self.index_of[legal.source]].face_up[-1]]),
        )

    def after_deal(self, piles: Piles) -> Piles:
        stock = piles[STOCK].face_down
        if not stock:
            raise IllegalMove(Reason.STOCK_EMPTY, "the stock is empty, and there is no redeal")
        after = list(piles)
        after[STOCK] = Pile(stock[:-_WIDTH])
        for index, card in enumerate(reversed(stock[-_WIDTH:]), start=self.tableau.start):
            after[index] = piles[index].topped_with((card,))
        return tuple(after)

    def movable_run(self, piles: Piles, source: int) -> Cards:
        if source in _RUN_FOUNDATIONS:
            raise IllegalMove(Reason.NOT_A_SOURCE, "nothing comes back from Foundation C")
        return super().movable_run(piles, source)

    def foundation_count(self, piles: Piles, run: Cards, target: int) -> int:
        if target not in _RUN_FOUNDATIONS:
            self._check_next_card(piles, run[-1], target)
            return 1
        if len(run) < KING:
            offered = f"the run {run[0]} to {run[-1]}" if len(run) > 1 else run[0]
            raise IllegalMove(
                Reason.INCOMPLETE_RUN,
                f"{self.pile_ids[target]} takes a whole face-up run, King to Ace, not {offered}",
            )
        return KING

    def _check_next_card(self, piles: Piles, card: Card, target: int) -> None:
        target_id, built = self.pile_ids[target], piles[target].face_up
        if not built:
            check_ace(card, target_id)
            partner, red = _PARTNER[target], IS_RED[card]
            if piles[partner].face_up and IS_RED[piles[partner].face_up[0]] == red:
                raise IllegalMove(
                    Reason.COLOR_TAKEN,
                    f"{self.pile_ids[partner]} is {color_name(red)}, "
                    f"so {target_id} needs a {color_name(not red)} Ace, not {card}",
                )
            return
        rank, red = len(built) + 1, IS_RED[built[0]]
        if (RANK[card], IS_RED[card]) != (rank, red):
            raise IllegalMove(
                Reason.WRONG_COLOR if RANK[card] == rank else Reason.WRONG_RANK,
                f"{target_id} needs a {color_name(red)} {RANK_NAMES[rank]}, not {card}",
            )


def _count_whole_runs(cards: Cards) -> int:
    """Count the runs from King to Ace that lie anywhere among the cards."""
    return sum(
        RANK[card] == KING and tableau.run_length(cards[start : start + KING]) == KING
        for start, card in enumerate(cards)
    )


def _variant(id: str, name: str, layout: str, opening: list[tuple[int, int]]) -> RougeForty:
    last_deal = (104 - sum(size for size, _ in opening)) % _WIDTH
    rules = (
        f"Move all 104 cards to the foundations. {layout}",
        tableau.IN_WORDS,
        "Foundations A and B each have one red and one black pile. Start them with Aces and build "
        "up to the King in the same color, in any suit. Their top cards may return to the tableau.",
        "Each of the four piles of Foundation C takes one whole run, King down to Ace in "
        "alternating colors, in a single move. Nothing comes back from there. A win needs two "
        "runs led by red Kings and two by black: a third of one color is allowed, but the game "
        "can then never be won.",
        "Deal at any time to put one card on every tableau pile, empty ones too. The last deal "
        f"reaches only the first {last_deal} piles, and there is no redeal.",
    )
    other_names = (name.replace("Forty", "40").replace(" et ", " & "),)
    return RougeForty(
        id, name, rules, decks=2, places=_PLACES, opening=tuple(opening), other_names=other_names
    )


VARIANTS = (
    _variant(
        "rouge-forty",
        "Rouge Forty",
        "The game opens with ten piles of four cards, the top one face up.",
        [(4, 3)] * _WIDTH,
    ),
    _variant(
        "rouge-forty-open",
        "Rouge Forty Open",
        "The game opens with ten piles of four cards, all face up.",
        [(4, 0)] * _WIDTH,
    ),
    _variant(
        "rouge-et-noir",
        "Rouge et Noir",
        "The game opens with piles of 8, 7, 6, 5, 4, 3, 2, 1, 1 and 0 cards, the top one face up.",
        [(size, max(size - 1, 0)) for size in (8, 7, 6, 5, 4, 3, 2, 1, 1, 0)],
    ),
)
