"""Writing the merged rows to the backup's copy, with all that follows from them."""

from collections import Counter

from rouge_forty import clock
from rouge_forty.features import events
from rouge_forty.features.games.finish import outcome_of, record_numbered
from rouge_forty.features.players.changes import follow_change
from rouge_forty.features.restoring.merging import is_sound, merged
from rouge_forty.store import Connection, decisions, feed, games, heartbeat, players
from rouge_forty.store.restoring import draft, earlier_releases
from rouge_forty.store.restoring.rules import APPS, PLAYERS, RULES, SECRET_GAMES, TOKENS, Row, Rule
from rouge_forty.store.restoring.versions import Version, side_by_side, stamps_of
from rouge_forty.store.transaction import WriteTransaction


class Amendment:
    """One restore's changes to `copy`, which `backup` reads as it was before them."""

    def __init__(
        self, copy: Connection, backup: Connection, replaced: Connection, vouches: bool
    ) -> None:
        self._copy, self._sources, self._vouches = copy, (backup, replaced), vouches
        self._now = clock.now()
        self._done = Counter[str]()
        self._tokens_ended = [
            stamps_of(each, PLAYERS, decisions.ALL_TOKENS) for each in self._sources
        ]
        self._unrecorded: dict[Rule, set[str]] = {}
        # The games whose results have yet to be counted, each with the id that its result had.
        self._finished: dict[str, int] = {}

    def make(self, backup_schema: str) -> Counter[str]:
        """Amend the copy, and return how many things of each kind were changed or dropped."""
        copy, (backup, replaced) = self._copy, self._sources
        feed.take_ids(copy, 0, above=feed.last_id(replaced))
        if last_seen := max(heartbeat.last_seen(each) or 0 for each in self._sources):
            heartbeat.note(copy, last_seen)
        draft.add_decisions(copy, replaced)
        if backup_schema < earlier_releases.FIRST_WITH_DECISIONS:
            self._unrecorded = earlier_releases.deletions(backup, replaced, self._vouches)
        for rule in RULES:
            self._amend_table(rule)
        self._record_results()
        draft.end_tournaments_with_rounds(copy)
        draft.fit_tokens_to_players(copy)
        draft.resume_erasures(copy, self._now)
        draft.rewind_webhooks(copy, backup, replaced)
        for rule in RULES:
            self._done[f"{rule.table.name} dropped"] = draft.count_missing(copy, replaced, rule)
        return +self._done

    def _amend_table(self, rule: Rule) -> None:
        # These come last, since they may need a unique value that another row is giving up.
        clashing: list[tuple[Row, Row]] = []
        staying: list[str] = []
        for ours, theirs in side_by_side(rule, *self._sources):
            if self._is_deleted(ours, theirs):
                self._done[f"{rule.table.name} kept deleted"] += ours.is_present
                draft.remove(self._copy, rule, ours.key)
            elif self._vouches and ours.is_present and ours.is_like(theirs):
                continue
            elif (row := self._decide(ours, theirs)) is None:
                draft.remove(self._copy, rule, ours.key)
            elif not ours.is_present:
                draft.put_aside(self._copy, rule, ours.key, row)
                if rule.stays(row):
                    staying.append(ours.key)
            elif row != ours.whole and not self._put(rule, row):
                clashing.append((row, ours.whole))
        for row, before in clashing:
            # To clash again, a guest must have joined an app as a user whom the backup has.
            if not self._put(rule, row):
                self._put(rule, row | {name: before[name] for name in ("app_id", "external_id")})
        for key in staying:
            self._bring_back(rule, key)

    def _is_deleted(self, ours: Version, theirs: Version) -> bool:
        if ours.is_deleted or theirs.is_deleted:
            return True
        if ours.key in self._unrecorded.get(ours.rule, ()):
            decisions.record_deletions(self._copy, ours.rule.table, {ours.key: None})
            return True
        if ours.rule is not TOKENS or not (token := ours.row or theirs.row):
            return False
        # A database that has not heard that all a player's tokens ended has only ended ones.
        in_ours, in_theirs = (each.get(token["player_id"], 0) for each in self._tokens_ended)
        return (in_theirs > in_ours and not theirs.row) or (in_ours > in_theirs and not ours.row)

    def _decide(self, ours: Version, theirs: Version) -> Row | None:
        """Return the row as it is to be, or None if there is to be none."""
        if not ours.row:
            return theirs.whole if theirs.row and is_sound(theirs) else None
        row = merged(ours, theirs, self._vouches) if theirs.row else None
        if row and row != ours.whole:
            self._done[f"{ours.rule.table.name} carried over"] += ours.is_present
        return row if row and self._vouches else self._doubted(row or ours.whole, ours, theirs)

    def _doubted(self, row: Row, ours: Version, theirs: Version) -> Row | None:
        """Return what is left of a row that nothing vouches for."""
        if (doubt := ours.rule.doubt) is None:
            return row
        if (left := doubt.outcome(row, self._now)) is not None:
            # What the replaced database decided since is not in doubt.
            left = left | {name: row[name] for name in left if theirs.has_later(name, ours)}
        self._done[doubt.label] += ours.is_present and left != row
        return left

    def _bring_back(self, rule: Rule, key: str | None) -> None:
        if row := draft.find_aside(self._copy, rule, key):
            self._done[f"{rule.table.name} carried over"] += self._put(rule, row)

    def _put(self, rule: Rule, row: Row) -> bool:
        put = {PLAYERS: self._put_player, SECRET_GAMES: self._put_game}.get(rule)
        return put(row) if put else draft.put(self._copy, rule, row)

    def _put_player(self, row: Row) -> bool:
        before = players.find(self._copy, row["id"])
        if before:
            # A guest may have joined an app that the backup lacks.
            self._bring_back(APPS, row["app_id"])
        if not draft.put(self._copy, PLAYERS, row):
            # After a loss, a user can be one player in the backup and another here.
            if twin := draft.twin_with_sanctions_of(self._copy, row):
                self._put_player(twin)
            return False
        if before and (after := players.find(self._copy, before.id)):
            transaction = WriteTransaction(self._copy)
            if after.erased and not before.erased:
                deleted = events.player_deleted(before.id, self._now, app_id=before.app_id)
                events.announce(transaction, deleted)
            follow_change(transaction, before, after)
            transaction.flush()
        return True

    def _put_game(self, row: Row) -> bool:
        # Its result is recorded afterwards, with all that follows from it.
        if not draft.put(self._copy, SECRET_GAMES, row | {"results": []}):
            return False
        self._finished |= {result["game_id"]: result["id"] for result in row["results"]}
        return True

    def _record_results(self) -> None:
        """Count the games that have ended since the backup, in the order in which they did.

        A result keeps its id, so that whoever has had it does not get it again.
        """
        for game_id, result_id in sorted(self._finished.items(), key=lambda each: each[1]):
            [game] = games.find_many(self._copy, [game_id])
            if draft.is_feed_id_taken(self._copy, result_id):
                [result_id] = feed.take_ids(self._copy, 1)
            record_numbered(self._copy, {result_id: outcome_of(game, game.finished_at or 0)})
