"""The deletions that a release before 3.0.0 made, and did not record."""

from sqlalchemy import Connection, func, select

from rouge_forty.store import players
from rouge_forty.store.restoring.rules import TOKENS, WEBHOOKS, Rule
from rouge_forty.store.restoring.versions import side_by_side
from rouge_forty.store.tables.players import tokens

# The first schema that records them.
FIRST_WITH_DECISIONS = "0013"


def deletions(backup: Connection, replaced: Connection, vouches: bool) -> dict[Rule, set[str]]:
    """Return the rows that one database has, and that the other must have had and deleted."""
    newest = backup.scalar(select(func.max(tokens.c.created_at))) or 0
    ended_before_backup = {
        theirs.key: theirs.row["player_id"]
        for ours, theirs in side_by_side(TOKENS, backup, replaced)
        if theirs.row and not ours.row and theirs.row["created_at"] < newest
        if players.find(backup, theirs.row["player_id"])
    }
    # The replaced database is behind on these players, so their tokens may be new to it.
    behind = set(ended_before_backup.values())
    deleted = {TOKENS: set(ended_before_backup), WEBHOOKS: set[str]()}
    for rule, keys in deleted.items() if vouches else ():
        keys.update(
            ours.key
            for ours, theirs in side_by_side(rule, backup, replaced)
            if ours.row and not theirs.row and ours.row.get("player_id") not in behind
        )
    return deleted
