"""The tools of the MCP server. Their docstrings and descriptions are what a model is told."""

import re
from contextlib import suppress
from importlib.metadata import version as version_of
from inspect import cleandoc
from typing import Annotated, Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, InputRequiredResult, Tool, ToolAnnotations
from pydantic import BeforeValidator, Field, ValidationError

from rouge_forty.api.http.fields import WHOLE
from rouge_forty.api.http.validation_errors import refusal_from
from rouge_forty.cli.mcp_client import Client
from rouge_forty.rules import VARIANT_IDS, MalformedInput
from rouge_forty.rules.catalog import DEFAULT_VARIANT, find_variant
from rouge_forty.rules.errors import quote
from rouge_forty.rules.seeds import parse_seed
from rouge_forty.rules.typography import name_key, plain

_INSTRUCTIONS = """\
Play solitaire: read the rules, start a game, then play until every card is on the foundations.
A card is its rank (A23456789TJQK) and suit (CDHS). `t3: 2 down QC JH` is a pile with two face-down
cards, whose top card is JH. A foundation shows its top card, or `KS..AS` for a whole run.
`Moves:` lists every legal move: `t3-t5 JH` moves JH and any cards on it, and is played as `t3-t5`.
Two piles alone move as many cards as may go, and `t3-t5:2` moves exactly two."""

# What a model or its host writes for an optional argument that it means to leave out.
_NOTHING = frozenset({"", "null", "none", "nil", "<nil>", "undefined"})
_GAME_ID = re.compile(r"[\w-]{1,64}", re.ASCII)


def _parse_game_id(sent: object) -> str:
    if not isinstance(sent, str) or not _GAME_ID.fullmatch(sent.strip()):
        raise ValueError(f"{quote(str(sent))} is not an id that new_game gave")
    return sent.strip()


def _check_not_boolean(sent: object) -> object:
    if isinstance(sent, bool):
        raise ValueError("should be a whole number")
    return sent


def _check_moves(sent: object) -> object:
    if not all(isinstance(move, str) for move in (sent if isinstance(sent, list) else [sent])):
        raise ValueError('should be a list of moves, like ["t8-t5", "deal"]')
    return sent


GameId = Annotated[
    str, BeforeValidator(_parse_game_id), Field(description="The id that new_game gave.")
]
Variant = Annotated[
    str | None, Field(description=f"One of {', '.join(VARIANT_IDS)}. The first is the default.")
]
Seed = Annotated[
    str | None,
    BeforeValidator(parse_seed),
    WHOLE,
    Field(
        description="The same seed always deals the same cards. In freecell, 617 is the deal that "
        "players know by that number."
    ),
]
Difficulty = Annotated[
    str | None, Field(description="easy, medium or hard, for a deal that can be won. Send no seed.")
]
Mode = Annotated[str | None, Field(description="ranked, for a secret deal on the leaderboard.")]
ChallengeId = Annotated[str | None, Field(description="A challenge to attempt.")]
TournamentId = Annotated[str | None, Field(description="A tournament, to play its next round.")]
# One string goes to the service as it is, to be read as any client's would be.
Moves = Annotated[
    list[str] | str,
    BeforeValidator(_check_moves),
    Field(description="Each is two piles such as t8-t5 or t8-t5:2, or deal, undo or resign."),
]
Version = Annotated[
    int | None,
    BeforeValidator(_check_not_boolean),
    Field(description="The version that you saw. With it, a repeated call is played only once."),
]


class _Server(MCPServer[None]):
    """Describes arguments so that every host takes them, and reads them as models write them."""

    async def list_tools(self) -> list[Tool]:
        return [
            tool.model_copy(update={"input_schema": _plain_schema(tool.input_schema)})
            for tool in await super().list_tools()
        ]

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[None, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        sent = {key: value for key, value in arguments.items() if not _is_nothing(value)}
        for tool in await self.list_tools():
            # The SDK drops an unknown argument, so a misspelt seed would deal another game.
            known = tool.input_schema["properties"]
            if tool.name == name and (unknown := sorted(sent.keys() - known)):
                raise ToolError(
                    f"{name} has no argument {quote(unknown[0])}; it takes {', '.join(known)}"
                )
        try:
            return await super().call_tool(name, sent, context)
        except ToolError as error:
            if isinstance(error.__cause__, ValidationError):
                raise ToolError(refusal_from(error.__cause__.errors()).detail) from None
            raise


def _plain_schema(schema: dict[str, Any]) -> dict[str, Any]:
    """Give each argument only its first type, since some models' hosts refuse an `anyOf`."""
    properties = {
        name: {"description": each["description"], **each.get("anyOf", [each])[0]}
        for name, each in schema["properties"].items()
    }
    return {**schema, "properties": properties, "additionalProperties": False}


def _is_nothing(value: object) -> bool:
    if isinstance(value, str):
        return plain(value).strip().strip("\"'").lower() in _NOTHING
    return value is None


class _Tools:
    def __init__(self, client: Client) -> None:
        self._client = client

    async def rules(self, variant: Variant = None) -> str:
        """Read a variant's rules."""
        wanted = variant or DEFAULT_VARIANT
        # The service may have variants that this installation does not know.
        with suppress(MalformedInput):
            wanted = find_variant(wanted).id
        variants = (await self._client.json("GET", "/variants"))["items"]
        for each in variants:
            if name_key(wanted) in (name_key(each["id"]), name_key(each["name"])):
                return f"{each['name']} ({each['id']})\n\n{each['rules']}"
        known = ", ".join(each["id"] for each in variants)
        raise ToolError(f"there is no variant {quote(wanted)}; choose among {known}")

    async def new_game(
        self,
        variant: Variant = None,
        seed: Seed = None,
        difficulty: Difficulty = None,
        mode: Mode = None,
        challenge_id: ChallengeId = None,
        tournament_id: TournamentId = None,
    ) -> str:
        """Start a game, and get its id and its first turn.

        A ranked, challenge or tournament game has a secret deal. Asking for it again returns the
        one that you are playing.
        """
        asked = {
            "variant": variant,
            "seed": seed,
            "difficulty": difficulty,
            "mode": mode,
            "challenge_id": challenge_id,
            "tournament_id": tournament_id,
        }
        await self._client.sign_in()
        body = {name: value for name, value in asked.items() if value is not None}
        game = await self._client.json("POST", "/games", body)
        return f"game_id: {game['id']}\n{await self._client.turn(game['id'])}"

    async def play(self, game_id: GameId, moves: Moves, version: Version = None) -> str:
        """Play moves, all of them or none, and get the next turn.

        `t3-t5 JH` under Moves is played as `t3-t5`, and `t3-t5:2 9S` as `t3-t5:2`. On a secret
        deal, a move that shows an unseen card must be the last of the list, and cannot be undone
        unless its contest is relaxed.
        """
        await self._client.sign_in()
        path = f"/games/{game_id}"
        if version is None:
            version = (await self._client.json("GET", f"{path}/legal-moves"))["version"]
        await self._client.json("POST", f"{path}/moves", {"moves": moves, "version": version})
        return await self._client.turn(game_id)

    async def show(self, game_id: GameId) -> str:
        """See a game's piles, each with its top card last, and its legal moves."""
        return await self._client.turn(game_id)

    async def hint(self, game_id: GameId) -> str:
        """Get the best moves that can be judged from the cards on view.

        A secret deal has no hints, unless its contest is relaxed.
        """
        moves = (await self._client.json("GET", f"/games/{game_id}/hint"))["moves"]
        advice = ", ".join(moves) or "none, since no move leads anywhere"
        return f"Hint: {advice}\n{await self._client.turn(game_id)}"


def create_server(client: Client) -> MCPServer[None]:
    server = _Server(
        "rouge-forty",
        instructions=_INSTRUCTIONS,
        version=version_of("rouge-forty"),
        log_level="WARNING",
    )
    tools = _Tools(client)
    for tool in (tools.rules, tools.new_game, tools.play, tools.show, tools.hint):
        server.add_tool(
            tool,
            description=cleandoc(tool.__doc__ or ""),
            annotations=ToolAnnotations(read_only_hint=tool not in (tools.new_game, tools.play)),
            # Otherwise each reply is sent twice, as text and as JSON.
            structured_output=False,
        )
    return server
