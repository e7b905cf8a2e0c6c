"""`restore`, on both databases."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from rouge_forty.cli.databases import find_faults
from rouge_forty.cli.restore import restore
from rouge_forty.errors import CannotRun
from rouge_forty.settings import parse_database_url
from rouge_forty.store.engine import replacing
from rouge_forty.store.engine.backup import back_up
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
from tests.support.client import ADMIN_TOKEN, OPERATOR, Api, bearer, ok, refused
from tests.support.commands import no_progress, succeeds
from tests.support.daemons import pgbouncer
from tests.support.databases import sql
from tests.support.receiver import WEBHOOKS, Receiver, add_webhook, wait_until_delivered
from tests.support.servers import ServerProcess, run_command, serve_on_thread, wait_for

only_sqlite = pytest.mark.parametrize("backend", ["sqlite"], indirect=True)
only_postgres = pytest.mark.parametrize("backend", ["postgres"], indirect=True)


class Site:
    """A database, and an operator who works in a folder of their own."""

    def __init__(self, url, folder):
        self.url, self.folder, self.backup = url, folder, folder / "backup.db"
        self.file = Path(parse_database_url(url).database)

    @contextmanager
    def serving(self):
        with serve_on_thread(self.url, admin_token=ADMIN_TOKEN) as url, Api(url) as api:
            yield api

    def back_up(self, file=None):
        back_up(parse_database_url(self.url), file or self.backup, no_progress)

    def saved(self):
        return sorted((self.folder / self.file).parent.glob("*-before-restore-*Z.db"))

    def games(self):
        return sorted(sql(self.url, "SELECT id, version FROM games"))

    def check(self):
        assert find_faults(parse_database_url(self.url))[1:] == ([], [])


@pytest.fixture
def site(database_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ROUGE_FORTY_DATABASE_URL", database_url)
    monkeypatch.setattr(replacing, "_WATCHING_SECONDS", 0)
    return Site(database_url, tmp_path)


def key_works(api, app):
    return api.get("/v1/app/players", headers=bearer(app)).status_code == 200


def test_the_commands_take_it_back_and_save_what_they_replace(site):
    with site.serving() as api:
        game = api.new_game(seed="42", moves=["deal"])
        succeeds("backup", site.backup, database_url=site.url)
        api.play(game, ["deal"])
        api.new_game()
    before, backup = site.games(), site.backup.read_bytes()
    said = succeeds("restore", site.backup, database_url=site.url).stdout
    [saved] = site.saved()
    assert site.games() == [(game["id"], 1)]
    assert str(saved) in said
    assert "restored 1 games" in said
    assert (saved.stat().st_mode & 0o777, site.backup.read_bytes()) == (0o600, backup)
    restore(saved)
    assert site.games() == before


def pg_dump(site):
    subprocess.run(["pg_dump", "--clean", "-f", site.backup, plain(site.url)], check=True)


def psql(site):
    subprocess.run(["psql", "-q", "-1", "-f", site.backup, plain(site.url)], check=True)


def plain(url):
    return url.replace("+psycopg", "")


@pytest.mark.parametrize("way", ["restore", "the database's own"])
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
            restore(site.backup)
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
    restore(site.backup)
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
    restore(site.backup)
    with site.serving() as api:
        wait_for(lambda: ok(api.get(f"/v1/tournaments/{tournament['id']}"))["final"])
        assert shown(api) == before
        again = api.post("/v1/games", json={"challenge_id": still_open["id"]}, headers=bearer(cy))
        assert (ok(again)["id"], ok(again)["status"]) == (scouted["id"], "resigned")
        api.new_game(ann, challenge_id=still_open["id"])
    site.check()


def lose(site, how):
    if site.url.startswith("postgres"):
        sql(site.url, "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    elif how == "damaged":
        with site.file.open("r+b") as file:
            file.seek(8192)
            file.write(b"\xff" * 40_000)
        Path(f"{site.file}-wal").write_bytes(b"left over")
    else:
        site.file.unlink()
    if how == "begun anew":
        with site.serving() as api:
            api.new_game()


@pytest.mark.parametrize("how", ["gone", "damaged", "begun anew", "older"])
def test_what_nothing_vouches_for_is_ended(site, how, capsys):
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
    lose(site, how)
    if how == "older":
        succeeds("copy-db", older, site.url)
    restore(site.backup)
    assert "POST /v1/admin/apps/{id}/key" in capsys.readouterr().out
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
    lose(site, "gone")
    restore(older)
    restore(site.backup)
    with site.serving() as api:
        assert [is_known(api, each) for each in (robbed, recovered)] == [False, True]


@pytest.mark.parametrize("release", releases.RELEASES)
def test_a_backup_of_any_release_replaces_a_database_of_any(site, release):
    releases.restore(release, site.url)
    games = site.games()
    restore(releases.FOLDER / f"{release}.sqlite")
    assert site.games() == games
    assert key_hashes(site.url) == key_hashes(f"sqlite:///{site.saved()[0]}")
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
        (lambda file: file.write_text("-- PostgreSQL database dump\n" * 50), "not a database"),
        (lambda file: file.write_bytes(whole[: len(whole) // 2]), "damaged|malformed"),
        (lambda file: file.write_bytes(whole[:-4096] + bytes(4096)), "damaged|malformed"),
        (changed_by("UPDATE history SET move = 'resign' WHERE version = 7"), "damaged"),
        (changed_by("DELETE FROM players"), "damaged"),
        (changed_by("DROP TABLE games"), "not a backup"),
        (changed_by("UPDATE alembic_version SET version_num = '9999'"), "newer release"),
    ):
        bad.write_bytes(whole)
        spoil(bad)
        with pytest.raises(CannotRun, match=words):
            restore(bad)
        assert (site.games(), site.saved()) == (games, [])


def test_it_is_refused_while_a_server_has_the_database(site):
    with ServerProcess(site.url) as server, Api(server.url) as api:
        site.back_up()
        game = api.new_game()
        outcome = run_command("restore", site.backup, database_url=site.url)
        assert (outcome.returncode, site.saved()) == (2, [])
        assert "stop it first" in outcome.stderr.splitlines()[-1]
        api.play(game, ["deal"])


@only_postgres
def test_a_server_behind_a_pooler_is_found_and_an_idle_pooler_is_no_server(site):
    with pgbouncer(site.url) as pooled:
        with serve_on_thread(pooled):
            site.back_up()
            assert "stop it" in run_command("restore", site.backup, database_url=pooled).stderr
        succeeds("restore", site.backup, database_url=pooled)


@only_sqlite
def test_the_log_that_a_killed_server_left_is_saved_and_undoes_nothing(site):
    with ServerProcess(site.url) as server, Api(server.url) as api:
        site.back_up()
        game = api.new_game()
        server.process.kill()
    assert Path(f"{site.file}-wal").stat().st_size
    restore(site.backup)
    assert site.games() == []
    assert sql(f"sqlite:///{site.saved()[0]}", "SELECT id FROM games") == [(game["id"],)]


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
    succeeds("restore", site.backup, database_url=site.url, command=(*tracing, *command))
    calls = (site.folder / "calls").read_text().count(f"{call}(")
    for number in (calls // 3, calls * 2 // 3, calls - 12, calls - 3, calls):
        if site.games() != old:
            restore(undo)
        killing = (*tracing, "-e", f"inject={call}:signal=KILL:when={number}", *command)
        outcome = run_command("restore", site.backup, database_url=site.url, command=killing)
        assert site.games() in (old, restored)
        site.check()
        found.append(outcome.returncode)
    assert found.count(-signal.SIGKILL) >= 3
