"""Events: what webhooks can hear of besides results. They take their ids from the same counter."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, insert

from rouge_forty.clock import Instant
from rouge_forty.store import feed
from rouge_forty.store.tables.results import events


class EventType(StrEnum):
    """What a webhook is told of."""

    GAME_FINISHED = "game.finished"
    CHALLENGE_FINAL = "challenge.final"
    TOURNAMENT_FINAL = "tournament.final"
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


def append(connection: Connection, happened: Sequence[Event]) -> None:
    """Put events at the end of the feed. The caller holds the lock of all servers."""
    numbered = zip(feed.take_ids(connection, len(happened)), happened, strict=True)
    connection.execute(insert(events), [{"id": n, **each._asdict()} for n, each in numbered])
