"""Stored games: what play changes is saved, and no filter reads what it does not match."""

from functools import partial

import pytest
from sqlalchemy import text

from benchmarks import filling
from rouge_forty.modes import Mode
from rouge_forty.settings import parse_database_url
from rouge_forty.store import game_lists, games
from rouge_forty.store.engine import connections, maintenance
from rouge_forty.store.game_lists import Filter
from tests.support.writes import in_one_batch, new_game, submit_moves

pytestmark = pytest.mark.sql

GAMES = 3000


def test_a_game_is_stored_as_the_last_job_of_a_transaction_left_it(on_database):
    async def scenario(database):
        going, ending, idle = [await new_game(database) for _ in range(3)]
        *_, went, ended = await in_one_batch(
            database,
            submit_moves(database, going, ["deal", "deal"], 0),
            submit_moves(database, ending, ["deal"], 0),
            submit_moves(database, going, ["undo"], 2),
            submit_moves(database, ending, ["resign"], 1),
        )
        expected = {each.game.id: each.game for each in (went, ended, idle)}
        assert await database.read(games.by_id, expected) == expected
        return [(game.snapshot.version, game.snapshot.status) for game in expected.values()]

    assert on_database(scenario) == [(3, "playing"), (2, "resigned"), (0, "playing")]


def effort(connection, query, *arguments):
    """What a query returns, and about how many rows of `games` it looked at."""
    if connections.is_sqlite(connection):
        # Or preparing the statement would count too.
        query(connection, *arguments)
        ticks = []
        # Looking at a row takes a handful of instructions.
        connection.connection.set_progress_handler(lambda: ticks.append(1), 4)
        return query(connection, *arguments), len(ticks)
    looked = text(
        "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = 'games'"
    )
    before = connection.scalar(looked)
    return query(connection, *arguments), connection.scalar(looked) - before


def test_a_filter_reads_no_more_among_many_games_than_among_few(database_url):
    def make(player, _transaction, number):
        game = filling.casual_game(player)
        if number:
            return game
        won = game.snapshot._replace(status="won")
        return game._replace(snapshot=won, variant="rouge-et-noir", mode=Mode.IMPORTED, seed="rare")

    with filling.loading(database_url) as connection:
        players = filling.add_players(connection, 2)
        for player, count in zip(players, (GAMES, 10), strict=True):
            filling.add_games(connection, count, partial(make, player))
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
            (found, among_many), (_, among_few) = (
                effort(connection, game_lists.newest_first, player.id, wanted, None, 5)
                for player in players
            )
            assert len(found) == count, wanted
            assert among_many < min(among_few + GAMES / 10, GAMES), wanted
