"""The command that lets a language model's host play, by the Model Context Protocol."""

import os
from importlib.util import find_spec
from typing import Annotated

import typer

from rouge_forty.errors import CannotRun


def mcp(
    url: Annotated[str, typer.Option(help="The service to play on.")] = "http://127.0.0.1:8000",
) -> None:
    """Serve MCP on standard input and output. It plays as BOT_TOKEN, or else as a new bot."""
    if find_spec("mcp") is None:
        raise CannotRun("this needs the extra mcp; install it with: pip install 'rouge-forty[mcp]'")
    from rouge_forty.cli.mcp_client import Client
    from rouge_forty.cli.mcp_server import create_server

    create_server(Client(url, os.environ.get("BOT_TOKEN", ""))).run()
