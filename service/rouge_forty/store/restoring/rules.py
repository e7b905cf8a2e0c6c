"""What a restore does with each table. A test fails for a table that is not named here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import Column, ColumnElement, Table, true

from rouge_forty.clock import Instant
from rouge_forty.modes import SECRET_MODES
from rouge_forty.store.players import SANCTIONS
from rouge_forty.store.tables.apps import apps
from rouge_forty.store.tables.contests import challenges, entrants, series, tournaments
from rouge_forty.store.tables.games import games, history
from rouge_forty.store.tables.players import players, pseudonyms, tokens
from rouge_forty.store.tables.results import results
from rouge_forty.store.tables.webhooks import webhooks

# A row's columns and, under their tables' names, the rows that are its parts.
Row: TypeAlias = dict[str, Any]
# Picks one of two values, of which the second is the later as far as is known.
Choice: TypeAlias = Callable[[Any, Any], Any]

# These are as in the backup, and follow the changes to other tables as they would in a server.
AS_IN_THE_BACKUP = {
    *("deal_standings", "ranked_standings", "tournament_standings", "player_stats"),
    *("events", "feed_counter", "heartbeat", "idempotency_keys", "unsettled_players"),
}


class Doubt(NamedTuple):
    """What is taken from a row that may have changed in a database that is lost."""

    label: str
    # Returns the row as it is then, or None to delete it.
    outcome: Callable[[Row, Instant], Row | None]


@dataclass(frozen=True, eq=False)
class Rule:
    table: Table
    # The fields that are not taken back. Each has the value that was last decided, as told to
    # `store.decisions`. Failing that its choice picks, and with no choice the backup's stands.
    fields: Mapping[str, Choice | None] = field(default_factory=dict)
    # The columns by which other tables' rows belong to this one's.
    parts: tuple[Column[Any], ...] = ()
    # Whether a row that the backup lacks is kept, if the rows that it refers to are there.
    stays: Callable[[Row], object] = lambda _: False
    doubt: Doubt | None = None
    # Otherwise, a database that lacks one of a backup's rows cannot be that backup's future.
    is_ever_deleted: bool = False
    # Other rows are as in the backup.
    only: ColumnElement[bool] = field(default_factory=true)


def later(_: Any, second: Any) -> Any:
    return second


def either(first: Any, second: Any) -> Any:
    return second or first


def _end_key(app: Row, _: Instant) -> Row:
    # No key's hash is an app's id.
    return app | {"key_hash": app["id"]}


def _end_session(token: Row, now: Instant) -> Row | None:
    is_live_session = token["expires_at"] is not None and token["expires_at"] > now
    return None if is_live_session else token | dict.fromkeys(_FLEETING)


def _end_if_opened(challenge: Row, now: Instant) -> Row:
    if challenge["ended"] or challenge["opens_at"] > now:
        return challenge
    times = {name: min(challenge[name], now) for name in _TIMES}
    return challenge | times | {"closed": True, "ended": True, "due_at": 0}


def _make_overdue(game: Row, now: Instant) -> Row:
    return game if game["finished_at"] else game | {"expires_at": min(game["expires_at"], now)}


_FLEETING = ("link_code_hash", "link_code_expires_at", "repeat_hash", "repeat_salt")
_TIMES = ("opens_at", "closes_at", "ends_at")
_CONTEST = {"entrant_count": None, entrants.name: None, **dict.fromkeys(_TIMES, min)}

APPS = Rule(
    apps,
    {"name": None, "key_hash": later, "public": min},
    doubt=Doubt("apps' keys ended", _end_key),
)
PLAYERS = Rule(
    players,
    {"name": None, "app_id": either, "external_id": either, pseudonyms.name: either}
    | dict.fromkeys(("bot", "erased", *SANCTIONS), max),
    parts=(pseudonyms.c.player_id,),
    # An app's user would sign in anew, with no ban and no attempt used, even after an erasure.
    stays=lambda player: player["app_id"] or player["erased"],
)
TOKENS = Rule(
    tokens,
    dict.fromkeys(_FLEETING, later),
    stays=lambda _: True,
    doubt=Doubt("session tokens and link codes ended", _end_session),
    is_ever_deleted=True,
)
WEBHOOKS = Rule(
    webhooks,
    dict.fromkeys(("url", "disabled", "failures", "last_error", "cursor"), later),
    is_ever_deleted=True,
)
SERIES = Rule(
    series,
    {"name": None, "guests": min, "ends_on": None, "cut_off_at": max},
    # Its id is in the app's pages, and no job would make it again.
    stays=lambda _: True,
    # A day that only a lost database had would be made anew, with cards that were seen.
    doubt=Doubt("series' open days ended", lambda row, now: row | {"cut_off_at": now}),
)
TOURNAMENTS = Rule(tournaments, _CONTEST, parts=(entrants.c.contest_id,))
CHALLENGES = Rule(
    challenges,
    # Being due has the next server make it final, and announce that.
    _CONTEST
    | dict.fromkeys(("closed", "closed_by_creator", "ended"), max)
    | {"due_at": lambda *_: 0},
    parts=(entrants.c.contest_id,),
    # A day's deal would be made anew, with no attempt used.
    stays=lambda challenge: challenge["date"],
    doubt=Doubt("open challenges ended", _end_if_opened),
)
# Their players have seen the cards, so `features.restoring.merging` takes the longer history.
SECRET_GAMES = Rule(
    games,
    parts=(history.c.game_id, results.c.game_id),
    stays=lambda game: game["challenge_id"],
    doubt=Doubt("secret games ended", _make_overdue),
    only=games.c.mode.in_(SECRET_MODES),
)

# Those that others refer to come first.
RULES = (APPS, PLAYERS, TOKENS, WEBHOOKS, SERIES, TOURNAMENTS, CHALLENGES, SECRET_GAMES)
