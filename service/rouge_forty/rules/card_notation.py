"""Reading cards as people write them: `TH`, `10h`, a suit's symbol, `ten of hearts`."""

import re

from rouge_forty.rules.cards import Card
from rouge_forty.rules.errors import MalformedInput, quote
from rouge_forty.rules.typography import check_no_color_codes, plain

_RANKS = {
    "A": "A ACE",
    "2": "2 TWO",
    "3": "3 THREE",
    "4": "4 FOUR",
    "5": "5 FIVE",
    "6": "6 SIX",
    "7": "7 SEVEN",
    "8": "8 EIGHT",
    "9": "9 NINE",
    "T": "T 10 TEN",
    "J": "J JACK",
    "Q": "Q QUEEN",
    "K": "K KING",
}
_SUITS = {"C": "C ♣ ♧ CLUBS", "D": "D ♦ ♢ DIAMONDS", "H": "H ♥ ♡ ❤ HEARTS", "S": "S ♠ ♤ SPADES"}
_LONE_RANKS = frozenset(" ".join(_RANKS.values()).split())
# Unicode's playing cards have a row of 16 for each suit, with a Knight after the Jack.
_PICTURES = {
    chr(0x1F0A1 + 16 * row + column): rank + suit
    for row, suit in enumerate("SHDC")
    for column, rank in enumerate("A23456789TJ QK")
    if rank != " "
}
# No letter is both a rank and a suit, so either may come first.
_SPELLINGS = _PICTURES | {
    spelling: rank + suit
    for rank, rank_names in _RANKS.items()
    for suit, suit_names in _SUITS.items()
    for rank_name in rank_names.split()
    for suit_name in suit_names.split()
    for spelling in (rank_name + suit_name, suit_name + rank_name, f"{rank_name}OF{suit_name}")
}
_WORD = re.compile(r"[^\s,;|/\"'`\[\]*]+")
_NUMBERING = re.compile(r"^[0-9]{1,3}[.):]")
_SHORT_CARD = re.compile(r"(?:10|[2-9ATJQK])[CDHS♣♦♥♠♧♢♡♤]|[\U0001f0a1-\U0001f0de]", re.IGNORECASE)


def find_card(text: str) -> Card | None:
    """Return the canonical spelling of a card, or None if the text is not one."""
    return _SPELLINGS.get(text) or _SPELLINGS.get(
        "".join(plain(text).upper().replace("-", " ").replace("_", " ").split())
    )


def parse_card(text: str) -> Card:
    """Return the canonical spelling of a card. Raises `MalformedInput`."""
    if card := find_card(text):
        return card
    check_no_color_codes(text)
    raise MalformedInput(
        f"{quote(text)} is not a card; write a rank (A23456789TJQK) then a suit (CDHS), like TH"
    )


def split_cards(text: str) -> list[str]:
    """Return the cards in one string, still to be parsed, without their numbering."""
    cards = []
    words = iter(_WORD.findall(plain(text)))
    for numbered in words:
        word = _NUMBERING.sub("", numbered).strip(".-")
        if word.upper() in _LONE_RANKS:
            suit = next(words, "")
            suit = next(words, "") if suit.lower() == "of" else suit
            cards.append(f"{word} {suit}".strip(". "))
        elif _SHORT_CARD.sub("", word).strip("-"):
            cards.append(word)
        else:  # One card, or several with no spaces between.
            cards += _SHORT_CARD.findall(word)
    return cards
