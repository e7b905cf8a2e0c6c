"""Reading moves as people write them: `T8 T5`, `t8 -> t5`, `t8-t5:2`, `1. draw`."""

import re
from collections.abc import Collection, Iterator

from rouge_forty.rules.card_notation import find_card
from rouge_forty.rules.errors import MalformedInput, quote
from rouge_forty.rules.moves import DEAL, WORDS
from rouge_forty.rules.typography import check_no_color_codes, plain

_WORDS = {word: word for word in WORDS} | {"draw": DEAL}
# No spelling of a move is longer, once its spaces are collapsed.
_MAX_LENGTH = 40
_PUNCTUATION = str.maketrans(
    # Quotes, brackets and bullets come along when moves are copied from code or a document.
    dict.fromkeys("\"'`[]*", " ") | dict.fromkeys(",;|\r\v\f\x1c\x1d\x1e\x85\u2028\u2029", "\n")
)
_LINK = re.compile(r" ?(?:[-=]{0,2}>{1,2}|-{1,3}) ?| to ")
_RUN_TOGETHER = re.compile(r"((?:cell|[a-z])[0-9]+)((?:cell|[a-z])[0-9]+)")
_NUMBERING = re.compile(r"[#(]?[0-9]{1,5}[.):]{1,2}")
_LIKE_A_PILE = re.compile(r"[a-z][0-9]+|cell[0-9]+")
_COUNT = re.compile(r" ?: ?0*([1-9][0-9]{0,2})$")
_MISWRITTEN_COUNT = re.compile(r".*:.*|x?[0-9]+|[a-z]+[0-9]+ ?[ x/(] ?x?[0-9]+\)?")
# How FreeCell players write solutions: piles 1 to 8, cells a to d, and h for home.
_FREECELL_MOVES = re.compile(r"(?: ?[1-8a-d][1-8a-dh](?:v[0-9a-d])?){1,2}")

# The next number or move of a list. It never backtracks, so a long text takes linear time.
_PILE, _SPACE = r"[^\s=>-]++", r"[^\S\n]"
_ITEM = re.compile(
    rf"""[\s-]*+ (?:
        (?P<opening>[#(]?) (?P<number>[0-9]{{1,5}}+) (?P<closing>[.):]{{1,2}} | (?=\s|$|-\D))
      | (?P<move>
            (?:{"|".join(_WORDS)}) \.? (?!\S)
          | (?:
                {_PILE} (?: {_SPACE}*+ (?:[-=>]++|to\b) {_SPACE}*+ (?:{_PILE})? ){{1,2}}
              | {_RUN_TOGETHER.pattern} (?: :[0-9]*+ )? \.? (?!\S)
              | \S++ (?: {_SPACE}++ \S++ )?
            )
            (?: (?: (?<=:) | {_SPACE}++ : ) {_SPACE}*+ [0-9]++ \.? (?!\S) )?
        )
      | $
    )""",
    re.IGNORECASE | re.VERBOSE,
)


def parse_move(text: str, pile_ids: Collection[str]) -> str:
    """Return a move's canonical spelling, such as `t8-t5` or `t8-t5:2`. Raises `MalformedInput`."""
    # Nearly every move is canonical already, and is parsed again each time that it is played.
    source, _, target = text.partition("-")
    if (source in pile_ids and target in pile_ids) or text in WORDS:
        return text

    check_no_color_codes(text)
    move = " ".join(plain(text).translate(_PUNCTUATION).lower().split())
    if numbering := _NUMBERING.match(move):
        move = move[numbering.end() :]
    move = move.lstrip(" -").rstrip(" .")
    if move in _WORDS:
        return _WORDS[move]
    move = move if len(move) <= _MAX_LENGTH else ""
    count = _COUNT.search(move)
    piles = _split_piles(move[: count.start()] if count else move)
    if len(piles) == 2 and piles[0] in pile_ids and piles[1] in pile_ids:
        return "-".join(piles) + (f":{count[1]}" if count else "")
    raise MalformedInput(_explain(text, move, piles, pile_ids))


def split_moves(text: str) -> Iterator[str]:
    """Yield the moves in one string, still to be parsed, without their numbering.

    A number that may be a count, as in `deal 3`, or that is out of order, is yielded like a move,
    for `parse_move` to refuse.
    """
    check_no_color_codes(text)
    expected, last_number = None, None
    for place, item in enumerate(_ITEM.finditer(plain(text).translate(_PUNCTUATION))):
        if move := item["move"]:
            last_number = None
            yield move
        elif number := item["number"]:
            if place == 0:
                expected = int(number) if item["opening"] or item["closing"] else 1
            if int(number) == expected and not last_number:
                expected, last_number = int(number) + 1, number
            else:
                yield number
    if last_number:  # It has no move.
        yield last_number


def _split_piles(move: str) -> list[str]:
    if piles := _RUN_TOGETHER.fullmatch(move):
        return list(piles.groups())
    move = _LINK.sub("-", move)
    return move.split("-" if "-" in move else " ")


def _explain(text: str, move: str, piles: list[str], pile_ids: Collection[str]) -> str:
    cause = ""
    if any(map(find_card, piles)):
        cause = ", since a move names piles and not cards"
    elif move.isdecimal():
        cause = (
            ", since deal takes no count, piles take one like t8-t5:2, "
            "and numbering must run 1. 2. 3."
        )
    elif _MISWRITTEN_COUNT.fullmatch(piles[-1]) and len(piles) > 1 and piles[0] in pile_ids:
        cause = ", since a count is a colon and a number from 1 up, like t8-t5:2"
    elif piles[0] in _WORDS and piles[-1].isdecimal():
        cause = f", since {piles[0]} takes no count"
    elif len(piles) == 2:
        unknown = [pile for pile in piles if pile not in pile_ids]
        if _LIKE_A_PILE.fullmatch(unknown[0]) or (len(unknown) == 1 and unknown[0].isalpha()):
            return f"there is no pile {quote(unknown[0])} in this game; a move looks like t8-t5"
    sentence = (
        f"{quote(text)} is not a move{cause}; write two piles like t8-t5, or deal, undo or resign"
    )
    if "cell1" in pile_ids and _FREECELL_MOVES.fullmatch(move):
        sentence += (
            ". A FreeCell solution like 3a 32 3h cannot be read, since it leaves out the automatic "
            "moves: write every move, like t3-cell1 t3-t2 t3-f1"
        )
    return sentence
