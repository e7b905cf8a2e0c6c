"""Reading `turn.txt` as its guide says to, and a Klondike player who reads nothing else."""

import re
from typing import NamedTuple

# A deal that `choose` wins.
EASY_SEED = "13"


class Turn(NamedTuple):
    status: str
    score: int
    version: int
    # How many cards lie face down, and those shown, by the pile's id.
    piles: dict
    # The card that each move takes, or None.
    moves: dict


def read_turn(text):
    status, score, version = re.search(r": (\w+), score (\d+)/\d+, version (\d+)\n", text).groups()
    piles = {
        pile_id: (int(down or 0), re.findall(r"[A2-9TJQK][CDHS]", cards))
        for pile_id, down, cards in re.findall(r"^([a-z\d]+): (?:(\d+) down)?(.*)", text, re.M)
    }
    listed = [each.split() for each in text.partition("Moves: ")[2].split(",")]
    moves = {move: card[0] if card else None for move, *card in listed if move != "none"}
    return Turn(status, int(score), int(version), piles, moves)


def choose(turn):
    """Turn up a card, or else send one home, or else play the waste's, or else deal."""

    def worth(move):
        source, _, target = move.partition("-")
        if not target or source[0] == "f":
            return int(move == "deal")
        face_down, cards = turn.piles[source]
        if face_down and cards[0] == turn.moves[move]:
            return 4 + face_down
        return 3 if target[0] == "f" else 2 * (source == "waste")

    assert turn.version < 300, "it is going in circles"
    return max(turn.moves, key=worth)
