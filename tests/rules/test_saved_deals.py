"""FreeCell and Yukon deals as other programs save them."""

import pytest

from rouge_forty.rules import MalformedInput, deal
from rouge_forty.rules.catalog import VARIANTS
from tests.support.deals import opening_piles

EMPTY_HEADINGS = "Foundations: H-0 C-0 D-0 S-0\nFreecells:\n"


def piles_of(variant):
    piles = opening_piles(variant, "617")
    return [" ".join(cards) for name, cards in piles.items() if name.startswith("t")]


def rows_of(variant, sizes):
    cards = iter(VARIANTS[variant].shuffle("617"))
    return "\n".join(" ".join(next(cards) for _ in range(size)) for size in sizes)


def saved(lines, prefix=""):
    return "".join(f"{prefix}{line}\n" for line in lines)


@pytest.mark.parametrize("variant", ["freecell", "yukon"])
@pytest.mark.parametrize(
    "write",
    [
        saved,
        lambda piles: saved(piles).replace("T", "10").replace("\n", "\r\n"),
        lambda piles: saved(piles, ": "),
        lambda piles: EMPTY_HEADINGS + saved(piles, ":"),
        lambda piles: "\ufeff# Deal 617\nFounds:\nFC: - - - -\n\n" + saved(piles).lower(),
        lambda piles: saved(f"{n}: {pile}" for n, pile in enumerate(piles, 1)),
        lambda piles: saved(piles).replace(" ", ","),
    ],
)
def test_a_pile_on_each_line(variant, write):
    assert deal(variant, deck=write(piles_of(variant))) == deal(variant, seed="617")


@pytest.mark.parametrize(
    ("variant", "sizes"),
    [
        ("freecell", [8] * 6 + [4]),
        ("freecell", [52]),
        ("freecell", [7] * 7 + [3]),
        ("yukon", [7, 6, 6, 6, 6, 6, 5, 4, 3, 2, 1]),
        ("yukon", [13] * 4),
        ("yukon", [12, 11, 13, 12, 4]),
    ],
)
def test_rows_and_a_single_line_are_in_dealing_order(variant, sizes):
    assert deal(variant, deck=rows_of(variant, sizes)) == deal(variant, seed="617")


def test_yukons_face_down_cards_may_be_marked():
    lines = [
        " ".join(f"<{card}>" if row < down else card for row, card in enumerate(pile.split()))
        for down, pile in enumerate(piles_of("yukon"))
    ]
    assert deal("yukon", deck=saved(lines)) == deal("yukon", seed="617")


def moved(lines, source, target):
    """The lines after one pile's top card has gone to another pile, or off the tableau."""
    piles = [line.split() for line in [*lines, ""]]
    piles[target].append(piles[source].pop())
    return [" ".join(pile) for pile in piles[:-1]]


PILES = piles_of("freecell")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ".join(f": {pile}" for pile in PILES), "line breaks were lost"),
        (saved(moved(PILES, 0, 5)), "already begun"),
        (saved(moved(PILES, 0, -1)), "already begun"),
        ("Freecells: JD\n" + saved(moved(PILES, 0, -1), ": "), "'Freecells'.*already begun"),
        ("Foundations: H-A C-0 D-0 S-0\n" + saved(PILES), "'Foundations'.*already begun"),
        (saved([f"{PILES[0]} {PILES[1]}", f"{PILES[2]} {PILES[3]}", *PILES[4:]]), "already begun"),
        (saved(piles_of("yukon")), "set variant to yukon"),
        (saved(PILES).replace("7D", "7S"), "missing: 7D; surplus: 7S"),
    ],
)
def test_what_is_not_an_opening_is_refused_with_the_cause(text, cause):
    with pytest.raises(MalformedInput, match=cause):
        deal("freecell", deck=text)


def test_a_freecell_deal_sent_with_no_variant_names_its_own():
    with pytest.raises(MalformedInput, match=r"set variant to .*freecell"):
        deal(deck=saved(PILES))
