from tests.support.boards import board, counts, why_not


def test_cards_build_down_in_suit_one_at_a_time():
    position = board("forty-thieves", t1="8S 7S", t2="9S", t3="8C", t4="8S")
    assert counts(position, "t1", "t4") == [("t1-t4", 1)]
    assert counts(position, "t1", "t5") == [("t1-t5", 1)]
    assert why_not(position, "t1-t2") == (
        "not_a_run: 8S cannot take the cards on it along: cards move one at a time"
    )
    assert why_not(position, "t1-t3") == "wrong_suit: 7S needs the 8 of the same suit; t3 shows 8C"


def test_the_stock_is_dealt_once_a_card_at_a_time():
    position = board("forty-thieves", stock="AH 5D |").play("deal").play("deal")
    assert position.view()["waste"].cards == ("5D", "AH")
    assert position.play("waste-f8").play("waste-t1").score == 1
    assert why_not(position, "deal") == "stock_empty: the stock is empty, and there is no redeal"
