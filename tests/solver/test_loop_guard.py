"""The guard against loops, given plans that would loop."""

import numpy as np

from rouge_forty.solver.compiled.loop_guard import ADVANCE, PROGRESS, RETREAT, guard_against_loops

# A node is a number, and a move adds to it.
BACK, FORTH, ONWARD = -1, 1, 100
KINDS = {BACK: RETREAT, FORTH: ADVANCE, ONWARD: PROGRESS}


def step(nodes, move):
    nodes += move
    return KINDS[move], int(nodes[0])


def hint(plan_at):
    def plan(nodes, may_retreat):
        return plan_at(int(nodes[0])) if may_retreat else [ONWARD]

    return guard_against_loops(np.zeros(1, int), plan, step)


def test_a_retreat_that_the_next_plan_would_undo_is_not_hinted():
    assert hint({0: [BACK, ONWARD], -1: [FORTH, ONWARD]}.get) == [ONWARD]


def test_a_retreat_is_hinted_with_the_moves_that_later_plans_make():
    plans = {0: [BACK, ONWARD], -1: [BACK, FORTH, ONWARD], -2: [ONWARD]}
    assert hint(plans.get) == [BACK, BACK, ONWARD]


def test_retreats_that_lead_nowhere_or_never_end_are_not_hinted():
    assert hint({0: [BACK, ONWARD], -1: []}.get) == [ONWARD]
    assert hint(lambda _: [BACK, ONWARD]) == [ONWARD]
