"""Making one row of the backup's version and the replaced database's."""

from rouge_forty.features.games.audit import fault_in
from rouge_forty.store import Connection, feed
from rouge_forty.store.restoring.rules import PLAYERS, RULES, SECRET_GAMES, Row
from rouge_forty.store.restoring.versions import Version, side_by_side


def can_vouch(backup: Connection, replaced: Connection) -> bool:
    """Whether the replaced database knows all that the backup does, and so what came after it."""
    return feed.last_id(replaced) >= feed.last_id(backup) and not any(
        _is_news(*versions) for rule in RULES for versions in side_by_side(rule, backup, replaced)
    )


def _is_news(ours: Version, theirs: Version) -> bool:
    is_unknown = bool(ours.row) and not theirs.row and not ours.rule.is_ever_deleted
    return is_unknown or any(ours.has_later(name, theirs) for name in ours.stamps)


def merged(ours: Version, theirs: Version, vouches: bool) -> Row | None:
    """Return a row that both know as it was last decided, or None if theirs is of no use."""
    if ours.rule is SECRET_GAMES:
        return _played_on(ours, theirs)
    row, other = dict(ours.whole), theirs.whole
    for name, choose in ours.rule.fields.items():
        # A row that was set aside lacks the columns that were added since.
        if name not in other or ours.has_later(name, theirs):
            continue
        if name not in row or theirs.has_later(name, ours):
            row[name] = other[name]
        elif choose and row[name] != other[name]:
            earlier, later = (row, other) if vouches else (other, row)
            row[name] = choose(earlier[name], later[name])
    if ours.rule is PLAYERS and row["erased"]:
        row |= dict.fromkeys(("name", "app_id", "external_id"))
    return row


def is_sound(version: Version) -> bool:
    """Whether it may be carried over. Damage to a game may be the reason for the restore."""
    is_stored_game = version.rule is SECRET_GAMES and version.is_present
    return not (is_stored_game and fault_in(version.connection, version.key))


def _played_on(ours: Version, theirs: Version) -> Row | None:
    """Return their game if it goes on from ours."""
    game, other = ours.whole, theirs.whole
    moves, other_moves = ([entry["move"] for entry in each["history"]] for each in (game, other))
    if game["finished_at"] or other_moves[: len(moves)] != moves or not is_sound(theirs):
        return None
    if other["finished_at"]:
        return other
    return other | {"expires_at": min(game["expires_at"], other["expires_at"])}
