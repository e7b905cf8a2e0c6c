"""The manual's tables list exactly what the code has."""

from typer.main import get_command

from rouge_forty import cli
from rouge_forty.api.http.problems import MEANINGS
from rouge_forty.errors import Code
from rouge_forty.rules import VARIANT_IDS, deal
from rouge_forty.rules.errors import Reason
from rouge_forty.settings import PREFIX, Settings
from tests.support import manual

ERRORS = manual.DOCS / "errors.md"


def test_every_setting():
    documented = manual.table(manual.read(manual.DOCS / "operating.md"))
    assert {name for name in documented if name.startswith(PREFIX)} == {
        PREFIX + name.upper() for name in Settings.model_fields
    }


def test_every_command():
    documented = manual.section(manual.DOCS / "operating.md", "Commands")
    for name in get_command(cli.app).commands:
        assert f"`rouge-forty {name}" in documented or f"`{name}`" in documented


def test_every_error_code_with_its_status():
    documented = manual.table(manual.section(ERRORS, "Codes"))
    statuses = {code: int(status) for code, (status, *_) in documented.items()}
    assert statuses == {code.value: MEANINGS[code].status for code in Code}


def test_every_reason():
    assert set(manual.table(manual.section(ERRORS, "Reasons"))) >= {each.value for each in Reason}


def test_every_variant_with_its_cards_and_stock():
    introduction = manual.read(manual.DOCS / "rules.md").partition("\n## ")[0]
    documented = manual.table(introduction)
    assert tuple(documented) == VARIANT_IDS
    for variant, (cards, *_, stock) in documented.items():
        piles = deal(variant, seed="42").view()
        assert int(cards) == sum(pile.face_down + len(pile.cards) for pile in piles.values())
        assert int(stock) == piles["stock"].face_down
