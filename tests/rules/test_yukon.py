from tests.support.boards import board, counts, why_not


def test_any_face_up_card_moves_with_all_that_lies_on_it():
    position = board("yukon", t1="5C | 9H 2S 9D KC 4H", t2="TS", t3="7D")
    assert counts(position, "t1", "t2") == [("t1-t2", 5), ("t1-t2:3", 3)]
    assert position.play("t1-t2").view()["t1"].cards == ("5C",)
    assert position.play("t1-t2:3").view()["t2"].cards == ("TS", "9D", "KC", "4H")
    assert why_not(position, "t1-t2:4") == (
        "wrong_count: only 3 or 5 cards can go from t1 to t2, not 4"
    )
    assert why_not(position, "t1-t3") == (
        "wrong_rank: t3 shows 7D, which takes a black 6; the face-up cards are 9H 2S 9D KC 4H"
    )


def test_only_a_king_fills_an_empty_pile():
    position = board("yukon", t1="KH 2S KC 4H", t2="QD")
    assert counts(position, "t1", "t3") == [("t1-t3", 4), ("t1-t3:2", 2)]
    assert why_not(position, "t2-t3") == "king_required: only a King fills the empty t3, not QD"


def test_a_foundation_takes_only_a_top_card():
    position = board("yukon", t1="2H 9C", f1="AH")
    assert why_not(position, "t1-f1") == (
        "wrong_rank: f1 shows AH and needs the next card of that suit, not 9C"
    )
