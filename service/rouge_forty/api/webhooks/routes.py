"""Routes for webhooks."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path

from rouge_forty.api.http.parameters import DEFAULT_LIMIT, Cursor, Limit
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.http.security import operator
from rouge_forty.api.http.service import Db
from rouge_forty.api.webhooks.models import (
    CreatedWebhook,
    NewWebhook,
    Webhook,
    WebhookChanges,
    WebhookList,
    show_webhook,
)
from rouge_forty.features.webhooks import subscriptions

router = APIRouter(
    prefix="/v1/admin/webhooks",
    tags=["Operator"],
    dependencies=[Depends(operator)],
    route_class=ApiRoute,
)

WebhookId = Annotated[str, Path(alias="id", description="The webhook's id.")]


@router.post("", response_description="The new webhook.", status_code=201)
async def create_webhook(database: Db, body: NewWebhook) -> CreatedWebhook:
    """Have each matching event posted to a URL, in order and at least once."""
    webhook = await subscriptions.create_webhook(
        database, body.url, body.subscription(), body.cursor
    )
    return {**show_webhook(webhook), "secret": webhook.secret}


@router.get("", response_description="A page of webhooks.")
async def list_webhooks(
    database: Db, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None
) -> WebhookList:
    """Every webhook, with the state of its delivery."""
    page = await subscriptions.list_webhooks(database, cursor, limit)
    return {"items": [show_webhook(each) for each in page.items], "next_cursor": page.next_cursor}


@router.patch("/{id}", response_description="The webhook.")
async def update_webhook(database: Db, webhook_id: WebhookId, body: WebhookChanges) -> Webhook:
    """Move, pause or resume a webhook. Delivery goes on at once from where it stopped.

    Its secret stays. A post that is on its way may still arrive, and is then sent again.
    """
    changes = body.model_dump(exclude_none=True)
    return show_webhook(await subscriptions.update_webhook(database, webhook_id, changes))


@router.delete("/{id}", response_description="It is gone.", status_code=204)
async def delete_webhook(database: Db, webhook_id: WebhookId) -> None:
    """Stop a webhook. A post that is already on its way may still arrive."""
    await subscriptions.delete_webhook(database, webhook_id)
