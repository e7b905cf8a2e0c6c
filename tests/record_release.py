"""Write a small database with games of every mode, an earlier backup, and its server's answers.

    python -m tests.record_release 1.1.0

Run it for a release that changes what is stored. A recorded release is never written again.
"""

import json
import sys
from datetime import datetime
from pathlib import Path

import pytest

from rouge_forty import clock, ids
from rouge_forty.rules import VARIANT_IDS, shuffle
from rouge_forty.settings import parse_database_url
from rouge_forty.store.engine.backup import back_up
from tests.support.apps import (
    erase,
    moderate,
    moderate_user,
    new_app,
    new_token,
    sign_in,
    wait_until_settled,
)
from tests.support.client import ADMIN_TOKEN, OPERATOR, Api, bearer, ok
from tests.support.commands import no_progress
from tests.support.contests import attempt, close, new_tournament, path_of, rounds_of
from tests.support.databases import empty_database
from tests.support.receiver import Receiver
from tests.support.releases import FOLDER
from tests.support.servers import serve_on_thread
from tests.support.vectors import WIN_42

BEGINNING = clock.from_datetime(datetime.fromisoformat("2026-12-01T12:00:00Z"))


def play(api, patch):
    """The games and challenges, after two days in which the first day's expired."""
    zoe, bot, rude = (
        api.new_player(name="Zoë 山田"),
        api.new_player(name="=1+1", bot=True),
        api.new_player(),
    )
    challenges = [
        ok(api.get("/v1/daily?variant=klondike")),
        api.new_challenge(zoe, name="Club", entrants=[zoe["id"], bot["id"]]),
    ]
    games = [api.new_game(zoe, challenge_id=each["id"]) for each in challenges]
    games += [api.new_game(bot, challenge_id=challenges[1]["id"]), api.new_game(bot, mode="ranked")]
    api.play(games[1], ["deal"], version=0)
    api.finish(games[2])

    patch.setattr(clock, "now", lambda: BEGINNING + 2 * clock.DAY)
    api.read(games[0]), api.read(games[1]), api.read(games[3])
    challenges.append(api.new_challenge(zoe, variant="rouge-et-noir"))
    games += [api.new_game(zoe, variant=variant, seed="é 42") for variant in VARIANT_IDS]
    games += [
        api.new_game(zoe, challenge_id=challenges[2]["id"]),
        api.new_game(zoe, mode="ranked", variant="klondike-draw-3"),
        api.new_game(bot, deck=list(shuffle("7", 2))),
    ]
    for game in games[4:]:
        api.play(game, ["deal"], version=0)
    api.play(games[4], ["deal", "undo"])
    # Through the stock and round again, so that it has been seen.
    api.play(games[8], ["deal"] * 9)
    games += [api.new_game(zoe, seed="42", moves=[*WIN_42[:5], "undo", "resign"])]
    games += [api.finish(api.new_game(player, seed="42")) for player in (bot, rude)]
    patch.setattr(ids, "new_secret_seed", lambda: "42")
    games += [api.ranked_game(zoe, won=True)]
    ok(api.patch(f"/v1/admin/players/{rude['id']}", json={"hidden": True}, headers=OPERATOR))
    with Receiver() as receiver:
        wanted = {"url": receiver.url, "player_id": rude["id"], "mode": ["challenge"]}
        ok(api.post("/v1/admin/webhooks", json=wanted, headers=OPERATOR), 201)
    return {each["id"]: each["token"] for each in (zoe, bot, rude)}, games, challenges


def run_a_club(api, database_url):
    """Paths and tokens that ask about an app, its users, and contests with and without entrants."""
    app, host = new_app(api), api.new_player(name="Host")
    ann, bob, gone, banned = (sign_in(api, app, number, name=f"User {number}") for number in "1234")
    new_token(api, host, label="Phone", expires_in=3600)
    # Not in the order of their ids, so that a migration cannot keep it by chance.
    entrants = sorted((each["id"] for each in (ann, bob, gone, banned)), reverse=True)
    league = new_tournament(api, app, name="League", rounds=2, entrants=entrants)
    contests = [
        league,
        new_tournament(api, host, rounds=3, round_seconds=600),
        new_tournament(api, host, rounds=1, entrants=[]),
        api.new_challenge(app, entrants=[]),
        api.new_challenge(host, entrants=[host["id"], ann["id"]]),
    ]
    for user in (ann, gone, banned):
        api.finish(attempt(api, user, rounds_of(api, league)[0]), WIN_42 if user is ann else ())
    in_play = attempt(api, bob, rounds_of(api, league)[1])
    ok(close(api, host, contests[-1]))
    once = bearer(host) | {"Idempotency-Key": "once"}
    ok(api.post("/v1/challenges", json={"name": "Once"}, headers=once), 201)
    ok(api.patch(f"/v1/app/players/{bob['id']}", json={"hidden": True}, headers=bearer(app)))
    moderate(api, banned, banned=True)
    erase(api, gone)
    wait_until_settled(database_url)

    yield f"/v1/games/{in_play['id']}", bob["token"]
    for contest in contests:
        yield path_of(contest), ADMIN_TOKEN
    for path in ("challenges", "tournaments", "players/me/tokens"):
        yield f"/v1/{path}", host["token"]
    for path in (
        *("challenges", "tournaments", "app/players", f"results?app_id={app['id']}"),
        *(f"tournaments/{league['id']}/rounds", f"leaderboards/tournaments/{league['id']}"),
        *(f"players/{each['id']}" for each in (ann, gone)),
    ):
        yield f"/v1/{path}", app["key"]
    yield "/v1/admin/apps", ADMIN_TOKEN


def decide_after_a_backup(api, database_url, backup):
    """As `run_a_club`, for a public app about which much is decided once the backup is made."""
    app, robbed = new_app(api, "Open House", public=True), api.new_player(name="Robbed")
    stays, barred, leaves = (sign_in(api, app, name, name=name) for name in ("Al", "Bea", "Cy"))
    cup = api.new_challenge(app, name="Cup", entrants=[stays["id"], barred["id"]])
    undone = api.new_game(stays, seed="42")
    api.play(undone, [*WIN_42[:3], "undo", "undo"])
    back_up(parse_database_url(database_url), backup, no_progress)
    api.finish(attempt(api, stays, cup))
    moderate_user(api, app, barred, banned=True)
    erase(api, leaves)
    recovered = ok(api.post("/v1/players/me/token", headers=bearer(robbed)))
    key = ok(api.post(f"/v1/admin/apps/{app['id']}/key", headers=OPERATOR))["key"]
    wait_until_settled(database_url)

    yield "/v1/players/me", recovered["token"]
    yield f"/v1/games/{undone['id']}", stays["token"]
    yield f"/v1/leaderboards/challenges/{cup['id']}", None
    yield "/v1/app/players", key


def questions(tokens, games, challenges):
    """Paths, each with the token to ask with."""
    for game in games:
        for route in ("", "?at=1", "/history?limit=12", "/record"):
            yield f"/v1/games/{game['id']}{route}", tokens[game["player"]["id"]]
    for token in tokens.values():
        yield "/v1/players/me", token
    for challenge in challenges:
        yield f"/v1/challenges/{challenge['id']}", None
        yield f"/v1/leaderboards/challenges/{challenge['id']}", None
    yield "/v1/daily?variant=klondike&date=2026-12-01", None
    yield "/v1/leaderboards/seeds?seed=42", None
    for query in ("", "by=wins", "period=day&date=2026-12-01", "period=week", "period=month"):
        yield f"/v1/leaderboards/ranked?{query}", None
    yield "/v1/results?mode=casual&mode=imported&mode=ranked&mode=challenge", None
    yield "/v1/admin/webhooks", ADMIN_TOKEN


def record(release):
    with pytest.MonkeyPatch.context() as patch, empty_database("sqlite") as database_url:
        patch.setattr(clock, "now", lambda: BEGINNING)
        with serve_on_thread(database_url, admin_token=ADMIN_TOKEN) as url, Api(url) as api:
            asked, played = [], play(api, patch)
            club = list(run_a_club(api, database_url))
            decided = decide_after_a_backup(api, database_url, FOLDER / f"{release}.backup")
            for path, token in [*club, *decided, *questions(*played)]:
                reply = api.get(path, headers=token and bearer(token))
                if reply.is_success:
                    asked.append({"path": path, "token": token, "reply": reply.json()})
        back_up(parse_database_url(database_url), FOLDER / f"{release}.sqlite", no_progress)
        lines = ",\n".join(json.dumps(each, ensure_ascii=False, separators=",:") for each in asked)
        text = f'{{"now":{clock.now()},"asked":[\n{lines}\n]}}\n'
        Path(FOLDER, f"{release}.json").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    record(sys.argv[1])
