import pytest

from rouge_forty.rules import MalformedInput, deal
from rouge_forty.rules.catalog import ALL_PILE_IDS
from rouge_forty.rules.move_notation import parse_move, split_moves

DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\uff0d"
ARROWS = ["->", "-->", "=>", ">", "→", "⇒", "⟶", "➔", "➡\ufe0f", "\u2013>", "--"]


def read(text):
    return [parse_move(move, ALL_PILE_IDS) for move in split_moves(text)]


@pytest.mark.parametrize(
    "text",
    [
        *("t8-t5", "T8 T5", "t8 - t5", " T8-t5\n", "t8\tt5", "t8\u00a0t5", "t8t5", "T8 to T5"),
        *(f"t8{gap}{link}{gap}t5" for link in [*DASHES, *ARROWS] for gap in ("", " ")),
        *("1. t8-t5", "12) t8 t5", "3.t8-t5", "- t8-t5", "• t8-t5", "`t8-t5`", "“t8-t5”", "t8-t5."),
        *("\ufefft8-\u200bt5", "\uff54\uff18\uff0d\uff54\uff15"),
    ],
)
def test_move_spellings(text):
    assert parse_move(text, ALL_PILE_IDS) == "t8-t5"
    assert read(text) == ["t8-t5"]


def test_piles_run_together_split_at_the_letter():
    assert read("t1t10 t10t1") == ["t1-t10", "t10-t1"]


@pytest.mark.parametrize(
    "text",
    [
        *("", "-", "t8", "t8-", "t8-t5-t1", "t8-t11", "t08-t5", "expire", "8-5", "1."),
        *("t5<-t8", "t5 ← t8", "t5 ↔ t8", "t5<->t8", "redeal", "3 deal", "deal 3"),
    ],
)
def test_text_that_is_no_move(text):
    with pytest.raises(MalformedInput, match="like t8-t5"):
        parse_move(text, ALL_PILE_IDS)


def test_moves_in_one_string():
    text = "T8 T5, t6 - a1\r\nDEAL t1-t2,,undo  t3 t4\n"
    assert read(text) == ["t8-t5", "t6-a1", "deal", "t1-t2", "undo", "t3-t4"]


@pytest.mark.parametrize(
    "text",
    [
        "t6\u2013a1 t8\u2013t5 deal",
        "t6 → a1; t8 → t5; Draw.",
        "t6-a1 | t8-t5 | draw",
        "1. t6-a1\n2. t8-t5\n3. deal",
        "1.t6-a1 2.t8 t5 3.deal",
        "41) t6 a1\r\n42) t8 t5\r\n43) deal\r\n",
        "(1) t6-a1 (2) t8-t5 (3) deal",
        "#1 t6-a1\n#2 t8-t5\n#3 deal",
        "0: t6-a1\n1: t8-t5\n2: deal",
        "1 - t6-a1\n2 - t8-t5\n3 - deal",
        "1\tt6-a1\n2\tt8-t5\n3\tdeal",
        "1,t6-a1\n2,t8-t5\n3,deal",
        "1. t6-a1 t8-t5 2. deal",
        "- t6-a1\n- t8 t5\n- deal",
        "* t6-a1\n* t8-t5\n* deal",
        "['t6-a1', 't8-t5', 'deal']",
    ],
)
def test_lists_of_moves_as_people_write_them(text):
    assert read(text) == ["t6-a1", "t8-t5", "deal"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("draw 3", "takes no count"),
        ("3 deal", "takes no count"),
        ("deal (3)\nt8-t5", "takes no count"),
        ("1. deal 2", "takes no count"),
        ("1 deal 2\n2 undo", "takes no count"),
        ("2. deal\n1. t8-t5", "numbering must run"),
        ("1. deal\n3. t8-t5", "numbering must run"),
        ("TH-JS", "piles and not cards"),
        ("2H-3S", "piles and not cards"),
        ("t8-t11", "no pile 't11'"),
        ("w-t1", "no pile 'w'"),
        ("flip deal", "'flip deal' is not a move"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(MalformedInput, match=cause):
        read(text)


def test_a_lone_pile_does_not_pair_up_across_a_comma():
    assert list(split_moves("t8, t5")) == ["t8", "t5"]


def test_a_position_plays_its_own_legal_moves():
    position = deal(seed="42")
    for legal in position.legal_moves():
        assert position.play(legal) == position.play(legal.move)
    with pytest.raises(MalformedInput, match="text or a LegalMove, not tuple"):
        position.play(("t8", "t5"))
