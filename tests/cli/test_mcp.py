"""`rouge-forty mcp` as a host runs it: a process, spoken to by the official SDK's client."""

import json
import re
import socket
import sys
from contextlib import contextmanager

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from tests.support import manual
from tests.support.client import Api, bearer
from tests.support.commands import complaint
from tests.support.databases import empty_database
from tests.support.servers import COMMAND, run_command, serve_on_thread
from tests.support.turns import EASY_SEED, choose, read_turn


class Host:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def _call(self, tool, arguments, fails):
        result = self.portal.call(self.client.call_tool, tool, arguments)
        [content] = result.content
        assert (result.is_error, result.structured_content) == (fails, None), content.text
        return content.text

    def call(self, tool, **arguments):
        return self._call(tool, arguments, fails=False)

    def error(self, tool, **arguments):
        return self._call(tool, arguments, fails=True)

    def new_game(self, **arguments):
        return re.match(r"game_id: (\S+)\n", self.call("new_game", **arguments))[1]


@contextmanager
def hosting(*arguments, **variables):
    server = StdioServerParameters(
        command=COMMAND[0], args=[*COMMAND[1:], *arguments], env=variables
    )
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server)) as client,
    ):
        yield Host(portal, client)


@pytest.fixture(scope="module")
def api():
    with empty_database("sqlite") as database, serve_on_thread(database) as url, Api(url) as client:
        yield client


@pytest.fixture(scope="module")
def host(api):
    """Its URL is written as people write one."""
    with hosting("mcp", "--url", f"localhost:{api.base_url.port}/v1/") as host:
        yield host


def test_the_tools_and_their_arguments(host):
    tools = host.portal.call(host.client.list_tools).tools
    assert {tool.name: " ".join(tool.input_schema["properties"]) for tool in tools} == {
        "rules": "variant",
        "new_game": "variant seed difficulty mode challenge_id tournament_id",
        "play": "game_id moves version",
        "show": "game_id",
        "hint": "game_id",
    }
    assert "Move all 104 cards" in host.call("rules")
    assert "three cards" in host.call("rules", variant="Klondike draw 3")
    assert "rouge-et-noir" in host.error("rules", variant="snap")


def test_a_whole_game_is_won_by_a_declared_bot(host, api):
    game_id = host.new_game(variant="klondike", seed=int(EASY_SEED))
    text = host.call("show", game_id=game_id)
    assert text == api.get(f"/v1/games/{game_id}/turn.txt").text
    while (turn := read_turn(text)).status == "playing":
        text = host.call("play", game_id=game_id, moves=[choose(turn)])
    game = api.read({"id": game_id})
    assert (turn.status, game["status"], game["player"]["bot"]) == ("won", "won", True)


def test_a_hint_can_be_played_and_undone(host):
    game_id = host.new_game(variant="klondike", seed="42")
    moves = re.match(r"Hint: (.+)\n", host.call("hint", game_id=game_id))[1]
    turn = read_turn(host.call("play", game_id=game_id, moves=f"{moves}, undo"))
    assert turn.version == len(moves.split()) + 1


def test_a_ranked_game_needs_no_version_and_keeps_its_secrets(host):
    game_id = host.new_game(mode="ranked")
    assert host.new_game(mode="ranked") == game_id
    assert read_turn(host.call("play", game_id=game_id, moves=["deal"])).version == 1
    assert "code: still_secret" in host.error("hint", game_id=game_id)
    assert "code: batch_past_reveal" in host.error("play", game_id=game_id, moves=["deal"] * 2)
    assert read_turn(host.call("play", game_id=game_id, moves=["resign"])).status == "resigned"


def test_a_tournament_is_played_round_by_round(host, api):
    made = api.post("/v1/tournaments", json={"rounds": 2}, headers=bearer(api.new_player()))
    games = set()
    for _ in range(2):
        games.add(game_id := host.new_game(tournament_id=made.json()["id"]))
        host.call("play", game_id=game_id, moves=["resign"])
    assert len(games) == 2
    assert "code: challenge_closed" in host.error("new_game", tournament_id=made.json()["id"])


def test_a_refusal_gives_its_code_reason_and_detail(host):
    error = host.error("play", game_id=host.new_game(seed="42"), moves=["t9-t5"])
    for line in ("code: illegal_move", "reason: wrong_rank", "3H needs a black 4; t5 shows JS"):
        assert line in error
    assert "code: not_found" in host.error("show", game_id="game_none")
    assert "game_id" in host.error("show", game_id="../players/me")


def test_a_misspelt_argument_is_refused(host):
    assert "no argument sede; it takes variant, seed," in host.error("new_game", sede="42")


def test_a_repeated_call_is_played_once(host):
    call = {"game_id": host.new_game(), "moves": ["deal"], "version": 0}
    assert [read_turn(host.call("play", **call)).version for _ in range(2)] == [1, 1]
    assert "code: version_conflict" in host.error("play", **call | {"moves": ["resign"]})


def test_the_configuration_in_the_manual_plays_as_its_token(api):
    [written] = manual.code_blocks(manual.section(manual.DOCS / "bots.md", "MCP"), "json")
    player = api.new_player()
    written = written.replace(manual.DEFAULT_URL, str(api.base_url)).replace("…", player["token"])
    server = json.loads(written)["mcpServers"]["rouge-forty"]
    assert server["command"].endswith("/bin/rouge-forty")
    with hosting(*server["args"], **server["env"]) as host:
        game_id = host.new_game()
    assert [game["id"] for game in api.every("/v1/games", bearer(player))] == [game_id]


def test_a_service_that_is_down_is_named_with_how_to_start_it():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}"
        with hosting("mcp", "--url", url) as host:
            errors = [host.error("new_game"), host.error("rules")]
    assert all(url in error and "`rouge-forty serve`" in error for error in errors)


def test_without_its_extra_it_says_what_to_install():
    without = "import sys; sys.modules['mcp'] = None; from rouge_forty.cli import main; main()"
    outcome = run_command("mcp", command=(sys.executable, "-c", without))
    assert "pip install 'rouge-forty[mcp]'" in complaint(outcome)
