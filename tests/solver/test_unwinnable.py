"""`unwinnable` is a proof, so a plain search over the rules must agree with it."""

from functools import partial

import pytest

from rouge_forty import solver
from rouge_forty.rules import deal
from rouge_forty.rules.piles import STOCK
from tests.solver.positions import along, klondike_ending, two_deck_ending


def can_be_won(start, limit=400):
    """Tries every legal move, the highest score first. None if there are too many positions."""
    seen, waiting = set(), [start]
    while waiting and len(seen) < limit:
        position = waiting.pop()
        if position.is_won:
            return True
        if (key := up_to_pile_order(position)) not in seen:
            seen.add(key)
            children = [position.play(legal.move) for legal in position.legal_moves()]
            waiting += sorted(children, key=lambda child: child.score)
    return None if waiting else False


def up_to_pile_order(position):
    piles, tableau = position.piles, position.variant.tableau
    if piles[STOCK].face_down and position.variant.decks == 2:
        return piles
    return (*piles[: tableau.start], *sorted(piles[tableau]))


@pytest.mark.ci
@pytest.mark.parametrize(
    "ending",
    [
        two_deck_ending,
        partial(klondike_ending, "klondike"),
        partial(klondike_ending, "klondike-draw-3"),
    ],
    ids=["rouge-forty", "klondike", "klondike-draw-3"],
)
def test_verdicts_on_small_endings_agree_with_a_plain_search(ending):
    agreed = {True: 0, False: 0}
    for position in map(ending, range(130)):
        verdict = solver.solve(position, 100_000).verdict
        if verdict != "unknown" and (truth := can_be_won(position)) is not None:
            assert verdict == ("winnable" if truth else "unwinnable")
            agreed[truth] += 1
    assert min(agreed.values()) >= 10, agreed


@pytest.mark.parametrize("variant", solver.TUNED_VARIANT_IDS)
def test_running_out_of_budget_proves_nothing(variant):
    opening = deal(variant, seed=solver.find_winnable(variant, map(str, range(20))))
    verdicts = {
        solver.solve(position, budget).verdict
        for position in along(opening, solver.solve(opening).moves)[::5]
        for budget in (1, 10, 100, 1000)
    }
    assert verdicts == {"winnable", "unknown"}
