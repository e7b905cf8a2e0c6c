"""Routes for webhooks."""

from typing import Annotated

from fastapi import Path

from rouge_forty.api.http.access import Access
from rouge_forty.api.http.parameters import DEFAULT_LIMIT, Cursor, Limit
from rouge_forty.api.http.request import ApiRequest
from rouge_forty.api.http.routing import Routes
from rouge_forty.api.webhooks.models import (
    CreatedWebhook,
    NewWebhook,
    WebhookList,
    show_webhook,
)
from rouge_forty.features.webhooks import subscriptions

routes = Routes("Operator", "For the holder of `ROUGE_FORTY_ADMIN_TOKEN`. Off while it is unset.")

WebhookId = Annotated[str, Path(alias="id", description="The webhook's id.")]


@routes.add("POST /v1/admin/webhooks", "The new webhook.", Access.OPERATOR, status_code=201)
async def create_webhook(request: ApiRequest, body: NewWebhook) -> CreatedWebhook:
    """Have each matching event from now on posted to a URL, in order and at least once."""
    webhook = await subscriptions.create_webhook(request.database, body.url, body.subscription())
    return {**show_webhook(webhook), "secret": webhook.secret}


@routes.add("GET /v1/admin/webhooks", "A page of webhooks.", Access.OPERATOR)
async def list_webhooks(
    request: ApiRequest, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None
) -> WebhookList:
    """Every webhook, with the state of its delivery."""
    page = await subscriptions.list_webhooks(request.database, cursor, limit)
    return {"items": [show_webhook(each) for each in page.items], "next_cursor": page.next_cursor}


@routes.add("DELETE /v1/admin/webhooks/{id}", "It is gone.", Access.OPERATOR, status_code=204)
async def delete_webhook(request: ApiRequest, webhook_id: WebhookId) -> None:
    """Stop a webhook. A post that is already on its way may still arrive."""
    await subscriptions.delete_webhook(request.database, webhook_id)
