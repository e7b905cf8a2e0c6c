"""Everything that the rules say along seeded games, to compare one release with another.

It uses only what 2.0.0 had. To record that release, run this with its `service` on `PYTHONPATH`:
`python -m tests.rules.released 2 > tests/fixtures/rules-2.0.0.json`.
"""

import json
import random
import sys
from hashlib import sha256

from rouge_forty.rules import IllegalMove, deal
from rouge_forty.rules.finishing import find_finish
from rouge_forty.store.positions import encode_position
from tests.support.deals import three_runs_led_by_red_kings
from tests.support.vectors import WINS

RELEASED = ("rouge-forty", "rouge-forty-open", "rouge-et-noir", "klondike", "klondike-draw-3")
_MOVES_A_GAME = 150
_POSITIONS_A_REFUSAL_CHECK = 25


def digests(variant_id, games):
    """A digest of each thing that a program can see."""
    seen = {"places": [deal(variant_id, seed="1").variant.places]}
    for number, position in enumerate(_positions(variant_id, games)):
        legal = position.legal_moves()
        facts = {
            "stored": encode_position(position),
            "legal_moves": legal,
            "warnings": position.warnings(),
            "safe_moves": position.variant.safe_moves(position.piles, legal),
            "finish": find_finish(position),
        }
        if number % _POSITIONS_A_REFUSAL_CHECK == 0:
            facts["refusals"] = list(_refusals(position))
        for name, fact in facts.items():
            seen.setdefault(name, []).append(fact)
    return {name: sha256(repr(facts).encode()).hexdigest()[:16] for name, facts in seen.items()}


def _positions(variant_id, games):
    """Known lines, which reach what chance does not, and then games that lean towards progress."""
    lines = [
        (deal(variant_id, seed=win["seed"]), win["moves"].split())
        for win in WINS
        if win["variant"] == variant_id
    ]
    if variant_id == "rouge-forty-open":
        deck, moves = three_runs_led_by_red_kings()
        lines.append((deal(variant_id, deck=deck), [*moves, "t1-c1", "t4-c2", "t7-c3"]))
    for position, moves in lines:
        for move in moves:
            yield (position := position.play(move))
    for seed in range(games):
        chance, position = random.Random(seed), deal(variant_id, seed=seed)
        for _ in range(_MOVES_A_GAME):
            yield position
            if not (legal := position.legal_moves()):
                break
            scoring = [each for each in legal if position.play(each).score > position.score]
            choices = scoring if scoring and chance.random() < 0.8 else legal
            position = position.play(choices[int(chance.random() * len(choices))])


def _refusals(position):
    ids = position.variant.pile_ids
    for move in ["deal", *(f"{source}-{target}" for source in ids for target in ids)]:
        try:
            position.play(move)
        except IllegalMove as refusal:
            yield move, str(refusal.reason), str(refusal)


if __name__ == "__main__":
    games = int(sys.argv[1])
    recorded = {variant_id: digests(variant_id, games) for variant_id in RELEASED}
    print(json.dumps({"games": games, "digests": recorded}, indent=1))
