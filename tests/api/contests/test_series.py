"""An app's own daily deal: its terms, its days and its calendar."""

from datetime import datetime

import pytest

from rouge_forty import ids
from rouge_forty.rules import commitment, deal
from rouge_forty.solver import solve
from tests.support.apps import new_app, sign_in
from tests.support.client import ADMIN_TOKEN, Api, at_once, bearer, invalid_field, ok, refused
from tests.support.contests import announced, new_series, play_today, try_day, try_series
from tests.support.servers import serve_on_thread, wait_for
from tests.support.vectors import WIN_42

HOUR, DAY = 3600, 24 * 3600
A_MONTH = 30 * DAY


@pytest.fixture
def api(unswept_api):
    return unswept_api


@pytest.fixture
def app(api):
    return new_app(api)


@pytest.fixture
def seed_42(monkeypatch):
    monkeypatch.setattr(ids, "secret_seed_from", lambda _: "42")


def change(api, app, series, **body):
    return api.patch(f"/v1/series/{series['id']}", json=body, headers=bearer(app))


def dailies(api, user, series):
    params = {"series_id": series["id"]}
    return ok(api.get("/v1/players/me/dailies", params=params, headers=bearer(user)))


def test_it_is_made_once_listed_and_changed_by_its_app_alone(api, app, noon):
    body, headers = {"variant": "klondike"}, bearer(app) | {"Idempotency-Key": "daily"}
    series, repeat = (ok(api.post("/v1/series", json=body, headers=headers), 201) for _ in "12")
    assert series == repeat
    assert series | {"id": None} == {
        **dict.fromkeys(["id", "name", "ends_on", "difficulty"]),
        "app_id": app["id"],
        "variant": "klondike",
        "time_zone": "UTC",
        "starts_on": "2027-03-01",
        "winnable": True,
        "relaxed": False,
        "guests": False,
    }
    changes = {"name": "Ours", "guests": True, "ends_on": "2027-03-01"}
    assert ok(change(api, app, series, **changes)) == series | changes
    assert ok(change(api, app, series)) == series | changes
    assert invalid_field(change(api, app, series, ends_on="2027-02-28")) == "ends_on"
    assert invalid_field(change(api, app, series, time_zone="UTC")) == "time_zone"
    assert api.every("/v1/series", bearer(app)) == [series | changes]
    assert ok(try_day(api, app, series))["name"] == "Ours"

    other = new_app(api)
    assert api.every("/v1/series", bearer(other)) == []
    refused(api.get(f"/v1/series/{series['id']}", headers=bearer(other)), 403, "forbidden")
    refused(change(api, other, series, name="Mine"), 403, "forbidden")

    noon.advance(DAY + HOUR)
    refused(try_day(api, app, series), 404, "not_found")
    refused(play_today(api, None, series), 409, "challenge_closed")
    seed = ok(try_day(api, app, series, date="2027-03-01"))["seed"]
    assert solve(deal("klondike", seed=seed)).verdict == "winnable"
    ok(change(api, app, series, ends_on=None))
    ok(play_today(api, None, series), 201)


def test_a_zone_is_read_in_any_case_and_a_start_is_within_a_year(api, app, noon):
    series = new_series(api, app, time_zone=" pacific/KIRITIMATI")
    assert (series["time_zone"], series["starts_on"]) == ("Pacific/Kiritimati", "2027-03-02")
    for zone, cause in [
        ("-05:00", "an offset"),
        ("UTC+1", "an offset"),
        ("EST", "an abbreviation"),
        ("Paris", "like Europe/Paris"),
        ("../etc/passwd", "like America/New_York"),
    ]:
        [error] = refused(try_series(api, app, time_zone=zone), 422, "invalid_request")["errors"]
        assert (error["field"], cause in error["message"]) == ("time_zone", True), error
    for day in ("2026-03-01", "2028-03-01"):
        new_series(api, app, starts_on=day)
    for day in ("2026-02-20", "2028-03-09"):
        assert invalid_field(try_series(api, app, starts_on=day)) == "starts_on"


@pytest.mark.sql
@pytest.mark.parametrize(
    ("zone", "date", "opens_at", "hours"),
    [
        ("America/New_York", "2027-03-14", "2027-03-14T05:00:00Z", 23),
        ("America/New_York", "2027-11-07", "2027-11-07T04:00:00Z", 25),
        # Its clocks go from 24:00 to 01:00, and in autumn from 01:00 back to 00:00.
        ("America/Havana", "2027-03-14", "2027-03-14T05:00:00Z", 23),
        ("America/Havana", "2027-11-07", "2027-11-07T04:00:00Z", 25),
        ("Australia/Lord_Howe", "2027-10-03", "2027-10-02T13:30:00Z", 23.5),
    ],
)
def test_a_streak_runs_across_a_change_of_the_clocks(
    api, app, time, seed_42, zone, date, opens_at, hours
):
    time.set(opens_at)
    time.advance(-1)
    series = new_series(api, app, time_zone=zone)
    user, days = sign_in(api, app, "ann", expires_in=A_MONTH), []
    refused(try_day(api, user, series, date=date), 404, "not_found")
    # The last second of the day before, the first of this one, and the first of the next.
    for wait in (1, hours * HOUR - 1):
        days.append(ok(try_day(api, user, series)))
        api.finish({**ok(play_today(api, user, series), 201), "token": user["token"]}, WIN_42)
        time.advance(wait)
    assert ok(play_today(api, user, series))["challenge_id"] == days[1]["id"]
    time.advance(1)
    api.finish({**ok(play_today(api, user, series), 201), "token": user["token"]}, WIN_42)

    before, day = days
    assert (day["date"], day["opens_at"], before["closes_at"]) == (date, opens_at, opens_at)
    opens, closes, ends = (
        datetime.fromisoformat(day[each]).timestamp()
        for each in ("opens_at", "closes_at", "ends_at")
    )
    assert (closes - opens, ends - closes) == (hours * HOUR, HOUR)
    found = dailies(api, user, series)
    assert (found["current_streak"], found["best_streak"], len(found["items"])) == (3, 3, 3)
    assert ok(api.get("/v1/players/me/dailies", headers=bearer(user)))["items"] == []


def test_an_attempt_goes_on_past_midnight_and_no_seed_comes_early(api, app, noon):
    series = new_series(api, app)
    user = sign_in(api, app, "ann", expires_in=A_MONTH)
    game = {**ok(play_today(api, user, series), 201), "token": user["token"]}
    noon.advance(12 * HOUR + HOUR - 1)
    assert ok(play_today(api, user, series))["id"] == game["id"]
    assert ok(try_day(api, app, series, date="2027-03-01"))["seed"] is None
    api.finish(game)
    assert ok(play_today(api, user, series), 201)["commitment"] != game["commitment"]
    noon.advance(1)
    seed = ok(try_day(api, user, series, date="2027-03-01"))["seed"]
    assert commitment(seed) == game["commitment"]
    assert ok(try_day(api, app, series))["seed"] is None
    assert api.every("/v1/challenges", bearer(user)) == api.every("/v1/challenges", bearer(app))
    assert api.every("/v1/challenges", bearer(app)) == []

    unbegun = new_series(api, app, starts_on="2027-03-03")
    refused(try_day(api, app, unbegun), 404, "not_found")
    refused(play_today(api, user, unbegun), 409, "challenge_not_open")


@pytest.mark.sql
def test_two_servers_agree_and_a_week_of_rest_needs_no_repair(database_url, noon):
    def serving():
        return serve_on_thread(database_url, admin_token=ADMIN_TOKEN, rate_limit="3/day")

    with serving() as one, serving() as other, Api(one) as api, Api(other) as twin:
        app = new_app(api)
        series = new_series(api, app, variant="klondike", winnable=True, guests=True)
        first, second = at_once(*(lambda it=it: ok(try_day(it, app, series)) for it in (api, twin)))
        assert first == second
        game = ok(play_today(api, None, series), 201)
    noon.advance(7 * DAY)
    with serving() as url, Api(url) as api:
        wait_for(lambda: announced(database_url))
        # Making a past day spends the allowance, and reading one that is there does not.
        for day in (2, 2, 3, 1, 8, 4):
            ok(try_day(api, None, series, date=f"2027-03-0{day}"))
        refused(try_day(api, None, series, date="2027-03-05"), 429, "rate_limited")
        archive = [ok(try_day(api, app, series, date=f"2027-03-0{day}")) for day in range(1, 8)]
        assert len({day["seed"] for day in archive} - {None}) == 7
        assert {day["status"] for day in archive} == {"final"}
        finished, final = api.every("/v1/events", bearer(app))
        assert (finished["data"]["game_id"], final["data"]["id"]) == (game["id"], first["id"])
        assert finished["data"]["series_id"] == final["data"]["series_id"] == series["id"]
        for wanted, count in ((series, 1), (new_series(api, app), 0)):
            assert len(api.every("/v1/results", bearer(app), series_id=wanted["id"])) == count
