"""Events: what webhooks can hear of besides results. They take their ids from the same counter."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, and_, delete, insert, or_, select

from rouge_forty.clock import Instant
from rouge_forty.store import feed
from rouge_forty.store.results import Filter
from rouge_forty.store.tables.results import events


class EventType(StrEnum):
    """What a webhook is told of."""

    GAME_FINISHED = "game.finished"
    CHALLENGE_FINAL = "challenge.final"
    TOURNAMENT_FINAL = "tournament.final"
    PLAYER_UPDATED = "player.updated"
    PLAYER_DELETED = "player.deleted"


class Event(NamedTuple):
    """That something happened. Its subject is read when it is delivered, so no name is kept."""

    type: EventType
    at: Instant
    variant: str | None = None
    challenge_id: str | None = None
    tournament_id: str | None = None
    player_id: str | None = None
    app_id: str | None = None


# The filters that apply to each type of event, beside `app_id`, which applies to all.
_FILTERED_BY = {
    EventType.CHALLENGE_FINAL: ("challenge_id", "tournament_id", "variant"),
    EventType.TOURNAMENT_FINAL: ("tournament_id", "variant"),
    EventType.PLAYER_UPDATED: ("player_id",),
    EventType.PLAYER_DELETED: ("player_id",),
}


def find_many(connection: Connection, event_ids: Collection[int]) -> dict[int, Event]:
    query = select(events.c.id, *events.c[Event._fields]).where(events.c.id.in_(event_ids))
    return {row.id: Event(EventType(row.type), *row[2:]) for row in connection.execute(query)}


def ids_between(
    connection: Connection,
    types: Collection[EventType],
    wanted: Filter,
    after: int,
    last: int,
    limit: int,
) -> list[int]:
    """Return the ids of the first matching events above `after`, up to `last`."""
    asked = wanted._asdict()
    matches = [
        and_(
            events.c.type == each.value,
            *(events.c[name].in_(asked[name]) for name in _FILTERED_BY[each] if asked[name]),
        )
        for each in sorted(types)
    ]
    query = select(events.c.id).where(events.c.id.between(after + 1, last), or_(*matches))
    if wanted.app_id:
        query = query.where(events.c.app_id.in_(wanted.app_id))
    return list(connection.scalars(query.order_by(events.c.id).limit(limit)))


def players_deleted_after(connection: Connection, after: int) -> set[str]:
    is_deletion = events.c.type == EventType.PLAYER_DELETED.value
    query = select(events.c.player_id).where(events.c.id > after, is_deletion)
    return set(connection.scalars(query))


def append(connection: Connection, happened: Sequence[Event]) -> None:
    """Put events at the end of the feed. The caller holds the lock of all servers.

    One about a player replaces their last update, so each player has one at most.
    """
    if player_ids := [each.player_id for each in happened if each.player_id]:
        is_update = events.c.type == EventType.PLAYER_UPDATED.value
        connection.execute(delete(events).where(is_update, events.c.player_id.in_(player_ids)))
    numbered = zip(feed.take_ids(connection, len(happened)), happened, strict=True)
    connection.execute(insert(events), [{"id": n, **each._asdict()} for n, each in numbered])
