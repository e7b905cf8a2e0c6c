import pytest

from rouge_forty.rules import MalformedInput
from rouge_forty.rules.catalog import VARIANTS, find_variant


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_no_two_variants_share_a_name(variant):
    for name in (variant.id, variant.name, *variant.description.other_names):
        assert find_variant(name) is variant


@pytest.mark.parametrize(
    ("text", "variant_id"),
    [
        ("Rouge et Noir", "rouge-et-noir"),
        ("Rouge & Noir", "rouge-et-noir"),
        ("ROUGE_FORTY", "rouge-forty"),
        ("rouge\u2013forty", "rouge-forty"),
        ("Rouge\u00a040", "rouge-forty"),
        ("RougeFortyOpen", "rouge-forty-open"),
        ("Klondike (Draw Three)", "klondike-draw-3"),
        ("klondike turn 3", "klondike-draw-3"),
        ("klondike-draw-1", "klondike"),
    ],
)
def test_names_as_people_write_them(text, variant_id):
    assert find_variant(text).id == variant_id


@pytest.mark.parametrize("text", ["", "rouge", "solitaire", "klondike draw", "klondike-draw-2"])
def test_a_name_that_is_not_clearly_one_variant_is_refused_with_the_choices(text):
    with pytest.raises(MalformedInput, match="choose from rouge-forty, "):
        find_variant(text)
