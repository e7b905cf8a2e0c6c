"""Checking a record with no server and no database."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rouge_forty.errors import CannotRun, Refusal, invalid
from rouge_forty.rules import commitment

if TYPE_CHECKING:
    from rouge_forty.features.games.create import Record


def verify(
    record: Annotated[str, typer.Argument(help="A record's JSON file, or - for standard input.")],
) -> None:
    """Replay a record offline. Exits with 1 at an illegal move, and 2 if it is no record."""
    from rouge_forty.features.games.create import replay_record

    try:
        game = read_record(record)
        last = replay_record(game)[-1]
    except Refusal as refusal:
        if refusal.index is None:
            raise CannotRun(f"{record} is not a valid record: {refusal.detail}") from None
        typer.echo(
            f"illegal: move {refusal.index + 1} (index {refusal.index}), "
            f"{game.moves[refusal.index]}: {refusal.detail} [{refusal.reason or refusal.code}]"
        )
        raise typer.Exit(1) from None

    typer.echo(f"variant: {game.variant}")
    typer.echo(f"status: {last.status}")
    typer.echo(f"score: {last.position.score}")
    typer.echo(f"move_count: {last.move_count}")
    typer.echo(f"undo_count: {last.undo_count}")
    typer.echo(f"commitment: {commitment(game.seed) if game.seed else 'none (a custom deck)'}")


def read_record(name: str) -> "Record":
    """Read a record from a file or `-` as the API reads an import, so that the two always agree."""
    from pydantic import ValidationError

    from rouge_forty.api.games.requests import NewGame
    from rouge_forty.api.http import json_body, validation_errors

    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            raw = file.read(json_body.MAX_BYTES + 1)
    except OSError as error:
        raise CannotRun(f"cannot read {name}: {error.strerror}") from None
    try:
        record = NewGame.model_validate(json_body.parse_object(raw)).record()
    except ValidationError as error:
        raise validation_errors.refusal_from(error.errors()) from None
    if record.seed is None and record.deck is None:
        raise invalid("seed", "a record needs a seed or a deck")
    return record
