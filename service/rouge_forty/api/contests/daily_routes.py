"""Routes for daily deals: a series' own, or the public one."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from rouge_forty import sharing
from rouge_forty.api.contests.daily_models import Dailies, show_dailies
from rouge_forty.api.contests.models import Challenge, show_challenges
from rouge_forty.api.contests.parameters import PRIVATE
from rouge_forty.api.http.allowance import Bill
from rouge_forty.api.http.fields import AnyId
from rouge_forty.api.http.parameters import PlayerId, VariantChoice
from rouge_forty.api.http.problems import problems
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.http.security import Anyone, require_player
from rouge_forty.api.http.service import Db, Solver, service_of
from rouge_forty.api.times import Day
from rouge_forty.errors import Code, invalid
from rouge_forty.features.contests import access, streaks
from rouge_forty.features.contests.days import find_day
from rouge_forty.features.contests.series import find_series
from rouge_forty.features.players.profiles import find_player
from rouge_forty.rate_limit import NO_LIMIT
from rouge_forty.rules.catalog import DEFAULT_VARIANT
from rouge_forty.store.series import Series

router = APIRouter(prefix="/v1", tags=["Challenges"], route_class=ApiRoute)

SeriesChoice = Annotated[
    AnyId | None,
    Query(
        description="An app's series, with its own variant and time zone, in place of the public "
        "daily deal, which goes by UTC."
    ),
]


async def _unspent_allowance(request: Request, response: Response, caller: Anyone) -> Bill:
    limiter = NO_LIMIT if caller.is_unlimited else service_of(request).rate_limiter
    return Bill(limiter, sharing.caller.get(), response)


UnspentAllowance = Annotated[Bill, Depends(_unspent_allowance)]


async def _series(database: Db, series_id: str | None, variant: str) -> Series:
    return Series(variant) if series_id is None else await find_series(database, series_id)


def _check_variant(series: Series, variant: str) -> None:
    # Generated clients send the default unasked.
    if variant not in (DEFAULT_VARIANT, series.variant):
        raise invalid("variant", f"this series is a game of {series.variant}")


@router.get(
    "/daily",
    response_description="The daily deal.",
    responses=PRIVATE | problems(Code.NOT_FOUND, Code.NO_SOLVER, Code.RATE_LIMITED),
)
async def get_daily(
    database: Db,
    caller: Anyone,
    bill: UnspentAllowance,
    solver_pool: Solver,
    variant: VariantChoice = DEFAULT_VARIANT,
    date: Annotated[Day | None, Query(description="The date. Today unless sent.")] = None,
    series_id: SeriesChoice = None,
) -> Challenge:
    """A date's challenge, which closes at midnight and ends an hour later.

    The public one is winnable, unless its variant has no solver. A series has every past day since
    its start, and the first to ask for one that nobody played spends one of their rate allowance.
    """
    series = await _series(database, series_id, variant)
    access.check_terms_reader(series, caller.reader)
    _check_variant(series, variant)
    day = await find_day(database, solver_pool, series, date, partial(bill.spend, 1))
    day = access.as_told_to(caller.reader, day)
    return (await show_challenges(database, caller.reader, day))[0]


@router.get(
    "/players/{id}/dailies",
    response_description="The player's daily games and streaks.",
    responses=PRIVATE,
)
async def list_dailies(
    database: Db,
    caller: Anyone,
    player_id: PlayerId,
    variant: VariantChoice = DEFAULT_VARIANT,
    first: Annotated[
        Day | None,
        Query(alias="from", description="The first date. Unless sent, 31 days are given."),
    ] = None,
    last: Annotated[
        Day | None, Query(alias="to", description="The last date. Today unless sent.")
    ] = None,
    series_id: SeriesChoice = None,
) -> Dailies:
    """A player's finished daily games over 366 days at most, with their streaks.

    With a token, the id can be `me`. A game counts for the day on which it began.
    """
    is_me = player_id == "me"
    player = (
        require_player(caller).holder.player if is_me else await find_player(database, player_id)
    )
    series = await _series(database, series_id, variant)
    access.check_follower(series, caller.reader)
    _check_variant(series, variant)
    return show_dailies(await streaks.read_dailies(database, player, series, first, last))
