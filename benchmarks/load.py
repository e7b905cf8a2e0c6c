"""One bounded round of load from wrk: legal moves or reads, in turn over many games."""

import json
import random
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

import httpx

from rouge_forty.rules import VARIANT_IDS, deal
from rouge_forty.rules.history import Snapshot, advance
from tests.support.servers import wait_for

CONNECTIONS = 32
GAMES = 500
# More than any server here can answer.
_PLANNED_A_SECOND = 20_000


class OwnedGame(NamedTuple):
    game_id: str
    token: str


class Round(NamedTuple):
    # Of successful replies.
    rate: float
    p99_ms: float
    refusals: int


def client(url: str) -> httpx.Client:
    return httpx.Client(base_url=url, timeout=60, trust_env=False, verify=False)


def warm(url: str) -> None:
    """Wait until the solver is loaded, so that compiling it takes nothing from a round."""
    with client(url) as api:
        for variant in VARIANT_IDS:
            wait_for(lambda v=variant: api.get(f"/v1/daily?variant={v}").is_success, seconds=600)


def new_games(url: str, count: int = GAMES, played: int = 0) -> list[OwnedGame]:
    """Games on the seeds 0, 1, 2…, each with a player of its own and `played` random moves."""

    def create(seed: int) -> OwnedGame:
        moves = [snapshot.move for snapshot in random_line(seed, played)]
        game = api.post("/v1/games", json={"seed": seed, "moves": moves}).raise_for_status().json()
        return OwnedGame(game["id"], game["token"])

    with client(url) as api, ThreadPoolExecutor(4) as pool:
        return list(pool.map(create, range(count)))


@cache
def random_line(seed: int, length: int) -> list[Snapshot]:
    """Random legal play, with an undo where there is no other move."""
    chance, line = random.Random(seed), [Snapshot(deal(seed=seed))]
    while len(line) <= length:
        moves = [legal.move for legal in line[-1].legal_moves()]
        line += advance(line[-1], [chance.choice(moves or ["undo"])], line.__getitem__)
    return line[1:]


def drive(url: str, seats: Sequence[OwnedGame], seconds: int, encoding: str = "identity") -> Round:
    length = _PLANNED_A_SECOND * seconds // len(seats)
    plan = (
        f"POST\t/v1/games/{game_id}/moves\t{token}\t"
        + json.dumps({"moves": [random_line(seed, length)[version].move], "version": version})
        for version in range(length)
        for seed, (game_id, token) in enumerate(seats)
    )
    return _send(url, plan, seconds, encoding, repeats=False)


def read(
    url: str, games: Sequence[OwnedGame], suffix: str, seconds: int, encoding: str = "identity"
) -> Round:
    """Read the games in turn, each with its player's token."""
    plan = (f"GET\t/v1/games/{game_id}{suffix}\t{token}\t" for game_id, token in games)
    return _send(url, plan, seconds, encoding, repeats=True)


def _send(url: str, requests: Iterable[str], seconds: int, encoding: str, repeats: bool) -> Round:
    with tempfile.NamedTemporaryFile("w") as plan:
        plan.writelines(f"{request}\n" for request in requests)
        plan.flush()
        script = Path(__file__).with_name("plan.lua")
        command = f"wrk --threads 1 --connections {CONNECTIONS} --duration {seconds}s --timeout 60s"
        output = subprocess.check_output(
            [*command.split(), "--script", script, url, "--", plan.name, encoding],
            timeout=seconds + 60,
        )
    summary = json.loads(output.splitlines()[-1])
    if summary["ran_out"] and not repeats:
        raise RuntimeError("the plan ran out, so some replies were to repeated requests")
    successes = summary["replies"] - summary["refusals"]
    return Round(successes / summary["seconds"], summary["p99_ms"], summary["refusals"])


def play_a_round(url: str, seconds: int, encoding: str = "identity") -> Round:
    return drive(url, new_games(url), seconds, encoding)
