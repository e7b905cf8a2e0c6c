"""How a challenge's players have done, and how one of them compares."""

from typing import NamedTuple

from rouge_forty.features.leaderboards.pages import TOP, just_after
from rouge_forty.features.leaderboards.standings import after_score_of
from rouge_forty.store import Connection, attempts
from rouge_forty.store.leaderboards import BestGame, Group, Leaderboard


class Summary(NamedTuple):
    started: int
    finished: int
    won: int
    median_moves: int | None
    rank: int | None
    beaten: float | None


def summarize(connection: Connection, challenge_id: str, player_id: str | None) -> Summary:
    """Sum up a challenge from its board's index: one pass to count, and half of one for the median.

    Only a win has the full score, so the wins head the board, in the order of their moves.
    """
    board = Leaderboard(BestGame, challenge_id, Group())
    best = board.rows_from(connection, TOP, 1)
    after_wins = (
        after_score_of(best[0].sort_key) if best and best[0].standing.status == "won" else TOP
    )
    own = board.sort_key_of(connection, player_id) if player_id else None
    after_own = TOP if own is None else just_after(own)

    cuts = sorted([after_wins, after_own])
    first, second, rest = board.count_around(connection, *cuts)
    above = dict(zip(cuts, (first, first + second), strict=True))
    won, rank, finished = above[after_wins], above[after_own], first + second + rest
    playing = attempts.count_in_play(connection, challenge_id)

    median_moves = beaten = None
    if won:
        [middle] = board.rows_from(connection, board.sort_key_at(connection, (won + 1) // 2), 1)
        median_moves = middle.standing.move_count
    if rank and (others := finished + playing - 1):
        beaten = (finished - rank + (playing if rank <= won else 0)) / others
    return Summary(finished + playing, finished, won, median_moves, rank or None, beaten)
