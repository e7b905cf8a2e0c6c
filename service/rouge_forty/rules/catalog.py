"""The list of variants, and finding one by id or name."""

from importlib import import_module

from rouge_forty.rules.errors import MalformedInput, quote
from rouge_forty.rules.typography import name_key
from rouge_forty.rules.variant import Variant

# Each is a module of this package that has a tuple `VARIANTS`. A new one needs only a line here.
_MODULES = (
    "rouge_forty",
    "klondike",
)

VARIANTS: dict[str, Variant] = {
    variant.id: variant
    for module in _MODULES
    for variant in import_module(f"rouge_forty.rules.{module}").VARIANTS
}
VARIANT_IDS = tuple(VARIANTS)
DEFAULT_VARIANT = "rouge-forty"
ALL_PILE_IDS = frozenset(pile for variant in VARIANTS.values() for pile in variant.pile_ids)

_BY_NAME = {
    name_key(name): variant
    for variant in VARIANTS.values()
    for name in (variant.id, variant.name, *variant.other_names)
}


def find_variant(text: str) -> Variant:
    """Return the variant with this id or name, whatever its case, spaces and punctuation."""
    if variant := VARIANTS.get(text) or _BY_NAME.get(name_key(text)):
        return variant
    raise MalformedInput(f"{quote(text)} is not a variant; choose from {', '.join(VARIANTS)}")
