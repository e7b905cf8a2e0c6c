"""The `rouge-forty` command. Each subcommand imports what it needs, so that all start quickly."""

import os
import signal
from importlib.metadata import version
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from rouge_forty.cli import backups, coaching, databases, mcp, prune, records, service
from rouge_forty.errors import CannotRun


class _Commands(TyperGroup):
    """Ends a command that cannot run with one line and status 2."""

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except CannotRun as error:
            typer.echo(f"rouge-forty: {error}", err=True)
            raise typer.Exit(2) from None


# A pretty traceback prints local variables, which hold passwords and secret seeds.
app = typer.Typer(
    cls=_Commands, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)
app.command()(service.serve)
app.command()(service.openapi)
app.command()(mcp.mcp)
app.command()(records.verify)
app.command()(coaching.solve)
app.command()(coaching.survey)
app.command()(coaching.review)
app.command()(databases.migrate)
app.command()(backups.backup)
app.command()(backups.restore)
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
    app(prog_name="rouge-forty")
