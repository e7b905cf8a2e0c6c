"""The shapes of series in requests and replies."""

import datetime as dt
from typing import Annotated, Any

from pydantic import AfterValidator

from rouge_forty.api.coaching.fields import DifficultyField
from rouge_forty.api.contests.fields import Relaxed
from rouge_forty.api.contests.models import NewContest
from rouge_forty.api.http.fields import Body, Listing, Name, Reply, VariantField
from rouge_forty.api.times import Day
from rouge_forty.features.contests.terms import Terms
from rouge_forty.features.contests.time_zones import parse_time_zone
from rouge_forty.store import series as stored


class NewSeries(NewContest):
    """A series to make. Every field is optional, and `null` means absent."""

    winnable: bool | None = None
    """Choose among the deals that the solver has won. True unless sent."""
    time_zone: Annotated[str, AfterValidator(parse_time_zone)] | None = None
    """An IANA name such as `America/New_York`, in any letter case. `UTC` unless sent."""
    starts_on: Day | None = None
    """The first day, up to a year back or ahead. Today there unless sent."""
    guests: bool | None = None
    """Let anyone who has the series' id read its days, and play them as a guest of your app."""

    def terms(self) -> Terms:
        return super().terms()._replace(winnable=self.winnable is not False)


class SeriesChanges(Body):
    """What to change in a series. A field that is left out stays as it is."""

    name: Name | None = None
    """A label of 1 to 32 characters for all its days, or `null` for none."""
    guests: bool | None = None
    """False keeps out guests, old and new. Attempts already begun go on."""
    ends_on: Day | None = None
    """The last day, which cannot be before today, or `null` for no end."""

    def changes(self) -> dict[str, Any]:
        return self.model_dump(
            exclude_unset=True, exclude={"guests"} if self.guests is None else None
        )


class Series(Reply):
    """One challenge for each calendar day of a time zone."""

    id: str
    """Send it as `series_id` to `get_daily`, `create_game` and `list_dailies`."""
    app_id: str
    name: str | None
    variant: VariantField
    time_zone: str
    """Its IANA name."""
    starts_on: dt.date
    ends_on: dt.date | None
    """The last day, or `null` for no end."""
    winnable: bool
    """Whether the deals are chosen among those that the solver has won."""
    difficulty: DifficultyField
    relaxed: Relaxed
    guests: bool
    """Whether anyone who has its id may read its days, and play them as a guest of the app."""


class SeriesList(Listing):
    """A page of series, newest first."""

    items: list[Series]


def show_series(series: stored.Series) -> Series:
    if series.id is None or series.app_id is None:
        raise TypeError("the public daily deal is never shown as a series")
    return {
        "id": series.id,
        "app_id": series.app_id,
        "name": series.name,
        "variant": series.variant,
        "time_zone": series.time_zone,
        "starts_on": series.starts_on,
        "ends_on": series.ends_on,
        "winnable": bool(series.winnable),
        "difficulty": series.difficulty,
        "relaxed": series.relaxed,
        "guests": series.guests,
    }
