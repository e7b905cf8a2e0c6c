"""A dead end is a proof, so a plain search over the rules must agree with it."""

import pytest

from benchmarks.solver_yardsticks import greedy_game, is_dead_by_the_rules
from rouge_forty import solver
from rouge_forty.rules import deal
from tests.solver.positions import (
    KLONDIKE,
    along,
    klondike_ending,
    known,
    two_deck_ending,
    with_unseen_shuffled,
)
from tests.support.vectors import WIN_42


@pytest.mark.ci
@pytest.mark.parametrize("variant", solver.TUNED_VARIANT_IDS)
def test_the_ends_of_careless_games_are_judged_as_the_rules_judge_them(variant):
    agreed = {True: 0, False: 0}
    for seed in range(16):
        opening = deal(variant, seed=seed)
        for position in along(opening, greedy_game(opening))[::-12][:4]:
            dead_end = solver.is_dead_end(known(position))
            assert solver.is_dead_end(known(with_unseen_shuffled(position, seed))) == dead_end
            if (truth := is_dead_by_the_rules(position, limit=500)) is not None:
                assert dead_end == truth
                agreed[truth] += 1
    assert min(agreed.values()) >= 3, agreed


@pytest.mark.parametrize("variant", ["rouge-forty", *KLONDIKE])
def test_endings_where_cards_can_leave_the_foundations(variant):
    agreed = {True: 0, False: 0}
    for seed in range(120):
        position = klondike_ending(variant, seed) if variant in KLONDIKE else two_deck_ending(seed)
        position = along(position, greedy_game(position))[-1]
        if (truth := is_dead_by_the_rules(position, limit=100)) is not None:
            assert solver.is_dead_end(known(position)) == truth
            agreed[truth] += 1
    assert min(agreed.values()) >= 3, agreed


def test_a_stock_with_no_playable_card_is_dead_once_it_has_been_seen():
    positions = along(deal("klondike-draw-3", seed=345), ["deal"] * 12)
    assert [solver.is_dead_end(known(each)) for each in positions] == [False] * 8 + [True] * 5


def test_no_position_on_the_way_to_a_win_is_dead():
    assert not any(solver.is_dead_end(known(each)) for each in along(deal(seed=42), WIN_42))
