"""The list of variants, and finding one by id or name."""

from pathlib import Path

from rouge_forty.rules.description import read_description
from rouge_forty.rules.errors import MalformedInput, quote
from rouge_forty.rules.typography import check_no_color_codes, name_key
from rouge_forty.rules.variant import Variant

# Programs can see the variants' order, which is that of the files' names.
_FILES = sorted(Path(__file__).with_name("descriptions").glob("*.toml"))

VARIANTS = {each.id: Variant(each) for each in map(read_description, _FILES)}
VARIANT_IDS = tuple(VARIANTS)
DEFAULT_VARIANT = "rouge-forty"
ALL_PILE_IDS = frozenset(pile for variant in VARIANTS.values() for pile in variant.pile_ids)

_BY_NAME = {
    name_key(name): variant
    for variant in VARIANTS.values()
    for name in (variant.id, variant.name, *variant.description.other_names)
}


def find_variant(text: str) -> Variant:
    """Return the variant with this id or name, whatever its case, spaces and punctuation."""
    if variant := VARIANTS.get(text) or _BY_NAME.get(name_key(text)):
        return variant
    check_no_color_codes(text)
    raise MalformedInput(f"{quote(text)} is not a variant; choose from {', '.join(VARIANTS)}")
