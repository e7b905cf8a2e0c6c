import pytest

from rouge_forty.rules import IllegalMove, deal
from rouge_forty.rules.view import remember
from tests.support.boards import board, listed
from tests.support.histories import replay


@pytest.mark.parametrize(
    ("piles", "move", "reason"),
    [
        ({"f1": "AH", "waste": "2D"}, "waste-f1", "wrong_suit"),
        ({"f1": "AH", "waste": "3H"}, "waste-f1", "wrong_rank"),
        ({"waste": "2H"}, "waste-f1", "ace_required"),
        ({"waste": "9S 8H", "t1": "TD"}, "waste-t1", "wrong_rank"),
        ({"t1": "9S"}, "t1-waste", "not_a_target"),
        ({"f1": "AH"}, "f1-f2", "between_foundations"),
        ({"t1": "9S"}, "deal", "stock_empty"),
    ],
)
def test_refusals(piles, move, reason):
    position = board("klondike", **piles)
    with pytest.raises(IllegalMove) as refusal:
        position.play(move)
    assert refusal.value.reason == reason
    assert move not in listed(position)


def test_the_third_card_drawn_is_on_top():
    position = board("klondike-draw-3", stock="5C 4C 3C 2C |").play("deal")
    assert position.view()["waste"].cards == ("2C", "3C", "4C")


def test_drawing_the_last_card_again_after_an_undo_keeps_the_order():
    start = board("klondike-draw-3", stock="5C |", waste="2C 3C 4C")
    assert listed(start)["deal"].count == 1
    _, drawn, undone, again = (each.position for each in replay(start, ["deal", "undo", "deal"]))
    assert (undone, again) == (start, drawn)
    assert drawn.view()["waste"].cards == ("2C", "3C", "4C", "5C")


def test_a_redeal_restores_the_first_order_and_makes_the_stock_known():
    start = position = deal("klondike-draw-3", seed="42")
    for _ in range(8):
        assert remember(position.variant, position.piles).stock is None
        position = position.play("deal")
    assert listed(position)["deal"].count == 24
    position = position.play("deal")
    assert position.view() == start.view()
    assert remember(position.variant, position.piles).stock == start.piles[0].face_down
