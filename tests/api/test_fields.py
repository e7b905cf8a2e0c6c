from datetime import UTC, date, datetime

import pytest
from pydantic import ValidationError

from rouge_forty.api.http.fields import Body
from rouge_forty.api.times import Day, Moment


class Dated(Body):
    day: Day | None = None
    moment: Moment | None = None


@pytest.mark.parametrize(
    "text",
    [
        *("2027-01-31T18:00:00Z", "2027-01-31t18:00z", "2027-01-31_18:00:00.000Z"),
        *("2027-01-31 18:00:00+00", "2027-01-31 19:00:00 +0100", "2027-01-31 18:00:00 UTC"),
        *("2027-01-31T23:30:00+05:30", "2027-01-31 23:30 +530", "2027-02-01 4:00 +10"),
        *("2027-01-31T13:00:00\u221205:00", "2027-1-31 9:00 GMT-9", "2027/01/31, 19:00 UTC+01:00"),
        *("2027-01-31 19:00:00 +0100 CET", "2027-01-31T19:00+01:00[Europe/Paris]"),
        *("20270131T180000Z", "20270131T1900+0100", "2027-01-31 18:00:00 +0000 UTC"),
        *("2027-01-31T18:00:00,000000000Z", " 2027\u201301\u201331\u00a018:00 gmt\n"),
    ],
)
def test_a_moment_as_people_and_programs_write_it(text):
    assert Dated(moment=text).moment == datetime(2027, 1, 31, 18, tzinfo=UTC)


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("2027-01-31 18:00:00", "time zone"),
        ("2027-01-31", "time zone"),
        ("2027-01-31 18:00 CST", "time zone"),
        ("2027-01-31 6:00 PM UTC", "24-hour"),
        ("2027-01-31T25:00Z", "out of range"),
        ("2027-01-31T18:00+25", "out of range"),
        ("2027-31-01T18:00Z", "not a date"),
        ("01/02/2027 18:00Z", "year first"),
        (1801418400, "as text"),
        ("1801418400", "not a date"),
    ],
)
def test_an_unclear_moment_is_refused_with_the_cause_and_an_example(value, cause):
    with pytest.raises(ValidationError, match=f"{cause}.*like 2027-01-31T18:00:00Z"):
        Dated(moment=value)


@pytest.mark.parametrize("text", ["2026-12-05", "2026-12-5", "2026/12/5", "2026.12.05", "20261205"])
def test_a_day_as_people_write_it(text):
    assert Dated(day=text).day == date(2026, 12, 5)


@pytest.mark.parametrize(
    "text", ["12/05/2026", "26-12-05", "2026-02-30", "2026125", "2026-12-05T23:00Z", "today", ""]
)
def test_an_unclear_day_is_refused_with_an_example(text):
    with pytest.raises(ValidationError, match="like 2027-01-31"):
        Dated(day=text)
