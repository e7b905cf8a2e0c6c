"""What an audit takes for the same choice, and that it looks at no unseen card."""

import random
from functools import cache, reduce
from itertools import permutations

import pytest

from benchmarks import audit_players as players
from rouge_forty.rules import Position, deal
from rouge_forty.rules.errors import IllegalMove
from rouge_forty.solver import audits
from rouge_forty.solver.audits import Agreement, hint_agreement

OPENING = deal("rouge-forty", seed="2")


@pytest.fixture(autouse=True)
def hints_found_once(monkeypatch):
    monkeypatch.setattr(audits, "hint", _hint)


_hint = cache(audits.hint)


def first_stretches(player, count=8):
    """A player's moves up to their first few new cards, a list for each."""
    position, stretches = OPENING, []
    for _ in range(count):
        start, moves = position, []
        while audits._unseen(position) == audits._unseen(start):
            moves += (more := player(position))
            position = reduce(Position.play, more, position)
        stretches.append(moves)
    return stretches


def in_another_order(position, moves):
    for order in permutations(moves[:-1][:5]):
        other = [*order, *moves[len(order) :]]
        try:
            ends = [reduce(Position.play, each, position) for each in (moves, other)]
        except IllegalMove:
            continue
        if other != moves and ends[0] == ends[1]:
            return other
    return moves


def test_another_order_idle_moves_and_undos_hide_nothing():
    stretches = first_stretches(players.hinted, 14)
    plain = [move for moves in stretches for move in moves]
    position, reordered, padded = OPENING, [], []
    for moves in stretches:
        reordered += in_another_order(position, moves)
        padded += ["deal", "undo"]
        for move in moves:
            padded += [*next(iter(players.idle_moves(position)), []), move]
            position = position.play(move)
    assert reordered != plain
    assert len(padded) > len(plain) + 2 * len(stretches)
    expected = hint_agreement(OPENING, plain)
    assert expected.agreed == expected.judged >= 4
    assert hint_agreement(OPENING, reordered) == hint_agreement(OPENING, padded) == expected


def test_asking_again_after_every_move_hides_nothing():
    stretches = first_stretches(lambda position: players.hinted(position)[:1], 14)
    assert stretches != first_stretches(players.hinted, 14)
    assert hint_agreement(OPENING, [move for moves in stretches for move in moves]).share == 1


def test_cards_that_were_never_seen_make_no_difference():
    moves = players.played_out(OPENING, players.bots_move)[:12]
    end = reduce(Position.play, moves, OPENING)
    unseen = [card for pile in end.piles for card in pile.face_down]
    random.Random(0).shuffle(unseen)
    piles = [
        was._replace(
            face_down=(*(unseen.pop() for _ in now.face_down), *was.face_down[len(now.face_down) :])
        )
        for was, now in zip(OPENING.piles, end.piles, strict=True)
    ]
    twin = Position(OPENING.variant_id, tuple(piles))
    assert twin != OPENING
    assert hint_agreement(twin, moves) == hint_agreement(OPENING, moves) != Agreement()


def test_looking_through_the_stock_first_is_no_sign_of_hints():
    opening = deal("klondike", seed="39")
    looking = ["deal"] * 20
    assert players.every_hint(opening, None)[:20] == looking
    assert not audits.follows_hints(hint_agreement(opening, looking))


@pytest.mark.parametrize(("agreed", "judged"), [(8, 8), (18, 20), (28, 34)])
def test_the_least_evidence_that_raises_the_flag(agreed, judged):
    assert audits.follows_hints(Agreement(agreed, judged))
    assert not audits.follows_hints(Agreement(agreed - 1, judged - (agreed == judged)))
