from itertools import count, islice

import pytest

from benchmarks.solver_yardsticks import greedy_game
from rouge_forty import solver
from rouge_forty.rules import deal
from rouge_forty.solver.families import hinting
from rouge_forty.solver.grades import TRIES, WINS, has_grade
from tests.solver.positions import along


@pytest.mark.parametrize("variant", solver.TUNED_VARIANT_IDS)
def test_stopping_early_gives_the_grade_of_all_the_tries(variant):
    graded = 0
    for opening in (
        deal(variant, seed=seed) for seed in range(4 if variant.startswith("rouge") else 40)
    ):
        wins = sum(islice(hinting(variant).quick_games(opening), TRIES))
        grades = [grade for grade, (low, high) in WINS[variant].items() if low <= wins <= high]
        assert [grade for grade in WINS[variant] if has_grade(opening, grade)] == grades
        graded += len(grades)
    assert graded


@pytest.mark.ci
def test_a_player_who_shares_no_code_with_the_grader_finds_easy_deals_easier():
    def wins(grade):
        seeds = (str(number) for number in count())
        openings = [
            deal("klondike", seed=solver.find_winnable("klondike", seeds, grade)) for _ in range(30)
        ]
        return sum(along(opening, greedy_game(opening))[-1].is_won for opening in openings)

    assert wins("easy") > wins("medium") > wins("hard")
    assert wins("easy") >= 3 * wins("hard")
