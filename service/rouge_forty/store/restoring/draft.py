"""Writing to the copy of a backup that will take a database's place."""

from sqlalchemy import Connection, delete, exists, func, insert, literal, or_, select, update
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import IntegrityError

from rouge_forty import ids
from rouge_forty.clock import Instant
from rouge_forty.store.engine.upsert import upsert
from rouge_forty.store.player_faults import HAS_LEFTOVERS_OF_ERASURE
from rouge_forty.store.players import SANCTIONS
from rouge_forty.store.restoring.rules import Row, Rule
from rouge_forty.store.restoring.versions import key_of, pack, unpack
from rouge_forty.store.tables.contests import challenges, tournaments
from rouge_forty.store.tables.players import players, tokens, unsettled_players
from rouge_forty.store.tables.restoring import decisions, set_aside
from rouge_forty.store.tables.results import events, results
from rouge_forty.store.tables.webhooks import webhooks

_AT_A_TIME = 2000


def put(draft: Connection, rule: Rule, row: Row) -> bool:
    """Store a row and its parts. False if it refers to nothing, or another has its unique value."""
    table, key = rule.table, key_of(rule.table)
    columns = {name: value for name, value in row.items() if name in table.c}
    try:
        if not draft.execute(update(table).where(key == row[key.name]), columns).rowcount:
            draft.execute(insert(table), columns)
    except IntegrityError:
        return False
    for part in rule.parts:
        if part.table.name in row:
            draft.execute(delete(part.table).where(part == row[key.name]))
            if rows := row[part.table.name]:
                draft.execute(insert(part.table), rows)
    draft.execute(delete(set_aside).filter_by(table_name=table.name, row_key=row[key.name]))
    return True


def remove(draft: Connection, rule: Rule, key: str) -> None:
    draft.execute(delete(rule.table).where(key_of(rule.table) == key))
    draft.execute(delete(set_aside).filter_by(table_name=rule.table.name, row_key=key))


def put_aside(draft: Connection, rule: Rule, key: str, row: Row) -> None:
    # Its creator's erasure could not reach a contest's name here.
    content = pack(row | {"name": None} if row.get("creator_id") else row)
    upsert(draft, set_aside, [{"table_name": rule.table.name, "row_key": key, "content": content}])


def find_aside(draft: Connection, rule: Rule, key: str | None) -> Row | None:
    query = select(set_aside.c.content).filter_by(table_name=rule.table.name, row_key=key)
    content = draft.scalar(query)
    return unpack(rule.table, content) if content else None


def twin_with_sanctions_of(draft: Connection, user: Row) -> Row | None:
    """Return the player who has a user's external id, if the user's sanctions change theirs."""
    same = select(players).filter_by(app_id=user["app_id"], external_id=user["external_id"])
    if user["external_id"] is None or not (twin := draft.execute(same).first()):
        return None
    of_both = select(decisions).where(
        decisions.c.table_name == players.name,
        decisions.c.row_key.in_([user["id"], twin.id]),
        decisions.c.field.in_(SANCTIONS),
    )
    last = {each.field: each.row_key for each in draft.execute(of_both.order_by(decisions.c.stamp))}
    changed = twin._asdict() | {name: user[name] for name in last if last[name] == user["id"]}
    return None if changed == twin._asdict() else changed


def add_decisions(draft: Connection, replaced: Connection) -> None:
    """Copy the decisions that the draft lacks, or has an earlier one for."""
    new = sqlite.insert(decisions)
    statement = new.on_conflict_do_update(
        index_elements=list(decisions.primary_key),
        set_={"stamp": func.max(decisions.c.stamp, new.excluded.stamp)},
    )
    for some in replaced.execute(select(decisions)).mappings().partitions(_AT_A_TIME):
        draft.execute(statement, list(map(dict, some)))


def count_missing(draft: Connection, replaced: Connection, rule: Rule) -> int:
    """Count the rows of the replaced database's table that the draft lacks."""
    key = key_of(rule.table)
    return sum(
        len(some) - draft.scalars(select(func.count()).where(key.in_(some))).one()
        for some in replaced.scalars(select(key)).partitions(_AT_A_TIME)
    )


def is_feed_id_taken(draft: Connection, feed_id: int) -> bool:
    return any(draft.scalar(select(exists().where(t.c.id == feed_id))) for t in (results, events))


def rewind_webhooks(draft: Connection, backup: Connection, replaced: Connection) -> None:
    """Move each cursor back to before any result that it passed while that result was missing."""
    for webhook_id, cursor in backup.execute(select(webhooks.c.id, webhooks.c.cursor)).all():
        undelivered = select(results.c.id).where(results.c.id > cursor).order_by(results.c.id)
        for result_id in backup.scalars(undelivered):
            if not replaced.scalar(select(exists().where(results.c.id == result_id))):
                passed = (webhooks.c.id == webhook_id, webhooks.c.cursor >= result_id)
                draft.execute(update(webhooks).where(*passed).values(cursor=result_id - 1))
                break


def end_tournaments_with_rounds(draft: Connection) -> None:
    for name in ("closes_at", "ends_at"):
        latest = select(func.max(challenges.c[name])).where(
            challenges.c.tournament_id == tournaments.c.id
        )
        unfinished = update(tournaments).where(~tournaments.c.final)
        draft.execute(unfinished.values({name: latest.scalar_subquery()}))


def fit_tokens_to_players(draft: Connection) -> None:
    """Keep the rules of `store.player_faults`, which merged decisions can break."""
    is_theirs, is_lasting = tokens.c.player_id == players.c.id, tokens.c.expires_at.is_(None)
    is_user = players.c.external_id.is_not(None)
    is_barred = exists().where(is_theirs, or_(players.c.erased, is_user & is_lasting))
    draft.execute(delete(tokens).where(is_barred))
    # A guest whose last two tokens were ended gets one that nobody holds.
    token = (players.c.id, literal(ids.new_id("device")), *players.c["id", "created_at"])
    lost = select(*token).where(~players.c.erased, ~is_user, ~exists().where(is_theirs, is_lasting))
    draft.execute(insert(tokens).from_select(["token_hash", "id", "player_id", "created_at"], lost))


def resume_erasures(draft: Connection, now: Instant) -> None:
    """Have the next server clear the games and statistics that came back to erased players."""
    left = select(players.c.id, literal(now)).where(HAS_LEFTOVERS_OF_ERASURE)
    draft.execute(insert(unsettled_players).from_select(["player_id", "changed_at"], left))
