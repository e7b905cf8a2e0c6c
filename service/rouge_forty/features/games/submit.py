"""Submitting moves: wholly or not at all, and safe to repeat.

One job checks and stores every batch. It also judges a short one. A long one is judged beforehand,
in slices, so one that is refused, repeated or sent with the wrong token costs the writer nothing.
"""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import NamedTuple

from rouge_forty import clock, ids, sharing
from rouge_forty.clock import Instant
from rouge_forty.errors import Code, Refusal, invalid, not_found, unavailable
from rouge_forty.features.games.play import Played, append_entries, extend
from rouge_forty.features.games.read import read_entries, stored_game
from rouge_forty.features.games.rule_errors import check_piles, refusal_for
from rouge_forty.features.games.secrecy import is_private, private_game
from rouge_forty.pacing import Pacer
from rouge_forty.rate_limit import Storage
from rouge_forty.rules.errors import RefusedMove
from rouge_forty.rules.history import Snapshot, advance, advance_lazily, expire
from rouge_forty.rules.moves import RESIGN
from rouge_forty.store import history, tokens
from rouge_forty.store.database import SHORT_JOB, Database
from rouge_forty.store.games import Game
from rouge_forty.store.history import EncodedEntry, Entry
from rouge_forty.store.transaction import WriteTransaction

_ENTRIES_A_READ = 100
# Only a player who races their own requests needs more than two.
_MOST_TRIES = 4


class Moves(NamedTuple):
    """Canonical moves. `version`, if given, is the one that the player was looking at."""

    game_id: str
    # It is only compared with those of the game's player, so an unknown one is `forbidden` here.
    token: str
    moves: Sequence[str]
    version: int | None
    storage: Storage = Storage()
    # Another way than `version` to say what the player was looking at.
    was_seen: Callable[[Game], bool] | None = None

    def is_out_of_date(self, game: Game) -> bool:
        return self.version not in (None, game.snapshot.version)


class _Judged(NamedTuple):
    """The entries that a long batch adds after a version."""

    after: int
    entries: list[Entry]
    encoded: list[EncodedEntry]


@asynccontextmanager
async def submitted(database: Database, pacer: Pacer, sent: Moves) -> AsyncIterator[Played]:
    """Play moves. A long batch keeps its slot during the block, where its reply is written."""
    if len(sent.moves) <= SHORT_JOB:
        yield await submit_short(database, sent)
        return
    await _check_before_judging(database, sent)
    async with pacer.slot():
        yield await _submit_long(database, pacer, sent)


async def submit_short(database: Database, sent: Moves) -> Played:
    outcome = await _store(database, sent, None)
    return outcome if isinstance(outcome, Played) else await _repeat(database, outcome, sent)


async def _store(database: Database, sent: Moves, judged: _Judged | None) -> Played | Game:
    """Store the moves, or else return the game, which is no longer the one that they are for."""
    if not ids.is_id(sent.game_id):
        raise not_found("game")
    token_hash = ids.hash_token(sent.token)

    def store(transaction: WriteTransaction) -> Played | Game:
        game, now = transaction.game(sent.game_id), clock.now()
        if game is None:
            raise not_found("game")
        _check(game, sent, transaction.is_played_by(game, token_hash, now))
        if sent.is_out_of_date(game):
            return game
        _check_was_seen(game, sent)
        if judged:
            if judged.after != game.snapshot.version or game.is_overdue(now):
                return game
            _charge(game, sent)
            return append_entries(transaction, game, judged.entries, judged.encoded)
        recall, secret = partial(transaction.recall, game), game.mode.has_secret_deal
        try:
            line = advance(_start_of_play(game, now), sent.moves, recall, secret=secret)
        except RefusedMove as refused:
            raise refusal_for(refused) from None
        _charge(game, sent)
        return extend(transaction, game, line, now)

    return await database.write(store, [sent.game_id], size=len(sent.moves), token_hash=token_hash)


def _check(game: Game, sent: Moves, is_its_player: bool) -> None:
    """Refuse a request whose shape is wrong for this game, or whose sender may not move in it."""
    check_piles(sent.moves, game.variant)
    if game.mode.has_secret_deal and sent.version is None:
        raise invalid("version", f"a {game.mode} game needs the version that you are looking at")
    if is_its_player and game.player.may_play:
        return
    if is_private(game):
        raise private_game()
    raise Refusal(Code.FORBIDDEN, "only its own player can move in a game")


def _check_was_seen(game: Game, sent: Moves) -> None:
    if sent.was_seen and not sent.was_seen(game):
        raise Refusal(
            Code.PRECONDITION_FAILED,
            "the game has changed since the ETag in If-Match; read it again before moving",
            current_version=game.snapshot.version,
        )


def _charge(game: Game, sent: Moves) -> None:
    account = game.player.id if game.player.app_id else None
    sent.storage.charge(len(sent.moves), account, even_if_spent=sent.moves[0] == RESIGN)


def _start_of_play(game: Game, now: Instant) -> Snapshot:
    """Return the snapshot to play from. An overdue game is over, written down yet or not."""
    return expire(game.snapshot) if game.is_overdue(now) else game.snapshot


async def _check_before_judging(database: Database, sent: Moves) -> None:
    game = await stored_game(database, sent.game_id)
    holder = await database.look_up(tokens.holders_by_hash, ids.hash_token(sent.token))
    is_live = holder is not None and holder.token.is_live(clock.now())
    _check(game, sent, is_live and holder is not None and holder.player.id == game.player.id)
    if game.player.app_id:
        sharing.caller.set(game.player.id)


async def _submit_long(database: Database, pacer: Pacer, sent: Moves) -> Played:
    for _ in range(_MOST_TRIES):
        game = await stored_game(database, sent.game_id)
        if sent.is_out_of_date(game):
            return await _repeat(database, game, sent)
        _check_was_seen(game, sent)
        try:
            judged = await _judge(database, pacer, game, sent.moves)
        except RefusedMove as refused:
            raise refusal_for(refused) from None
        if isinstance(outcome := await _store(database, sent, judged), Played):
            return outcome
    raise unavailable("other requests keep moving in this game")


async def _judge(database: Database, pacer: Pacer, game: Game, moves: Sequence[str]) -> _Judged:
    now = clock.now()
    last = _start_of_play(game, now)
    past: dict[int, Snapshot] = {}
    line = advance_lazily(last, moves, past.__getitem__, secret=game.mode.has_secret_deal)
    entries = []
    async for move in pacer.paced(moves):
        # The rules cannot wait for the database, so what they will recall is fetched first.
        for wanted in last.versions_needed(move):
            if wanted < game.snapshot.version and wanted not in past:
                first = max(0, wanted - _ENTRIES_A_READ)
                fetched = await read_entries(database, game, first, wanted)
                past.update({entry.snapshot.version: entry.snapshot for entry in fetched})
        last = next(line)
        entries.append(Entry(last, now))
    encoded = [history.encode(game.id, each) async for each in pacer.paced(entries)]
    return _Judged(game.snapshot.version, entries, encoded)


async def _repeat(database: Database, game: Game, sent: Moves) -> Played:
    """Answer a request that was carried out before, or else refuse it as out of date."""
    start = sent.version or 0
    last = start + len(sent.moves)
    if last > game.snapshot.version:
        raise _out_of_date(game, sent)
    entries: list[Entry] = []
    for first in range(start, last + 1, _ENTRIES_A_READ):
        page = await read_entries(database, game, first, min(last, first + _ENTRIES_A_READ - 1))
        for snapshot, _ in page:
            if (
                snapshot.version > start
                and snapshot.move != sent.moves[snapshot.version - start - 1]
            ):
                raise _out_of_date(game, sent)
        entries += page
    return Played(game, entries[0].snapshot, entries[1:], replayed=True)


def _out_of_date(game: Game, sent: Moves) -> Refusal:
    _check_was_seen(game, sent)
    return version_conflict(game, sent.version)


def version_conflict(game: Game, sent_version: int | None) -> Refusal:
    current = game.snapshot.version
    return Refusal(
        Code.VERSION_CONFLICT,
        f"the game is at version {current}, not {sent_version}; read it again before moving",
        current_version=current,
    )
