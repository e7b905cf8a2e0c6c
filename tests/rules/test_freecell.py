import pytest

from rouge_forty.rules import MalformedInput, deal, shuffle
from rouge_forty.rules.catalog import VARIANTS
from tests.support.boards import board, counts, why_not

FREECELL = VARIANTS["freecell"]
RUN = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"


def with_room(cells, piles, **given):
    """A table with so many empty cells, and so many empty piles besides t1 and t2."""
    full = [f"cell{n}" for n in range(cells + 1, 5)] + [f"t{n}" for n in range(piles + 3, 9)]
    return board("freecell", **dict.fromkeys(full, "KD"), **given)


@pytest.mark.parametrize(
    ("cells", "piles", "limit"), [(0, 0, 1), (4, 0, 5), (0, 1, 2), (2, 1, 6), (0, 3, 8), (2, 2, 12)]
)
def test_a_run_moves_as_far_as_there_is_room(cells, piles, limit):
    # The target is not among the empty piles.
    to_empty = with_room(cells, piles, t1=RUN)
    assert [count for _, count in counts(to_empty, "t1", "t2")] == [*range(limit, 0, -1)]
    assert f"only {limit} can move to t2" in why_not(to_empty, f"t1-t2:{limit + 1}")

    fits = with_room(cells, piles, t1=RUN, t2=RUN.split()[-limit - 1])
    assert counts(fits, "t1", "t2") == [("t1-t2", limit)]


def test_a_run_that_is_too_long_is_refused_with_the_limit_and_its_rule():
    assert why_not(with_room(1, 1, t1=RUN, t2="6D"), "t1-t2") == (
        "run_too_long: the run has 5 cards, and only 4 can move to t2: one more than there are "
        "empty cells, doubled for each other empty pile"
    )


def test_a_cell_holds_one_card_which_may_go_anywhere():
    position = board("freecell", cell1="2H", f1="AH", t1="4D 3S")
    assert [each.target for each in position.legal_moves() if each.source == "cell1"] == [
        *("f1", *(f"t{n}" for n in range(1, 9)), "cell2", "cell3", "cell4")
    ]
    assert {move: why_not(position, move) for move in ("t1-cell1", "t1-cell2:2", "f1-t2")} == {
        "t1-cell1": "cell_full: a cell holds one card, and cell1 has 2H",
        "t1-cell2:2": "wrong_count: only 1 card can go from t1 to cell2, not 2",
        "f1-t2": "not_a_source: nothing comes back from a foundation in this game",
    }
    assert why_not(position, "deal") == "stock_empty: FreeCell has no stock, and so no deal"


@pytest.mark.parametrize(
    ("number", "first_row"),
    [
        (1, "JD 2D 9H JC 5D 7H 7C 5H"),
        (617, "7D AD 5C 3S 5S 8C 2D AH"),
        (11982, "AH AS 4H AC 2D 6S TS JS"),
    ],
)
def test_a_number_gives_the_deal_that_players_know(number, first_row):
    piles = deal("freecell", seed=number).view()
    assert " ".join(piles[f"t{n}"].cards[0] for n in range(1, 9)) == first_row


@pytest.mark.parametrize("seed", [617, "#617", "0617", " # 617 ", "\uff16\uff11\uff17"])
def test_only_freecell_reads_a_number_however_it_is_written(seed):
    assert FREECELL.parse_seed(seed) == "617"
    assert deal("freecell", seed=seed) == deal("freecell", seed="617")
    assert VARIANTS["yukon"].parse_seed(seed) == str(seed).strip()


@pytest.mark.parametrize(
    "seed", [0, "#0", -1, 2**31, "9999999999", "11,982", "11 982", "11.982", "11\u202f982", "+5"]
)
def test_any_other_short_number_is_refused(seed):
    with pytest.raises(MalformedInput, match="run from 1 to 2147483647"):
        deal("freecell", seed=seed)


def test_the_last_number_is_a_deal_and_other_text_is_shuffled_as_usual():
    assert FREECELL.shuffle(2**31 - 1) != shuffle(2**31 - 1, 1)
    for seed in ("game 617", "2027-01-31", "1e3", "12345678901", "1" * 32):
        assert (FREECELL.parse_seed(seed), FREECELL.shuffle(seed)) == (seed, shuffle(seed, 1))


@pytest.mark.parametrize("move", ["3a", "3h", "32", "3a 32", "a3", "26v2"])
def test_a_solution_in_other_programs_notation_is_refused_with_our_form(move):
    with pytest.raises(MalformedInput, match=r"leaves out the automatic moves.*t3-cell1"):
        deal("freecell", seed=1).play(move)
