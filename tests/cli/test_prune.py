"""Deleting abandoned games."""

import pytest

from rouge_forty import clock
from rouge_forty.cli.prune import parse_age
from rouge_forty.errors import CannotRun
from rouge_forty.features.games import delete
from tests.support.client import bearer, ok, refused
from tests.support.commands import complaint, succeeds
from tests.support.databases import sql
from tests.support.servers import COMMAND, run_command
from tests.support.writes import new_game, submit_moves


def test_only_abandoned_games_go_and_nothing_else_changes(own_api, database_url, time):
    api, player = own_api, own_api.new_player()
    time.advance(-10 * 86400)
    abandoned = [api.new_game(player, seed="42"), api.new_game(player, seed=1, moves=["deal"] * 2)]
    finished, resumed = api.new_game(player, seed="42"), api.new_game(player)
    api.finish(finished)
    kept = [finished, resumed, api.new_game(player, seed=1, moves=["resign"])]
    time.advance(10 * 86400)
    api.play(resumed, ["deal"])
    time.advance(-10 * 86400)
    kept.append(api.new_game(player, mode="ranked"))

    def everything_else():
        paths = ["/v1/results?mode=casual&mode=imported", "/v1/leaderboards/seeds?seed=42"]
        paths += ["/v1/players/me", *(f"/v1/games/{game['id']}/history" for game in kept)]
        return [ok(api.get(path, headers=bearer(player))) for path in paths]

    def prune(*options):
        # In its own process, whose clock is ten days ahead of the server's.
        arguments = ("prune", "--older-than", *options)
        return succeeds(*arguments, database_url=database_url, command=COMMAND).stdout

    before = everything_else()
    assert prune("7d", "--dry-run") == "would delete 2 of 6 games, with 4 history entries\n"
    assert prune("11d") == "deleted 0 of 6 games, with 0 history entries\n"
    assert prune("7d") == "deleted 2 of 6 games, with 4 history entries\n"
    assert everything_else() == before
    for game in abandoned:
        refused(api.get(f"/v1/games/{game['id']}"), 404, "not_found")
        refused(api.submit(game, ["deal"]), 404, "not_found")
    succeeds("check", database_url=database_url)


def test_steps_are_small_and_spare_a_game_that_was_just_resumed(
    on_database, database_url, monkeypatch
):
    monkeypatch.setattr(delete, "_ENTRIES_A_STEP", 4)

    async def scenario(database):
        created = sorted(
            [await new_game(database, ["deal"]) for _ in range(6)], key=lambda each: each.game.id
        )
        steps = []
        async for step in delete.prune(database, clock.now() + clock.HOUR, dry_run=False):
            if not steps:
                [(game_id,)] = sql(database_url, "SELECT max(id) FROM games")
                [resumed] = [each for each in created if each.game.id == game_id]
                await submit_moves(database, resumed, ["deal"], 1)
            steps.append(step.entries)
        return steps

    assert sorted(on_database(scenario)) == [0, 2, 4, 4]
    assert sql(database_url, "SELECT version FROM games") == [(2,)]


@pytest.mark.parametrize(
    ("text", "hours"),
    [("90d", 2160), ("90", 2160), (" 2 Weeks ", 336), ("1.5h", 1.5), ("30min", 0.5), ("0s", 0)],
)
def test_an_age_as_people_write_it(text, hours):
    assert parse_age(text) == hours * clock.HOUR


@pytest.mark.parametrize(
    ("text", "advice"), [("6m", "6min or 6mo"), ("-1d", "90d"), ("2027-01-31", "90d"), ("", "90d")]
)
def test_an_unclear_age_is_refused(text, advice):
    with pytest.raises(CannotRun, match=advice):
        parse_age(text)


def test_a_missing_database_is_not_made(tmp_path):
    outcome = run_command("prune", "--older-than", "1d", database_url=f"sqlite:///{tmp_path}/no.db")
    assert "there is no database" in complaint(outcome)
    assert list(tmp_path.iterdir()) == []
