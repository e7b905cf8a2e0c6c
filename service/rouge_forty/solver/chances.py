"""How often following hints wins from a position, judged on seen cards alone.

Each family rates a position on a scale of its own. A logistic curve for each variant, fitted to
played games by `training/chances.py`, turns that rating into a chance.
"""

import json
from functools import cache
from math import exp, log
from pathlib import Path

from rouge_forty.rules.catalog import VARIANTS
from rouge_forty.rules.view import Knowledge, remember
from rouge_forty.solver import families
from rouge_forty.solver.answers import hint
from rouge_forty.solver.fill_unseen import fill_unseen

CURVES_FILE = Path(__file__).with_name("chances.json")
_LOW_ODDS = -0.5


def chance(knowledge: Knowledge, reveal: str | None = None, *, careful: bool = False) -> float:
    """Estimate the chance of winning. With `reveal`, that move is made but its cards are unseen.

    To be `careful` takes several times as long, and is for telling two near choices apart.
    """
    if not count_unseen(knowledge):
        position = fill_unseen(knowledge)
        position = position.play(reveal) if reveal else position
        return float(position.is_won or bool(hint(remember(position.variant, position.piles))))
    rating = families.rating(knowledge.variant_id).estimate(knowledge, reveal, careful)
    if rating in (0, 1):
        return rating
    curve = zip(_curves()[knowledge.variant_id], curve_terms(knowledge, rating), strict=True)
    return 1 / (1 + exp(-sum(weight * term for weight, term in curve)))


def count_unseen(knowledge: Knowledge) -> int:
    return sum(pile.face_down for pile in knowledge.piles) - len(knowledge.stock or ())


def curve_terms(knowledge: Knowledge, rating: float) -> tuple[float, ...]:
    """Return what a curve weighs.

    A rating means less the more cards are still unseen, and the lowest ratings get a slope of their
    own, since hints often win where a brief search sees little hope.
    """
    odds = log(rating / (1 - rating))
    unseen = count_unseen(knowledge) / (52 * VARIANTS[knowledge.variant_id].decks)
    return 1, odds, unseen, odds * unseen, min(odds - _LOW_ODDS, 0)


@cache
def _curves() -> dict[str, list[float]]:
    curves: dict[str, list[float]] = json.loads(CURVES_FILE.read_bytes())
    return curves
