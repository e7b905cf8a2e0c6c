"""What must hold in every position, checked along seeded random games."""

import random
import re
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rouge_forty.rules import VARIANT_IDS, IllegalMove, deal
from rouge_forty.rules.effects import effects_between
from rouge_forty.rules.history import Snapshot, advance
from rouge_forty.store.positions import decode_position, encode_position
from tests.support.boards import listed
from tests.support.histories import replay
from tests.support.vectors import WINS


@st.composite
def games(draw, variant):
    """A random game's positions. Some start deep in a known win, where random play never gets."""
    seed, moves = str(draw(st.integers(1, 10**6))), []
    wins = [win for win in WINS if win["variant"] == variant]
    if wins and draw(st.booleans()):
        win = draw(st.sampled_from(wins))
        seed, moves = win["seed"], win["moves"].split()[: draw(st.integers(0, 130))]
    line = [deal(variant, seed=seed)]
    for move in moves:
        line.append(line[-1].play(move))
    chance = random.Random(draw(st.integers(0, 10**6)))
    for _ in range(draw(st.integers(1, 80))):
        if (legal := line[-1].legal_moves()) and not line[-1].is_won:
            moves.append(chance.choice(legal).move)
            line.append(line[-1].play(moves[-1]))
    return moves, line


def for_games(test):
    def check(variant, data):
        test(*data.draw(games(variant)))

    check = settings(max_examples=15)(given(data=st.data())(check))
    return pytest.mark.parametrize("variant", VARIANT_IDS)(check)


def hidden_count(position):
    return sum(pile.face_down for pile in position.view().values())


@for_games
def test_cards_are_conserved(moves, line):
    for position in line:
        cards = Counter(card for pile in position.piles for card in pile.face_down + pile.face_up)
        assert cards == Counter(position.variant.cards)


@pytest.mark.ci
@for_games
def test_a_move_is_accepted_exactly_when_listed_and_no_refusal_names_a_hidden_card(moves, line):
    for position in line[::-20]:
        legal, ids = listed(position), position.variant.pile_ids
        assert len(legal) == len(position.legal_moves())
        visible = {card for pile in position.view().values() for card in pile.cards}
        accepted, sentences = set(), []
        for move in ["deal", *(f"{source}-{target}" for source in ids for target in ids)]:
            try:
                accepted.add(position.judge(move))
                for count in range(1, 30) if move != "deal" else ():
                    with suppress(IllegalMove):
                        accepted.add(position.judge(f"{move}:{count}"))
            except IllegalMove as refusal:
                sentences.append(str(refusal))
        assert accepted == set(legal.values())
        assert set(re.findall(r"\b[2-9ATJQK][CDHS]\b", " ".join(sentences))) <= visible


@for_games
def test_a_listed_move_says_what_it_will_do(moves, line):
    for position in line[::-10]:
        for legal in position.legal_moves():
            played = position.play(legal.move)
            transfers = effects_between(position, played).transfers
            assert legal.count == sum(len(transfer.cards) for transfer in transfers)
            turns_up = hidden_count(played) < hidden_count(position)
            assert legal.reveals == (turns_up or legal.move == "deal")


@for_games
def test_undo_restores_each_earlier_position(moves, line):
    moves = moves[:-1] if line[-1].is_won else moves
    history = replay(line[0], moves + ["undo"] * len(moves))
    assert [each.position for each in history[len(moves) :]] == line[len(moves) :: -1]
    assert (history[-1].move_count, history[-1].undo_count) == (len(moves), len(moves))
    assert not history[-1].can_undo


@for_games
def test_a_record_replays_to_the_game_that_was_played_move_by_move(moves, line):
    chance, history = random.Random(len(moves)), [Snapshot(line[0])]
    for _ in range(80):
        options = [legal.move for legal in history[-1].legal_moves()]
        options += ["undo"] * 3 * history[-1].can_undo
        if options:
            history += advance(history[-1], [chance.choice(options)], history.__getitem__)
    assert replay(line[0], [each.move for each in history[1:]]) == history


@for_games
def test_a_position_survives_storage(moves, line):
    for position in line:
        text = encode_position(position)
        decoded = decode_position(position.variant_id, text)
        assert (decoded, encode_position(decoded)) == (position, text)
