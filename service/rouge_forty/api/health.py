"""Probes for load balancers, container runtimes and Prometheus."""

from fastapi import APIRouter, Depends, Response

from rouge_forty import metrics
from rouge_forty.api.http.fields import Reply
from rouge_forty.api.http.problems import problems
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.http.security import metrics_reader
from rouge_forty.api.http.service import Db, Running
from rouge_forty.errors import Code

router = APIRouter(tags=["Health"], route_class=ApiRoute)


class Health(Reply):
    """A probe that passed."""

    status: str
    """Always `ok`."""


@router.get("/healthz", response_description="The process is alive.")
async def check_alive() -> Health:
    """Answers as long as the process runs, whatever the state of the database."""
    return {"status": "ok"}


@router.get(
    "/readyz", response_description="The service is ready.", responses=problems(Code.UNAVAILABLE)
)
async def check_ready(database: Db) -> Health:
    """Answers 200 only if the database can be read and written, and agrees on the time."""
    await database.check()
    return {"status": "ok"}


@router.get(
    "/metrics",
    dependencies=[Depends(metrics_reader)],
    response_description="Prometheus metrics.",
    include_in_schema=False,
)
async def get_metrics(service: Running) -> Response:
    await service.read_gauges()
    return Response(service.metrics.report(), media_type=metrics.MEDIA_TYPE)
