from hashlib import sha256

import pytest

from rouge_forty.api.spec.document import document
from rouge_forty.features.contests import owners
from tests.support.client import at_once, bearer, invalid_field, ok, refused
from tests.support.contests import join, times_of


def test_a_challenge_from_its_making_to_its_end(own_api, time):
    api = own_api
    time.set("2027-03-01T12:00:00Z")
    early, slow, late = (api.new_player() for _ in range(3))
    challenge = api.new_challenge(early, name="Club", variant="Rouge-Et-Noir")
    assert (challenge["closes_at"], challenge["ends_at"], challenge["seed"]) == (
        *("2027-03-02T12:00:00Z", "2027-03-02T13:00:00Z"),
        None,
    )
    first, second = (api.new_game(each, challenge_id=challenge["id"]) for each in (early, slow))
    assert (first["piles"], first["commitment"]) == (second["piles"], challenge["commitment"])
    assert api.finish(first)["seed"] is None

    def board():
        page = ok(api.get(f"/v1/leaderboards/challenges/{challenge['id']}"))
        return page["final"], [row["status"] for row in page["items"]]

    time.set("2027-03-02T12:00:00Z")
    refused(join(api, late, challenge), 409, "challenge_closed")
    assert ok(join(api, early, challenge))["id"] == first["id"]
    api.play(second, ["deal"], version=0)
    assert board() == (False, ["resigned"])
    assert [result["seed"] for result in api.every("/v1/results")] == [None]

    time.set("2027-03-02T13:00:00Z")
    seed = ok(api.get(f"/v1/challenges/{challenge['id']}"))["seed"]
    assert sha256(seed.encode()).hexdigest() == challenge["commitment"]
    assert api.read(second)["finished_at"] == challenge["ends_at"]
    assert board() == (True, ["resigned", "expired"])
    assert [result["seed"] for result in api.every("/v1/results")] == [seed, seed]
    assert api.read(first, "/record")["seed"] == seed


def test_every_route_under_an_attempt_answers_its_player_alone(api):
    challenge, rival = api.new_challenge(), api.new_player()
    game = api.new_game(api.new_player(), challenge_id=challenge["id"])
    api.finish(game)
    assert ok(api.get(f"/v1/games/{game['id']}", headers=bearer(game)))["status"] == "resigned"
    for path, methods in document()["paths"].items():
        # An audit is for no player, and shows no card.
        if not path.startswith("/v1/games/{id}") or path.endswith("/audit"):
            continue
        url = path.format(id=game["id"])
        if "get" in methods:
            refused(api.get(url), 403, "still_secret")
            refused(api.get(url, headers=bearer(rival)), 403, "still_secret")
        else:
            body = {"version": 0} | ({"moves": ["resign"]} if path.endswith("moves") else {})
            refused(api.post(url, json=body, headers=bearer(rival)), 403, "still_secret")


def test_a_player_has_one_attempt_however_they_ask(api):
    challenge, player = api.new_challenge(), api.new_player()
    responses = at_once(*[lambda: join(api, player, challenge)] * 8)
    assert sorted(response.status_code for response in responses) == [200] * 7 + [201]
    assert len({response.json()["id"] for response in responses}) == 1
    assert invalid_field(join(api, player, challenge, variant="klondike")) == "variant"
    refused(join(api, player, {"id": "\0"}), 404, "not_found")


def test_only_entrants_start_and_only_the_creator_names_them(api):
    creator, ann, bo = (api.new_player() for _ in range(3))
    challenge = api.new_challenge(creator, entrants=[ann["id"], ann["id"]])
    assert challenge["entrants"] == [ann["id"]]

    def change(player, **body):
        return api.patch(f"/v1/challenges/{challenge['id']}", json=body, headers=bearer(player))

    refused(join(api, bo, challenge), 403, "forbidden")
    ok(join(api, ann, challenge), 201)
    refused(change(bo, entrants=None), 403, "forbidden")
    assert invalid_field(change(creator, entrants=[bo["id"], "Cy\0"])) == "entrants[1]"
    assert ok(change(creator))["entrants"] == [ann["id"]]
    assert ok(change(creator, entrants=[]))["entrants"] == []
    ok(join(api, ann, challenge))
    refused(join(api, bo, challenge), 403, "forbidden")
    assert ok(change(creator, entrants=None))["entrants"] is None
    ok(join(api, bo, challenge), 201)


def test_ten_thousand_entrants_are_the_most(api):
    player = api.new_player()
    entrants = [player["id"]] * 10_000
    api.new_challenge(player, entrants=entrants)
    response = api.post(
        "/v1/challenges", json={"entrants": [*entrants, "x"]}, headers=bearer(player)
    )
    assert invalid_field(response) == "entrants"


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"closes_at": "2027-03-01T12:59:59+01:00"}, "closes_at"),
        ({"closes_at": "2027-04-01T12:00:01Z"}, "closes_at"),
        ({"closes_at": "0001-01-01T00:00:00+23:00"}, "closes_at"),
        ({"closes_at": "2027-03-02T12:00:00"}, "closes_at"),
        ({"closes_at": 1804000000}, "closes_at"),
        ({"ends_at": "2027-03-02T11:59:59Z"}, "ends_at"),
        ({"ends_at": "2027-03-09T12:00:01Z"}, "ends_at"),
        ({"opens_at": "2028-02-29T12:00:01Z"}, "opens_at"),
        ({"opens_at": "9999-12-31T23:59:59-23:00"}, "opens_at"),
        ({"opens_at": "2027-03-05T00:00:00Z", "closes_at": "2027-03-05T00:00:00Z"}, "closes_at"),
        ({"opens_at": "2027-03-05T00:00:00Z", "closes_at": "2027-04-05T00:00:01Z"}, "closes_at"),
        ({"name": "\u200b"}, "name"),
    ],
)
def test_bad_terms(unswept_api, noon, body, field):
    api = unswept_api
    response = api.post("/v1/challenges", json=body, headers=bearer(api.new_player()))
    assert invalid_field(response) == field


def test_a_challenge_can_open_later(unswept_api, noon):
    api, player = unswept_api, unswept_api.new_player()
    challenge = api.new_challenge(opens_at="2028-02-29T12:00:00Z")
    assert times_of(challenge)[1:] == ("2028-03-01T12:00:00Z", "2028-03-01T13:00:00Z")
    api.new_challenge(opens_at="2027-03-05T00:00:00Z", closes_at="2027-04-05T00:00:00Z")
    noon.set("2028-02-29T11:59:59.999Z")
    problem = refused(join(api, player, challenge), 409, "challenge_not_open")
    assert "2028-02-29 12:00:00 UTC" in problem["detail"]
    noon.advance(0.001)
    ok(join(api, player, challenge), 201)


def test_a_past_opening_means_now_even_to_a_slower_clock(unswept_api, noon):
    challenge = unswept_api.new_challenge(opens_at="2020-01-01T00:00:00Z")
    assert times_of(challenge)[:2] == ("2027-03-01T12:00:00Z", "2027-03-02T12:00:00Z")
    noon.advance(-5)
    ok(join(unswept_api, unswept_api.new_player(), challenge), 201)


def test_a_player_lists_what_they_made_or_played(api, monkeypatch):
    player = api.new_player()
    played, _ = api.new_challenge(), api.new_challenge()
    made = [api.new_challenge(player, entrants=[player["id"]]) for _ in range(3)]
    for challenge in (played, made[0]):
        api.new_game(player, challenge_id=challenge["id"])
    assert api.every("/v1/challenges", bearer(player), limit=3) == [*made[::-1], played]

    monkeypatch.setattr(owners, "PAGE_SIZE", 2)
    assert len(ok(api.get("/v1/challenges", headers=bearer(player)))["items"]) == 2
    assert api.every("/v1/challenges", bearer(player)) == [*made[::-1], played]


def test_a_daily_game_begun_at_the_last_second_counts_for_its_day(own_api, time):
    api = own_api
    time.set("2027-03-01T23:59:59Z")
    daily = ok(api.get("/v1/daily"))
    assert (daily["date"], daily["creator_id"], daily["closes_at"], daily["ends_at"]) == (
        *("2027-03-01", None),
        *("2027-03-02T00:00:00Z", "2027-03-02T01:00:00Z"),
    )
    game = api.new_game(api.new_player(), challenge_id=daily["id"])
    time.advance(600)
    api.finish(game)

    def total(challenge):
        return ok(api.get(f"/v1/leaderboards/challenges/{challenge['id']}"))["total"]

    assert ok(api.get("/v1/daily?date=2027-03-01")) == daily | {"status": "final", "final": True}
    assert (total(daily), total(ok(api.get("/v1/daily")))) == (1, 0)
    for query in ("date=2027-03-03", "date=2027-02-28", "date=2027-03-01&variant=klondike"):
        refused(api.get(f"/v1/daily?{query}"), 404, "not_found")
    assert invalid_field(api.get("/v1/daily?date=0")) == "date"
