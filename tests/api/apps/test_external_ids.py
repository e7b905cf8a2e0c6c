"""An external id reaches its own app and the operator, and nobody else by any way."""

import logging
from contextlib import ExitStack

import pytest

from rouge_forty.features.players.readers import Reader
from tests.support import twins
from tests.support.apps import moderate_user, new_app, sign_in
from tests.support.client import OPERATOR, bearer, ok
from tests.support.contests import new_series, new_tournament, rounds_of
from tests.support.receiver import Receiver
from tests.support.streams import stream

SECRETS = ("ann@example.com", "a-much-longer-id-of-another-user")


def story(api, external_id):
    """A user on every kind of board, and those who must not learn who they are."""
    app, guest = new_app(api), api.new_player()
    user = sign_in(api, app, external_id, name="Ann")
    challenge = api.new_challenge(user)
    tournament = new_tournament(api, app, rounds=1)
    [only_round] = rounds_of(api, tournament)
    deals = [{"seed": "42"}, {"mode": "ranked"}]
    deals += [{"challenge_id": each["id"]} for each in (challenge, only_round)]
    moderate_user(api, app, user, name="Anna")
    *_, attempt = (api.finish(api.new_game(user, **deal)) for deal in deals)
    return app, twins.Story(
        things={
            "games": [api.new_game(user, variant="klondike", seed="42"), attempt],
            "challenges": [challenge],
            "tournaments": [tournament],
            "series": [new_series(api, app)],
            "players": [user],
            "tokens": [user],
            "apps": [app],
            "webhooks": [app],
        },
        callers=[{}, *map(bearer, (guest, new_app(api), user))],
        values={
            "cursor": "0",
            "seed": "42",
            "app_id": app["id"],
            "player_id": user["id"],
            "around": user["id"],
            "external_id": SECRETS[0],
        },
        bodies={"submit_moves": [{"moves": ["deal"]}], "sign_in": [{"external_id": "1"}]},
    )


def transcripts(backend, external_id, only_reads=False):
    """What the app is told, and after it, so that nothing cached can hide, what strangers are."""
    with twins.twin(backend) as api:
        app, told = story(api, external_id)
        to_app = twins.transcript(api, told._replace(callers=[bearer(app)]), only_reads=True)
        return to_app, twins.transcript(api, told, only_reads)


@pytest.mark.release
def test_no_route_tells_a_stranger_and_no_log_line_tells_anyone(backend, time, caplog):
    caplog.set_level(logging.DEBUG, "rouge_forty")
    (to_app, first), (_, second) = (transcripts(backend, each) for each in SECRETS)
    assert twins.differences(first, second) == set()
    assert {operation for (operation, _), text in to_app.items() if SECRETS[0] in text} >= {
        *("get_player", "list_app_players", "get_game", "list_results", "watch_results"),
        "list_events",
        *(f"get_{kind}_board" for kind in ("challenge", "seed", "ranked", "tournament")),
        *(f"download_{kind}_board" for kind in ("challenge", "seed", "ranked", "tournament")),
    }
    assert "/v1/app/players" in caplog.text
    assert "example.com" not in caplog.text
    assert SECRETS[1] not in caplog.text


@pytest.mark.release
def test_a_leak_would_be_caught(time, monkeypatch):
    monkeypatch.setattr(Reader, "external_id_of", lambda _, player: player.external_id)
    (_, first), (_, second) = (transcripts("sqlite", each, only_reads=True) for each in SECRETS)
    assert {"get_player", "get_game", "watch_results"} <= twins.differences(first, second)


def test_streams_that_are_open_together_are_each_told_only_their_own(api):
    app = new_app(api)
    user = sign_in(api, app, SECRETS[0])
    game = api.new_game(user, mode="ranked")
    readers = [bearer(app), {}, OPERATOR, bearer(new_app(api))]
    with ExitStack() as stack:
        feeds = [
            stack.enter_context(stream(api, "/v1/results/events", each, player_id=user["id"]))
            for each in readers
        ]
        games = [
            stack.enter_context(stream(api, f"/v1/games/{game['id']}/events", each))
            for each in readers
        ]
        for each in games:
            next(each)
        api.finish(game)
        for streams in (feeds, games):
            told = [next(each)[1]["player"]["external_id"] for each in streams]
            assert told == [SECRETS[0], None, SECRETS[0], None]


def test_the_apps_etag_is_no_use_to_a_stranger(api):
    app = new_app(api)
    url = f"/v1/games/{api.new_game(sign_in(api, app, SECRETS[0]))['id']}"
    held = {"If-None-Match": api.get(url, headers=bearer(app)).headers["ETag"]}
    assert api.get(url, headers=bearer(app) | held).status_code == 304
    assert ok(api.get(url, headers=held))["player"]["external_id"] is None


def test_only_the_apps_own_webhook_is_told(own_api):
    api, app = own_api, new_app(own_api)
    user = sign_in(api, app, SECRETS[0])
    with Receiver() as its_own, Receiver() as general:
        for receiver, app_id in ((its_own, app["id"]), (general, None)):
            wanted = {"url": receiver.url, "app_id": app_id}
            ok(api.post("/v1/admin/webhooks", json=wanted, headers=OPERATOR), 201)
        api.ranked_game(user)
        assert SECRETS[0].encode() in its_own.wait_for_posts(1)[0].body
        assert SECRETS[0].encode() not in general.wait_for_posts(1)[0].body
