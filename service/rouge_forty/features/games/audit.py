"""Replaying stored games, to see that their rows are what their moves lead to."""

from collections.abc import Iterator

from rouge_forty.features.games.finish import outcome_of
from rouge_forty.rules import deal
from rouge_forty.rules.errors import RefusedMove
from rouge_forty.rules.history import Snapshot, advance, expire
from rouge_forty.rules.moves import EXPIRE
from rouge_forty.store import Connection, games, history, results
from rouge_forty.store.games import Game

_AT_A_TIME = 200
# What a damaged position, variant or move raises as it is read.
_UNREADABLE = (LookupError, ValueError, TypeError, AttributeError)


def audit(connection: Connection) -> Iterator[tuple[str, str | None]]:
    """Yield each game's id, and what is wrong with it if anything is.

    No fault names a card or a seed. Servers may be running: a game's rows are read at one
    moment, and no moment lasts long.
    """
    last = ""
    while True:
        game_ids = games.ids_after(connection, last, _AT_A_TIME)
        found = [(game_id, fault_in(connection, game_id)) for game_id in game_ids]
        connection.commit()
        if not found:
            return
        yield from found
        last = game_ids[-1]


def fault_in(connection: Connection, game_id: str) -> str | None:
    """Return what is wrong with one game, if anything is."""
    try:
        game = games.find(connection, game_id)
        if game is None:
            return "its player is missing"
        stored = [entry.snapshot for entry in history.whole(connection, game.id, game.variant)]
        replayed = _replay(game, [snapshot.move or "" for snapshot in stored[1:]])
    except RefusedMove as refused:
        return f"the move to version {refused.index + 1} is not legal"
    except _UNREADABLE:
        return "its rows cannot be read"
    if not stored:
        return "it has no history"
    for expected, snapshot in zip(replayed, stored, strict=True):
        if not _agrees(snapshot, expected):
            return f"its history is wrong at version {expected.version}"
    if not _agrees(game.snapshot, replayed[-1]):
        return "its position is not the one that its moves lead to"
    if (game.finished_at is None) != (game.snapshot.status == "playing"):
        return "its status and its finishing time disagree"
    expected_result = None if game.finished_at is None else outcome_of(game, game.finished_at)
    if results.of_game(connection, game.id) != expected_result:
        return "its result is missing or is not the one that its moves lead to"
    return None


def _agrees(stored: Snapshot, replayed: Snapshot) -> bool:
    """Compare two snapshots. Undos that were stored before 2.0.0 left nothing to redo."""
    return replayed == stored._replace(
        redo_move=stored.redo_move or replayed.redo_move,
        redo_from=stored.redo_from or replayed.redo_from,
    )


def _replay(game: Game, moves: list[str]) -> list[Snapshot]:
    opening = Snapshot(deal(game.variant, seed=game.seed, deck=game.deck))
    has_expired = moves[-1:] == [EXPIRE]
    line, is_secret = [opening], game.mode.has_secret_deal
    for index, move in enumerate(moves[:-1] if has_expired else moves):
        try:
            # One at a time, since a secret deal ends a batch at each reveal.
            line += advance(
                line[-1], [move], line.__getitem__, secret=is_secret, relaxed=game.relaxed
            )
        except RefusedMove as refused:
            refused.index = index
            raise
    return [*line, expire(line[-1])] if has_expired else line
