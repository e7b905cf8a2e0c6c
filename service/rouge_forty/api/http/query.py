"""Refusing a query of which the route would ignore a part."""

from collections.abc import Mapping
from typing import Any, get_args, get_origin

from starlette.datastructures import QueryParams

from rouge_forty.api.http.validation_errors import refusal_from

_CACHE_BUSTERS = ("t", "v", "ts", "cb")
_IGNORED_PREFIXES = ("_", "utm_")
# A program that follows a cursor often appends these to a URL that has them already.
_LAST_COUNTS = ("limit", "cursor")


def check_query(
    query: QueryParams, parameters: Mapping[str, Any], has_body: bool, ignores_unknown: bool
) -> None:
    """Raise `Refusal` for an unknown name, or for several values where one is taken."""
    sent: dict[str, set[str]] = {}
    for name, text in query.multi_items():
        sent.setdefault(name, set()).add(text)
    unknown = f"unknown parameter; this route takes {', '.join(parameters) or 'none'}"
    unknown += ", and reads its fields from a JSON body" if has_body else ""
    faults = {}
    for name, texts in sent.items():
        if name not in parameters:
            if not (
                ignores_unknown or name in _CACHE_BUSTERS or name.startswith(_IGNORED_PREFIXES)
            ):
                faults[name] = unknown
        elif len(texts) > 1 and name not in _LAST_COUNTS and _disagree(parameters[name], texts):
            faults[name] = "it takes one value, and was sent with several"
    if faults:
        raise refusal_from([{"loc": [name], "msg": text} for name, text in faults.items()])


def _disagree(parameter: Any, texts: set[str]) -> bool:
    if _takes_list(parameter.field_info.annotation):
        return False
    first, *others = (parameter.validate(text)[0] for text in texts)
    return any(each != first for each in others)


def _takes_list(annotation: object) -> bool:
    return get_origin(annotation) is list or any(map(_takes_list, get_args(annotation)))
