"""The general search, held to the rules in the six games that use it and in games it never met."""

from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path

import pytest

from benchmarks.solver_yardsticks import greedy_game
from rouge_forty import solver
from rouge_forty.rules import VARIANT_IDS, deal
from rouge_forty.rules.catalog import VARIANTS
from rouge_forty.rules.description import read_description
from rouge_forty.rules.variant import Variant
from rouge_forty.solver import turning_point
from rouge_forty.solver.answers import QUICK_BUDGET
from rouge_forty.solver.chances import count_unseen
from rouge_forty.solver.grades import picking_budget
from tests.solver.positions import along, known, ordered_deals, random_play, with_unseen_shuffled
from tests.solver.short_games import reaches, short_game
from tests.solver.test_hints import ends_won, follow
from tests.support.boards import board, listed

SHIPPED = [each for each in VARIANT_IDS if each not in solver.TUNED_VARIANT_IDS]
ADDED = {
    each.id: each
    for each in map(read_description, Path(__file__).parents[1].glob("variants/descriptions/*"))
}
# Under another id, a tuned game gets the general search: redeals, and cards that leave home.
COPIES = {f"{each}-copy": VARIANTS[each].description for each in ("rouge-forty", "klondike-draw-3")}


def narrowed(variant_id, piles, cells=0):
    """With few piles and cells, a few cards are enough to lose with."""
    description = ADDED.get(variant_id) or VARIANTS[variant_id].description
    widths = {"tableau": piles, "cell": cells}
    groups = [replace(each, ids=each.ids[: widths.get(each.kind)]) for each in description.groups]
    opening, face_down = description.opening[-piles:], description.face_down[-piles:]
    return replace(description, groups=tuple(groups), opening=opening, face_down=face_down)


NARROW = {
    "narrow-freecell": narrowed("freecell", 2, cells=1),
    "narrow-bakers-game": narrowed("bakers-game", 2, cells=1),
    "narrow-spider": narrowed("spider", 3),
    "narrow-yukon": narrowed("yukon", 3),
    "narrow-forty-thieves": narrowed("forty-thieves", 2),
    "narrow-easthaven": narrowed("easthaven", 2),
    "narrow-klondike": narrowed("klondike-draw-3", 2),
}


@pytest.fixture(autouse=True)
def _more_games(monkeypatch):
    for variant_id in (*ADDED, *COPIES, *NARROW):
        monkeypatch.setitem(VARIANTS, variant_id, variant_of(variant_id))


@cache
def variant_of(variant_id):
    return Variant(replace((ADDED | COPIES | NARROW)[variant_id], id=variant_id))


@cache
def winnable(variant):
    return deal(variant, seed=solver.find_winnable(variant, map(str, count(1))))


@pytest.mark.parametrize("variant", [*SHIPPED, *ADDED, *COPIES])
def test_a_picked_deal_is_won_again_by_the_same_line_as_the_rules_list_it(variant):
    opening = winnable(variant)
    solution = solver.solve(opening)
    assert solution == solver.solve(opening, picking_budget(variant))
    positions = along(opening, solution.moves)
    assert all(move in listed(at) for at, move in zip(positions, solution.moves, strict=False))
    assert [each for each in positions if each.is_won] == positions[-1:]
    assert not any(solver.is_dead_end(known(each)) for each in positions[::9])
    verdicts = {solver.solve(at, budget).verdict for at in positions[::20] for budget in (1, 300)}
    assert "unwinnable" not in verdicts
    assert "unknown" in verdicts


@pytest.mark.parametrize("games", [40, pytest.param(1500, marks=pytest.mark.release)])
@pytest.mark.parametrize("variant", NARROW)
def test_proofs_agree_with_a_search_that_prunes_nothing(variant, games):
    verdicts, dead_ends = [], []
    for seed in range(games):
        start = short_game(variant, seed, cards_left=10 + seed % 5)
        if (truth := reaches(start, lambda at: at.is_won, limit=1000)) is not None:
            assert solver.solve(start).verdict == ("winnable" if truth else "unwinnable"), seed
            verdicts.append(truth)
        unseen = count_unseen(known(start))

        def gets_on(position, unseen=unseen):
            return position.is_won or count_unseen(known(position)) < unseen

        if (truth := reaches(start, gets_on, limit=1000)) is not None:
            assert solver.is_dead_end(known(start)) == (not truth), seed
            dead_ends.append(truth)
    assert set(verdicts) == set(dead_ends) == {True, False}
    assert len(verdicts) > games / 2


def test_freecell_11982_is_proved_lost():
    opening = deal("freecell", seed="11982")
    assert solver.solve(opening) == ("unwinnable", [])
    assert solver.is_dead_end(known(opening))


def test_splitting_a_run_to_fill_a_pile_is_no_dead_end():
    tops = {f"t{pile}": "KS" for pile in range(1, 9)}
    seen = board("spider-1-suit", **tops, t9="5S 4S")
    rest = list(seen.variant.cards)
    for card in ["KS"] * 8 + ["5S", "4S"]:
        rest.remove(card)
    position = board("spider-1-suit", stock=" ".join(rest) + " |", **tops, t9="5S 4S")
    assert not solver.is_dead_end(known(position))
    assert solver.hint(known(position)) == ["t9-t10:1", "deal"]


@pytest.mark.ci
@pytest.mark.parametrize("variant", ["freecell", "yukon", "spider-1-suit", *ADDED])
def test_first_moves_of_hints_win_and_use_no_unseen_card(variant):
    games = (follow(deal(variant, seed=seed), whole_plans=False) for seed in range(1, 30))
    game = next(filter(ends_won, games))
    for seed, (position, moves) in enumerate(list(game.items())[::10]):
        assert solver.hint(known(with_unseen_shuffled(position, seed))) == moves


@pytest.mark.parametrize("variant", NARROW)
def test_hints_win_whatever_can_be_won_once_all_is_seen(variant):
    for seed in range(30):
        start = short_game(variant, seed, cards_left=12)
        for position in follow(start, whole_plans=False):
            if not count_unseen(known(position)):
                is_winnable = solver.solve(position).verdict == "winnable"
                assert ends_won(follow(position, whole_plans=False)) == is_winnable
                break


@pytest.mark.ci
@pytest.mark.parametrize("variant", [*SHIPPED, *COPIES])
def test_custom_decks_after_random_play(variant):
    for seed, opening in enumerate(ordered_deals(variant)):
        position = random_play(opening, 40, seed)[-1]
        verdict = solver.solve(position, QUICK_BUDGET).verdict
        assert verdict != "winnable" or position.is_won or solver.hint(known(position))


@pytest.mark.parametrize("variant", ["freecell", "yukon", "spider-1-suit"])
def test_a_review_names_where_the_game_was_lost_and_gives_no_chances(variant, monkeypatch):
    monkeypatch.setattr(turning_point, "_BUDGETS", (30_000, QUICK_BUDGET))
    games = ((opening := deal(variant, seed=seed), greedy_game(opening)) for seed in range(1, 30))
    reviews = ((along(*game), solver.review(*game)) for game in games)
    positions, review = next(
        each for each in reviews if each[1].last_winnable not in (None, each[1].version)
    )
    assert along(positions[review.last_winnable], review.line)[-1].is_won
    assert solver.solve(positions[review.last_winnable + 1], QUICK_BUDGET).verdict != "winnable"
    assert (review.chances, review.mistakes) == ([], [])


def test_an_added_game_has_no_grades():
    with pytest.raises(solver.NoSolver, match="easthaven has no grades"):
        solver.find_winnable("easthaven", ["1"], "easy")


def test_a_game_too_large_for_the_search_has_no_solver(monkeypatch):
    large = Variant(replace(VARIANTS["spider"].description, id="large", decks=3))
    monkeypatch.setitem(VARIANTS, "large", large)
    assert not solver.has_solver("large")
    with pytest.raises(solver.NoSolver, match="large has no solver"):
        solver.solve(deal("large", seed="1"))
