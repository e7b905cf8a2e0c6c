"""Queries that compare a backup's copy with the database that it replaces, and amend the copy.

Both are SQLite files of today's schema. The replaced one is attached to the copy's connection.
"""

from pathlib import Path

from sqlalchemy import (
    ColumnElement,
    Connection,
    MetaData,
    Table,
    bindparam,
    delete,
    func,
    insert,
    or_,
    select,
    true,
    update,
)

from rouge_forty.clock import Instant
from rouge_forty.modes import SECRET_MODES
from rouge_forty.store.players import SANCTIONS
from rouge_forty.store.tables.apps import apps
from rouge_forty.store.tables.contests import challenges, tournaments
from rouge_forty.store.tables.games import games
from rouge_forty.store.tables.players import players, tokens
from rouge_forty.store.tables.results import feed_counter
from rouge_forty.store.tables.webhooks import webhooks

_OLD = {
    table: table.to_metadata(MetaData(), schema="replaced").alias(f"old_{table.name}")
    for table in (apps, challenges, feed_counter, games, players, tokens, tournaments, webhooks)
}
_TIMES = ("opens_at", "closes_at", "ends_at")


def attach(connection: Connection, replaced: Path) -> None:
    connection.exec_driver_sql("ATTACH ? AS replaced", (str(replaced),))


def _is_in_old(table: Table) -> ColumnElement[bool]:
    return table.c.id.in_(select(_OLD[table].c.id))


def _is_unvouched(table: Table, is_later: bool) -> ColumnElement[bool]:
    """Whether a row may have changed since the backup in a way that nothing tells of."""
    return ~_is_in_old(table) if is_later else true()


def old_is_later(connection: Connection) -> bool:
    """Whether the replaced database is the backup's own future, and not another or its past.

    It goes by rows that are never deleted.
    """
    for table in (players, apps):
        if connection.scalar(select(table.c.id).where(_is_in_old(table)).limit(1)):
            break
    else:
        return not any(connection.scalar(select(each.c.id).limit(1)) for each in (players, apps))
    times = {feed_counter: "last_id", players: "created_at", apps: "created_at"}
    ours, old = (
        max(connection.scalar(select(func.max(each.c[name]))) or 0 for each, name in columns)
        for columns in (times.items(), [(_OLD[table], name) for table, name in times.items()])
    )
    return bool(old >= ours)


def players_to_compare(connection: Connection) -> list[str]:
    """Return those who were banned, hidden or erased since the backup, or who joined an app."""
    old = _OLD[players]
    flags = (*SANCTIONS, "erased")
    is_marked = [old.c[name] & ~func.coalesce(players.c[name], False) for name in flags]
    has_joined = old.c.app_id.is_not(None) & players.c.id.is_not(None) & players.c.app_id.is_(None)
    query = select(old.c.id).outerjoin_from(old, players, players.c.id == old.c.id)
    # The erased go first, since another player may have their external id now.
    return list(
        connection.scalars(query.where(or_(*is_marked, has_joined)).order_by(~old.c.erased))
    )


def add_app(connection: Connection, app_id: str) -> None:
    """Copy an app that was made since the backup, unless the backup has it."""
    old = _OLD[apps]
    its_row = select(old).where(old.c.id == app_id, old.c.id.not_in(select(apps.c.id)))
    connection.execute(insert(apps).from_select(apps.c.keys(), its_row))


def keep_replaced_keys(connection: Connection) -> int:
    """Give each app the key that it had last, and keep private those that were made so."""
    old = _OLD[apps]
    same_app = update(apps).where(apps.c.id == old.c.id)
    connection.execute(same_app.where(~old.c.public).values(public=False))
    replaced = same_app.where(apps.c.key_hash != old.c.key_hash)
    return connection.execute(replaced.values(key_hash=old.c.key_hash)).rowcount


def end_keys(connection: Connection, is_later: bool) -> int:
    """End the keys of the apps that nothing vouches for. No key's hash is an app's id."""
    unvouched = update(apps).where(_is_unvouched(apps, is_later))
    return connection.execute(unvouched.values(key_hash=apps.c.id)).rowcount


def keep_ended_tokens(connection: Connection) -> int:
    """Give each player the tokens that they had last, and return how many of theirs had ended."""
    old = _OLD[tokens]
    newest = connection.scalar(select(func.max(tokens.c.created_at))) or 0
    # A token that had ended before the backup shows that the replaced database was itself
    # restored from an earlier one, and knows less of that player.
    had_ended = select(old.c.player_id).where(
        old.c.token_hash.not_in(select(tokens.c.token_hash)),
        old.c.created_at < newest,
        old.c.player_id.in_(select(players.c.id)),
    )
    known_worse = set(connection.scalars(had_ended))
    for player_id in known_worse:
        its_sessions = (tokens.c.player_id == player_id, tokens.c.expires_at.is_not(None))
        connection.execute(delete(tokens).where(*its_sessions))
    known = select(players.c.id).where(
        _is_in_old(players),
        ~players.c.erased,
        players.c.id.not_in(bindparam("worse", list(known_worse), literal_execute=True)),
    )
    of_known = delete(tokens).where(tokens.c.player_id.in_(known))
    ended = connection.execute(of_known.where(tokens.c.token_hash.not_in(select(old.c.token_hash))))
    connection.execute(of_known)
    current = select(old).where(old.c.player_id.in_(known))
    connection.execute(insert(tokens).from_select(tokens.c.keys(), current))
    return ended.rowcount


def end_sessions(connection: Connection, is_later: bool) -> int:
    """End the session tokens and link codes of the players that nothing vouches for."""
    is_theirs = tokens.c.player_id.in_(select(players.c.id).where(_is_unvouched(players, is_later)))
    with_code = update(tokens).where(is_theirs, tokens.c.link_code_hash.is_not(None))
    connection.execute(with_code.values(link_code_hash=None, link_code_expires_at=None))
    sessions = delete(tokens).where(is_theirs, tokens.c.expires_at.is_not(None))
    return connection.execute(sessions).rowcount


def keep_deleted_webhooks(connection: Connection) -> int:
    """Delete the webhooks that were deleted since, and have the others go on where they were."""
    old = _OLD[webhooks]
    deleted = connection.execute(delete(webhooks).where(~_is_in_old(webhooks))).rowcount
    same_webhook = update(webhooks).where(webhooks.c.id == old.c.id)
    latest = {name: old.c[name] for name in ("url", "cursor", "disabled")}
    connection.execute(same_webhook.values(latest))
    return deleted


def keep_closed_contests(connection: Connection) -> int:
    """Close and end the challenges that have closed or ended since, and make them due."""
    old, flags = _OLD[challenges], ("closed", "closed_by_creator", "ended")
    is_further = [old.c[name] & ~challenges.c[name] for name in flags]
    further = update(challenges).where(
        challenges.c.id == old.c.id, or_(*is_further, old.c.ends_at < challenges.c.ends_at)
    )
    values = {name: old.c[name] for name in (*flags, *_TIMES)}
    count = connection.execute(further.values(due_at=0, **values)).rowcount
    old = _OLD[tournaments]
    earlier = {name: func.min(tournaments.c[name], old.c[name]) for name in _TIMES}
    connection.execute(update(tournaments).where(tournaments.c.id == old.c.id).values(earlier))
    return count


def end_opened_challenges(connection: Connection, is_later: bool, now: Instant) -> int:
    """End the challenges that have opened and that nothing vouches for: their seeds may be out."""
    opened = update(challenges).where(
        _is_unvouched(challenges, is_later), ~challenges.c.ended, challenges.c.opens_at <= now
    )
    times = {name: func.min(challenges.c[name], now) for name in _TIMES}
    count = connection.execute(opened.values(closed=True, ended=True, due_at=0, **times)).rowcount
    for name in ("closes_at", "ends_at"):
        latest = select(func.max(challenges.c[name])).where(
            challenges.c.tournament_id == tournaments.c.id
        )
        unfinished = update(tournaments).where(~tournaments.c.final)
        connection.execute(unfinished.values({name: latest.scalar_subquery()}))
    return count


def secret_games_in_play(connection: Connection) -> list[str]:
    query = select(games.c.id).where(games.c.mode.in_(SECRET_MODES), games.c.finished_at.is_(None))
    return list(connection.scalars(query))


def later_attempts(connection: Connection) -> list[str]:
    """Return the attempts begun since the backup, by its players, at challenges yet to end."""
    old = _OLD[games]
    has_one = select(games.c.id).where(
        games.c.player_id == old.c.player_id, games.c.challenge_id == old.c.challenge_id
    )
    query = select(old.c.id).where(
        old.c.challenge_id.in_(select(challenges.c.id).where(~challenges.c.ended)),
        old.c.player_id.in_(select(players.c.id)),
        ~has_one.exists(),
    )
    return list(connection.scalars(query))


def make_overdue(connection: Connection, game_ids: list[str], now: Instant) -> None:
    """Bring games' deadlines forward to now, so that the next server expires them."""
    for game_id in game_ids:
        game = update(games).where(games.c.id == game_id)
        connection.execute(game.values(expires_at=func.min(games.c.expires_at, now)))
