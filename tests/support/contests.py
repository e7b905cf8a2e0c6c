"""Contests, made and played as a client would."""

from tests.support.client import OPERATOR, bearer, ok
from tests.support.databases import sql


def join(api, player, challenge, **body):
    body["challenge_id"] = challenge["id"]
    return api.post("/v1/games", json=body, headers=bearer(player))


def attempt(api, player, challenge):
    return api.new_game(player, challenge_id=challenge["id"])


def path_of(contest):
    return f"/v1/{'tournaments' if 'rounds' in contest else 'challenges'}/{contest['id']}"


def _insider(contest):
    return OPERATOR if contest.get("app_id") else None


def reread(api, contest):
    return ok(api.get(path_of(contest), headers=_insider(contest)))


def enter(api, player, tournament, **body):
    body["tournament_id"] = tournament["id"]
    return api.post("/v1/games", json=body, headers=bearer(player))


def close(api, caller, contest, **body):
    return api.post(f"{path_of(contest)}/close", json=body or None, headers=bearer(caller))


def try_tournament(api, creator, **body):
    return api.post("/v1/tournaments", json=body, headers=bearer(creator))


def new_tournament(api, creator=None, **body):
    return ok(try_tournament(api, creator or api.new_player(), **body), 201)


def rounds_of(api, tournament):
    return api.every(f"{path_of(tournament)}/rounds", _insider(tournament), limit=500)


def times_of(contest):
    return contest["opens_at"], contest["closes_at"], contest["ends_at"]


def announced(database_url):
    """The ids of the contests that have been announced as final, in order, with no request."""
    statement = "SELECT coalesce(challenge_id, tournament_id) FROM events WHERE type LIKE :type"
    return [row[0] for row in sql(database_url, f"{statement} ORDER BY id", type="%.final")]


def summary(api, caller, challenge_id):
    return ok(api.get(f"/v1/challenges/{challenge_id}/summary", headers=caller and bearer(caller)))


def try_series(api, app, **body):
    return api.post("/v1/series", json={"winnable": False} | body, headers=bearer(app))


def new_series(api, app, **body):
    """A series whose deals, unless it is asked for, need no solver."""
    return ok(try_series(api, app, **body), 201)


def try_day(api, caller, series, **params):
    params["series_id"] = series["id"]
    return api.get("/v1/daily", params=params, headers=caller and bearer(caller))


def play_today(api, player, series, **body):
    body["series_id"] = series["id"]
    return api.post("/v1/games", json=body, headers=player and bearer(player))
