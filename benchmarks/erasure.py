"""Erasing a player with 20,000 games, against one with 2,000."""

import asyncio
from contextlib import closing
from functools import partial
from statistics import median

from benchmarks import filling
from benchmarks.measuring import Options, alternate, milliseconds, ratio, report
from rouge_forty.features.players.callers import Caller
from rouge_forty.features.players.cleanup import finish_erasures
from rouge_forty.features.players.erasure import erase_player
from rouge_forty.settings import parse_database_url
from rouge_forty.store.database import Database
from tests.support.databases import empty_database, sql

GAMES = (2000, 20_000)


def run(options: Options) -> None:
    for backend in options.backends:
        counts = {f"{each:,}": round(each * options.scale) for each in GAMES}
        contenders = {name: partial(_seconds, backend, count) for name, count in counts.items()}
        few, many = (times := alternate(options.rounds, contenders)).values()
        shown = (f"{name} games {median(each):5.2f} s" for name, each in times.items())
        report(f"{backend:9}", *shown, ratio(many, few))


def _seconds(backend: str, games: int) -> float:
    with empty_database(backend) as url:
        player = filling.add_busy_player(url, games)
        taken = milliseconds(lambda: asyncio.run(_erase(url, player.id))) / 1000
        assert sql(url, "SELECT count(*) FROM unsettled_players") == [(0,)]
    return taken


async def _erase(database_url: str, player_id: str) -> None:
    with closing(Database(parse_database_url(database_url), 1)) as database:
        await erase_player(database, Caller(is_operator=True), player_id)
        await finish_erasures(database)
