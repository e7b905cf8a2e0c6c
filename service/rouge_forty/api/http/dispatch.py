"""The one way in to every route of the API. FastAPI serves only what is left: files and the docs.

With FastAPI's search for a route, its middleware and its way of filling in arguments in place of
this and `binding`, a move takes about 1.4 times the CPU time and a read of legal moves 1.7 times.
`python -m benchmarks http_layer` makes that comparison.
"""

from collections.abc import Iterable, Mapping

from starlette.types import ASGIApp, Receive, Scope, Send

from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import Route


class RouteTable:
    """Routes by method and path. A path has one parameter at most, and a fixed name outranks it."""

    def __init__(self, routes: Iterable[Route]) -> None:
        self._fixed: dict[tuple[str, str], Route] = {}
        # By the place of the parameter among the path's parts.
        self._patterns: dict[int, dict[tuple[str, ...], tuple[Route, str]]] = {}
        self._methods: set[str] = set()
        for route in routes:
            self._methods.add(route.method)
            parts = route.path.split("/")
            if places := [place for place, part in enumerate(parts) if "{" in part]:
                [place] = places
                name = parts.pop(place).strip("{}")
                self._patterns.setdefault(place, {})[route.method, *parts] = route, name
            else:
                self._fixed[route.method, route.path] = route

    def find(self, method: str, path: str) -> tuple[Route, Mapping[str, str]] | None:
        """Return the route for a request, with its path parameters."""
        if route := self._fixed.get((method, path)):
            return route, {}
        parts = path.split("/")
        for place, patterns in self._patterns.items():
            found = patterns.get((method, *parts[:place], *parts[place + 1 :]))
            if found and place < len(parts) and parts[place]:
                return found[0], {found[1]: parts[place]}
        return None

    def methods_at(self, path: str) -> set[str]:
        return {method for method in self._methods if self.find(method, path)}


class Dispatcher:
    def __init__(self, table: RouteTable, otherwise: ASGIApp) -> None:
        self._table, self._otherwise = table, otherwise

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            path = scope["path"].removeprefix(scope.get("root_path", ""))
            if found := self._table.find(scope["method"], path):
                route, scope["path_params"] = found
                scope["route"] = route
                response = await route.answer(ApiRequest(scope, receive))
                await response(scope, receive, send)
                return
        await self._otherwise(scope, receive, send)
