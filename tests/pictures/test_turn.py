import random

import pytest

from rouge_forty.pictures import turn_text
from rouge_forty.rules import VARIANT_IDS, deal
from rouge_forty.rules.history import Snapshot, advance
from tests.support.boards import board
from tests.support.turns import read_turn

RUN = "KH QS JH TS 9H 8S 7H 6S 5H 4S 3H 2S AH"


def test_a_turn_in_full():
    position = board(
        "klondike", stock="2C 3C |", waste="9D AS", f1="AH 2H", t1="4C | QS JH", t2="KD"
    )
    assert turn_text(Snapshot(position, version=7, undo_to=6)).splitlines() == [
        "Klondike: playing, score 2/52, version 7",
        *("stock: 2 down", "waste: 9D AS", "f1: 2H", "f2: empty", "f3: empty", "f4: empty"),
        *("t1: 1 down QS JH", "t2: KD", *(f"t{n}: empty" for n in range(3, 8))),
        "Moves: waste-f2 AS, waste-f3 AS, waste-f4 AS, t1-t2 QS, "
        + "".join(f"t2-t{n} KD, " for n in range(3, 8))
        + "deal, undo",
    ]


@pytest.mark.parametrize("variant", VARIANT_IDS)
def test_it_has_every_pile_and_every_legal_move(variant):
    chance, now = random.Random(1), Snapshot(deal(variant, seed="42"))
    while now.version < 100 and (legal_moves := now.legal_moves()):
        turn, piles = read_turn(turn_text(now)), now.position.view()
        assert (turn.score, turn.version) == (now.position.score, now.version)
        assert turn.piles == {
            id: (face_down, [*cards[-1:]] if kind == "foundation" else [*cards])
            for id, kind, face_down, cards in piles.values()
        }
        assert [*turn.moves] == [each.move for each in legal_moves] + ["undo"] * now.can_undo
        legal = chance.choice(legal_moves)
        [now] = advance(now, [legal.move], None)
        if legal.target:
            assert turn.moves[legal.move] == now.position.view()[legal.target].cards[-legal.count]


def test_a_whole_run_and_a_fatal_move_are_marked():
    text = turn_text(Snapshot(board(c1=RUN, c2=RUN, t1=RUN)))
    assert "c1: KH..AH\n" in text
    assert "t1-c3 KH (loses the game), " in text


def test_a_finished_game_has_no_moves():
    assert turn_text(Snapshot(deal(seed="42"), status="resigned")).endswith("Moves: none\n")
