"""The JavaScript client's rules, held to the Python ones."""

import json
import random
import subprocess
from hashlib import sha1
from itertools import product
from pathlib import Path

import pytest

from rouge_forty import solver
from rouge_forty.rules import IllegalMove, MalformedInput, deal
from rouge_forty.rules.catalog import VARIANTS
from rouge_forty.rules.errors import Reason
from rouge_forty.rules.seeds import shuffle
from tests.support.deals import three_runs_led_by_red_kings
from tests.support.vectors import SHUFFLES, WINS

POSITIONS_A_VARIANT = 20_000
OF_HISTORY = {Reason.NOTHING_TO_UNDO, Reason.UNDO_PAST_REVEAL}
ONLY_WITH = {
    1: {Reason.WRONG_SUIT},
    2: {Reason.COLOR_TAKEN, Reason.INCOMPLETE_RUN},
}


def in_node(script, cases):
    command = ["node", Path(__file__).with_name(script)]
    text = "".join(f"{json.dumps(case)}\n" for case in cases)
    printed = subprocess.check_output(command, input=text, encoding="utf-8", timeout=300)
    return [json.loads(line) for line in printed.split("\n")[:-1]]


def starts(variant):
    """Deals, each with moves that lead to where a random walk begins: mostly late in a win."""
    wins = [(win["seed"], win["moves"].split()) for win in WINS if win["variant"] == variant]
    wins = wins or [(seed, solver.solve(deal(variant, seed=seed)).moves) for seed in ("14", "42")]
    if variant == "rouge-forty-open":
        deck, moves = three_runs_led_by_red_kings()
        yield {"deck": deck}, [*moves, "t1-c1", "t4-c2"]
    yield {"seed": wins[0][0]}, wins[0][1]
    chance = random.Random(variant)
    while True:
        yield {"seed": str(chance.random())}, []
        seed, moves = chance.choice(wins)
        yield {"seed": seed}, moves[: chance.randint(len(moves) // 2, len(moves))]


def verdict(position, source, target):
    try:
        position.variant.after_move(position.piles, source, target)
    except IllegalMove as refusal:
        return refusal.reason
    return "ok"


def changed_piles(position, before):
    return [
        f"{pile_id}:{len(pile.face_down)}:{','.join(pile.face_up)}"
        for pile_id, pile, old in zip(
            position.variant.pile_ids, position.piles, before, strict=True
        )
        if old is None or pile[:2] != old[:2]
    ]


def account(position, verdicts):
    """All that the rules say of a position, as rules.mjs writes it too."""
    legal = position.legal_moves()
    words = [position.score, int(position.is_won)]
    words += changed_piles(position, [None] * len(position.piles))
    for each in legal:
        words += [each.move, each.source, each.target or "", each.count, int(each.reveals)]
        words += changed_piles(position.play(each), position.piles)
    words += position.variant.safe_moves(position.piles, legal)
    words += [f"{move}:{detail}" for move, detail in position.warnings().items()]
    return " ".join([*map(str, words), *verdicts.values()])


def walk(position, chance, seen):
    """Yield each position's digest, and the move made there."""
    variant, verdicts, before = position.variant, {}, [None] * len(position.piles)
    indexes = range(len(position.piles))
    for _ in range(100):
        # A verdict depends on its two piles and on the foundations, so most of them stand.
        changed = {index for index in indexes if position.piles[index] is not before[index]}
        if changed & set(indexes[variant.foundations]):
            changed.update(indexes[variant.foundations])
        for source, target in product(indexes, indexes):
            if source in changed or target in changed:
                verdicts[source, target] = verdict(position, source, target)
        seen.update(
            verdicts.values(), ["won"] * position.is_won, position.warnings() and ["warned"]
        )
        legal = position.legal_moves()
        move = chance.choice(legal).move if legal else None
        yield sha1(account(position, verdicts).encode()).hexdigest(), move
        if not move:
            return
        before, position = position.piles, position.play(move)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_move_refusal_and_position_is_as_in_python(variant):
    walks, count, seen, chance = [], 0, set(), random.Random(0)
    for cards, moves in starts(variant):
        position = deal(variant, **cards)
        for move in moves:
            position = position.play(move)
        steps = list(walk(position, chance, seen))
        walks.append({"variant": variant, "cards": cards, "moves": moves, "steps": steps})
        if (count := count + len(steps)) >= POSITIONS_A_VARIANT:
            break
    outcomes = in_node("rules.mjs", walks)
    assert [each for each in outcomes if "differs" in each][:1] == []
    assert sum(each["agreed"] for each in outcomes) == count
    elsewhere = OF_HISTORY | ONLY_WITH[3 - VARIANTS[variant].decks] | {Reason.STOCK_EMPTY}
    assert seen >= {"won", *set(Reason) - elsewhere}
    assert "warned" in seen or variant != "rouge-forty-open"


def test_seeds_shuffle_alike_in_any_script():
    seeds = [each["seed"] for each in SHUFFLES]
    seeds += [
        "山田",
        "пасьянс",
        "سوليتير",
        "e\u0301",
        "\u1112\u1161\u11ab",
        "🂡" * 64,
        "\ufeffa",
        42,
        -7,
    ]
    seeds += [" a b\u3000", "\x1f\x85a\n", "", " ", "a" * 65, "a\tb", "\ud800", 1.5, True]

    def in_python(seed):
        try:
            return list(shuffle(seed))
        except MalformedInput:
            return "MalformedInput"

    assert in_node("shuffle.mjs", seeds) == [in_python(seed) for seed in seeds]
