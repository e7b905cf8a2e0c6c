"""Announcing events to webhooks, in the transaction that makes them true."""

from rouge_forty.clock import Instant
from rouge_forty.store import events
from rouge_forty.store.events import Event, EventType
from rouge_forty.store.transaction import WriteTransaction


def announce(transaction: WriteTransaction, *happened: Event) -> None:
    """Put events in the feed, in order, and after every result that the transaction has so far.

    The caller sees to it that each is announced once, by storing the fact in the same job.
    """
    if happened:
        # A function of its own, so that it is not gathered with an earlier job's events, which
        # may come before the results.
        transaction.defer(lambda connection, _: events.append(connection, happened), None)


def challenge_final(
    challenge_id: str, at: Instant, *, variant: str, app_id: str | None, tournament_id: str | None
) -> Event:
    return Event(
        EventType.CHALLENGE_FINAL,
        at,
        variant=variant,
        challenge_id=challenge_id,
        tournament_id=tournament_id,
        app_id=app_id,
    )


def tournament_final(tournament_id: str, at: Instant, *, variant: str, app_id: str | None) -> Event:
    return Event(
        EventType.TOURNAMENT_FINAL, at, variant=variant, tournament_id=tournament_id, app_id=app_id
    )


def player_updated(player_id: str, at: Instant, *, app_id: str | None) -> Event:
    return Event(EventType.PLAYER_UPDATED, at, player_id=player_id, app_id=app_id)


def player_deleted(player_id: str, at: Instant, *, app_id: str | None) -> Event:
    return Event(EventType.PLAYER_DELETED, at, player_id=player_id, app_id=app_id)
