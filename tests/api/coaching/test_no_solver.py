"""A variant or an installation with no solver still plays, and says what it lacks."""

import os
import subprocess

import pytest

from rouge_forty.rules import VARIANT_IDS
from tests.support.client import ADMIN_TOKEN, OPERATOR, Api, bearer, ok, refused
from tests.support.commands import complaint
from tests.support.no_numba import broken_numba, command_without_numba
from tests.support.servers import COMMAND, ServerProcess

NEEDING_A_SOLVER = ("hint", "outlook", "solution", "review")


@pytest.fixture(params=["absent", "broken"])
def installation(request, tmp_path):
    """The command and the environment variables of an installation that cannot import numba."""
    (folder := tmp_path / "packages").mkdir()
    if request.param == "absent":
        return command_without_numba(folder), {}
    return COMMAND, broken_numba(folder)


@pytest.mark.release
def test_a_server_without_numba_plays_and_says_so_once(installation, tmp_path):
    command, variables = installation
    database_url = f"sqlite:///{tmp_path}/games.db"
    server = ServerProcess(
        database_url, command=command, env=variables, warm_up=True, admin_token=ADMIN_TOKEN
    )
    with server, Api(server.url) as api:
        assert {variant["solver"] for variant in api.every("/v1/variants")} == {False}
        game = api.new_game(seed="42")
        assert api.play(game, ["deal", "resign"])["version"] == 2
        for route in NEEDING_A_SOLVER:
            problem = refused(api.get(f"/v1/games/{game['id']}/{route}"), 501, "no_solver")
            assert "this server" in problem["detail"]
        audit = ok(api.get(f"/v1/games/{game['id']}/audit", headers=OPERATOR))
        assert list(audit.values())[:3] == [0, None, None]
        assert audit["ms_per_move"] >= 0
        player = bearer(game)
        for path in ("/v1/games", "/v1/challenges"):
            for body in ({"winnable": True}, {"difficulty": "easy"}):
                refused(api.post(path, json=body, headers=player), 501, "no_solver")
        assert ok(api.get("/v1/daily"))["winnable"] is False
        [line] = [
            line for line in server.log.splitlines() if "solver" in line and "WARNING" in line
        ]
        assert "no solver, since numba cannot be imported" in line
        assert "Traceback" not in server.log


@pytest.mark.ci
@pytest.mark.parametrize(
    "arguments", [("solve", "--seed", "1"), ("survey",), ("review", "-")], ids=lambda a: a[0]
)
def test_a_command_without_numba_complains_in_one_line(installation, arguments):
    command, variables = installation
    outcome = subprocess.run(
        [*command, *arguments],
        input='{"seed": "1"}',
        env=os.environ | variables,
        capture_output=True,
        text=True,
    )
    assert "no solver, since numba cannot be imported" in complaint(outcome)


def test_every_variant_has_a_solver_here(api):
    has_solver = {variant["id"]: variant["solver"] for variant in api.every("/v1/variants")}
    assert has_solver == dict.fromkeys(VARIANT_IDS, True)
