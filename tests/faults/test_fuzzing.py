"""Whatever the parsers are given, they accept it canonically or refuse it in their own words.

That they accept what they should is shown in `rules/test_spellings.py`, and here for JSON.
"""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rouge_forty.api.http import json_body
from rouge_forty.errors import Refusal
from rouge_forty.rules import VARIANT_IDS, IllegalMove, MalformedInput, deal
from rouge_forty.rules.card_notation import parse_card
from rouge_forty.rules.cards import DECK
from rouge_forty.rules.catalog import ALL_PILE_IDS, VARIANTS
from rouge_forty.rules.deck_notation import parse_deck
from rouge_forty.rules.move_notation import parse_move, split_moves
from rouge_forty.rules.moves import WORDS
from rouge_forty.rules.seeds import parse_seed
from tests.support.vectors import WIN_42

KLONDIKE = VARIANTS["klondike"]
# Lone surrogates too, which JSON can spell.
anything = st.text(st.characters(exclude_categories=()), max_size=6)
separators = st.sampled_from(
    [
        "",
        "-",
        " ",
        " - ",
        "--",
        ",",
        "\r\n",
        "\t",
        "\0",
        "\u00a0",
        "\u2013",
        ">",
        "1.",
        "2",
        ":",
        "<",
    ]
)


def texts_of(words):
    word = st.sampled_from(sorted(words))
    pieces = st.one_of(word, word.map(str.swapcase), separators, separators, anything)
    return st.lists(pieces, max_size=7).map("".join)


move_texts = texts_of({*ALL_PILE_IDS, *WORDS, "expire"})
card_texts = texts_of({*DECK, "10h", "1", "Talon:", "of", "\u017f"})
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | anything | move_texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(anything, inner, max_size=3),
    max_leaves=5,
)
records = st.fixed_dictionaries(
    {},
    optional={
        "record_version": st.just(1) | json_values,
        "variant": st.sampled_from(VARIANT_IDS) | json_values,
        "seed": st.just("42") | json_values,
        "deck": st.permutations(DECK) | st.lists(card_texts, max_size=3) | json_values,
        "layout": st.dictionaries(move_texts, card_texts | json_values, max_size=3) | json_values,
        "moves": st.integers(0, 20).map(lambda n: WIN_42[:n]) | st.lists(move_texts) | json_values,
    },
)


@pytest.mark.ci
@settings(max_examples=1500)
@given(move_texts, st.sampled_from(VARIANT_IDS))
def test_moves(text, variant):
    words = [text]
    with suppress(MalformedInput):
        words += split_moves(text)
    for word in words:
        with suppress(MalformedInput):
            move = parse_move(word, ALL_PILE_IDS)
            assert move in WORDS or set(move.partition(":")[0].split("-")) <= set(ALL_PILE_IDS)
            assert parse_move(move, ALL_PILE_IDS) == move
            position = deal(variant, seed="42")
            with suppress(IllegalMove):
                position.play(word)
                assert move in [legal.move for legal in position.legal_moves()]


@settings(max_examples=1000)
@given(card_texts)
def test_cards(text):
    with suppress(MalformedInput):
        assert parse_card(text) in DECK
    with suppress(MalformedInput):
        assert sorted(parse_deck(f"{text} {' '.join(DECK[1:])}", KLONDIKE)) == sorted(DECK)


@settings(max_examples=500)
@given(json_values)
def test_seeds(value):
    with suppress(MalformedInput):
        seed = parse_seed(value)
        assert parse_seed(seed.encode().decode()) == seed


@pytest.mark.ci
@settings(max_examples=1000)
@given(st.binary(max_size=20), records, st.integers(0, 200), st.sampled_from(["utf-8", "utf-16"]))
def test_damaged_json(noise, record, cut, encoding):
    whole = json.dumps(record).encode(encoding)
    with suppress(Refusal):
        parsed = json_body.parse_object(whole[:cut] + noise + whole[cut + len(noise) :])
        assert isinstance(parsed, dict)


@pytest.mark.ci
@settings(max_examples=300)
@given(
    st.dictionaries(
        st.text(), st.recursive(st.none() | st.integers() | st.text(), st.lists, max_leaves=5)
    ),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from([None, 2]),
)
def test_sound_json(value, encoding, indent):
    text = json.dumps(value, indent=indent, ensure_ascii=False)
    assert json_body.parse_object(text.encode(encoding)) == value


@settings(max_examples=300)
@given(records)
def test_records(api, record):
    reply = api.post("/v1/games", content=json.dumps(record))
    assert reply.status_code in (201, 400, 409, 422)
    if reply.is_success:
        game = reply.json()
        again = api.new_game(**api.read(game, "/record"))
        assert (again["piles"], again["version"]) == (game["piles"], game["version"])
