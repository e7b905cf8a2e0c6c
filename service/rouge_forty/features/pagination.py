"""Pages of a list, and the cursors that lead from one to the next."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from rouge_forty import ids
from rouge_forty.clock import Instant
from rouge_forty.errors import Refusal, invalid

T = TypeVar("T")

# Eighteen digits fit the integers of both databases.
_NUMBER = re.compile(r"[0-9]{1,18}")


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    items: list[T]
    next_cursor: str | None


def page_of(found: list[T], limit: int, cursor_of: Callable[[T], str]) -> Page[T]:
    """Cut a page from a query that asked for one item more, to learn whether there is a next."""
    return Page(found[:limit], cursor_of(found[limit - 1]) if len(found) > limit else None)


def bad_cursor(field: str = "cursor") -> Refusal:
    return invalid(field, "not a cursor of this list; send back a next_cursor unchanged")


def parse_number_cursor(cursor: str | None, field: str = "cursor") -> int:
    if cursor is None:
        return 0
    if not _NUMBER.fullmatch(cursor):
        raise bad_cursor(field)
    return int(cursor)


def time_cursor(created_at: Instant, item_id: str) -> str:
    return f"{created_at}.{item_id}"


def parse_time_cursor(cursor: str | None) -> tuple[Instant, str] | None:
    if cursor is None:
        return None
    created_at, _, item_id = cursor.partition(".")
    if not ids.is_id(item_id):
        raise bad_cursor()
    return parse_number_cursor(created_at), item_id
