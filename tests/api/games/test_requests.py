"""Games and moves sent as people write them. The notations themselves are tested in rules/."""

import json

import pytest

from rouge_forty.rules import VARIANT_IDS, shuffle
from rouge_forty.rules.catalog import VARIANTS
from rouge_forty.rules.history import MAX_ENTRIES
from tests.support import manual
from tests.support.client import bearer, invalid_field, refused
from tests.support.deals import BOARD_42, first_move, opening_piles

LAYOUT = opening_piles("klondike", "42")
DECK = list(shuffle("42", 1))


def complaint(api, **body):
    [error] = refused(api.post("/v1/games", json=body), 422, "invalid_request")["errors"]
    return f"{error['field']}: {error['message']}"


@pytest.mark.parametrize("variant", VARIANT_IDS)
def test_a_layout_is_imported_and_its_record_gives_a_deck(api, variant):
    moves = [first_move(variant)]
    game = api.new_game(variant=variant, layout=opening_piles(variant, "42"), moves=moves)
    seeded = api.new_game(variant=variant, seed="42", moves=moves)
    assert (game["mode"], game["seed"], game["piles"]) == ("imported", None, seeded["piles"])
    deck = api.read(game, "/record")["deck"]
    assert deck == list(VARIANTS[variant].shuffle("42"))


@pytest.mark.parametrize(
    "deal",
    [
        {"deck": BOARD_42},
        {"deck": [card.replace("S", "♠") for card in DECK]},
        {"layout": {id.upper(): ", ".join(cards).lower() for id, cards in LAYOUT.items() if cards}},
        {"layout": LAYOUT | {"waste": None, "t2": ["<7S>", "8♦"]}},
    ],
)
def test_a_deal_is_stored_tidily_however_it_was_written(api, deal):
    game = api.new_game(variant="Klondike, Draw 3", moves="1. Draw\n2. undo", **deal)
    record = api.read(game, "/record")
    assert (record["variant"], record["deck"]) == ("klondike-draw-3", DECK)
    assert record["moves"] == ["deal", "undo"]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ({"layout": LAYOUT | {"t1": []}}, "layout: t1 has 0 cards and needs 1; klondike opens"),
        ({"layout": LAYOUT | {"f1": ["AC"]}}, "layout: f1 has 1 card and needs 0"),
        ({"layout": LAYOUT | {"t8": []}}, "layout: klondike has no pile 't8'"),
        ({"layout": LAYOUT | {"T1": ["2C"]}}, "layout: t1 is given twice"),
        ({"layout": LAYOUT | {"t1": ["2X"]}}, "layout: in t1, '2X' is not a card"),
        ({"layout": LAYOUT | {"t1": ["7S"]}}, "layout: the deck needs 52 cards, each once"),
        ({"layout": LAYOUT | {"t1": [2]}}, "layout.t1[0]: should be a valid string"),
        ({"layout": LAYOUT | {"t1": ["2C"] * 5000}}, "layout: this is far more text"),
        ({"layout": {}}, "layout: t1 has 0 cards"),
        ({"layout": list(LAYOUT.values())}, "layout: give each pile by its id"),
        ({"layout": LAYOUT, "variant": None}, "layout: there are 52 cards, and rouge-forty needs"),
        ({"layout": LAYOUT, "seed": "42"}, "layout: send a seed or a layout, not both"),
        ({"layout": LAYOUT, "deck": DECK}, "layout: send a deck or a layout, not both"),
        ({"layout": LAYOUT, "winnable": True}, "winnable: this has the service pick the deal"),
        ({"seed": "1", "difficulty": "Easy"}, "difficulty: this has the service pick the deal"),
        ({"winnable": False, "difficulty": "hard"}, "difficulty: this picks a winnable deal"),
        ({"deck": list(LAYOUT.values())}, "deck: send piles as layout"),
        ({"deck": "\n".join(map(" ".join, LAYOUT.values()))}, "deck: this looks like one pile"),
        ({"deck": DECK, "variant": None}, "deck: there are 52 cards, and rouge-forty needs 104"),
        ({"deck": BOARD_42, "variant": "klondyke"}, "variant: 'klondyke' is not a variant"),
        ({"record_version": 1, "moves": ["deal"]}, "seed: a record needs a seed or a deck"),
        ({"moves": "deal t1-t2"}, "seed: a record needs a seed or a deck"),
        ({"moves": "t1-t2", "winnable": True}, "seed: a record needs a seed or a deck"),
    ],
)
def test_a_deal_that_is_unclear_is_refused_with_the_cause(api, body, said):
    assert complaint(api, **{"variant": "klondike"} | body).startswith(said)


@pytest.mark.parametrize(("field", "value"), [("layout", LAYOUT), ("difficulty", "easy")])
def test_a_secret_deal_cannot_be_chosen(api, field, value):
    body = {"variant": "klondike", "mode": "ranked", field: value}
    response = api.post("/v1/games", json=body, headers=bearer(api.new_player()))
    assert invalid_field(response) == field


def test_moves_that_suit_any_deal_still_need_none(api):
    assert api.new_game(moves="deal deal undo")["version"] == 3


def test_a_move_written_another_way_is_the_same_request_again(api):
    game = api.new_game(seed="42")
    api.play(game, ["t6 → a1", "draw"], version=0)
    assert api.play(game, "t6\u2013a1; deal", version=0)["replayed"]


@pytest.mark.parametrize("write", [list, " ".join])
def test_more_moves_than_a_game_holds_are_refused_whole(api, write):
    moves = [*["deal", "undo"] * (MAX_ENTRIES // 2), "resign", *["deal"] * 50_000]
    response = api.post("/v1/games", json={"seed": "42", "moves": write(moves)})
    assert refused(response, 409, "game_over")["index"] == MAX_ENTRIES + 1


def test_the_layout_in_the_manual_is_seed_42(api):
    [body] = manual.code_blocks(
        manual.section(manual.DOCS / "rules.md", "Importing a deal"), "json"
    )
    assert api.read(api.new_game(**json.loads(body)), "/record")["deck"] == DECK
