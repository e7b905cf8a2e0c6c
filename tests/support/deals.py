"""Deals written as piles."""

from rouge_forty.rules import deal
from rouge_forty.rules.cards import DECK, RANK
from rouge_forty.rules.catalog import VARIANTS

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
    return {name: cards[::-1] if name == "stock" else cards for name, cards in piles.items()}


def first_move(variant, seed="42"):
    """A move that is legal at the opening: `deal`, in a game that has a stock."""
    return deal(variant, seed=seed).legal_moves()[-1].move


def three_runs_led_by_red_kings():
    """A deck for the open variant, and moves that build such runs on t1, t4 and t7."""
    runs = [
        "KH QS JH TS 9H 8S 7H 6S 5H 4S 3H 2S AH",
        "KH QS JH TS 9H 8S 7H 6S 5H 4S 3H 2S AH",
        "KD QC JD TC 9D 8C 7D 6C 5D 4C 3D 2C AD",
    ]
    places, moves = {}, []
    for number, run in enumerate(runs):
        *twelve, ace = run.split()
        first = 3 * number
        places |= {10 * (at % 4) + first + at // 4: card for at, card in enumerate(twelve)}
        places[10 * (3 - number) + 9] = ace
        moves += [f"t{source}-t{first + 1}" for source in (first + 2, first + 3, 10)]
    rest = list(DECK) * 2
    for card in places.values():
        rest.remove(card)
    return [places.get(index) or rest.pop() for index in range(104)], moves


def easy_win(variant_id):
    """A deck that is stacked to be won, and the moves that win it."""
    variant = VARIANTS[variant_id]
    if variant_id.startswith("spider"):
        return _stacked_spider(variant)
    # The lowest cards lie on top and the highest end the stock, so each goes home as it shows.
    cards, laid = sorted(variant.cards, key=RANK.get), len(variant.dealing_order)
    deck, moves = cards[:laid][::-1] + cards[laid:], []
    position = deal(variant_id, deck=deck)
    while not position.is_won:
        moves.append([*variant.safe_moves(position.piles, position.legal_moves()), "deal"][0])
        position = position.play(moves[-1])
    return deck, moves


def _stacked_spider(variant):
    """Deal out the stock, then build each suit on the shortest pile from the tops of the others."""
    columns = [column for column, _ in variant.dealing_order] + [*range(10)] * 5
    piles = {f"t{n + 1}": [at for at, each in enumerate(columns) if each == n] for n in range(10)}
    deck, moves = [None] * 104, ["deal"] * 5
    for number, suit in enumerate(variant.description.suits * 2, 1):
        base = min((each for each in piles if piles[each]), key=lambda each: len(piles[each]))
        deck[piles[base].pop()] = f"K{suit}"
        for rank in "QJT98765432A":
            source = max(
                (each for each in piles if each != base), key=lambda each: len(piles[each])
            )
            deck[piles[source].pop()] = rank + suit
            moves.append(f"{source}-{base}")
        moves.append(f"{base}-f{number}")
    return deck, moves
