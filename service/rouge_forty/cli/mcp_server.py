"""The tools of the MCP server. Their docstrings and descriptions are what a model is told."""

from importlib.metadata import version as version_of
from inspect import cleandoc
from typing import Annotated, Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, InputRequiredResult, Tool, ToolAnnotations
from pydantic import BeforeValidator, Field, StringConstraints

from rouge_forty.cli.mcp_client import Client

_INSTRUCTIONS = """\
Play solitaire: read the rules, start a game, then play until every card is on the foundations.
A card is its rank (A23456789TJQK) and suit (CDHS). `t3: 2 down QC JH` is a pile with two face-down
cards, whose top card is JH. A foundation shows its top card. `Moves:` lists every legal move:
`t3-t5 JH` moves JH and any cards on it, and is played as `t3-t5`."""


def _as_list(moves: object) -> object:
    return moves.replace(",", " ").split() if isinstance(moves, str) else moves


GameId = Annotated[
    str,
    StringConstraints(strip_whitespace=True, pattern=r"^[\w-]+$"),
    Field(description="The id that new_game gave."),
]
Variant = Annotated[
    str | None,
    Field(
        description="rouge-forty (the default), rouge-forty-open, rouge-et-noir, klondike or "
        "klondike-draw-3."
    ),
]
Seed = Annotated[str | int | None, Field(description="The same seed always deals the same cards.")]
Difficulty = Annotated[
    str | None, Field(description="easy, medium or hard, for a deal that can be won. Send no seed.")
]
Mode = Annotated[str | None, Field(description="ranked, for a secret deal on the leaderboard.")]
ChallengeId = Annotated[str | None, Field(description="A challenge to attempt.")]
TournamentId = Annotated[str | None, Field(description="A tournament, to play its next round.")]
Moves = Annotated[
    list[str],
    BeforeValidator(_as_list),
    Field(description="Each is two piles such as t8-t5, or deal, undo or resign."),
]
Version = Annotated[
    int | None,
    Field(description="The version that you saw. With it, a repeated call is played only once."),
]


class _StrictServer(MCPServer[None]):
    """Refuses an unknown argument. The SDK drops it, so a misspelt seed would deal another game."""

    async def list_tools(self) -> list[Tool]:
        return [
            tool.model_copy(
                update={"input_schema": {**tool.input_schema, "additionalProperties": False}}
            )
            for tool in await super().list_tools()
        ]

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[None, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        for tool in await self.list_tools():
            known = tool.input_schema["properties"]
            if tool.name == name and (unknown := sorted(arguments.keys() - known)):
                raise ToolError(f"{name} has no argument {unknown[0]}; it takes {', '.join(known)}")
        return await super().call_tool(name, arguments, context)


class _Tools:
    def __init__(self, client: Client) -> None:
        self._client = client

    async def rules(self, variant: Variant = None) -> str:
        """Read a variant's rules."""
        variants = (await self._client.json("GET", "/variants"))["items"]
        for each in variants:
            if not variant or _letters(variant) in (_letters(each["id"]), _letters(each["name"])):
                return f"{each['name']} ({each['id']})\n\n{each['rules']}"
        known = ", ".join(each["id"] for each in variants)
        raise ToolError(f"there is no variant {variant}; choose among {known}")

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

        `t3-t5 JH` under Moves is played as `t3-t5`. On a secret deal, a move that shows an unseen
        card must be the last of the list, and cannot be undone.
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
        """Get the best moves that can be judged from the cards on view. Not on a secret deal."""
        moves = (await self._client.json("GET", f"/games/{game_id}/hint"))["moves"]
        advice = ", ".join(moves) or "none, since no move leads anywhere"
        return f"Hint: {advice}\n{await self._client.turn(game_id)}"


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def create_server(client: Client) -> MCPServer[None]:
    server = _StrictServer(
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
