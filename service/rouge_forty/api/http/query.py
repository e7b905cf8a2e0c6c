"""Refusing query parameters that were evidently meant, and would otherwise be ignored."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, get_args, get_origin

from pydantic import TypeAdapter, ValidationError
from pydantic.fields import FieldInfo
from starlette.datastructures import QueryParams

from rouge_forty.api.http.validation_errors import MAX_FAULTS
from rouge_forty.errors import FieldFault, invalid_fields

# A program that follows a cursor often appends these to a URL that has them already.
_LAST_COUNTS = ("limit", "cursor")
_SHORTEST_TO_MISSPELL = 4
# Some libraries write a list as `mode[]` or `mode[0]`.
_NO_PART_OF_A_NAME = re.compile(r"[-_]|\[\d{0,3}\]$")
_LONGEST_NAME = 80
# Other APIs' words for paging and ordering, as `_letters` leaves them, and what to do here.
_FOREIGN = {
    word: f"{advice}; for the next page, send the last one's next_cursor as cursor"
    for advice, words in {
        "a list has no such position": "offset skip start startindex from page pagenumber pagenum "
        "pagetoken next nextcursor nextpagetoken nexttoken continuationtoken marker after before "
        "startingafter endingbefore since sinceid maxid",
        "a page's size is limit": "perpage pagesize pagelimit size count top take first maxresults",
        "a list has one order": "sort sortby sortorder order orderby ordering direction reverse",
    }.items()
    for word in words.split()
}
_AT_THE_START = {("offset", "0"), ("skip", "0"), ("start", "0"), ("page", "1")}


class _Field:
    """A query parameter, or a field of the body."""

    def __init__(self, name: str, info: FieldInfo, is_in_body: bool) -> None:
        self.name, self.is_in_body = name, is_in_body
        self.letters = _letters(name)
        self.is_list = _takes_list(info.annotation)
        self._info = info

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self._info.rebuild_annotation())

    def read(self, value: object) -> object:
        """Return what the route would make of a value, so that two spellings compare equal."""
        try:
            return self._adapter.validate_python(value, strict=False)
        except ValidationError:
            return value

    def is_said_by(self, texts: list[str], said: object) -> bool:
        """Tell whether values in the query add nothing to what was said in the right form."""
        if self.is_list and not self.is_in_body:
            return set(texts) <= set(said if isinstance(said, list) else ())
        meant = self.read(said)
        return all(self.read(text) == meant for text in set(texts)) or self.read(texts) == meant


class QueryCheck:
    """What one route's query may say."""

    def __init__(self, parameters: Iterable[FieldInfo], body: object) -> None:
        fields = (_Field(info.alias or "", info, False) for info in parameters)
        self._parameters = {each.name: each for each in fields}
        in_body = getattr(body, "model_fields", {})
        self._fields = [
            *self._parameters.values(),
            *(_Field(info.alias or name, info, True) for name, info in in_body.items()),
        ]

    def check(self, query: QueryParams, body: Mapping[str, object]) -> None:
        """Raise `Refusal` if the route would ignore part of the query that was meant for it."""
        sent: dict[str, list[str]] = {}
        for name, text in query.multi_items():
            sent.setdefault(name, []).append(text)
        faults = [
            FieldFault(name, message)
            for name in sent
            if (message := self._fault(name, sent, body)) is not None
        ]
        if faults:
            raise invalid_fields(faults[:MAX_FAULTS])

    def _fault(
        self, name: str, sent: Mapping[str, list[str]], body: Mapping[str, object]
    ) -> str | None:
        texts = sent[name]
        if field := self._parameters.get(name):
            if len(texts) == 1 or field.is_list or name in _LAST_COUNTS:
                return None
            is_consistent = field.is_said_by(texts, texts[-1])
            return None if is_consistent else "it takes one value, and was sent with several"
        if (field := self._meant_by(name)) is None:
            return self._foreign_fault(name, sent)
        if field.is_in_body:
            if field.name in body and field.is_said_by(texts, body[field.name]):
                return None
            return f'send it in the JSON body, as {{"{field.name}": ...}}, not in the URL'
        said = sent.get(field.name)
        if said and field.is_said_by(texts, said if field.is_list else said[-1]):
            return None
        return f"there is no such parameter; write {field.name}"

    def _foreign_fault(self, name: str, sent: Mapping[str, list[str]]) -> str | None:
        """Refuse another API's way to page, unless it asks for what the reply will be anyway."""
        word, text = re.sub(r"[$\[\].]", "", _letters(name)), sent[name][-1]
        is_harmless = not text or (word, text) in _AT_THE_START or text in sent.get("cursor", ())
        return None if is_harmless or "cursor" not in self._parameters else _FOREIGN.get(word)

    def _meant_by(self, name: str) -> _Field | None:
        if len(name) > _LONGEST_NAME:
            return None
        letters = _letters(name)
        near = [
            field
            for field in self._fields
            if field.letters == letters
            or (len(field.letters) >= _SHORTEST_TO_MISSPELL and _is_slip(letters, field.letters))
        ]
        return min(near, key=lambda field: field.letters != letters, default=None)


def _takes_list(annotation: object) -> bool:
    is_list = get_origin(annotation) in (list, set, frozenset, tuple)
    return is_list or any(map(_takes_list, get_args(annotation)))


def _letters(name: str) -> str:
    return _NO_PART_OF_A_NAME.sub("", name).casefold()


def _is_slip(typed: str, right: str) -> bool:
    """Tell whether one letter is changed, added or missing, or two neighbors are swapped."""
    if abs(len(typed) - len(right)) > 1:
        return False
    while typed and typed[:1] == right[:1]:
        typed, right = typed[1:], right[1:]
    swapped = typed[1:2] + typed[:1] + typed[2:]
    return right[1:] in (typed[1:], typed) or right in (typed[1:], swapped)
