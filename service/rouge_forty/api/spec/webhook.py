"""The requests that the service makes of a webhook's receiver."""

from typing import Any

from rouge_forty.api.webhooks.messages import SHAPES

EVENT_SHAPES = tuple(SHAPES.values())

_HEADERS = {
    "webhook-id": "The same on every attempt at one event, so that a repeat can be dropped.",
    "webhook-timestamp": "The time of this attempt, in seconds since 1970.",
    "webhook-signature": "The Standard Webhooks signature, made with the webhook's secret.",
}


def webhook_operations(schema_prefix: str) -> dict[str, dict[str, Any]]:
    """Return the operation for each type of event."""
    return {
        event.value: _operation(event, schema_prefix + shape.__name__)
        for event, shape in SHAPES.items()
    }


def _operation(event: str, body_schema: str) -> dict[str, Any]:
    return {
        "operationId": event.replace(".", "_"),
        "summary": event.replace(".", " ").capitalize(),
        "description": f"Each `{event}` event that matches a webhook, in order and at least once.",
        "security": [],
        "parameters": [
            {
                "name": name,
                "in": "header",
                "required": True,
                "description": text,
                "schema": {"type": "string"},
            }
            for name, text in _HEADERS.items()
        ],
        "requestBody": {
            "required": True,
            "content": {"application/json": {"schema": {"$ref": body_schema}}},
        },
        "responses": {
            "2XX": {"description": "Delivered."},
            "410": {"description": "Disables the webhook."},
            "default": {
                "description": "It is tried again later, and no sooner than any `Retry-After` asks."
                " No redirect is followed."
            },
        },
    }
