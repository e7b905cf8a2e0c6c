"""`restore`, on both databases."""

import gzip
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from unittest.mock import AsyncMock

import pytest

from rouge_forty.features.coaching.solver_pool import SolverPool
from rouge_forty.settings import parse_database_url
from rouge_forty.store.engine import maintenance, replacing
from rouge_forty.store.restoring.rules import AS_IN_THE_BACKUP, RULES
from rouge_forty.store.tables import metadata
from rouge_forty.store.tables.restoring import decisions, set_aside
from tests.support import releases
from tests.support.apps import (
    erase,
    is_known,
    moderate,
    moderate_user,
    new_app,
    new_token,
    no_content,
    sign_in,
    wait_until_settled,
)
from tests.support.client import OPERATOR, Api, bearer, ok, refused
from tests.support.commands import succeeds
from tests.support.contests import attempt, join, new_series, path_of, play_today, try_day
from tests.support.daemons import pgbouncer
from tests.support.databases import sql
from tests.support.receiver import WEBHOOKS, Receiver, add_webhook, wait_until_delivered
from tests.support.servers import ServerProcess, run_command, wait_for
from tests.support.sites import Site, key_works

only_sqlite = pytest.mark.parametrize("backend", ["sqlite"], indirect=True)
only_postgres = pytest.mark.parametrize("backend", ["postgres"], indirect=True)


@pytest.fixture
def site(database_url, tmp_path, monkeypatch):
    monkeypatch.setattr(replacing, "_WATCHING_SECONDS", 0)
    return Site(database_url, tmp_path)


def test_every_table_has_a_rule():
    """Say in `store/restoring/rules.py` what a restore does with a new table."""
    parts = {part.table for rule in RULES for part in rule.parts}
    named = {rule.table for rule in RULES} | parts | {decisions, set_aside}
    assert set(metadata.tables) == {table.name for table in named} | AS_IN_THE_BACKUP
    for place, rule in enumerate(RULES):
        assert set(rule.fields) <= {*rule.table.c.keys(), *(each.table.name for each in rule.parts)}
        referred = {key.column.table for key in rule.table.foreign_keys}
        assert referred <= {each.table for each in RULES[:place]}


@pytest.mark.sql
def test_the_commands_take_it_back_and_save_what_they_replace(site):
    with site.serving() as api:
        game = api.new_game(seed="42", moves=["deal"])
        site.run("backup", site.backup)
        api.play(game, ["deal"])
        api.new_game()
    before, backup = site.games(), site.backup.read_bytes()
    said = site.restore()
    [saved] = site.saved()
    assert site.games() == [(game["id"], 1)]
    assert str(saved) in said
    assert "restored 1 games" in said
    assert said.splitlines()[2:] == [
        f"{each} dropped: 1" for each in ("players", "tokens", "games")
    ]
    assert (saved.stat().st_mode & 0o777, site.backup.read_bytes()) == (0o600, backup)
    site.restore(saved)
    assert site.games() == before


def pg_dump(site):
    subprocess.run(["pg_dump", "--clean", "-f", site.backup, plain(site.url)], check=True)


def psql(site):
    subprocess.run(["psql", "-q", "-1", "-f", site.backup, plain(site.url)], check=True)


def plain(url):
    return url.replace("+psycopg", "")


@pytest.mark.parametrize("way", ["restore", "the database's own"])
@pytest.mark.sql
def test_no_id_is_given_twice_and_an_old_cursor_misses_nothing(site, backend, way):
    is_dumped = way != "restore" and backend == "postgres"
    with Receiver() as receiver:
        with site.serving() as api:
            webhook, player = add_webhook(api, receiver.url), api.new_player()
            pg_dump(site) if is_dumped else site.back_up()
            first = [api.ranked_game(player)["id"] for _ in range(3)]
            wait_until_delivered(api, webhook)
            cursor = ok(api.get("/v1/results"))["next_cursor"]
        if way == "restore":
            site.restore()
        else:
            psql(site) if is_dumped else shutil.copyfile(site.backup, site.file)
        with site.serving() as api:
            assert api.every("/v1/results", cursor=cursor) == []
            later = [api.ranked_game(player)["id"] for _ in range(4)]
            results = api.every("/v1/results", cursor=cursor)
            wait_until_delivered(api, webhook)
    assert [each["game_id"] for each in results] == later
    assert int(results[-1]["cursor"]) < 2**53
    posted = {post.headers["webhook-id"]: post.verified(webhook) for post in receiver.posts}
    assert [each["data"]["game_id"] for each in posted.values()] == first + later


def test_nobody_gets_back_what_was_taken_from_them(site):
    with site.serving() as api:
        app, kept_app = new_app(api), new_app(api)
        robbed, banned, erased, guest, bystander = (api.new_player(name="Ann") for _ in range(5))
        phone, signed_out = new_token(api, bystander), sign_in(api, app, "out")
        staying, cheat = (sign_in(api, app, name) for name in ("staying", "cheat"))
        api.finish(api.new_game(erased, seed="typed"))
        deleted, kept = (add_webhook(api, "http://127.0.0.1:9/", variant="klondike") for _ in "ab")
        site.back_up()
        recovered = ok(api.post("/v1/players/me/token", headers=bearer(robbed)))
        no_content(api.delete(f"/v1/players/me/tokens/{phone['id']}", headers=bearer(bystander)))
        no_content(api.delete(f"/v1/app/players/{signed_out['id']}/tokens", headers=bearer(app)))
        moderate(api, banned, banned=True)
        moderate_user(api, app, cheat, banned=True)
        moved = {"url": "http://127.0.0.1:9/moved"}
        ok(api.patch(f"{WEBHOOKS}/{kept['id']}", json=moved, headers=OPERATOR))
        moderate(api, sign_in(api, app, "latecomer"), banned=True)
        joined = sign_in(api, new_app(api), "joined", guest_token=guest["token"])
        erase(api, erased)
        no_content(api.delete(f"{WEBHOOKS}/{deleted['id']}", headers=OPERATOR))
        new_key = ok(api.post(f"/v1/admin/apps/{app['id']}/key", headers=OPERATOR))["key"]
    site.restore()
    with site.serving() as api:
        assert [key_works(api, each) for each in (app, new_key, kept_app)] == [False, True, True]
        assert not any(is_known(api, each) for each in (robbed, phone, signed_out, guest, erased))
        assert all(is_known(api, each) for each in (recovered, bystander, staying, joined))
        for player in (banned, cheat, sign_in(api, new_key, "latecomer")):
            refused(api.post("/v1/games", headers=bearer(player)), 403, "forbidden")
        gone = ok(api.get(f"/v1/players/{erased['id']}", headers=OPERATOR))
        assert (gone["erased"], gone["name"]) == (True, None)
        hooks = [(each["id"], each["url"]) for each in api.every(WEBHOOKS, OPERATOR)]
        assert hooks == [(kept["id"], moved["url"])]
        wait_until_settled(site.url)
    assert site.games() == []
    site.check()


def test_no_deal_that_was_seen_can_be_played_again(site):
    with site.serving() as api:
        ann, bo, cy = (api.new_player() for _ in range(3))
        closed, still_open = api.new_challenge(ann), api.new_challenge(ann)
        tournament = ok(api.post("/v1/tournaments", json={"rounds": 2}, headers=bearer(ann)), 201)
        ended, going_on = (api.new_game(each, mode="ranked") for each in (ann, bo))
        attempt = api.new_game(bo, challenge_id=closed["id"])
        site.back_up()
        api.finish(ended)
        api.finish(attempt)
        api.play(going_on, ["deal"], version=0)
        scouted = api.finish(api.new_game(cy, challenge_id=still_open["id"]))
        for path in (f"challenges/{closed['id']}", f"tournaments/{tournament['id']}"):
            ok(api.post(f"/v1/{path}/close", headers=bearer(ann)))
        paths = (f"challenges/{closed['id']}", f"leaderboards/challenges/{closed['id']}")
        paths += (f"tournaments/{tournament['id']}", f"tournaments/{tournament['id']}/rounds")
        paths += ("results", f"games/{ended['id']}", f"games/{going_on['id']}")

        def shown(api):
            pages = [ok(api.get(f"/v1/{path}")) for path in paths]
            return [page.get("items", page) for page in pages]

        before = shown(api)
        assert before[0]["seed"]
    site.restore()
    with site.serving() as api:
        wait_for(lambda: ok(api.get(f"/v1/tournaments/{tournament['id']}"))["final"])
        assert shown(api) == before
        again = api.post("/v1/games", json={"challenge_id": still_open["id"]}, headers=bearer(cy))
        assert (ok(again)["id"], ok(again)["status"]) == (scouted["id"], "resigned")
        api.new_game(ann, challenge_id=still_open["id"])
    site.check()


@pytest.mark.sql
def test_a_wrong_backup_and_then_the_right_one_lose_no_decision_and_no_move(site):
    with site.serving() as api:
        site.back_up(wrong := site.folder / "wrong.db")
        erased, banned, robbed = (api.new_player(name="Ann") for _ in range(3))
        ranked, challenge = api.new_game(banned, mode="ranked"), api.new_challenge(robbed)
        site.back_up()
        api.play(ranked, ["deal"], version=0)
        used = api.finish(attempt(api, robbed, challenge))
        erase(api, erased)
        moderate(api, banned, banned=True)
        recovered = ok(api.post("/v1/players/me/token", headers=bearer(robbed)))
        results = api.every("/v1/results")
    site.restore(wrong)
    assert site.games() == []
    assert "ended" not in site.restore()
    with site.serving() as api:
        assert [is_known(api, each) for each in (erased, robbed, recovered)] == [False, False, True]
        assert ok(api.get(f"/v1/players/{erased['id']}"))["erased"]
        refused(api.post("/v1/games", headers=bearer(banned)), 403, "forbidden")
        assert (api.read(ranked)["status"], api.read(ranked)["version"]) == ("playing", 1)
        assert ok(join(api, recovered, challenge))["id"] == used["id"]
        assert api.every("/v1/results") == results
    site.check()


def test_undoing_a_restore_gives_back_what_was_there(site):
    with Receiver() as receiver:
        with site.serving() as api:
            player, early = api.new_player(), add_webhook(api, receiver.url)
            site.back_up()
            ok(api.patch(f"{WEBHOOKS}/{early['id']}", json={"disabled": True}, headers=OPERATOR))
            undelivered = api.ranked_game(player)
            app, late = new_app(api), add_webhook(api, "http://127.0.0.1:9/", variant="klondike")
            challenge, ranked = api.new_challenge(player), api.new_game(player, mode="ranked")
        assert {"apps dropped: 1", "webhooks dropped: 1"} < set(site.restore().splitlines())
        with site.serving() as api:
            assert not key_works(api, app)
            ok(api.patch(f"{WEBHOOKS}/{early['id']}", json={"disabled": False}, headers=OPERATOR))
            wait_until_delivered(api, early)
        site.restore(site.saved()[0])
        with site.serving() as api:
            assert key_works(api, app)
            assert {each["id"] for each in api.every(WEBHOOKS, OPERATOR)} == {
                early["id"],
                late["id"],
            }
            assert ok(api.get(path_of(challenge)))["seed"] is None
            assert api.read(ranked)["status"] == "playing"
            wait_until_delivered(api, early)
    [post] = receiver.posts
    assert post.verified(early)["data"]["game_id"] == undelivered["id"]


def test_a_later_user_keeps_a_used_attempt_at_a_later_daily_deal_too(site, monkeypatch):
    monkeypatch.setattr(SolverPool, "has_solver", AsyncMock(return_value=False))
    with site.serving() as api:
        app = new_app(api)
        challenges = [api.new_challenge(app)]
        site.back_up()
        challenges.append(ok(api.get("/v1/daily")))
        user = sign_in(api, app, "late")
        used = [api.finish(attempt(api, user, each))["id"] for each in challenges]
    site.restore()
    with site.serving() as api:
        user, challenges[1] = sign_in(api, app, "late"), ok(api.get("/v1/daily"))
        assert [ok(join(api, user, each))["id"] for each in challenges] == used
    site.check()


def test_a_series_keeps_its_days_its_changes_and_its_used_attempts(site):
    with site.serving() as api:
        app = new_app(api)
        older = new_series(api, app, name="Rude", guests=True)
        site.back_up()
        newer, change = new_series(api, app), {"name": "Polite", "guests": False}
        ok(api.patch(f"/v1/series/{older['id']}", json=change, headers=bearer(app)))
        user = sign_in(api, app, "ann")
        used = [ok(play_today(api, user, each), 201)["id"] for each in (older, newer)]
        before = api.every("/v1/series", bearer(app))
        later_app = new_app(api)
        dropped = ok(try_day(api, later_app, new_series(api, later_app)))
    site.restore()
    with site.serving() as api:
        assert api.every("/v1/series", bearer(app)) == before
        assert [ok(play_today(api, user, each))["id"] for each in (older, newer)] == used
        refused(api.get(path_of(dropped)), 404, "not_found")
    site.check()


def test_an_apps_guests_are_backed_up_and_keep_their_attempts(site):
    with site.serving() as api:
        series = new_series(api, new_app(api), guests=True)
        games = [ok(play_today(api, None, series), 201)]
        site.run("backup", site.backup)
        games.append(ok(play_today(api, None, series), 201))
    site.restore()
    site.check()
    with site.serving() as api:
        assert [ok(play_today(api, each, series))["id"] for each in games] == [
            each["id"] for each in games
        ]


def test_after_a_loss_a_day_is_the_same_but_cannot_be_played_again(site, time):
    time.set("2031-03-01T12:00:00Z")
    with site.serving() as api:
        series = new_series(api, new_app(api), guests=True)
        site.back_up()
        seen = ok(play_today(api, None, series), 201)
    site.lose()
    site.restore()
    with site.serving() as api:
        day = ok(try_day(api, None, series))
        assert (day["id"], day["commitment"]) == (seen["challenge_id"], seen["commitment"])
        refused(play_today(api, None, series), 409, "challenge_closed")
        time.advance(12 * 3600)
        ok(play_today(api, None, series), 201)


def test_an_erased_user_is_still_recognized(site):
    with site.serving() as api:
        app = new_app(api)
        user, challenge = sign_in(api, app, "ann"), api.new_challenge(app)
        site.back_up()
        attempt(api, user, challenge)
        erase(api, user)
    site.restore()
    with site.serving() as api:
        refused(join(api, sign_in(api, app, "ann"), challenge), 403, "forbidden")


def test_decisions_are_ordered_whatever_the_clock_does(site, time):
    with site.serving() as api:
        player = api.new_player(name="Rude")
        moderate(api, player, banned=True)
        site.back_up()
        time.advance(-3600)
        moderate(api, player, banned=False, name="Polite")
    site.restore()
    with site.serving() as api:
        assert api.new_game(player)["player"]["name"] == "Polite"


def test_damage_that_was_no_decision_is_not_carried_over(site):
    with site.serving() as api:
        player = api.new_player(name="Ann")
        ranked = api.new_game(player, mode="ranked")
        site.back_up()
        api.play(ranked, ["deal"], version=0)
    sql(site.url, "UPDATE players SET name = 'oops'")
    sql(site.url, "UPDATE history SET move = 't1-t1' WHERE version = 1")
    sql(site.url, "DELETE FROM tokens")
    site.restore()
    with site.serving() as api:
        assert ok(api.get("/v1/players/me", headers=bearer(player)))["name"] == "Ann"
        assert api.read(ranked)["status"] == "expired"
    site.check()


def test_decisions_that_clash_across_a_loss_leave_a_sound_database(site):
    with site.serving() as api:
        app, both_ended, guest = new_app(api), api.new_player(), api.new_player()
        phone = new_token(api, both_ended)
        site.back_up(older := site.folder / "older.db")
        end_token(api, both_ended, phone)
        first_self = sign_in(api, app, "1")
        sign_in(api, app, "2")
        site.back_up()
    site.lose()
    site.restore(older)
    with site.serving() as api:
        key = ok(api.post(f"/v1/admin/apps/{app['id']}/key", headers=OPERATOR))["key"]
        end_token(api, phone, api.every("/v1/players/me/tokens", bearer(phone))[0])
        moderate(api, sign_in(api, key, "1"), banned=True)
        sign_in(api, key, "2", guest_token=guest["token"])
    site.restore()
    site.check()
    with site.serving() as api:
        assert not any(is_known(api, each) for each in (both_ended, phone, guest))
        again = sign_in(api, key, "1")
        assert again["id"] == first_self["id"]
        refused(api.post("/v1/games", headers=bearer(again)), 403, "forbidden")


def end_token(api, holder, token):
    no_content(api.delete(f"/v1/players/me/tokens/{token['id']}", headers=bearer(holder)))


@pytest.mark.parametrize("how", ["gone", "damaged", "begun anew", "older"])
def test_what_nothing_vouches_for_is_ended(site, how):
    with site.serving() as api:
        app, guest = new_app(api), api.new_player()
        site.back_up(older := site.folder / "older.db")
        user, session = sign_in(api, app, "1"), new_token(api, guest, expires_in=600)
        opened, ranked = api.new_challenge(guest), api.new_game(guest, mode="ranked")
        attempt = api.new_game(user, challenge_id=opened["id"])
        casual, webhook = (
            api.new_game(guest),
            add_webhook(api, "http://127.0.0.1:9/", mode=["casual"]),
        )
        tomorrow = api.new_challenge(guest, opens_at=opened["closes_at"])
        site.back_up()
    site.lose(how)
    if how == "older":
        succeeds("copy-db", older, site.url)
    assert "POST /v1/admin/apps/{id}/key" in site.restore()
    with site.serving() as api:
        assert not key_works(api, app)
        assert [is_known(api, each) for each in (guest, user, session)] == [True, False, False]
        assert [api.read(each)["status"] for each in (ranked, attempt)] == ["expired"] * 2
        seeds = [ok(api.get(f"/v1/challenges/{each['id']}"))["seed"] for each in (opened, tomorrow)]
        assert list(map(bool, seeds)) == [True, False]
        assert [each["id"] for each in api.every(WEBHOOKS, OPERATOR)] == [webhook["id"]]
        api.play(casual, ["deal"])
    site.check()


def test_the_right_backup_after_a_wrong_one_revives_no_token_and_locks_nobody_out(site):
    with site.serving() as api:
        robbed = api.new_player()
        site.back_up(older := site.folder / "older.db")
        recovered = ok(api.post("/v1/players/me/token", headers=bearer(robbed)))
        site.back_up()
    site.lose()
    site.restore(older)
    site.restore()
    with site.serving() as api:
        assert [is_known(api, each) for each in (robbed, recovered)] == [False, True]


@pytest.mark.parametrize("release", releases.RELEASES)
@pytest.mark.sql
def test_a_backup_of_any_release_replaces_a_database_of_any(site, release):
    releases.restore(release, site.url)
    games = site.games()
    site.restore(releases.FOLDER / f"{release}.sqlite")
    assert site.games() == games
    assert key_hashes(site.url) == key_hashes(f"sqlite:///{site.saved()[0]}")
    site.check()


@pytest.mark.sql
def test_what_2_0_0_decided_after_its_backup_stands(site, time):
    time.instant = releases.answers("2.0.0")["now"]
    releases.restore("2.0.0", site.url)
    players = "SELECT id, name, external_id, erased, banned_by_app FROM players ORDER BY id"
    before = site.games(), sql(site.url, players), key_hashes(site.url)
    for _ in range(2):
        time.advance(1)
        assert "ended" not in site.restore(releases.FOLDER / "2.0.0.backup")
        assert (site.games(), sql(site.url, players), key_hashes(site.url)) == before
    site.check()


def test_an_earlier_releases_backups_in_any_order_lift_nothing(site):
    restrictions = "SELECT id FROM players WHERE erased OR banned_by_app ORDER BY id"
    site.restore(releases.FOLDER / "2.0.0.sqlite")
    before = sql(site.url, restrictions), key_hashes(site.url)
    for file in ("2.0.0.backup", "2.0.0.sqlite"):
        site.restore(releases.FOLDER / file)
        assert sql(site.url, restrictions) == before[0]
        assert set(key_hashes(site.url)) <= set(before[1])
    site.check()


def key_hashes(url):
    return sorted(sql(url, "SELECT key_hash FROM apps UNION SELECT token_hash FROM tokens"))


def changed_by(statement):
    def change(file):
        with closing(sqlite3.connect(file)) as driver:
            driver.executescript(statement)

    return change


def test_a_bad_backup_is_refused_before_anything_changes(site):
    with site.serving() as api:
        api.new_game(seed="42", moves=["deal", "undo"] * 100)
        site.back_up()
        api.new_game()
    games, whole, bad = site.games(), site.backup.read_bytes(), site.folder / "bad.db"
    for spoil, words in (
        (Path.unlink, "there is no database"),
        (lambda file: file.write_bytes(b""), "not a backup"),
        (lambda file: file.write_text("--\n-- PostgreSQL database dump\n"), "pg_dump"),
        (lambda file: file.write_bytes(gzip.compress(whole)), "compressed; unpack it"),
        (lambda file: file.write_bytes(whole[: len(whole) // 2]), "damaged|malformed"),
        (lambda file: file.write_bytes(whole[:-4096] + bytes(4096)), "damaged|malformed"),
        (changed_by("UPDATE history SET move = 'resign' WHERE version = 7"), "damaged"),
        (changed_by("DELETE FROM players"), "damaged"),
        (changed_by("DROP TABLE games"), "not a backup"),
        (changed_by("UPDATE alembic_version SET version_num = '9999'"), "newer release"),
    ):
        bad.write_bytes(whole)
        spoil(bad)
        assert re.search(words, site.refusal("restore", bad))
        assert (site.games(), site.saved()) == (games, [])


@pytest.mark.sql
@pytest.mark.ci
def test_it_is_refused_while_a_server_has_the_database(site, monkeypatch):
    monkeypatch.undo()
    with ServerProcess(site.url) as server, Api(server.url) as api:
        site.back_up()
        game = api.new_game()
        assert "stop it first" in site.refusal("restore", site.backup)
        assert site.saved() == []
        api.play(game, ["deal"])


@only_postgres
@pytest.mark.sql
def test_a_server_behind_a_pooler_is_found_and_an_idle_pooler_is_no_server(site, monkeypatch):
    monkeypatch.undo()
    with pgbouncer(site.url) as url:
        pooled = Site(url, site.folder)
        with pooled.serving():
            site.back_up()
            assert "stop it" in pooled.refusal("restore", site.backup)
        pooled.restore()


@only_postgres
@pytest.mark.sql
def test_it_does_not_wait_behind_a_reader(site):
    with site.serving() as api:
        game = api.new_game()
        site.back_up()
        with maintenance.opened(parse_database_url(site.url)) as reader:
            reader.exec_driver_sql("SELECT * FROM history")
            assert "stop it first" in site.refusal("restore", site.backup)
            api.play(game, ["deal"])


@only_postgres
@pytest.mark.sql
def test_a_reader_that_began_before_the_commit_sees_the_whole_old_database(site, monkeypatch):
    with site.serving() as api:
        api.new_game()
        site.back_up()
        api.new_game()
    old, during, delete_rows = site.games(), site.folder / "during.db", replacing.delete_rows
    waiting = "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'relation' AND datname = :name"
    with ThreadPoolExecutor() as pool:

        def back_up_meanwhile(connection):
            pool.submit(site.back_up, during)
            wait_for(lambda: sql(site.url, waiting, name=site.file.name))
            delete_rows(connection)

        monkeypatch.setattr(replacing, "delete_rows", back_up_meanwhile)
        site.restore()
    assert Site(f"sqlite:///{during}", site.folder).games() == old != site.games()


@only_sqlite
@pytest.mark.parametrize("is_damaged", [False, True])
def test_the_file_keeps_its_owner_and_mode(site, is_damaged):
    with site.serving():
        site.back_up()
    if is_damaged:
        site.lose("damaged")
    owner = (4321, 4322) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown(site.file, *owner)
    site.file.chmod(0o660)
    site.restore()
    after = site.file.stat()
    assert (after.st_uid, after.st_gid, after.st_mode & 0o777) == (*owner, 0o660)


@only_sqlite
@pytest.mark.release
@pytest.mark.parametrize("command", ["backup", "restore"])
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_command_leaves_no_draft_for_long(site, command, number):
    with site.serving():
        site.back_up()
    stopping = (
        "import os; from rouge_forty import cli; "
        f"cli.backups.find_faults = lambda _: os.kill(os.getpid(), {number:d}); cli.main()"
    )
    file = site.backup if command == "restore" else "new.db"
    program = (sys.executable, "-c", stopping)
    stopped = run_command(command, file, database_url=site.url, cwd=site.folder, command=program)
    assert stopped.returncode == {signal.SIGTERM: 128 + number, signal.SIGKILL: -number}[number]

    def drafts():
        return [each for folder in (site.folder, site.file.parent) for each in folder.glob(".*")]

    assert len(drafts()) == (number == signal.SIGKILL)
    site.run("backup", "next.db")
    assert drafts() == []


@only_sqlite
@pytest.mark.release
def test_the_log_that_a_killed_server_left_is_saved_and_undoes_nothing(site):
    with ServerProcess(site.url) as server, Api(server.url) as api:
        site.back_up()
        game = api.new_game()
        server.process.kill()
    assert Path(f"{site.file}-wal").stat().st_size
    site.restore()
    assert site.games() == []
    assert sql(f"sqlite:///{site.saved()[0]}", "SELECT id FROM games") == [(game["id"],)]


@pytest.mark.release
def test_a_kill_at_any_step_leaves_the_old_database_or_the_restored_one(site, backend):
    """On SQLite the steps are the system's writes to its files, and on Postgres the statements."""
    if not shutil.which("strace"):
        pytest.skip("install strace to kill a restore in mid-write")
    with site.serving() as api:
        api.new_game(seed="42", moves=["deal", "undo"] * 300)
        site.back_up()
        restored = site.games()
        api.new_game()
    old, found = site.games(), []
    call = "pwrite64" if backend == "sqlite" else "sendto"
    paths = ["-P", site.file, "-P", f"{site.file}-wal"] if backend == "sqlite" else []
    tracing = ("strace", "-o", site.folder / "calls", "-e", f"trace={call}", *paths)
    quickly = "import rouge_forty.store.engine.replacing as r; r._WATCHING_SECONDS = 0"
    command = (sys.executable, "-c", f"{quickly}; from rouge_forty.cli import main; main()")
    site.back_up(undo := site.folder / "undo.db")
    succeeds(
        "restore", site.backup, database_url=site.url, cwd=site.folder, command=(*tracing, *command)
    )
    calls = (site.folder / "calls").read_text().count(f"{call}(")
    for number in (calls // 3, calls * 2 // 3, calls - 12, calls - 3, calls):
        if site.games() != old:
            site.restore(undo)
        killing = (*tracing, "-e", f"inject={call}:signal=KILL:when={number}", *command)
        outcome = run_command(
            "restore", site.backup, database_url=site.url, cwd=site.folder, command=killing
        )
        assert site.games() in (old, restored)
        site.check()
        found.append(outcome.returncode)
    assert found.count(-signal.SIGKILL) >= 3
