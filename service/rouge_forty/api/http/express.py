"""A short way in for moves, which are most of all requests.

FastAPI's middleware, its solving of dependencies and its checking of replies cost more than the
move does. These routes are in the spec, and judge a request, like any other; only that is skipped.
"""

from collections.abc import Sequence

from pydantic import ValidationError
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from rouge_forty.api.http.conventions import route_path
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import Route, Runner
from rouge_forty.api.http.validation_errors import refusal_from


class ExpressRoute(Route):
    """A route whose endpoint takes the request, an `{id}` and a body, and returns a `Response`."""

    def make_runner(self) -> Runner:
        model = self.body_model
        if model is None or self.dependant.query_params or self.dependant.dependencies:
            raise TypeError(f"{self.path} is express, so it takes a body and no other parameter")

        async def run(request: ApiRequest) -> Response:
            try:
                body = model.model_validate(await request.json())
            except ValidationError as error:
                raise refusal_from(error.errors()) from None
            reply: Response = await self.endpoint(request, request.path_params["id"], body)
            return reply

        return run


class ExpressLane:
    """Answers express routes itself, and passes every other request to the framework."""

    def __init__(self, app: ASGIApp, routes: Sequence[Route]) -> None:
        self._app = app
        self._routes = [route for route in routes if isinstance(route, ExpressRoute)]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        path = route_path(scope)
        for route in self._routes:
            if scope["method"] == route.method and (found := route.path_regex.match(path)):
                scope["route"], scope["path_params"] = route, found.groupdict()
                response = await route.answer(ApiRequest(scope, receive))
                await response(scope, receive, send)
                return
        await self._app(scope, receive, send)
