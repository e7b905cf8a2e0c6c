"""A sample that is wrong does not pass for one that is only cut short."""

import pytest

from tests.docs.matching import fits_json, fits_text


@pytest.mark.parametrize(
    ("sample", "fits"),
    [
        (["id g_1", "won"], True),
        (["id g_…", "won"], True),
        (["…", "won"], True),
        (["id g_…"], False),
        (["id g.1", "won"], False),
        (["won", "…"], False),
    ],
)
def test_text(sample, fits):
    assert fits_text(sample, ["id g_1", "won"]) is fits


@pytest.mark.parametrize(
    ("sample", "fits"),
    [
        ({"id": "g_…", "moves": ["deal"], "at": "2027-01-31T12:00:00Z"}, True),
        ({"id": "p_…"}, False),
        ({"id": "2027-01-31T12:00:00Z"}, False),
        ({"seed": None}, False),
        ({"score": True}, False),
        ({"moves": []}, False),
        ({"moves": ["undo"]}, False),
        ({"moves": ["deal", "undo", "deal"]}, False),
    ],
)
def test_json(sample, fits):
    real = {"id": "g_1", "score": 1, "moves": ["deal", "undo"], "at": "2028-02-02T10:00:00.5Z"}
    assert fits_json(sample, real) is fits
