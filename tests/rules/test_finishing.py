import random
from functools import reduce

import pytest

from rouge_forty.rules import Position, deal
from rouge_forty.rules.cards import DECK, RANK
from rouge_forty.rules.finishing import find_finish
from rouge_forty.rules.piles import Pile
from tests.support.boards import board
from tests.support.deals import easy_win
from tests.support.vectors import NEW_VARIANTS, WINS, label

RED_RUN = "KH QS JH TS 9H 8S 7H 6S 5H 4S 3H 2S AH"
BLACK_RUN = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"


def suit(letter, top=13):
    return " ".join(card for card in DECK if card[1] == letter and RANK[card] <= top)


def wins(position, line):
    return reduce(Position.play, line, position).is_won


def with_seen_stock(variant, cards, top):
    table = board(variant, **{f"f{n}": suit(letter, top) for n, letter in enumerate("CDHS", 1)})
    return Position(variant, (Pile(tuple(cards), seen=True), *table.piles[1:]))


@pytest.mark.parametrize("win", WINS, ids=label)
def test_the_last_stretch_of_a_win_is_found_as_soon_as_it_only_sends_cards_home(win):
    position, moves = deal(win["variant"], seed=win["seed"]), win["moves"].split()
    for number, move in enumerate(moves):
        line = find_finish(position)
        if any(pile.face_down for pile in position.piles):
            assert line is None
        elif all(each.partition("-")[2][0] in "abc" for each in moves[number:]):
            assert line is not None
        assert line is None or wins(position, line)
        position = position.play(move)


@pytest.mark.parametrize("variant", NEW_VARIANTS)
def test_each_game_finishes_once_only_cards_to_send_home_are_left(variant):
    deck, moves = easy_win(variant)
    opening = deal(variant, deck=deck)
    assert (find_finish(opening) is not None) == (variant == "freecell")
    position = reduce(Position.play, moves[: -1 if opening.variant.has_stock else -5], opening)
    assert wins(position, find_finish(position))


def test_forty_thieves_finishes_with_the_twin_that_frees_the_rest():
    done = {f"f{n}": suit(letter) for n, letter in enumerate("CCDDHH", 1)}
    position = board(
        "forty-thieves", t1="KS QS", t2="JS KS QS", f7=suit("S", 11), f8=suit("S", 10), **done
    )
    assert find_finish(position)[0] == "t2-f7"


def test_a_whole_run_is_taken_apart_when_foundation_c_does_not_need_it():
    done = {"c1": RED_RUN, "c2": RED_RUN, "c3": BLACK_RUN, "a1": suit("D"), "a2": suit("C")}
    position = board(t1=RED_RUN, t2=BLACK_RUN, t3=BLACK_RUN, **done)
    line = find_finish(position)
    assert wins(position, line)
    assert len(line) == 27


def test_a_stock_that_is_drawn_singly_always_finishes_and_an_unseen_one_never():
    for seed in range(20):
        cards = random.Random(seed).sample([card for card in DECK if RANK[card] > 7], 24)
        position = with_seen_stock("klondike", cards, 7)
        assert wins(position, find_finish(position))
        assert find_finish(Position("klondike", (Pile(tuple(cards)), *position.piles[1:]))) is None


def test_drawing_three_finds_a_finish_exactly_when_there_is_one():
    def can_finish(position, visited):
        if position.is_won or position in visited:
            return position.is_won
        visited.add(position)
        moves = [each for each in position.legal_moves() if (each.target or "f")[0] == "f"]
        return any(can_finish(position.play(each), visited) for each in moves)

    found = []
    for seed in range(60):
        cards = random.Random(seed).sample([card for card in DECK if RANK[card] > 10], 12)
        position = with_seen_stock("klondike-draw-3", cards, 10)
        found.append(line := find_finish(position))
        assert (line is not None and wins(position, line)) == can_finish(position, set())
    assert 5 < found.count(None) < 55
