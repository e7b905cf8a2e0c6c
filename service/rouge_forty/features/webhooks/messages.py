"""Finding what a webhook is to be told next: results and events, in the one order of their ids."""

from typing import NamedTuple, TypeAlias

from rouge_forty.features.results import with_due_seeds
from rouge_forty.store import Connection, challenges, entrants, events, results, tournaments
from rouge_forty.store.challenges import Challenge
from rouge_forty.store.database import Database
from rouge_forty.store.events import Event, EventType
from rouge_forty.store.results import Result
from rouge_forty.store.tournaments import Tournament
from rouge_forty.store.webhooks import Subscription

IDS_A_PAGE = 100


class Announcement(NamedTuple):
    """An event, with its contest as it now stands. A deleted player's has none."""

    event: Event
    contest: Challenge | Tournament | None
    entrants: dict[str, list[str]]


Message: TypeAlias = Result | Announcement


async def next_ids(
    database: Database, wanted: Subscription, after: int, last: int
) -> tuple[list[int], int]:
    """Return the ids of the first messages above `after`, and how far the feed was searched."""

    def read(connection: Connection) -> list[int]:
        span = (wanted.filter, after, last, IDS_A_PAGE)
        types = set(wanted.events) - {EventType.GAME_FINISHED}
        found = events.ids_between(connection, types, *span) if types else []
        if EventType.GAME_FINISHED in wanted.events:
            found += results.ids_between(connection, *span)
        return sorted(found)[:IDS_A_PAGE]

    ids = await database.read(read)
    return ids, ids[-1] if len(ids) == IDS_A_PAGE else last


async def find_message(database: Database, message_id: int) -> Message | None:
    """Return a message, or None if it was a result that has been erased.

    Read each just before it is sent, so that nothing erased meanwhile goes out with it.
    """

    def read(connection: Connection) -> Message | None:
        if found := results.find_many(connection, [message_id]):
            return found[0]
        if (event := events.find(connection, message_id)) is None:
            return None
        contest = _contest_of(connection, event)
        listed = entrants.of_contests(connection, [contest.entrants_id]) if contest else {}
        return Announcement(event, contest, listed)

    message = await database.read(read)
    if isinstance(message, Result):
        [message] = await with_due_seeds(database, [message])
    return message


def _contest_of(connection: Connection, event: Event) -> Challenge | Tournament | None:
    if event.challenge_id:
        return challenges.find(connection, event.challenge_id)
    return tournaments.find(connection, event.tournament_id) if event.tournament_id else None
