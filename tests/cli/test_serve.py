"""`rouge-forty serve` as a real process."""

import re
import shutil
import socket
from datetime import UTC, datetime
from pathlib import Path

import pytest

from rouge_forty.settings import parse_database_url
from rouge_forty.store.engine.migrations import migrate
from tests.support.client import ADMIN_TOKEN, OPERATOR, Api, at_once
from tests.support.commands import complaint, succeeds
from tests.support.databases import sql
from tests.support.servers import COMMAND, ServerProcess, run_command, wait_for


@pytest.mark.release
def test_a_game_survives_a_restart_in_another_time_zone(database_url):
    before = datetime.now(UTC)
    with ServerProcess(database_url, env={"TZ": "Asia/Tokyo"}) as server, Api(server.url) as api:
        game = api.new_game(seed="42")
        api.play(game, ["t8-t5"])
        stood = api.read(game)
    assert before <= datetime.fromisoformat(stood["created_at"]) <= datetime.now(UTC)
    with ServerProcess(database_url, env={"TZ": "America/Lima"}) as server, Api(server.url) as api:
        assert api.read(game) == stood
        assert api.play(game, ["undo"])["piles"] == game["piles"]
        assert game["token"] not in server.log


@pytest.mark.release
def test_processes_on_one_database_lose_no_move(database_url):
    one, two = ServerProcess(database_url, workers=2), ServerProcess(database_url)
    with one, two, Api(one.url) as first, Api(two.url) as second:
        games = [first.new_game() for _ in range(4)]

        def player(api, order):
            return lambda: [api.play(game, ["deal", "undo"]) for game in order * 5]

        at_once(*[player(first, games), player(second, games[::-1])] * 6)
        assert [second.read(game)["version"] for game in games] == [120] * 4


def test_a_taken_port_is_one_line_and_makes_no_database(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = complaint(run_command("serve", "--port", port, cwd=tmp_path, command=COMMAND))
    assert f"127.0.0.1:{port}: Address already in use" in line
    assert list(tmp_path.iterdir()) == []


def test_an_unreachable_postgres_is_one_line_without_the_password():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"postgres://ann:hunter2@127.0.0.1:{closed.getsockname()[1]}/cards?password=hunter2"
        line = complaint(run_command("serve", "--port", 0, database_url=url))
    assert "cannot open the database postgresql://ann:***@127.0.0.1" in line
    assert "hunter2" not in line


@pytest.mark.parametrize("name", ["missing/cards.db", "notes.txt"])
def test_an_unusable_sqlite_file_is_one_line(tmp_path, name):
    (tmp_path / "notes.txt").write_text("not a database, but somebody's notes")
    line = complaint(run_command("serve", "--port", 0, database_url=f"sqlite:///{tmp_path / name}"))
    assert f"cannot open the database {tmp_path / name}" in line


@pytest.mark.release
@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("database_url", "mysql://ann:hunter2@localhost/cards"),
        ("database_url", "hunter2"),
        ("database_url", "sqlite://"),
        ("cors_origins", "example.com"),
        ("read_connections", "many"),
        ("rate_limit", "fast"),
        ("rate_limit", "0/minute"),
        ("trusted_proxies", "*"),
        ("log_level", "loud"),
    ],
)
def test_a_bad_setting_is_one_line_that_names_it(tmp_path, setting, value):
    line = complaint(
        run_command("serve", "--port", 0, cwd=tmp_path, command=COMMAND, **{setting: value})
    )
    assert f"ROUGE_FORTY_{setting.upper()}: " in line
    assert "hunter2" not in line


@pytest.mark.release
def test_a_remark_after_a_setting_is_no_part_of_it(tmp_path):
    with ServerProcess(f"sqlite:///{tmp_path}/cards.db # the games"):
        assert (tmp_path / "cards.db").is_file()


def test_a_database_from_a_newer_release_is_left_alone(database_url):
    migrate(parse_database_url(database_url))
    sql(database_url, "UPDATE alembic_version SET version_num = '9999'")
    line = complaint(run_command("serve", "--port", 0, database_url=database_url))
    assert "from a newer release (schema 9999)" in line
    assert sql(database_url, "SELECT version_num FROM alembic_version") == [("9999",)]


@pytest.mark.release
def test_the_log_gives_the_files_whole_path_and_says_when_it_is_new(tmp_path):
    with ServerProcess("sqlite:///cards.db") as server:
        assert re.search(r"from the new, empty database /.+/cards\.db\n", server.log)
    succeeds("migrate", database_url=(url := f"sqlite:///{tmp_path}/cards.db"))
    with ServerProcess(url) as server:
        assert f"from {tmp_path}/cards.db\n" in server.log


@pytest.mark.release
def test_no_reply_fails_once_the_workers_folder_of_metrics_is_gone(tmp_path):
    url = f"sqlite:///{tmp_path}/cards.db"
    with ServerProcess(url, workers=2, admin_token=ADMIN_TOKEN) as server:
        worker, _ = wait_for(lambda: len(found := server.workers()) == 2 and found)
        shutil.rmtree(folder := Path(worker.environ()["PROMETHEUS_MULTIPROC_DIR"]))
        for _ in range(20):
            with Api(server.url) as api:
                api.new_game()
                assert api.get("/metrics", headers=OPERATOR).status_code == 200
        worker.kill()
        wait_for(lambda: list(folder.glob("gauge*")))
