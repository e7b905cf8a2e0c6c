"""Finding a contest, telling its status, entering a tournament, and ending one with a grace."""

import pytest

from tests.support.apps import moderate_user, new_app, sign_in
from tests.support.client import at_once, bearer, invalid_field, ok, refused
from tests.support.contests import (
    attempt,
    close,
    enter,
    new_tournament,
    path_of,
    reread,
    rounds_of,
)

pytestmark = pytest.mark.sql

HOUR = 3600


@pytest.fixture
def api(unswept_api, noon):
    return unswept_api


def entered(api, player, tournament, status=201):
    return {**ok(enter(api, player, tournament), status), "token": player["token"]}


def test_the_status_follows_the_services_clock(api, noon):
    times = {"opens_at": "2027-03-01T13:00:00Z", "closes_at": "2027-03-01T14:00:00Z"}
    tournament = new_tournament(api, rounds=1, **times)
    contests = [tournament, *rounds_of(api, tournament)]

    def statuses():
        return {reread(api, each)["status"] for each in contests}

    assert statuses() == {"upcoming"}
    noon.advance(HOUR)
    assert statuses() == {"open"}
    game = entered(api, api.new_player(), tournament)
    noon.advance(HOUR)
    assert statuses() == {"closed"}
    api.finish(game)
    assert statuses() == {"final"}


def test_a_contest_just_made_is_open_on_a_slower_clock_too(api, noon):
    contests = [api.new_challenge(), new_tournament(api)]
    noon.advance(-1)
    assert [reread(api, each)["status"] for each in contests] == ["open", "open"]


def test_a_tournament_is_played_through_by_its_id(api):
    player, tournament = api.new_player(), new_tournament(api, rounds=3, variant="klondike")
    first, second, third = rounds_of(api, tournament)
    api.finish(attempt(api, player, second))
    for expected in (first, third):
        game = entered(api, player, tournament)
        assert (game["challenge_id"], game["mode"]) == (expected["id"], "challenge")
        assert entered(api, player, tournament, 200)["id"] == game["id"]
        api.finish(game)
    refused(enter(api, player, tournament), 409, "challenge_closed")


def test_rounds_that_follow_each_other(api, noon):
    player = api.new_player()
    tournament = new_tournament(api, rounds=4, round_seconds=2 * HOUR, opens_at="2027-03-01T13:00Z")
    rounds = [each["id"] for each in rounds_of(api, tournament)]
    refused(enter(api, player, tournament), 409, "challenge_not_open")
    noon.advance(HOUR)
    left_in_play = entered(api, player, tournament)
    noon.advance(2 * HOUR)
    assert entered(api, player, tournament, 200)["id"] == left_in_play["id"]
    noon.advance(HOUR)
    second = entered(api, player, tournament)
    assert (api.read(left_in_play)["status"], second["challenge_id"]) == ("expired", rounds[1])
    api.finish(second)
    refused(enter(api, player, tournament), 409, "challenge_not_open")
    noon.advance(3 * HOUR)
    assert entered(api, player, tournament)["challenge_id"] == rounds[3]
    noon.advance(24 * HOUR)
    refused(enter(api, player, tournament), 409, "challenge_closed")


def test_entering_several_times_at_once_starts_one_round(api):
    player, tournament = api.new_player(), new_tournament(api)
    replies = at_once(*[lambda: enter(api, player, tournament)] * 8)
    assert sorted(each.status_code for each in replies) == [200] * 7 + [201]
    assert len(api.every("/v1/games", bearer(player))) == 1


def test_what_entering_refuses(api):
    app, player = new_app(api), api.new_player()
    tournament = new_tournament(api, player)
    for field, value in [
        ("challenge_id", "c_other"),
        ("variant", "klondike"),
        ("mode", "ranked"),
        ("seed", "42"),
    ]:
        named = invalid_field(enter(api, player, tournament, **{field: value}))
        assert named == ("tournament_id" if field == "challenge_id" else field)
    refused(enter(api, player, {"id": "t_none"}), 404, "not_found")
    refused(api.post("/v1/games", json={"tournament_id": tournament["id"]}), 401, "unauthenticated")
    for exclusive in (new_tournament(api, app), new_tournament(api, app, entrants=[])):
        refused(enter(api, player, exclusive), 403, "forbidden")
        ok(close(api, app, exclusive))
        refused(enter(api, player, exclusive), 403, "forbidden")


@pytest.mark.parametrize("kind", ["challenges", "tournaments"])
def test_invitations(api, noon, kind):
    app, guest = new_app(api), api.new_player()
    ann, bob = (sign_in(api, app, name, expires_in=9 * HOUR) for name in ("ann", "bob"))

    def make(maker, **body):
        noon.advance(1)
        return ok(api.post(f"/v1/{kind}", json=body, headers=bearer(maker)), 201)

    def invited(caller):
        return [
            each["id"] for each in api.every(f"/v1/{kind}", bearer(caller), invited=True, limit=1)
        ]

    for_all = make(app)
    for_ann = make(app, entrants=[ann["id"], guest["id"]])
    upcoming = make(app, opens_at="2027-03-02T12:00:00Z")
    make(app, closes_at="2027-03-01T13:00:00Z")
    ok(close(api, app, make(app)))
    make(new_app(api), entrants=[ann["id"]])
    make(guest, entrants=[ann["id"], guest["id"]])
    noon.advance(HOUR)
    assert invited(ann) == [upcoming["id"], for_ann["id"], for_all["id"]]
    assert invited(bob) == [upcoming["id"], for_all["id"]]
    moderate_user(api, app, bob, banned=True)
    assert invited(guest) == invited(app) == invited(bob) == []
    assert api.every(f"/v1/{kind}", bearer(ann)) == []


@pytest.mark.parametrize("is_tournament", [False, True])
def test_a_grace_ends_a_contest_whose_players_walked_away(api, noon, is_tournament):
    maker = api.new_player()
    contest = new_tournament(api, maker, rounds=2) if is_tournament else api.new_challenge(maker)
    challenge = rounds_of(api, contest)[0] if is_tournament else contest
    gone, prompt, late = (attempt(api, api.new_player(), challenge) for _ in range(3))
    assert ok(close(api, maker, contest))["ends_at"] == contest["ends_at"]
    deadline = "2027-03-01T12:05:00Z"
    for seconds in (300, 900):
        closed = ok(close(api, maker, contest, grace_seconds=seconds))
        assert (closed["status"], closed["ends_at"]) == ("closed", deadline)
    noon.advance(299)
    assert api.play(late, ["deal"], version=0)["expires_at"] == deadline
    api.finish(prompt)
    assert reread(api, challenge)["seed"] is None
    noon.advance(1)
    refused(api.submit(late, ["deal"], version=1), 409, "game_over")
    assert reread(api, contest)["status"] == "final"
    assert reread(api, challenge)["seed"]
    games = [api.read(each) for each in (gone, late, prompt)]
    assert [each["status"] for each in games] == ["expired", "expired", "resigned"]
    assert {each["expires_at"] for each in games} == {games[0]["finished_at"]} == {deadline}


def test_no_grace_at_all_is_final_by_its_reply(api):
    maker = api.new_player()
    challenge, tournament = api.new_challenge(maker), new_tournament(api, maker)
    attempt(api, maker, challenge)
    entered(api, maker, tournament)
    for contest in (challenge, tournament):
        assert ok(close(api, maker, contest, grace_seconds=0))["status"] == "final"
        board = path_of(contest).replace("/v1", "/v1/leaderboards")
        assert len(api.every(board)) == 1


@pytest.mark.parametrize("seconds", [-1, 7 * 86400 + 1, "soon", 1.5])
def test_a_bad_grace_closes_nothing(api, seconds):
    maker = api.new_player()
    challenge = api.new_challenge(maker)
    assert invalid_field(close(api, maker, challenge, grace_seconds=seconds)) == "grace_seconds"
    assert reread(api, challenge)["status"] == "open"
