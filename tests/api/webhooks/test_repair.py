"""Moving, pausing and resuming a webhook, and having one take over from another."""

import re

import pytest

from tests.support.client import OPERATOR, invalid_field, ok, refused
from tests.support.receiver import WEBHOOKS, Receiver, add_webhook, state_of, wait_until_delivered
from tests.support.servers import wait_for


def patch(api, webhook, **body):
    return api.patch(f"{WEBHOOKS}/{webhook['id']}", json=body, headers=OPERATOR)


def games_posted(receiver, webhook):
    delivered = [post for post in receiver.posts if post.answer == 200]
    return [post.verified(webhook)["data"]["game_id"] for post in delivered]


def wait_for_failing(api, count):
    def gauge():
        text = api.get("/metrics", headers=OPERATOR).text
        return float(re.search(r"^rouge_forty_failing_webhooks (.*)$", text, re.MULTILINE)[1])

    wait_for(lambda: gauge() == count)


@pytest.mark.ci
@pytest.mark.parametrize("status", [410, 503])
def test_a_webhook_that_is_repaired_loses_nothing_and_does_not_wait(own_api, status):
    api, player = own_api, own_api.new_player()
    with Receiver(status, {"Retry-After": "80000"}) as old, Receiver() as new:
        webhook = add_webhook(api, old.url)
        games = [api.ranked_game(player)["id"] for _ in range(3)]
        wait_for_failing(api, 1)
        repaired = ok(patch(api, webhook, url=new.url, disabled=False))
        assert (repaired["url"], repaired["failures"]) == (new.url, 0)
        assert (repaired["disabled"], repaired["next_attempt_at"]) == (False, None)
        wait_until_delivered(api, webhook)
        assert (games_posted(new, webhook), len(old.posts)) == (games, 1)
        wait_for_failing(api, 0)


def test_a_late_410_from_the_old_address_disables_nothing(own_api):
    api = own_api
    with Receiver(410) as old, Receiver() as new:
        old.may_answer.clear()
        webhook = add_webhook(api, old.url)
        game = api.ranked_game(api.new_player())
        old.wait_for_posts(1)
        ok(patch(api, webhook, url=new.url))
        old.may_answer.set()
        wait_until_delivered(api, webhook)
        assert games_posted(new, webhook) == [game["id"]]


def test_a_paused_webhook_hands_over_to_one_with_a_new_secret(own_api):
    api, player = own_api, own_api.new_player()
    with Receiver() as old, Receiver() as new:
        first = add_webhook(api, old.url)
        before = api.ranked_game(player)
        wait_until_delivered(api, first)
        paused = ok(patch(api, first, disabled=True, url=None))
        assert (paused["disabled"], paused["url"]) == (True, old.url)
        between = api.ranked_game(player)
        second = add_webhook(api, new.url, cursor=paused["cursor"])
        wait_until_delivered(api, second)
        assert games_posted(old, first) == [before["id"]]
        assert games_posted(new, second) == [between["id"]]
        wait_for_failing(api, 1)


def test_bad_changes_change_nothing(own_api):
    api, url = own_api, "http://127.0.0.1:9/"
    webhook = add_webhook(api, url, player_id="nobody")
    for field, value in [("url", "club.example"), ("disabled", "no"), ("secret", "mine")]:
        assert invalid_field(patch(api, webhook, **{field: value})) == field
    assert state_of(api, webhook)["url"] == url
    refused(patch(api, {"id": "w_none"}), 404, "not_found")
    for cursor in ("soon", "9" * 17):
        made = api.post(WEBHOOKS, json={"url": url, "cursor": cursor}, headers=OPERATOR)
        assert invalid_field(made) == "cursor"
