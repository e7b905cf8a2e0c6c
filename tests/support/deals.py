"""Deals written as piles."""

from rouge_forty.rules import deal

# Klondike's seed 42, as desktop solitaire programs export a deal.
BOARD_42 = """\
Talon: 4C 8H AH JS 3D 5S TS 9H TH 4D JD 7H 3C 5H 2H 7D KH 6H KS QS QD 6D 3H JC
2C
<7S> 8D
<3S> <6S> QC
<AD> <JH> <AC> 2D
<4H> <QH> <7C> <2S> 8C
<AS> <4S> <5D> <TD> <KC> 6C
<9D> <9S> <KD> <5C> <TC> <9C> 8S"""


def opening_piles(variant, seed):
    """Every pile of a deal by id, as `layout` takes them."""
    position = deal(variant, seed=seed)
    piles = {
        pile_id: [*pile.face_down, *pile.face_up]
        for pile_id, pile in zip(position.variant.pile_ids, position.piles, strict=True)
    }
    return piles | {"stock": piles["stock"][::-1]}
