import pytest

from rouge_forty.rules import commitment, deal, shuffle
from tests.support.vectors import GAMES, POSITIONS, SHUFFLES, WINS, label


def after(vector, key):
    position = deal(vector["variant"], seed=vector["seed"])
    for move in vector[key].split():
        position = position.play(move)
    return position


def perft(position, depth):
    moves = position.legal_moves()
    if depth == 1:
        return len(moves)
    return sum(perft(position.play(legal.move), depth - 1) for legal in moves)


@pytest.mark.parametrize("vector", SHUFFLES, ids=lambda each: f"{each['seed']}:{each['decks']}")
def test_shuffle(vector):
    assert " ".join(shuffle(vector["seed"], vector["decks"])) == vector["deck"]


@pytest.mark.parametrize("vector", POSITIONS + GAMES, ids=label)
def test_position(vector):
    position = after(vector, "after")
    piles = [(id, [pile.face_down, " ".join(pile.cards)]) for id, pile in position.view().items()]
    assert piles == list(vector["piles"].items())
    assert {legal.move: legal.count for legal in position.legal_moves()} == vector["legal"]
    assert [perft(position, depth) for depth in range(1, len(vector["perft"]) + 1)] == vector[
        "perft"
    ]


@pytest.mark.parametrize("vector", WINS, ids=label)
def test_win(vector):
    position = after(vector, "moves")
    assert (position.is_won, position.score) == (True, 104)


def test_commitment_is_the_sha256_of_the_seed():
    assert commitment(42) == "73475cb40a568e8da8a045ced110137e159f890ac4da883b6b17dc651b3a8049"
