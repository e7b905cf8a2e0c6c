"""Large databases, written through the store but with no game really played."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from rouge_forty import clock, ids
from rouge_forty.features.games.finish import end_if_over
from rouge_forty.modes import Mode
from rouge_forty.rules import deal
from rouge_forty.rules.history import Snapshot
from rouge_forty.settings import parse_database_url
from rouge_forty.store import tokens
from rouge_forty.store.engine import connections, maintenance
from rouge_forty.store.engine.migrations import migrate
from rouge_forty.store.games import Game
from rouge_forty.store.history import Entry
from rouge_forty.store.players import Player
from rouge_forty.store.transaction import WriteTransaction

OPENING = Snapshot(deal(seed="42"))
_AT_A_TIME = 5000


@contextmanager
def loading(database_url: str) -> Iterator[Connection]:
    """One transaction on a new database. Postgres is then left as its autovacuum would leave it."""
    url = parse_database_url(database_url)
    migrate(url)
    with maintenance.opened(url, writes=True) as connection:
        if connections.is_sqlite(connection):
            connection.exec_driver_sql("PRAGMA cache_size = -2000000")
        yield connection
        connection.commit()
        if not connections.is_sqlite(connection):
            connection.execution_options(isolation_level="AUTOCOMMIT")
            connection.exec_driver_sql("VACUUM ANALYZE")


def add_players(connection: Connection, count: int) -> list[Player]:
    """One in ten is a bot."""
    players = [
        Player(ids.new_id("player"), f"Player {n}", n % 10 == 0, clock.now()) for n in range(count)
    ]
    tokens.add_guests(connection, [(player, ids.hash_token(player.id)) for player in players])
    return players


def add_games(
    connection: Connection, count: int, make: Callable[[WriteTransaction, int], Game]
) -> None:
    """`make` is given each number in turn. A game's history is its one snapshot."""
    for first in range(0, count, _AT_A_TIME):
        transaction = WriteTransaction(connection)
        for number in range(first, min(count, first + _AT_A_TIME)):
            game = make(transaction, number)
            transaction.add_game(game, [Entry(game.snapshot, game.created_at)])
        transaction.flush()
        if not first and not connections.is_sqlite(connection):
            # Or foreign keys would be checked by plans made for empty tables.
            connection.exec_driver_sql("ANALYZE")


def casual_game(player: Player) -> Game:
    return Game(
        player, OPENING, ids.new_id("game"), "rouge-forty", Mode.CASUAL, "42", None, clock.now()
    )


def add_busy_player(database_url: str, games: int) -> Player:
    """Add a player with so many finished games, each on a board of its own."""

    def finished_game(transaction: WriteTransaction, number: int) -> Game:
        resigned = OPENING._replace(status="resigned")
        game = casual_game(player)._replace(seed=str(number), snapshot=resigned)
        return end_if_over(transaction, game, game.created_at)

    with loading(database_url) as connection:
        [player] = add_players(connection, 1)
        add_games(connection, games, finished_game)
    return player
