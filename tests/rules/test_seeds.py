import pytest

from rouge_forty.rules import MalformedInput
from rouge_forty.rules.seeds import parse_seed


def test_seeds_are_trimmed_and_normalized_but_keep_their_case():
    assert parse_seed(" Noe\u0308l 2026\n") == "Noël 2026"


def test_length_is_counted_after_normalizing():
    assert parse_seed("\u03b1\u0313\u0300\u0345" * 64) == "\u1f82" * 64


@pytest.mark.parametrize("seed", ["", " ", "x" * 65, "a\x00b", "a\nb", "\ud83d", True, 4.5, None])
def test_bad_seeds(seed):
    with pytest.raises(MalformedInput):
        parse_seed(seed)
