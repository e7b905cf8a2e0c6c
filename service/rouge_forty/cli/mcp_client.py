"""The MCP server's client of the public API. Every failure is a `ToolError` for a model to read."""

import asyncio
import re
from typing import Any

import httpx
from mcp.server.mcpserver.exceptions import ToolError

from rouge_forty.errors import CannotRun

# A new server's first hint waits up to two minutes for its solver to compile.
_TIMEOUT = httpx.Timeout(150, connect=5)
_PROBLEM_FIELDS = ("code", "reason", "detail", "index", "current_version")


class Client:
    def __init__(self, url: str, token: str) -> None:
        """Raises `CannotRun` if the URL or the token cannot be one."""
        self._url = _service_url(url)
        self._http = httpx.AsyncClient(base_url=f"{self._url}/v1", timeout=_TIMEOUT)
        self._token = token.strip()
        self._signing_in = asyncio.Lock()
        if not re.fullmatch(r"[!-~]*", self._token):
            raise CannotRun("BOT_TOKEN must be a player's token and nothing else")

    async def sign_in(self) -> None:
        """Make a player who is declared a bot, unless there is a token already."""
        async with self._signing_in:
            if not self._token:
                self._token = (await self.json("POST", "/players", {"bot": True}))["token"]

    async def json(self, method: str, path: str, body: dict[str, Any] | None = None) -> Any:
        return (await self._send(method, path, body, "application/json")).json()

    async def turn(self, game_id: str) -> str:
        return (await self._send("GET", f"/games/{game_id}/turn.txt", None, "text/plain")).text

    async def _send(
        self, method: str, path: str, body: dict[str, Any] | None, media_type: str
    ) -> httpx.Response:
        headers = {"Authorization": f"Bearer {self._token}"} if self._token else {}
        try:
            reply = await self._http.request(method, path, json=body, headers=headers)
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise ToolError(
                f"no service answers at {self._url} ({error!r}). Start one with "
                "`rouge-forty serve`, or give `rouge-forty mcp` the --url of one that runs."
            ) from None
        except httpx.HTTPError as error:
            raise ToolError(
                f"the reply from {self._url} was lost ({error!r}). Moves may have been played: "
                "call show before you play again."
            ) from None
        sent_type = reply.headers.get("Content-Type", "").partition(";")[0]
        if sent_type == "application/problem+json":
            raise ToolError(_in_words(reply))
        if not reply.is_success or sent_type != media_type:
            raise ToolError(
                f"{self._url} answered {reply.status_code}, but not as Rouge Forty does. Check the "
                "--url of `rouge-forty mcp`, and that `rouge-forty serve` is running there."
            )
        return reply


def _service_url(typed: str) -> str:
    text = typed.strip().rstrip("/").removesuffix("/v1")
    text = text if "://" in text else f"http://{text}"
    try:
        url = httpx.URL(text)
    except httpx.InvalidURL as error:
        raise CannotRun(f"--url cannot be read: {error}") from None
    if url.scheme not in ("http", "https") or not url.host:
        raise CannotRun("--url must be an address such as http://127.0.0.1:8000")
    return text


def _in_words(refusal: httpx.Response) -> str:
    problem = refusal.json()
    lines = [f"{key}: {problem[key]}" for key in _PROBLEM_FIELDS if problem.get(key) is not None]
    if seconds := refusal.headers.get("Retry-After"):
        lines.append(f"retry after: {seconds} seconds")
    return "\n".join(lines)
