import textwrap

import pytest

from rouge_forty.rules import VARIANT_IDS, MalformedInput, deal, shuffle
from rouge_forty.rules.card_notation import parse_card
from rouge_forty.rules.catalog import VARIANTS
from rouge_forty.rules.deck_notation import parse_deck, parse_layout
from tests.support.deals import BOARD_42, opening_piles

KLONDIKE = VARIANTS["klondike"]
DECK_42 = shuffle("42", 1)
every_variant = pytest.mark.parametrize("variant", VARIANT_IDS)


def test_card_spellings():
    assert [parse_card(text) for text in ("10h", " th ", "As")] == ["TH", "TH", "AS"]


@pytest.mark.parametrize(
    "text", ["10♥", "T♡", "10♥\ufe0f", "10❤\ufe0f", "♥10", "H10", "10 h", "Ten of Hearts", "🂺"]
)
def test_a_card_is_read_alone_and_in_a_deck(text):
    assert parse_card(text) == "TH"
    assert parse_deck(" ".join(DECK_42).replace("TH", text), KLONDIKE) == DECK_42


def test_card_pictures_skip_the_knight():
    assert [parse_card(picture) for picture in "🂡🃋🃝🂾"] == ["AS", "JD", "QC", "KH"]


@pytest.mark.parametrize("text", ["", "1H", "11H", "H", "10", "🂬", "<7S>", "7S 8D"])
def test_text_that_is_no_card(text):
    with pytest.raises(MalformedInput, match="like TH"):
        parse_card(text)


@pytest.mark.parametrize(
    "text",
    [
        *(joint.join(DECK_42) for joint in (", ", ";", "\t", "\r\n", " | ", "-", "", "\u00a0")),
        " ".join(DECK_42).translate(str.maketrans("CDHS", "♣♦♥♠")).replace("T", "10"),
        " ".join(DECK_42).translate(str.maketrans("CDHS", "♧♢♡♤")),
        "\n".join(f"{number}. {card}" for number, card in enumerate(DECK_42, start=1)),
        str(list(DECK_42)),
        BOARD_42,
        BOARD_42.replace("Talon", "stock").replace("\n", "\r\n\r\n").lower(),
        BOARD_42.replace("\n", "\n: ").replace("Talon: ", "Talon:\n"),
        BOARD_42.replace("\n", "\nFoundations: H-0 C-0 D-0 S-0\nWaste:\n", 1),
    ],
    ids=lambda text: ascii(text[:16]),
)
def test_decks_as_people_write_them(text):
    assert parse_deck(text, KLONDIKE) == DECK_42


@every_variant
def test_piles_with_names_give_the_deck_that_dealt_them(variant):
    piles, rules = opening_piles(variant, "42"), VARIANTS[variant]
    deck = rules.shuffle("42")
    assert parse_layout(sorted(piles.items()), rules) == deck
    assert parse_deck("\n".join(f"{id}: {' '.join(piles[id])}" for id in piles), rules) == deck


@pytest.mark.parametrize("variant", [id for id, each in VARIANTS.items() if each.has_stock])
@pytest.mark.parametrize("pile_break", ["\n", "\r\n\r\n", ", ", "; ", " / ", "\t", "] ["])
@pytest.mark.parametrize("stock_first", [False, True])
def test_piles_with_no_names_are_ambiguous(variant, pile_break, stock_first):
    piles = [" ".join(cards) for cards in opening_piles(variant, "42").values() if cards]
    text = pile_break.join(piles if stock_first else [*piles[1:], piles[0]])
    with pytest.raises(MalformedInput, match=r"row by row.*layout"):
        deal(variant, deck=text)


@every_variant
def test_a_wrapped_deck_or_one_in_rows_is_still_a_deck(variant):
    rules = VARIANTS[variant]
    deck = rules.shuffle("42")
    for width in range(1, 30):
        assert parse_deck(textwrap.fill(" ".join(deck), 3 * width), rules) == deck
    starts = {index for index, (column, _) in enumerate(rules.dealing_order) if column == 0}
    rows = "".join(("\n" if index in starts else " ") + card for index, card in enumerate(deck))
    assert parse_deck(rows, rules) == deck


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("<7S> 8D", "8D <7S>", "t2 has a face-down card on a face-up one"),
        ("2C\n<7S> 8D", "<7S> 8D\n2C", "t1 has 2 cards and needs 1"),
        ("8D", "8X", "in t2, '8X' is not a card"),
        ("8D", "8C", "missing: 8D; surplus: 8C"),
        ("Talon: 4C", "Waste: 4C\nTalon:", "already begun"),
        ("\n2C", "\nt2: 2C", "t1 has 2 cards|t2 is given twice"),
        (" <9C> 8S", "\n<9C> 8S", "no pile '8'"),
        ("Talon: ", "", "row by row"),
    ],
)
def test_a_faulty_board_is_refused_with_the_cause(old, new, cause):
    with pytest.raises(MalformedInput, match=cause):
        parse_deck(BOARD_42.replace(old, new), KLONDIKE)


@pytest.mark.parametrize("deck", [DECK_42, " ".join(DECK_42[1:]), BOARD_42])
def test_one_deck_suggests_klondike(deck):
    with pytest.raises(MalformedInput, match="needs 104; for 52 cards, set variant to klondike"):
        deal(deck=deck)


def test_two_decks_suggest_rouge_forty():
    with pytest.raises(MalformedInput, match="for 104 cards, set variant to rouge-forty"):
        deal("klondike", deck=shuffle("42"))


def test_a_wrong_deck_names_what_is_missing_and_surplus():
    deck = ["KS" if card == "AC" else card for card in shuffle("1")]
    with pytest.raises(MalformedInput, match="missing: AC x2; surplus: KS x2"):
        deal(deck=deck)


def test_a_deck_deals_like_its_seed():
    assert deal(" Rouge-Et-Noir ", deck=", ".join(shuffle(7))) == deal("rouge-et-noir", seed="7")
