"""Starting a game on a secret deal. Asking twice gives the same game, so every deal counts."""

from datetime import date

from rouge_forty import clock, ids
from rouge_forty.clock import DAY, Instant
from rouge_forty.errors import Code, Refusal, invalid
from rouge_forty.features import idempotency
from rouge_forty.features.coaching.solver_pool import SolverPool
from rouge_forty.features.contests.access import AnyContest, check_member
from rouge_forty.features.contests.challenges import find_challenge
from rouge_forty.features.contests.days import find_day
from rouge_forty.features.contests.endings import status_of
from rouge_forty.features.contests.series import find_series_to_enter, today_in
from rouge_forty.features.contests.tournaments import find_tournament
from rouge_forty.features.games.create import Created
from rouge_forty.features.games.expire import expire_if_overdue
from rouge_forty.features.players.callers import Caller
from rouge_forty.features.players.credentials import confirm
from rouge_forty.features.players.profiles import GUEST_ROWS, Guest, new_guest
from rouge_forty.features.players.pseudonyms import spent_challenges
from rouge_forty.features.players.readers import Reader
from rouge_forty.modes import Mode
from rouge_forty.rules import deal
from rouge_forty.rules.history import Snapshot
from rouge_forty.store import challenges, endings, entrants, games
from rouge_forty.store.challenges import Challenge
from rouge_forty.store.database import Database
from rouge_forty.store.endings import Progress
from rouge_forty.store.games import Game
from rouge_forty.store.history import Entry
from rouge_forty.store.players import Player
from rouge_forty.store.series import Series
from rouge_forty.store.tournaments import Tournament
from rouge_forty.store.transaction import WriteTransaction

RANKED_LIFETIME = DAY


async def start_ranked(
    database: Database, caller: Caller, variant_id: str, key: idempotency.Key | None = None
) -> Created:
    if held := await database.read(games.find_attempt, caller.owner.id, variant_id, None):
        held = await expire_if_overdue(database, held)
        if held.finished_at is None:
            return Created(held, is_new=False)
    return await _start(database, caller, variant_id, ids.new_secret_seed(), None, key)


async def join_challenge(
    database: Database,
    caller: Caller,
    challenge_id: str,
    variant_id: str | None,
    key: idempotency.Key | None = None,
) -> Created:
    challenge = await find_challenge(database, challenge_id, caller.reader)
    _check_variant(challenge, variant_id)
    return await _join(database, caller, challenge, key)


async def _join(
    database: Database, caller: Caller, challenge: Challenge, key: idempotency.Key | None
) -> Created:
    player = caller.holder.player
    if held := await database.read(games.find_attempt, player.id, challenge.variant, challenge.id):
        return Created(await expire_if_overdue(database, held), is_new=False)
    await _check_admitted(database, challenge, player)
    if challenge.id in await spent_challenges(database, player):
        raise Refusal(
            Code.FORBIDDEN, "you had your one attempt at this challenge before you were erased"
        )
    return await _start(database, caller, challenge.variant, challenge.seed, challenge, key)


async def enter_tournament(
    database: Database,
    caller: Caller,
    tournament_id: str,
    variant_id: str | None,
    key: idempotency.Key | None = None,
) -> Created:
    """Return the player's attempt that is in play, or start their first open round."""
    tournament = await find_tournament(database, tournament_id, caller.reader)
    _check_variant(tournament, variant_id)
    player = caller.holder.player
    spent = await spent_challenges(database, player)
    while next_round := await database.read(
        challenges.round_to_play, tournament.id, player.id, spent, clock.now()
    ):
        try:
            joined = await join_challenge(database, caller, next_round.id, None, key)
        except Refusal as refusal:
            # The round has closed since it was chosen, and the next may have opened.
            if refusal.code is not Code.CHALLENGE_CLOSED:
                raise
        else:
            # An attempt that was overdue has only now expired.
            if joined.game.finished_at is None:
                return joined
    await _check_admitted(database, tournament, player)
    raise Refusal(Code.CHALLENGE_CLOSED, "this tournament has no round left for you to start")


async def enter_series(
    database: Database,
    solver_pool: SolverPool,
    caller: Caller,
    series_id: str,
    variant_id: str | None,
    key: idempotency.Key | None = None,
) -> Created:
    """Return the player's attempt that is in play, or else the one at today's deal, new or not.

    A caller who is no player becomes a guest of the series' app.
    """
    player = caller.player
    series = await find_series_to_enter(database, series_id, caller, as_new_guest=player is None)
    _check_variant(series, variant_id)
    if player:
        for held in await database.read(
            games.in_play_in_series, player.id, series.variant, series_id
        ):
            if (held := await expire_if_overdue(database, held)).finished_at is None:
                return Created(held, is_new=False)
    while True:
        today = _open_date(series)
        day = await find_day(database, solver_pool, series, today)
        try:
            if player:
                return await _join(database, caller, day, key)
            return await _start(
                database, caller, day.variant, day.seed, day, None, new_guest(series)
            )
        except Refusal as refusal:
            # Midnight may have come since the day was chosen.
            if refusal.code is not Code.CHALLENGE_CLOSED or today_in(series) == today:
                raise


def _open_date(series: Series) -> date:
    today = today_in(series)
    if today < series.starts_on:
        raise Refusal(Code.CHALLENGE_NOT_OPEN, f"this series starts on {series.starts_on}")
    if series.ends_on and today > series.ends_on:
        raise Refusal(Code.CHALLENGE_CLOSED, f"this series ended on {series.ends_on}")
    return today


def _check_variant(contest: AnyContest, variant_id: str | None) -> None:
    if variant_id not in (None, contest.variant):
        raise invalid("variant", f"this contest is a game of {contest.variant}")


async def _check_admitted(
    database: Database, contest: Challenge | Tournament, player: Player
) -> None:
    check_member(contest, Reader.of(player))
    if contest.entrant_count is not None and not await database.read(
        entrants.includes, contest.entrants_id, player.id
    ):
        raise Refusal(Code.FORBIDDEN, "you are not among this contest's entrants")


async def _start(
    database: Database,
    caller: Caller,
    variant_id: str,
    seed: str,
    challenge: Challenge | None,
    key: idempotency.Key | None,
    guest: Guest | None = None,
) -> Created:
    """Start a game for the caller, or for a guest who is stored with it."""
    opening = Snapshot(deal(variant_id, seed=seed))
    challenge_id = challenge.id if challenge else None

    def new_game(player: Player, now: Instant) -> Game:
        return Game(
            player,
            opening,
            id=ids.new_id("game"),
            variant=variant_id,
            mode=Mode.CHALLENGE if challenge else Mode.RANKED,
            seed=seed,
            deck=None,
            created_at=now,
            challenge_id=challenge_id,
            expires_at=challenge.ends_at if challenge else now + RANKED_LIFETIME,
            difficulty=challenge.difficulty if challenge else None,
            relaxed=challenge.relaxed if challenge else False,
        )

    def start(transaction: WriteTransaction) -> Created:
        # The same request may have come twice at once: to another process, or in this transaction.
        connection = transaction.locked_connection()
        player = guest.player if guest else confirm(transaction, caller).holder.player
        game = new_game(player, clock.now())
        twins = (other for other in transaction.new_games if _slot(other) == _slot(game))
        held = next(twins, None) or games.find_attempt(
            connection, player.id, variant_id, challenge_id
        )
        if held:
            return Created(held, is_new=False)
        if challenge:
            # Read again, under the lock that closing and ending take.
            [current] = endings.progress(connection, [challenge.id])
            _check_open(current, game.created_at)
        caller.storage.charge(1 + (GUEST_ROWS if guest else 0))
        idempotency.remember(transaction, key, game.id)
        if guest:
            guest.add_to(transaction)
        transaction.add_game(game, [Entry(opening, game.created_at)])
        return Created(game, guest.token if guest else None)

    return await database.write(start)


async def remember_held_game(
    database: Database, caller: Caller, key: idempotency.Key, game: Game
) -> None:
    """Have a key stand for a game that the player had already."""

    def remember(transaction: WriteTransaction) -> None:
        confirm(transaction, caller).storage.charge(1)
        idempotency.remember(transaction, key, game.id, was_new=False)

    await database.write(remember)


def _check_open(challenge: Progress, now: Instant) -> None:
    status = status_of(challenge, now)
    if status in ("closed", "final"):
        raise Refusal(Code.CHALLENGE_CLOSED, "the time to start this challenge has passed")
    if status == "upcoming":
        opening = clock.to_datetime(challenge.opens_at)
        raise Refusal(
            Code.CHALLENGE_NOT_OPEN, f"this challenge opens at {opening:%Y-%m-%d %H:%M:%S} UTC"
        )


def _slot(game: Game) -> tuple[str | None, ...]:
    """Return what a player can have only one game of."""
    return game.player.id, game.mode, game.variant, game.challenge_id
