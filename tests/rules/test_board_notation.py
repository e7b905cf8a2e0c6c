"""Boards as other programs save them: each is read rightly or refused, and never misread."""

import re

import pytest

from rouge_forty.rules import MalformedInput, deal
from rouge_forty.rules.board_notation import split_pile
from tests.support.deals import BOARD_42, opening_piles

STOCK, *PILES = (cards for cards in opening_piles("klondike", "42").values() if cards)
OPENING = deal("klondike", seed="42")


def with_bars(last_line="DrawCount: 1"):
    piles = (f"Tableau{n}: {''.join(p[:-1])}|{p[-1]}" for n, p in enumerate(PILES, start=1))
    text = "\n".join([f"Stock: {''.join(STOCK[::-1])}", *piles])
    return f"{text.translate(str.maketrans('CDH', '♣♦♥'))}\n{last_line}"


def top_first(face_up, face_down, joint=" ", label="Stock:"):
    piles = ([face_up(pile[-1]), *map(face_down, pile[-2::-1])] for pile in PILES)
    return "\n".join([" ".join([label, *STOCK]), *(joint.join(pile) for pile in piles)])


def test_a_board_with_bars_has_the_next_card_last():
    assert deal("klondike", deck=with_bars()) == OPENING
    assert deal("klondike-draw-3", deck=with_bars("drawcount:3")).piles == OPENING.piles


def test_a_remark_is_passed_over():
    assert deal("klondike", deck=f"# Won: in 104 moves\n{BOARD_42}\n  #2C") == OPENING


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (with_bars(""), "order of the stock cannot be told.*layout"),
        (f"{BOARD_42}\nDrawCount: 1", "order of the stock cannot be told.*layout"),
        (top_first("{} |".format, str) + "\nDrawCount: 1", "cannot be told.*layout"),
        (with_bars("DrawCount: 3"), "set variant to"),
    ],
)
def test_a_stock_whose_order_cannot_be_told_is_refused(text, cause):
    with pytest.raises(MalformedInput, match=cause):
        deal("klondike", deck=text)


MARKS = ["{}*", "*{}", "-{}", "{}-", "[{}]", "({})", "{}'", "`{}", "{} /", "{} |", "{}!", "+{}"]


@pytest.mark.parametrize("mark", MARKS)
def test_no_mark_of_facing_is_dropped(mark):
    for text in (top_first(mark.format, str), top_first(str, mark.format)):
        with pytest.raises(MalformedInput):
            deal("klondike", deck=text)


@pytest.mark.parametrize(
    "text",
    [
        top_first("{}*".format, str),
        top_first(str, "-{}".format, joint=""),
        top_first(str, str.lower),
        top_first("{}*".format, str, label=""),
        top_first("{}*".format, str, label="").replace("\n", " "),
    ],
)
def test_a_refusal_offers_layout_and_says_its_order(text):
    with pytest.raises(MalformedInput, match=r"layout.*from its bottom card") as refusal:
        deal("klondike", deck=text)
    assert not re.search("Stock:|Talon:", str(refusal.value))


@pytest.mark.parametrize("text", ["7S 8D", "[7S, 8D]", "['7S', '8D'],", '"7S";"8D"'])
def test_a_pile_may_be_written_as_a_list(text):
    assert split_pile(text) == ["7S", "8D"]
