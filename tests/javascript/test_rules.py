"""The JavaScript client's rules, held to the Python ones and to the vectors."""

import json
import random
import subprocess
from hashlib import sha1
from pathlib import Path

import pytest

from rouge_forty.rules import IllegalMove, MalformedInput, deal
from rouge_forty.rules.catalog import VARIANTS
from rouge_forty.rules.description import read_description
from rouge_forty.rules.errors import Reason
from rouge_forty.rules.variant import Variant
from tests.javascript import shipped
from tests.support.deals import three_runs_led_by_red_kings
from tests.support.vectors import GAMES, POSITIONS, ROOT, SHUFFLES, WINS

POSITIONS_A_VARIANT = 800
TRIES_A_POSITION = 16
LONGEST_WALK = 100
OF_HISTORY = {Reason.NOTHING_TO_UNDO, Reason.UNDO_PAST_REVEAL}


def in_node(task, cases):
    command = ["node", Path(__file__).with_name("rules.mjs"), task]
    text = "".join(f"{json.dumps(case)}\n" for case in cases)
    printed = subprocess.check_output(command, input=text, encoding="utf-8", timeout=300)
    return [json.loads(line) for line in printed.split("\n")[:-1]]


@pytest.fixture
def every_variant(monkeypatch):
    """The catalog, with the games that the package can only have from a service."""
    for path in (ROOT / "tests/variants/descriptions").glob("*.toml"):
        variant = Variant(read_description(path))
        monkeypatch.setitem(VARIANTS, variant.id, variant)
    return VARIANTS


def easy_deck(variant, chance):
    """Make a deck whose low cards come up first, so that piles empty and foundations fill."""
    rising = sorted(
        variant.cards, key=lambda card: "A23456789TJQK".index(card[0]) + chance.random()
    )
    dealt = sum(variant.description.opening)
    return rising[:dealt][::-1] + rising[dealt:]


def starts(variant, chance):
    """Yield deals, each with moves that lead to where a random walk begins."""
    wins = [win for win in WINS if win["variant"] == variant.id]
    if variant.id == "rouge-forty-open":
        deck, moves = three_runs_led_by_red_kings()
        yield {"deck": deck}, [*moves, "t1-c1", "t4-c2"]
    while True:
        yield {"deck": easy_deck(variant, chance)}, []
        yield {"seed": str(chance.randrange(1, 2**31))}, []
        for win in wins[:2]:
            moves = win["moves"].split()
            yield {"seed": win["seed"]}, moves[: chance.randint(len(moves) // 2, len(moves))]


def tries(position, legal, chance):
    """Pick moves to try: any two piles, tableau piles most often, and with any count."""
    ids = position.variant.pile_ids
    ids = [*ids, *ids[position.variant.tableau]]
    pairs = [f"{chance.choice(ids)}-{chance.choice(ids)}" for _ in range(TRIES_A_POSITION)]
    pairs += [
        f"{each.source}-{each.target}" for each in legal[:: len(legal) // 3 + 1] if each.target
    ]
    return ["deal", *(pair + chance.choice(["", "", ":1", ":2", ":3", ":13"]) for pair in pairs)]


def verdict(position, move):
    try:
        return str(position.play(move).score)
    except IllegalMove as refusal:
        return refusal.reason
    except MalformedInput:
        return "malformed"


def account(position, legal, verdicts):
    """Write all that the rules say of a position, as rules.mjs does too."""
    words = [position.score, int(position.is_won)]
    words += [f"{p.id}:{p.face_down}:{','.join(p.cards)}" for p in position.view().values()]
    for each in legal:
        words += [each.move, each.source, each.target or "", each.count, int(each.reveals)]
    words += position.variant.safe_moves(position.piles, legal)
    words += [f"{move}:{detail}" for move, detail in position.warnings().items()]
    return " ".join([*map(str, words), *verdicts])


def walk(position, chance, seen):
    """Yield each position's digest, the moves that were tried there, and the one that was made."""
    for _ in range(LONGEST_WALK):
        legal = position.legal_moves()
        tried = tries(position, legal, chance)
        verdicts = [verdict(position, move) for move in tried]
        seen.update(verdicts, ["won"] * position.is_won, position.warnings() and ["warned"])
        seen.update("counted" for each in legal if ":" in each.move)
        # The first move goes to a foundation, if any does.
        move = legal and chance.choice([legal[0], chance.choice(legal)]).move
        yield sha1(account(position, legal, verdicts).encode()).hexdigest(), tried, move or None
        if not move:
            return
        position = position.play(move)


def walks_of(variant, seen):
    chance, count = random.Random(variant.id), 0
    described = {"id": variant.id, "description": variant.as_json()}
    for cards, moves in starts(variant, chance):
        position = deal(variant.id, **cards)
        for move in moves:
            position = position.play(move)
        steps = list(walk(position, chance, seen))
        yield {"variant": described, "cards": cards, "moves": moves, "steps": steps}
        if (count := count + len(steps)) >= POSITIONS_A_VARIANT:
            return


@pytest.mark.ci
def test_every_move_refusal_and_position_is_as_in_python(every_variant):
    seen = set()
    walks = [each for variant in every_variant.values() for each in walks_of(variant, seen)]
    outcomes = in_node("walk", walks)
    assert [each for each in outcomes if "differs" in each][:1] == []
    assert sum(each["agreed"] for each in outcomes) >= 13 * POSITIONS_A_VARIANT
    assert {"won", "warned", "counted", *set(Reason) - OF_HISTORY} - seen == set()


def test_the_shipped_descriptions_are_the_services():
    assert shipped.PATH.read_text() == shipped.module_text(), "python -m tests.javascript.shipped"


def test_the_vectors_hold():
    vectors = [each | {"perft": each["perft"][:2]} for each in [*POSITIONS, *GAMES]]
    expected = [{name: each[name] for name in ("piles", "legal", "perft")} for each in vectors]
    assert in_node("vector", vectors) == expected


def test_seeds_and_decks_deal_alike():
    seeds = [each["seed"] for each in SHUFFLES]
    seeds += ["山田", "пасьянс", "سوليتير", "e\u0301", "\u1112\u1161\u11ab", "🂡" * 64, "\ufeffa"]
    seeds += [" a b\u3000", "\x1f\x85a\n", "", " ", "a" * 65, "a\tb", "\ud800", 1.5, True, 42, -7]
    numbers = ["617", "#617", "# 617", "0617", "\uff16\uff17", "\u200b617", "٦١٧", "0" * 20 + "1"]
    numbers += ["2147483647", "2147483648", "12345678901", "0", "-1", "\u22121", "+1", "1e3"]
    numbers += ["11,982", "11 982", "11\u202f982", "11.982", "11\u2019982", "1.5", "2027-01-31"]
    cases = [("rouge-forty", {"seed": seed}) for seed in [*seeds, "#617"]]
    cases += [("FreeCell", {"seed": seed}) for seed in [*seeds, *numbers]]
    cases += [(name, {"seed": "7"}) for name in ("Spider 2 suits", "40 thieves", "chess")]
    piles = [" ".join(pile.cards) for pile in deal("freecell", seed=1).view().values()][8:]
    saved = "Foundations: H-0 C-0 D-0 S-0\r\nFreecells:\r\n" + "".join(f": {p}\r\n" for p in piles)
    decks = [saved, "\n".join(piles).replace("T", "10"), " ".join(piles), ": ".join(piles)]
    cases += [("freecell", {"deck": deck}) for deck in [*decks, saved.replace("H-0", "H-A")]]
    cases += [("spider-1-suit", {"deck": VARIANTS[id].cards}) for id in ("spider", "spider-1-suit")]

    def in_python(variant, cards):
        try:
            return [list(pile.cards) for pile in deal(variant, **cards).view().values()]
        except MalformedInput:
            return "MalformedInput"

    for case, dealt in zip(cases, in_node("deal", cases), strict=True):
        assert dealt == in_python(*case), case
