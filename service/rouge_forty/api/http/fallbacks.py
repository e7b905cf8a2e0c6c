"""The framework's own 404, 405 and 500, answered as problems like any other refusal."""

from starlette.requests import Request
from starlette.responses import Response

from rouge_forty.api.http.conventions import sent_method
from rouge_forty.api.http.problems import problem_response
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import internal_error
from rouge_forty.errors import Code, Refusal
from rouge_forty.rules.errors import quote


async def _refuse(request: Request, refusal: Refusal) -> Response:
    try:
        await ApiRequest(request.scope).identify()
    except Refusal as earlier:
        return problem_response(earlier)
    return problem_response(refusal)


def _root_path(request: Request) -> str:
    """Return the service's root path. The scope's own is longer inside a mounted folder."""
    return ApiRequest(request.scope).service.settings.root_path


async def no_such_path(request: Request, _: Exception) -> Response:
    path, docs = quote(request.scope["path"]), f"{_root_path(request)}/docs"
    detail = f"there is nothing at {path}; {docs} lists the routes"
    return await _refuse(request, Refusal(Code.NOT_FOUND, detail))


async def wrong_method(request: Request, _: Exception) -> Response:
    # The framework names only the first route on a path, and a path can have several.
    path = request.scope["path"].removeprefix(_root_path(request))
    methods = {
        method
        for route in request.app.routes
        if route.path_regex.match(path)
        for method in getattr(route, "methods", None) or ("GET",)
    }
    allowed = ", ".join(sorted(methods | {"HEAD"} if "GET" in methods else methods))
    detail = f"this path takes {allowed}, not {sent_method(request.scope)}"
    response = await _refuse(request, Refusal(Code.METHOD_NOT_ALLOWED, detail))
    response.headers["Allow"] = allowed
    return response


async def unhandled(_request: Request, _: Exception) -> Response:
    return problem_response(internal_error())


HANDLERS = {404: no_such_path, 405: wrong_method, 500: unhandled}
