"""Reading moves as people write them: `T8 T5`, `t8 -> t5`, `1. draw`."""

import re
from collections.abc import Collection, Iterator

from rouge_forty.rules.card_notation import find_card
from rouge_forty.rules.errors import MalformedInput, quote
from rouge_forty.rules.moves import DEAL, WORDS
from rouge_forty.rules.typography import plain

_WORDS = {word: word for word in WORDS} | {"draw": DEAL}
# Quotes, brackets and bullets come along when moves are copied from code or a document.
_DECORATION = str.maketrans(dict.fromkeys("\"'`[]*", " "))
_SEPARATORS = str.maketrans(dict.fromkeys(",;|", "\n"))
# What may join two piles: a dash, an arrow, the word "to", or nothing at all, as in t8t5.
_LINK = re.compile(
    r" ?(?:[-=]{0,2}>{1,2}|-{1,3}) ?| to |(?:(?<=[a-z]\d)|(?<=[a-z]\d\d))(?=[a-z])", re.IGNORECASE
)
_NUMBER = re.compile(r"(?P<opening>[#(]?)(?P<value>[0-9]{1,5})(?P<closing>[.):]{1,2}-?|-(?=\D)|$)")
_LIKE_A_PILE = re.compile(r"[a-z][0-9]+")


def parse_move(text: str, pile_ids: Collection[str]) -> str:
    """Return a move's canonical spelling, such as `t8-t5`. Raises `MalformedInput`."""
    # Nearly every move is canonical already, and is parsed again each time that it is played.
    source, _, target = text.partition("-")
    if (source in pile_ids and target in pile_ids) or text in WORDS:
        return text

    move = _tidy(plain(text).lower())
    if (number := _NUMBER.match(move)) and number.end() < len(move):
        move = move[number.end() :]
    move = move.lstrip(" -").rstrip(" .")
    if move in _WORDS:
        return _WORDS[move]
    piles = move.split("-" if "-" in move else " ", 2)
    if len(piles) == 2 and piles[0] in pile_ids and piles[1] in pile_ids:
        return "-".join(piles)
    raise MalformedInput(_explain(text, piles, pile_ids))


def split_moves(text: str) -> Iterator[str]:
    """Yield the moves in one string, still to be parsed, without their numbering.

    A number that may be a count, as in `deal 3`, or that is out of order, is yielded like a move,
    for `parse_move` to refuse.
    """
    words = _split_words(text)
    expected = None
    for place, word in enumerate(words):
        number = _NUMBER.match(word)
        if number and place == 0:
            expected = int(number["value"]) if number["opening"] or number["closing"] else 1
        if not number:
            yield word
        elif int(number["value"]) == expected:
            expected += 1
            yield word[number.end() :] or next(words, word)
        else:
            yield number["value"]


def _split_words(text: str) -> Iterator[str]:
    """Yield moves and numbers. Within a line, a lone pile pairs up with the word after it."""
    for line in filter(str.strip, plain(text).translate(_SEPARATORS).splitlines()):
        words = iter(_tidy(line).lstrip("-").split())
        for word in words:
            number = _NUMBER.match(word)
            move = word[number.end() :] if number else word
            is_whole = not move or "-" in move or move.lower().rstrip(".") in _WORDS
            yield word if is_whole else f"{word} {next(words, '')}".strip()


def _tidy(line: str) -> str:
    return _LINK.sub("-", " ".join(line.translate(_DECORATION).split()))


def _explain(text: str, piles: list[str], pile_ids: Collection[str]) -> str:
    cause = ""
    if any(map(find_card, piles)):
        cause = ", since a move names piles and not cards"
    elif len(piles) == 1 and _NUMBER.fullmatch(piles[0]):
        cause = ", since a move takes no count and numbering must run 1. 2. 3."
    elif len(piles) == 2:
        unknown = [pile for pile in piles if pile not in pile_ids]
        if _LIKE_A_PILE.fullmatch(unknown[0]) or (len(unknown) == 1 and unknown[0].isalpha()):
            return f"there is no pile {quote(unknown[0])} in this game; a move looks like t8-t5"
    return (
        f"{quote(text)} is not a move{cause}; write two piles like t8-t5, or deal, undo or resign"
    )
