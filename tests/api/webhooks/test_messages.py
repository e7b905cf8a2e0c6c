"""Which events a webhook hears of, in what order, and what they say."""

import json

import pytest

from rouge_forty.api.spec.document import document
from rouge_forty.features.webhooks import delivery, messages
from tests.support.apps import erase, new_app, sign_in
from tests.support.client import OPERATOR, bearer, invalid_field, ok
from tests.support.contract import validator
from tests.support.receiver import WEBHOOKS, Receiver, add_webhook, state_of, wait_until_delivered
from tests.support.servers import wait_for

ALL = ["game.finished", "challenge.final", "tournament.final", "player.deleted"]


def heard(receiver, webhook):
    """A webhook's messages, each checked against its signature and the spec."""
    posts = [
        post for post in receiver.posts if post.headers["webhook-id"].startswith(webhook["id"])
    ]
    assert len({post.headers["webhook-id"] for post in posts}) == len(posts)
    bodies = [post.verified(webhook) for post in posts]
    for body in bodies:
        content = document()["webhooks"][body["type"]]["post"]["requestBody"]["content"]
        validator(content["application/json"]["schema"]["$ref"]).validate(body)
    return bodies


def subjects(bodies):
    return [body["data"].get("id") or body["data"]["game_id"] for body in bodies]


def close(api, kind, contest, maker):
    ok(api.post(f"/v1/{kind}/{contest['id']}/close", headers=bearer(maker)))


@pytest.mark.parametrize("names", [[], ["game.started"], "game.finished"])
def test_bad_events(api, names):
    body = {"url": "http://127.0.0.1/", "events": names}
    assert invalid_field(api.post(WEBHOOKS, json=body, headers=OPERATOR)).startswith("events")


@pytest.mark.ci
def test_each_filter_applies_to_the_events_that_have_its_field(own_api, monkeypatch):
    monkeypatch.setattr(messages, "IDS_A_PAGE", 2)
    api, app = own_api, new_app(own_api)
    member, guest = sign_in(api, app, "member-at-club"), api.new_player()
    challenge = api.new_challenge(guest, variant="klondike")
    tournament = ok(api.post("/v1/tournaments", json={"rounds": 1}, headers=bearer(app)), 201)
    [first_round] = api.every(f"/v1/tournaments/{tournament['id']}/rounds", bearer(app))
    in_challenge = api.new_game(guest, challenge_id=challenge["id"])
    in_round = api.new_game(member, challenge_id=first_round["id"])
    everything = [in_challenge, challenge, in_round, first_round, tournament, guest, member]
    expectations = [
        ({"events": None}, [in_challenge, in_round]),
        ({}, everything),
        ({"events": [" Tournament.Final", "tournament.final"]}, [tournament]),
        ({"mode": ["casual"]}, [challenge, first_round, tournament, guest, member]),
        ({"variant": "klondike"}, [in_challenge, challenge, guest, member]),
        ({"challenge_id": challenge["id"]}, [in_challenge, challenge, tournament, guest, member]),
        ({"tournament_id": tournament["id"]}, [in_round, first_round, tournament, guest, member]),
        ({"player_id": guest["id"]}, [in_challenge, challenge, first_round, tournament, guest]),
        ({"app_id": app["id"]}, [in_round, first_round, tournament, member]),
    ]
    with Receiver() as receiver:
        hooks = [add_webhook(api, receiver.url, **{"events": ALL} | f) for f, _ in expectations]
        close(api, "challenges", challenge, guest)
        close(api, "tournaments", tournament, app)
        for game in (in_challenge, in_round):
            api.finish(game)
        wait_until_delivered(api, *hooks)
        as_they_ended = [
            ok(api.get(f"/v1/{kind}/{each['id']}", headers=bearer(app)))
            for kind, each in [("challenges", challenge), ("tournaments", tournament)]
        ]
        for player in (guest, member):
            erase(api, player)
        wait_until_delivered(api, *hooks)

    for webhook, (filters, expected) in zip(hooks, expectations, strict=True):
        assert subjects(heard(receiver, webhook)) == [each["id"] for each in expected], filters
        assert ("member-at-club" in str(heard(receiver, webhook))) == ("app_id" in filters)
    assert [hook["events"] for hook in hooks[:3]] == [["game.finished"], ALL, ["tournament.final"]]
    assert (hooks[6]["tournament_id"], hooks[8]["app_id"]) == (tournament["id"], app["id"])
    bodies = heard(receiver, hooks[1])
    assert [body["type"] for body in bodies] == [*ALL[:2], *ALL, "player.deleted"]
    assert [bodies[1]["data"], bodies[4]["data"]] == as_they_ended
    assert all(each["final"] for each in as_they_ended)
    assert [body["data"] for body in bodies[-2:]] == [
        {"id": guest["id"], "app_id": None},
        {"id": member["id"], "app_id": None},
    ]
    assert heard(receiver, hooks[8])[-1]["data"] == {"id": member["id"], "app_id": app["id"]}


def test_a_challenge_is_announced_with_no_request_and_without_a_seed_that_is_secret(own_api, time):
    time.set("2031-01-01T00:00:00Z")
    challenge = own_api.new_challenge(closes_at="2031-01-01T01:00:00Z")
    with Receiver() as receiver:
        webhook = add_webhook(own_api, receiver.url, events=["challenge.final"])
        time.advance(3600)
        [post] = receiver.wait_for_posts(1)
    body = json.loads(post.body)
    assert post.headers["webhook-id"].startswith(webhook["id"])
    assert (body["timestamp"], body["data"]["id"]) == (challenge["closes_at"], challenge["id"])
    assert (body["data"]["final"], body["data"]["seed"]) == (True, None)


@pytest.mark.ci
def test_nothing_erased_goes_out_with_a_backlog_that_is_being_sent(own_api, time, monkeypatch):
    monkeypatch.setattr(delivery, "ATTEMPT_SECONDS", 600)
    api, app = own_api, new_app(own_api)
    ann = sign_in(api, app, "ann-at-club", name="Ann")
    with Receiver(500) as receiver:
        modes = ["casual", "ranked"]
        webhook = add_webhook(api, receiver.url, events=ALL, mode=modes, app_id=app["id"])
        api.finish(api.new_game(ann))
        api.finish(api.new_game(ann))
        ranked = api.ranked_game(ann)
        wait_for(lambda: state_of(api, webhook)["failures"])
        receiver.may_answer.clear()
        receiver.status = 200
        time.advance(2)
        receiver.wait_for_posts(2)
        erase(api, ann)
        wait_for(lambda: not api.every("/v1/results", mode="casual"))
        receiver.posts = []
        receiver.may_answer.set()
        wait_until_delivered(api, webhook)
    result, _ = bodies = heard(receiver, webhook)
    assert subjects(bodies) == [ranked["id"], ann["id"]]
    assert (result["data"]["player"]["name"], result["data"]["player"]["external_id"]) == (
        None,
        None,
    )


@pytest.mark.ci
def test_a_failure_is_forgotten_when_its_result_is_erased(own_api):
    api, player = own_api, own_api.new_player()
    with Receiver(500) as receiver:
        webhook = add_webhook(api, receiver.url, mode=["casual"])
        api.finish(api.new_game(player))
        wait_for(lambda: state_of(api, webhook)["failures"])
        erase(api, player)
        wait_until_delivered(api, webhook)
    state = state_of(api, webhook)
    assert (state["failures"], state["last_error"], state["next_attempt_at"]) == (0, None, None)
