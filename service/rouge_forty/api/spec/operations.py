"""Completing an operation with what follows from its dependencies, body and parameters."""

from typing import Any

from rouge_forty.api.http import security
from rouge_forty.api.http.allowance import HEADERS, allowance, audit_allowance
from rouge_forty.api.http.problems import MEDIA_TYPE, problems
from rouge_forty.api.http.responses import with_headers
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.errors import Code

SECURITY_SCHEMES = {
    name: {"type": "http", "description": description, "scheme": "bearer"}
    for name, description in {
        "token": "A player's token, from `create_game` or `create_player`.",
        "operator": "The value of `ROUGE_FORTY_ADMIN_TOKEN`.",
        "app": "An app's key, from `create_app`.",
    }.items()
}
_SCHEMES_ADMITTED = {
    security.current_player: ["token"],
    security.moving_player: ["token"],
    security.lasting_player: ["token"],
    security.lasting_player_even_if_banned: ["token"],
    security.replacing_player: ["token"],
    security.player_or_app: ["token", "app"],
    security.current_app: ["app"],
    security.app_or_operator: ["app", "operator"],
    security.operator: ["operator"],
}
_FOR_ONE_KIND = {each for each, schemes in _SCHEMES_ADMITTED.items() if schemes != ["token", "app"]}
_SPENDING = {allowance, audit_allowance}


def complete_operation(operation: dict[str, Any], route: ApiRoute, schemas: dict[str, Any]) -> None:
    needs = {each.call for each in route.dependants()}
    operation["summary"] = operation["summary"].capitalize()
    schemes: list[Any] = [{name: []} for each in needs for name in _SCHEMES_ADMITTED.get(each, ())]
    operation["security"] = schemes or _optional_schemes(route, refusals_in(operation))
    if body := operation.get("requestBody"):
        name = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
        body["required"] = bool(schemas[name].get("required"))
    for parameter in operation.get("parameters", ()):
        parameter["schema"] = _plain_parameter(parameter["schema"])

    codes = refusals_in(operation) | _refusals_of_shape(operation) | _refusals_of(route, needs)
    responses = {status: each for status, each in operation["responses"].items() if status < "4"}
    responses |= {str(status): each for status, each in problems(*codes).items()}
    for status, response in responses.items():
        if needs & _SPENDING and (status < "3" or status == "429"):
            limits = with_headers(**HEADERS)["headers"]
            response["headers"] = response.get("headers", {}) | limits
    operation["responses"] = dict(sorted(responses.items()))


def _optional_schemes(route: ApiRoute, refusals: set[Code]) -> list[Any]:
    """List a public route's tokens, but only those that let a caller do more.

    A generated client asks for a token wherever one is listed.
    """
    if route.methods == {"GET"} and Code.FORBIDDEN in refusals:
        return [{}, {"token": []}, {"app": []}]
    return [{}, {"token": []}] if refusals & {Code.STILL_SECRET, Code.CHALLENGE_CLOSED} else []


def refusals_in(operation: dict[str, Any]) -> set[Code]:
    return {
        Code(name)
        for response in operation["responses"].values()
        for name in response.get("content", {}).get(MEDIA_TYPE, {}).get("examples", ())
    }


def _refusals_of_shape(operation: dict[str, Any]) -> set[Code]:
    places = {parameter["in"] for parameter in operation.get("parameters", ())}
    codes = {Code.INTERNAL_ERROR, Code.INVALID_REQUEST}
    if "requestBody" in operation:
        codes |= {Code.MALFORMED_JSON, Code.TOO_LARGE}
    if any(each["name"] == "app_id" for each in operation.get("parameters", ())):
        codes.add(Code.FORBIDDEN)
    if "path" in places:
        codes.add(Code.NOT_FOUND)
    return codes


def _refusals_of(route: ApiRoute, needs: set[Any]) -> set[Code]:
    codes = {Code.RATE_LIMITED} if needs & _SPENDING else set()
    if needs & {security.identify, security.replacing_player}:
        codes |= {Code.UNAUTHENTICATED, Code.UNAVAILABLE}
        if route.methods != {"GET"} or needs & _FOR_ONE_KIND:
            codes.add(Code.FORBIDDEN)
    return codes


def _plain_parameter(schema: dict[str, Any]) -> dict[str, Any]:
    """Drop null and the title from a parameter's schema: it can be left out, but never be null."""
    [choice] = [each for each in schema.get("anyOf", [{}]) if each.get("type") != "null"]
    rest = {key: schema[key] for key in schema if key not in ("anyOf", "title", "description")}
    return {**choice, **rest}
