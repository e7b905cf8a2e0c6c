"""An app's routes for its series."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Path, Request, Response

from rouge_forty.api.contests.series_models import (
    NewSeries,
    Series,
    SeriesChanges,
    SeriesList,
    show_series,
)
from rouge_forty.api.http.idempotency import IdempotencyKey, idempotency_key
from rouge_forty.api.http.parameters import DEFAULT_LIMIT, Cursor, Limit
from rouge_forty.api.http.problems import problems
from rouge_forty.api.http.responses import rooted, with_headers
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.http.security import CurrentApp
from rouge_forty.api.http.service import Db, Solver
from rouge_forty.errors import Code
from rouge_forty.features import idempotency
from rouge_forty.features.contests import series

router = APIRouter(prefix="/v1/series", tags=["Series"], route_class=ApiRoute)

SeriesId = Annotated[str, Path(alias="id", description="The series' id.")]


@router.post(
    "",
    response_description="The new series.",
    status_code=201,
    responses={201: with_headers(Location="The series' URL.")} | problems(Code.NO_SOLVER),
)
async def create_series(
    request: Request,
    database: Db,
    caller: CurrentApp,
    solver_pool: Solver,
    body: NewSeries,
    response: Response,
    key_header: IdempotencyKey = None,
) -> Series:
    """Give your app a daily deal of its own, with no end. It needs no job of yours after this.

    A day opens at local midnight, or at its first instant where that is skipped, and closes as the
    next opens. Attempts then have an hour more. Read a day with `get_daily`.
    """
    key = idempotency_key(caller.owner, "create_series", key_header, body)
    asked = (body.terms(), body.time_zone or "UTC", body.starts_on, bool(body.guests))
    made = await idempotency.once(
        database,
        key,
        partial(series.create_series, database, solver_pool, caller, *asked, key),
        lambda success: series.find_series(database, success.subject_id),
    )
    response.headers["Location"] = rooted(request, f"/v1/series/{made.id}")
    return show_series(made)


@router.get("", response_description="A page of series.")
async def list_series(
    database: Db, caller: CurrentApp, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None
) -> SeriesList:
    """Your app's series, newest first."""
    page = await series.list_series(database, caller.owner.id, cursor, limit)
    return {"items": [show_series(each) for each in page.items], "next_cursor": page.next_cursor}


@router.get("/{id}", response_description="The series.")
async def get_series(database: Db, caller: CurrentApp, series_id: SeriesId) -> Series:
    """One of your app's series."""
    return show_series(await database.read(series.own_series, series_id, caller))


@router.patch("/{id}", response_description="The changed series.")
async def update_series(
    database: Db, caller: CurrentApp, series_id: SeriesId, body: SeriesChanges
) -> Series:
    """Rename a series, admit or keep out guests, or give it a last day."""
    return show_series(await series.update_series(database, caller, series_id, body.changes()))
