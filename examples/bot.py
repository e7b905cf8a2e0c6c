"""A bot that plays any variant from `legal_moves` alone. It needs httpx and a running server.

    python examples/bot.py --variant klondike --games 10
    python examples/bot.py --tournament ID      # needs rich too, for its progress bar

Make it yours by rewriting `worth`. Set BOT_TOKEN to play as the same player on every run,
which also takes a tournament up where it was left.
"""

import argparse
import math
import os
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import httpx

Json = dict[str, Any]
# Given a legal move and the piles by id, it says how much the move is worth.
Policy = Callable[[Json, dict[str, Json]], int]

ATTEMPTS = 8
RANKS = "A23456789TJQK"


class Refused(Exception):
    """The service said no. Branch on `code`; the message is for people."""

    def __init__(self, problem: Json) -> None:
        super().__init__(f"{problem['code']}: {problem['detail']}")
        self.code: str = problem["code"]


def call(http: httpx.Client, method: str, path: str, body: Json | None = None) -> Json:
    """Make one request, repeating it while the service is unreachable, busy or failing."""
    for attempt in range(1, ATTEMPTS + 1):
        pause = 0.1 * 2**attempt
        try:
            response = http.request(method, path, json=body)
        except httpx.TransportError as error:
            trouble = repr(error)
        else:
            if response.status_code != 429 and not response.is_server_error:
                return read(response)
            trouble = f"status {response.status_code}"
            if (seconds := response.headers.get("Retry-After", "")).isdecimal():
                pause = int(seconds)
        if attempt < ATTEMPTS:
            time.sleep(pause)
    raise ConnectionError(f"{method} {path} failed {ATTEMPTS} times, last with {trouble}")


def read(response: httpx.Response) -> Json:
    if response.headers.get("Content-Type") == "application/problem+json":
        raise Refused(response.json())
    reply: Json = response.raise_for_status().json()
    return reply


def worth(move: Json, piles: dict[str, Json]) -> int:
    """How much the bot likes a move. It never plays one worth 0, which could go in circles."""
    if move["move"] == "deal":
        return 1
    source, target = piles[move["source"]], piles[move["target"]]
    if source["kind"] == "foundation":
        return 0
    if move["reveals"]:
        return 4 + int(source["face_down"])
    if target["kind"] == "foundation":
        return 3
    # A card that lies on the next rank up stays there, and so does one that fills a place alone.
    *beneath, lead = source["cards"][: len(source["cards"]) - move["count"] + 1]
    is_settled = lead[0] + beneath[-1][0] in RANKS if beneath else not target["cards"]
    if is_settled and source["kind"] in ("tableau", target["kind"]):
        return 0
    return 1 if target["kind"] == "cell" else 2


def hasty_worth(move: Json, piles: dict[str, Json]) -> int:
    """A second policy to compare with: it sends every card home at once, whatever lies beneath."""
    usual = worth(move, piles)
    goes_home = usual > 1 and piles[move["target"]]["kind"] == "foundation"
    return 3 if goes_home else min(usual, 2)


POLICIES: dict[str, Policy] = {"digging": worth, "hasty": hasty_worth}


def choose(game: Json, policy: Policy = worth) -> str:
    piles = {pile["id"]: pile for pile in game["piles"]}
    worths = {move["move"]: policy(move, piles) for move in game["legal_moves"]}
    return max(worths, key=worths.__getitem__) if any(worths.values()) else "resign"


def play(http: httpx.Client, game: Json, policy: Policy = worth) -> Json:
    """Play a game to its end, and return it."""
    path, seen = f"/v1/games/{game['id']}", set()
    while game["status"] == "playing":
        # Meeting a position again means a whole pass through the stock with nothing to play.
        position = str(game["piles"])
        move = "resign" if position in seen else choose(game, policy)
        seen.add(position)
        # With `version`, a request that is repeated after a lost reply is played only once.
        body = {"moves": [move], "version": game["version"]}
        try:
            game = call(http, "POST", f"{path}/moves", body)
        except Refused as refusal:
            if refusal.code not in ("version_conflict", "game_over"):
                raise
            game = call(http, "GET", path)
            seen.clear()
    return game


def rounds_of(http: httpx.Client, tournament_id: str) -> Iterator[Json]:
    path = first_page = f"/v1/tournaments/{tournament_id}/rounds?limit=500"
    while True:
        page = call(http, "GET", path)
        yield from page["items"]
        if page["next_cursor"] is None:
            return
        path = f"{first_page}&cursor={page['next_cursor']}"


def play_round(http: httpx.Client, challenge: Json, policy: Policy) -> Json | None:
    """Return the bot's finished game in a round, or None if the round closed without it."""
    try:
        # Asking again returns the same attempt, so a run that was cut short loses nothing.
        game = call(http, "POST", "/v1/games", {"challenge_id": challenge["id"]})
    except Refused as refusal:
        if refusal.code == "challenge_closed":
            return None
        raise
    return play(http, game, policy)


def play_tournament(http: httpx.Client, tournament_id: str, policy: Policy) -> str:
    """Play every open round, and return a line that says how the bot has done."""
    from rich.console import Console
    from rich.progress import track

    rounds = list(rounds_of(http, tournament_id))
    played = won = 0
    for challenge in track(rounds, "Playing", console=Console(stderr=True)):
        try:
            game = play_round(http, challenge, policy)
        except Refused as refusal:
            if refusal.code != "challenge_not_open":
                raise
            break  # Nor is any later round open.
        if game:
            played += 1
            won += game["status"] == "won"
    # As on the board, a round that was not played counts as lost.
    low, high = wilson_interval(won, len(rounds))
    return (
        f"Played {played} of {len(rounds)} rounds and won {won}: "
        f"{won / len(rounds):.1%} (95% interval {low:.1%} to {high:.1%})"
    )


def wilson_interval(won: int, rounds: int, z: float = 1.96) -> tuple[float, float]:
    """Return the range of true win rates that could well have given this many wins."""
    middle = (won + z**2 / 2) / (rounds + z**2)
    reach = z * math.sqrt(won * (rounds - won) / rounds + z**2 / 4) / (rounds + z**2)
    return max(0, middle - reach), min(1, middle + reach)


def sign_in(http: httpx.Client, token: str | None, name: str = "Example bot") -> None:
    """Become a player who is declared a bot, so that leaderboards can tell it from people."""
    if not token:
        token = call(http, "POST", "/v1/players", {"name": name})["token"]
        print(f"To play as this player again: export BOT_TOKEN={token}", file=sys.stderr)
    http.headers["Authorization"] = f"Bearer {token}"
    http.auth = httpx.Auth()  # Or else a proxy's login in the URL would replace that header.
    if not call(http, "GET", "/v1/players/me")["bot"]:
        call(http, "PATCH", "/v1/players/me", {"bot": True})


def main() -> None:
    parser = argparse.ArgumentParser(description="Play solitaire on a Rouge Forty server.")
    parser.add_argument("--url", default="http://127.0.0.1:8000")
    parser.add_argument("--variant", default="rouge-forty")
    parser.add_argument("--mode", default="casual", choices=["casual", "ranked"])
    parser.add_argument("--seed", help="the deal to play; by default the server picks")
    parser.add_argument("--games", type=int, default=1)
    parser.add_argument("--tournament", metavar="ID", help="play its open rounds instead")
    parser.add_argument("--policy", default="digging", choices=POLICIES)
    parser.add_argument("--name", default="Example bot", help="for a new player")
    options = parser.parse_args()
    for name in ("variant", "mode", "seed", "games"):
        if options.tournament and getattr(options, name) != parser.get_default(name):
            parser.error(f"a tournament has its own games, so --{name} cannot go with it")
    policy = POLICIES[options.policy]
    new_game = {"variant": options.variant, "mode": options.mode, "seed": options.seed}
    # The environment's proxy cannot reach a server on this machine.
    is_remote = httpx.URL(options.url).host not in ("127.0.0.1", "::1", "localhost")
    with httpx.Client(base_url=options.url, timeout=30, trust_env=is_remote) as http:
        sign_in(http, os.environ.get("BOT_TOKEN"), options.name)
        if options.tournament:
            print(play_tournament(http, options.tournament.strip(), policy))
            return
        for _ in range(options.games):
            game = play(http, call(http, "POST", "/v1/games", new_game), policy)
            print("{id} {status}: score {score} in {move_count} moves".format_map(game))


if __name__ == "__main__":
    try:
        main()
    except (Refused, ConnectionError, httpx.HTTPError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
