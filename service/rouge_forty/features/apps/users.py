"""An app's users: each is one player, known by the app's own id for them."""

from typing import NamedTuple

from rouge_forty import clock, ids
from rouge_forty.errors import invalid
from rouge_forty.features.pagination import Page, page_of, parse_time_cursor, time_cursor
from rouge_forty.features.players.callers import Caller
from rouge_forty.features.players.changes import change_player, spread_change
from rouge_forty.features.players.credentials import confirm
from rouge_forty.features.players.profiles import player_to_moderate
from rouge_forty.features.players.pseudonyms import inherit_ban
from rouge_forty.features.players.tokens import IssuedToken, issue_token
from rouge_forty.store import players, statistics, tokens
from rouge_forty.store.database import Database
from rouge_forty.store.players import Player
from rouge_forty.store.statistics import Stats
from rouge_forty.store.transaction import WriteTransaction


class User(NamedTuple):
    """What an app says of a user. All but the id counts only at their first sign-in."""

    external_id: str
    name: str | None
    bot: bool
    guest_token: str | None


class Session(NamedTuple):
    player: Player
    stats: list[Stats]
    issued: IssuedToken
    is_first: bool


async def sign_in(database: Database, caller: Caller, user: User, seconds: int) -> Session:
    """Give a user a session token, and a player if they have none yet."""

    def start_session(transaction: WriteTransaction) -> Session:
        # Under this lock, racing first sign-ins find the player that the winner made.
        app_id, connection = confirm(transaction, caller).owner.id, transaction.locked_connection()
        known = players.of_app(connection, app_id, user.external_id)
        player = (
            known[0]
            if known
            else inherit_ban(transaction, _first_player(transaction, app_id, user))
        )
        issued = issue_token(connection, player, None, seconds, caller.storage)
        return Session(player, statistics.of_players(connection, [player.id]), issued, not known)

    session = await database.write(start_session)
    if user.guest_token is not None:
        await spread_change(database, session.player)
    return session


def _first_player(transaction: WriteTransaction, app_id: str, user: User) -> Player:
    connection = transaction.locked_connection()
    if user.guest_token is None:
        player = Player(
            ids.new_id("player"), user.name, user.bot, clock.now(), app_id, user.external_id
        )
        players.add_players(connection, [player])
        return player
    holder = tokens.find_holder(connection, ids.hash_token(user.guest_token), clock.now())
    if holder is None or not holder.token.is_lasting or not _may_join(holder.player, app_id):
        raise invalid(
            "guest_token",
            "this must be a lasting token of your own guest, or of a player with no app",
        )
    guest = holder.player
    tokens.end_all(connection, guest.id)
    return change_player(
        transaction,
        guest,
        app_id=app_id,
        external_id=user.external_id,
        name=user.name or guest.name,
        bot=user.bot or guest.bot,
    )


def _may_join(player: Player, app_id: str) -> bool:
    return not player.is_signed_in and player.app_id in (None, app_id)


async def list_users(
    database: Database, app_id: str, external_id: str | None, cursor: str | None, limit: int
) -> Page[Player]:
    after = parse_time_cursor(cursor)
    found = await database.read(players.of_app, app_id, external_id, after, limit + 1)
    return page_of(found, limit, lambda player: time_cursor(player.created_at, player.id))


async def sign_out(database: Database, caller: Caller, player_id: str) -> None:
    def end_sessions(transaction: WriteTransaction) -> None:
        player = player_to_moderate(transaction, caller, player_id)
        tokens.end_all(transaction.locked_connection(), player.id)

    await database.write(end_sessions)
