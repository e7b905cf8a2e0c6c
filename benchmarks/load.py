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

from rouge_forty.rules import deal
from rouge_forty.rules.catalog import DEFAULT_VARIANT, VARIANTS
from rouge_forty.rules.history import Snapshot, advance
from tests.rules.released import RELEASED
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
        for variant in RELEASED:
            wait_for(lambda v=variant: api.get(f"/v1/daily?variant={v}").is_success, seconds=600)


def new_games(
    url: str, count: int = GAMES, played: int = 0, variant: str = DEFAULT_VARIANT
) -> list[OwnedGame]:
    """Games on the seeds 0, 1, 2…, each with a player of its own and `played` random moves."""

    def create(number: int) -> OwnedGame:
        moves = [snapshot.move for snapshot in random_line(number, played, variant)]
        body = {"variant": variant, "seed": _seed(number, variant), "moves": moves}
        game = api.post("/v1/games", json=body).raise_for_status().json()
        return OwnedGame(game["id"], game["token"])

    with client(url) as api, ThreadPoolExecutor(4) as pool:
        return list(pool.map(create, range(count)))


def _seed(number: int, variant: str) -> int:
    # No deal is numbered 0.
    return number + 1 if VARIANTS[variant].description.numbered_deals else number


@cache
def random_line(number: int, length: int, variant: str = DEFAULT_VARIANT) -> list[Snapshot]:
    """Random legal play in one of `new_games`, with an undo where there is no other move."""
    chance, line = random.Random(number), [Snapshot(deal(variant, seed=_seed(number, variant)))]
    while len(line) <= length:
        moves = [legal.move for legal in line[-1].legal_moves()]
        line += advance(line[-1], [chance.choice(moves or ["undo"])], line.__getitem__)
    return line[1:]


def drive(
    url: str,
    seats: Sequence[OwnedGame],
    seconds: int,
    encoding: str = "identity",
    variant: str = DEFAULT_VARIANT,
) -> Round:
    length = _PLANNED_A_SECOND * seconds // len(seats)
    lines = [random_line(number, length, variant) for number in range(len(seats))]
    plan = (
        f"POST\t/v1/games/{game_id}/moves\t{token}\t"
        + json.dumps({"moves": [line[version].move], "version": version})
        for version in range(length)
        for line, (game_id, token) in zip(lines, seats, strict=True)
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
