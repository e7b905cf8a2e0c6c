"""A program that prints how many lists of legal moves a second of CPU time gives in a variant.

It uses only the public library, so that it measures whichever release is on `PYTHONPATH`.
"""

import sys
import time

from rouge_forty.rules import deal
from tests.support.vectors import WINS

_LISTS = 20_000


def lists_a_second(variant: str) -> float:
    """Measure on the middle half of the variant's known wins."""
    positions = []
    for win in (each for each in WINS if each["variant"] == variant):
        position, moves = deal(variant, seed=win["seed"]), win["moves"].split()
        line = [position := position.play(move) for move in moves]
        positions += line[len(line) // 4 : 3 * len(line) // 4]
    positions[0].legal_moves()  # The first list builds the variant's tables.
    many = positions * (_LISTS // len(positions) + 1)
    began = time.process_time()
    for position in many:
        position.legal_moves()
    return len(many) / (time.process_time() - began)


if __name__ == "__main__":
    print(lists_a_second(sys.argv[1]))
