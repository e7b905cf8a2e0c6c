import pytest

from rouge_forty import solver
from rouge_forty.features.contests import owners, terms
from rouge_forty.rules import commitment
from tests.support.apps import new_app, sign_in
from tests.support.client import Api, bearer, invalid_field, ok, refused
from tests.support.contests import (
    announced,
    attempt,
    close,
    join,
    new_tournament,
    path_of,
    reread,
    rounds_of,
    times_of,
    try_tournament,
)
from tests.support.databases import sql
from tests.support.servers import serve_on_thread

at = "2027-03-{}:00Z".format


@pytest.fixture
def api(unswept_api):
    return unswept_api


def test_by_default_seven_secret_deals_are_open_at_once(api, noon):
    creator = api.new_player()
    response = try_tournament(api, creator, name="Bots", variant="Klondike")
    tournament = ok(response, 201)
    assert ok(api.get(response.headers["location"])) == tournament
    assert tournament == {
        "id": tournament["id"],
        "name": "Bots",
        "variant": "klondike",
        "creator_id": creator["id"],
        "app_id": None,
        "entrants": None,
        "rounds": 7,
        "round_seconds": None,
        "opens_at": at("01T12:00"),
        "closes_at": at("02T12:00"),
        "ends_at": at("02T13:00"),
        "winnable": False,
        "difficulty": None,
        "relaxed": False,
        "status": "open",
        "final": False,
    }
    rounds = rounds_of(api, tournament)
    assert [each["round"] for each in rounds] == [1, 2, 3, 4, 5, 6, 7]
    assert len({each["commitment"] for each in rounds}) == 7
    shared = {
        name: value for name, value in tournament.items() if name in rounds[0].keys() - {"id"}
    }
    for each in rounds:
        assert each == reread(api, each)
        assert each == each | shared | {"tournament_id": tournament["id"], "seed": None}
        assert attempt(api, creator, each)["commitment"] == each["commitment"]


@pytest.mark.parametrize(
    ("seconds", "second_round"),
    [
        (86400, ("03T00:00", "04T00:00", "04T01:00")),
        (600, ("02T00:10", "02T00:20", "02T00:30")),
    ],
)
def test_rounds_follow_each_other(api, noon, seconds, second_round):
    tournament = new_tournament(api, rounds=2, round_seconds=seconds, opens_at=at("02T00:00"))
    first, second = rounds_of(api, tournament)
    assert times_of(second) == tuple(map(at, second_round))
    assert times_of(first)[:2] == (at("02T00:00"), second["opens_at"])
    assert times_of(tournament) == (first["opens_at"], second["closes_at"], second["ends_at"])


@pytest.mark.parametrize(
    ("opens_at", "closes_at"),
    [("-03T00:00:00Z", "-04T00:00:00Z"), ("-02T12:00:00Z", "-04T12:00:00Z")],
)
def test_a_job_that_is_less_than_a_round_late_keeps_its_schedule(api, time, opens_at, closes_at):
    time.set("2031-02-03T12:00:00Z")
    body = {"opens_at": f"2031-02{opens_at}", "round_seconds": 86400, "rounds": 2}
    made = ok(api.post("/v1/tournaments", json=body, headers=bearer(api.new_player())), 201)
    first, second = api.every(f"/v1/tournaments/{made['id']}/rounds")
    assert made["opens_at"] == first["opens_at"] == "2031-02-03T12:00:00Z"
    assert first["closes_at"] == second["opens_at"] == f"2031-02{closes_at}"


def test_each_round_opens_closes_and_ends_at_its_own_time(api, noon):
    tournament, player = new_tournament(api, rounds=3, round_seconds=600), api.new_player()
    first, second, third = rounds_of(api, tournament)

    def states():
        return [(each["final"], bool(each["seed"])) for each in rounds_of(api, tournament)]

    noon.advance(599.999)
    refused(join(api, player, second), 409, "challenge_not_open")
    attempt(api, player, first)
    noon.advance(0.001)
    refused(join(api, api.new_player(), first), 409, "challenge_closed")
    api.finish(attempt(api, player, second))
    assert states() == [(False, False)] * 3
    noon.advance(600)
    last_game = attempt(api, player, third)
    assert states() == [(True, True), (True, False), (False, False)]
    noon.advance(600)
    assert not reread(api, tournament)["final"]
    api.finish(last_game)
    assert reread(api, tournament) == tournament | {"status": "final", "final": True}
    assert states() == [(True, True), (True, True), (True, False)]


def test_a_tournament_is_final_at_its_end_though_an_attempt_was_abandoned(api, noon):
    creator = api.new_player()
    tournament = new_tournament(api, creator, rounds=2)
    attempt(api, creator, rounds_of(api, tournament)[0])
    noon.set(tournament["ends_at"])
    assert api.every("/v1/tournaments", bearer(creator)) == [
        tournament | {"status": "final", "final": True}
    ]


def test_closing_a_tournament_closes_every_round(api, unswept_database, noon):
    creator = api.new_player()
    tournament = new_tournament(api, creator, rounds=450, round_seconds=600)
    first, second, *_, last = rounds_of(api, tournament)
    noon.advance(660)
    game = attempt(api, api.new_player(), second)
    refused(close(api, game, tournament), 403, "forbidden")

    closed = ok(close(api, creator, tournament))
    assert closed == tournament | {
        "status": "closed",
        "closes_at": at("01T12:11"),
        "ends_at": at("01T12:30"),
    }
    assert [each["round"] for each in rounds_of(api, tournament) if not each["seed"]] == [2]
    assert times_of(reread(api, first)) == (at("01T12:00"), at("01T12:10"), at("01T12:11"))
    assert times_of(reread(api, last)) == (at("01T12:11"),) * 3
    refused(join(api, creator, last), 409, "challenge_closed")

    noon.advance(60)
    assert ok(close(api, creator, tournament)) == closed
    api.finish(game)
    assert reread(api, tournament) == closed | {
        "ends_at": at("01T12:12"),
        "status": "final",
        "final": True,
    }
    rounds = rounds_of(api, tournament)
    assert all(commitment(each["seed"]) == each["commitment"] for each in rounds)
    its_ids = {each["id"] for each in (tournament, *rounds)}
    order = [each for each in announced(unswept_database) if each in its_ids]
    assert order[-2:] == [second["id"], tournament["id"]]
    assert sorted(order) == sorted(its_ids)


def test_entrants_are_stored_once_and_changed_only_through_the_tournament(api, unswept_database):
    creator, ann, bo = (api.new_player() for _ in range(3))
    tournament = new_tournament(api, creator, rounds=2, entrants=[ann["id"]])
    first, second = rounds_of(api, tournament)

    def change(contest, player=creator, **body):
        return api.patch(path_of(contest), json=body, headers=bearer(player))

    refused(join(api, bo, first), 403, "forbidden")
    attempt(api, ann, first)
    assert tournament["id"] in refused(change(first, entrants=None), 403, "forbidden")["detail"]
    refused(close(api, creator, first), 403, "forbidden")
    refused(change(tournament, bo, entrants=None), 403, "forbidden")
    assert invalid_field(change(tournament, entrants=["nobody"])) == "entrants[0]"
    assert ok(change(tournament)) == tournament

    assert ok(change(tournament, entrants=[bo["id"]])) == tournament | {"entrants": [bo["id"]]}
    assert [each["entrants"] for each in rounds_of(api, tournament)] == [[bo["id"]]] * 2
    ok(join(api, ann, first))
    refused(join(api, ann, second), 403, "forbidden")
    attempt(api, bo, second)
    stored = "SELECT entrant_count FROM challenges WHERE tournament_id = :id"
    assert sql(unswept_database, stored, id=tournament["id"]) == [(None,)] * 2


def test_a_player_lists_the_tournaments_that_they_made_or_played_and_no_rounds(api):
    player = api.new_player()
    played, _ = new_tournament(api), new_tournament(api)
    made = [new_tournament(api, player) for _ in range(2)]
    challenge = api.new_challenge()
    for each in (*rounds_of(api, played)[:2], rounds_of(api, made[0])[0], challenge):
        attempt(api, player, each)
    assert api.every("/v1/tournaments", bearer(player), limit=2) == [*made[::-1], played]
    assert api.every("/v1/challenges", bearer(player)) == [challenge]


def test_rounds_come_in_pages_that_end_early_when_large(api, monkeypatch):
    player = api.new_player()
    tournament = new_tournament(api, rounds=5, entrants=[player["id"]])
    path, rounds = f"{path_of(tournament)}/rounds", rounds_of(api, tournament)
    assert ok(api.get(path, params={"limit": 5}))["next_cursor"] is None
    assert api.every(path, limit=2) == rounds
    assert ok(api.get(path, params={"cursor": "9" * 18})) == {"items": [], "next_cursor": None}
    assert invalid_field(api.get(path, params={"cursor": "x"})) == "cursor"
    monkeypatch.setattr(owners, "PAGE_SIZE", 3)
    assert ok(api.get(path))["items"] == rounds[:3]
    assert api.every(path) == rounds


@pytest.mark.parametrize("tournament_id", ["t_" + "a" * 24, "%00"])
def test_an_unknown_tournament(api, tournament_id):
    for suffix in ("", "/rounds"):
        refused(api.get(f"/v1/tournaments/{tournament_id}{suffix}"), 404, "not_found")


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"rounds": 0}, "rounds"),
        ({"rounds": 1001}, "rounds"),
        ({"rounds": True}, "rounds"),
        ({"rounds": 32, "winnable": True}, "rounds"),
        ({"rounds": 32, "difficulty": "easy"}, "rounds"),
        ({"difficulty": "easy", "winnable": False}, "difficulty"),
        ({"difficulty": "fiendish"}, "difficulty"),
        ({"round_seconds": 0}, "round_seconds"),
        ({"round_seconds": 10**30}, "round_seconds"),
        ({"round_seconds": 86400, "rounds": 366}, "round_seconds"),
        ({"round_seconds": 60, "closes_at": at("02T12:00")}, "closes_at"),
        ({"round_seconds": 60, "ends_at": at("02T14:00")}, "ends_at"),
        ({"round_seconds": 60, "opens_at": "2028-03-02T00:00:00Z"}, "opens_at"),
        ({"closes_at": at("01T12:00")}, "closes_at"),
        ({"entrants": ["nobody"]}, "entrants[0]"),
    ],
)
def test_bad_terms_make_nothing(api, noon, body, field):
    player = api.new_player()
    assert invalid_field(try_tournament(api, player, **body)) == field
    assert api.every("/v1/tournaments", bearer(player)) == []


def test_the_longest_and_the_largest_are_allowed(api, noon):
    year = new_tournament(api, rounds=365, round_seconds=86400.0)
    assert year["closes_at"] == "2028-02-29T12:00:00Z"
    rounds = rounds_of(api, new_tournament(api, rounds=1000))
    assert len({each["commitment"] for each in rounds}) == 1000


def test_a_difficulty_picks_every_deal_and_is_given_back(api, noon, monkeypatch):
    asked = []

    async def slow_search(_pool, variant, _draw, difficulty):
        asked.append((variant, difficulty))
        noon.advance(60)
        return str(len(asked))

    monkeypatch.setattr(terms, "winnable_seed", slow_search)
    body = {"variant": "klondike", "difficulty": " Hard"}
    challenge = api.new_challenge(**body)
    tournament = new_tournament(api, rounds=31, round_seconds=60, **body)
    rounds = rounds_of(api, tournament)
    assert asked == [("klondike", "hard")] * 32
    assert [each["commitment"] for each in rounds] == [commitment(str(n)) for n in range(2, 33)]
    for contest in (challenge, tournament, *rounds):
        assert (contest["winnable"], contest["difficulty"]) == (True, "hard")
    # The searches took none of the first round's time.
    assert attempt(api, api.new_player(), rounds[0])["difficulty"] == "hard"


def test_without_a_solver_only_winnable_deals_are_refused(api, time, monkeypatch):
    monkeypatch.setattr(solver, "has_solver", lambda _: False)
    time.set("2029-01-01T12:00:00Z")
    player = api.new_player()
    for path in ("/v1/challenges", "/v1/tournaments"):
        for body in ({"winnable": True}, {"difficulty": "easy"}):
            refused(api.post(path, json=body, headers=bearer(player)), 501, "no_solver")
    daily = ok(api.get("/v1/daily"))
    assert (daily["winnable"], attempt(api, player, daily)["seed"]) == (False, None)


def test_creating_spends_one_allowance_for_every_ten_rounds(database_url):
    with serve_on_thread(database_url, rate_limit="20/hour") as url, Api(url) as api:
        player = api.new_player()

        def left_after(**body):
            return try_tournament(api, player, **body).headers["ratelimit"].split(";")[1]

        assert [left_after(rounds=n) for n in (1, 10, 11, 101)] == ["r=18", "r=17", "r=15", "r=4"]
        assert left_after(rounds=1000, winnable=True) == "r=4"
        assert left_after(rounds=1000) == "r=0"
        refused(try_tournament(api, player, rounds=1), 429, "rate_limited")


@pytest.mark.parametrize("kind", ["challenges", "tournaments"])
def test_a_contest_made_with_an_app_key_is_the_apps(api, unswept_database, kind):
    app, other_app = new_app(api), new_app(api)
    user, stranger = sign_in(api, app, "1"), sign_in(api, other_app, "1")
    contest = ok(api.post(f"/v1/{kind}", json={}, headers=bearer(app)), 201)
    challenge = contest if kind == "challenges" else rounds_of(api, contest)[0]
    for each in (contest, challenge):
        assert (each["app_id"], each["creator_id"]) == (app["id"], None)
    for outsider in (stranger, api.new_player()):
        refused(join(api, outsider, challenge), 403, "forbidden")
    api.finish(attempt(api, user, challenge))

    listed = [
        api.every(f"/v1/{each}", bearer(caller))
        for caller in (app, user, other_app)
        for each in ("challenges", "tournaments")
    ]
    assert listed == 2 * ([[contest], []] if kind == "challenges" else [[], [contest]]) + [[], []]

    body = {"entrants": [user["id"]]}
    for caller in (other_app, user):
        refused(api.patch(path_of(contest), json=body, headers=bearer(caller)), 403, "forbidden")
        refused(close(api, caller, contest), 403, "forbidden")
    assert ok(api.patch(path_of(contest), json=body, headers=bearer(app))) == contest | body
    assert ok(close(api, app, contest))["final"]
    events = "SELECT app_id FROM events WHERE :id IN (challenge_id, tournament_id)"
    assert set(sql(unswept_database, events, id=contest["id"])) == {(app["id"],)}

    users_own = ok(api.post(f"/v1/{kind}", json={}, headers=bearer(user)), 201)
    assert (users_own["app_id"], users_own["creator_id"]) == (None, user["id"])
    refused(close(api, app, users_own), 403, "forbidden")
