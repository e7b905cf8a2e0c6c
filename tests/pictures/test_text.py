import unicodedata

import pytest

from rouge_forty.pictures import board_text
from rouge_forty.rules import VARIANT_IDS, deal
from tests.support.boards import board
from tests.support.deals import first_move
from tests.support.pictures import LONG_PILE, board_of


def test_two_decks():
    position = board(
        stock="2C 3C 4C |", a2="AH 2D", t1="5C 6C | KS QH", t2="9D", t10="7C | TH 2S AS"
    )
    drawn = board_text(board_of(position, move_count=1, version=2, player_name="Zoë"))
    assert drawn.split("\n") == [
        "Rouge Forty: playing, score 2/104, 1 move, version 2",
        "Player: Zoë",
        "",
        "stock         a1     a2     b1     b2     c1     c2     c3     c4",
        "##            [A]    2D     [A]    [A]    [K]    [K]    [K]    [K]",
        "(3)",
        "",
        "t1     t2     t3     t4     t5     t6     t7     t8     t9     t10",
        "##     9D     [K]    [K]    [K]    [K]    [K]    [K]    [K]    ##",
        "##                                                             TH",
        "KS                                                             2S",
        "QH                                                             AS",
        "",
    ]


def test_a_finished_run_shows_both_its_ends():
    position = board(a1="AD", c1="KD QS JD TS 9D 8S 7D 6S 5D 4S 3D 2S AD")
    assert board_text(board_of(position)).splitlines()[3].split()[2:8] == (
        ["AD", "[A]", "[A]", "[A]", "KD-AD", "[K]"]
    )


@pytest.mark.parametrize(
    ("variant", "top_cards"),
    [("klondike", "[ ]    QD            AS"), ("klondike-draw-3", "[ ]    TH 9S QD      AS")],
)
def test_a_waste_fans_as_its_variant_says(variant, top_cards):
    lines = board_text(board_of(board(variant, waste="2C TH 9S QD", f1="AS"))).splitlines()
    assert lines[2:5] == [
        "stock  waste         f1     f2     f3     f4",
        f"{top_cards}     [A]    [A]    [A]",
        "       (4)",
    ]


def test_a_long_pile_shows_every_card():
    lines = board_text(board_of(board(t1=LONG_PILE))).splitlines()
    assert [line[:2] for line in lines[-25:]] == ["##"] * 3 + LONG_PILE.split()[4:]


@pytest.mark.parametrize("variant", VARIANT_IDS)
def test_every_pile_is_named_within_80_columns(variant):
    position = deal(variant, seed="42").play(first_move(variant))
    widest = {"status": "resigned", "score": 104, "move_count": 10_000, "version": 10_001}
    drawn = board_text(board_of(position, player_name="山" * 32, **widest))
    assert set(position.view()) <= set(drawn.split())
    for line in drawn.splitlines():
        assert sum(1 + (unicodedata.east_asian_width(each) == "W") for each in line) <= 80


def test_a_name_cannot_command_a_terminal():
    drawn = board_text(board_of(board(), player_name="a\x1b[2J\r\n\x9b\u202e\ud83db"))
    assert drawn.splitlines()[1] == "Player: a\ufffd[2J" + "\ufffd" * 5 + "b"
