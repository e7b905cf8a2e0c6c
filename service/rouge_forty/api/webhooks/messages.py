"""The shapes of what webhooks post."""

from datetime import datetime

from rouge_forty.api.contests.models import Challenge, show_challenge
from rouge_forty.api.contests.tournament_models import Tournament, show_tournament
from rouge_forty.api.http.fields import Reply
from rouge_forty.api.http.responses import to_json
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


class DeletedPlayer(Reply):
    """What is left of an erased player."""

    id: str
    app_id: str | None
    """The app that they belonged to, if any."""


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
    EventType.PLAYER_DELETED: PlayerDeleted,
}


def show_message(message: Message, reader: Reader) -> dict[str, object]:
    """Return a message in the shape that `SHAPES` gives for its type."""
    data: object
    if isinstance(message, Announcement):
        kind, at, data = message.event.type, message.event.at, _subject_of(message, reader)
    else:
        kind, at = EventType.GAME_FINISHED, message.outcome.finished_at
        data = show_result(message, reader)
    return {"type": kind, "timestamp": to_datetime(at), "data": data}


def _subject_of(announcement: Announcement, reader: Reader) -> object:
    event, contest, entrants = announcement
    if isinstance(contest, challenges.Challenge):
        return show_challenge(contest, entrants, reader)
    if isinstance(contest, tournaments.Tournament):
        return show_tournament(contest, entrants, reader)
    return {"id": event.player_id, "app_id": event.app_id}


def webhook_payload(message: Message, reader: Reader) -> bytes:
    return to_json(show_message(message, reader))
