import pytest

from rouge_forty.rules import IllegalMove, deal
from rouge_forty.rules.errors import GameOver, HistoryFull
from rouge_forty.rules.history import MAX_ENTRIES, Snapshot, advance
from tests.support.boards import board, listed
from tests.support.histories import replay
from tests.support.vectors import WIN_42

QUEEN_TO_ACE = "QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
RUN = f"KS {QUEEN_TO_ACE}"
BLACK_ACE_TO_KING = "AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS"


@pytest.mark.parametrize(
    ("piles", "move", "reason", "sentence"),
    [
        ({"t1": "3H", "t5": "JS"}, "t1-t5", "wrong_rank", "3H needs a black 4; t5 shows JS"),
        ({"t1": "3H", "t5": "4D"}, "t1-t5", "wrong_color", "3H needs a black 4; t5 shows 4D"),
        ({"t1": "5H 4S 3H", "t2": "5C"}, "t1-t2", "wrong_color", "4S needs a red 5; t2 shows 5C"),
        ({"t1": "KH", "t2": "AS"}, "t1-t2", "wrong_rank", "KH needs an empty pile; t2 shows AS"),
        (
            {"t1": "4S 3H", "t2": "QD"},
            "t1-t2",
            "wrong_rank",
            "t2 shows QD, which takes a black Jack; the run is 4S to 3H",
        ),
        ({"t1": "KS | QH"}, "t1-t2", "king_required", "only a King fills the empty t2, not QH"),
        ({"t1": "2H"}, "t1-a1", "ace_required", "only an Ace starts the empty a1, not 2H"),
        (
            {"t1": "AH", "b1": "AD"},
            "t1-b2",
            "color_taken",
            "b1 is red, so b2 needs a black Ace, not AH",
        ),
        ({"t1": "2S", "a1": "AD"}, "t1-a1", "wrong_color", "a1 needs a red 2, not 2S"),
        ({"t1": "3H", "a1": "AD"}, "t1-a1", "wrong_rank", "a1 needs a red 2, not 3H"),
        (
            {"t1": f"KS | {QUEEN_TO_ACE}"},
            "t1-c1",
            "incomplete_run",
            "c1 takes a whole face-up run, King to Ace, not the run QH to AS",
        ),
        ({"t1": RUN, "c1": RUN}, "t1-c1", "foundation_full", "c1 is already complete"),
        (
            {"t1": "AS", "a1": BLACK_ACE_TO_KING},
            "t1-a1",
            "foundation_full",
            "a1 is already complete",
        ),
        (
            {"a1": "AS"},
            "a1-b1",
            "between_foundations",
            "a foundation card can only go back to the tableau",
        ),
        ({"c1": RUN, "t1": "2H"}, "c1-t1", "not_a_source", "nothing comes back from Foundation C"),
        (
            {"stock": "KS |"},
            "stock-t1",
            "not_a_source",
            "cards leave the stock only by the move deal",
        ),
        ({"t1": "KS"}, "t1-stock", "not_a_target", "no card can be put on the stock"),
        ({"t1": "KS"}, "t1-t1", "same_pile", "t1 cannot move onto itself"),
        ({"t1": "KS"}, "t2-t1", "empty_source", "t2 is empty"),
        ({"t1": "KS"}, "deal", "stock_empty", "the stock is empty, and there is no redeal"),
    ],
)
def test_a_refusal_has_a_reason_and_a_sentence(piles, move, reason, sentence):
    position = board(**piles)
    with pytest.raises(IllegalMove) as refusal:
        position.play(move)
    assert (refusal.value.reason, str(refusal.value)) == (reason, sentence)
    assert move not in listed(position)


def test_a_whole_run_leaves_the_cards_beneath_it_and_any_color_may_lead_a_third():
    position = board(t1=f"4D | 9C {RUN}", c1=RUN, c2=RUN).play("t1-c3")
    assert (position.view()["t1"].cards, position.score) == (("9C",), 39)


def test_only_a_third_run_led_by_one_color_has_a_warning():
    red_run = RUN.translate(str.maketrans("SH", "HS"))
    tableau = {"t1": f"9C {RUN}", "t2": red_run, "t3": "KC", "a1": BLACK_ACE_TO_KING[:-3]}
    assert board(**tableau, c1=RUN, c2=red_run).warnings() == {}
    warnings = board(**tableau, c1=RUN, c3=RUN).warnings()
    assert set(warnings) == {"t1-c2", "t1-c4"}
    assert warnings["t1-c2"].startswith("a third run led by a black King")


def test_a_foundation_loses_its_color_with_its_ace():
    position = board(a1="AH", t1="2S", t2="AD").play("a1-t1")
    assert {"t2-a1", "t2-a2"} <= set(listed(position))


def test_kings_move_to_empty_piles_from_a_foundation_and_from_the_bottom_of_a_pile():
    assert {"a1-t2", "t1-t2"} <= set(listed(board(a1=BLACK_ACE_TO_KING, t1="KH QS")))


def test_a_game_is_not_stuck_when_its_only_move_splits_a_run():
    assert [(legal.move, legal.count) for legal in board(t1="9S 8H 7S", t2="8D").legal_moves()] == [
        ("t1-t2", 1)
    ]


def test_going_to_a_foundation_and_back_does_not_grow_the_score():
    history = replay(board(t1="2H AS"), ["t1-a1", "a1-t1"] * 20)
    assert {snapshot.position.score for snapshot in history[::2]} == {0}


@pytest.mark.parametrize(("variant", "short"), [("rouge-forty", 4), ("rouge-et-noir", 7)])
def test_the_short_last_deal_is_the_same_after_an_undo(variant, short):
    history = replay(deal(variant, seed="1"), ["deal"] * 7 + ["undo", "deal"])
    before, dealt, undone, again = (snapshot.position for snapshot in history[-4:])
    assert (undone, again) == (before, dealt)
    grown = [id for id, pile in dealt.view().items() if pile.cards != before.view()[id].cards]
    assert grown == [f"t{n}" for n in range(1, short + 1)]


@pytest.mark.parametrize(("last", "move"), [("KS", "t1-a1"), (RUN, "t1-c4")])
def test_the_last_card_or_run_wins(last, move):
    piles = dict.fromkeys(["a1", "a2", "b1", "b2"], BLACK_ACE_TO_KING)
    piles |= dict.fromkeys(["c1", "c2", "c3", "c4"], RUN)
    piles[move[3:]] = piles[move[3:]].removesuffix(last)
    won = replay(board(t1=last, **piles), [move])[-1]
    assert (won.status, won.legal_moves(), won.can_undo) == ("won", [], False)


def test_nothing_follows_a_win():
    with pytest.raises(GameOver) as refusal:
        replay(deal(seed="42"), [*WIN_42, "undo"])
    assert refusal.value.index == len(WIN_42)


def test_a_full_history_takes_only_resign():
    full = Snapshot(deal(seed="42"), version=MAX_ENTRIES, undo_to=0)
    assert not full.can_undo
    for move in ("deal", "undo"):
        with pytest.raises(HistoryFull):
            advance(full, [move], None)
    assert advance(full, ["resign"], None)[0].status == "resigned"
