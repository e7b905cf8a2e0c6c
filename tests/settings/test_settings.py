"""Settings, as people and their env files write them."""

import os
import shlex
import subprocess
from pathlib import Path

import pytest
from sqlalchemy.dialects.postgresql.psycopg import dialect

from rouge_forty import settings
from rouge_forty.errors import CannotRun
from rouge_forty.settings import (
    PREFIX,
    load_settings,
    notation,
    parse_database_url,
    parse_rate_limit,
)
from rouge_forty.store.engine.connections import describe


@pytest.fixture(autouse=True)
def load(monkeypatch, tmp_path):
    """Loads the settings from an environment that has only the given ones."""
    monkeypatch.chdir(tmp_path)
    for variable in [each for each in os.environ if each.startswith((PREFIX, "DATABASE_URL"))]:
        monkeypatch.delenv(variable)

    def load(**settings):
        for name, text in settings.items():
            monkeypatch.setenv(PREFIX + name.upper(), text)
        return load_settings()

    return load


TWO_ORIGINS = ("https://a.example", "http://b.example:8080")


@pytest.mark.parametrize(
    ("name", "text", "meant"),
    [
        ("database_url", "sqlite:///x.db # note", "sqlite:///x.db"),
        ("database_url", '"sqlite:///my cards.db"\t# is it? "yes"', "sqlite:///my cards.db"),
        ("database_url", "sqlite:///deck#2.db", "sqlite:///deck#2.db"),
        ("database_url", "'postgres://h/db'\r", "postgres://h/db"),
        ("database_url", "postgres://u:a%20#b@h/db # note", "postgres://u:a%20#b@h/db"),
        ("database_url", "postgres://h:5432/db # ask ann@h", "postgres://h:5432/db"),
        ("database_url", '""', "sqlite:///rouge-forty.db"),
        ("database_url", r'"sqlite:///C:\data\new.db"', r"sqlite:///C:\data\new.db"),
        ("database_url", r"'sqlite:///\\host\a.db' # note", r"sqlite:///\\host\a.db"),
        ("database_url", '"sqlite:///my #1 # 2.db"# note', "sqlite:///my #1 # 2.db"),
        ("database_url", "sqlite:///ann's.db # it's hers", "sqlite:///ann's.db"),
        ("database_url", "password='ab #cd' host=h", "password='ab #cd' host=h"),
        ("database_url", r"password = 'a\' # b' # it's new", r"password = 'a\' # b'"),
        ("database_url", "\"password='a # b'\" # note", "password='a # b'"),
        ("database_url", "\ufeff# ours\r\n#2\r\nsqlite:///x.db\r\n\r\n", "sqlite:///x.db"),
        ("database_url", "host=h # ours\rdbname=db", "host=h\ndbname=db"),
        ("cors_origins", "https://a.example, # one\n# none\nhttp://b.example:8080", TWO_ORIGINS),
        ("max_streams", "10 #note", 10),
        ("trusted_proxies", "auto", ("127.0.0.1/32", "::1/128")),
        ("cors_origins", "https://a.example:443, http://b.example:8080/", TWO_ORIGINS),
        ("cors_origins", '["https://a.example", "http://b.example:8080"]', TWO_ORIGINS),
        ("cors_origins", '"https://a.example","http://b.example:8080"', TWO_ORIGINS),
        ("cors_origins", "'HTTPS://A.example;http://b.example:8080'", TWO_ORIGINS),
        ("cors_origins", "http://a.example:80 http://a:443", ("http://a.example", "http://a:443")),
        ("cors_origins", "https://Straße.example:443", ("https://xn--strae-oqa.example",)),
        ("cors_origins", "http://[::1]:80, http://my_host", ("http://[::1]", "http://my_host")),
        ("cors_origins", '"*"', ("*",)),
        ("cors_origins", "[]", ()),
        ("trusted_proxies", '["127.0.0.1", "10.1.2.3/8"]', ("127.0.0.1/32", "10.0.0.0/8")),
        ("trusted_proxies", "[::1], fd00::/8 # the proxy", ("::1/128", "fd00::/8")),
        ("root_path", "cards/", "/cards"),
        ("root_path", '"/games/cards"', "/games/cards"),
        ("root_path", "/", ""),
        ("keep_alive_seconds", "620", 620),
        ("keep_alive_seconds", "", 75),
        ("max_streams", "10000", 10_000),
        ("max_streams", "'0' # none", 0),
        ("max_streams", " # as usual", 2000),
        ("warm_up", '"False"', False),
        ("log_level", "DEBUG", "debug"),
    ],
)
def test_a_value_is_read_as_meant(load, name, text, meant):
    assert getattr(load(**{name: text}), name) == meant


@pytest.mark.parametrize(
    ("text", "amount", "seconds"),
    [
        ("600/minute", 600, 60),
        ("100/min", 100, 60),
        ("100 per Minute", 100, 60),
        ("10/s", 10, 1),
        ("50/5 minutes", 50, 300),
        ("9/month", 9, 30 * 86_400),
    ],
)
def test_a_rate(load, text, amount, seconds):
    assert parse_rate_limit(load(rate_limit=text).rate_limit) == (amount, seconds)


@pytest.mark.parametrize("text", ["off", "OFF", "false", '"off"'])
def test_no_rate(load, text):
    assert parse_rate_limit(load(rate_limit=text).rate_limit) is None


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("rate_limit", "100"),
        ("rate_limit", "100/ms"),
        ("rate_limit", "10/second, 100/minute"),
        ("root_path", "https://example.com/cards"),
        ("root_path", "/a/../b"),
        ("keep_alive_seconds", "2m"),
        ("max_streams", "2,000"),
        ("rate_limit", "10r/s"),
        ("database_url", "postgres://ann:x@hunter2@a/cards"),
        ("database_url", "postgres://ann:1/hunter2@a/cards"),
        ("cors_origins", "https://*.example.com"),
        ("admin_token", "hunter2 and a few words more"),
        ("admin_token", "hunter2"),
        ("metrics_token", "hunter2 and more"),
        ("storage_limit", "1000"),
        ("database_url", "postgres://ann:hunter2/x@h1:1,h2:2/db"),
        ("database_url", "host=a,b,c port=1,2 password=hunter2"),
        ("database_url", "host=a hunter2"),
        ("database_url", "sqlite://cards.db"),
        ("database_url", "sqlite:///my #1 deck.db"),
        ("database_url", "postgres://ann:12 #hunter2@a/cards"),
        ("database_url", r"host=a password=ab\ #hunter2"),
        ("database_url", "sqlite:///a.db\nour database"),
        ("database_url", '"sqlite:///a.db'),
    ],
)
def test_a_doubtful_value_is_refused_by_name(load, name, text):
    with pytest.raises(CannotRun, match=f"^{PREFIX}{name.upper()}: ") as refusal:
        load(**{name: text})
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "token"),
    [
        ("abc # note", "abc"),
        ('"abc" # note', "abc"),
        ("abc\r", "abc"),
        ("#a#b", "#a#b"),
        ('"abc"', "abc"),
    ],
)
def test_a_token_loses_its_quotes_and_remark(load, text, token):
    assert load(metrics_token=text).metrics_token.get_secret_value() == token


@pytest.mark.parametrize("text", ['""', "''", " # none yet"])
def test_empty_quotes_are_no_token(load, text):
    assert load(admin_token=text).admin_token is None


@pytest.mark.parametrize("name", ["RATELIMIT", "DB_URL", "DATABASE_URL_FILE", "PORT", "XYZZY"])
def test_a_variable_that_is_no_setting_stops_the_start(load, name):
    with pytest.raises(CannotRun, match=f"^{PREFIX}{name}: there is no such setting") as refusal:
        load(**{name: "hunter2"})
    assert "RATE_LIMIT" in str(refusal.value)
    assert "hunter2" not in str(refusal.value)


def test_a_short_token_is_refused_with_a_command_that_makes_a_good_one(load):
    with pytest.raises(CannotRun, match="20 characters") as refusal:
        load(admin_token="x" * 19)
    command = str(refusal.value).partition("make one with ")[2]
    made = subprocess.check_output(shlex.split(command), text=True)
    assert load(admin_token=made).admin_token.get_secret_value() == made.strip()
    assert load(admin_token="x" * 20).admin_token


def test_secrets_come_from_files_unless_a_variable_is_set(load, monkeypatch, tmp_path):
    monkeypatch.setattr(settings, "SECRETS_FOLDER", tmp_path)
    (tmp_path / "rouge_forty_database_url").write_text("postgresql://ann:hunter2@h/cards\n")
    (tmp_path / "ROUGE_FORTY_METRICS_TOKEN").write_text("from-a-file")
    (tmp_path / "another_programs").mkdir()
    # Compose sets every variable, if only to nothing.
    loaded = load(database_url="", metrics_token="from-a-variable")
    assert loaded.database_url == "postgresql://ann:hunter2@h/cards"
    assert loaded.metrics_token.get_secret_value() == "from-a-variable"
    assert load(database_url='"" # see the file').database_url == loaded.database_url
    (tmp_path / "rouge_forty_databse_url").touch()
    with pytest.raises(CannotRun, match="rouge_forty_databse_url: there is no such setting"):
        load()


def test_what_kubernetes_sets_is_no_misspelling(load):
    usual = load()
    assert load(service_host="10.0.0.9", port="tcp://10.0.0.9:80", port_80_tcp_proto="tcp") == usual
    assert load(db_service_port_sql="5432", test_seed="1", xyzzy="") == usual


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("postgres://ann:hunter2@a:1,b:2/cards", {"host": "a,b", "port": "1,2"}),
        ("postgresql://ann:hunter2@a,b:2/cards", {"host": "a,b", "port": ",2"}),
        ("postgresql://ann:hunter2@[::1]:1,[::2]:2/cards", {"host": "::1,::2", "port": "1,2"}),
        ("postgresql://ann:hunter2@%2Frun%2Fpg/cards", {"host": "/run/pg"}),
        ("postgresql://ann:hunter2@%2Frun%2Fpg:6/cards", {"host": "/run/pg", "port": "6"}),
        ("postgresql://ann:hunter2@/cards?host=/run/pg", {"host": "/run/pg"}),
        ("host=a,b port=6 dbname=cards user=ann password=hunter2", {"host": "a,b", "port": "6,6"}),
        ("postgresql+asyncpg://ann:hunter2@a/cards", {"host": "a"}),
        ("jdbc:postgresql://a/cards?user=ann&password=hunter2", {"host": "a"}),
        ("postgres://ann:hunter2@a/cards?pgbouncer=true", {"host": "a"}),
        (
            "postgres://ann:hunter2@a/cards?pgbouncer=true&sslmode=require",
            {"host": "a", "sslmode": "require"},
        ),
        (
            "postgres://ann:hunter2@a/cards?sslmode=require&pgbouncer=true",
            {"host": "a", "sslmode": "require"},
        ),
        (
            "jdbc:postgresql://a/cards?user=ann&password=hunter2&ssl=true",
            {"host": "a", "sslmode": "require"},
        ),
        ("postgresql://ann@a/cards?password=a+b", {"host": "a", "password": "a+b"}),
        ("dbname=cards user=ann password=hunter2", {}),
    ],
)
def test_a_postgres_url_reaches_the_driver_whole(text, expected):
    url = parse_database_url(text)
    _, options = dialect().create_connect_args(url)
    assert options == {"user": "ann", "password": "hunter2", "dbname": "cards"} | expected
    assert expected.get("host", "cards") in describe(url)
    assert "hunter2" not in describe(url)


def test_the_gateway_is_the_default_routes(load, monkeypatch):
    monkeypatch.setattr(notation, "_ROUTES", routes := Path("route"))
    with pytest.raises(CannotRun, match="gateway needs a Linux container"):
        load(trusted_proxies="gateway")
    routes.write_text(
        "Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\n"
        "eth0\t000012AC\t00000000\t0001\t0\t0\t0\t0000FFFF\n"
        "eth0\t00000000\t010012AC\t0003\t0\t0\t0\t00000000\n"
    )
    assert load(trusted_proxies="gateway, ::1").trusted_proxies == ("172.18.0.1/32", "::1/128")


def test_a_file_in_the_home_folder():
    assert parse_database_url("sqlite:///~/cards.db").database == str(Path.home() / "cards.db")
