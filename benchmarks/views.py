"""The time of `board.png`, and the tokens of `turn.txt`, over a won game of Rouge Forty.

The tokenizer is GPT-2's, which is downloaded from Hugging Face the first time.
"""

from functools import partial
from statistics import mean, median

import httpx
from tokenizers import Tokenizer

from benchmarks import load
from benchmarks.measuring import Options, milliseconds, report
from tests.support.databases import empty_database
from tests.support.servers import ServerProcess
from tests.support.vectors import WIN_42


def run(options: Options) -> None:
    tokenizer = Tokenizer.from_pretrained("openai-community/gpt2").compile()
    with (
        empty_database("sqlite") as database_url,
        ServerProcess(database_url) as server,
        load.client(server.url) as api,
    ):
        game = api.post("/v1/games", json={"seed": "42"}).raise_for_status().json()
        path, replies, turns = f"/v1/games/{game['id']}", [], []
        api.headers["Authorization"] = f"Bearer {game['token']}"
        for move in WIN_42:
            replies.append(api.post(f"{path}/moves", json={"moves": [move]}).raise_for_status())
            turns.append(_get(api, f"{path}/turn.txt"))
        # Each is of another version, so that none has been drawn before.
        versions = range(0, len(WIN_42), max(1, len(WIN_42) // (4 * options.rounds)))
        times = [milliseconds(partial(_get, api, f"{path}/board.png?at={at}")) for at in versions]
    turn, reply = (
        mean(len(tokenizer.encode(each.text).ids) for each in sent) for sent in (turns, replies)
    )
    report(f"turn.txt   {turn:.0f} tokens, a move's reply {reply:,.0f}", f"{turn / reply:.2f}x")
    report(f"board.png  {median(times):.0f} ms ({min(times):.0f} to {max(times):.0f})")


def _get(api: httpx.Client, url: str) -> httpx.Response:
    return api.get(url).raise_for_status()
