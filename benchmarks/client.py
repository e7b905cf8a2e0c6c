"""The time that the JavaScript client takes to show a move, and its requests after an outage."""

import json
import subprocess
from pathlib import Path

from benchmarks.measuring import Options, report
from tests.support.databases import empty_database
from tests.support.servers import ServerProcess
from tests.support.vectors import WINS


def run(options: Options) -> None:
    wins = {win["variant"]: win for win in WINS}
    with empty_database("sqlite") as database_url, ServerProcess(database_url) as server:
        for variant, win in wins.items():
            script = Path(__file__).with_suffix(".mjs")
            command = ["node", script, server.url, json.dumps(win), str(options.rounds)]
            found = json.loads(subprocess.check_output(command))
            report(
                f"{variant:18}play {found['median']:.3f} ms, 99th percentile {found['p99']:.3f} ms",
                f"{len(win['moves'].split())} moves offline, sent in {found['requests']} request",
            )
