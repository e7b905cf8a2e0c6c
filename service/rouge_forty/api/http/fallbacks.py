"""Requests that no route takes, and the framework's own faults, answered as problems."""

from functools import partial
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from rouge_forty.api.http.conventions import sent_method
from rouge_forty.api.http.dispatch import RouteTable
from rouge_forty.api.http.problems import problem_response
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import internal_error
from rouge_forty.errors import Code, Refusal
from rouge_forty.rules.errors import quote


def handlers(table: RouteTable) -> dict[Any, Any]:
    """Return FastAPI's `exception_handlers`."""
    no_route = partial(_no_route, table)
    return {404: no_route, 405: no_route, 500: _unhandled}


async def _no_route(table: RouteTable, plain: Request, error: HTTPException) -> Response:
    request = ApiRequest(plain.scope)
    # The scope's own root path is longer inside a mounted folder.
    root_path, path = request.service.settings.root_path, request.scope["path"]
    methods = table.methods_at(path.removeprefix(root_path))
    if error.status_code == 405:
        # All that the framework serves is files.
        methods.add("GET")
    if not methods:
        detail = f"there is nothing at {quote(path)}; {root_path}/docs lists the routes"
        return await _refuse(request, Refusal(Code.NOT_FOUND, detail))
    allowed = ", ".join(sorted(methods | {"HEAD"} if "GET" in methods else methods))
    detail = f"this path takes {allowed}, not {sent_method(request.scope)}"
    response = await _refuse(request, Refusal(Code.METHOD_NOT_ALLOWED, detail))
    response.headers["Allow"] = allowed
    return response


async def _refuse(request: ApiRequest, refusal: Refusal) -> Response:
    """Return the refusal's problem, unless the token is bad, which comes first on any path."""
    try:
        await request.identify()
    except Refusal as earlier:
        return problem_response(earlier)
    return problem_response(refusal)


async def _unhandled(_request: Request, _: Exception) -> Response:
    return problem_response(internal_error())
