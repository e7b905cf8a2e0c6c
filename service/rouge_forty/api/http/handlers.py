"""The exception handlers, which answer refusals and unknown paths as problems."""

import re
from typing import Any

import fastapi
from fastapi import Request, Response
from fastapi.exception_handlers import http_exception_handler
from fastapi.routing import iter_route_contexts
from starlette.exceptions import HTTPException

from rouge_forty.api.http.conventions import api_path, sent_method
from rouge_forty.api.http.problems import problem_response
from rouge_forty.api.http.security import identify
from rouge_forty.api.http.service import service_of
from rouge_forty.errors import Code, Refusal
from rouge_forty.rules.errors import quote


async def _refused(_: Request, refusal: Refusal) -> Response:
    return problem_response(refusal)


async def _no_route(request: Request, error: HTTPException) -> Response:
    # Endpoints raise FastAPI's own subclass, and the router does not.
    if isinstance(error, fastapi.HTTPException):
        return await http_exception_handler(request, error)
    try:
        await identify(request, service_of(request).database)
    except Refusal as bad_token:
        return problem_response(bad_token)
    root, path = api_path(request.scope)
    if error.status_code == 404:
        detail = f"there is nothing at {quote(root + path)}; {root}/docs lists the routes"
        return problem_response(Refusal(Code.NOT_FOUND, detail))
    # The router names only the methods of the first route with this path. A mount has files.
    methods = {
        method
        for route in iter_route_contexts(request.app.routes)
        if re.fullmatch(re.sub(r"{\w+}", "[^/]+", route.path or ""), path)
        for method in route.methods or ()
    } or {"GET"}
    allowed = ", ".join(sorted(methods | {"HEAD"} if "GET" in methods else methods))
    detail = f"this path takes {allowed}, not {sent_method(request.scope)}"
    response = problem_response(Refusal(Code.METHOD_NOT_ALLOWED, detail))
    response.headers["Allow"] = allowed
    return response


HANDLERS: dict[Any, Any] = {Refusal: _refused, 404: _no_route, 405: _no_route}
