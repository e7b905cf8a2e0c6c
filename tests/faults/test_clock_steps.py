"""A real server whose clock is set by libfaketime, while the clock that cannot be set runs on."""

import sys
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from pathlib import Path

import pytest

from tests.support.client import Api, bearer, ok, refused
from tests.support.contests import attempt, join, new_tournament, reread, rounds_of
from tests.support.databases import sql
from tests.support.servers import ServerProcess, wait_for

pytestmark = pytest.mark.release

DAYS_AHEAD = 40
# Its frequent chores run as one, which says each time that it has come round.
SERVE = """
from rouge_forty import cli, clock, lifespan, solver
from rouge_forty.background.loops import repeating, survive
def together(*chores):
    async def frequent():
        for work, rest in chores:
            if rest <= 1:
                await survive(work())
        print("came round", flush=True)
    return repeating((frequent, 0.1), *(each for each in chores if each[1] > 1))
lifespan.repeating = together
clock.STEP_BELIEVED_AFTER = {} * clock.SECOND
solver.has_solver = lambda _: False
cli.main()
"""


class FakeClock:
    def __init__(self, file):
        libraries = [*Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1")]
        if not libraries:
            pytest.skip("install faketime to set a server's clock")
        self._file = file
        self._env = {
            "LD_PRELOAD": str(libraries[0]),
            "FAKETIME_TIMESTAMP_FILE": str(file),
            "FAKETIME_NO_CACHE": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        }
        self.set(0)

    def set(self, days):
        self._file.with_suffix(".new").write_text(f"{days:+}d")
        self._file.with_suffix(".new").replace(self._file)

    def server(self, database_url, believed_after=600):
        command = (sys.executable, "-c", SERVE.format(believed_after))
        return ServerProcess(database_url, command=command, env=self._env, must_be_ready=False)


@pytest.fixture
def fake(tmp_path):
    return FakeClock(tmp_path / "offset")


class Stakes:
    """What a clock that is ahead would end, open or publish."""

    def __init__(self, api):
        self.player = api.new_player()
        next_week = (datetime.now(UTC) + timedelta(days=7)).isoformat()
        self.tournament = new_tournament(api, opens_at=next_week, round_seconds=86_400)
        self.challenge = api.new_challenge()
        self.games = [api.new_game(self.player, mode="ranked")]
        self.games.append(attempt(api, self.player, self.challenge))

    def ended(self, api):
        """Whether each has ended, as the service shows it."""
        contests = [reread(api, self.challenge), *rounds_of(api, self.tournament)]
        games = [ok(api.get(f"/v1/games/{g['id']}", headers=bearer(g))) for g in self.games]
        return {
            reread(api, self.tournament)["final"],
            *(each["seed"] is not None for each in contests),
            *(each["status"] != "playing" for each in games),
        }

    def check_untouched(self, api, server):
        rounds = server.log.count("came round")
        wait_for(lambda: server.log.count("came round") > rounds + 2)
        assert self.ended(api) == {False}
        refused(
            join(api, self.player, rounds_of(api, self.tournament)[0]), 409, "challenge_not_open"
        )
        latest = (datetime.now(UTC) + timedelta(minutes=2)).date()
        assert ok(api.get("/v1/daily"))["date"] <= str(latest)


def days_ahead(api):
    """By the `Date` header, which is the machine's clock as it is."""
    said = parsedate_to_datetime(api.get("/healthz").headers["Date"])
    return round((said - datetime.now(UTC)) / timedelta(days=1))


@pytest.mark.parametrize("days", [DAYS_AHEAD, -DAYS_AHEAD])
def test_a_step_that_is_taken_back_ends_and_opens_nothing(database_url, fake, days):
    with fake.server(database_url) as server, Api(server.url) as api:
        stakes = Stakes(api)
        fake.set(days)
        wait_for(lambda: days_ahead(api) == days)
        stakes.games.append(api.new_game(stakes.player, mode="ranked", variant="klondike"))
        stakes.check_untouched(api, server)
        fake.set(0)
        stakes.check_untouched(api, server)
        api.play(stakes.games[0], ["deal"], version=0)
        ok(api.get("/readyz"))
        assert "The clock has stepped" in server.log


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_step_that_lasts_counts(database_url, fake):
    with fake.server(database_url, believed_after=1) as server, Api(server.url) as api:
        stakes = Stakes(api)
        fake.set(DAYS_AHEAD)
        wait_for(lambda: sql(database_url, "SELECT final FROM tournaments") == [(True,)])
        assert stakes.ended(api) == {True}


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_late_start_ends_nothing_even_when_the_clock_is_put_right(database_url, fake):
    with fake.server(database_url) as server, Api(server.url) as api:
        stakes = Stakes(api)
    fake.set(365)
    with fake.server(database_url) as server, Api(server.url) as api:
        assert "365 days past the last time" in server.log
        assert stakes.ended(api) == {False}
        fake.set(0)
        stakes.check_untouched(api, server)
        api.play(stakes.games[0], ["deal"], version=0)


@pytest.mark.parametrize("backend", ["postgres"])
def test_a_server_that_disagrees_with_postgres_ends_nothing_until_it_agrees(database_url, fake):
    with fake.server(database_url) as server, Api(server.url) as api:
        stakes, overdue = Stakes(api), api.new_game(api.new_player(), mode="ranked")
    sql(database_url, "UPDATE games SET expires_at = created_at WHERE id = :id", id=overdue["id"])
    fake.set(DAYS_AHEAD)
    with fake.server(database_url) as server, Api(server.url) as api:
        assert "clock" in refused(api.get("/readyz"), 503, "unavailable")["detail"]
        stakes.check_untouched(api, server)
        assert api.read(overdue)["status"] == "playing"
        fake.set(0)
        ok(api.get("/readyz"))
        stakes.check_untouched(api, server)
        assert api.read(overdue)["status"] != "playing"
