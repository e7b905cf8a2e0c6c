"""The deals that FreeCell players know by number. This is permanent, like every shuffle."""

import re

from rouge_forty.rules.cards import DECK, RANK, Cards
from rouge_forty.rules.errors import MalformedInput, quote
from rouge_forty.rules.typography import plain

LAST_NUMBER = 2**31 - 1
_MOST_DIGITS = len(str(LAST_NUMBER))

_NUMBER = re.compile(r"#?\s*([0-9]+)")
# With a sign, a fraction, groups of digits, or another script's digits.
_ANY_NUMBER = re.compile(r"#?\s*[+-]?\d+(?:[\s,.'\"_]\d{2,3})*(?:[.,]\d*)?")


def find_number(seed: str) -> int | None:
    """Return the deal that a seed names, or None if the seed is not a number.

    Raises `MalformedInput` for any other short number, whose writer would expect a known deal.
    """
    text = plain(seed).strip()
    if (number := _NUMBER.fullmatch(text)) and 1 <= int(number[1]) <= LAST_NUMBER:
        return int(number[1])
    if _ANY_NUMBER.fullmatch(text) and sum(map(str.isdecimal, text)) <= _MOST_DIGITS:
        raise MalformedInput(
            f"{quote(seed)} is not a deal's number; those run from 1 to {LAST_NUMBER}, "
            "and are written in digits alone, like 11982"
        )
    return None


def shuffle(number: int) -> Cards:
    """Return a numbered deal's deck in dealing order."""
    left, deck = sorted(DECK, key=RANK.__getitem__), []
    while left:
        number = (214013 * number + 2531011) % 2**31
        index = number // 65536 % len(left)
        left[index], left[-1] = left[-1], left[index]
        deck.append(left.pop())
    return tuple(deck)
