"""Every spelling that the manual lists is read, and as the right thing."""

import unicodedata

from hypothesis import given, settings
from hypothesis import strategies as st

from rouge_forty.rules.card_notation import parse_card
from rouge_forty.rules.cards import DECK
from rouge_forty.rules.catalog import ALL_PILE_IDS, VARIANTS
from rouge_forty.rules.deck_notation import parse_deck
from rouge_forty.rules.move_notation import parse_move, split_moves
from rouge_forty.rules.seeds import parse_seed

RANK_NAMES = [
    "ace",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "jack",
    "queen",
    "king",
]
SUITS = {"C": ("♣", "clubs"), "D": ("♦", "diamonds"), "H": ("♥", "hearts"), "S": ("♠", "spades")}

cases = st.sampled_from([str.lower, str.upper, str.title])
piles = st.sampled_from(sorted(ALL_PILE_IDS))


@st.composite
def moves(draw):
    """A canonical move, and one way to write it."""
    if draw(st.integers(0, 4)) == 0:
        words = [("deal", "deal"), ("deal", "draw"), ("undo", "undo"), ("resign", "resign")]
        move, text = draw(st.sampled_from(words))
        return move, draw(cases)(text)
    source, target = draw(piles), draw(piles)
    links = ["-", " ", " to ", " - ", "\u2013", "\u2014", "->", " -> ", "→", " → "]
    links += [""] if source[-1].isdigit() and target[-1].isdigit() else []
    return f"{source}-{target}", draw(cases)(source + draw(st.sampled_from(links)) + target)


def spellings_of(card):
    rank, suit = card
    name, (symbol, suit_name) = RANK_NAMES["A23456789TJQK".index(rank)], SUITS[suit]
    digits = rank.replace("T", "10")
    picture = unicodedata.lookup(f"PLAYING CARD {name} OF {suit_name}")
    return [
        card,
        digits + suit,
        digits + symbol,
        symbol + digits,
        f"{name} of {suit_name}",
        picture,
    ]


@settings(max_examples=500)
@given(moves())
def test_a_move(pair):
    move, text = pair
    assert parse_move(text, ALL_PILE_IDS) == move


@settings(max_examples=300)
@given(
    st.lists(moves(), min_size=1, max_size=12),
    st.sampled_from([" ", ",", ", ", "; ", "\n", "\r\n"]),
    st.sampled_from(["", "{}. ", "* "]),
)
def test_several_moves_in_one_string(pairs, between, before):
    text = between.join(before.format(n) + spelt for n, (_, spelt) in enumerate(pairs, 1))
    assert [parse_move(each, ALL_PILE_IDS) for each in split_moves(text)] == [m for m, _ in pairs]


@given(cases)
def test_every_card(case):
    for card in DECK:
        assert {parse_card(case(text)) for text in spellings_of(card)} == {card}


@settings(max_examples=60)
@given(st.randoms(), st.sampled_from(sorted(VARIANTS)), st.sampled_from([" ", ", ", "\n"]), cases)
def test_a_deck_in_one_string(chance, variant, between, case):
    deck = list(VARIANTS[variant].cards)
    chance.shuffle(deck)
    text = between.join(case(chance.choice(spellings_of(card))) for card in deck)
    assert list(parse_deck(text, VARIANTS[variant])) == deck


@settings(max_examples=300)
@given(
    st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=16),
    st.sampled_from(["NFC", "NFD"]),
    st.sampled_from(["", " ", "\t\n"]),
)
def test_a_seed_is_trimmed_and_composed_and_otherwise_kept(text, form, padding):
    typed = padding + unicodedata.normalize(form, text) + padding
    assert parse_seed(typed) == unicodedata.normalize("NFC", text)


@given(st.integers(-(10**60), 10**60))
def test_a_whole_number_is_a_seed_by_its_digits(number):
    assert parse_seed(number) == f"{number}"
