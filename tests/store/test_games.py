"""Stored games: no field is dropped in silence, and no filter reads what it does not match."""

import pytest
from sqlalchemy import text

from benchmarks import filling
from rouge_forty.modes import Mode
from rouge_forty.settings import parse_database_url
from rouge_forty.store import game_lists
from rouge_forty.store.engine import connections, maintenance
from rouge_forty.store.game_lists import Filter
from rouge_forty.store.history import Entry
from tests.support.databases import sql
from tests.support.writes import new_game

pytestmark = pytest.mark.sql

GAMES = 3000


def test_whatever_field_play_changes_is_saved(on_database, database_url):
    async def scenario(database):
        game = (await new_game(database)).game

        def change(batch):
            batch.extend_game(
                game._replace(difficulty="easy"), [Entry(game.snapshot._replace(version=1), 0)]
            )

        await database.write(change, lock=[game.id])

    on_database(scenario)
    assert sql(database_url, "SELECT difficulty FROM games") == [("easy",)]


def effort(connection, query):
    """What a query returns, and about how many rows of `games` it looked at."""
    if connections.is_sqlite(connection):
        ticks = []
        # Looking at a row takes a handful of instructions.
        connection.connection.set_progress_handler(lambda: ticks.append(1), 4)
        return query(), len(ticks)
    looked = text(
        "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = 'games'"
    )
    before = connection.scalar(looked)
    return query(), connection.scalar(looked) - before


def test_a_filter_that_matches_few_games_reads_few(database_url):
    def make(_batch, number):
        game = filling.casual_game(player)
        if number:
            return game
        won = game.snapshot._replace(status="won")
        return game._replace(snapshot=won, variant="rouge-et-noir", mode=Mode.IMPORTED, seed="rare")

    with filling.loading(database_url) as connection:
        [player] = filling.add_players(connection, 1)
        filling.add_games(connection, GAMES, make)
    with maintenance.opened(parse_database_url(database_url)) as connection:
        for wanted, count in (
            (Filter(status="won"), 1),
            (Filter(variant="rouge-et-noir"), 1),
            (Filter(modes=(Mode.IMPORTED, Mode.RANKED)), 1),
            (Filter(status="playing", variant="rouge-et-noir"), 0),
            (Filter(status="playing"), 5),
            (Filter(seed="rare"), 1),
            (Filter(challenge_id="c_none"), 0),
        ):
            found, rows = effort(
                connection,
                lambda w=wanted: game_lists.newest_first(connection, player.id, w, None, 5),
            )
            assert (len(found), rows < GAMES / 4) == (count, True), (wanted, rows)
