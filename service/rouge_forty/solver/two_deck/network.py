"""The value network: the odds that hints go on to win, from a position about to reveal.

Its weights are learned from self-play by `training/network.py`.
"""

from functools import cache
from pathlib import Path

import numpy as np

from rouge_forty.solver.compiled.jit import Array, Record, inlined
from rouge_forty.solver.two_deck.features import FEATURES, deals_left, describe
from rouge_forty.solver.two_deck.node import NO_PILE
from rouge_forty.solver.two_deck.untidiness import untidiness

UNITS = 64
# Each stage of the game reads the units in its own way, before a deal and before a card turns up.
HEADS = 16
_TYPICAL_UNTIDINESS = 2500
_UNTIDINESS_PER_LOG_ODDS = 400
WEIGHTS_FILE = Path(__file__).with_name("network.npy")


@cache
def load_weights() -> Array:
    """Read the weights: one row for each feature, then one for each head."""
    weights: Array = np.load(WEIGHTS_FILE).astype(np.float32)
    if weights.shape != (FEATURES + HEADS, UNITS):
        raise ValueError(f"{WEIGHTS_FILE} was trained on other features")
    return weights


@inlined
def head_row(node: Record) -> int:
    turning = node.turning != NO_PILE or not node.stock
    return FEATURES + 2 * min(deals_left(node), HEADS // 2 - 1) + turning


@inlined
def log_odds(node: Record, notes: Record, weights: Array, units: Array) -> float:
    describe(node, notes)
    active = notes.active[: notes.count]
    return first_guess(node) + respond(active, head_row(node), weights, units)


@inlined
def first_guess(node: Record) -> float:
    """Estimate the log-odds by rule of thumb. The network learns only a correction to this."""
    return (_TYPICAL_UNTIDINESS - untidiness(node)) / _UNTIDINESS_PER_LOG_ODDS


@inlined
def respond(active: Array, head: int, weights: Array, units: Array) -> float:
    """Compute the network's output for some features. Leaves each unit's input in `units`."""
    for unit in range(len(units)):
        units[unit] = 0
    # Four rows at a time, since storing the sums costs more than adding.
    whole = len(active) & ~3
    for index in range(0, whole, 4):
        a, b = weights[active[index]], weights[active[index + 1]]
        c, d = weights[active[index + 2]], weights[active[index + 3]]
        for unit in range(len(units)):
            units[unit] += (a[unit] + b[unit]) + (c[unit] + d[unit])
    for index in range(whole, len(active)):
        row = weights[active[index]]
        for unit in range(len(units)):
            units[unit] += row[unit]
    total = np.float32(0)
    for unit in range(len(units)):
        total += max(units[unit], np.float32(0)) * weights[head, unit]
    return float(total)
