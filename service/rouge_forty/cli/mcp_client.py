"""The MCP server's client of the public API. Every failure is a `ToolError` for a model to read."""

import asyncio
import re
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

import httpx
from mcp.server.mcpserver.exceptions import ToolError

from rouge_forty.background.proxies import CannotConnect, new_transport, proxy_for
from rouge_forty.errors import CannotRun

# A new server's first hint waits up to two minutes for its solver to compile.
_TIMEOUT = httpx.Timeout(150, connect=5)
_PROBLEM_FIELDS = ("code", "reason", "detail", "index", "current_version")


class Client:
    def __init__(self, url: str, token: str) -> None:
        """Raises `CannotRun` if the URL, the token or the environment's proxy is unusable."""
        address = _parse_url(url)
        # Errors quote this to the model, so it holds no login.
        bare = address.copy_with(userinfo=b"", query=None, fragment=None)
        self._url = str(bare).rstrip("/").removesuffix("/v1")
        self._login = (address.username, address.password) if address.userinfo else None
        try:
            transport = new_transport(None if _is_this_machine(bare.host) else proxy_for(bare))
        except CannotConnect as cause:
            raise CannotRun(str(cause)) from None
        self._http = httpx.AsyncClient(
            base_url=f"{self._url}/v1", timeout=_TIMEOUT, transport=transport
        )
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
        # A proxy's login takes the same header, so it is sent only until there is a token.
        login = None if self._token else self._login
        try:
            reply = await self._http.request(method, path, json=body, headers=headers, auth=login)
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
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


def _parse_url(typed: str) -> httpx.URL:
    """Read `--url`. No refusal quotes any of it, since a password can end up in any part."""
    text = typed.strip()
    with suppress(httpx.InvalidURL, UnicodeError):
        url = httpx.URL(text if re.match(r"\w+://", text) else f"http://{text}")
        has_stray_login = "@" in str(url.copy_with(userinfo=b""))
        is_address = url.scheme in ("http", "https") and url.host and 0 < (url.port or 80) < 2**16
        if is_address and not has_stray_login:
            return url
    advice = "; in a password, write / ? # as %2F %3F %23" if "@" in text else ""
    raise CannotRun(f"--url must be an address such as http://127.0.0.1:8000{advice}")


def _is_this_machine(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return f".{host.rstrip('.')}".endswith(".localhost")
    # A server that listens on 0.0.0.0 announces that as its address.
    return address.is_loopback or address.is_unspecified


def _in_words(refusal: httpx.Response) -> str:
    problem = refusal.json()
    lines = [f"{key}: {problem[key]}" for key in _PROBLEM_FIELDS if problem.get(key) is not None]
    if seconds := refusal.headers.get("Retry-After"):
        lines.append(f"retry after: {seconds} seconds")
    return "\n".join(lines)
