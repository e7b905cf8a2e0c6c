"""Players, tokens and apps through a migration, a copy, a backup and a check."""

import pytest

from rouge_forty.settings import parse_database_url
from rouge_forty.store import player_faults
from rouge_forty.store.engine import maintenance
from tests.support.apps import (
    erase,
    is_known,
    new_app,
    new_token,
    no_content,
    sign_in,
    wait_until_settled,
)
from tests.support.client import ADMIN_TOKEN, Api, bearer, ok
from tests.support.commands import succeeds
from tests.support.databases import empty_database, sql
from tests.support.releases import answers, restore
from tests.support.servers import run_command, serve_on_thread

pytestmark = pytest.mark.sql


def faults(database_url):
    with maintenance.opened(parse_database_url(database_url), "read") as connection:
        return player_faults.find_all(connection)


def test_every_released_token_becomes_a_lasting_one(database_url):
    restore("1.0.0", database_url)
    before = sql(database_url, "SELECT id, token_hash, created_at FROM players")
    profiles = "SELECT id, name, bot, created_at, hidden FROM players ORDER BY id"
    players = sql(database_url, profiles)
    held = {each["token"] for each in answers("1.0.0")["asked"] if "rf_" in (each["token"] or "")}
    assert held
    with serve_on_thread(database_url) as url, Api(url) as api:
        after = "SELECT player_id, token_hash, created_at FROM tokens WHERE expires_at IS NULL"
        assert sorted(sql(database_url, after)) == sorted(before)
        assert sql(database_url, profiles) == players
        for token in held:
            [old] = api.every("/v1/players/me/tokens", bearer(token))
            assert (old["label"], old["expires_at"], old["current"]) == (None, None, True)
            new = new_token(api, token)
            assert len(api.every("/v1/players/me/tokens", bearer(new), limit=1)) == 2
            no_content(api.delete(f"/v1/players/me/tokens/{old['id']}", headers=bearer(new)))
            assert not is_known(api, token)
    assert faults(database_url) == []


def test_a_backup_and_its_copy_keep_tokens_codes_apps_and_erasures_under_way(
    database_url, tmp_path
):
    with empty_database("sqlite") as source:
        with serve_on_thread(source, admin_token=ADMIN_TOKEN) as url, Api(url) as api:
            app, guest, leaver = new_app(api), api.new_player(), api.new_game()["player"]
            user, phone = sign_in(api, app, "1"), new_token(api, guest)
            code = ok(api.post("/v1/players/me/link-code", headers=bearer(guest)), 201)["code"]
        # As a server leaves it that stops just after the 204.
        sql(source, "DELETE FROM tokens WHERE player_id = :id", id=leaver["id"])
        sql(source, "UPDATE players SET erased = true WHERE id = :id", id=leaver["id"])
        sql(source, "INSERT INTO unsettled_players VALUES (:id, 0, NULL)", id=leaver["id"])
        succeeds("backup", tmp_path / "backup.db", database_url=source)
    succeeds("copy-db", tmp_path / "backup.db", database_url)
    with serve_on_thread(database_url) as url, Api(url) as api:
        assert all(is_known(api, each) for each in (guest, phone, user))
        assert sign_in(api, app, "1")["id"] == user["id"]
        assert ok(api.post("/v1/players/link", json={"code": code}), 201)["id"] == guest["id"]
        wait_until_settled(database_url)
    assert sql(database_url, "SELECT id FROM games") == []


def test_check_names_each_damaged_player(own_api, database_url):
    api, app = own_api, new_app(own_api)
    named, hoarder = api.new_player(), api.new_game()["player"]
    erase(api, named)
    wait_until_settled(database_url)
    assert faults(database_url) == []
    damage = [
        (api.new_player(), "DELETE FROM tokens WHERE player_id = :id", "no lasting token"),
        (
            sign_in(api, app, 1),
            "UPDATE tokens SET expires_at = NULL WHERE player_id = :id",
            "have a lasting token",
        ),
        (sign_in(api, app, 2), "UPDATE players SET app_id = NULL WHERE id = :id", "no app"),
        (named, "UPDATE players SET name = 'Ann' WHERE id = :id", "have a name"),
        (hoarder, "UPDATE players SET erased = true WHERE id = :id", "left games"),
    ]
    for player, statement, _ in damage:
        sql(database_url, statement, id=player["id"])
    outcome = run_command("check", database_url=database_url)
    assert outcome.returncode == 1
    lines = outcome.stdout.splitlines()
    for player, _, words in damage:
        assert any(line.startswith(player["id"]) and words in line for line in lines), words
