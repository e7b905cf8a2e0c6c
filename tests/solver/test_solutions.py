import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from hashlib import sha256
from itertools import count

import pytest

from rouge_forty import solver
from rouge_forty.rules import IllegalMove, deal
from rouge_forty.solver.answers import DEFAULT_BUDGET, QUICK_BUDGET
from rouge_forty.solver.two_deck.variety import VARIED_BEAMS
from tests.solver.positions import along, ordered_deals, random_play
from tests.support.boards import listed

every_variant = pytest.mark.parametrize("variant", solver.TUNED_VARIANT_IDS)


@cache
def solved(variant):
    openings = [deal(variant, seed=seed) for seed in range(1, 21)]
    return {opening: solver.solve(opening, QUICK_BUDGET) for opening in openings}


def wins(position, moves):
    with suppress(IllegalMove):
        return along(position, moves)[-1].is_won
    return False


@every_variant
def test_most_deals_are_quickly_won_by_a_line_that_replays(variant):
    lines = {opening: each.moves for opening, each in solved(variant).items() if each.moves}
    assert len(lines) >= 14
    for opening, moves in lines.items():
        assert solved(variant)[opening].verdict == "winnable"
        positions = along(opening, moves)
        assert [each for each in positions if each.is_won] == positions[-1:]


def shortcuts(moves):
    """For a line's first move: the line without it, and with it merged into a later move."""
    yield moves[1:]
    source, _, target = moves[0].partition("-")
    for index, later in enumerate(moves):
        if target and later.startswith(f"{target}-"):
            end = later.partition("-")[2]
            merged = [] if end == source else [f"{source}-{end}"]
            yield moves[1:index] + merged + moves[index + 1 :]


@every_variant
def test_lines_hold_no_pointless_moves(variant):
    for opening, (_, moves) in list(solved(variant).items())[:8]:
        positions = along(opening, moves)
        tables = [tuple(pile[:2] for pile in position.piles) for position in positions]
        assert len(set(tables)) == len(tables)
        for index, move in enumerate(moves):
            if listed(positions[index])[move].reveals:
                continue
            for shorter in shortcuts(moves[index:]):
                assert not wins(positions[index], shorter), (index, moves[index:], shorter)


@every_variant
def test_answers_are_the_same_again_and_on_several_threads(variant):
    with ThreadPoolExecutor(4) as pool:
        again = pool.map(lambda opening: solver.solve(opening, QUICK_BUDGET), solved(variant))
        assert list(again) == list(solved(variant).values())


@every_variant
def test_a_deal_chosen_as_winnable_is_solved_again_by_the_same_line(variant):
    for number in range(10):
        seed = solver.find_winnable(variant, (f"{number}/{attempt}" for attempt in count()))
        opening = deal(variant, seed=seed)
        assert solver.solve(opening).verdict == "winnable"
        assert solver.solve(opening) == solver.solve(opening, QUICK_BUDGET)


def test_choosing_passes_over_deals_that_are_not_won():
    verdicts = [each.verdict for each in solved("klondike-draw-3").values()]
    lost, won = (str(verdicts.index(verdict) + 1) for verdict in ("unwinnable", "winnable"))
    assert solver.find_winnable("klondike-draw-3", [lost, won]) == won
    with pytest.raises(ValueError, match="none of the seeds"):
        solver.find_winnable("klondike-draw-3", [lost])


@every_variant
def test_a_won_game_needs_no_moves(variant):
    opening, moves = next((key, each.moves) for key, each in solved(variant).items() if each.moves)
    assert solver.solve(along(opening, moves)[-1]) == ("winnable", [])


@every_variant
def test_positions_after_random_play_and_from_custom_decks(variant):
    verdicts = set()
    for seed, opening in enumerate([*ordered_deals(variant), *list(solved(variant))[:6]]):
        for position in random_play(opening, 200, seed)[::25]:
            verdict, moves = solver.solve(position, 30_000)
            assert wins(position, moves) if verdict == "winnable" else moves == []
            verdicts.add(verdict)
    assert verdicts >= {"winnable", "unwinnable"}


@pytest.mark.parametrize(
    ("variant", "digest"),
    [
        ("rouge-forty", "a302a3a70456b8e3"),
        ("rouge-forty-open", "d897e94dbb2a47b0"),
        ("rouge-et-noir", "be55551e3e08a579"),
    ],
)
def test_deals_are_picked_and_won_just_as_release_1_0_0_did(variant, digest):
    """Its winnable deals are stored, and only the same search is sure to win them all again."""
    lines = {
        seed: solver.solve(deal(variant, seed=seed), QUICK_BUDGET).moves for seed in range(1, 41)
    }
    won = json.dumps({seed: line for seed, line in lines.items() if line})
    assert sha256(won.encode()).hexdigest()[:16] == digest


def test_varied_beams_leave_the_released_ones_their_whole_budget():
    assert DEFAULT_BUDGET - sum(beam.budget for beam in VARIED_BEAMS) > 12_050_000


def test_varied_beams_win_a_deal_that_plain_ones_do_not(monkeypatch):
    opening = deal(seed="t70")
    assert solver.solve(opening, 2_500_000).verdict == "winnable"
    monkeypatch.setattr("rouge_forty.solver.two_deck.search.VARIED_BEAMS", ())
    assert solver.solve(opening, 2_500_000).verdict == "unknown"
