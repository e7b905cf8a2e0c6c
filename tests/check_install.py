"""Install the service outside the checkout, as a user would, and play across a restart.

    python -m tests.check_install dist/rouge_forty-*.whl
    python -m tests.check_install git+file://$PWD

It downloads the dependencies, so CI runs it and `make test` does not.
"""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from tests.support.client import Api, ok
from tests.support.databases import POSTGRES_VARIABLE, empty_database
from tests.support.servers import ServerProcess, wait_for
from tests.support.vectors import ROOT, WIN_42


def check(source):
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder)
        python, command = (Path(folder, "bin", name) for name in ("python", "rouge-forty"))
        install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", python]
        subprocess.run([*install, "-c", ROOT / "constraints.txt", source], check=True)
        for backend in ["sqlite", *(["postgres"] if os.environ.get(POSTGRES_VARIABLE) else [])]:
            with empty_database(backend) as url:
                play_across_a_restart(command, url)
            print(f"{source} works on {backend}")


def play_across_a_restart(command, url):
    with ServerProcess(url, command=[command]) as server, Api(server.url) as api:
        game = api.new_game(seed="42")
        assert api.play(game, WIN_42)["status"] == "won"
    with ServerProcess(url, command=[command]) as server, Api(server.url) as api:
        assert api.read(game, "/record")["moves"] == WIN_42
        for path in ("/docs", "/", "/embed.js", "/client/index.js", "/client/src/game.js"):
            assert api.get(path).status_code == 200
        hint = f"/v1/games/{api.new_game(seed='42')['id']}/hint"
        wait_for(lambda: api.get(hint).status_code != 503, seconds=600)
        assert ok(api.get(hint))["moves"]


if __name__ == "__main__":
    check(sys.argv[1])
