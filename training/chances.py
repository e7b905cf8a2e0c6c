"""Fit the curves that turn a family's ratings into chances, and write them into the package.

    python training/chances.py --games 300 klondike

Variants that are named together share one curve. Games are shuffled here and never come from
seeds, so every seed is fair to measure on.
"""

import argparse
import json
from random import Random
from typing import TypeAlias

import numpy as np

from rouge_forty import solver
from rouge_forty.rules import deal
from rouge_forty.rules.cards import DECK
from rouge_forty.rules.catalog import VARIANTS
from rouge_forty.rules.view import Knowledge
from rouge_forty.solver import families
from rouge_forty.solver.chances import CURVES_FILE, count_unseen, curve_terms
from rouge_forty.solver.playout import follow_hints

# A game's positions share one outcome, so rating every one would add little.
RATED_SHARE = 0.4
# The fit is drawn towards taking a rating as it is, as strongly as by a few games.
AS_RATED, PULL = np.array([0.0, 1, 0, 0, 0]), 2.0
GAMES_PER_REPORT = 20

# The terms of some of a game's positions, and whether it was won.
Game: TypeAlias = tuple[list[tuple[float, ...]], bool]


def play(variant_id: str, random: Random) -> Game:
    """Follow hints through a new deal, rating some positions on the way."""

    def rate_and_hint(knowledge: Knowledge) -> list[str]:
        if count_unseen(knowledge) and random.random() < RATED_SHARE:
            rating = families.rating(variant_id).estimate(knowledge, None, False)
            if 0 < rating < 1:
                terms.append(curve_terms(knowledge, rating))
        return solver.hint(knowledge)

    terms: list[tuple[float, ...]] = []
    cards = DECK * VARIANTS[variant_id].decks
    end = follow_hints(deal(variant_id, deck=random.sample(cards, len(cards))), rate_and_hint)
    return terms, end.is_won


def fit(games: list[Game]) -> list[float]:
    """Fit a logistic curve by Newton's method."""
    terms = np.array([each for rated, _ in games for each in rated])
    wins = np.array([won for rated, won in games for _ in rated])
    curve, pull = np.zeros(len(AS_RATED)), PULL * np.eye(len(AS_RATED))
    for _ in range(30):
        chances = 1 / (1 + np.exp(-terms @ curve))
        slope = terms.T @ (wins - chances) + pull @ (AS_RATED - curve)
        curve += np.linalg.solve((terms.T * chances * (1 - chances)) @ terms + pull, slope)
    return [round(float(weight), 3) for weight in curve]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="+", choices=VARIANTS)
    parser.add_argument("--games", type=int, default=300)
    options = parser.parse_args()

    random, games = Random(1), []
    for number in range(1, options.games + 1):
        games.append(play(options.variants[number % len(options.variants)], random))
        if number % GAMES_PER_REPORT == 0 or number == options.games:
            curve = fit(games)
            print(f"{number} games, {sum(won for _, won in games)} won: {curve}", flush=True)
            curves = json.loads(CURVES_FILE.read_bytes()) | dict.fromkeys(options.variants, curve)
            CURVES_FILE.write_text(json.dumps(curves, indent=2) + "\n")


if __name__ == "__main__":
    main()
