from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic import command

from rouge_forty.errors import CannotRun
from rouge_forty.rules import deal
from rouge_forty.settings import parse_database_url
from rouge_forty.store.engine import maintenance
from rouge_forty.store.engine.migrations import alembic_config, begin_migrating, migrate
from rouge_forty.store.positions import encode_position
from tests.support.client import at_once
from tests.support.databases import sql

pytestmark = pytest.mark.sql


def test_the_migrations_build_the_schema_that_the_code_expects(database_url, monkeypatch, capsys):
    migrate(parse_database_url(database_url))
    monkeypatch.setenv("ROUGE_FORTY_DATABASE_URL", database_url)
    config = alembic_config()
    config.print_stdout = print
    command.check(config)
    assert "No new upgrade operations" in capsys.readouterr().out


def test_several_migrations_at_once_take_turns(database_url):
    at_once(*[lambda: migrate(parse_database_url(database_url))] * 4)
    assert len(sql(database_url, "SELECT * FROM alembic_version")) == 1


@pytest.mark.parametrize("revisions", [["ae1027a6acf"], ["0002"], ["0099"], ["left", "right"]])
def test_another_applications_database_is_named_and_left_alone(database_url, revisions):
    sql(database_url, "CREATE TABLE alembic_version (version_num TEXT)")
    sql(database_url, "CREATE TABLE games (title TEXT)")
    for revision in revisions:
        sql(database_url, "INSERT INTO alembic_version VALUES (:revision)", revision=revision)
    with pytest.raises(CannotRun, match="another application's alembic_version table"):
        migrate(parse_database_url(database_url))
    assert sql(database_url, "SELECT * FROM alembic_version") == [(each,) for each in revisions]


def test_a_start_with_nothing_to_migrate_waits_for_nobody(database_url):
    url = parse_database_url(database_url)
    migrate(url)
    with ThreadPoolExecutor() as pool, maintenance.opened(url, writes=True) as frozen:
        begin_migrating(frozen)
        pool.submit(migrate, url).result(timeout=50)
        assert frozen.exec_driver_sql("SELECT 1").scalar() == 1


def test_the_stored_form_of_a_position_never_changes():
    assert encode_position(deal(seed="42").play("t6-a1")) == (
        "KdcSHDrWYXyTzfImVhTbzeCgXQjiwsrPmxKaQhpDSJPZyuFvtoUYIEFJMeHEWoua:/:A/:/:/:"
        "/:/:/:/:/kOR:G/BdL:R/tbN:w/Bnq:G/iVn:x/gU:v/psL:Z/Nkl:j/Mqf:c/ClA:O"
    )
