"""The shapes of webhooks, and of what they post."""

from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, AnyHttpUrl, Field, ValidationError
from pydantic_core import to_json

from rouge_forty import clock
from rouge_forty.api.http.fields import AnyId, Body, Listing, ModeName, Reply, VariantId, show_time
from rouge_forty.api.results.models import Result, show_result
from rouge_forty.store import results, webhooks


def _check_url(text: str) -> str:
    url = text.strip()
    try:
        AnyHttpUrl(url)
    except ValidationError:
        is_url = False
    else:
        # Pydantic mends a URL as a browser would, but the one stored must be right as it stands.
        is_url = url.lower().startswith(("http://", "https://")) and url.isprintable()
    if not is_url:
        raise ValueError("write a whole http:// or https:// URL")
    return url


class NewWebhook(Body):
    """Where to post new results, and which ones."""

    url: Annotated[str, Field(max_length=2048), AfterValidator(_check_url)]
    """Any `http` or `https` URL."""
    mode: Annotated[list[ModeName], Field(min_length=1, fail_fast=True)] | None = None
    """`ranked` and `challenge` unless sent."""
    variant: VariantId | None = None
    challenge_id: AnyId | None = None
    player_id: AnyId | None = None


class Webhook(Reply):
    """A webhook, and the state of its delivery."""

    id: str
    url: str
    mode: list[str]
    variant: str | None
    challenge_id: str | None
    player_id: str | None
    created_at: datetime
    cursor: str
    """Its position in the feed of results. All that matched up to here was delivered."""
    failures: int
    """Failed attempts since the last success."""
    last_error: str | None
    """What went wrong with the last attempt, if it failed."""
    last_delivered_at: datetime | None
    next_attempt_at: datetime | None
    """While it waits to retry."""
    disabled: bool
    """True for good once the receiver has answered 410."""


class CreatedWebhook(Webhook):
    """A new webhook."""

    secret: str
    """The key for verifying signatures, shown this once."""


class WebhookList(Listing):
    """A page of webhooks, oldest first."""

    items: list[Webhook]


class GameFinished(Reply):
    """What a webhook posts."""

    type: str
    """Today `game.finished`."""
    timestamp: datetime
    """When the game finished."""
    data: Result


def show_webhook(webhook: webhooks.Webhook) -> Webhook:
    is_waiting = webhook.failures > 0 and webhook.lease is None and not webhook.disabled
    return {
        "id": webhook.id,
        "url": webhook.url,
        "mode": list(webhook.filter.modes),
        "variant": webhook.variant,
        "challenge_id": webhook.challenge_id,
        "player_id": webhook.player_id,
        "created_at": clock.to_datetime(webhook.created_at),
        "cursor": str(webhook.cursor),
        "failures": webhook.failures,
        "last_error": webhook.last_error,
        "last_delivered_at": show_time(webhook.last_delivered_at),
        "next_attempt_at": show_time(webhook.wait_until if is_waiting else None),
        "disabled": webhook.disabled,
    }


def show_finish(result: results.Result) -> GameFinished:
    data = show_result(result)
    return {"type": "game.finished", "timestamp": data["finished_at"], "data": data}


def webhook_payload(result: results.Result) -> bytes:
    return to_json(show_finish(result))
