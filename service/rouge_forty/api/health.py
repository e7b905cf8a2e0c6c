"""Probes for load balancers, container runtimes and Prometheus."""

from fastapi import Response

from rouge_forty.api.http import metrics
from rouge_forty.api.http.access import Access
from rouge_forty.api.http.fields import Reply
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import Routes
from rouge_forty.errors import Code

routes = Routes("Health", "Probes for load balancers and container runtimes.")


class Health(Reply):
    """A probe that passed."""

    status: str
    """Always `ok`."""


@routes.add("GET /healthz", "The process is alive.", Access.UNCHECKED)
async def check_alive() -> Health:
    """Answers as long as the process runs, whatever the state of the database."""
    return {"status": "ok"}


@routes.add("GET /readyz", "The service is ready.", Access.UNCHECKED, [Code.UNAVAILABLE])
async def check_ready(request: ApiRequest) -> Health:
    """Answers 200 only if the database can be read and written."""
    await request.database.check()
    return {"status": "ok"}


@routes.add("GET /metrics", "Prometheus metrics.", Access.UNCHECKED, include_in_schema=False)
async def get_metrics(request: ApiRequest) -> Response:
    await request.service.read_gauges()
    return Response(request.service.metrics.report(), media_type=metrics.MEDIA_TYPE)
