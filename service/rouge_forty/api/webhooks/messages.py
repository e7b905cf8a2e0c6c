"""The shapes of events, as webhooks post them and as they are listed."""

from datetime import datetime
from typing import Annotated, Any

from pydantic import Field

from rouge_forty import clock
from rouge_forty.api.contests.models import Challenge, show_challenge
from rouge_forty.api.contests.tournament_models import Tournament, show_tournament
from rouge_forty.api.http.fields import Reply, in_words
from rouge_forty.api.http.responses import to_json
from rouge_forty.api.players.models import PlayerSummary, show_summary
from rouge_forty.api.results.models import Result, show_result
from rouge_forty.clock import to_datetime
from rouge_forty.features.players.readers import Reader
from rouge_forty.features.webhooks.messages import Announcement, Message
from rouge_forty.store import challenges, tournaments
from rouge_forty.store.events import EventType


class GameFinished(Reply):
    """A game has ended."""

    type: str
    """`game.finished`."""
    timestamp: datetime
    """When the game finished."""
    data: Result


class ChallengeFinal(Reply):
    """A challenge, a daily or a round has closed, and all its results have been sent."""

    type: str
    """`challenge.final`."""
    timestamp: datetime
    """When it became final."""
    data: Challenge


class TournamentFinal(Reply):
    """Every round of a tournament is final, and all its results have been sent."""

    type: str
    """`tournament.final`."""
    timestamp: datetime
    """When it became final."""
    data: Tournament


class UpdatedPlayer(PlayerSummary):
    """A player as they now are."""

    listed: bool
    """Whether they are on the boards: not hidden or banned by anyone."""
    app_id: str | None


class PlayerUpdated(Reply):
    """A player's `name`, `bot` or `listed` has changed. Several changes may come as one."""

    type: str
    """`player.updated`."""
    timestamp: datetime
    """When they last changed."""
    data: UpdatedPlayer


class DeletedPlayer(Reply):
    """What is left of an erased player."""

    id: str
    app_id: str | None
    """The app that they belonged to, if any, and if you are no stranger to it."""


class PlayerDeleted(Reply):
    """A player has been erased. Forget what you hold on them."""

    type: str
    """`player.deleted`."""
    timestamp: datetime
    """When they were erased."""
    data: DeletedPlayer


SHAPES: dict[EventType, type] = {
    EventType.GAME_FINISHED: GameFinished,
    EventType.CHALLENGE_FINAL: ChallengeFinal,
    EventType.TOURNAMENT_FINAL: TournamentFinal,
    EventType.PLAYER_UPDATED: PlayerUpdated,
    EventType.PLAYER_DELETED: PlayerDeleted,
}


class Posted(Reply):
    type: Annotated[str, Field(description=f"Today {in_words(tuple(EventType))}.")]
    timestamp: Annotated[datetime, Field(description="When it happened.")]
    data: Annotated[
        dict[str, Any],
        Field(
            description="By `type`: a `Result`, `Challenge`, `Tournament`, `UpdatedPlayer` or "
            "`DeletedPlayer`, as it is now."
        ),
    ]


class Event(Posted):
    """Something that happened, as a webhook would be posted it."""

    id: str
    """The same whenever this event is read. Send it as `cursor` for those after it."""


class EventList(Reply):
    """A page of events, oldest first. Long lists of entrants make a page shorter."""

    items: list[Event]
    next_cursor: str
    """Never `null`: poll with it, and miss nothing and repeat nothing."""


def show_event(message: Message, reader: Reader) -> Event:
    return {"id": str(message.id), **show_message(message, reader)}


def show_message(message: Message, reader: Reader) -> Posted:
    """Return a message in the shape that `SHAPES` gives for its type."""
    if isinstance(message, Announcement):
        kind, at, data = message.event.type, message.event.at, _subject_of(message, reader)
    else:
        kind, at = EventType.GAME_FINISHED, message.outcome.finished_at
        data = dict(show_result(message, reader))
    return {"type": kind, "timestamp": to_datetime(at), "data": data}


def _subject_of(announcement: Announcement, reader: Reader) -> dict[str, Any]:
    _, event, subject, entrants = announcement
    if isinstance(subject, challenges.Challenge):
        return dict(show_challenge(subject, entrants, reader, clock.now()))
    if isinstance(subject, tournaments.Tournament):
        return dict(show_tournament(subject, entrants, reader, clock.now()))
    app_id = reader.app_id_of(subject)
    if event.type is EventType.PLAYER_DELETED:
        return {"id": subject.id, "app_id": app_id}
    return {**show_summary(subject, reader), "listed": subject.listed, "app_id": app_id}


def webhook_payload(message: Message, reader: Reader) -> bytes:
    return to_json(show_message(message, reader))
