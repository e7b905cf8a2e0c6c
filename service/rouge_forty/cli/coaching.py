"""Solving a deal, reviewing a game and measuring win rates, with no server and no database."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from rouge_forty import solver
from rouge_forty.cli.records import read_record
from rouge_forty.cli.review_text import review_text
from rouge_forty.errors import CannotRun, Refusal
from rouge_forty.proportions import wilson_interval
from rouge_forty.rules import MalformedInput, deal
from rouge_forty.rules.catalog import DEFAULT_VARIANT, find_variant
from rouge_forty.solver.answers import DEFAULT_BUDGET
from rouge_forty.solver.playout import follow_hints

_Variant = Annotated[str, typer.Option(help="The variant's id.")]
_Budget = Annotated[int, typer.Option(min=1, max=10**12, help="Positions to search in each deal.")]


@contextmanager
def _complaining() -> Iterator[None]:
    """Turn a bad option, or the lack of a solver, into the command's one line of complaint."""
    try:
        yield
    except (MalformedInput, solver.NoSolver) as error:
        raise CannotRun(str(error)) from None


def solve(
    seed: Annotated[str, typer.Option(help="The deal's seed.")],
    variant: _Variant = DEFAULT_VARIANT,
    budget: _Budget = DEFAULT_BUDGET,
) -> None:
    """Print a record that wins a deal. Exits with 1 if no win is found."""
    with _complaining():
        rules = find_variant(variant)
        variant, seed = rules.id, rules.parse_seed(seed)
        verdict, moves = solver.solve(deal(variant, seed=seed), budget)
    if verdict != "winnable":
        advice = "; a larger --budget may settle it" if verdict == "unknown" else ""
        typer.echo(f"{verdict}: found no win for {variant}, seed {seed}{advice}", err=True)
        raise typer.Exit(1)
    record = {"record_version": 1, "variant": variant, "seed": seed, "deck": None, "moves": moves}
    typer.echo(json.dumps(record))


def review(
    record: Annotated[str, typer.Argument(help="A record's JSON file, or - for standard input.")],
) -> None:
    """Tell where a game was lost, how its chances went, and its costliest mistakes."""
    from rouge_forty.features.games.create import replay_record

    try:
        game = read_record(record)
        history = replay_record(game)
    except Refusal as refusal:
        place = "" if refusal.index is None else f"move {refusal.index + 1}: "
        raise CannotRun(f"{record} is not a valid record: {place}{refusal.detail}") from None
    with _complaining():
        typer.echo(review_text(solver.review(history[0].position, game.moves), history))


def survey(
    deals: Annotated[int, typer.Option(min=1, max=10**9, help="How many deals to play.")] = 1000,
    variant: _Variant = DEFAULT_VARIANT,
    first_seed: Annotated[
        int, typer.Option(min=0, max=10**18, help="Seeds count up from here.")
    ] = 1,
    budget: _Budget = DEFAULT_BUDGET,
) -> None:
    """Measure how often the solver wins, and how often following hints does."""
    with _complaining():
        variant = find_variant(variant).id
        solver.warm(variant)
    seeds = range(first_seed, first_seed + deals)
    verdicts, hinted_wins = [], 0
    with typer.progressbar(seeds, label="Playing", show_pos=True, file=sys.stderr) as progress:
        for seed in progress:
            opening = deal(variant, seed=seed)
            verdicts.append(solver.solve(opening, budget).verdict)
            hinted_wins += follow_hints(opening).is_won

    typer.echo(f"{variant}, seeds {seeds[0]} to {seeds[-1]}, with 95% intervals")
    for label, count in (
        ("won by the solver", verdicts.count("winnable")),
        ("proved unwinnable", verdicts.count("unwinnable")),
        ("won by hints", hinted_wins),
    ):
        low, high = wilson_interval(count, deals)
        typer.echo(f"{label}: {count} of {deals}, {count / deals:.1%} ({low:.1%} to {high:.1%})")
