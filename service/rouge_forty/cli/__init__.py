"""The `rouge-forty` command. Each subcommand imports what it needs, so that all start quickly."""

import os
import signal
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from rouge_forty.cli import coaching, databases, mcp, prune, records, restore, service
from rouge_forty.errors import CannotRun

# A pretty traceback prints local variables, which hold passwords and secret seeds.
app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(service.serve)
app.command()(service.openapi)
app.command()(mcp.mcp)
app.command()(records.verify)
app.command()(coaching.solve)
app.command()(coaching.survey)
app.command()(coaching.review)
app.command()(databases.migrate)
app.command()(databases.backup)
app.command()(restore.restore)
app.command()(databases.copy_db)
app.command()(databases.check)
app.command()(prune.prune)


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"rouge-forty {version('rouge-forty')}")
        raise typer.Exit


@app.callback()
def _options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Rouge Forty solitaire as a REST service."""


def main() -> None:
    if os.getpid() == 1:
        # A container's first process is sent only the signals that it has a handler for.
        signal.signal(signal.SIGTERM, lambda number, _: os._exit(128 + number))
    try:
        app(prog_name="rouge-forty")
    except CannotRun as error:
        typer.echo(f"rouge-forty: {error}", err=True)
        sys.exit(2)
