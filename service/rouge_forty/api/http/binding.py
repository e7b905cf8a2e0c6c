"""Calling an endpoint with the arguments that it declares, validated from a request.

FastAPI reads each declaration once, for the spec and for this. What it would then work out again
for every request is prepared here ahead of time. Anything else that it offers is a `TypeError`.
"""

import inspect
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, NamedTuple, get_args, get_origin

from fastapi.dependencies.models import Dependant
from fastapi.routing import APIRoute
from pydantic import TypeAdapter
from pydantic.fields import FieldInfo
from starlette.responses import Response

from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.validation_errors import refusal_from

Errors = list[dict[str, Any]]


class _Argument(NamedTuple):
    name: str
    # Where a refusal says that the fault lies.
    location: tuple[str, ...]
    # Returns what was sent for it, or None.
    find: Callable[[ApiRequest], object]
    validate: Callable[..., tuple[object, Errors]]
    info: FieldInfo


class _Function:
    """An endpoint, or a function that it names in `Depends`."""

    def __init__(self, declared: Dependant) -> None:
        is_plain = not (
            declared.cookie_params
            or declared.body_params[1:]
            or declared.background_tasks_param_name
            or declared.http_connection_param_name
        )
        if not (is_plain and inspect.iscoroutinefunction(declared.call)):
            raise TypeError(
                f"{declared.call} must be an async function that takes only the request, the "
                "response, one body, dependencies, and path, query and header parameters"
            )
        self.call = declared.call
        self._request_name = declared.request_param_name
        self._response_name = declared.response_param_name
        self._arguments = list(_arguments_of(declared))
        self._needs = [(each.name or "", _Function(each)) for each in declared.dependencies]

    async def bind(self, request: ApiRequest, response: Response, errors: Errors) -> dict[str, Any]:
        """Return the function's arguments, and add to `errors` for each that is wrong."""
        values: dict[str, Any] = {}
        for name, function in self._needs:
            errors_before = len(errors)
            arguments = await function.bind(request, response, errors)
            if len(errors) == errors_before:
                values[name] = await function.call(**arguments)
        for name, location, find, validate, info in self._arguments:
            if (sent := find(request)) is not None:
                values[name], wrong = validate(sent, loc=location)
                errors += wrong
            elif info.is_required():
                errors.append({"loc": location, "type": "missing", "msg": ""})
            else:
                values[name] = info.get_default(call_default_factory=True)
        if self._request_name:
            values[self._request_name] = request
        if self._response_name:
            values[self._response_name] = response
        return values


class _Draft(Response):
    """An endpoint's `response`, on which it may set the status and headers of its reply."""

    def __init__(self, status_code: int) -> None:
        self.status_code, self.raw_headers, self.background = status_code, [], None


class BoundEndpoint:
    """A route's endpoint as a function from a request to a response."""

    def __init__(self, route: APIRoute) -> None:
        self._function = _Function(route.dependant)
        self._status = route.status_code or 200
        self._model = route.response_model

    @cached_property
    def _encode(self) -> Callable[..., bytes]:
        """Writes the declared fields and no others. The tests validate replies; this does not."""
        return TypeAdapter(self._model).serializer.to_json

    async def __call__(self, request: ApiRequest) -> Response:
        errors: Errors = []
        response = _Draft(self._status)
        arguments = await self._function.bind(request, response, errors)
        if errors:
            raise refusal_from(errors)
        reply = await self._function.call(**arguments)
        if isinstance(reply, Response):
            return reply
        response.body = b""
        if reply is not None:
            response.body = self._encode(reply, warnings=False)
            response.raw_headers += (
                (b"content-length", b"%d" % len(response.body)),
                (b"content-type", b"application/json"),
            )
        return response


def takes_list(annotation: object) -> bool:
    """Tell whether a query parameter of this type may repeat."""
    is_list = get_origin(annotation) in (list, set, frozenset, tuple)
    return is_list or any(map(takes_list, get_args(annotation)))


def _arguments_of(declared: Dependant) -> Iterator[_Argument]:
    for fields, finder in (
        (declared.path_params, _in_path),
        (declared.query_params, _in_query),
        (declared.header_params, _in_headers),
    ):
        for each in fields:
            find = finder(each.alias, each.field_info)
            yield _Argument(each.name, (each.alias,), find, each.validate, each.field_info)
    for each in declared.body_params:
        yield _Argument(each.name, (), lambda it: it.sent_object, each.validate, each.field_info)


def _in_path(name: str, _: FieldInfo) -> Callable[[ApiRequest], object]:
    return lambda request: request.scope["path_params"][name]


def _in_query(name: str, info: FieldInfo) -> Callable[[ApiRequest], object]:
    if takes_list(info.annotation):
        return lambda request: request.sent_query.get(name)
    return lambda request: texts[-1] if (texts := request.sent_query.get(name)) else None


def _in_headers(name: str, _: FieldInfo) -> Callable[[ApiRequest], object]:
    key = name.lower().encode()
    return lambda request: request.header(key)
