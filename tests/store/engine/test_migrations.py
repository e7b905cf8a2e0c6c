from alembic import command

from rouge_forty.rules import deal
from rouge_forty.settings import parse_database_url
from rouge_forty.store.engine.migrations import alembic_config, migrate
from rouge_forty.store.positions import encode_position
from tests.support.client import at_once
from tests.support.databases import sql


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


def test_the_stored_form_of_a_position_never_changes():
    assert encode_position(deal(seed="42").play("t6-a1")) == (
        "KdcSHDrWYXyTzfImVhTbzeCgXQjiwsrPmxKaQhpDSJPZyuFvtoUYIEFJMeHEWoua:/:A/:/:/:"
        "/:/:/:/:/kOR:G/BdL:R/tbN:w/Bnq:G/iVn:x/gU:v/psL:Z/Nkl:j/Mqf:c/ClA:O"
    )
