"""Commands that run and describe the service."""

import os
import signal
from typing import Annotated

import typer


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    workers: Annotated[int, typer.Option(min=1, help="How many processes serve.")] = 1,
) -> None:
    """Migrate the database, then serve the API. Settings come from ROUGE_FORTY_* variables."""
    # Until the server has handlers of its own. A migration that is cut short is rolled back.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: os._exit(0))
    from rouge_forty import server

    server.serve(host, port, workers)


def openapi() -> None:
    """Print the OpenAPI document."""
    from rouge_forty.api.spec.document import document_text

    typer.echo(document_text().encode(), nl=False)
