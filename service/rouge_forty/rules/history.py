"""A game as an append-only history of snapshots, with undo and resignation."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from rouge_forty.rules.errors import (
    BatchPastReveal,
    GameOver,
    HistoryFull,
    IllegalMove,
    Reason,
    RefusedMove,
)
from rouge_forty.rules.moves import DEAL, EXPIRE, RESIGN, UNDO, LegalMove
from rouge_forty.rules.piles import STOCK
from rouge_forty.rules.position import Position

Status: TypeAlias = Literal["playing", "won", "resigned", "expired"]

MAX_ENTRIES = 10_000


class Snapshot(NamedTuple):
    """A game as it stood at one version. `Snapshot(position)` is its opening."""

    position: Position
    version: int = 0
    # The move that led here.
    move: str | None = None
    status: Status = "playing"
    move_count: int = 0
    undo_count: int = 0
    # The version whose position an undo restores, so that undoing never replays anything.
    undo_to: int | None = None
    # The moves taken back form a linked stack: its top, and the version that holds the rest.
    redo_move: str | None = None
    redo_from: int | None = None

    @property
    def can_undo(self) -> bool:
        return self.status == "playing" and self.undo_to is not None and self.version < MAX_ENTRIES

    def legal_moves(self) -> list[LegalMove]:
        return self.position.legal_moves() if self.status == "playing" else []

    def versions_needed(self, move: str) -> tuple[int, ...]:
        """Return the versions that playing `move` will recall, newest first."""
        if move == UNDO and self.undo_to is not None:
            return self.undo_to + 1, self.undo_to
        # Whether or not a count is written, the move may turn out to be the one to redo.
        may_redo = self.redo_move in (move, move.partition(":")[0])
        return (self.redo_from,) if may_redo and self.redo_from is not None else ()


# Looks up the snapshot of an earlier version.
Recall: TypeAlias = Callable[[int], Snapshot]


def advance(
    start: Snapshot,
    moves: Sequence[str],
    recall: Recall,
    *,
    secret: bool = False,
    relaxed: bool = False,
) -> list[Snapshot]:
    """Play canonical moves and return the snapshot after each, or raise the first `RefusedMove`."""
    return list(advance_lazily(start, moves, recall, secret=secret, relaxed=relaxed))


def advance_lazily(
    start: Snapshot,
    moves: Sequence[str],
    recall: Recall,
    *,
    secret: bool = False,
    relaxed: bool = False,
) -> Iterator[Snapshot]:
    """Yield the snapshot after each canonical move, so that a long batch can be judged in slices.

    On a `secret` deal a reveal is final and must end its batch. Otherwise an undo, or a batch made
    to fail, would be a free look at a hidden card. A deal of cards already seen is final too, but
    its batch may go on. In a `relaxed` game a reveal still ends its batch, but can be undone.
    """
    line = [start]

    def recall_any(version: int) -> Snapshot:
        return line[version - start.version] if version >= start.version else recall(version)

    for index, move in enumerate(moves):
        try:
            after = _step(line[-1], move, recall_any)
            if secret and move != UNDO and _revealed(line[-1], after):
                if index < len(moves) - 1 and not _deals_seen_cards(line[-1], move):
                    raise BatchPastReveal(f"{move} reveals a card, so it must end its batch")
                if not relaxed:
                    after = after._replace(undo_to=None)
            line.append(after)
        except RefusedMove as refusal:
            refusal.index = index
            raise
        yield after


def is_same_move(before: Snapshot, stored: str | None, sent: str) -> bool:
    """Say whether `sent` names the move stored after `before`, perhaps with a needless count."""
    if stored is None or not sent.startswith(f"{stored}:"):
        return stored == sent
    return sent == f"{stored}:{before.position.judge(stored).count}"


def expire(now: Snapshot) -> Snapshot:
    return _end(now, EXPIRE, "expired")


def resign(now: Snapshot) -> Snapshot:
    return _end(now, RESIGN, "resigned")


def _end(now: Snapshot, move: str, status: Status) -> Snapshot:
    return now._replace(
        version=now.version + 1, move=move, status=status, redo_move=None, redo_from=None
    )


def _deals_seen_cards(before: Snapshot, move: str) -> bool:
    stock = before.position.piles[STOCK]
    # With an empty stock, a deal only turns the waste back over.
    return move == DEAL and (stock.seen or not stock.face_down)


def _revealed(before: Snapshot, after: Snapshot) -> bool:
    piles = zip(before.position.piles, after.position.piles, strict=True)
    return after.move == DEAL or any(len(new.face_down) < len(old.face_down) for old, new in piles)


def _step(now: Snapshot, move: str, recall: Recall) -> Snapshot:
    if now.status != "playing":
        raise GameOver(f"the game is over ({now.status})")
    if move == RESIGN:
        return resign(now)
    if now.version >= MAX_ENTRIES:
        raise HistoryFull(f"a game holds {MAX_ENTRIES:,} entries; only resign is left")
    return _undo(now, recall) if move == UNDO else _play(now, move, recall)


def _undo(now: Snapshot, recall: Recall) -> Snapshot:
    if now.undo_to is None and now.move_count > now.undo_count:
        raise IllegalMove(
            Reason.UNDO_PAST_REVEAL, "on a secret deal, a move that revealed a card is final"
        )
    if now.undo_to is None:
        raise IllegalMove(Reason.NOTHING_TO_UNDO, "there is no move to take back")
    taken_back, restored = map(recall, now.versions_needed(UNDO))
    return restored._replace(
        version=now.version + 1,
        move=UNDO,
        move_count=now.move_count,
        undo_count=now.undo_count + 1,
        redo_move=taken_back.move,
        redo_from=now.version if now.redo_move else None,
    )


def _play(now: Snapshot, move: str, recall: Recall) -> Snapshot:
    legal = now.position.judge(move)
    position, move = now.position.after(legal), legal.move
    status: Status = "won" if position.is_won else "playing"
    after = Snapshot(
        position, now.version + 1, move, status, now.move_count + 1, now.undo_count, now.version
    )
    if move != now.redo_move or now.redo_from is None:
        return after
    rest = recall(now.redo_from)
    return after._replace(redo_move=rest.redo_move, redo_from=rest.redo_from)
