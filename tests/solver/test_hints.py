from functools import cache, reduce

import pytest

from benchmarks.solver_yardsticks import greedy_game
from rouge_forty import solver
from rouge_forty.rules import Position, deal
from rouge_forty.rules.cards import DECK
from rouge_forty.solver.chances import count_unseen
from rouge_forty.solver.klondike.family import _guarded_plan
from rouge_forty.solver.playout import follow_hints
from tests.solver.positions import (
    KLONDIKE,
    klondike_ending,
    known,
    ordered_deals,
    random_play,
    two_deck_ending,
    with_unseen_shuffled,
)
from tests.support.boards import board, listed

every_variant = pytest.mark.parametrize("variant", solver.TUNED_VARIANT_IDS)

# After these moves on seed dnhmzowi, the next card is over twenty moves away.
TO_A_DISTANT_REVEAL = (
    "t1-t5 t2-t8 t3-t5 t2-t3 t3-t7 deal t1-a1 t2-t1 t9-t7 t10-t2 deal deal t4-b1 t7-a1 t4-t3 "
    "t5-t4 t5-b1 deal t5-a2 t6-b2 t4-t2 t4-t2 t1-t2 deal t5-a2 t1-t2 t1-t5 t1-t8 t2-t6 deal "
    "t4-a2 t9-a1 t6-a1 t3-a1 t10-b2 deal t8-b2 t3-t9 t5-t1 t5-t3 t5-t2 t5-t4 t6-t2 t7-t4 t7-a1 "
)


def follow(position, whole_plans=True):
    """Each position where a hint was asked for, and the hint. Checks all that a hint promises."""
    asked = {}
    while True:
        assert position not in asked, "the hints loop"
        asked[position] = moves = solver.hint(known(position))
        if not moves:
            return asked
        ahead, ends = position, []
        for move in moves:
            reveals, unseen = listed(ahead)[move].reveals, count_unseen(known(ahead))
            ahead = ahead.play(move)
            if position.variant_id not in solver.TUNED_VARIANT_IDS:
                # The general search plans past a deal of cards that have been seen.
                reveals = count_unseen(known(ahead)) < unseen
            ends.append(reveals or ahead.is_won)
        assert ends == [False] * (len(moves) - 1) + [True]
        position = ahead if whole_plans else position.play(moves[0])


@cache
def hinted_game(variant, seed):
    return follow(deal(variant, seed=seed))


def ends_won(game):
    return list(game)[-1].is_won


@pytest.mark.ci
@every_variant
def test_whole_plans_come_to_an_end_and_often_win(variant):
    assert sum(ends_won(hinted_game(variant, seed)) for seed in range(1, 7)) >= 2


@pytest.mark.release
@every_variant
def test_first_moves_alone_come_to_an_end_and_can_win(variant):
    won = [seed for seed in range(1, 7) if ends_won(hinted_game(variant, seed))]
    assert any(ends_won(follow(deal(variant, seed=seed), whole_plans=False)) for seed in won[::-1])


@pytest.mark.release
@pytest.mark.parametrize("whole_plans", [True, False])
@pytest.mark.parametrize("variant", ["rouge-forty", *KLONDIKE])
def test_endings_where_cards_can_leave_the_foundations_do_not_loop(variant, whole_plans):
    endings = [
        klondike_ending(variant, seed) if variant in KLONDIKE else two_deck_ending(seed)
        for seed in range(25)
    ]
    games = [follow(ending, whole_plans) for ending in endings]
    assert {ends_won(game) for game in games} == {True, False}
    assert any(move[0] in "abf" for game in games for moves in game.values() for move in moves)


@pytest.mark.release
@every_variant
def test_custom_decks_after_random_play(variant):
    for seed, opening in enumerate(ordered_deals(variant)):
        assert follow(random_play(opening, 40, seed)[-1])


@every_variant
def test_rearranging_the_unseen_cards_never_changes_a_hint(variant):
    rearranged = 0
    for seed, (position, moves) in enumerate(list(hinted_game(variant, 1).items())[::2]):
        other = with_unseen_shuffled(position, seed)
        _guarded_plan.cache_clear()
        assert solver.hint(known(other)) == moves
        rearranged += other != position
    assert rearranged >= 3


@pytest.mark.parametrize("variant", KLONDIKE)
def test_a_hopeless_stock_is_looked_through_once(variant):
    tops = ["2C", "2S", "4C", "4S", "6C", "6S", "8C"]
    stock = [card for card in DECK if card[0] in "2468TQ" and card not in tops]
    stock += [card for card in DECK if card[0] == "K"] + ["9C", "9S", "JC"]
    hidden = [card for card in DECK if card not in tops + stock]
    piles = {
        f"t{index + 1}": " ".join([*(hidden.pop() for _ in range(index)), "|", top])
        for index, top in enumerate(tops)
    }
    position = board(variant, stock=" ".join(stock) + " |", **piles)
    draw = position.variant.description.deal.draw
    assert list(follow(position).values()) == [["deal"]] * (24 // draw) + [[]]


@pytest.mark.ci
@pytest.mark.parametrize("whole_plans", [True, False])
def test_a_reveal_beyond_the_usual_beam_is_found(whole_plans):
    stuck = reduce(Position.play, TO_A_DISTANT_REVEAL.split(), deal(seed="dnhmzowi"))
    assert list(follow(stuck, whole_plans))[-1].score > stuck.score
    assert solver.hint(known(with_unseen_shuffled(stuck, 1))) == solver.hint(known(stuck))


@pytest.mark.parametrize(
    ("variant", "seed"),
    [
        ("rouge-forty-open", 35),
        ("rouge-forty-open", 43),
        ("rouge-forty-open", 71),
        ("rouge-forty-open", 127),
        ("klondike-draw-3", 281),
    ],
)
def test_with_every_card_seen_hints_lead_to_a_win_that_is_hard_to_keep_to(variant, seed):
    opening = deal(variant, seed=seed)
    position = reduce(Position.play, greedy_game(opening), opening)
    assert ends_won(follow(position, whole_plans=False))


def test_a_survey_ends_where_the_hints_do():
    assert follow_hints(deal(seed=1)) == list(hinted_game("rouge-forty", 1))[-1]
