"""Train the two-deck value network by self-play, and write it into the package.

    python training/network.py --games 130000 --resume

Games are shuffled here and never come from seeds, so every seed is fair to measure on.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from numba import njit

from rouge_forty.rules import deal as deal_position
from rouge_forty.rules.view import look
from rouge_forty.solver.compiled.jit import Array, Record, wide
from rouge_forty.solver.two_deck import moves
from rouge_forty.solver.two_deck.beam import NOT_WON, Beam, new_beam, spread, start
from rouge_forty.solver.two_deck.family import FACE, encode
from rouge_forty.solver.two_deck.features import FEATURES, describe
from rouge_forty.solver.two_deck.lookahead import reveal
from rouge_forty.solver.two_deck.network import (
    HEADS,
    UNITS,
    WEIGHTS_FILE,
    first_guess,
    head_row,
    respond,
)
from rouge_forty.solver.two_deck.node import COPIES, NO_PILE, PILES
from rouge_forty.solver.two_deck.shortlist import node_at, size

VARIANTS = ("rouge-forty", "rouge-et-noir", "rouge-forty", "rouge-forty-open")
GAMES_PER_ROUND = 100
GAMES_PER_REPORT = 10_000
REMEMBERED = 400_000
REPLAYS = 3
# How far a position's target looks past the next one's estimate, as in TD(lambda).
LAMBDA = 0.3
RATE, HEAD_RATE = 0.05, 0.025
FIRST_WEAR, RESUMED_WEAR = 100.0, 400.0
# Games are played, and the result is saved, with the mean of this many rounds' noisy weights.
AVERAGED_ROUNDS = 100

SAMPLE = np.dtype(
    [
        ("active", np.int16, (320,)),
        ("count", np.int32),
        ("head", np.int32),
        ("guess", np.float32),
        ("target", np.float32),
    ]
)
DECK = np.array([FACE[card] for card in FACE] * 2, np.int8)


@njit()
def chance(sample: Record, weights: Array, units: Array) -> float:
    correction = respond(sample.active[: sample.count], sample.head, weights, units)
    return float(1 / (1 + np.exp(-sample.guess - correction)))


@njit()
def lay_out(nodes: Array, deck: Array, unseen: Array) -> int:
    """Put new cards in an opening layout. Returns how many are left in the deck."""
    node, left = nodes[0], len(deck)
    unseen[:] = 0
    for face in deck:
        unseen[face] = COPIES
    for pile in range(PILES):
        showing, node.runs[pile] = node.tail[pile, -1], node.hidden[pile]
        for _ in range(showing):
            left -= 1
            moves.put(node, pile, wide(deck[left]))
            unseen[deck[left]] -= 1
    return left


@njit()
def play_game(
    beam: Beam,
    endgame: Beam,
    nodes: Array,
    deck: Array,
    samples: Array,
    played: int,
    weights: Array,
) -> tuple[int, bool]:
    """Play one game, adding a sample for each reveal. Returns the new total, and if it won."""
    node, notes, first = nodes[0], beam.notes[0], played
    left = lay_out(nodes, deck, notes.unseen)
    while left:
        start(beam, node)
        spread(beam, deck[:0])
        if not size(beam.exits):
            break
        nodes[0] = node_at(beam.exits, 0)
        describe(node, notes)
        sample = samples[played % len(samples)]
        sample.count, sample.head = min(notes.count, len(sample.active)), head_row(node)
        sample.active[:] = notes.active[: len(sample.active)]
        sample.guess = first_guess(node)
        played += 1
        shown = 1 if node.turning != NO_PILE else min(PILES, node.stock)
        reveal(node, notes.unseen, deck[left - shown : left][::-1])
        left -= shown

    start(endgame, node)
    won = not left and spread(endgame, deck[:0]) != NOT_WON
    target = 1.0 if won else 0.0
    for index in range(played - 1, first - 1, -1):
        sample = samples[index % len(samples)]
        sample.target = target
        target = LAMBDA * target + (1 - LAMBDA) * chance(sample, weights, beam.units)
    return played, won


@njit(fastmath=True)
def learn(samples: Array, order: Array, weights: Array, wear: Array) -> None:
    """Step by Adagrad on the cross-entropy. A row's `wear` slows it, so rare rows learn most."""
    units, change = np.empty(UNITS, np.float32), np.empty(UNITS, np.float32)
    for index in order:
        sample = samples[index]
        error = np.float32(sample.target - chance(sample, weights, units))
        head = weights[sample.head]
        wear[sample.head] += error * error
        step = np.float32(HEAD_RATE / np.sqrt(wear[sample.head]))
        for unit in range(len(units)):
            change[unit] = error * head[unit] * (units[unit] > 0)
            head[unit] += step * error * max(units[unit], 0)
        for row in sample.active[: sample.count]:
            wear[row] += error * error
            step, feature = np.float32(RATE / np.sqrt(wear[row])), weights[row]
            for unit in range(len(units)):
                feature[unit] += step * change[unit]


def layout(variant_id: str) -> Array:
    """Return a variant's opening node. Each pile's last tail holds its count of face-up cards."""
    position = deal_position(variant_id, seed="layout")
    nodes = encode(look(position.variant, position.piles))
    nodes["tail"][0, :, -1] = [size - hidden for size, hidden in position.variant.opening]
    return nodes


def first_weights(random: np.random.Generator, resume: bool) -> Array:
    """Return random weights, or else the packaged ones with any new units all but silent."""
    weights = random.normal(0, 0.02, (FEATURES + HEADS, UNITS)).astype(np.float32)
    weights[FEATURES:] = np.resize([0.25, -0.25], UNITS)
    if resume:
        packaged = np.load(WEIGHTS_FILE)
        weights[:FEATURES] /= 4
        weights[:, : packaged.shape[1]] = packaged
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=250_000)
    parser.add_argument("--width", type=int, default=4, help="of the beam that plays")
    parser.add_argument("--resume", action="store_true", help="from the packaged weights")
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args()

    random = np.random.default_rng(1 + options.resume)
    weights = first_weights(random, options.resume)
    average = weights.copy()
    wear = np.full(len(weights), RESUMED_WEAR if options.resume else FIRST_WEAR)
    beam = new_beam(options.width, 1, 4, 1 << 62, average)
    endgame = new_beam(4, 1, 16, 1 << 62, None)
    layouts = [layout(variant_id) for variant_id in VARIANTS]
    samples = np.zeros(REMEMBERED, SAMPLE)
    played, began = 0, time.process_time()
    results: dict[str, list[bool]] = {variant_id: [] for variant_id in VARIANTS}

    for games in range(GAMES_PER_ROUND, options.games + 1, GAMES_PER_ROUND):
        before = played
        for game in range(GAMES_PER_ROUND):
            nodes, deck = layouts[game % len(VARIANTS)].copy(), random.permutation(DECK)
            played, won = play_game(beam, endgame, nodes, deck, samples, played, average)
            results[VARIANTS[game % len(VARIANTS)]].append(won)
        order = random.integers(min(played, REMEMBERED), size=REPLAYS * (played - before))
        learn(samples, order, weights, wear)
        average += np.float32(1 / min(1 + games / 1000, AVERAGED_ROUNDS)) * (weights - average)
        if games % GAMES_PER_REPORT == 0 or games + GAMES_PER_ROUND > options.games:
            rates = ", ".join(f"{id} {np.mean(wins):.1%}" for id, wins in results.items())
            seconds = time.process_time() - began
            print(f"{games:,} games, {seconds:.0f} s: {rates}", flush=True)
            results = {variant_id: [] for variant_id in VARIANTS}
            np.save(options.output, average.astype(np.float16))


if __name__ == "__main__":
    main()
