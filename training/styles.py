"""Tune a style of the general search, and write it into the package.

    python training/styles.py playing spider-2-suits spider --seconds 120

Each deal is played twice, with the weights nudged in opposite directions, and they move towards the
side that did better. Deals are shuffled here and never come from seeds.
"""

import argparse
import json
import re
import time
from collections.abc import Callable
from itertools import cycle
from math import log
from typing import TypeAlias

import numpy as np

from rouge_forty.rules import deal
from rouge_forty.rules.catalog import VARIANTS
from rouge_forty.rules.description import Description
from rouge_forty.solver.compiled.jit import Array
from rouge_forty.solver.general.family import encode
from rouge_forty.solver.general.games import STYLES_FILE, game_of, layout_of, style_from, styles_of
from rouge_forty.solver.general.moves import NO_MOVE
from rouge_forty.solver.general.node import FACE_DOWN, FOUNDATION, UNSEEN
from rouge_forty.solver.general.search import GAVE_UP, WON, explore, line_to, new_search
from rouge_forty.solver.general.style import LIES, SETTINGS, STYLE, TERMS
from rouge_forty.solver.general.trials import ENDING_ROOM, WIN, play_out

# How far each weight is nudged. The noise is left alone, and so sets the scale.
TERM_NUDGES = (30, 4, 40, 20, 25, 25, 10, 30, 3, 30, 8, 8, 4, 30, 30, 3, 0)
SETTING_NUDGES = (70, 70, 60, 40, 30, 4, 8, 15, 8, 2, 0.6, 0, 5, 0, 0)
NUDGES = np.array([*TERM_NUDGES * len(LIES), *SETTING_NUDGES])
_LEAST_SETTINGS = (*[-1000] * 5, 0, 0, 0, 0, 0, 1, 1, 3, 0, 0)
LEAST = np.array([-1000] * len(TERMS) * len(LIES) + list(_LEAST_SETTINGS))
# The result is the mean of the weights over this last part of the time.
AVERAGED = 0.4

# Plays a shuffled deck with some weights. Returns its merit, and whether it was won.
Judge: TypeAlias = Callable[[Array, Array], tuple[float, bool]]


def judge_of(variant_id: str, purpose: str, room: int | None, brevity: float) -> Judge:
    game, opening = game_of(VARIANTS[variant_id].description), deal(variant_id, seed="1")
    nodes, blank = encode(opening), encode(opening, as_seen=True)
    size = len(opening.variant.cards)
    cards, flags = np.divmod(nodes["cards"][0, :size], FACE_DOWN)[::-1]
    is_unseen = blank["cards"][0, :size] % FACE_DOWN == UNSEEN
    homes = np.flatnonzero(game.tables["kind"][0] == FOUNDATION)
    room = room or game.trials.room
    style, costs = game.solving.copy(), np.empty(1, np.int64)
    search = new_search(
        game.tables, style, nodes, room * (ENDING_ROOM if purpose == "playing" else 1)
    )

    def progress(reached: Array) -> float:
        """Rate the best of some positions from 0 to 1, by what no style has a say in."""
        held, ends = reached["cards"][:, :size], reached["ends"].astype(int)
        home = ends[:, homes[-1] + 1] - ends[:, homes[0]]
        if game.tables["fewest"][0, homes[0]] > 1:
            home = (held[:, 1:] + 1 == held[:, :-1]).sum(axis=1)
        return float((home - (held >= FACE_DOWN).sum(axis=1)).max()) / size

    def solve(order: Array, weights: Array) -> tuple[float, bool]:
        style.view(np.int32)[:] = weights
        search.nodes["cards"][0, :size] = cards[order] + FACE_DOWN * flags
        search.nodes["ends"][0], search.state["budget"] = nodes["ends"][0], 1 << 40
        search.trail["move"][::16] = NO_MOVE
        if (outcome := explore(search, room)) != GAVE_UP:
            looked_at = (1 << 40) - int(search.state["budget"][0])
            moves = len(line_to(search, 0)) if outcome == WON else size
            speed = log(room / (looked_at + room / 200)) / 4
            return 1.5 + speed - brevity * moves / size, outcome == WON
        return progress(search.nodes[::16][search.trail["move"][::16] != NO_MOVE]), False

    def play(order: Array, weights: Array) -> tuple[float, bool]:
        style.view(np.int32)[:] = weights
        blank["cards"][0, :size] = np.where(is_unseen, UNSEEN, cards[order]) + FACE_DOWN * flags
        play_out(search, blank, NO_MOVE, cards[order][is_unseen][np.newaxis], room, 0, costs)
        return (1.5, True) if costs[0] == WIN else (progress(search.nodes[:1]), False)

    return solve if purpose == "solving" else play


def nudges_for(description: Description) -> Array:
    """Leave out the ways in which no card of this game can lie, whose weights would only drift."""
    kinds = {group.kind for group in description.groups}
    occurs = {lie: lie in kinds for lie in ("cell", "waste")} | {
        "hidden": any(description.face_down)
    }
    rows = np.repeat([occurs.get(lie, True) for lie in LIES], len(TERMS))
    return np.array(NUDGES * [*rows, *[True] * len(SETTINGS)])


def tune(
    weights: Array, nudges: Array, judges: list[Judge], size: int, seconds: float, pace: float
) -> Array:
    random, began = np.random.default_rng(int(abs(weights).sum())), time.process_time()
    spread, kept, results = 0.3, [], []
    for judge in cycle(judges):
        if (elapsed := (time.process_time() - began) / seconds) > 1:
            break
        order, signs = random.permutation(size), random.choice((-1, 1), len(weights))
        up, down = (
            judge(order, np.maximum(weights + side * signs * nudges, LEAST).round())
            for side in (1, -1)
        )
        spread += ((up[0] - down[0]) ** 2 - spread) / 100
        change = pace * (1 - 0.7 * elapsed) * (up[0] - down[0]) / spread**0.5
        weights = np.maximum(weights + change * signs * nudges, LEAST)
        results += [up, down]
        if elapsed > 1 - AVERAGED:
            kept.append(weights)
    for part in np.array_split(np.array(results), 5):
        print(f"{len(part)} games: merit {part[:, 0].mean():.3f}, won {part[:, 1].mean():.1%}")
    return np.array(np.mean(kept, axis=0).round(), np.int32)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("purpose", choices=("solving", "playing"))
    parser.add_argument("variants", nargs="+", choices=VARIANTS)
    parser.add_argument("--seconds", type=float, default=60, help="of CPU")
    parser.add_argument("--room", type=int, help="of each search; a trial's unless given")
    parser.add_argument("--pace", type=float, default=0.03)
    parser.add_argument("--brevity", type=float, default=0.1, help="how much short wins count")
    parser.add_argument("--own", action="store_true", help="for the first game, not its layout")
    options = parser.parse_args()

    variant = VARIANTS[options.variants[0]]
    start = style_from(styles_of(variant.description)[options.purpose])
    judges = [
        judge_of(each, options.purpose, options.room, options.brevity) for each in options.variants
    ]
    weights = tune(
        start.view(np.int32),
        nudges_for(variant.description),
        judges,
        len(variant.cards),
        options.seconds,
        options.pace,
    )
    rows, *settings = weights.view(STYLE)[0].item()
    styles = json.loads(STYLES_FILE.read_bytes())
    owner = variant.id if options.own else layout_of(variant.description)
    styles.setdefault(owner, {})[options.purpose] = dict(
        zip((*LIES, *SETTINGS), (*rows.tolist(), *settings), strict=True)
    )
    text = json.dumps(styles, indent=2)
    STYLES_FILE.write_text(re.sub(r"\[[^]]*]", lambda row: str(json.loads(row[0])), text) + "\n")


if __name__ == "__main__":
    main()
