"""`player.updated`, and the list of events for those with no receiver."""

import pytest

from rouge_forty.features.contests import owners
from rouge_forty.store.events import EventType
from tests.api.webhooks.test_messages import heard
from tests.support.apps import erase, moderate, moderate_user, new_app, sign_in
from tests.support.client import OPERATOR, bearer, invalid_field, ok
from tests.support.contests import close, enter, new_tournament
from tests.support.databases import sql
from tests.support.receiver import Receiver, add_webhook, wait_until_delivered

EVENTS = "/v1/events"


class Follower:
    def __init__(self, api, app):
        self.api, self.headers, self.cursor = api, bearer(app), "0"

    def news(self):
        page = ok(self.api.get(EVENTS, params={"cursor": self.cursor}, headers=self.headers))
        self.cursor = page["next_cursor"]
        return [(each["type"], each["data"]) for each in page["items"]]


def test_a_site_hears_of_each_change_to_its_boards_and_of_nothing_else(api):
    app = new_app(api)
    user, follower = sign_in(api, app, "7", name="Ann"), Follower(api, app)
    now = {"id": user["id"], "name": "Ann", "bot": False, "listed": True}
    now |= {"app_id": app["id"], "external_id": "7"}
    moderate(api, sign_in(api, new_app(api), "7"), banned=True)
    assert follower.news() == []
    for by_app, change, expected in [
        (True, {"name": "Anna"}, {"name": "Anna"}),
        (True, {"name": "Anna"}, None),
        (True, {"banned": True}, {"listed": False}),
        (False, {"hidden": True}, None),
        (True, {"banned": False}, None),
        (False, {"hidden": False}, {"listed": True}),
        (False, {"banned": True, "name": None}, {"listed": False, "name": None}),
    ]:
        moderate_user(api, app, user, **change) if by_app else moderate(api, user, **change)
        now |= expected or {}
        assert follower.news() == ([("player.updated", now)] if expected else []), change
    moderate(api, user, banned=False)
    erase(api, user)
    assert follower.news() == [("player.deleted", {"id": user["id"], "app_id": app["id"]})]


def test_endless_renaming_keeps_one_event(api, shared_database):
    player = api.new_player()
    start = ok(api.get("/v1/results", params={"player_id": "nobody"}))["next_cursor"]
    for change in [*({"name": f"Name {number}"} for number in range(20)), {"bot": True}]:
        ok(api.patch("/v1/players/me", json=change, headers=bearer(player)))
    kept = sql(shared_database, "SELECT id FROM events WHERE player_id = :id", id=player["id"])
    assert len(kept) == 1
    found = api.every(EVENTS, OPERATOR, cursor=start, type="player.updated")
    assert [(each["data"]["name"], each["data"]["bot"]) for each in found] == [("Name 19", True)]


@pytest.mark.ci
def test_the_list_is_what_a_webhook_is_posted(own_api):
    api, app, guest = own_api, new_app(own_api), own_api.new_player(name="Guest")
    ann, leaver = (sign_in(api, app, name, name=name) for name in ("ann", "leaver"))
    tournament = new_tournament(api, app, name="Week 5", rounds=1, entrants=[ann["id"]])
    api.finish({**ok(enter(api, ann, tournament), 201), "token": ann["token"]})
    api.finish(api.new_game(ann))
    api.ranked_game(guest)
    ok(close(api, app, tournament))
    moderate(api, ann, hidden=True)
    moderate(api, guest, name="Visitor")
    erase(api, leaver)
    asked = [
        (bearer(app), {"app_id": app["id"]}, {}, 5),
        (OPERATOR, {}, {}, 7),
        (bearer(app), {"app_id": app["id"], "mode": ["casual"]}, {"mode": "casual"}, 5),
        (
            OPERATOR,
            {"events": ["player.deleted", "game.finished"]},
            {"type": ["player.deleted", "game.finished"]},
            3,
        ),
    ]
    for headers, filters, params, count in asked:
        with Receiver() as receiver:
            hook = add_webhook(
                api, receiver.url, cursor="0", **{"events": list(EventType)} | filters
            )
            wait_until_delivered(api, hook)
        listed = api.every(EVENTS, headers, limit=2, **params)
        posted_ids = [post.headers["webhook-id"] for post in receiver.posts]
        assert posted_ids == [f"{hook['id']}_{each.pop('id')}" for each in listed]
        assert (listed, len(listed)) == (heard(receiver, hook), count)


def test_long_lists_of_entrants_make_a_page_shorter_and_lose_nothing(api, monkeypatch):
    monkeypatch.setattr(owners, "PAGE_SIZE", 5)
    app = new_app(api)
    users = [sign_in(api, app, number) for number in range(2)]
    tournament = new_tournament(api, app, rounds=4, entrants=[each["id"] for each in users])
    ok(close(api, app, tournament))
    api.ranked_game(users[0])
    follower = Follower(api, app)
    pages = [[kind for kind, _ in follower.news()] for _ in range(4)]
    assert pages == [*[["challenge.final"] * 2] * 2, ["tournament.final", "game.finished"], []]


@pytest.mark.parametrize(("name", "value"), [("type", "game.started"), ("cursor", "9" * 17)])
def test_bad_parameters(api, name, value):
    assert invalid_field(api.get(EVENTS, params={name: value}, headers=OPERATOR)).startswith(name)
