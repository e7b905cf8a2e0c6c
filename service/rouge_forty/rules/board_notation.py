"""Reading an opening that is written as text, a pile to a line, without guessing at its order.

Programs differ in which end of a pile or of the stock they write first. So only two forms are
read, and any mark that is part of neither is refused.
"""

import re
from collections.abc import Sequence
from typing import TypeAlias

from rouge_forty.rules.card_notation import split_cards
from rouge_forty.rules.errors import MalformedInput, quote
from rouge_forty.rules.typography import check_no_color_codes, name_key, plain
from rouge_forty.rules.variant import Variant

# Each pile's name and its cards, as somebody wrote them.
Layout: TypeAlias = Sequence[tuple[str, Sequence[str]]]

LAYOUT_IN_WORDS = (
    "each pile from its bottom card to its top one, and the stock from the card that is dealt "
    'next, with no marks, like {"t1": ["2C"], "t2": ["7S", "8D"], "stock": ["4C", ...]}'
)
SEND_LAYOUT = f"send layout: {LAYOUT_IN_WORDS}"
BEGUN = "this game has already begun; send its opening, and the moves made since"
# How exported boards say that these piles are empty, such as `Foundations: H-0 C-0 D-0 S-0`.
_OFF_THE_TABLEAU = r"(?:foundations?|founds|waste|freecells?|cells|fc)"
_NO_CARDS = re.compile(rf"{_OFF_THE_TABLEAU}(?:[cdhs]0)*")
_AS_A_LIST = re.compile(r"""^\s*\[|\][\s,]*$|(['"])(<?\w+>?)\1""")
# What `split_cards` would pass over.
_MARK = re.compile(r"""[*|/`'\[\]]|(?<!of)-(?!of)""", re.IGNORECASE)


def is_stock(name: str) -> bool:
    return name_key(name) in ("stock", "talon")


def split_pile(text: str) -> list[str]:
    """Return a pile's cards, still to be parsed. Raises `MalformedInput` if any is marked."""
    check_no_color_codes(text)
    if mark := _MARK.search(_AS_A_LIST.sub(r" \2 ", plain(text))):
        raise MalformedInput(
            f"the order of cards that are marked with {mark[0]} cannot be told; {SEND_LAYOUT}"
        )
    return split_cards(text)


def read_board(lines: list[str], variant: Variant) -> Layout:
    """Return a board's piles, each bottom first, and its stock with the next card first."""
    piles = _name_lines(lines)
    draws = [text.strip() for name, text in piles if name_key(name) == "drawcount"]
    piles = [(name, text) for name, text in piles if name_key(name) != "drawcount"]
    if draws or any("|" in text for _, text in piles):
        return _read_with_bars(piles, draws, variant)
    layout = [(name, split_pile(text)) for name, text in piles]
    columns = [cards for name, cards in layout if len(cards) > 1 and not is_stock(name)]
    if columns and all(map(_has_first_in_another_case, columns)):
        raise MalformedInput(f"each pile's first card is written as if on top; {SEND_LAYOUT}")
    return layout


def without_empty_headings(lines: list[str]) -> list[str]:
    """Drop the lines for foundations, cells and a waste. Raises `MalformedInput` unless empty."""
    lines = [line for line in lines if not _NO_CARDS.fullmatch(name_key(line))]
    for heading, _, _ in (line.partition(":") for line in lines):
        if re.fullmatch(_OFF_THE_TABLEAU, name_key(heading)):
            raise MalformedInput(f"there are cards under {quote(heading.strip())}, so {BEGUN}")
    return lines


def _name_lines(lines: list[str]) -> list[tuple[str, str]]:
    """Name each line's pile. Lines with no name are the tableau, from the left."""
    piles: list[tuple[str, str]] = []
    columns = 0
    for line in without_empty_headings(lines):
        name, _, text = line.rpartition(":")
        if name_key(name):
            piles.append((name, text))
        elif piles and not split_cards(piles[-1][1]) and not columns:
            piles[-1] = (piles[-1][0], text)  # The line before was a heading.
        else:
            columns += 1
            piles.append((str(columns), text))
    return piles


def _read_with_bars(piles: list[tuple[str, str]], draws: list[str], variant: Variant) -> Layout:
    """Read the form with a bar before each face-up card, a `DrawCount`, and the next card last."""
    on_top = [text.partition("|")[2] for name, text in piles if not is_stock(name)]
    if not draws or any(len(split_cards(text)) != 1 for text in on_top):
        raise MalformedInput(
            "the order of the stock cannot be told, unless the board has both a DrawCount and a | "
            f"before each pile's face-up card; {SEND_LAYOUT}"
        )
    deal = variant.description.deal
    if not deal or deal.to != "waste" or set(draws) != {str(deal.draw)}:
        raise MalformedInput(
            f"the DrawCount {quote(draws[-1])} is not that of {variant.id}; "
            "set variant to klondike for 1, or klondike-draw-3 for 3"
        )
    return [
        (name, split_pile(text)[::-1] if is_stock(name) else split_pile(text.replace("|", " ", 1)))
        for name, text in piles
    ]


def _has_first_in_another_case(cards: Sequence[str]) -> bool:
    """Tell whether only the first is in capitals, which some programs keep for face-up cards."""
    first, *rest = (card == card.upper() for card in cards)
    return first and not any(rest)
