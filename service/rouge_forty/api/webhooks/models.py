"""The shapes of webhooks."""

from datetime import datetime
from typing import Annotated

import httpx
from pydantic import AfterValidator, AnyHttpUrl, Field

from rouge_forty import clock
from rouge_forty.api.http.fields import (
    FORGIVING,
    AnyId,
    Body,
    Listing,
    ModeName,
    Reply,
    VariantId,
    show_time,
)
from rouge_forty.modes import SECRET_MODES
from rouge_forty.store import webhooks
from rouge_forty.store.events import EventType


def _check_url(text: str) -> str:
    url = text.strip()
    try:
        AnyHttpUrl(url)
        # It is httpx that will send, and the two refuse different hosts.
        httpx.URL(url).host.encode("idna")
    except (ValueError, httpx.InvalidURL):
        is_url = False
    else:
        # Pydantic mends a URL as a browser would, but the one stored must be right as it stands.
        is_url = url.lower().startswith(("http://", "https://")) and url.isprintable()
    if not is_url:
        raise ValueError("write a whole http:// or https:// URL")
    return url


EventName = Annotated[EventType, Field(strict=False), FORGIVING]
Url = Annotated[str, Field(max_length=2048), AfterValidator(_check_url)]


class NewWebhook(Body):
    """Where to post, and what. Each filter applies to the events whose data has its field.

    It lets the others through. An event whose field is `null` matches no filter on it.
    """

    url: Url
    """Any `http` or `https` URL."""
    events: Annotated[list[EventName], Field(min_length=1, fail_fast=True)] | None = None
    """Only `game.finished` unless sent."""
    mode: Annotated[list[ModeName], Field(min_length=1, fail_fast=True)] | None = None
    """`ranked` and `challenge` unless sent."""
    variant: VariantId | None = None
    challenge_id: AnyId | None = None
    tournament_id: AnyId | None = None
    player_id: AnyId | None = None
    app_id: AnyId | None = None
    """Only this app's players and contests. Its players then come with their `external_id`."""
    cursor: str | None = None
    """Where to start, such as another webhook's `cursor`. From now unless sent."""

    def subscription(self) -> webhooks.Subscription:
        return webhooks.Subscription(
            events=tuple(dict.fromkeys(self.events or [EventType.GAME_FINISHED])),
            modes=tuple(dict.fromkeys(self.mode or SECRET_MODES)),
            variant=self.variant,
            challenge_id=self.challenge_id,
            tournament_id=self.tournament_id,
            player_id=self.player_id,
            app_id=self.app_id,
        )


class WebhookChanges(Body):
    """What to change. A field that is left out or `null` stays as it is."""

    url: Url | None = None
    disabled: bool | None = None
    """True holds its events back, and false sends them."""


class Webhook(Reply):
    """A webhook, and the state of its delivery."""

    id: str
    url: str
    events: list[str]
    mode: list[str]
    variant: str | None
    challenge_id: str | None
    tournament_id: str | None
    player_id: str | None
    app_id: str | None
    created_at: datetime
    cursor: str
    """Its position in the feed. All that matched up to here was delivered."""
    failures: int
    """Failed attempts since the last success."""
    last_error: str | None
    """What went wrong with the last attempt, if it failed."""
    last_delivered_at: datetime | None
    next_attempt_at: datetime | None
    """While it waits to retry."""
    disabled: bool
    """Whether the operator has paused it, or the receiver has answered 410."""


class CreatedWebhook(Webhook):
    """A new webhook."""

    secret: str
    """The key for verifying signatures, shown this once."""


class WebhookList(Listing):
    """A page of webhooks, oldest first."""

    items: list[Webhook]


def show_webhook(webhook: webhooks.Webhook) -> Webhook:
    wanted = webhook.wanted
    is_waiting = webhook.failures > 0 and webhook.lease is None and not webhook.disabled
    return {
        "id": webhook.id,
        "url": webhook.url,
        "events": list(wanted.events),
        "mode": list(wanted.modes),
        "variant": wanted.variant,
        "challenge_id": wanted.challenge_id,
        "tournament_id": wanted.tournament_id,
        "player_id": wanted.player_id,
        "app_id": wanted.app_id,
        "created_at": clock.to_datetime(webhook.created_at),
        "cursor": str(webhook.cursor),
        "failures": webhook.failures,
        "last_error": webhook.last_error,
        "last_delivered_at": show_time(webhook.last_delivered_at),
        "next_attempt_at": show_time(webhook.wait_until if is_waiting else None),
        "disabled": webhook.disabled,
    }
