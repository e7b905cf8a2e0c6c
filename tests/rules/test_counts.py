"""The count in a move: as it is written, judged and kept."""

import pytest

from rouge_forty.rules import MalformedInput, deal
from rouge_forty.rules.catalog import ALL_PILE_IDS
from rouge_forty.rules.move_notation import parse_move, split_moves
from tests.support.boards import board, why_not
from tests.support.histories import replay

TABLE = board("spider", t1="8S 7S 6S")


@pytest.mark.parametrize(
    "text", ["t1-t2:2", "T1 T2:2", "t1t2:2", "t1 to t2: 2", "t1 \u2192 t2 : 02", "t1-t2\uff1a2."]
)
def test_a_count_is_read_alone_and_in_a_numbered_list(text):
    assert parse_move(text, ALL_PILE_IDS) == "t1-t2:2"
    listed = split_moves(f"1: {text} 2: t1-cell1\n3: {text}")
    assert [parse_move(each, ALL_PILE_IDS) for each in listed] == ["t1-t2:2", "t1-cell1", "t1-t2:2"]


@pytest.mark.parametrize(
    "text", ["t1-t2:0", "t1-t2:", "t1-t2:-1", "t1-t2:two", "t1-t2 x2", "t1-t2(2)", "t1-t2:1000"]
)
def test_a_miswritten_count_is_refused_with_its_form(text):
    with pytest.raises(MalformedInput, match="like t8-t5:2"):
        TABLE.play(text)


def test_a_count_that_cannot_go_is_refused_with_those_that_can():
    assert why_not(TABLE, "t1-t2:4") == (
        "wrong_count: only 1, 2 or 3 cards can go from t1 to t2, not 4"
    )
    assert why_not(deal(seed="42"), "t8-t5:2").startswith("wrong_count: only 1 card")


def test_the_history_holds_a_move_as_it_was_listed_and_redoes_it_in_either_form():
    history = replay(TABLE, ["t1-t2:3", "t2-t3:2", "undo", "undo", "t1-t2:3", "t2-t3:2"])
    assert [(each.move, each.redo_move) for each in history[1:]] == [
        *(("t1-t2", None), ("t2-t3:2", None), ("undo", "t2-t3:2")),
        *(("undo", "t1-t2"), ("t1-t2", "t2-t3:2"), ("t2-t3:2", None)),
    ]
