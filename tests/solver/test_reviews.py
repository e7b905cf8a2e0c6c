from functools import cache

import pytest

from benchmarks.solver_yardsticks import greedy_game
from rouge_forty import solver
from rouge_forty.rules import Position, deal
from rouge_forty.solver import turning_point
from rouge_forty.solver.answers import QUICK_BUDGET, Solution
from rouge_forty.solver.klondike.family import _guarded_plan, _trial_wins
from rouge_forty.solver.playout import hinted_moves
from tests.solver.positions import KLONDIKE, along, known, with_unseen_shuffled
from tests.support.boards import listed
from tests.support.histories import replay
from tests.support.vectors import WIN_42

every_variant = pytest.mark.parametrize("variant", solver.TUNED_VARIANT_IDS)


@pytest.fixture(autouse=True)
def _brief_searches(monkeypatch):
    """Failing with the default budget takes seconds. The routes' tests use that one."""
    monkeypatch.setattr(turning_point, "_BUDGETS", (30_000, QUICK_BUDGET))


@cache
def careless_games(variant):
    openings = [deal(variant, seed=seed) for seed in range(1, 5)]
    games = [(opening, greedy_game(opening)) for opening in openings]
    return [
        (along(opening, moves), moves, solver.review(opening, moves)) for opening, moves in games
    ]


def verdict(position):
    return solver.solve(position, QUICK_BUDGET).verdict


@pytest.mark.ci
@every_variant
def test_what_is_claimed_of_the_turning_point_holds(variant):
    turned = 0
    for positions, moves, review in careless_games(variant):
        won, lost = review.last_winnable, review.first_unwinnable
        assert review.version == len(moves)
        if won is None:
            assert (review.line, verdict(positions[0]) == "winnable") == ([], False)
        else:
            assert along(positions[won], review.line)[-1].is_won
        if won is not None and won < len(moves):
            assert verdict(positions[won + 1]) != "winnable"
            assert lost is None or lost > won
            turned += 1
        if lost is not None:
            assert verdict(positions[lost]) == "unwinnable"
    assert turned


@every_variant
def test_a_chance_follows_the_opening_and_each_reveal(variant):
    for positions, moves, review in careless_games(variant):
        reveals = [at + 1 for at, move in enumerate(moves) if listed(positions[at])[move].reveals]
        assert [each.version for each in review.chances] == [0, *reveals]
        assert all(0 <= each.chance <= 1 for each in review.chances)
        for version, chance in review.chances:
            assert chance == 0 or not solver.is_dead_end(known(positions[version]))


@every_variant
def test_a_mistake_is_a_stretch_that_was_played_in_place_of_the_hint(variant):
    assert any(review.mistakes for _, _, review in careless_games(variant))
    for positions, moves, review in careless_games(variant):
        starts = [each.version for each in review.chances]
        costs = [mistake.cost for mistake in review.mistakes]
        assert costs == sorted(costs, reverse=True)[:5]
        for version, played, better, cost in review.mistakes:
            end = [*starts, len(moves)][starts.index(version) + 1]
            assert played == moves[version:end] != better
            assert better == solver.hint(known(positions[version]))
            assert 0.05 <= cost <= 1


@pytest.mark.parametrize("moves_taken", [None, 1], ids=["whole plans", "first moves"])
@pytest.mark.parametrize("variant", ["rouge-forty", *KLONDIKE])
def test_following_hints_is_never_a_mistake(variant, moves_taken, monkeypatch):
    # Every stretch is then suspected and found costly, so only its being hinted can clear it.
    monkeypatch.setattr("rouge_forty.solver.mistakes.LEAST_COST", -1)
    monkeypatch.setattr("rouge_forty.solver.mistakes._LEAST_SUSPICION", -1)
    opening = deal(variant, seed=3)
    moves = hinted_moves(opening, lambda knowledge: solver.hint(knowledge)[:moves_taken])
    assert solver.review(opening, moves).mistakes == []


def with_cards_swapped(opening, last, seed):
    """The opening, with the cards that are still unseen in `last` rearranged among their places."""
    shuffled = with_unseen_shuffled(last, seed)
    piles = [
        pile
        if new.seen
        else pile._replace(face_down=new.face_down + pile.face_down[len(new.face_down) :])
        for pile, new in zip(opening.piles, shuffled.piles, strict=True)
    ]
    return Position(opening.variant_id, tuple(piles))


@pytest.mark.ci
@every_variant
def test_rearranging_the_unseen_cards_changes_no_chance_or_mistake(variant):
    """Not even the cards of the last reveal, which come after the choice, change a mistake."""
    positions, moves, version = next(
        (positions, moves, mistake.version + len(mistake.played))
        for positions, moves, review in careless_games(variant)
        for mistake in review.mistakes
        if with_unseen_shuffled(positions[mistake.version], 0) != positions[mistake.version]
    )
    review = solver.review(positions[0], moves[:version])
    assert review.mistakes
    for seed, last in enumerate((version, version - 1)):
        _guarded_plan.cache_clear()
        _trial_wins.cache_clear()
        other = solver.review(
            with_cards_swapped(positions[0], positions[last], seed), moves[:version]
        )
        assert other.mistakes == review.mistakes
        assert [each for each in other.chances if each.version <= last] == [
            each for each in review.chances if each.version <= last
        ]


def test_moves_taken_back_are_left_out_and_versions_are_the_historys():
    positions, moves, plain = next(
        game
        for game in careless_games("klondike")
        if game[2].last_winnable and game[2].first_unwinnable
    )
    won = plain.last_winnable
    detour = ["deal", "deal", "undo", "undo"]
    history = [*detour, *moves[:won], *detour, *moves[won:], "resign"]
    review = solver.review(positions[0], history)

    def moved(version):
        return version and version + 4 + 4 * (version > won)

    assert review.version == len(history)
    assert (review.last_winnable, review.line) == (won + 8, plain.line)
    assert replay(positions[0], history)[review.last_winnable].position == positions[won]
    assert review.first_unwinnable == moved(plain.first_unwinnable)
    assert review.chances == [(moved(version), chance) for version, chance in plain.chances]
    assert review.mistakes == [
        each._replace(version=moved(each.version)) for each in plain.mistakes
    ]


def test_a_won_game_is_winnable_to_its_end():
    review = solver.review(deal(seed=42), WIN_42)
    assert review[:4] == (len(WIN_42), len(WIN_42), [], None)


def test_a_deal_that_was_never_winnable_blames_no_move():
    review = solver.review(deal("klondike-draw-3", seed=345), ["deal"] * 9)
    assert review[:4] == (9, None, [], 0)
    assert review.mistakes == []


@pytest.mark.parametrize("last_won", [-1, 0, 1, 4321, 9999, 10_000])
def test_the_longest_game_takes_few_searches(last_won, monkeypatch):
    def solve(index, budget):
        searches.append(index)
        # The smaller budget loses the thread 700 positions early.
        if index <= last_won - 700 * (budget < QUICK_BUDGET):
            return Solution("winnable", [str(index)])
        return Solution("unwinnable" if index > last_won + 50 else "unknown", [])

    searches = []
    monkeypatch.setattr(turning_point, "solve", solve)
    assert turning_point.find_turning_point(range(10_001)) == (
        last_won if last_won >= 0 else None,
        [str(last_won)] if last_won >= 0 else [],
        last_won + 51 if last_won < 9950 else None,
    )
    assert len(searches) <= 60
