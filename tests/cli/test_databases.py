"""`backup`, `copy-db`, `check` and `migrate`."""

import os
import re
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from rouge_forty.settings import parse_database_url
from rouge_forty.store.engine import drafts
from rouge_forty.store.engine.migrations import migrate
from rouge_forty.store.tables import metadata
from tests.support.client import Api, bearer, ok
from tests.support.commands import complaint, succeeds
from tests.support.crowd import Crowd
from tests.support.databases import empty_database, sql
from tests.support.releases import RELEASES, restore
from tests.support.servers import COMMAND, ServerProcess, run_command, serve_on_thread


@pytest.fixture
def filled_sqlite(tmp_path):
    """A database with games of every mode."""
    url = f"sqlite:///{tmp_path}/source.db"
    restore(RELEASES[-1], url)
    succeeds("migrate", database_url=url)
    return url


def rows(url):
    return {
        table.name: sorted(sql(url, f"SELECT {', '.join(table.c.keys())} FROM {table.name}"))
        for table in metadata.sorted_tables
    }


@pytest.mark.ci
def test_a_backup_taken_under_load_is_whole_and_private(tmp_path):
    copy = tmp_path / "it's a copy.db"
    with empty_database("sqlite") as url, ServerProcess(url) as server, Crowd(server.url) as crowd:
        crowd.wait_for_moves(200)
        before = {game: len(moves) for game, moves in list(crowd.acknowledged.items())}
        assert str(copy) in succeeds("backup", copy, database_url=url).stdout
        assert crowd.refusals == 0
    assert list(tmp_path.iterdir()) == [copy]
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    versions = dict(sql(f"sqlite:///{copy}", "SELECT id, version FROM games"))
    assert all(versions[game] >= count for game, count in before.items())
    succeeds("check", database_url=f"sqlite:///{copy}")


def test_a_backup_that_cannot_be_made_changes_nothing(filled_sqlite, tmp_path):
    taken = tmp_path / "taken.db"
    taken.write_text("precious")
    (empty := tmp_path / "empty.db").touch()
    with closing(sqlite3.connect(foreign := tmp_path / "foreign.db")) as driver:
        driver.execute("CREATE TABLE games (id)")
    before = sorted(tmp_path.iterdir())
    for database_url, target, words in (
        (filled_sqlite, taken, "exists already"),
        (filled_sqlite, tmp_path / "no" / "such.db", "No such file or directory"),
        (f"sqlite:///{tmp_path}/typo.db", tmp_path / "new.db", "there is no database"),
        (f"sqlite:///{taken}", tmp_path / "new.db", "not a database"),
        *((f"sqlite:///{each}", "new.db", "empty, or is not") for each in (empty, foreign)),
        *((filled_sqlite, each, "not a file's name") for each in ("-", "new/", "new/.", "", "..")),
    ):
        outcome = run_command("backup", target, database_url=database_url, cwd=tmp_path)
        assert words in complaint(outcome)
    assert (sorted(tmp_path.iterdir()), taken.read_text()) == (before, "precious")


@pytest.mark.parametrize("release", [RELEASES[0], "today's"])
def test_a_backup_that_restore_would_refuse_fails_and_is_kept(filled_sqlite, tmp_path, release):
    if release in RELEASES:
        restore(release, filled_sqlite)
    succeeds("backup", "whole.db", database_url=filled_sqlite, cwd=tmp_path)
    sql(filled_sqlite, "UPDATE history SET move_count = 9 WHERE version = 1")
    failed = run_command("backup", "night.db", database_url=filled_sqlite, cwd=tmp_path)
    [kept] = tmp_path.glob("night*")
    assert (failed.returncode, kept.name.startswith("night-damaged-")) == (2, True)
    assert re.search(f"night.db is damaged; g_.* kept as {kept.name}$", failed.stderr)


def test_a_folder_of_drafts_is_removed_only_once_it_is_abandoned(tmp_path):
    (abandoned := tmp_path / ".rouge-forty-abcd_123").mkdir()
    (abandoned / "draft.db").touch()
    (others := tmp_path / ".rouge-forty-notes").mkdir()
    with drafts.new_file(tmp_path / "new.db") as draft:
        drafts.remove_abandoned(tmp_path)
        assert set(tmp_path.iterdir()) == {draft.parent, others}


@pytest.mark.sql
def test_a_copy_has_every_row_and_play_goes_on_in_it(filled_sqlite, database_url):
    with serve_on_thread(filled_sqlite) as url, Api(url) as api:
        long = api.new_game(seed="42", moves=["deal", "undo"] * 2100)
    done = succeeds("copy-db", filled_sqlite.removeprefix("sqlite:///"), database_url)
    expected = rows(filled_sqlite)
    assert rows(database_url) == expected
    assert all(expected[table] for table in ("games", "history", "players", "tokens", "results"))
    assert f"history ({len(expected['history']):,})" in done.stderr
    assert f"copied {sum(map(len, expected.values())):,} rows" in done.stdout
    with serve_on_thread(database_url) as url, Api(url) as api:
        api.play(long, ["deal", "resign"], version=4200)
        feed = api.every("/v1/results", mode="imported")
        assert feed[-1]["game_id"] == long["id"]
        assert ok(api.get("/v1/players/me", headers=bearer(long)))["id"] == long["player"]["id"]

    kept = rows(database_url)
    assert "already" in complaint(run_command("copy-db", filled_sqlite, database_url))
    assert rows(database_url) == kept


@pytest.mark.sql
def test_a_copy_that_fails_part_way_leaves_the_target_empty(filled_sqlite, database_url):
    succeeds("migrate", database_url=database_url)
    sql(database_url, "CREATE UNIQUE INDEX sabotage ON history (version)")
    failed = run_command("copy-db", filled_sqlite, database_url)
    assert failed.returncode == 2
    assert "cannot copy into the database" in failed.stderr.splitlines()[-1]
    assert not any(rows(database_url).values())


def test_a_mistyped_name_makes_no_file_and_shows_no_password(filled_sqlite, tmp_path):
    before = sorted(tmp_path.iterdir())
    for arguments, words in (
        (["typo.db", "new.db"], "there is no database typo.db"),
        ([filled_sqlite, "postgresql:/ann:hunter2@127.0.0.1/cards"], "TARGET: not a database URL"),
        ([filled_sqlite, "dbname=cards pasword=hunter2"], "TARGET: not a database URL"),
        ([filled_sqlite, filled_sqlite], "already"),
    ):
        line = complaint(run_command("copy-db", *arguments, cwd=tmp_path))
        assert words in line
        assert "hunter2" not in line
    assert "there is no database" in complaint(run_command("check", cwd=tmp_path))
    assert sorted(tmp_path.iterdir()) == before


@pytest.mark.release
@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_a_backup_is_read_where_nothing_can_be_written_and_is_never_changed(filled_sqlite, journal):
    file = Path(parse_database_url(filled_sqlite).database)
    with closing(sqlite3.connect(file)) as driver:
        driver.execute(f"PRAGMA journal_mode = {journal}")
    before, folder = file.read_bytes(), file.parent
    # Root could write anyway, so it gives up that right.
    command = (
        ("setpriv", "--bounding-set=-dac_override", *COMMAND) if os.geteuid() == 0 else COMMAND
    )
    for file_mode, folder_mode in ((0o400, 0o500), (0o400, 0o700), (0o600, 0o700)):
        file.chmod(file_mode)
        folder.chmod(folder_mode)
        with empty_database("sqlite") as target:
            for arguments in (["check"], ["copy-db", filled_sqlite, target]):
                succeeds(*arguments, database_url=filled_sqlite, command=command)
        assert (list(folder.iterdir()), file.read_bytes()) == ([file], before)


def test_check_upgrades_nothing():
    with empty_database("sqlite") as url:
        migrate(parse_database_url(url), "0001")
        assert "run rouge-forty migrate" in complaint(run_command("check", database_url=url))
        succeeds("migrate", database_url=url)
        assert succeeds("check", database_url=url).stdout == "checked 0 games: 0 wrong\n"


DAMAGE = {
    "UPDATE history SET move = 't1-t1' WHERE game_id = :id AND version = 2": "2 is not legal",
    "UPDATE history SET move_count = 9 WHERE game_id = :id AND version = 1": "wrong at version 1",
    "UPDATE games SET seed = '43' WHERE id = :id": "wrong at version 0",
    "DELETE FROM history WHERE game_id = :id AND version = 1": "wrong at version 1",
    "DELETE FROM history WHERE game_id = :id AND version = 3": "its position",
    "DELETE FROM history WHERE game_id = :id": "no history",
    "UPDATE games SET position = REPLACE(position, 'A', 'B') WHERE id = :id": "its position",
    "UPDATE games SET position = '?' WHERE id = :id": "cannot be read",
    "UPDATE games SET variant = 'snap' WHERE id = :id": "cannot be read",
    "UPDATE games SET finished_at = NULL WHERE id = :id": "finishing time",
    "UPDATE results SET score = 104 WHERE game_id = :id": "its result",
    "DELETE FROM results WHERE game_id = :id": "its result",
}


def test_check_finds_each_kind_of_damage_and_nothing_else(own_api, database_url):
    games = [own_api.new_game(seed="42") for _ in range(len(DAMAGE) + 220)]
    for game in games[: len(DAMAGE) + 1]:
        own_api.play(game, ["deal", "deal", "resign"])
    for game, statement in zip(games, DAMAGE, strict=False):
        sql(database_url, statement, id=game["id"])
    checked = run_command("check", database_url=database_url)
    *lines, summary = checked.stdout.splitlines()
    assert (checked.returncode, summary) == (1, f"checked {len(games)} games: {len(DAMAGE)} wrong")
    faults = dict(line.split(": ") for line in lines)
    for game, words in zip(games, DAMAGE.values(), strict=False):
        assert words in faults[game["id"]]
