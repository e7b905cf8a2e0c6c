"""Examples of what the service says about itself."""

from typing import Any

from rouge_forty.api.spec.examples.common import page
from rouge_forty.api.variants import show_variant
from rouge_forty.rules.catalog import DEFAULT_VARIANT, VARIANTS


def examples() -> dict[str, Any]:
    return {
        "Health": {"status": "ok"},
        "VariantList": page(show_variant(VARIANTS[DEFAULT_VARIANT], has_solver=True)),
    }
