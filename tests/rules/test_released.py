import json

import pytest

from rouge_forty.rules import VARIANT_IDS
from tests.rules.released import RELEASED, digests
from tests.support.vectors import ROOT

RECORDED = json.loads((ROOT / "tests/fixtures/rules-2.0.0.json").read_text(encoding="utf-8"))


def test_the_released_variants_keep_their_order():
    assert VARIANT_IDS[: len(RELEASED)] == RELEASED


@pytest.mark.parametrize("variant", RELEASED)
def test_the_rules_say_what_they_said_in_2_0_0(variant):
    assert digests(variant, RECORDED["games"]) == RECORDED["digests"][variant]
