from collections import Counter
from itertools import chain

import pytest

from rouge_forty.rules import MalformedInput, deal, shuffle
from rouge_forty.rules.catalog import VARIANTS
from tests.support.boards import board, counts, listed, why_not
from tests.support.deals import opening_piles

SUIT = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"
STOCK = "2C " * 10 + "|"


def test_a_card_goes_on_any_suit_but_only_one_suit_moves_together():
    position = board("spider", t1="8H 7S 6S", t2="8D", t3="9H", t4="2C")
    assert counts(position, "t1", "t2") == [("t1-t2", 2)]
    assert counts(position, "t1", "t5") == [("t1-t5", 2), ("t1-t5:1", 1)]
    assert why_not(position, "t1-t3") == (
        "not_a_run: 8H cannot take the cards on it along: only a run in one suit moves as one"
    )
    assert why_not(position, "t4-t2") == "wrong_rank: 2C needs any 3; t2 shows 8D"


def test_only_a_whole_suit_goes_to_a_foundation_and_only_when_moved():
    position = board("spider", t1="4D | " + SUIT[:-3], t2="AS", t3="AH")
    assert why_not(position.play("t3-t1"), "t1-f1") == (
        "incomplete_run: f1 takes a whole face-up run, King to Ace in one suit, not AH"
    )
    whole = position.play("t2-t1")
    assert (whole.score, listed(whole)["t1-f8"].reveals) == (0, True)
    assert whole.play("t1-f8").score == 13
    assert why_not(whole.play("t1-f8"), "f8-t2").startswith("not_a_source")


def test_a_deal_waits_for_empty_piles_unless_there_are_too_few_cards_to_fill_them():
    piles = {f"t{n}": "KH" for n in range(2, 8)}
    assert why_not(board("spider", stock=STOCK, t1="2D 3D 4D | KH", **piles), "deal") == (
        "empty_pile: a deal needs a card on every pile; fill t8, t9 and t10"
    )
    dealt = board("spider", stock=STOCK, t1="2D 3D | KH", **piles).play("deal")
    assert {pile.cards[-1] for pile in dealt.view().values() if pile.kind == "tableau"} == {"2C"}
    assert why_not(dealt, "deal").startswith("stock_empty")


@pytest.mark.parametrize(
    ("variant", "suits", "needs"),
    [
        ("spider-2-suits", "SHHS", "104 cards of H and S, each 4 times"),
        ("spider-1-suit", "SSSS", "104 cards of S, each 8 times"),
    ],
)
def test_fewer_suits_are_the_usual_shuffle_in_the_variants_own_cards(variant, suits, needs):
    usual = shuffle("42", 2)
    deck = [card.translate(str.maketrans("CDHS", suits)) for card in usual]
    assert deal(variant, deck=deck) == deal(variant, seed="42")
    assert Counter(chain(*opening_piles(variant, "42").values())) == Counter(
        VARIANTS[variant].cards
    )
    with pytest.raises(MalformedInput, match=needs):
        deal(variant, deck=usual)
