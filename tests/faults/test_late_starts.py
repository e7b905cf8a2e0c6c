"""A start whose clock is long past the last time that the database saw."""

import pytest

from rouge_forty import clock
from rouge_forty.clock import DAY, MINUTE
from tests.support import releases
from tests.support.apps import is_known, new_token
from tests.support.client import ok
from tests.support.contests import new_tournament, reread, rounds_of
from tests.support.databases import sql
from tests.support.receiver import Receiver, add_webhook, wait_until_delivered
from tests.support.servers import wait_for
from tests.support.sites import Site

DAYS = 86_400


@pytest.fixture
def site(database_url, tmp_path):
    return Site(database_url, tmp_path)


def last_seen(site):
    return [at for (at,) in sql(site.url, "SELECT at FROM heartbeat")]


@pytest.mark.sql
def test_it_ends_nothing_for_ten_minutes_however_often_it_is_repeated(site, time, caplog):
    with site.serving() as api:
        player, tournament = api.new_player(), new_tournament(api, round_seconds=DAYS)
        ranked = api.new_game(player, mode="ranked")
        session = new_token(api, player, expires_in=DAYS)

    def have_ended(api):
        seeds = {each["seed"] is not None for each in rounds_of(api, tournament)}
        return {reread(api, tournament)["final"], api.read(ranked)["status"] != "playing", *seeds}

    time.advance(365 * DAYS)
    for _ in range(2):
        with site.serving() as api:
            api.finish(api.new_game())
            time.advance(599)
            assert have_ended(api) == {False}
            ok(api.get("/readyz"))
    assert caplog.text.count("365 days past the last time that the database saw") == 2
    time.advance(-365 * DAYS)
    with site.serving() as api:
        assert is_known(api, session)
    time.advance(8 * DAYS)
    with site.serving() as api:
        time.advance(600)
        wait_for(lambda: have_ended(api) == {True})


def test_a_stop_of_a_week_counts_at_once_and_so_does_a_restore_of_an_older_backup(site, time):
    with site.serving():
        site.back_up()
    for _ in range(2):
        time.advance(7 * DAYS)
        with site.serving():
            assert clock.for_endings() == time.instant
            wait_for(lambda: last_seen(site) == [time.instant])
    site.restore()
    assert last_seen(site) == [time.instant]


@pytest.mark.sql
@pytest.mark.parametrize("release", releases.RELEASES)
def test_an_earlier_releases_database_last_saw_its_last_move(site, release):
    releases.restore(release, site.url)
    site.run("migrate")
    assert last_seen(site) == [pytest.approx(releases.answers(release)["now"], abs=DAY)]


def test_a_wait_that_such_a_clock_set_holds_up_no_webhook(site):
    with Receiver() as receiver, site.serving() as api:
        webhook = add_webhook(api, receiver.url)
        sql(site.url, "UPDATE webhooks SET wait_until = :at", at=clock.now() + 365 * DAY)
        api.ranked_game(api.new_player())
        wait_until_delivered(api, webhook)
    assert len(receiver.posts) == 1


@pytest.mark.parametrize(("step", "is_doubted"), [(-365 * DAY, False), (-300 * DAY, True)])
def test_a_step_counts_at_once_while_the_clock_is_in_doubt(monkeypatch, step, is_doubted):
    machine = {"wall": 1000 * DAY, "steady": 0}
    monkeypatch.setattr(clock, "_read", lambda: tuple(machine.values()))
    monkeypatch.setattr(clock, "_clock", own := clock._Clock())
    monkeypatch.setattr(clock, "now", own.now)

    def wait(length):
        machine.update({name: value + length for name, value in machine.items()})

    with clock.starting_after(machine["wall"] - 365 * DAY):
        wait(9 * MINUTE)
        machine["wall"] += step
        assert clock.now() == machine["wall"]
        wait(9 * MINUTE)
        assert clock.for_endings() == (0 if is_doubted else machine["wall"])
        wait(MINUTE)
        assert clock.for_endings() == machine["wall"]
