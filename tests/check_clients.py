"""Lint the spec, then generate each example client and play a game with it on a real server.

    .ci/check-clients

The clients are built by the commands in docs/clients.md and in their own READMEs, in a temporary
copy of the examples. It downloads the tools, so CI runs it and `make test` does not.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support import manual
from tests.support.client import ADMIN_TOKEN, Api
from tests.support.databases import empty_database
from tests.support.deals import opening_piles
from tests.support.servers import ServerProcess
from tests.support.vectors import ROOT

REDOCLY = "@redocly/cli@2.83.0"
# Nothing but the downloads themselves should leave the machine.
QUIET_TOOLS = {
    "REDOCLY_TELEMETRY": "off",
    "REDOCLY_SUPPRESS_UPDATE_NOTICE": "true",
    "NPM_CONFIG_AUDIT": "false",
    "NPM_CONFIG_FUND": "false",
    "NPM_CONFIG_UPDATE_NOTIFIER": "false",
    "PIP_DISABLE_PIP_VERSION_CHECK": "1",
}
LEFTOVERS = (".venv", "node_modules", "dist", "rouge?forty?client", "schema.d.ts")
# The guides of the generators that could read the released specs.
FIRST_GUIDES = (
    manual.section(manual.DOCS / "clients.md", "A generated client"),
    manual.read(ROOT / "examples/typescript-client/README.md"),
)
GUIDES = (*FIRST_GUIDES, manual.read(ROOT / "examples/openapi-generator-clients/README.md"))


def run(*command, cwd):
    """Return a command's output. If it fails, show all that it said and end the check."""
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | QUIET_TOOLS, capture_output=True, text=True, timeout=900
    )
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}\nfailed: {' '.join(map(str, command))}")
    return done.stdout


def lint_spec(copy):
    run("npm", "install", "--prefix", "linter", REDOCLY, cwd=copy)
    redocly = copy / "linter/node_modules/.bin/redocly"
    run(redocly, "lint", "--config", "redocly.yaml", "openapi.json", cwd=copy / "openapi")
    print("The spec passes Redocly")


def check_clients(copy, guide, url):
    """Run a guide's commands, and check each game that they played."""
    commands = "".join(manual.code_blocks(guide, "sh"))
    output = run("bash", "-euc", commands.replace(manual.DEFAULT_URL, url), cwd=copy)
    games = re.findall(r"^game (\S+)\n(.*)\n(.*)$", output, re.MULTILINE)
    assert len(games) == commands.count(manual.DEFAULT_URL) > 0, output
    for game_id, refusal, ending in games:
        check_game(url, game_id, refusal, ending)


def check_game(url, game_id, refusal, ending):
    with Api(url) as api:
        game = api.read({"id": game_id})
    assert game["move_count"] > 0, game
    assert refusal == "illegal_move (wrong_rank): 3H needs a black 4; t5 shows JS", refusal
    assert ending == "resigned: score {score} in {move_count} moves".format_map(game), ending
    print(f"The {game['player']['name']} played {game['move_count']} moves and read a typed error")


def check_python_types(folder):
    mypy = [sys.executable, "-m", "mypy", "--strict", "--python-executable", ".venv/bin/python"]
    # The generated code supplies the types, but its own style is the generator's business.
    run(*mypy, "--follow-imports", "silent", "play.py", cwd=folder)
    print("The Python example passes mypy")


def check_every_operation(folder, url):
    """Check that openapi-generator's clients are whole, the operator's routes included."""
    run(".venv/bin/python", "-m", "compileall", "-q", "rouge_forty_client", cwd=folder)
    python, typescript = (
        "".join(file.read_text(encoding="utf-8") for file in folder.glob(pattern))
        for pattern in ("rouge_forty_client/api/*.py", "rouge-forty-client/apis/*.ts")
    )
    paths = json.loads((folder / "../../openapi/openapi.json").read_bytes())["paths"]
    names = [operation["operationId"] for path in paths.values() for operation in path.values()]
    for name in names:
        assert f"def {name}(" in python, name
        assert f"async {name.replace('_', '')}(" in typescript.lower(), name
    tour = shutil.copy(ROOT / "tests/generated_client_tour.py", folder)
    layout = json.dumps(opening_piles("klondike", "42"))
    run(".venv/bin/python", tour, url, ADMIN_TOKEN, layout, cwd=folder)
    print(f"openapi-generator's clients have all {len(names)} operations")


def check_released_clients(copy, url):
    for spec in sorted((ROOT / "tests/api/spec/released").glob("*.json")):
        print(f"With the spec of {spec.stem}:")
        shutil.copy(spec, copy / "openapi/openapi.json")
        for guide in FIRST_GUIDES:
            check_clients(copy, guide, url)


def check():
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        for name in ("examples", "openapi"):
            shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns(*LEFTOVERS))
        lint_spec(copy)
        with (
            empty_database("sqlite") as database_url,
            ServerProcess(database_url, admin_token=ADMIN_TOKEN) as server,
        ):
            for guide in GUIDES:
                check_clients(copy, guide, server.url)
            check_python_types(copy / "examples/python-client")
            check_every_operation(copy / "examples/openapi-generator-clients", server.url)
            check_released_clients(copy, server.url)


if __name__ == "__main__":
    check()
