"""Safe moves, by example and against a search that prunes nothing."""

import random
from collections import Counter, defaultdict
from dataclasses import replace
from functools import partial

import pytest

from rouge_forty.rules import VARIANT_IDS, deal
from rouge_forty.rules.cards import DECK, IS_RED, RANK
from rouge_forty.rules.catalog import VARIANTS
from rouge_forty.rules.judging import after_move
from rouge_forty.rules.piles import STOCK, Pile
from rouge_forty.rules.variant import Variant
from tests.support.boards import board, listed

SUITS = "CDHS"
# The short deck runs from Ace to this rank, which fills an empty pile as a King would.
TOP_RANK = 5
# In most deals no move to a foundation loses. In 12, 29 and 162 a rule that allowed one rank more
# would, and in 106 one that took the waste's card when drawing three.
SEEDS = (12, 29, 32, 52, 106, 162)


def safe(position):
    return position.variant.safe_moves(position.piles, position.legal_moves())


def built(suit, height):
    return " ".join(card for card in DECK if card[1] == suit and RANK[card] <= height)


def foundations(heights):
    return {f"f{n}": built(*each) for n, each in enumerate(zip(SUITS, heights, strict=True), 1)}


@pytest.mark.parametrize(
    ("heights", "expected"),
    [((3, 2, 4, 3), ["t1-f3"]), ((2, 2, 4, 3), []), ((3, 2, 4, 2), []), ((3, 1, 4, 3), [])],
)
def test_a_five_waits_for_both_threes_of_the_other_color_and_its_own_two(heights, expected):
    assert safe(board("klondike", t1="5H", **foundations(heights))) == expected


def test_an_ace_is_listed_once_and_the_waste_only_when_drawing_one():
    piles = {"waste": "AS", "t2": "AD", "t3": "2C", "f1": "AC"}
    assert safe(board("klondike", **piles)) == ["waste-f2", "t2-f2", "t3-f1"]
    assert safe(board("klondike-draw-3", **piles)) == ["t2-f2", "t3-f1"]


@pytest.mark.parametrize("variant", [each for each in VARIANT_IDS if each.startswith("rouge")])
def test_the_rouge_games_have_none(variant):
    assert safe(board(variant, t1="AS")) == safe(deal(variant, seed="42")) == []


@pytest.mark.parametrize(
    ("heights", "in_freecell", "in_yukon"),
    [
        ((4, 0, 4, 4), True, True),
        ((3, 2, 4, 3), True, False),
        ((3, 1, 4, 3), False, False),
        ((4, 4, 4, 2), False, False),
    ],
)
def test_a_five_that_cannot_come_back(heights, in_freecell, in_yukon):
    for variant, is_safe in {"freecell": in_freecell, "yukon": in_yukon}.items():
        assert safe(board(variant, t1="5H", **foundations(heights))) == ["t1-f3"] * is_safe


def test_forty_thieves_waits_for_both_copies_of_the_card_below():
    piles = {"waste": "3H", "t1": "AS", "f1": "AH 2H"}
    assert safe(board("forty-thieves", f2="AH", **piles)) == ["t1-f3"]
    assert safe(board("forty-thieves", f2="AH 2H", **piles)) == ["waste-f1", "t1-f3"]


def test_spider_has_none_since_a_finished_suit_can_be_what_allows_a_deal():
    suit = " ".join(reversed(built("S", 13).split()))
    others = {f"t{n}": "KH KH" for n in range(2, 11)}
    position = board("spider", stock="2C " * 10 + "|", t1=suit, **others)
    assert safe(position) == []
    assert "deal" in listed(position)
    assert "deal" not in listed(position.play("t1-f1"))


def short_deal(chance):
    """Heights of the foundations, piles as (face down, face up), the stock and the waste."""
    cards = [card for card in DECK if RANK[card] <= TOP_RANK]
    chance.shuffle(cards)
    piles = [(tuple(cards[n : n + 4]), (cards[n + 4],)) for n in (0, 5, 10)]
    return (0, 0, 0, 0), tuple(sorted(piles)), tuple(cards[15:]), ()


def successors(state, draw):
    """Every move of a short game, written apart from the real rules: its source if it scores."""
    heights, piles, stock, waste = state

    def raised(suit, step):
        return tuple(height + step * (n == suit) for n, height in enumerate(heights))

    def placed(cards, heights, piles, waste, source):
        suit = SUITS.index(cards[0][1])
        if source and len(cards) == 1 and heights[suit] == RANK[cards[0]] - 1:
            yield source, (raised(suit, 1), tuple(sorted(piles)), stock, waste)
        for n, (down, up) in enumerate(piles):
            fits = RANK[cards[0]] == (RANK[up[-1]] - 1 if up else TOP_RANK)
            if fits and (not up or IS_RED[up[-1]] != IS_RED[cards[0]]):
                after = (*piles[:n], (down, up + cards), *piles[n + 1 :])
                yield None, (heights, tuple(sorted(after)), stock, waste)

    for n, (down, up) in enumerate(piles):
        for cut in range(len(up)):
            left = (down, up[:cut]) if cut else (down[:-1], down[-1:])
            rest = (*piles[:n], left, *piles[n + 1 :])
            # A run does not go back onto the card that its own move has just turned up.
            for source, after in placed(up[cut:], heights, rest, waste, f"t{n + 1}"):
                if source or left in after[1]:
                    yield source, after
    if waste:
        yield from placed(waste[-1:], heights, piles, waste[:-1], "waste")
    for suit, height in enumerate(heights):
        if height:
            yield from placed((DECK[13 * suit + height - 1],), raised(suit, -1), piles, waste, None)
    if stock:
        yield None, (heights, piles, stock[:-draw], waste + stock[-draw:][::-1])
    else:
        yield None, (heights, piles, waste[::-1], ())


def solve_wholly(opening, moves_from, is_won):
    """Every reachable state with its moves, and those of the states from which a win is reached."""
    moves, parents, unvisited = {}, defaultdict(list), [opening]
    while unvisited:
        if (state := unvisited.pop()) not in moves:
            moves[state] = list(moves_from(state))
            for _, after in moves[state]:
                parents[after].append(state)
                unvisited.append(after)
    winnable, unvisited = set(), [state for state in moves if is_won(state)]
    while unvisited:
        if (state := unvisited.pop()) not in winnable:
            winnable.add(state)
            unvisited += parents[state]
    return moves, winnable


def safe_sources(variant, state):
    heights, piles, _, waste = state
    tableau = {f"t{n}": " ".join(up) for n, (_, up) in enumerate(piles, 1)}
    position = board(variant, waste=" ".join(waste), **tableau, **foundations(heights))
    return {move.partition("-")[0] for move in safe(position)}


@pytest.mark.release
@pytest.mark.parametrize(("variant", "draw"), [("klondike", 1), ("klondike-draw-3", 3)])
def test_no_safe_move_turns_a_win_into_a_loss(variant, draw):
    harmless, fatal = [], []
    for seed in SEEDS:
        moves, winnable = solve_wholly(
            short_deal(random.Random(seed)),
            partial(successors, draw=draw),
            lambda state: min(state[0]) == TOP_RANK,
        )
        for state in winnable:
            for source, after in moves[state]:
                if source:
                    (harmless if after in winnable else fatal).append((source, state))
    assert [each for each in fatal if each[0] in safe_sources(variant, each[1])] == []
    # The search does find moves to a foundation that lose, and the rule does allow many.
    assert len(fatal) > 20
    assert sum(source in safe_sources(variant, state) for source, state in harmless[:500]) > 100


def on_a_small_table(variant_id, sizes):
    """The game with one cell and few piles, where an ending is tight."""
    whole, kept = VARIANTS[variant_id].description, {"cell": 1, "tableau": len(sizes)}
    groups = tuple(replace(each, ids=each.ids[: kept.get(each.kind)]) for each in whole.groups)
    return Variant(replace(whole, opening=sizes, face_down=(0,) * len(sizes), groups=groups))


def ending(variant, heights, seed):
    cards = [card for card in variant.cards if RANK[card] > heights[SUITS.index(card[1])]]
    random.Random(seed).shuffle(cards)
    piles = [Pile()] * len(variant.places)
    home = [Pile((), tuple(each.split())) for each in foundations(heights).values()]
    piles[variant.foundations] = home * variant.decks
    piles[variant.tableau] = [
        Pile((), tuple(cards.pop() for _ in range(size))) for size, _ in variant.opening
    ]
    if cards:
        piles[STOCK] = Pile(tuple(cards))
    return tuple(piles)


# In these endings the next bolder rule would lose: in FreeCell one rank more, in Yukon FreeCell's
# rule, and in Forty Thieves waiting for only one copy of the card below.
@pytest.mark.parametrize(
    ("variant_id", "sizes", "heights", "seeds"),
    [
        ("freecell", (6, 5, 5), (9, 9, 9, 9), (16, 25, 26, 33)),
        ("yukon", (6, 5, 5), (9, 9, 9, 9), (3,)),
        ("forty-thieves", (3, 3, 3), (9, 10, 13, 13), (4,)),
    ],
)
def test_no_safe_move_costs_the_win_where_no_card_comes_back(variant_id, sizes, heights, seeds):
    variant = on_a_small_table(variant_id, sizes)

    def moves_from(piles):
        for legal in variant.legal_moves(piles):
            after = list(after_move(variant, piles, legal))
            for span in (variant.foundations, variant.tableau):
                after[span] = sorted(after[span])
            yield legal.move, tuple(after)

    def is_won(piles):
        return all(len(pile.face_up) == 13 for pile in piles[variant.foundations])

    outcomes = Counter()
    for seed in seeds:
        moves, winnable = solve_wholly(ending(variant, heights, seed), moves_from, is_won)
        for piles in winnable:
            called_safe = variant.safe_moves(piles, variant.legal_moves(piles))
            for move, after in moves[piles]:
                outcomes["-f" in move, move in called_safe, after in winnable] += 1
    assert outcomes[True, True, False] == 0
    assert outcomes[True, False, False] > 10
    assert outcomes[True, True, True] > 100
