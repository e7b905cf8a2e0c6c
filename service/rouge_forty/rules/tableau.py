"""The tableau, common to every variant: runs build down by rank in alternating colors."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from rouge_forty.rules.cards import ACE, DECK, IS_RED, KING, RANK, RANK_NAMES, Cards, color_name
from rouge_forty.rules.errors import IllegalMove, Reason
from rouge_forty.rules.moves import LegalMove, pile_move
from rouge_forty.rules.piles import Pile, Place

IN_WORDS = (
    "On the tableau, build down in alternating colors. Face-up cards in that order move "
    "together, from any card on. Only a King, or a run led by one, fills an empty pile."
)

# The tableau ignores suits, so it knows a card by its face: rank and color in one number.
FACE = {card: 2 * RANK[card] + IS_RED[card] for card in DECK}
# The face that may be put on each card. No card has the face that an Ace takes.
TAKES = {card: 2 * (RANK[card] - 1) + (not IS_RED[card]) for card in DECK}
_BLACK_KING, _RED_KING = 2 * KING, 2 * KING + 1

# For each face, the ids of the piles that would take it.
Openings: TypeAlias = dict[int, tuple[str, ...]]


def tableau_places(count: int, base: str | None = "K") -> tuple[Place, ...]:
    return tuple(
        Place(f"t{n}", "tableau", f"Tableau {n}", 1, n - 1, base=base, fan="down", fan_limit=None)
        for n in range(1, count + 1)
    )


def run_length(cards: Cards) -> int:
    """Count the top cards that are in order, and so may move as a unit."""
    length = min(1, len(cards))
    while length < len(cards) and TAKES[cards[-length - 1]] == FACE[cards[-length]]:
        length += 1
    return length


def find_openings(tableau: Iterable[tuple[str, Pile]]) -> Openings:
    openings: Openings = {}
    empty: tuple[str, ...] = ()
    for pile_id, pile in tableau:
        if cards := pile.face_up:
            face = TAKES[cards[-1]]
            openings[face] = (*openings[face], pile_id) if face in openings else (pile_id,)
        else:
            empty += (pile_id,)
    if empty:
        openings[_BLACK_KING] = openings[_RED_KING] = empty
    return openings


def run_moves(tableau: Sequence[tuple[str, Pile]], openings: Openings) -> list[LegalMove]:
    """List every move of a run, or of its upper part, from one tableau pile to another."""
    moves = []
    for source, pile in tableau:
        face = 0
        for count, card in enumerate(pile.face_up[::-1], 1):
            if face and TAKES[card] != face:
                break
            face = FACE[card]
            if face in openings:
                reveals = uncovers(pile, count)
                for target in openings[face]:
                    moves.append(pile_move(source, target, count, reveals))
    return moves


def uncovers(pile: Pile, count: int) -> bool:
    """Tell whether taking `count` cards off the pile turns one up."""
    return count == len(pile.face_up) and bool(pile.face_down)


def fitting_count(run: Cards, target_id: str, target: Pile) -> int:
    """Count the cards of `run` that go onto a tableau pile, or raise `IllegalMove`."""
    if not target.face_up:
        if RANK[run[0]] != KING:
            raise IllegalMove(
                Reason.KING_REQUIRED, f"only a King fills the empty {target_id}, not {run[0]}"
            )
        return len(run)

    top = target.face_up[-1]
    count = RANK[top] - RANK[run[-1]]
    rank_fits = 1 <= count <= len(run)
    if rank_fits and FACE[run[-count]] == TAKES[top]:
        return count

    if rank_fits or len(run) == 1:
        card = run[-count] if rank_fits else run[0]
        needs = "an empty pile" if RANK[card] == KING else _describe(card, +1)
        sentence = f"{card} needs {needs}; {target_id} shows {top}"
    else:
        takes = "nothing" if RANK[top] == ACE else _describe(top, -1)
        sentence = f"{target_id} shows {top}, which takes {takes}; the run is {run[0]} to {run[-1]}"
    raise IllegalMove(Reason.WRONG_COLOR if rank_fits else Reason.WRONG_RANK, sentence)


def _describe(card: str, step: int) -> str:
    """Name the card that lies next to this one in a run."""
    return f"a {color_name(not IS_RED[card])} {RANK_NAMES[RANK[card] + step]}"
