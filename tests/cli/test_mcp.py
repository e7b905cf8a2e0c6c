"""`rouge-forty mcp` as a host runs it: a process, spoken to by the official SDK's client."""

import asyncio
import json
import os
import re
import socket
import sys
from base64 import b64encode
from contextlib import contextmanager

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.server.mcpserver.exceptions import ToolError

from rouge_forty.cli import mcp_client
from tests.support import manual
from tests.support.client import Api, bearer
from tests.support.commands import complaint
from tests.support.databases import empty_database
from tests.support.receiver import Receiver
from tests.support.servers import COMMAND, run_command, serve_on_thread
from tests.support.turns import EASY_SEED, choose, read_turn
from tests.support.vectors import GAMES, NEW_VARIANTS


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
    arguments = [each for tool in tools for each in tool.input_schema["properties"].values()]
    assert {each["type"] for each in arguments} == {"string", "integer", "array"}
    assert not [each for each in arguments if each.keys() & {"anyOf", "default"}]
    assert "Move all 104 cards" in host.call("rules")
    assert "(forty-thieves)" in host.call("rules", variant="40 Thieves")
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
    assert "no argument 'sede'; it takes variant, seed," in host.error("new_game", sede="42")


@pytest.mark.parametrize("nothing", [None, "", " \n", "null", "None", "NIL", "undefined", '""'])
def test_nothing_for_an_optional_argument_is_not_sent(host, api, nothing):
    optional = ("variant", "seed", "difficulty", "mode", "challenge_id", "tournament_id")
    game_id = host.new_game(**dict.fromkeys(optional, nothing))
    game = api.read({"id": game_id})
    assert (game["variant"], game["mode"]) == ("rouge-forty", "casual")
    assert re.fullmatch("[a-z2-7]{8}", game["seed"])
    assert "version 1" in host.call("play", game_id=game_id, moves=["deal"], version=nothing)
    assert "(rouge-forty)" in host.call("rules", variant=nothing)
    assert host.error("show", game_id=nothing) == "game_id: this field is required"


def test_an_argument_of_the_wrong_kind_is_refused_in_a_line(host, api):
    game_id, huge = host.new_game(seed=42.0), "g" * 100_000
    assert api.read({"id": game_id})["seed"] == "42"
    for seed in (True, False, 4.5, ["42"]):
        assert host.error("new_game", seed=seed) == "seed: a seed is text or a whole number"
    for cause, tool, arguments in [
        ("version: ", "play", {"game_id": game_id, "moves": ["deal"], "version": False}),
        ("moves: should be a list of moves", "play", {"game_id": game_id, "moves": [{"a": 1}]}),
        ("is not an id that new_game gave", "show", {"game_id": huge}),
        ("is not an id that new_game gave", "hint", {"game_id": 7}),
        ("there is no variant", "rules", {"variant": huge}),
        ("has no argument", "rules", {huge: 1}),
        ("1 to 64 characters", "new_game", {"seed": huge}),
        ("not_found", "new_game", {"challenge_id": huge}),
    ]:
        error = host.error(tool, **arguments)
        assert (cause in error, len(error) < 300) == (True, True), error[:300]
    assert api.read({"id": game_id})["version"] == 0


@pytest.mark.parametrize(
    "moves",
    [
        *("t6 to a1, t8 t5", "1. t6-a1 2. t8-t5", "T6 \u2192 A1\nt8-t5:1"),
        *('["t6 to a1", "t8-t5"]', "['t6-a1', 't8-t5']", ["1. t6-a1", "t8 to t5"]),
    ],
)
def test_moves_are_read_as_over_http(host, api, moves):
    game_id = host.new_game(seed="42")
    host.call("play", game_id=game_id, moves=moves)
    assert api.read({"id": game_id}, "/record")["moves"] == ["t6-a1", "t8-t5"]


@pytest.mark.parametrize("variant", NEW_VARIANTS)
def test_each_game_plays_from_the_moves_that_its_turn_lists(host, variant):
    vector = max((each for each in GAMES if each["variant"] == variant), key=counted_moves)
    game_id = host.new_game(variant=variant, seed=vector["seed"])
    turn = read_turn(host.call("play", game_id=game_id, moves=vector["after"]))
    assert turn.moves.keys() - {"undo"} == vector["legal"].keys()
    move = max(vector["legal"], key=lambda each: ":" in each)
    assert read_turn(host.call("play", game_id=game_id, moves=move)).version == turn.version + 1


def counted_moves(vector):
    return sum(":" in move for move in vector["legal"]), bool(vector["legal"] and vector["after"])


def test_a_repeated_call_is_played_once(host):
    call = {"game_id": host.new_game(), "moves": ["deal"], "version": 0}
    assert [read_turn(host.call("play", **call)).version for _ in range(2)] == [1, 1]
    assert "code: version_conflict" in host.error("play", **call | {"moves": ["resign"]})


@pytest.mark.ci
def test_the_configuration_in_the_manual_plays_as_its_token(api):
    [written] = manual.code_blocks(manual.section(manual.DOCS / "bots.md", "MCP"), "json")
    player = api.new_player()
    written = written.replace(manual.DEFAULT_URL, str(api.base_url)).replace("…", player["token"])
    server = json.loads(written)["mcpServers"]["rouge-forty"]
    assert server["command"].endswith("/bin/rouge-forty")
    with hosting(*server["args"], **server["env"]) as host:
        game_id = host.new_game()
    assert [game["id"] for game in api.every("/v1/games", bearer(player))] == [game_id]


@pytest.mark.ci
def test_a_service_that_is_down_is_named_with_how_to_start_it():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}"
        with hosting("mcp", "--url", url) as host:
            errors = [host.error("new_game"), host.error("rules")]
    assert all(url in error and "`rouge-forty serve`" in error for error in errors)


def sign_in_and_post(url, token=""):
    """The error that the model is told, from the first request that fails."""

    async def run():
        client = mcp_client.Client(url, token)
        await client.sign_in()
        await client.json("POST", "/games", {})

    with pytest.raises(ToolError) as error:
        asyncio.run(run())
    return str(error.value)


@pytest.fixture
def set_proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    # Whatever its name, a service here is one of the test's own.
    look_up = socket.getaddrinfo
    monkeypatch.setattr(
        socket, "getaddrinfo", lambda _, *rest, **named: look_up("127.0.0.1", *rest, **named)
    )
    return monkeypatch.setenv


def test_a_login_in_the_url_never_replaces_the_token_or_reaches_the_model():
    with Receiver(status=502) as gateway:
        url = f"ann:s3cr%2Ft@127.0.0.1:{gateway.server_port}/cards/v1?key=s3cr#/play"
        errors = [sign_in_and_post(url), sign_in_and_post(url, "rf_token")]
    assert [(post.target, post.headers["Authorization"]) for post in gateway.posts] == [
        ("/cards/v1/players", f"Basic {b64encode(b'ann:s3cr/t').decode()}"),
        ("/cards/v1/games", "Bearer rf_token"),
    ]
    errors.append(sign_in_and_post(url))
    assert "no service answers" in errors[-1]
    assert [error for error in errors if "s3cr" in error or "ann" in error] == []


@pytest.mark.parametrize(
    "url",
    [
        *("http://ann:s3cr/t@localhost", "http://ann:123/s3cr@localhost", "ann:1#s3cr@localhost"),
        *("ftp://ann:s3cr@localhost", "ann:s3cr@localhost:99999", "ann:s3cr@"),
    ],
)
def test_a_url_that_cannot_be_read_is_not_quoted(url):
    line = complaint(run_command("mcp", "--url", url))
    assert ("--url must be" in line, "s3cr" in line) == (True, False)


@pytest.mark.parametrize("variable", ["HTTP_PROXY", "ALL_PROXY"])
def test_only_another_machine_is_reached_through_a_proxy(set_proxy, variable):
    with Receiver(status=502) as proxy, Receiver(status=502) as service:
        set_proxy(variable, f"http://127.0.0.1:{proxy.server_port}")
        for name in ("127.0.0.1", "localhost", "cards.test"):
            sign_in_and_post(f"{name}:{service.server_port}")
    assert len(service.posts) == 2
    assert [post.target for post in proxy.posts] == [
        f"http://cards.test:{service.server_port}/v1/players"
    ]


def test_a_socks_proxy_is_passed_by_for_loopback_and_else_explained(set_proxy, monkeypatch):
    monkeypatch.setitem(sys.modules, "socksio", None)
    with Receiver(status=502) as service:
        set_proxy("ALL_PROXY", f"socks5://ann:s3cr@127.0.0.1:{service.server_port}")
        assert "answered 502" in sign_in_and_post(f"localhost:{service.server_port}")
        line = complaint(run_command("mcp", "--url", "https://cards.test"))
    assert ("ALL_PROXY names a SOCKS proxy" in line, "s3cr" in line) == (True, False)


def test_without_its_extra_it_says_what_to_install():
    without = "import sys; sys.modules['mcp'] = None; from rouge_forty.cli import main; main()"
    outcome = run_command("mcp", command=(sys.executable, "-c", without))
    assert "pip install 'rouge-forty[mcp]'" in complaint(outcome)
