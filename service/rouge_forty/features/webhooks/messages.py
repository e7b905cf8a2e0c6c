"""Finding what a subscriber is to be told next: results and events, in the order of their ids."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from rouge_forty.features.contests.owners import count_fitting
from rouge_forty.features.results import with_due_seeds
from rouge_forty.store import (
    Connection,
    apps,
    challenges,
    entrants,
    events,
    players,
    results,
    tournaments,
)
from rouge_forty.store.apps import App
from rouge_forty.store.challenges import Challenge
from rouge_forty.store.database import Database
from rouge_forty.store.events import Event, EventType
from rouge_forty.store.players import Player
from rouge_forty.store.results import Result
from rouge_forty.store.tournaments import Tournament
from rouge_forty.store.webhooks import Subscription

IDS_A_PAGE = 100

Subject: TypeAlias = Challenge | Tournament | Player


_STORE_OF_SUBJECT = {EventType.CHALLENGE_FINAL: challenges, EventType.TOURNAMENT_FINAL: tournaments}


class Announcement(NamedTuple):
    """An event, with its subject as it now stands."""

    id: int
    event: Event
    subject: Subject
    entrants: dict[str, list[str]]


Message: TypeAlias = Result | Announcement


class MessagePage(NamedTuple):
    messages: list[Message]
    # It passes over what did not match, so that no poll looks at that again.
    cursor: int


async def next_ids(
    database: Database, wanted: Subscription, after: int, last: int, limit: int | None = None
) -> tuple[list[int], int]:
    """Return the ids of the first messages above `after`, and how far the feed was searched."""
    limit = limit or IDS_A_PAGE

    def read(connection: Connection) -> list[int]:
        span = (wanted.filter, after, last, limit)
        types = set(wanted.events) - {EventType.GAME_FINISHED}
        found = events.ids_between(connection, types, *span) if types else []
        if EventType.GAME_FINISHED in wanted.events:
            found += results.ids_between(connection, *span)
        return sorted(found)[:limit]

    ids = await database.read(read) if after < last else []
    return ids, ids[-1] if len(ids) == limit else max(after, last)


async def read_messages(
    database: Database, wanted: Subscription, after: int, last: int, limit: int
) -> MessagePage:
    """Return the first messages above `after`. Long lists of entrants make the page shorter."""
    ids, cursor = await next_ids(database, wanted, after, last, limit)
    found, is_whole = await _find(database, ids) if ids else ([], True)
    return MessagePage(found, cursor if is_whole else found[-1].id)


async def find_message(database: Database, message_id: int) -> Message | None:
    """Return a message, or None if it has been erased or replaced by a later one.

    Read each just before it is sent, so that nothing erased meanwhile goes out with it.
    """
    found, _ = await _find(database, [message_id])
    return found[0] if found else None


async def _find(database: Database, ids: Sequence[int]) -> tuple[list[Message], bool]:
    """Return as many of the messages as fit in a page, and whether that is all that exist."""

    def read(connection: Connection) -> tuple[list[Result], list[Announcement], int | None]:
        finished = results.find_many(connection, ids)
        others = set(ids) - {each.id for each in finished}
        return finished, *(_announcements(connection, others) if others else ([], None))

    finished, announced, cut = await database.read(read)
    kept = [each for each in finished if cut is None or each.id < cut]
    found: list[Message] = [*await with_due_seeds(database, kept), *announced]
    return sorted(found, key=lambda each: each.id), cut is None


def _announcements(connection: Connection, ids: set[int]) -> tuple[list[Announcement], int | None]:
    """Return the first announcements, and the id of the first that did not fit, if any."""
    happened = dict(sorted(events.find_many(connection, ids).items()))
    subjects = _subjects_of(connection, list(happened.values()))
    sizes = (0 if isinstance(each, Player) else each.entrant_count or 0 for each in subjects)
    fitting = count_fitting(sizes)
    with_lists = {
        each.entrants_id
        for each in subjects[:fitting]
        if not isinstance(each, Player) and each.entrant_count is not None
    }
    listed = entrants.of_contests(connection, with_lists) if with_lists else {}
    found = [
        Announcement(event_id, event, subject, listed)
        for (event_id, event), subject in zip(happened.items(), subjects, strict=True)
    ]
    return found[:fitting], found[fitting].id if fitting < len(found) else None


def _subjects_of(connection: Connection, happened: Sequence[Event]) -> list[Subject]:
    ids = [each.challenge_id or each.tournament_id or each.player_id or "" for each in happened]
    stores = {_STORE_OF_SUBJECT.get(each.type, players) for each in happened}
    by_id: dict[str, Subject] = {
        each.id: each for store in stores for each in store.find_many(connection, set(ids))
    }
    former_apps = apps.by_id(connection, {each.app_id for each in happened if each.app_id})
    return [
        _with_former_app(by_id[subject_id], former_apps.get(event.app_id or ""))
        for subject_id, event in zip(ids, happened, strict=True)
    ]


def _with_former_app(subject: Subject, app: App | None) -> Subject:
    """Give an erased player the app that they had, which only the event remembers."""
    if isinstance(subject, Player) and subject.erased and app:
        return subject._replace(app_id=app.id, app_is_public=app.public)
    return subject
