"""Proving a position lost by cards that wait for one another, with no search.

It plays an easier game, in which a card that was once uncovered stays free for every purpose. Any
real win is a win there too. That tells much where cards have no cell or spare pile to go to.
"""

from rouge_forty.rules.cards import DECK, KING
from rouge_forty.solver.compiled.jit import Record, inlined, wide
from rouge_forty.solver.general.node import FACE_DOWN, GROUND, face, holds

_ALL = (1 << len(DECK)) - 1
_SUIT = (1 << KING) - 1


@inlined
def is_deadlocked(node: Record, game: Record) -> bool:
    """Say whether some card can never go home. Every card must be known, and none in the stock."""
    first = wide(game.group[game.piles - 1])
    uncovered, starters = 0, wide(0)
    for place in range(node.ends[first]):
        uncovered |= 1 << wide(node.cards[place])
    home = gone = uncovered
    while True:
        before, had_room = uncovered, starters
        for pile in range(first, game.piles):
            # The cards that have to move along with the next one down, and so cannot take it.
            attached, is_clear = 0, True
            for place in range(wide(node.ends[pile + 1]) - 1, wide(node.ends[pile]) - 1, -1):
                code = wide(node.cards[place])
                card = face(code)
                uncovered |= is_clear << card
                hosts = game.parents[card] & uncovered & ~attached & ~gone
                is_clear = (is_clear or code < FACE_DOWN) and (
                    hosts != 0 or holds(home | starters, card)
                )
                attached = 0 if is_clear else attached | 1 << card
            if is_clear:
                starters = game.takes[first, GROUND]
        reached = 0
        for ace in range(0, len(DECK), KING):
            suit = uncovered >> ace & _SUIT
            reached |= (suit & ~(suit + 1)) << ace
        if reached == _ALL or (reached == home and uncovered == before and starters == had_room):
            return reached != _ALL
        home = reached
