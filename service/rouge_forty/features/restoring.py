"""Amending a backup's copy with what was taken away since, as the replaced database tells it.

What that database cannot vouch for, because it is gone, another or older, is ended instead.
"""

from collections import Counter

from rouge_forty import clock
from rouge_forty.features.games.finish import outcome_of, record_numbered
from rouge_forty.features.players.changes import change_player
from rouge_forty.features.players.erasure import erase
from rouge_forty.store import Connection, carrying_over, feed, games, history, players, results
from rouge_forty.store.games import Game
from rouge_forty.store.players import Player
from rouge_forty.store.results import Outcome
from rouge_forty.store.transaction import WriteTransaction


def carry_over(copy: Connection, old: Connection, is_later: bool) -> Counter[str]:
    """Amend the copy, and return how many things of each kind that changed."""
    done, now, last_id = Counter[str](), clock.now(), feed.last_id(copy)
    feed.take_ids(copy, 0, above=feed.last_id(old))
    for player_id in carrying_over.players_to_compare(copy):
        [player] = players.find_many(old, [player_id])
        done.update(_carry_player(copy, player))
    if is_later:
        done["replaced keys carried over"] = carrying_over.keep_replaced_keys(copy)
        done["ended tokens carried over"] = carrying_over.keep_ended_tokens(copy)
        done["deleted webhooks carried over"] = carrying_over.keep_deleted_webhooks(copy)
    done["closed challenges carried over"] = carrying_over.keep_closed_contests(copy)
    done["apps' keys ended"] = carrying_over.end_keys(copy, is_later)
    done["session tokens ended"] = carrying_over.end_sessions(copy, is_later)
    done["open challenges ended"] = carrying_over.end_opened_challenges(copy, is_later, now)
    done += _carry_secret_games(copy, old, is_later, last_id)
    return +done


def _carry_player(copy: Connection, old: Player) -> list[str]:
    transaction, player = WriteTransaction(copy), players.find(copy, old.id)
    if old.erased:
        return ["erasures carried over"] if player and erase(transaction, player) else []
    # A guest who came later is gone with their ban, but an app's user would sign in anew.
    if player.erased if player else old.app_id is None:
        return []
    if old.app_id and not (player and player.app_id):
        # The user is another player in the backup.
        if players.of_app(copy, old.app_id, old.external_id):
            return []
        carrying_over.add_app(copy, old.app_id)
    if player is None:
        players.add_players(copy, [old])
    else:
        values = {name: getattr(old, name) or getattr(player, name) for name in players.SANCTIONS}
        joined = {"app_id": old.app_id, "external_id": old.external_id} if old.app_id else {}
        change_player(transaction, player, **values, **joined)
    return ["banned or hidden players carried over"] if not old.listed else []


def _carry_secret_games(
    copy: Connection, old: Connection, is_later: bool, last_id: int
) -> Counter[str]:
    """Play secret games on as they were played, since their players have seen those cards.

    A result keeps its id, so that whoever has had it does not get it again.
    """
    carried, lost = 0, []
    outcomes: dict[int, Outcome] = {}
    in_play = carrying_over.secret_games_in_play(copy)
    for game_id in [*in_play, *(carrying_over.later_attempts(copy) if is_later else ())]:
        transaction, theirs = (
            WriteTransaction(copy, [game_id]),
            games.find(old, game_id) if is_later else None,
        )
        ours = transaction.game(game_id)
        result_id = results.id_of_game(old, game_id) if theirs and theirs.finished_at else None
        is_id_taken = result_id is not None and result_id <= last_id
        if theirs is None or is_id_taken or not _leads_to(ours, theirs, old):
            lost += [game_id] if ours else []
        elif ours is None or ours.snapshot != theirs.snapshot:
            entries = history.whole(old, game_id, theirs.variant)
            if ours:
                transaction.extend_game(theirs, entries[ours.snapshot.version + 1 :])
            else:
                transaction.add_game(theirs, entries)
            transaction.flush()
            carried += 1
            if result_id and theirs.finished_at:
                outcomes[result_id] = outcome_of(theirs, theirs.finished_at)
    carrying_over.make_overdue(copy, lost, clock.now())
    if outcomes:
        record_numbered(copy, dict(sorted(outcomes.items())))
    return Counter({"secret games carried over": carried, "secret games ended": len(lost)})


def _leads_to(ours: Game | None, theirs: Game, old: Connection) -> bool:
    if ours is None:
        return True
    version = ours.snapshot.version
    then = history.entries(old, theirs.id, theirs.variant, version, version)
    return [entry.snapshot for entry in then] == [ours.snapshot]
