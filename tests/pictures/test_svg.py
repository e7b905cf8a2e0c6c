import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from rouge_forty.pictures import board_svg, card_art
from rouge_forty.rules import VARIANT_IDS, deal
from rouge_forty.rules.cards import DECK
from tests.support.boards import board
from tests.support.pictures import LONG_PILE, board_of

DRAWING_TAGS = {
    *("svg", "title", "defs", "g", "use", "rect", "circle", "path", "text"),
    *("pattern",),
}


def draw(position, **changes):
    return ElementTree.fromstring(board_svg(board_of(position, **changes)).encode())


def tags(svg):
    return [element.tag.partition("}")[2] for element in svg.iter()]


def texts(element):
    return [text.text for text in element.findall(".//{*}text")]


def offset(element):
    return tuple(map(int, re.findall(r"\d+", element.get("transform"))))


def cards_on(svg, pile_id):
    """Each card drawn on a pile as (card, x, y), read from its rank's text and its suit's shape."""
    pile = svg.find(f"*[@data-pile='{pile_id}']")
    cards = []
    for layer in pile.findall("{*}g"):
        shapes = {use.get("href").removeprefix("#rf-") for use in layer.findall(".//{*}use")}
        if shapes:
            [shape], ranks = shapes - {"blank"}, set(texts(layer))
            name = "##" if shape in ("back", "edge") else "".join(ranks).replace("10", "T") + shape
            cards.append((name, *map(sum, zip(offset(pile), offset(layer), strict=True))))
    return cards


@pytest.mark.parametrize("variant", VARIANT_IDS)
def test_every_pile_is_named_and_drawn_in_its_place(variant):
    position = deal(variant, seed="42")
    for _ in range(2):
        position = position.play(position.legal_moves()[-1])
    svg = draw(position)
    boxes = []
    for place, pile in zip(position.variant.places, position.view().values(), strict=True):
        group = svg.find(f"*[@data-pile='{place.id}']")
        assert texts(group)[0].split()[0] == place.id
        cards = cards_on(svg, place.id)
        whole = ["##"] * pile.face_down + list(pile.cards)
        assert [name for name, _, _ in cards] == whole[-(place.fan_limit or len(whole)) :]
        x, y = cards[-1][1:] if cards else offset(group)
        boxes.append((place.row, *offset(group), x + card_art.WIDTH, y + card_art.HEIGHT))
    for (row, _, _, right, bottom), (next_row, left, top, _, _) in pairwise(boxes):
        assert right < left if row == next_row else bottom < top
    assert max(right for *_, right, _ in boxes) < int(svg.get("width"))


def test_each_card_has_its_rank_suit_and_color():
    svg = draw(board(t1=" ".join(DECK)))
    assert tuple(name for name, _, _ in cards_on(svg, "t1")) == DECK
    inks = [ink.get("fill") for ink in svg.findall("*[@data-pile='t1']/{*}g/{*}g")]
    is_red = [int(ink[1:3], 16) > 2 * int(ink[3:5], 16) for ink in inks]
    assert is_red == [card[1] in "DH" for card in DECK]


def test_a_long_pile_is_not_squeezed_or_cut_off():
    svg = draw(board(t1=LONG_PILE))
    cards = cards_on(svg, "t1")
    assert len(cards) == 25
    for (name, _, y), (_, _, next_y) in pairwise(cards):
        assert next_y - y >= (8 if name == "##" else 26)
    assert cards[-1][2] + card_art.HEIGHT < int(svg.get("height"))


def test_it_says_how_the_game_stands():
    svg = draw(board(stock="2C 3C |", t1="4C | KS QH"), status="resigned", move_count=7, version=8)
    assert {"resigned · score 0/104 · 7 moves · version 8", "stock (2)"} <= set(texts(svg))
    titles = {title.text for title in svg.findall(".//{*}title")}
    assert {"Tableau 1: 1 face down, KS, QH", "Tableau 2: empty"} <= titles


def test_it_runs_nothing_and_fetches_nothing():
    position = deal(seed="42")
    svg, source = draw(position), board_svg(board_of(position))
    assert set(tags(svg)) <= DRAWING_TAGS
    assert not [name for each in svg.iter() for name in each.attrib if re.match("on|style", name)]
    references = set(re.findall(r'(?:href="|url\()([^")]*)', source))
    assert references == {f"#{each.get('id')}" for each in svg.findall(".//*[@id]")}


@pytest.mark.parametrize(
    "name", ["<img src=x onerror=…>", "</text><script>", "]]>&amp;\"'", "=1+1", "山田", "👨‍👩‍👧"]
)
def test_a_name_is_kept_as_plain_text(name):
    assert name in texts(draw(board(), player_name=name))


@given(st.text(st.characters(exclude_categories=()), min_size=1, max_size=32))
@example("\uffff\ufffe\x00\x0b\ud83d")
def test_no_name_changes_the_document(name):
    assert tags(draw(board(), player_name=name)) == tags(draw(board(), player_name="Ann"))
