"""Mending plans whose first moves go round, on graphs where a move names where it leads."""

from hypothesis import given
from hypothesis import strategies as st

from rouge_forty.solver.general.loops import without_loops

PROGRESS = 0


def step(_position, move):
    return None if move == PROGRESS else bytes([move])


def follow(start, plans):
    """The positions that first moves of hints pass, until progress, a repeat or no hint."""
    passed = [start]
    while line := without_loops(bytes([passed[-1]]), lambda at: plans[at[0]], step):
        passed.append(line[0])
        if line[0] in (PROGRESS, *passed[:-1]):
            break
    return passed


def test_plans_that_undo_each_other_keep_to_one_of_them():
    plans = {1: [2, 3, PROGRESS], 2: [1, 4, PROGRESS], 3: [PROGRESS], 4: [PROGRESS]}
    assert follow(1, plans) == [1, 2, 3, PROGRESS]
    assert follow(2, plans) == [2, 3, PROGRESS]


def test_plans_that_only_go_round_give_no_hint():
    assert follow(1, {1: [2], 2: [1]}) == [1]


@given(st.lists(st.permutations(range(1, 7)), min_size=6, max_size=6))
def test_no_plans_make_hints_go_round(orders):
    plans = {
        at: [*(each for each in order[:3] if each != at), PROGRESS]
        for at, order in enumerate(orders, 1)
    }
    passed = follow(1, plans)
    assert len(set(passed)) == len(passed)
