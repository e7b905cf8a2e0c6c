"""No stranger is shown the name of a private app's player or contest, or of a hidden player."""

import json
from contextlib import ExitStack

import pytest

from rouge_forty.api.games import pictures
from rouge_forty.features.apps import keys
from rouge_forty.pictures import Scene
from tests.support import twins
from tests.support.apps import is_known, moderate, new_app, no_content, sign_in
from tests.support.client import OPERATOR, bearer, ok, refused
from tests.support.contests import attempt, close, new_series, new_tournament, rounds_of, try_day
from tests.support.receiver import Receiver
from tests.support.streams import stream

# Each secret name has the first word, and the others differ in length as the twins' names do.
SECRET, TAILS = "Hush", ("", " and more")
BOARDS = [f"{kind}_board" for kind in ("challenge", "seed", "ranked", "tournament")]
EVENTS = ["game.finished", "challenge.final", "tournament.final", "player.updated"]


def set_public(api, app, public):
    return ok(api.patch(f"/v1/admin/apps/{app['id']}", json={"public": public}, headers=OPERATOR))


def story(api, tail=""):
    """Players who are private, hidden and banned, in every kind of game, and their strangers."""
    app, other_app, name = new_app(api), new_app(api), SECRET + tail
    user, hidden, banned = (
        sign_in(api, app, "1", name=name),
        *(api.new_player(name=name) for _ in "12"),
    )
    challenge = api.new_challenge(app, name=name)
    tournament = new_tournament(api, app, name=name, rounds=1)
    series = new_series(api, app, name=name)
    contests = [challenge, *rounds_of(api, tournament), ok(try_day(api, app, series))]
    games = [api.finish(attempt(api, user, each)) for each in contests][:1]
    for player in (user, hidden, banned):
        api.ranked_game(player)
        games.append(api.finish(api.new_game(player, seed="42")))
    for contest in (challenge, tournament):
        ok(close(api, app, contest))
    moderate(api, hidden, hidden=True)
    moderate(api, banned, banned=True)
    return app, twins.Story(
        things={
            "games": games,
            "challenges": contests,
            "tournaments": [tournament],
            "series": [series],
            "players": [user, hidden, banned],
            "tokens": [user],
            "apps": [app],
            "webhooks": [app],
        },
        callers=[{}, bearer(other_app), bearer(sign_in(api, other_app, "1"))],
        values={
            "cursor": "0",
            "seed": "42",
            "app_id": app["id"],
            "around": user["id"],
            "series_id": series["id"],
        },
        bodies={
            "create_game": [{"challenge_id": challenge["id"]}],
            "sign_in": [{"external_id": "1"}],
        },
    )


def naming(transcript):
    return {operation for (operation, _), text in transcript.items() if SECRET in text}


@pytest.mark.ci
def test_no_operation_tells_a_stranger_even_by_a_tag_or_a_length(backend, time):
    def transcripts(tail):
        with twins.twin(backend) as api:
            app, told = story(api, tail)
            # The app goes first, so that nothing that is kept for it can hide.
            to_app = twins.transcript(api, told._replace(callers=[bearer(app)]), only_reads=True)
            return to_app, twins.transcript(api, told)

    (to_app, first), (_, second) = map(transcripts, TAILS)
    assert naming(first) == twins.differences(first, second) == set()
    assert naming(to_app) >= {
        *("get_player", "get_game", "watch_game", "get_board_text", "get_board_svg"),
        *("get_challenge", "get_tournament", "list_rounds", "list_results", "watch_results"),
        *("list_events", "get_series", "get_daily"),
        *(f"{verb}_{board}" for verb in ("get", "download") for board in BOARDS),
    }


@pytest.mark.release
def test_a_route_that_forgets_would_be_caught(time, monkeypatch):
    monkeypatch.setattr(pictures, "Scene", lambda **told: Scene(**told | {"player_name": SECRET}))
    with twins.twin("sqlite") as api:
        caught = naming(twins.transcript(api, story(api)[1], only_reads=True))
    assert caught == {"get_board_text", "get_board_svg"}


@pytest.mark.ci
def test_only_the_apps_own_webhook_is_told(own_api):
    api, new = own_api, new_app(own_api)
    with Receiver() as its_own, Receiver() as general:
        for receiver, app_id in ((its_own, new["id"]), (general, None)):
            wanted = {"url": receiver.url, "app_id": app_id, "events": EVENTS}
            ok(api.post("/v1/admin/webhooks", json=wanted, headers=OPERATOR), 201)
        tournament = new_tournament(api, new, name=SECRET, rounds=1)
        user = sign_in(api, new, "1")
        moderate(api, user, name=SECRET)
        api.finish(attempt(api, user, rounds_of(api, tournament)[0]))
        ok(close(api, new, tournament))
        for receiver, is_told in ((its_own, True), (general, False)):
            posts = {
                json.loads(each.body)["type"]: each.body for each in receiver.wait_for_posts(4)
            }
            assert [SECRET.encode() in posts[event] for event in EVENTS] == [is_told] * 4


def test_who_is_told_what(api):
    app = new_app(api)
    ann, bob = (sign_in(api, app, name, name=name) for name in ("Ann", "Bob"))
    readers = [{}, *map(bearer, (api.new_player(), bob, ann, app)), OPERATOR]

    def told(field):
        return [ok(api.get(f"/v1/players/{ann['id']}", headers=each))[field] for each in readers]

    assert app["public"] is False
    assert told("name") == [None, None, "Ann", "Ann", "Ann", "Ann"]
    assert told("app_id") == [None, None, *[app["id"]] * 4]
    assert set_public(api, app, True)["public"]
    assert (told("name"), told("app_id")) == (["Ann"] * 6, [app["id"]] * 6)
    ok(api.patch(f"/v1/app/players/{ann['id']}", json={"hidden": True}, headers=bearer(app)))
    assert told("name") == [None, None, None, "Ann", "Ann", "Ann"]
    game = api.new_game(ann)
    assert game["player"]["name"] == api.play(game, ["deal"])["player"]["name"] == "Ann"


@pytest.mark.parametrize(
    "path", ["results", "results/events", "leaderboards/ranked", "leaderboards/ranked/csv"]
)
def test_a_stranger_cannot_filter_by_a_private_app(api, path):
    app = new_app(api)
    url = f"/v1/{path}?app_id={app['id']}"
    for stranger in ({}, bearer(new_app(api)), bearer(api.new_player())):
        refused(api.get(url, headers=stranger), 403, "forbidden")
    for insider in (bearer(app), bearer(sign_in(api, app, "1")), OPERATOR):
        assert api.head(url, headers=insider).status_code == 200
    set_public(api, app, True)
    assert api.head(url).status_code == 200


def test_open_streams_each_get_their_own_and_follow_a_change(api):
    wanted = {"name": "Club", "public": True}
    app = ok(api.post("/v1/admin/apps", json=wanted, headers=OPERATOR), 201)
    user = sign_in(api, {"token": app["key"]}, "1", name="Ann")
    with ExitStack() as stack:
        strangers, apps = (
            stack.enter_context(stream(api, "/v1/results/events", each, player_id=user["id"]))
            for each in ({}, bearer(app["key"]))
        )
        filtered = stack.enter_context(stream(api, "/v1/results/events", app_id=app["id"]))
        api.ranked_game(user)
        assert {next(each)[1]["player"]["name"] for each in (strangers, apps, filtered)} == {"Ann"}
        set_public(api, app, False)
        api.ranked_game(user)
        assert [next(each)[1]["player"]["name"] for each in (strangers, apps)] == [None, "Ann"]
        assert list(filtered) == []


def test_all_an_apps_users_are_signed_out_and_nobody_else(api, monkeypatch):
    monkeypatch.setattr(keys, "_PLAYERS_A_STEP", 2)
    app = new_app(api)
    users = [sign_in(api, app, number) for number in (1, 1, 2, 3, 4)]
    others = [api.new_player(), sign_in(api, new_app(api), 1)]
    no_content(api.delete(f"/v1/admin/apps/{app['id']}/tokens", headers=OPERATOR))
    assert [is_known(api, each) for each in users + others] == [False] * 5 + [True] * 2
    assert is_known(api, sign_in(api, app, 1))
    refused(api.delete("/v1/admin/apps/nothing/tokens", headers=OPERATOR), 404, "not_found")
